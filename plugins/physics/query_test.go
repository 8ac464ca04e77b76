package physics_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
)

// target is a collider with a distance function of its own, which knows nothing of the plugin.
type target struct {
	entity   engine.Entity
	distance func(point fmath.Vec3) float32
}

func randomPoint(r *fmath.Rand, reach float32) fmath.Vec3 {
	return v3(r.Range(-reach, reach), r.Range(-reach, reach), r.Range(-reach, reach))
}

// boxAs returns a box as a box, a hull or a mesh.
func boxAs(form int, half fmath.Vec3) physics.Collider {
	corners := boxCorners(half)
	return []physics.Collider{
		physics.Box(half.Scale(2)), physics.Hull(append(corners, half.Scale(0.5), v3(0, half.Y, 0))...),
		physics.Mesh(corners, []uint32{0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6}),
	}[form]
}

func scatter(s *stage, r *fmath.Rand, forms int) (targets []target) {
	s.space().Gravity = fmath.Vec3{}
	for i := range 150 {
		half, radius := v3(r.Range(0.2, 1), r.Range(0.2, 1), r.Range(0.2, 1)), float32(0)
		var collider physics.Collider
		switch form := i % forms; form {
		case 0:
			collider, half, radius = physics.Sphere(half.X), fmath.Vec3{}, half.X
		case 1:
			collider, half, radius = physics.Capsule(half.X, 2*(half.X+half.Y)), v3(0, half.Y, 0), half.X
		default:
			collider = boxAs(form-2, half)
		}
		e := s.body(collider, randomPoint(r, 10), physics.Body{Class: physics.Static})
		if i%2 == 0 {
			set(s, e, physics.Body{Class: physics.Kinematic, Velocity: randomPoint(r, 9), AngularVelocity: randomPoint(r, 2)})
		}
		edit[engine.Transform](s, e).Rotation = fmath.QuatEuler(randomPoint(r, 3))
		targets = append(targets, target{e, func(point fmath.Vec3) float32 {
			t := read[engine.Transform](s, e)
			return t.Rotation.Inverse().Rotate(point.Sub(t.Position)).Abs().Sub(half).Max(fmath.Vec3{}).Length() - radius
		}})
	}
	s.step(20)
	return targets
}

// march returns how far a ball goes before it is within a gap of a target.
func march(targets []target, from, direction fmath.Vec3, radius, gap float32) float32 {
	for gone := float32(0); gone < 25; {
		nearest := float32(math.MaxFloat32)
		for _, t := range targets {
			nearest = min(nearest, t.distance(from.Add(direction.Scale(gone)))-radius)
		}
		if nearest < gap {
			return gone
		}
		gone += nearest
	}
	return 25
}

func TestCastsAgreeWithBruteForce(t *testing.T) {
	s, r := newStage(t), fmath.NewRand(1, "casts")
	targets, hits := scatter(s, &r, 5), 0
	for i := range 400 {
		from, direction, radius := randomPoint(&r, 10), randomPoint(&r, 1).Normalize(), float32(i%2)*0.3
		earliest, latest := march(targets, from, direction, radius, 2e-3), march(targets, from, direction, radius, 2e-5)
		if earliest == 0 {
			continue
		}
		hit, found := s.space().Raycast(from, direction, 25, physics.Filter{})
		if radius > 0 {
			hit, found = s.space().ShapeCast(physics.Sphere(radius), engine.At(from), direction, 25, physics.Filter{})
		}
		if !found {
			s.near("the free distance of a miss", latest, 25, 0)
			continue
		}
		hits++
		s.near("distance", hit.Distance, (earliest+latest)/2, (latest-earliest)/2+2e-3)
		struck := targets[slices.IndexFunc(targets, func(t target) bool { return t.entity == hit.Entity })]
		s.near("the point's distance from what it hit", struck.distance(hit.Point), 0, 1e-3)
		s.near("the distance a step along the normal", struck.distance(hit.Point.Add(hit.Normal.Scale(0.1))), 0.1, 2e-3)
	}
	if hits < 80 {
		t.Errorf("only %d casts hit", hits)
	}
}

func TestOverlapsAgreeWithBruteForce(t *testing.T) {
	s, r := newStage(t), fmath.NewRand(2, "overlaps")
	targets, total := scatter(s, &r, 4), 0
	for range 300 {
		center, radius := randomPoint(&r, 10), r.Range(0.1, 3)
		got := s.space().Overlap(physics.Sphere(radius), engine.At(center), physics.Filter{})
		total += len(got)
		for _, target := range targets {
			if gap := target.distance(center) - radius; fmath.Abs(gap) > 1e-4 && gap < 0 != slices.Contains(got, target.entity) {
				t.Fatalf("entity %v is %v from the ball, which overlaps %v", target.entity, gap, got)
			}
		}
	}
	if total < 300 {
		t.Errorf("only %d overlaps", total)
	}
}

// Casts close in by distances and overlaps come from contacts, so each checks the other.
func TestShapesOverlapJustBeyondWhereTheirCastsStop(t *testing.T) {
	r := fmath.NewRand(3, "pairs")
	for k, fixed := range append(solids(), boxAs(2, v3(0.5, 0.4, 0.6))) {
		s := newStage(t)
		e := s.fixed(fixed, fmath.Vec3{})
		for i := range 600 {
			edit[engine.Transform](s, e).Rotation = fmath.QuatEuler(randomPoint(&r, 3))
			s.step(1)
			moving, direction := solids()[i%6], randomPoint(&r, 1).Normalize()
			at := engine.Transform{Position: direction.Scale(-4), Rotation: fmath.QuatEuler(randomPoint(&r, 3))}
			hit, found := s.space().ShapeCast(moving, at, direction, 8, physics.Filter{})
			stop := at.Position.Add(direction.Scale(hit.Distance))
			for depth, want := range map[float32]int{-0.004: 0, 0.006: 1} {
				at.Position = stop.Sub(hit.Normal.Scale(depth))
				if got := s.space().Overlap(moving, at, physics.Filter{}); !found || len(got) != want {
					t.Errorf("shape %d is %v into shape %d, and overlaps %v", i%6, depth, k, got)
				}
			}
		}
	}
}

func TestFiltersLayersAndMasks(t *testing.T) {
	s := newStage(t)
	on := func(layers, mask uint32) physics.Collider {
		return with(cube(), func(c *physics.Collider) { c.Layers, c.Mask = layers, mask })
	}
	sensor := s.fixed(with(cube(), func(c *physics.Collider) { c.Sensor = true }), v3(0, 4, 0))
	upper, lower := s.fixed(on(2, 0), v3(0, 2, 0)), s.fixed(on(4, 0), v3(0, 0, 0))
	s.step(1)
	for filter, want := range map[physics.Filter]engine.Entity{{}: upper, {Sensors: true}: sensor, {Mask: 4}: lower, {Exclude: upper}: lower, {Mask: 8}: 0} {
		if hit, _ := s.space().Raycast(v3(0, 9, 0), v3(0, -2, 0), 20, filter); hit.Entity != want {
			t.Errorf("with %+v the ray hit %v, want %v", filter, hit.Entity, want)
		}
	}
	box := s.body(on(1, 0), v3(0, 6, 0), physics.Body{})
	s.step(120)
	s.near("height on the upper box", s.position(box).Y, 3, 0.01)
	edit[physics.Collider](s, box).Mask = 4
	s.step(120)
	s.near("height once its mask leaves that out", s.position(box).Y, 1, 0.01)
}

func TestEventsComeOnceAndInOrder(t *testing.T) {
	s := newStage(t)
	var balls []engine.Entity
	for i := range 3 {
		balls = append(balls, s.body(physics.Sphere(0.5), v3(float32(4-2*i), 5.5, 0), physics.Body{Mass: 2}))
	}
	floor := s.floor()
	edit[physics.Collider](s, floor).Events = true
	sensor := s.fixed(with(physics.Box(v3(1, 1, 1)), func(c *physics.Collider) { c.Sensor = true }), v3(0, 3, 0))
	s.step(200)
	if len(s.began) != 3 || len(s.ended) != 0 {
		t.Fatalf("began %v, ended %v", s.began, s.ended)
	}
	for i, e := range s.began {
		if e.A != balls[i] || e.B != floor {
			t.Errorf("event %d is %+v", i, e)
		}
		s.nearVector("normal", e.Normal, v3(0, -1, 0), 1e-5)
		s.nearVector("point", e.Point, v3(float32(4-2*i), 0, 0), 0.12)
	}
	if !slices.Equal(s.entered, []physics.Entered{{sensor, balls[2]}}) || !slices.Equal(s.exited, []physics.Exited{{sensor, balls[2]}}) {
		t.Errorf("entered %v, exited %v", s.entered, s.exited)
	}
	s.app.World().DestroyEntity(balls[1])
	edit[physics.Body](s, balls[0]).Velocity.Y = 5
	s.step(5)
	if want := []physics.ContactEnded{{balls[0], floor}, {balls[1], floor}}; len(s.ended) != 2 || !slices.Contains(s.ended, want[0]) || !slices.Contains(s.ended, want[1]) {
		t.Errorf("ended %v, want %v", s.ended, want)
	}
}

func TestASensorThatIsSwitchedOffIsStillNamedInItsExit(t *testing.T) {
	for _, classes := range [][2]physics.Class{{physics.Dynamic, physics.Static}, {physics.Static, physics.Dynamic}, {physics.Kinematic, physics.Kinematic}} {
		s := newStage(t)
		sensor := s.body(with(cube(), func(c *physics.Collider) { c.Sensor = true }), fmath.Vec3{}, physics.Body{Class: classes[0]})
		other := s.body(cube(), v3(0, 0.9, 0), physics.Body{Class: classes[1]})
		s.step(2)
		edit[physics.Collider](s, sensor).Sensor = false
		if s.step(2); !slices.Equal(s.exited, []physics.Exited{{sensor, other}}) {
			t.Errorf("with the classes %v, exited %v, want %v and then %v", classes, s.exited, sensor, other)
		}
	}
}

func TestAContactReportsHowHardItStruck(t *testing.T) {
	for i := range 20 {
		s := newStage(t)
		s.floor()
		ball := with(physics.Sphere(0.5), func(c *physics.Collider) { c.Events = true })
		s.body(ball, v3(0, 1+float32(i)/200, 0), physics.Body{Mass: 2, NoGravity: true, Velocity: v3(0, -5, 0)})
		if s.step(20); len(s.began) != 1 {
			t.Fatalf("began %v", s.began)
		}
		s.near("speed", s.began[0].Speed, 5, 0.01)
	}
}

// terrace is level ground in squares of a metre, whose height can change.
type terrace struct{ height float32 }

func (*terrace) Bounds() fmath.AABB { return fmath.AABBAround(fmath.Vec3{}, v3(100, 20, 100)) }

func (g *terrace) Triangles(box fmath.AABB, triangles [][3]fmath.Vec3) [][3]fmath.Vec3 {
	for x := fmath.Floor(box.Min.X); x <= box.Max.X; x++ {
		for z := fmath.Floor(box.Min.Z); z <= box.Max.Z; z++ {
			a, b, c, d := v3(x, g.height, z), v3(x, g.height, z+1), v3(x+1, g.height, z), v3(x+1, g.height, z+1)
			triangles = append(triangles, [3]fmath.Vec3{a, b, c}, [3]fmath.Vec3{c, b, d})
		}
	}
	return triangles
}

func TestAPluginsOwnSurfaceCollides(t *testing.T) {
	ground := &terrace{}
	s := newStage(t, func(app *engine.App) { physics.AddSurface(app, "terrace", ground) })
	e := s.fixed(onTerrace(), fmath.Vec3{})
	box, hero := s.body(cube(), v3(0.3, 2, 0), physics.Body{}), s.hero(v3(5, 1, 0))
	slider := s.body(with(cube(), func(c *physics.Collider) { c.Friction = 0 }), v3(0, 0.5, 5), physics.Body{Velocity: v3(5, 0, 3)})
	s.step(120)
	s.near("the box", s.position(box).Y, 0.5, 0.002)
	s.nearVector("the slider's velocity", s.velocity(slider), v3(5, 0, 3), 0.01)
	hit, _ := s.space().Raycast(v3(-30, 4, 9), v3(10, -1, 0), 60, physics.Filter{})
	s.nearVector("a ray", hit.Point, v3(10, 0, 9), 1e-3)
	ground.height = -2
	s.space().Refresh(e, ground.Bounds())
	s.step(120)
	s.near("the box after the ground sank", s.position(box).Y, -1.5, 0.002)
	s.near("the character", s.position(hero).Y, -2, 0.02)
}

func onTerrace() physics.Collider {
	return physics.Collider{Shape: physics.Shape{Kind: physics.SurfaceShape, Name: "terrace"}, Friction: 0.5}
}

func TestQueriesAllocateNothing(t *testing.T) {
	s, r := newStage(t), fmath.NewRand(1, "casts")
	scatter(s, &r, 5)
	found := make([]engine.Entity, 0, 150)
	for i, collider := range solids() {
		s.allocatesNothing(fmt.Sprint("shape ", i), func() {
			at := engine.At(randomPoint(&r, 5))
			if i < 3 {
				at.Scale.X = r.Range(1, 2)
			}
			s.space().Raycast(at.Position, fmath.Up(), 20, physics.Filter{})
			s.space().ShapeCast(collider, at, fmath.Up(), 20, physics.Filter{})
			found = s.space().AppendOverlap(found[:0], collider, at, physics.Filter{})
		})
	}
}

func TestAFilterCanPassOverAllButDynamicBodies(t *testing.T) {
	s := newStage(t)
	s.fixed(physics.Sphere(1), v3(3, 0, 0))
	s.body(physics.Sphere(1), v3(6, 0, 0), physics.Body{Class: physics.Kinematic})
	loose := s.body(physics.Sphere(1), v3(9, 0, 0), physics.Body{NoGravity: true})
	s.step(1)
	if hit, _ := s.space().Raycast(fmath.Vec3{}, v3(1, 0, 0), 20, physics.Filter{OnlyDynamic: true}); hit.Entity != loose {
		t.Errorf("the ray met %+v", hit)
	}
}
