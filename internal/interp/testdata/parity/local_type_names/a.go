package main

func unused() {
	type first int
	type alias = int
}

var early = func() any {
	type second int
	return Box[second]{}
}()
