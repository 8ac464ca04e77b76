package physics_test

import (
	"slices"
	"testing"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
)

// enclosed returns the volume within some triangles, which is negative if they face inwards.
func enclosed(triangles [][3]fmath.Vec3) (volume float32) {
	for _, t := range triangles {
		volume += t[0].Dot(t[1].Cross(t[2])) / 6
	}
	return volume
}

func TestStaticShapesAreClosedAndFaceOutwards(t *testing.T) {
	const pi = fmath.Pi
	for i, want := range []float32{1, pi / 6, pi * 0.09 * (0.6 + 0.4), pi * 0.16 * 0.9} {
		s := newStage(t)
		e := s.fixed(solids()[i], v3(3, 2, 1))
		edit[engine.Transform](s, e).Rotation = fmath.QuatEuler(v3(1, 2, 3))
		s.step(1)
		var volume float32
		s.space().StaticShapes(fmath.AABBAround(v3(3, 2, 1), v3(0.1, 0.1, 0.1)), 0, func(shape physics.StaticShape) {
			if volume += enclosed(shape.Triangles); shape.Entity != e || !shape.Convex {
				t.Errorf("shape %d is of entity %v, and convex is %v", i, shape.Entity, shape.Convex)
			}
		})
		s.near("the share of the volume", volume/want, 0.94, 0.061)
	}
}

func TestStaticShapesAreOnlyTheLevelNearTheBox(t *testing.T) {
	s := newStage(t, func(app *engine.App) { physics.AddSurface(app, "terrace", &terrace{}) })
	s.fixed(onTerrace(), fmath.Vec3{})
	mesh := s.fixed(grid(40, 1, level), v3(100, 1, 0))
	s.fixed(with(cube(), func(c *physics.Collider) { c.Sensor = true }), v3(100, 1, 0))
	s.fixed(with(cube(), func(c *physics.Collider) { c.Layers = 2 }), v3(100, 1, 0))
	carrier := s.body(cube(), v3(100, 1, 0), physics.Body{Class: physics.Kinematic})
	s.child(carrier, with(cube(), func(c *physics.Collider) { c.Layers = 3 }), fmath.Vec3{})
	s.step(1)
	var found []engine.Entity
	visit := func(shape physics.StaticShape) {
		if found = append(found, shape.Entity); shape.Convex || len(shape.Triangles) != 8 || shape.Triangles[0][0].Distance(v3(100, 1, 0)) > 1.5 {
			t.Errorf("got %+v", shape)
		}
	}
	box := fmath.AABBAround(v3(100, 1, 0), v3(1, 1, 1))
	if s.space().StaticShapes(box, 1, visit); !slices.Equal(found, []engine.Entity{mesh}) {
		t.Errorf("found %v, want %v", found, mesh)
	}
	s.space().StaticShapes(fmath.AABBAround(fmath.Vec3{}, v3(9, 9, 9)), 0, visit)
	s.nearVector("the least corner of the level", s.space().StaticBounds().Min, v3(80, 0.5, -20), 0.01)
	s.allocatesNothing("StaticShapes", func() { s.space().StaticShapes(box, 0, func(physics.StaticShape) {}) })
}

func TestEveryChangeToTheLevelIsAnnouncedOnce(t *testing.T) {
	var got []physics.StaticChanged
	s := newStage(t, func(app *engine.App) {
		physics.AddSurface(app, "terrace", &terrace{})
		app.AddSystem(engine.FixedUpdate, collect(&got).Named("changes"))
	})
	expect := func(what string, want ...physics.StaticChanged) {
		t.Helper()
		got = nil
		if s.step(3); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", what, got, want)
		}
	}
	unit, wall := v3(1, 1, 1), s.fixed(cube(), fmath.Vec3{})
	at := func(x, size float32) physics.StaticChanged {
		return physics.StaticChanged{Entity: wall, Bounds: fmath.AABBAround(v3(x, 0, 0), unit.Scale(size))}
	}
	carrier := s.body(cube(), v3(0, 9, 0), physics.Body{Class: physics.Kinematic, Velocity: unit})
	s.child(carrier, with(cube(), func(c *physics.Collider) { c.Layers = 2 }), fmath.Vec3{})
	expect("added", at(0, 1))
	edit[engine.Transform](s, wall).Position.X = 4
	expect("moved", at(0, 1), at(4, 1))
	set(s, wall, physics.Box(unit.Scale(2)))
	expect("reshaped", at(4, 1), at(4, 2))
	set(s, wall, physics.Body{Class: physics.Kinematic})
	expect("made kinematic", at(4, 2))
	set(s, wall, physics.Body{Class: physics.Static})
	expect("made static", at(4, 2))
	s.app.World().DestroyEntity(wall)
	expect("destroyed", at(4, 2))

	ground := s.fixed(onTerrace(), fmath.Vec3{})
	expect("a surface added", physics.StaticChanged{ground, new(terrace).Bounds(), true})
	s.space().Refresh(ground, at(1, 2).Bounds)
	s.must(s.app.Restore(s.app.Snapshot()))
	expect("refreshed before a snapshot", physics.StaticChanged{ground, at(1, 2).Bounds, true})
}
