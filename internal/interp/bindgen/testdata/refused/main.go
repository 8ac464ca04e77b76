package main

import "example.com/dice"

type Loaded int

func main() {
	println("this never runs")
	die := Loaded(6)
	_ = dice.Kind(die)
}
