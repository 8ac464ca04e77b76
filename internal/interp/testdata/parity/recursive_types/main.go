// Types may refer to themselves through pointers, slices, maps and functions.
package main

import "fmt"

type state func(*lexer) state

type lexer struct{ steps []string }

func first(l *lexer) state  { l.steps = append(l.steps, "first"); return second }
func second(l *lexer) state { l.steps = append(l.steps, "second"); return nil }

type Tree[T any] struct {
	Value T
	Kids  []*Tree[T]
}

func (t *Tree[T]) All(yield func(T) bool) {
	t.walk(yield)
}

func (t *Tree[T]) walk(yield func(T) bool) bool {
	for _, kid := range t.Kids {
		if !kid.walk(yield) {
			return false
		}
	}
	return yield(t.Value)
}

type Nest []Nest

type Trie map[rune]Trie

func (t Trie) add(word string) {
	for _, r := range word {
		if t[r] == nil {
			t[r] = Trie{}
		}
		t = t[r]
	}
}

func ackermann(m, n int) int {
	if m == 0 {
		return n + 1
	} else if n == 0 {
		return ackermann(m-1, 1)
	}
	return ackermann(m-1, ackermann(m, n-1))
}

func swaps(a, b [2]int, depth int) (sum int) {
	defer func() { recover(); sum += a[0] }()
	local := [2][2]int{a, b}
	if depth == 0 {
		panic("bottom")
	}
	return swaps(b, a, depth-1)*10 + local[depth%2][depth%2]
}

func depth(n int) int {
	if n == 0 {
		return 0
	}
	return depth(n-1) + 1
}

func main() {
	l := &lexer{}
	for s := state(first); s != nil; s = s(l) {
	}
	tree := &Tree[string]{"root", []*Tree[string]{{"a", []*Tree[string]{{Value: "b"}}}, {Value: "c"}}}
	for value := range tree.All {
		fmt.Print(value, " ")
	}
	trie := Trie{}
	trie.add("ab")
	trie.add("ac")
	fmt.Printf("%v %v %#v %v\n", l.steps, Nest{{}, {nil}}, Nest{nil}, trie)
	fmt.Println(ackermann(2, 3), swaps([2]int{1, 2}, [2]int{3, 4}, 3), depth(30000))
}
