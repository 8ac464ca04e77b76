package main

import "example.com/dice"

type Loaded int

func main() {
	println("this never runs")
	die := Loaded(6)
	_ = dice.Kind(die)
	dice.Throw(die)
}

func (Loaded) Roll(...int) int { return 6 }
func (Loaded) Shake()          {}
