package physics_test

import (
	"math"
	"slices"
	"testing"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
)

func (s *stage) jointed(c physics.Collider, at fmath.Vec3, j physics.Joint) engine.Entity {
	e := s.body(c, at, physics.Body{Mass: 10, NeverSleep: true})
	set(s, e, j)
	return e
}

// period returns the mean time between a value's rises through zero.
func (s *stage) period(ticks int, value func() float32) float32 {
	var crossings []float32
	for tick, before := 0, value(); tick < ticks; tick++ {
		s.step(1)
		now := value()
		if before < 0 && now >= 0 {
			crossings = append(crossings, float32(tick)+before/(before-now))
		}
		before = now
	}
	if len(crossings) < 2 {
		s.Fatal("it does not swing")
	}
	return (crossings[len(crossings)-1] - crossings[0]) / float32(len(crossings)-1) / 60
}

func TestPendulumPeriod(t *testing.T) {
	const length, radius, angle = 2, 0.3, 0.2
	sin, cos := fmath.SinCos(angle)
	bob := v3(sin, -cos, 0).Scale(length)
	for kind, effective := range map[physics.JointKind]float32{
		physics.BallJoint: length + 0.4*radius*radius/length, physics.HingeJoint: length + 0.4*radius*radius/length, physics.DistanceJoint: length,
	} {
		s := newStage(t)
		joint := physics.Joint{Kind: kind, Anchor: bob.Neg(), Axis: v3(0, 0, 1)}
		if kind == physics.DistanceJoint {
			joint.Anchor = fmath.Vec3{}
		}
		e := s.jointed(physics.Sphere(radius), bob, joint)
		want := fmath.Tau * fmath.Sqrt(effective/gravity) * (1 + angle*angle/16)
		s.near("period", s.period(900, func() float32 { return s.position(e).X }), want, want/500)
		s.near("length", s.position(e).Length(), length, 1e-3)
		energy := s.velocity(e).LengthSquared()/2*effective/length + gravity*(s.position(e).Y+length)
		s.near("energy after 15 s", energy/(gravity*length*(1-cos)), 1, 0.05)
	}
}

func TestSpringHasItsFrequencyAndSag(t *testing.T) {
	s := newStage(t)
	const sag = gravity / (4 * math.Pi * math.Pi)
	swinging := s.jointed(cube(), v3(0, -2, 0), physics.Joint{Kind: physics.SpringJoint, Frequency: 1})
	damped := s.jointed(cube(), v3(5, 0, 0), physics.Joint{Kind: physics.SliderJoint, Frequency: 1, Damping: 1, Target: 1})
	s.near("period", s.period(300, func() float32 { return s.position(swinging).Y + 2 + sag }), 1, 0.01)
	s.near("the damped slider", read[physics.Joint](s, damped).Measure, 1-sag, 0.002)
}

func TestMotorsAndLimits(t *testing.T) {
	s := newStage(t)
	door := physics.Box(v3(2, 2, 0.1))
	hinge := s.jointed(door, v3(0, 0, 0), physics.Joint{Kind: physics.HingeJoint, Anchor: v3(-1, 0, 0), MotorSpeed: 1, MotorForce: 1000, Limited: true, Min: -1, Max: 1.5})
	weak := s.jointed(door, v3(0, 5, 0), physics.Joint{Kind: physics.HingeJoint, Anchor: v3(-1, 0, 0), MotorSpeed: 100, MotorForce: 10})
	lift := s.jointed(cube(), v3(10, 0, 0), physics.Joint{Kind: physics.SliderJoint, MotorSpeed: 2, MotorForce: 500, Limited: true, Max: 3})
	rope := s.jointed(cube(), v3(20, -1, 0), physics.Joint{Kind: physics.DistanceJoint, BaseAnchor: v3(20, 0, 0), Limited: true, Max: 3})
	cone := s.jointed(cube(), v3(30, 0, 0), physics.Joint{Kind: physics.BallJoint, Anchor: v3(-2, 0, 0), Axis: v3(1, 0, 0), Swing: 0.5})
	s.step(60)
	s.near("the door after a second", read[physics.Joint](s, hinge).Measure, 1, 0.03)
	s.near("the weak motor's speed", read[physics.Body](s, weak).AngularVelocity.Y, 10/(10*4.01/12+10), 0.01)
	s.near("the lift after a second", s.position(lift).Y, 2, 0.06)
	s.step(120)
	s.nearVector("the door at its limit", s.position(hinge), v3(fmath.Cos(1.5)-1, 0, -fmath.Sin(1.5)), 0.005)
	s.nearVector("the lift at its limit", s.position(lift), v3(10, 3, 0), 0.002)
	s.near("the rope", s.position(rope).Y, -3, 0.002)
	s.near("the rope's tension", read[physics.Joint](s, rope).Force, 10*gravity, 0.1)
	s.near("the cone", s.position(cone).Y, -2*fmath.Sin(0.5), 0.005)
}

func TestAChainHoldsTogether(t *testing.T) {
	s := newStage(t)
	var links []engine.Entity
	for i, base := 0, engine.Entity(0); i < 20; i++ {
		base = s.jointed(physics.Box(v3(0.5, 0.15, 0.15)), v3(0.25+float32(i)/2, 0, 0), physics.Joint{Kind: physics.BallJoint, Base: base, Anchor: v3(-0.25, 0, 0)})
		links = append(links, base)
	}
	var worst float32
	for range 400 {
		s.step(1)
		for i, e := range links[1:] {
			worst = max(worst, read[engine.Transform](s, e).Point(v3(-0.25, 0, 0)).Distance(read[engine.Transform](s, links[i]).Point(v3(0.25, 0, 0))))
		}
	}
	s.near("the widest gap", worst, 0, 0.03)
}

func TestJointsBreakUnderTooMuchLoad(t *testing.T) {
	s := newStage(t)
	const weight = 10 * gravity
	beam := func(z float32, j physics.Joint) engine.Entity {
		j.Anchor = v3(-2, 0, 0)
		return s.jointed(physics.Box(v3(4, 0.2, 0.2)), v3(0, 0, z), j)
	}
	strong := beam(0, physics.Joint{BreakForce: 2 * weight, BreakTorque: 4 * weight})
	byForce, byTorque := beam(2, physics.Joint{BreakForce: 0.9 * weight}), beam(4, physics.Joint{BreakTorque: 1.8 * weight})
	s.step(60)
	s.nearVector("the strong beam", s.position(strong), fmath.Vec3{}, 0.002)
	s.near("its torque", read[physics.Joint](s, strong).Torque, 2*weight, 0.5)
	if want := []physics.JointBroke{{byForce}, {byTorque}}; !slices.Equal(s.broke, want) || s.position(byTorque).Y > -4 || !read[physics.Joint](s, byForce).Broken {
		t.Errorf("broke %v, want %v, and both to fall", s.broke, want)
	}
}

func TestJoinedBodiesCollideOnlyIfAsked(t *testing.T) {
	for collide, want := range map[bool]float32{false: -3, true: 0.5} {
		s := newStage(t)
		e := s.jointed(cube(), v3(0, 1, 0), physics.Joint{Kind: physics.SliderJoint, Base: s.floor(), Limited: true, Min: -4, Collide: collide})
		s.step(90)
		s.near("height", s.position(e).Y, want, 0.005)
	}
}

func TestALightChainBearsAHeavyLoad(t *testing.T) {
	s := newStage(t)
	var link engine.Entity
	for i := range 11 {
		link = s.jointed(physics.Sphere(0.2), v3(0, -float32(i)/2, 0), physics.Joint{Kind: physics.BallJoint, Base: link, Anchor: v3(0, 0.25, 0)})
	}
	edit[physics.Body](s, link).Mass = 1000
	s.step(240)
	s.near("the stretch", s.position(link).Y, -5, 0.01)
	s.near("the load", read[physics.Joint](s, link).Force, 1000*gravity, 50)
}

func TestJointsComeAndGoInAnyOrder(t *testing.T) {
	s, r := newStage(t), fmath.NewRand(1, "joints")
	var bodies []engine.Entity
	for i := range 40 {
		bodies = append(bodies, s.body(physics.Sphere(0.1), v3(float32(i), 0, 0), physics.Body{}))
	}
	held := map[engine.Entity]bool{}
	for range 30 {
		for _, e := range bodies {
			if r.IntN(3) == 0 {
				held[e] = r.IntN(3) > 0
				set(s, e, physics.Joint{Kind: physics.JointKind(r.IntN(3)), Broken: !held[e]})
			}
		}
		s.step(3)
		for _, e := range bodies {
			if falling := s.velocity(e).Y < -0.1; falling == held[e] {
				t.Fatalf("entity %v has %+v, and moves at %v", e, read[physics.Joint](s, e), s.velocity(e))
			}
		}
	}
}
