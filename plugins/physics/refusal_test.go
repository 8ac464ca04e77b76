package physics_test

import (
	"math"
	"strings"
	"testing"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
)

var nan = float32(math.NaN())

func (s *stage) expectRefusal(e engine.Entity, cause string) {
	s.Helper()
	if len(s.refused) != 1 || s.refused[0].Entity != e || !strings.Contains(s.refused[0].Reason, cause) || !strings.Contains(s.log.String(), "entity "+e.String()+": ") {
		s.Errorf("refused %+v and logged %q, want entity %v once, for %q", s.refused, s.log.String(), e, cause)
	}
	s.refused = nil
}

func TestABadColliderIsLeftOutUntilMended(t *testing.T) {
	square := []fmath.Vec3{v3(0, 0, 0), v3(1, 0, 0), v3(0, 0, 1), v3(1, 0, 1)}
	for cause, c := range map[string]struct {
		collider physics.Collider
		body     physics.Body
	}{
		"Size.Y is 0":            {collider: physics.Box(v3(1, 0, 1))},
		"Size.X is NaN":          {collider: physics.Box(v3(nan, 1, 1))},
		"Radius is -1":           {collider: physics.Sphere(-1)},
		"Parts[1], the scaled":   {collider: physics.Compound(cube(), physics.Capsule(1, 0))},
		"no parts":               {collider: physics.Compound()},
		"one plane":              {collider: physics.Hull(square...)},
		"hull needs four":        {collider: physics.Hull()},
		"point 4 is":             {collider: physics.Hull(append(square, v3(0, nan, 0))...)},
		"index 2 is 9":           {collider: physics.Mesh(square, []uint32{0, 1, 9})},
		"not three for each":     {collider: physics.Mesh(square, []uint32{0, 1})},
		"no triangle":            {collider: physics.Mesh(square, []uint32{0, 1, 1})},
		"no inside":              {collider: physics.Mesh(square, []uint32{0, 2, 1})},
		"Model cannot be loaded": {collider: physics.ModelHull(asset.Named[asset.Model]("assets/none.glb"))},
		`surface named "sea"`:    {collider: physics.Collider{Shape: physics.Shape{Kind: physics.SurfaceShape, Name: "sea"}}},
		"Density is -1":          {collider: with(cube(), func(c *physics.Collider) { c.Density = -1 })},
		"Friction is NaN":        {collider: with(cube(), func(c *physics.Collider) { c.Friction = nan })},
		"Body.Mass is -2":        {cube(), physics.Body{Mass: -2}},
		"its mass is":            {cube(), physics.Body{Mass: 1e-30}},
	} {
		s := newStage(t)
		s.floor()
		bad, good := s.body(c.collider, v3(0, 1, 0), c.body), s.body(cube(), v3(0, 3, 0), physics.Body{})
		for range 90 {
			edit[physics.Collider](s, bad)
			s.step(1)
		}
		s.expectRefusal(bad, cause)
		s.near("the good box", s.position(good).Y, 0.5, 0.002)
		set(s, bad, engine.At(v3(0, 2, 0)))
		set(s, bad, cube())
		set(s, bad, physics.Body{})
		s.step(90)
		s.near("the mended box", s.position(bad).Y, 1.5, 0.005)
	}
}

func TestNaNNeverSpreads(t *testing.T) {
	s := newStage(t)
	s.floor()
	low, high, hero := s.body(cube(), v3(0, 0.5, 0), physics.Body{}), s.body(cube(), v3(0, 1.5, 0), physics.Body{}), s.hero(v3(3, 0, 0))
	s.step(10)
	for _, c := range []struct {
		entity engine.Entity
		cause  string
		spoil  func()
	}{
		{low, "Body.Velocity", func() { edit[physics.Body](s, low).Velocity.X = nan }},
		{low, "Body.Force", func() { edit[physics.Body](s, low).AddForce(v3(0, float32(math.Inf(1)), 0)) }},
		{low, "position", func() { edit[engine.Transform](s, low).Position.Z = nan }},
		{low, "rotation", func() { edit[engine.Transform](s, low).Rotation.W = nan }},
		{hero, "Character.Velocity", func() { edit[physics.Character](s, hero).Velocity.X = nan }},
		{0, "Gravity", func() { s.space().Gravity.Y = nan }},
	} {
		c.spoil()
		s.step(5)
		s.expectRefusal(c.entity, c.cause)
		s.nearVector("the box above", s.position(high), v3(0, 1.5, 0), 0.01)
		s.nearVector("the character", s.position(hero), v3(3, 0, 0), 0.02)
	}
	if _, found := s.space().Raycast(v3(0, 9, 0), v3(nan, -1, 0), 20, physics.Filter{}); found || s.space().Overlap(physics.Sphere(nan), engine.Transform{}, physics.Filter{}) != nil {
		t.Error("a query with NaN found something")
	}
}

func TestAbsurdButFiniteInputStaysFinite(t *testing.T) {
	s, r := newStageWith(t, engine.Config{Checked: true}), fmath.NewRand(1, "absurd") // a checked app fails on NaN
	s.fixed(grid(10, 3, level), fmath.Vec3{})
	var bodies []engine.Entity
	for i := range 36 {
		e := s.body(solids()[i%6], randomPoint(&r, float32(i%2)), physics.Body{Mass: []float32{1e-9, 1, 1e12, 0}[i%4]})
		edit[engine.Transform](s, e).Scale = v3(1, 1, 1).Scale([]float32{1, 0.01, 1, 100, 1}[i%5])
		if bodies = append(bodies, e); i > 24 {
			set(s, e, physics.Joint{Kind: physics.JointKind(i % 6), Base: bodies[i-9], Anchor: randomPoint(&r, 100), MotorSpeed: 1000, MotorForce: 1e18})
		}
	}
	for tick := range 200 {
		edit[physics.Body](s, bodies[tick%36]).AddImpulseAt(randomPoint(&r, 1e15), randomPoint(&r, 10))
		s.step(1)
	}
	for _, e := range bodies {
		s.near("speed", s.velocity(e).Length(), 0, 1000.1)
		s.near("distance", s.position(e).Length(), 0, 2e6)
	}
}

func TestASpringThatFadesToNothingStaysFinite(t *testing.T) {
	s := newStageWith(t, engine.Config{Checked: true})
	s.floor()
	s.jointed(cube(), v3(0, 0.5, 0), physics.Joint{Kind: physics.SpringJoint, BaseAnchor: v3(0, 5, 0), Frequency: math.SmallestNonzeroFloat32})
	above := s.body(cube(), v3(0, 1.5, 0), physics.Body{Mass: 10})
	s.step(10)
	edit[physics.Body](s, above).Velocity.Y = 5
	s.step(30)
	s.near("the box that lay on it", s.position(above).Y, 1.5+2.5-gravity/8, 0.02)
}

func TestAJointNeedsTwoLivingBodies(t *testing.T) {
	s := newStage(t)
	base := s.fixed(cube(), v3(0, 2, 0))
	hung := s.jointed(cube(), fmath.Vec3{}, physics.Joint{Base: base})
	s.step(10)
	s.app.World().DestroyEntity(base)
	heir := s.fixed(cube(), v3(0, 2, 0)) // it takes the same slot
	s.step(60)
	if !read[physics.Joint](s, hung).Broken || len(s.broke) != 1 || len(s.refused) != 0 || s.position(hung).Y > -4 {
		t.Errorf("after its base was destroyed: broke %v, refused %v, at %v", s.broke, s.refused, s.position(hung))
	}
	for cause, joint := range map[string]physics.Joint{
		"entity " + base.String() + ", is gone": {Base: base}, "to itself": {Base: hung}, "Joint.Max is 0": {Base: heir, Min: 1}, "Joint.Anchor": {Anchor: v3(nan, 0, 0)},
	} {
		set(s, hung, joint)
		s.step(3)
		s.expectRefusal(hung, cause)
	}
	if mass := s.space().Mass(base); mass != 0 {
		t.Errorf("a stale entity has the mass %v", mass)
	}
}

func TestRemovedComponentsTakeEffect(t *testing.T) {
	s := newStage(t)
	floor := s.floor()
	frozen, falling := s.body(cube(), v3(0, 9, 0), physics.Body{}), s.body(cube(), v3(5, 0.5, 0), physics.Body{})
	s.step(40)
	bodies, _ := ecs.GetStore[physics.Body](s.app.World())
	colliders, _ := ecs.GetStore[physics.Collider](s.app.World())
	bodies.Remove(frozen)
	colliders.Remove(floor)
	s.body(cube(), v3(50, 0, 0), physics.Body{}) // so that the totals are as before
	at := s.position(frozen)
	s.step(60)
	s.nearVector("the box that lost its Body", s.position(frozen), at, 0)
	s.near("the box whose floor lost its Collider", s.velocity(falling).Y, -gravity, 0.01)
}

func TestABodyWithMoreContactsThanColoursRests(t *testing.T) {
	s := newStage(t)
	s.floor()
	tray := s.body(physics.Box(v3(14, 1, 14)), v3(0, 0.5, 0), physics.Body{})
	var last engine.Entity
	for i := range 100 {
		last = s.body(cube(), v3(float32(i%10)*1.2-5.4, 1.5, float32(i/10)*1.2-5.4), physics.Body{})
	}
	s.step(120)
	s.near("the tray", s.position(tray).Y, 0.5, 0.002)
	s.nearVector("the last box", s.position(last), v3(5.4, 1.5, 5.4), 0.005)
}
