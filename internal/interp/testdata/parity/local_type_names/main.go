package main

import "fmt"

type Box[T any] struct{ V T }

type Plain int

func name[T any]() string { return fmt.Sprintf("%T", new(T)) }

func pair[A, B any](a A, b B) any {
	type both struct {
		A    A
		next *both
	}
	type unrelated int
	type inner[C any] struct{ B B }
	fmt.Printf("%T %T %T\n", unrelated(1), inner[both]{}, Box[[]inner[int]]{})
	fmt.Println(name[map[unrelated]both]())
	func() {
		type deep struct{}
		fmt.Printf("%#v\n", Box[deep]{})
	}()
	return both{A: a}
}

func (b Box[T]) part() any {
	type piece struct{ V T }
	return piece{b.V}
}

func onlyArgument[T any]() string {
	type ghost []T
	return name[ghost]()
}

func main() {
	type local struct{ N int }
	type Upper int
	fmt.Printf("%T %T %#v\n", local{}, early, Box[local]{})
	fmt.Printf("%#v\n", pair(1, "a"))
	fmt.Printf("%#v\n", pair(local{2}, Box[*local]{}))
	fmt.Printf("%#v\n", Box[Upper]{3}.part())
	fmt.Println(onlyArgument[int](), onlyArgument[local]())
	fmt.Printf("%T\n", Box[struct {
		local
		*Upper
		Plain
		Box[int]
		int
		error
	}]{})
	defer func() { fmt.Println(recover()) }()
	_ = Box[int]{}.part().(Box[local])
}
