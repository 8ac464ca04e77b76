package script

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"time"

	"rengine/engine"
)

type settings struct{ Roll, Start int }

var (
	rolled, loaded, weekend settings
	level                   int
	deck                    = []int{1, 2, 3}
	shown                   settings
	frameTime               float32
)

func (s *settings) roll() { s.Roll = rand.Int() } // want random
func setLevel(n int)      { level = n }

func init() {
	rolled.roll()
	setLevel(rand.IntN(3))              // want random
	text, _ := os.ReadFile("game.json") // want machine
	_ = json.Unmarshal(text, &loaded)
	if time.Now().Weekday() == time.Sunday { // want clock
		weekend.Roll = 2
	}
	rand.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] }) // want random
	shown.Start = time.Now().Second()
}

func healer(amount int) func(*engine.Tick, *settings) {
	return func(_ *engine.Tick, s *settings) { s.Roll += amount }
}

type clicked struct{}
type flash struct{}

func setUp(app *engine.App, systems map[string]engine.System) {
	engine.Resource(app, settings{Start: time.Now().Second()}) // want clock
	engine.PresentationResource(app, settings{Start: time.Now().Second()})
	engine.Event[clicked](app)
	engine.PresentationEvent[flash](app)
	app.OnStart(func() error {
		s, _ := engine.GetResource[settings](app)
		s.Roll = rand.Int() // want random
		return nil
	})
	app.OnStart(func() error {
		app.Log().Info(time.Now().String())
		return nil
	})
	app.AddSystem(engine.FixedUpdate, engine.Each1(healer(rand.Int()))) // want random
	for _, system := range systems {                                    // want maprange
		app.AddSystem(engine.FixedUpdate, system)
	}
	if os.Getenv("HUD") != "" {
		app.AddSystem(engine.Update, engine.Run(func(f *engine.Frame) {
			frameTime = f.Delta
			healer(rand.Int())
			engine.Send(app, clicked{}) // want frame presentation sends
			engine.Send(app, flash{})
		}))
	}
	app.AddSystem(engine.FixedUpdate, engine.Run(func(*engine.Tick) {
		_, _, _, _, _ = rolled, loaded, weekend, level, deck
		_ = frameTime     // want frame changed outside
		_ = app.Paused()  // want frame
		_ = app.Timings() // want clock
	}))
}
