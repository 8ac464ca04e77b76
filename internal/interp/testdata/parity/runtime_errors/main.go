// Faults are runtime.Errors with Go's own messages.
package main

import (
	"fmt"
	"runtime"
)

type Shape interface{ Area() int }

type Square struct{ side int }

func (s Square) Area() int { return s.side }

type List []int

func try(f func()) {
	defer func() {
		value := recover()
		_, isRuntime := value.(runtime.Error)
		fmt.Println(isRuntime, value)
	}()
	f()
}

func main() {
	var (
		square *Square
		shape  Shape
		table  map[any]int
		list   = List{1, 2}
		zero   int
		small  uint
		queue  = make(chan Square, 1)
	)
	for _, f := range []func(){
		func() { square.side++ },
		func() { shape.Area() },
		func() { table[1] = 1 },
		func() { _ = map[any]int{list: 1} },
		func() { _ = any(list) == any(list) },
		func() { _ = list[small-1] },
		func() { _ = list[zero-1] },
		func() { _ = list[zero+2 : zero+1] },
		func() { _ = list[: zero+1 : zero+9] },
		func() { _ = "abc"[:zero+4] },
		func() { _ = [3]int(list) },
		func() { _ = 1 / zero },
		func() { _ = 1 << (zero - 1) },
		func() { _ = make([]int, zero-1) },
		func() { _ = any(list).(Shape) },
		func() { _ = any(list).(Square) },
		func() { _ = shape.(Square) },
		func() { _ = shape.Area },
		func() { panic(nil) },
		func() { defer func() { panic(fmt.Sprint("again ", recover())) }(); panic(list) },
		func() { queue <- Square{2}; close(queue); fmt.Println(<-queue, <-queue); queue <- Square{} },
	} {
		try(f)
	}
}
