package state_test

import (
	"fmt"

	"rengine/stdlib/state"
)

type Mood uint8

const (
	Resting Mood = iota
	Patrolling
)

func Example() {
	var guard state.Machine[Mood] // a field of the guard's component
	for second := range 7 {
		switch guard.Advance(1) {
		case Resting:
			if guard.Entered() {
				fmt.Println(second, "sits down")
			}
			if guard.Seconds >= 2 {
				guard.Go(Patrolling)
			}
		case Patrolling:
			if guard.Entered() {
				fmt.Println(second, "sets off")
			}
			guard.Go(Patrolling) // changes nothing
			if guard.Seconds >= 1 {
				guard.Go(Resting)
			}
		}
	}
	fmt.Println(guard.Previous == Patrolling)
	// Output:
	// 0 sits down
	// 3 sets off
	// 5 sits down
	// true
}
