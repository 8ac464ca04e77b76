package physics

import (
	"errors"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics/internal/solver"
)

// ContactBegan says that two colliders came to touch. At least one has Events set, and one is dynamic.
// A is the lower entity. The events of one kind in one tick come in order of their entities.
type ContactBegan struct {
	A, B engine.Entity
	// Normal points from A to B, at Point.
	Point, Normal fmath.Vec3
	// Speed is how fast they were closing there, as for the loudness of a sound.
	Speed float32
}

// ContactEnded follows a ContactBegan when the two part, or when one is destroyed.
type ContactEnded struct{ A, B engine.Entity }

// Entered says that a collider came to overlap a sensor. One of the two is not static.
type Entered struct{ Sensor, Other engine.Entity }

// Exited follows an Entered when the two part, or when one is destroyed.
type Exited struct{ Sensor, Other engine.Entity }

// JointBroke says that a joint bore too much, or lost one of its bodies.
type JointBroke struct{ Joint engine.Entity }

// Refused says that an entity's components hold something that physics cannot use. It is logged too.
type Refused struct {
	Entity engine.Entity
	// Reason gives the cause, and what was done about it.
	Reason string
}

// senders is where a step's events go.
type senders struct {
	began   engine.Sender[ContactBegan]
	ended   engine.Sender[ContactEnded]
	entered engine.Sender[Entered]
	exited  engine.Sender[Exited]
}

var (
	errWildJoint = errors.New("its Joint cannot be solved, since its settings or its bodies' masses and sizes are too extreme together")
	errWildBody  = errors.New("its motion cannot be solved, since the masses, sizes or speeds around it are too extreme together")
)

func (s *simulation) send(events []solver.Event, to senders) {
	for _, e := range events {
		switch a, b := engine.Entity(e.A), engine.Entity(e.B); e.Kind {
		case solver.Began:
			to.began.Send(ContactBegan{a, b, e.Point, e.Normal, e.Speed})
		case solver.Ended:
			to.ended.Send(ContactEnded{a, b})
		case solver.Entered:
			to.entered.Send(Entered{a, b})
		case solver.Exited:
			to.exited.Send(Exited{a, b})
		case solver.Broke:
			s.breakJoint(a)
		case solver.Failed:
			s.refuse(a, errWildJoint, "the joint is marked Broken")
			s.breakJoint(a)
		case solver.Halted:
			s.refuse(a, errWildBody, "it is stopped where it was")
		}
	}
}

func (s *simulation) refuse(e engine.Entity, cause error, outcome string) {
	reason := cause.Error() + "; " + outcome
	s.log.Error("physics: entity " + e.String() + ": " + reason)
	s.refused.Send(Refused{e, reason})
}
