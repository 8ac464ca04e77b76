// Package game uses each kind of system parameter. Tests run it both compiled and interpreted.
package game

import (
	"errors"
	"fmt"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/internal/interp/testdata/game/rules"
	"rengine/stdlib/state"
	"rengine/stdlib/timer"
)

type Mood uint8

type Mover struct {
	Velocity fmath.Vec3
	Drag     float32 `rengine:"default=0.99"`
	Mood     state.Machine[Mood]
	Model    asset.Handle[asset.Model]
	Trail    []fmath.Vec2
	steps    int16
}

type Coin struct{ Worth int32 }

type Frozen struct{}

type Score struct {
	Total   int32
	Highest rules.Best[float32]
	Log     string
	Clock   timer.Timer
}

type Collected struct {
	Who   engine.Entity
	Worth int32
}

type Display struct {
	Lines map[string]int
	Next  *Display
}

func Plugin(app *engine.App) {
	app.Require(components)
	app.AddSystem(engine.Startup, engine.Run(populate))
	app.AddSystem(engine.FixedUpdate,
		engine.Each4(move),
		engine.Run(collect).Named("collect"),
		engine.Run(tally).After("collect", "scripts.move"),
		engine.Run(slow).If(engine.When(func(t *engine.Tick) bool { return t.Number%2 == 0 })),
		engine.Run(census),
	)
	app.AddSystem(engine.Update, engine.Run(func(f *engine.Frame, score Score, display *Display) {
		display.Lines[fmt.Sprint(score.Total)]++
		f.Text(score.Log)
	}))
}

func components(app *engine.App) {
	engine.Component[Mover](app)
	engine.Component[Coin](app)
	engine.Component[Frozen](app)
	engine.Resource(app, Score{Total: 10})
	engine.Event[Collected](app)
	engine.PresentationResource(app, Display{Lines: map[string]int{}})
}

func populate(t *engine.Tick, commands *engine.Commands) {
	random := t.Random("places")
	for i := range 40 {
		at := engine.At(fmath.V3(random.Range(-5, 5), 0, random.Range(-5, 5)))
		entity := commands.Spawn(at, Mover{Velocity: fmath.V3(1, float32(i), 0), Drag: 0.9, Model: asset.Named[asset.Model]("assets/gem.glb")})
		if i%3 == 0 {
			engine.Insert(commands, entity, Coin{rules.Worth + int32(i)})
		}
		if i%7 == 0 {
			commands.Insert(entity, Frozen{})
		}
	}
}

func move(t *engine.Tick, m *Mover, tr *engine.Transform, coin engine.Optional[Coin], _ engine.Without[Frozen]) {
	tr.Position = tr.Position.Add(m.Velocity.Scale(t.Delta))
	tr.RotateY(fmath.Sin(tr.Position.X))
	if m.steps++; coin.Present && m.Mood.Advance(t.Delta) == 0 {
		m.Mood.Go(Mood(coin.Value.Worth))
		m.Trail = append(m.Trail, fmath.V2(tr.Position.X, tr.Position.Z))
	}
}

type coinRow struct {
	Coin  Coin
	Where engine.Transform
	_     engine.With[Mover]
}

func collect(_ *engine.Tick, coins engine.Query[coinRow], out engine.Sender[Collected], commands *engine.Commands) {
	for entity, row := range coins.All() {
		if row.Where.Position.Y > 1 {
			out.Send(Collected{entity, row.Coin.Worth})
			engine.Remove[Coin](commands, entity)
			break
		}
	}
}

func tally(t *engine.Tick, score *Score, in engine.Events[Collected], places engine.Query[engine.Transform]) error {
	for _, event := range in.All() {
		place, found := places.Get(event.Who)
		if !found {
			return errors.New("a collector has vanished")
		}
		score.Total += event.Worth
		score.Highest.Offer(place.Position.Y)
		score.Log = fmt.Sprintf("%T %+v", event, event)
	}
	return nil
}

func slow(t *engine.Tick, movers engine.Columns[struct{ Movers []Mover }]) {
	for table := range movers.All() {
		t.ParallelFor(len(table.Movers), 2, func(first, end int) {
			for i := first; i < end; i++ {
				table.Movers[i].Velocity.Y *= table.Movers[i].Drag
			}
		})
	}
}

func census(t *engine.Tick, world *ecs.World) error {
	coins, _ := ecs.GetStore[Coin](world)
	places, _ := ecs.GetStore[engine.Transform](world)
	for _, entity := range coins.Entities() {
		place, _ := places.Read(entity)
		if _, err := coins.Set(entity, Coin{int32(place.Position.X) + 20}); err != nil {
			return err
		}
	}
	return nil
}
