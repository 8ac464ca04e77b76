package physics

import (
	"errors"

	"rengine/engine"
	"rengine/engine/fmath"
)

// This file carries changes from the components to the solver. Its cost follows what changed.

type (
	allColliders = engine.Columns[struct {
		Entities []engine.Entity
		Solid    engine.With[Collider]
	}]
	collidersWith[T any] = engine.Query[struct {
		Solid engine.With[Collider]
		Other engine.With[T]
	}]
	changed[T any] = engine.Columns[struct {
		Entities []engine.Entity
		Solid    engine.With[Collider]
		Changed  engine.Changed[T]
	}]
)

func (s *simulation) readAll(all allColliders) {
	for table := range all.All() {
		for _, e := range table.Entities {
			s.read(e, true)
		}
	}
}

func (s *simulation) readChanged(colliders changed[Collider], bodies changed[Body], transforms changed[engine.Transform], globals changed[engine.GlobalTransform]) {
	for table := range colliders.All() {
		for _, e := range table.Entities {
			s.read(e, true)
		}
	}
	for table := range bodies.All() {
		for _, e := range table.Entities {
			s.read(e, false)
		}
	}
	for table := range transforms.All() {
		for _, e := range table.Entities {
			s.read(e, false)
		}
	}
	for table := range globals.All() {
		for _, e := range table.Entities {
			if s.record(e).marks&hasParent != 0 || s.tick.Parent(e) != 0 {
				s.read(e, false)
			}
		}
	}
}

func (s *simulation) characterMissed(characters characterColumns) (missed bool) {
	for table := range characters.All() {
		for _, e := range table.Entities {
			missed = missed || s.colliders.Has(e) && s.record(e).marks&hasCharacter == 0
		}
	}
	return missed
}

// readRest finds what no change marks: components and entities that are gone.
func (s *simulation) readRest(all allColliders) {
	for i := range s.records {
		if r := &s.records[i]; r.entity != 0 && !s.colliders.Has(r.entity) {
			s.forget(r)
		}
	}
	for table := range all.All() {
		for _, e := range table.Entities {
			if r := s.record(e); (r.marks^s.componentMarks(e))&(hasBody|hasCharacter) != 0 || r.id == 0 {
				s.read(e, false)
			}
		}
	}
}

func (s *simulation) componentMarks(e engine.Entity) marks {
	return flag(s.bodies.Has(e), hasBody) | flag(s.characters.Has(e), hasCharacter)
}

// record returns an entity's record, which it makes if there is none.
func (s *simulation) record(e engine.Entity) *record {
	for e.Slot() >= len(s.records) {
		s.records = append(s.records, record{})
	}
	r := &s.records[e.Slot()]
	if r.entity != e {
		s.forget(r)
		r.entity = e
		s.counts.add(*r, 1)
	}
	return r
}

func (s *simulation) forget(r *record) {
	if r.host != 0 {
		s.hosts = append(s.hosts, r.host)
	}
	s.remove(r)
	s.counts.add(*r, -1)
	*r = record{}
}

func (s *simulation) remove(r *record) {
	if r.id != 0 {
		s.library.release(s.world.Body(r.id).Shape)
		s.world.Remove(r.id)
		r.id = 0
	}
}

// read brings one entity's body up to date. To read it twice changes nothing more.
func (s *simulation) read(e engine.Entity, reshaped bool) {
	if s.staysOnGPU(e) {
		return
	}
	s.invite(e)
	r := s.record(e)
	s.counts.add(*r, -1)
	r.marks = r.marks&(leftOut|steered) | s.componentMarks(e) | flag(s.tick.Parent(e) != 0, hasParent)
	s.counts.add(*r, 1)
	err := s.update(r, reshaped)
	if errors.Is(err, errNoParts) && len(s.tick.Children(e)) > 0 { // it is there for members, which may come and go
		s.remove(r)
		err = nil
	}
	if err != nil {
		if s.remove(r); r.marks&leftOut == 0 {
			s.refuse(e, err, "it is left out of physics until that is mended")
		}
	}
	r.marks = r.marks&^leftOut | flag(err != nil, leftOut)
}

// staysOnGPU reports whether an entity was a GPU body when last read, and still is. Their mirrors change in every tick.
func (s *simulation) staysOnGPU(e engine.Entity) bool {
	if r := s.known(e); r == nil || r.takes != uint64(GPU) || r.marks&hasCharacter != 0 {
		return false
	}
	body, _ := s.bodies.Read(e)
	return body.Class == GPU && !s.characters.Has(e)
}

func (s *simulation) update(r *record, reshaped bool) error {
	if joined, err := s.join(r); joined || err != nil {
		s.remove(r)
		return err
	}
	body, _ := s.bodies.Read(r.entity)
	if r.marks&hasCharacter != 0 {
		body = Body{Class: Kinematic}
	} else if r.marks&hasBody == 0 {
		body.Class = Static
	}
	if body.Class == GPU {
		s.remove(r)
		return nil
	}
	if s.replica && r.marks&hasCharacter == 0 {
		body = Body{Class: Static}
	}
	pose := s.worldPose(r.entity)
	if err := checkPose(pose); err != nil {
		if r.id == 0 || r.marks&hasParent != 0 {
			return err
		}
		s.refuse(r.entity, err, "it is put back where it was")
		pose = s.putBack(r)
	}
	fresh := r.id == 0
	if err := s.configure(r, &body, pose, reshaped); err != nil {
		return err
	}
	if r.marks&(hasBody|hasCharacter) == hasBody {
		s.readMotion(r, &body)
	}
	if !fresh {
		s.readPose(r, body.Class, pose)
	}
	return nil
}

// worldPose is an entity's GlobalTransform as it is now, and not as the last tick left it.
func (s *simulation) worldPose(e engine.Entity) engine.Transform {
	pose, found := s.transforms.Read(e)
	if !found {
		pose = engine.At(fmath.Vec3{})
	}
	if parent := s.tick.Parent(e); parent != 0 {
		return s.worldPose(parent).Mul(pose)
	}
	return pose
}

func (s *simulation) putBack(r *record) engine.Transform {
	b := s.world.Body(r.id)
	pose := engine.Transform{Position: b.Position, Rotation: b.Rotation, Scale: r.scale}
	if t, ok := s.transforms.Get(r.entity); ok {
		*t = pose
	}
	return pose
}

func (s *simulation) readMotion(r *record, body *Body) {
	state, none := s.world.Body(r.id), fmath.Vec3{}
	if err := body.checkMotion(); err != nil {
		s.refuse(r.entity, err, "it goes on as it was")
		body.Velocity, body.AngularVelocity = state.Velocity, state.Spin
	} else {
		if body.Velocity != state.Velocity || body.AngularVelocity != state.Spin || !body.Asleep && s.world.Asleep(r.id) {
			if !s.steering(r.id) {
				s.world.SetVelocity(r.id, body.Velocity, body.AngularVelocity)
			}
		}
		if body.Impulse == none && body.AngularImpulse == none && body.Force == none && body.Torque == none {
			return
		}
		s.world.Push(r.id, body.Impulse, body.AngularImpulse, body.Force, body.Torque)
	}
	stored, _ := s.bodies.Get(r.entity)
	stored.Impulse, stored.AngularImpulse, stored.Force, stored.Torque = none, none, none, none
	if !s.steering(r.id) {
		stored.Velocity, stored.AngularVelocity = state.Velocity, state.Spin
	}
}

func (s *simulation) readPose(r *record, class Class, pose engine.Transform) {
	const (
		rounding = 1e-3 // of a trip through a parent's transform and back
		longest  = 2    // metres that a kinematic body sweeps in a step; farther is a teleport
	)
	state, rotation := s.world.Body(r.id), pose.Rotation.Normalize()
	distance := pose.Position.Distance(state.Position)
	switch {
	case pose.Position == state.Position && (pose.Rotation == state.Rotation || rotation == state.Rotation):
	case r.marks&hasParent != 0 && class != Static && distance < rounding && rotation.AngleTo(state.Rotation) < rounding:
	case class == Kinematic && r.marks&hasCharacter == 0 && distance < longest && s.tick.Number > 1:
		if !s.steering(r.id) {
			s.steer(r.id, pose.Position, rotation)
		}
	default:
		s.world.Teleport(r.id, pose.Position, rotation)
	}
}
