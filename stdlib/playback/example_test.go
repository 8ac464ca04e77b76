package playback_test

import (
	"fmt"
	"log"
	"os"

	"rengine/engine"
	"rengine/engine/userdir"
	"rengine/stdlib/playback"
)

// A game calls the Deck from a menu. Here the frames are run by hand.
func Example() {
	saves, err := os.MkdirTemp("", "replays")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(saves)
	app := engine.New(engine.Config{})
	defer app.Close()
	app.Require(playback.Plugin)
	folders, _ := engine.GetResource[userdir.Folders](app)
	*folders = userdir.In(saves)
	deck, _ := engine.GetResource[playback.Deck](app)
	play := func(frames int) {
		for range frames {
			if err := app.Advance(engine.TickDuration); err != nil {
				log.Fatal(err)
			}
		}
	}
	if err := app.Start(); err != nil {
		log.Fatal(err)
	}

	deck.Record("first match")
	play(90)
	deck.Watch("first match")
	play(30)
	fmt.Println(deck.Names, deck.Tick, "of", deck.Last)
	// Output: [first match] 30 of 90
}
