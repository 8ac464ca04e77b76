package space_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/internal/editor/space"
	"rengine/plugins/render"
)

var size = fmath.V2(800, 600)

func anyCamera(t *rapid.T) space.Camera {
	return space.Camera{
		Yaw: rapid.Float32Range(0.4, 1.1).Draw(t, "yaw") + math.Pi/2*float32(rapid.IntRange(0, 3).Draw(t, "side")), Pitch: rapid.Float32Range(-1, -0.4).Draw(t, "pitch"),
		Distance: rapid.Float32Range(8, 40).Draw(t, "distance"), Orthographic: rapid.Bool().Draw(t, "orthographic"),
	}
}

func gizmo(camera space.Camera, mode space.Mode) space.Gizmo {
	return space.Gizmo{Mode: mode, View: camera.View(size), Center: fmath.V3(0.3, 0, 0), Rotation: fmath.QuatIdentity(), Reach: 90}
}

func pixel(g space.Gizmo, offset fmath.Vec3) fmath.Vec2 {
	at, _ := g.View.Project(g.Center.Add(offset))
	return at
}

func TestRaysAgreeWithTheRenderersCamera(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		view, point := anyCamera(t).View(size), fmath.V3(1, -2, 0.5)
		at, visible := view.Project(point)
		camera := render.Camera{FieldOfView: 2 * fmath.Degrees(fmath.Atan2(view.HalfHeight, 1)), Orthographic: view.Orthographic, Height: 2 * view.HalfHeight}
		origin, direction := camera.Ray(fmath.Mat4Compose(view.Eye, view.Rotation, fmath.V3(1, 1, 1)), fmath.V2(at.X/size.X, at.Y/size.Y), size.X/size.Y)
		if ray := view.Ray(at); !visible || point.Sub(origin).Cross(direction).Length() > 0.01 || ray.Origin.Distance(origin) > 0.01 || ray.Direction.Distance(direction) > 1e-3 {
			t.Fatalf("%v is shown at %v, whose ray is %v; the renderer's is from %v along %v", point, at, ray, origin, direction)
		}
	})
}

func TestWhatIsGrabbedStaysUnderThePointer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, i := gizmo(anyCamera(t), space.Move), rapid.IntRange(0, 2).Draw(t, "axis")
		arm := space.Axes[i].Scale(0.8 * g.Reach * g.View.MetresPerUnit(g.Center))
		handle, by := g.HandleAt(pixel(g, arm)), space.Axes[i].Scale(rapid.Float32Range(-2, 2).Draw(t, "metres"))
		if handle != space.AxisX+space.Handle(i) {
			t.Fatalf("axis %d has the handle %d", i, handle)
		}
		if rapid.Bool().Draw(t, "plane") {
			handle, by = space.PlaneX+space.Handle((i+2)%3), by.Add(space.Axes[(i+1)%3])
		}
		drag := g.Grab(handle, pixel(g, arm))
		drag.To(pixel(g, arm.Add(by)), space.Steps{})
		if got := drag.Apply(engine.At(g.Center)).Position; got.Distance(g.Center.Add(by)) > 0.01 {
			t.Fatalf("it moved to %v, want %v", got, g.Center.Add(by))
		}
	})
}

func TestRingsTurnAsFarAsThePointerGoesRound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, i, degrees := gizmo(anyCamera(t), space.Rotate), rapid.IntRange(0, 2).Draw(t, "axis"), rapid.IntRange(-400, 400).Draw(t, "degrees")
		turn := func(degrees float32) fmath.Quat { return fmath.QuatAxisAngle(space.Axes[i], fmath.Radians(degrees)) }
		if fmath.Abs(g.View.Ray(pixel(g, fmath.Vec3{})).Direction.Dot(space.Axes[i])) < 0.25 {
			t.Skip("the ring is seen edge on")
		}
		spoke := space.Axes[(i+1)%3]
		drag := g.Grab(space.AxisX+space.Handle(i), pixel(g, spoke))
		for step := range 11 {
			drag.To(pixel(g, turn(float32(degrees*step)/10).Rotate(spoke)), space.Steps{Degrees: 15})
		}
		want, got := turn(fmath.Round(float32(degrees)/15)*15), drag.Apply(engine.At(g.Center.Add(spoke)))
		if got.Rotation.AngleTo(want) > 0.01 || got.Position.Distance(g.Center.Add(want.Rotate(spoke))) > 0.01 {
			t.Fatalf("it turned to %v, want %v", got, want)
		}
	})
}

func TestSnappingLandsOnTheGridAndLocalAxesFollowTheEntity(t *testing.T) {
	g := gizmo(space.DefaultCamera(), space.Move)
	drag := g.Grab(space.AxisX, pixel(g, fmath.V3(1, 0, 0)))
	drag.To(pixel(g, fmath.V3(2.1, 0, 0)), space.Steps{Metres: 0.5})
	if got := drag.Apply(engine.At(g.Center)).Position; got.Distance(fmath.V3(1.5, 0, 0)) > 1e-5 {
		t.Errorf("0.3 + 1.1 snapped to %v, want 1.5", got)
	}
	g.Mode, g.Rotation = space.Scale, fmath.QuatAxisAngle(fmath.Up(), math.Pi/2)
	tip := fmath.V3(0, 0, -g.Reach*g.View.MetresPerUnit(g.Center))
	from := pixel(g, tip)
	drag = g.Grab(g.HandleAt(from), from)
	drag.To(from.Add(from.Sub(pixel(g, fmath.Vec3{})).Scale(1.02)), space.Steps{Factor: 0.1})
	if got := drag.Apply(engine.At(g.Center)).Scale; got.Distance(fmath.V3(2, 1, 1)) > 1e-5 {
		t.Errorf("pulling the turned X axis to twice its length gave the scale %v", got)
	}
}

func TestLookingKeepsTheEyeAndOrbitingThePivot(t *testing.T) {
	camera := space.DefaultCamera()
	eye := camera.Eye()
	if camera.Look(fmath.V2(80, -30)); camera.Eye().Distance(eye) > 1e-4 || camera.Pivot == (fmath.Vec3{}) {
		t.Errorf("looking moved the eye from %v to %v", eye, camera.Eye())
	}
	pivot := camera.Pivot
	if camera.Orbit(fmath.V2(80, -30)); camera.Pivot != pivot || camera.Eye().Distance(eye) < 1 {
		t.Errorf("orbiting gave %+v", camera)
	}
}
