// iter.Pull interleaves iterators, even two calls of one function.
package main

import (
	"fmt"
	"iter"
	"slices"
)

type Step struct{ N int }

func count(from, to int) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		defer fmt.Println("done", from)
		descend(from, to, yield)
	}
}

func descend(from, to int, yield func(Step) bool) bool {
	if from == 103 {
		panic("unlucky")
	}
	return from < to && yield(Step{from}) && descend(from+1, to, yield) && from > 0
}

func main() {
	a, stopA := iter.Pull(count(0, 3))
	b, stopB := iter.Pull(count(10, 20))
	descend(0, 5, func(own Step) bool {
		x, okX := a()
		y, okY := b()
		fmt.Println(own, x, okX, y, okY)
		return true
	})
	stopA()
	stopB()
	stopB()
	fmt.Println(b())
	pairs, stop := iter.Pull2(slices.All([]string{"x", "y"}))
	defer stop()
	fmt.Println(pairs())
	defer func() { fmt.Println(recover()) }()
	for next, _ := iter.Pull(count(101, 200)); ; {
		fmt.Println(next())
	}
}
