//go:build long

package main

import "testing"

func TestLongAWholeGameHasTheSameHashesWithEverythingOnAndOff(t *testing.T) {
	sharedGame(t).addScript(`package game

import (
	"fmt"

	"rengine/engine"
)

func addTest(app *engine.App) {
	app.AddSystem(engine.Update, engine.Run(func(_ *engine.Frame, round Round) {
		if round.Won() {
			fmt.Println("won")
		}
	}))
}
`)
	playWithAndWithout(t, "won")
}
