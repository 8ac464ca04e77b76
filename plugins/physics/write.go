package physics

import (
	"cmp"
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics/internal/solver"
)

// This file carries the results of a step back to the components.

// arrival is where a kinematic body is being taken in this step.
type arrival struct {
	id       solver.ID
	position fmath.Vec3
	rotation fmath.Quat
}

func (s *simulation) steer(id solver.ID, position fmath.Vec3, rotation fmath.Quat) {
	s.world.Steer(id, position, rotation)
	s.steered = append(s.steered, arrival{id, position, rotation})
	s.recordOf(id).marks |= steered
}

func (s *simulation) steering(id solver.ID) bool { return s.recordOf(id).marks&steered != 0 }

func (s *simulation) recordOf(id solver.ID) *record {
	return &s.records[engine.Entity(s.world.Body(id).Tag).Slot()]
}

func (s *simulation) writeBodies() {
	for _, a := range s.steered {
		var own Body
		r := s.recordOf(a.id)
		if r.marks &^= steered; r.marks&hasCharacter == 0 {
			own, _ = s.bodies.Read(r.entity)
		}
		s.world.Arrive(a.id, a.position, a.rotation)
		s.world.SetVelocity(a.id, own.Velocity, own.AngularVelocity)
	}
	s.tick.ParallelFor(len(s.world.Awake()), 1024, s.writeRoots)

	// A child's Transform is relative to its parent's, which must be written first.
	s.pending = s.pending[:0]
	if s.counts.children > 0 {
		for _, id := range s.world.Awake() {
			if r := s.recordOf(id); r.marks&hasParent != 0 {
				s.pending = append(s.pending, r.entity)
			}
		}
	}
	slices.SortStableFunc(s.pending, func(a, b engine.Entity) int { return cmp.Compare(s.depth(a), s.depth(b)) })
	for _, e := range s.pending {
		b, parent := s.world.Body(s.id(e)), s.worldPose(s.tick.Parent(e))
		if t, ok := s.transforms.Get(e); ok {
			back, scale := parent.Rotation.Inverse(), parent.Scale
			local := back.Rotate(b.Position.Sub(parent.Position))
			t.Position, t.Rotation = fmath.V3(local.X/cmp.Or(scale.X, 1), local.Y/cmp.Or(scale.Y, 1), local.Z/cmp.Or(scale.Z, 1)), back.Mul(b.Rotation)
		}
	}
}

func (s *simulation) depth(e engine.Entity) (depth int) {
	for ; e != 0; e = s.tick.Parent(e) {
		depth++
	}
	return depth
}

func (s *simulation) writeRootRange(first, end int) {
	for _, id := range s.world.Awake()[first:end] {
		b, r := s.world.Body(id), s.recordOf(id)
		if r.marks&hasParent == 0 {
			if t, ok := s.transforms.Get(r.entity); ok {
				t.Position, t.Rotation = b.Position, b.Rotation
			}
		}
		if b.Class == solver.Dynamic {
			if body, ok := s.bodies.Get(r.entity); ok {
				body.Velocity, body.AngularVelocity, body.Asleep = b.Velocity, b.Spin, s.world.Asleep(id)
			}
		}
	}
}
