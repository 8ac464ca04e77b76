package physics_test

import (
	"fmt"
	"testing"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
)

// hero has its origin at its feet.
func (s *stage) hero(at fmath.Vec3) engine.Entity {
	e := s.fixed(physics.Capsule(0.4, 1.8).Moved(v3(0, 0.9, 0)), at)
	set(s, e, physics.Character{})
	return e
}

// walk returns the number of ticks spent in the air.
func (s *stage) walk(e engine.Entity, velocity fmath.Vec3, ticks int) (airborne int) {
	for range ticks {
		c := edit[physics.Character](s, e)
		c.Velocity.X, c.Velocity.Z = velocity.X, velocity.Z
		if s.step(1); !read[physics.Character](s, e).Grounded {
			airborne++
		}
	}
	return airborne
}

func TestACharacterLandsWalksAndJumps(t *testing.T) {
	for _, ground := range []physics.Collider{physics.Box(v3(100, 2, 100)).Moved(v3(0, -1, 0)), grid(40, 0.7, level)} {
		s := newStage(t)
		floor, hero := s.fixed(ground, fmath.Vec3{}), s.hero(v3(0, 2, 0))
		s.step(60)
		if c := read[physics.Character](s, hero); !c.Grounded || c.Ground != floor {
			t.Fatalf("it has not landed: %+v", c)
		}
		s.near("ticks in the air", float32(s.walk(hero, v3(3, 0, 4), 120)), 0, 0)
		s.nearVector("position", s.position(hero), v3(6, 0, 8), 0.02)
		edit[physics.Character](s, hero).Velocity.Y = 5
		s.near("ticks in a jump", float32(s.walk(hero, fmath.Vec3{}, 100)), 60*10/gravity, 2)
	}
}

func TestACharacterSlidesAlongWallsAndStopsInCorners(t *testing.T) {
	s := newStage(t)
	s.floor()
	for z := range 20 {
		s.fixed(physics.Box(v3(1, 3, 1)), v3(2.5, 1.5, float32(z-5)))
	}
	s.fixed(physics.Box(v3(20, 3, 1)), v3(0, 1.5, 8.5))
	s.fixed(physics.Box(v3(20, 1, 20)), v3(0, 2.8, 0))
	hero := s.hero(fmath.Vec3{})
	s.walk(hero, v3(3, 0, 3), 120)
	s.nearVector("along the wall", s.position(hero), v3(1.6, 0, 6), 0.03)
	s.walk(hero, v3(3, 0, 3), 60)
	s.nearVector("in the corner", s.position(hero), v3(1.6, 0, 7.6), 0.03)
	edit[physics.Character](s, hero).Velocity.Y = 20
	s.near("ticks in a jump under a ceiling", float32(s.walk(hero, fmath.Vec3{}, 60)), 21, 3)
}

func TestACharacterClimbsOnlyGentleSlopes(t *testing.T) {
	for _, degrees := range []float32{20, 40, 55, 80} {
		s := newStage(t)
		rise := fmath.Tan(fmath.Radians(degrees))
		s.fixed(grid(30, 1, func(x, _ float32) float32 { return max(x, 0) * rise }), fmath.Vec3{})
		hero := s.hero(v3(-2, 0, 0.3))
		s.step(2)
		airborne := s.walk(hero, v3(4, 0, 0), 120)
		if degrees > 45 {
			s.near(fmt.Sprint("height on ", degrees), s.position(hero).Y, 0, 0.05)
			continue
		}
		top := s.position(hero)
		s.near(fmt.Sprint("progress on ", degrees), top.X, 6, 0.05)
		s.walk(hero, fmath.Vec3{}, 60)
		s.nearVector("standing on it", s.position(hero), top, 0.002)
		s.near("ticks in the air, up and down", float32(airborne+s.walk(hero, v3(-4, 0, 0), 120)), 0, 0)
	}
}

func TestACharacterSlidesDownWhatIsTooSteep(t *testing.T) {
	s := newStage(t)
	s.fixed(grid(30, 1, func(x, _ float32) float32 { return max(x, 0) * 2 }), fmath.Vec3{})
	hero := s.hero(v3(3, 7, 0))
	s.step(150)
	s.near("height", s.position(hero).Y, 0, 0.02)
}

func TestACharacterTakesLowStepsOnly(t *testing.T) {
	for _, speed := range []float32{0.5, 3, 9} {
		for _, rise := range []float32{0.1, 0.2, 0.33, 0.4, 1} {
			s := newStage(t)
			s.floor()
			for i := range 4 {
				s.fixed(physics.Box(v3(20, rise, 4)), v3(11+float32(i)*0.45, rise*(float32(i)+0.5), 0))
			}
			hero, ticks, want := s.hero(fmath.Vec3{}), fmath.ToInt(300/speed), v3(5, 4*rise, 0)
			if rise > 0.35 {
				want = v3(0.6, 0, 0)
			}
			s.step(2)
			airborne := s.walk(hero, v3(speed, 0, 0), ticks)
			s.nearVector(fmt.Sprintf("on steps of %v at %v m/s", rise, speed), s.position(hero), want, 0.15)
			s.near(fmt.Sprintf("ticks in the air on steps of %v at %v m/s", rise, speed), float32(airborne+s.walk(hero, v3(-speed, 0, 0), ticks)), 0, 0)
		}
	}
}

func TestACharacterRidesPlatforms(t *testing.T) {
	for _, c := range []struct {
		body physics.Body
		want fmath.Vec3
	}{
		{physics.Body{Velocity: v3(2, 3, 0)}, v3(5, 6, 0)}, {physics.Body{Velocity: v3(0, -4, 1)}, v3(1, -8, 2)},
		{physics.Body{AngularVelocity: v3(0, fmath.Pi/2, 0)}, v3(-1, 0, 0)},
	} {
		s := newStage(t)
		platform, hero := s.body(physics.Box(v3(4, 1, 4)), v3(0, -0.5, 0), physics.Body{Class: physics.Kinematic}), s.hero(v3(1, 0, 0))
		s.step(5)
		c.body.Class = physics.Kinematic
		set(s, platform, c.body)
		s.near("ticks in the air", float32(s.walk(hero, fmath.Vec3{}, 120)), 0, 0)
		s.nearVector("position", s.position(hero), c.want, 0.03)
	}
}

func TestACharacterPushesWhatItHasTheStrengthFor(t *testing.T) {
	for mass, want := range map[float32]float32{20: 6.8, 1000: 2} {
		s := newStage(t)
		s.floor()
		crate, hero := s.body(physics.Box(v3(1.4, 0.8, 1.4)), v3(2, 0.4, 0), physics.Body{Mass: mass}), s.hero(fmath.Vec3{})
		s.walk(hero, v3(2, 0, 0), 180)
		s.near(fmt.Sprint("the crate of ", mass), s.position(crate).X, want, 0.3)
		s.near("the gap to it", s.position(crate).X-s.position(hero).X, 1.1, 0.1)
	}
}

func TestACharacterIsPushed(t *testing.T) {
	for name, c := range map[string]struct {
		body        physics.Body
		least, most float32
	}{
		"a moving wall": {physics.Body{Class: physics.Kinematic, Velocity: v3(2, 0, 0)}, 2.85, 2.95},
		"a boulder":     {physics.Body{Mass: 2000, NoGravity: true, Velocity: v3(4, 0, 0)}, 3, 6},
		"a balloon":     {physics.Body{Mass: 0.1, NoGravity: true, Velocity: v3(4, 0, 0)}, 0, 0.02},
	} {
		s := newStage(t)
		s.floor()
		hero := s.hero(fmath.Vec3{})
		s.body(cube(), v3(-2, 1, 0), c.body)
		s.step(120)
		if p := s.position(hero); p.X < c.least || p.X > c.most || p.Y > 0.02 {
			t.Errorf("%s pushed it to %v, want from %v to %v along X", name, p, c.least, c.most)
		}
	}
}

func TestCharactersBlockEachOtherAndTripSensors(t *testing.T) {
	s := newStage(t)
	s.floor()
	sensor := s.fixed(with(cube(), func(c *physics.Collider) { c.Sensor = true }), v3(2, 1, 0))
	first, second := s.hero(fmath.Vec3{}), s.hero(v3(5, 0, 0))
	s.walk(first, v3(3, 0, 0), 120)
	s.near("the gap", s.position(second).X-s.position(first).X, 0.8, 0.03)
	if len(s.entered) != 1 || s.entered[0] != (physics.Entered{Sensor: sensor, Other: first}) || len(s.exited) != 1 {
		t.Errorf("entered %v and exited %v", s.entered, s.exited)
	}
}

func TestPredictionIsTheSameAsStepsAndChangesNothing(t *testing.T) {
	s := newStage(t)
	s.fixed(grid(20, 1, func(x, z float32) float32 { return float32(0.4 * fmath.Sin(x) * fmath.Cos(z)) }), fmath.Vec3{})
	s.fixed(physics.Box(v3(1, 5, 20)), v3(5, 0, 0))
	hero := s.hero(v3(0, 1, 0))
	s.step(1)
	drive := func(c *physics.Character, tick int) {
		if c.Velocity.X, c.Velocity.Z = 4, 2; tick == 50 {
			c.Velocity.Y = 5
		}
	}
	character, position := read[physics.Character](s, hero), s.position(hero)
	for tick := range 100 {
		drive(&character, tick)
		s.space().Predict(hero, &character, &position)
	}
	for tick := range 100 {
		drive(edit[physics.Character](s, hero), tick)
		s.step(1)
	}
	if got := read[physics.Character](s, hero); got != character || s.position(hero) != position || position.X < 3.9 {
		t.Errorf("it came to %v as %+v, and was predicted at %v as %+v", s.position(hero), got, position, character)
	}

	s.body(cube(), position.Add(v3(0, 1, 1)), physics.Body{Mass: 5})
	s.step(1)
	before := physics.StateOf(s.space()).HashState()
	s.allocatesNothing("Predict", func() { s.space().Predict(hero, &character, &position) })
	if physics.StateOf(s.space()).HashState() != before || s.space().Predict(hero+99, &character, &position) {
		t.Error("a prediction pushed a body, or was made for no entity")
	}
}
