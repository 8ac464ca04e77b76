// fmt prints a script's types as it prints compiled ones, at any depth and under any verb.
package main

import (
	"fmt"
	"image"
	"log"
	"os"
	"strings"
	"time"
)

type Color int

func (c Color) String() string { return [...]string{"red", "green"}[c] }

type Name string

type Bytes []byte

type Money struct{ cents int }

func (m Money) Format(f fmt.State, verb rune) {
	width, _ := f.Width()
	fmt.Fprintf(f, "<%c %d %v $%d>", verb, width, f.Flag('+'), m.cents)
}

type Secret struct{ n int }

func (Secret) GoString() string { return "Secret{?}" }

type Node struct {
	Value int
	Next  *Node
	Kids  []Node
	Index map[Name]Node
}

func (n *Node) String() string { return fmt.Sprint("node ", n.Value) }

type inner struct{ Shown Color }

type All struct {
	inner
	Color, hidden Color
	Wait, wait    time.Duration
	Any           any
	Err           error
	Money         Money
	Secret        Secret
	Point         image.Point
	Func          func()
	Bytes         Bytes
	_             int
}

type Pair[K comparable, V any] struct {
	Key   K
	Value V
}

func main() {
	all := All{inner{1}, 1, 1, time.Second, time.Second, Name("x"), nil, Money{5}, Secret{1}, image.Pt(1, 2), nil, Bytes("hi"), 0}
	tree := Node{1, nil, []Node{{Value: 2}}, map[Name]Node{"b": {}, "a": {Value: 3}}}
	values := []any{
		all, &all, tree, &tree, (*Node)(nil), Color(0), Color(9), Name("é"), Bytes("ab"), []Color{0, 1}, [2]Name{"a", "b"},
		map[Color]Name{1: "g", 0: "r"}, Pair[Name, []Color]{"k", nil}, struct{ a, B int }{1, 2}, []any{Color(1), nil, Money{2}},
		[]fmt.Stringer{Color(0), nil}, map[any]int{Color(1): 1, Color(0): 0}, Money{3}, Secret{2},
	}
	for _, value := range values {
		for _, format := range strings.Fields("%v %+v %#v %T %s %d %x %q %8v| %-8v| %+08.2v %t") {
			fmt.Printf(format+"\n", value)
		}
	}
	fmt.Print(Name("a"), Name("b"), Color(1), Color(0), 1, Name("c"), "\n")
	format := "%[2]T %[1]v %[1]T %*d|\n"
	fmt.Printf(format, Color(1), Name("n"), 7)
	format = "%*d|%10T|%v\n"
	fmt.Printf(format, Color(1)+3, 7, Name(""))
	fmt.Printf(format, 1, 2, 3, 4, Name("extra"), nil)
	fmt.Println(fmt.Sprintf("%p", &tree) == fmt.Sprintf("%p", &tree.Value))
	log.New(os.Stdout, "", 0).Printf("%T", tree)
}
