package physics

import (
	"cmp"
	"errors"
	"fmt"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/internal/swarm"
	"rengine/internal/swarm/kernel"
)

// A seat ties an entity to a slot of the solver. It is stored and hashed as it lies in memory.
type seat struct {
	Entity engine.Entity // zero if the slot is free
	// Posed and Driven are the ticks at which the pose and the velocities were last
	// sent. Older results must not overwrite them. Seen is the last tick that found the entity.
	Posed, Driven, Seen uint64
	Traits              kernel.Traits
	// These are the mirror as the bridge left it, which shows what others have written since.
	Position       fmath.Vec3
	Rotation       fmath.Quat
	Velocity, Spin fmath.Vec3
	// Generation counts the slot's occupants, so that a result never reaches a later one.
	Generation uint32
	// Region is where the body was in its last result, or has been put since.
	Region swarm.Place
	_      uint16
}

// A flock is the bodies of one solver: the simulation's, or debris.
type flock struct {
	solver  swarm.Solver
	seats   []seat
	slots   map[engine.Entity]uint32
	watches [swarm.MaxConditions]watch
	scenery scenery
	around  surroundings

	// batch is the one being gathered, and no seat below vacancy is free.
	batch   swarm.Batch
	vacancy int
}

// An applicant is an entity's components, wherever they are kept.
type applicant struct {
	entity    engine.Entity
	body      *Body
	collider  *Collider
	settings  GPUBody
	transform *engine.Transform
	// parent is the world transform that transform is relative to, or nil.
	parent *engine.Transform
}

func (f *flock) begin(tick uint64, gravity fmath.Vec3) {
	if !within(gravity, 1e4) {
		gravity = fmath.Vec3{} // Step reports it
	}
	f.batch.Reset()
	f.batch.Tick, f.batch.Gravity, f.vacancy = tick, gravity, 0
}

var errFull = fmt.Errorf("there are already %d GPU bodies, which is the limit", kernel.MaxBodies)

// admit adds to the batch whatever has changed in a body. After an error, call mend.
func (f *flock) admit(m *applicant) error {
	pose := *m.transform
	if m.parent != nil {
		pose = m.parent.Mul(pose)
	}
	traits, err := gpuTraits(m, pose.Scale)
	if err != nil {
		return err
	}
	slot, known := f.slots[m.entity]
	var actions uint32 = swarm.Create
	if known {
		actions = f.seats[slot].changes(m, &traits)
	}
	if actions |= requests(m); actions != 0 {
		command := kernel.Command{
			Actions: actions, Traits: traits, Position: pose.Position, Rotation: pose.Rotation.Normalize(), Velocity: m.body.Velocity, Spin: m.body.AngularVelocity,
			Impulse: m.body.Impulse.Add(m.body.Force.Scale(kernel.TickTime)), AngularImpulse: m.body.AngularImpulse.Add(m.body.Torque.Scale(kernel.TickTime)),
		}
		if err := checkCommand(&command); err != nil {
			if known {
				f.keep(slot)
			}
			return err
		}
		if !known {
			if slot, known = f.seat(m.entity); !known {
				return errFull
			}
		}
		command.Slot, command.Generation = slot, f.seats[slot].Generation
		f.seats[slot].sent(m, &command, f.batch.Tick)
		f.batch.Commands = append(f.batch.Commands, command)
	}
	f.keep(slot)
	return nil
}

func (f *flock) keep(slot uint32) {
	f.seats[slot].Seen = f.batch.Tick
	f.batch.Count(&f.seats[slot].Traits)
}

func leftOutFor(cause error) error {
	return fmt.Errorf("%w; it is left out of physics until that is mended", cause)
}

// mend puts back the mirror of a body that was kept although admit failed, and adds the outcome to the cause.
func (f *flock) mend(entity engine.Entity, cause error, body *Body, transform *engine.Transform) error {
	slot, known := f.slots[entity]
	if !known || f.seats[slot].Seen != f.batch.Tick {
		return leftOutFor(cause)
	}
	s := &f.seats[slot]
	transform.Position, transform.Rotation, body.Velocity, body.AngularVelocity = s.Position, s.Rotation, s.Velocity, s.Spin
	return fmt.Errorf("%w; it goes on as it was", cause)
}

func pushed(b *Body) bool {
	var none fmath.Vec3
	return b.Force != none || b.Torque != none || b.Impulse != none || b.AngularImpulse != none
}

func requests(m *applicant) uint32 {
	return bitIf(pushed(m.body), kernel.Shove) | bitIf(m.settings.Read, kernel.Read) |
		bitIf(m.settings.Write, kernel.SetPose|kernel.SetVelocity|kernel.SetSpin)
}

func bitIf(set bool, bits uint32) uint32 {
	if set {
		return bits
	}
	return 0
}

func (s *seat) changes(m *applicant, traits *kernel.Traits) uint32 {
	return bitIf(*traits != s.Traits, kernel.SetTraits) |
		bitIf(m.transform.Position != s.Position || m.transform.Rotation != s.Rotation, kernel.SetPose) |
		bitIf(m.body.Velocity != s.Velocity, kernel.SetVelocity) | bitIf(m.body.AngularVelocity != s.Spin, kernel.SetSpin)
}

func (s *seat) sent(m *applicant, command *kernel.Command, tick uint64) {
	s.Traits = command.Traits
	s.remember(m.body, m.transform)
	if command.Actions&kernel.SetPose != 0 {
		s.Posed, s.Region = tick, swarm.RegionOf(command.Position)
	}
	if command.Actions&(kernel.SetVelocity|kernel.SetSpin) != 0 {
		s.Driven = tick
	}
}

func (s *seat) remember(body *Body, transform *engine.Transform) {
	s.Position, s.Rotation, s.Velocity, s.Spin = transform.Position, transform.Rotation, body.Velocity, body.AngularVelocity
}

func checkCommand(c *kernel.Command) error {
	if far := c.Position.Abs(); !(max(far.X, far.Y, far.Z) <= kernel.MaxDistance) {
		return fmt.Errorf("its position %v is not finite, or over %d m from the origin", c.Position, kernel.MaxDistance)
	}
	if !(fmath.Abs(fmath.Vec4(c.Rotation).LengthSquared()-1) < 0.01) {
		return errors.New("its rotation is not finite")
	}
	for _, v := range [...]fmath.Vec3{c.Velocity, c.Spin, c.Impulse, c.AngularImpulse} {
		if !(v.Length() < 1e15) {
			return errors.New("a velocity, force or impulse of its Body is not finite, or absurdly large")
		}
	}
	return nil
}

// seat gives an entity the lowest free slot.
func (f *flock) seat(entity engine.Entity) (slot uint32, ok bool) {
	for f.vacancy < len(f.seats) && f.seats[f.vacancy].Entity != 0 {
		f.vacancy++
	}
	if f.vacancy == kernel.MaxBodies {
		return 0, false
	}
	if f.vacancy == len(f.seats) {
		f.seats = append(f.seats, seat{})
	}
	if f.slots == nil {
		f.slots = map[engine.Entity]uint32{}
	}
	f.seats[f.vacancy] = seat{Entity: entity, Generation: max(f.seats[f.vacancy].Generation+1, 1)}
	f.slots[entity] = uint32(f.vacancy)
	return uint32(f.vacancy), true
}

// dismiss frees the slots of the entities that were not admitted, and reports whether any is left.
func (f *flock) dismiss() bool {
	if len(f.seats) == 0 {
		return false
	}
	for slot := range f.seats {
		if s := &f.seats[slot]; s.Entity != 0 && s.Seen != f.batch.Tick {
			delete(f.slots, s.Entity)
			*s = seat{Generation: s.Generation}
			f.batch.Commands = append(f.batch.Commands, kernel.Command{Slot: uint32(slot), Actions: kernel.Reset})
		}
	}
	if f.batch.Bodies = len(f.seats); len(f.slots) == 0 {
		f.solver.Restore(&swarm.Saved{})
		f.seats, f.watches = nil, [swarm.MaxConditions]watch{}
		f.scenery.rest()
	}
	return len(f.slots) > 0
}

// receive notes where a report's body is, and returns its seat, or nil if the body has gone.
func (f *flock) receive(report *swarm.Report, tick uint64) *seat {
	s := &f.seats[report.Slot]
	if s.Entity == 0 || s.Generation != report.Generation {
		return nil
	}
	if report.Contents&kernel.HasPose != 0 && tick >= s.Posed {
		s.Region = swarm.RegionOf(report.Position)
	}
	return s
}

// mirrored returns the contents of a report that belong in the mirror. An event's state is only the event's.
func (s *seat) mirrored(report *swarm.Report, tick uint64) uint32 {
	wanted := bitIf(s.Traits.Flags&kernel.SendsPose != 0, kernel.HasPose) | bitIf(s.Traits.Flags&kernel.SendsVelocity != 0, kernel.HasVelocity) |
		bitIf(report.Contents&kernel.WasAsked != 0, kernel.HasPose|kernel.HasVelocity)
	return report.Contents & wanted &^ bitIf(tick < s.Posed, kernel.HasPose) &^ bitIf(tick < s.Driven, kernel.HasVelocity)
}

// mirror copies some contents of a report to a body.
func (s *seat) mirror(report *swarm.Report, contents uint32, body *Body, transform, parent *engine.Transform) {
	if contents&kernel.HasPose != 0 {
		transform.Position, transform.Rotation = report.Position, report.Rotation
		if parent != nil {
			inward := parent.Rotation.Inverse()
			local := inward.Rotate(report.Position.Sub(parent.Position))
			transform.Position, transform.Rotation = fmath.V3(local.X/cmp.Or(parent.Scale.X, 1), local.Y/cmp.Or(parent.Scale.Y, 1), local.Z/cmp.Or(parent.Scale.Z, 1)), inward.Mul(report.Rotation)
		}
	}
	if contents&kernel.HasVelocity != 0 {
		body.Velocity, body.AngularVelocity = report.Velocity, report.Spin
	}
	body.Asleep = report.Contents&kernel.IsAsleep != 0
	s.remember(body, transform)
}
