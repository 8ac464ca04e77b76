package engine_test

import (
	"errors"
	"testing"

	"pgregory.net/rapid"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
)

func wantNear(t *testing.T, what string, got, want fmath.Vec3) {
	t.Helper()
	if got.Distance(want) > 1e-3 {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// worldMatrix multiplies the matrices of an entity's ancestors, with none of the engine's shortcuts.
func worldMatrix(app *engine.App, entity engine.Entity) fmath.Mat4 {
	matrix := fmath.Mat4Identity()
	for ; entity != 0; entity = app.World().Parent(entity) {
		if local, ok := store[engine.Transform](app).Read(entity); ok {
			matrix = local.Matrix().Mul(matrix)
		} else if view, ok := store[engine.ViewTransform](app).Read(entity); ok {
			matrix = view.Matrix().Mul(matrix)
		}
	}
	return matrix
}

func TestDerivedTransformsEqualMatrixProducts(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		app := started(t, engine.Config{})
		world := app.World()
		entities := append(must(world.CreateBatch(8, store[engine.DrawTransform](app))), must(world.CreatePresentationBatch(4))...)
		pick, number := rapid.SampledFrom(entities), rapid.Float32Range(-2, 2)
		for range rapid.IntRange(1, 8).Draw(r, "frames") {
			for range rapid.IntRange(0, 6).Draw(r, "edits") {
				entity, local := pick.Draw(r, "entity"), engine.At(fmath.V3(number.Draw(r, "x"), 1, 0))
				local.RotateY(number.Draw(r, "angle"))
				switch edit := rapid.IntRange(0, 5).Draw(r, "edit"); {
				case edit < 2:
					_ = world.SetParent(entity, pick.Draw(r, "parent")) // cycles are refused
				case edit == 2:
					check(t, world.SetParent(entity, 0))
				case entity.Presentation():
					set(app, entity, engine.ViewTransform(local))
				default:
					*must(store[engine.Transform](app).Add(entity)) = local
				}
			}
			check(t, errors.Join(app.Step(), app.Draw()))
			for _, entity := range entities {
				want := worldMatrix(app, entity).Point(fmath.V3(1, 2, 3))
				if global, ok := store[engine.GlobalTransform](app).Read(entity); ok && global.Matrix().Point(fmath.V3(1, 2, 3)).Distance(want) > 1e-3 {
					r.Fatalf("the GlobalTransform of %v is %v", entity, global)
				}
				if drawn, ok := store[engine.DrawTransform](app).Read(entity); ok && drawn.Matrix().Point(fmath.V3(1, 2, 3)).Distance(want) > 1e-3 {
					r.Fatalf("the DrawTransform of %v is %v", entity, drawn)
				}
			}
		}
	})
}

func TestFramesAreDrawnBetweenTicks(t *testing.T) {
	var seenInUpdate fmath.Vec3
	app := started(t, engine.Config{Checked: true},
		in(engine.FixedUpdate, engine.Each1(func(t tick, transform *engine.Transform) {
			if t.Number <= 2 {
				transform.Position.X += 4
			}
		})),
		in(engine.Update, engine.Each2(func(_ frame, drawn engine.DrawTransform, _ engine.With[engine.Transform]) {
			seenInUpdate = drawn.Position
		})))
	ship := set(app, set(app, 0, engine.Transform{Position: fmath.V3(100, 0, 0)}), engine.ViewTransform{Position: fmath.V3(0, 1, 0)})
	flame := set(app, must(app.World().CreatePresentationEntity()), engine.ViewTransform{Position: fmath.V3(0, 0, 2)})
	check(t, app.World().SetParent(flame, ship))
	for _, x := range []float32{100, 100, 100, 100, 101, 102, 103, 104, 105, 106, 107, 108, 108, 108} {
		check(t, app.Advance(engine.TickDuration/4+1))
		wantNear(t, "ship", seenInUpdate, fmath.V3(x, 1, 0))
		wantNear(t, "flame", read[engine.DrawTransform](app, flame).Position, fmath.V3(x, 1, 2))
	}
	store[engine.ViewTransform](app).Remove(ship)
	check(t, app.Draw())
	wantNear(t, "flame without the offset", read[engine.DrawTransform](app, flame).Position, fmath.V3(108, 0, 2))
}

// comb makes a chain of links with a tooth on each, from the top down and teeth first.
func comb(world *ecs.World, entities []engine.Entity) (links, teeth []engine.Entity) {
	links, teeth = entities[:len(entities)/2], entities[len(entities)/2:]
	for i, link := range links {
		must(0, world.SetParent(teeth[i], link))
		if i > 0 {
			must(0, world.SetParent(link, links[i-1]))
		}
	}
	return links, teeth
}

// At a cost of entities times depth, this would run for many minutes.
func TestDeepHierarchiesCostNoMoreThanTheirSize(t *testing.T) {
	const depth = 50000
	app := started(t, engine.Config{})
	world := app.World()
	links, teeth := comb(world, must(world.CreateBatch(2*depth, store[engine.Transform](app))))
	rope, _ := comb(world, must(world.CreatePresentationBatch(2*depth, store[engine.ViewTransform](app))))
	want(t, "a cycle is refused", errors.Is(world.SetParent(links[0], teeth[depth-1]), ecs.ErrHierarchyCycle), true)
	set(app, links[0], engine.At(fmath.V3(0, 3, 0)))
	step(t, app, 1)
	for i := range depth {
		must(store[engine.Transform](app).Add(teeth[i])).Position.X = 2
		must(store[engine.ViewTransform](app).Add(rope[i])).Position.X = 1
	}
	check(t, errors.Join(app.Step(), app.Draw()))
	wantNear(t, "the last tooth", read[engine.GlobalTransform](app, teeth[depth-1]).Position, fmath.V3(2, 3, 0))
	wantNear(t, "the rope's end", read[engine.DrawTransform](app, rope[depth-1]).Position, fmath.V3(depth, 0, 0))
}
