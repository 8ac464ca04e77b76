package engine_test

import (
	"testing"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
)

func TestASmoothedJumpIsDrawnGraduallyAndSimulatedAtOnce(t *testing.T) {
	app := engine.New(engine.Config{})
	defer app.Close()
	if err := app.Start(); err != nil {
		t.Fatal(err)
	}
	places, _ := ecs.GetStore[engine.Transform](app.World())
	drawn, _ := ecs.GetStore[engine.DrawTransform](app.World())
	hero, _ := places.Create(engine.Transform{})
	hat, _ := places.Create(engine.Transform{})
	if _, err := drawn.Add(hat); err != nil || app.World().SetParent(hat, hero) != nil || app.Advance(engine.TickDuration) != nil {
		t.Fatal("cannot set up", err)
	}
	place, _ := places.Get(hero)
	place.Position.X = 1
	app.SmoothJump(hero, fmath.V3(1, 0, 0))
	var last engine.DrawTransform
	for range 200 {
		if err := app.Advance(engine.TickDuration / 2); err != nil {
			t.Fatal(err)
		}
		now, _ := drawn.Read(hat)
		if step := now.Position.X - last.Position.X; step < -1e-6 || step > 0.1 {
			t.Fatalf("drawn at %v after %v", now.Position.X, last.Position.X)
		}
		last = now
	}
	if last.Position.X != 1 {
		t.Errorf("ends up drawn at %v, want 1", last.Position.X)
	}
}
