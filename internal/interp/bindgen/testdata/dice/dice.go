// Package dice stands for a project's dependency.
package dice

import (
	"reflect"

	"example.com/dice/pairs"
)

const Sides = 6

var Throws int

type Die interface{ Roll(bonus ...int) int }

type Result[T any] struct {
	Sum   T
	Notes []string
}

func Throw(die Die) Result[int] {
	Throws++
	if shaken, ok := die.(interface{ Shake() }); ok {
		shaken.Shake()
	}
	return Result[int]{Sum: die.Roll(1, 1)}
}

// InPairs is interpreted, and so needs a binding for what it calls.
func InPairs[T any](values ...T) (result [][]T) {
	for i := 0; i < len(values); i += 2 {
		result = append(result, values[i:pairs.End(i, len(values))])
	}
	return result
}

func Kind(value any) string { return reflect.TypeOf(value).Name() }
