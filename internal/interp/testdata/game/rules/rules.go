// Package rules is a second package of the test game.
package rules

import "cmp"

// Worth is initialised before the game's own variables.
var Worth = worth()

func worth() int32 { return 3 }

// Best keeps the greatest value that it is offered.
type Best[T cmp.Ordered] struct {
	Value T
	Found bool
}

func (b *Best[T]) Offer(value T) {
	if !b.Found || value > b.Value {
		b.Value, b.Found = value, true
	}
}
