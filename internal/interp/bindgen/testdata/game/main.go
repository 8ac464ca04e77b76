package main

import (
	"fmt"

	"example.com/dice"
)

type Loaded int

func (l Loaded) Roll(bonus ...int) int { return int(l) + len(bonus) }

func main() {
	result := dice.Throw(Loaded(dice.Sides))
	result.Notes = append(result.Notes, fmt.Sprintf("%T", Loaded(0)))
	fmt.Println(result, dice.Throws, dice.InPairs[Loaded](6, 6, 6), len(dice.Kind("")))
}
