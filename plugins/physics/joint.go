package physics

import (
	"errors"
	"fmt"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics/internal/solver"
)

// JointKind says what a Joint leaves free.
type JointKind uint8

// The kinds of joint. All but the first have one free measure, which limits, a motor and a spring can act on.
const (
	FixedJoint    JointKind = iota // nothing
	BallJoint                      // any turn about the anchor; the measure is the twist about Axis
	HingeJoint                     // the angle about Axis
	SliderJoint                    // the shift along Axis
	DistanceJoint                  // a rod between the anchors, or with limits a rope; the measure is its length
	SpringJoint                    // a spring between the anchors; the measure is its length
)

// Joint holds a body to a base. It may be on the body's entity or on one of its own.
// It takes hold of the two as they lie in its first step, where its angle or shift is zero.
type Joint struct {
	// Body is what is held; zero is the joint's own entity. Base is what holds it; zero is the world.
	Body, Base engine.Entity
	Kind       JointKind `rengine:"enum=Fixed|Ball|Hinge|Slider|Distance|Spring"`
	// Anchor and Axis are in the body's space, in metres whatever its scale. A zero Axis is Y.
	Anchor, Axis fmath.Vec3
	// BaseAnchor is the other end of a DistanceJoint or SpringJoint, in the base's space.
	BaseAnchor fmath.Vec3

	// Limited keeps the measure from Min to Max.
	Limited  bool
	Min, Max float32
	// Swing, unless zero, is the widest angle through which a BallJoint lets Axis lean.
	Swing float32 `rengine:"min=0"`
	// The motor changes the measure at MotorSpeed, with a force or torque of up to MotorForce. At no speed it is friction.
	MotorSpeed float32
	MotorForce float32 `rengine:"min=0"`
	// Frequency, in hertz, makes a spring that draws the measure to Target. A SpringJoint has 2 if it is zero.
	Frequency float32 `rengine:"min=0"`
	// Damping is the spring's damping ratio: at 1 it just does not overshoot.
	Damping float32 `rengine:"min=0"`
	// Target is also the length of a rod. A length of zero stands for the length at the start.
	Target float32
	// The joint breaks above BreakForce or BreakTorque. Zero is never.
	BreakForce  float32 `rengine:"min=0"`
	BreakTorque float32 `rengine:"min=0"`
	// Collide lets the two bodies still hit each other.
	Collide bool

	// Broken is set when the joint breaks or is refused. Clearing it joins the two again, as they then lie.
	Broken bool
	// Measure is the angle, shift or length after the last step. Force and Torque are what the joint bore.
	Measure, Force, Torque float32
}

type jointColumns = engine.Columns[struct {
	Entities []engine.Entity
	Joints   engine.Read[Joint]
}]

func (s *simulation) readJoints(joints jointColumns) {
	s.pending = s.pending[:0]
	for i := range s.world.Joints() {
		if e := engine.Entity(s.world.Joints()[i].Tag); !s.joints.Has(e) {
			s.pending = append(s.pending, e)
		}
	}
	for _, e := range s.pending {
		s.world.RemoveJoint(uint64(e))
	}
	for table := range joints.All() {
		for i, e := range table.Entities {
			s.readJoint(e, &table.Joints[i])
		}
	}
}

func (s *simulation) readJoint(e engine.Entity, j *Joint) {
	if j.Broken {
		s.world.RemoveJoint(uint64(e))
		return
	}
	settings, err := s.jointSettings(e, j)
	if err == nil {
		s.world.SetJoint(settings)
		return
	}
	if !errors.Is(err, errNoBody) || !s.world.HasJoint(uint64(e)) { // to lose a body is no mistake
		s.refuse(e, err, "the joint is marked Broken")
	}
	s.world.RemoveJoint(uint64(e))
	s.breakJoint(e)
}

var errNoBody = errors.New("is gone, or has no collider that the CPU simulates")

func (s *simulation) jointSettings(e engine.Entity, j *Joint) (solver.JointSettings, error) {
	body := j.Body
	if body == 0 {
		body = e
	}
	settings := solver.JointSettings{
		Tag: uint64(e), Base: s.id(j.Base), Body: s.id(body), Kind: solver.JointKind(j.Kind),
		Anchor: j.Anchor, Axis: j.Axis.Normalize(), BaseAnchor: j.BaseAnchor, Min: j.Min, Max: j.Max, Swing: j.Swing,
		MotorSpeed: j.MotorSpeed, MotorForce: j.MotorForce, Target: j.Target, Frequency: j.Frequency, Damping: j.Damping,
		BreakForce: j.BreakForce, BreakTorque: j.BreakTorque,
		Flags: flag(j.Limited, solver.Limited) | flag(j.Collide, solver.Collides),
	}
	if settings.Axis == (fmath.Vec3{}) {
		settings.Axis = fmath.Up()
	}
	if j.Kind == SpringJoint && j.Frequency == 0 {
		settings.Frequency = 2
	} else if j.Frequency > 0 {
		settings.Frequency = max(j.Frequency, leastFrequency)
	}
	switch {
	case settings.Body == 0:
		return settings, fmt.Errorf("its Joint's body, entity %v, %w", body, errNoBody)
	case settings.Base == 0 && j.Base != 0:
		return settings, fmt.Errorf("its Joint's base, entity %v, %w", j.Base, errNoBody)
	case settings.Base == settings.Body:
		return settings, errors.New("its Joint holds a body to itself")
	}
	return settings, j.check()
}

func (s *simulation) breakJoint(e engine.Entity) {
	if j, ok := s.joints.Get(e); ok {
		j.Broken = true
		s.broke.Send(JointBroke{e})
	}
}

func (s *simulation) writeJoints() {
	for i := range s.world.Joints() {
		state := &s.world.Joints()[i]
		if j, ok := s.joints.Get(engine.Entity(state.Tag)); ok {
			j.Measure, j.Force, j.Torque = state.Measure, state.Force, state.Torque
		}
	}
}
