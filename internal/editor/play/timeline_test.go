package play_test

import (
	"testing"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/internal/editor/play"
	"rengine/internal/editor/space"
)

type game struct {
	*testing.T
	*play.Game
	walker ecs.Entity
	hashes map[uint64]uint64
}

// start returns a game in which an entity walks by input, and by chance.
func start(t *testing.T) game {
	app := engine.New(engine.Config{Workers: 1})
	t.Cleanup(func() { _ = app.Close() })
	app.BindAxis("walk", engine.KeyA, engine.KeyD)
	app.AddSystem(engine.FixedUpdate, engine.Each1(func(t *engine.Tick, at *engine.Transform) {
		at.Position.X += t.Axis("walk") + t.Random("wind").Range(0, 1)
	}))
	if err := app.Start(); err != nil {
		t.Fatal(err)
	}
	g := game{T: t, Game: play.New(app, nil), hashes: map[uint64]uint64{}}
	g.walker, _ = g.Create(0, false)
	return g
}

func (g game) run(ticks int) {
	app := g.App()
	app.SetPaused(false)
	for range ticks {
		app.Keys().Set(engine.KeyD, app.Tick()%7 < 3)
		if err := app.Advance(engine.TickDuration); err != nil {
			g.Fatal(err)
		}
		g.hashes[app.Tick()] = app.Hash()
	}
}

func (g game) visit(ticks ...uint64) {
	g.Helper()
	for _, tick := range ticks {
		if err := g.Seek(tick); err != nil || g.App().Tick() != tick || g.App().Hash() != g.hashes[tick] || !g.App().Paused() {
			g.Errorf("seeking tick %d gave tick %d with the hash %x, want %x (%v)", tick, g.App().Tick(), g.App().Hash(), g.hashes[tick], err)
		}
	}
}

func (g game) lift(height float32) {
	g.History.Seal()
	if err := g.Set([]ecs.Entity{g.walker}, space.TransformName, func(ecs.Entity) map[string]any { return map[string]any{"Scale": fmath.V3(1, height, 1)} }); err != nil {
		g.Fatal(err)
	}
}

func (g game) height() float32 { return space.InWorld(g.App().World(), g.walker).Scale.Y }

func TestEveryTickOfTheLastMinuteComesBackExactly(t *testing.T) {
	g := start(t)
	g.run(play.Span + 500)
	first, last := g.Range()
	if last != play.Span+500 || last-first < play.Span || last-first > play.Span+2*engine.TickRate {
		t.Fatalf("the timeline runs from %d to %d", first, last)
	}
	g.visit(last-1, first, first+1, 2000, 2001, 2047, 1999, last)
}

func TestAnEditStaysAtItsTickAndPlayingOnReplacesTheFuture(t *testing.T) {
	g := start(t)
	g.run(100)
	g.lift(5)
	g.run(100)
	if g.visit(99); g.height() != 1 {
		t.Errorf("before the edit the height is %v", g.height())
	}
	if g.visit(101, 200, 150); g.height() != 5 {
		t.Errorf("after the edit the height is %v", g.height())
	}
	g.lift(9)
	g.run(10)
	if _, last := g.Range(); last != 160 {
		t.Errorf("the timeline ends at %d, want 160", last)
	}
	g.visit(120, 160)
}

func TestUndoOfALiveEditLeavesWhatTheGameHasDoneSince(t *testing.T) {
	g := start(t)
	g.lift(5)
	g.run(10)
	walked := space.InWorld(g.App().World(), g.walker).Position
	if g.History.Undo(); g.height() != 1 || space.InWorld(g.App().World(), g.walker).Position != walked {
		t.Errorf("after undo the walker is %v", space.InWorld(g.App().World(), g.walker))
	}
	if g.History.Redo(); g.height() != 5 {
		t.Errorf("after redo the height is %v", g.height())
	}
}
