package physics

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/internal/swarm"
	"rengine/internal/swarm/kernel"
	"rengine/plugins/physics/internal/shape"
	"rengine/plugins/physics/internal/solver"
)

// scenery is the CPU solver's static and kinematic colliders, as a flock meets them.
type scenery struct {
	// stamp is a hash of gravity, and of all but the kinematic poses. When it changes every body wakes.
	stamp uint64
	// poses are where the kinematic colliders were, in order of entity.
	poses []lastPose

	// The rest is derived. Fixed is the trees in pieces, joined.
	fixtures []fixture // by solver.ID
	pieces   []*swarm.Tree
	fixed    *swarm.Tree
}

// A lastPose is stored as it lies in memory.
type lastPose struct {
	Entity   engine.Entity
	Position fmath.Vec3
	Rotation fmath.Quat
	_        uint32
}

// A fixture keeps one collider's parts until they change.
type fixture struct {
	geometry *shape.Geometry
	like     kernel.Part
	local    []kernel.Part
	digest   uint64
	motion   motion
	tree     *swarm.Tree
}

var errTooManyParts = fmt.Errorf("GPU bodies meet at most %d shapes and triangles, so they pass through it", kernel.MaxParts)

// forget has a collider's triangles asked for again.
func (s *scenery) forget(id solver.ID) {
	if int(id) < len(s.fixtures) {
		s.fixtures[id] = fixture{}
	}
}

// forgetSurfaces is for when the state that they are made from was replaced.
func (s *scenery) forgetSurfaces() {
	for i, x := range s.fixtures {
		if x.geometry != nil && slices.ContainsFunc(x.geometry.Parts, func(p shape.Part) bool { _, is := p.Source.(*shape.Surface); return is }) {
			s.fixtures[i] = fixture{}
		}
	}
}

// survey puts the scenery in a batch.
func (s *scenery) survey(cpu *simulation, batch *swarm.Batch, refuse func(engine.Entity, error)) {
	var (
		still, moving []*swarm.Tree
		poses         []lastPose
		stamp         = xxh3.Hash(swarm.Bytes([]fmath.Vec3{batch.Gravity}))
		count         int
	)
	for id := range cpu.world.All {
		body := cpu.world.Body(id)
		if body.Class == solver.Dynamic || body.Flags&solver.Sensor != 0 {
			s.forget(id)
			continue
		}
		x, now := s.fixture(cpu.world, id), lastPose{Entity: engine.Entity(body.Tag), Position: body.Position, Rotation: body.Rotation}
		if count+len(x.local) > kernel.MaxParts {
			refuse(now.Entity, errTooManyParts)
			continue
		}
		count += len(x.local)
		// What is attached to a body that moves is put in its new place at every tick.
		if owner := cpu.id(engine.Entity(body.Group)); owner != 0 && cpu.world.Body(owner).Class == solver.Static {
			still = append(still, x.at(motion{position: now.Position, rotation: now.Rotation}))
			stamp += x.tree.Hash()
			continue
		}
		way, jumped := s.wayTo(now)
		moving, poses, stamp, batch.WakeAll = append(moving, x.at(way)), append(poses, now), stamp+x.digest, batch.WakeAll || jumped
	}
	if !slices.Equal(still, s.pieces) {
		s.pieces, s.fixed = still, swarm.Join(still)
	}
	slices.SortFunc(poses, func(a, b lastPose) int { return cmp.Compare(a.Entity, b.Entity) })
	batch.Fixed, batch.Moving, batch.WakeAll = s.fixed, swarm.Join(moving), batch.WakeAll || stamp != s.stamp
	s.stamp, s.poses = stamp, poses
}

func (s *scenery) fixture(world *solver.World, id solver.ID) *fixture {
	for int(id) >= len(s.fixtures) {
		s.fixtures = append(s.fixtures, fixture{})
	}
	body, x := world.Body(id), &s.fixtures[id]
	like := kernel.Part{
		Friction: notTiny(min(body.Friction, swarm.MaxFactor)), Restitution: notTiny(body.Restitution), Layer: body.Layers, Mask: body.Mask, Key: swarm.PartKey(body.Tag),
	}
	if geometry, _ := world.Solid(id); geometry != x.geometry || like != x.like {
		*x = fixture{geometry: geometry, like: like, local: partsOf(geometry, like)}
		x.digest = swarm.HashParts(x.local)
	}
	return x
}

func (x *fixture) at(m motion) *swarm.Tree {
	if x.tree == nil || x.motion != m {
		x.motion, x.tree = m, swarm.NewTree(m.place(x.local))
	}
	return x.tree
}

// wayTo returns the motion that takes a collider from where it was. One too fast to have travelled has jumped.
func (s *scenery) wayTo(now lastPose) (way motion, jumped bool) {
	there := motion{position: now.Position, rotation: now.Rotation}
	at, known := slices.BinarySearchFunc(s.poses, now.Entity, func(p lastPose, e engine.Entity) int { return cmp.Compare(p.Entity, e) })
	if !known || s.poses[at] == now {
		return there, false
	}
	last := s.poses[at]
	way = motion{position: last.Position, rotation: last.Rotation, velocity: now.Position.Sub(last.Position).Scale(engine.TickRate)}
	if turn := now.Rotation.Mul(last.Rotation.Inverse()); now.Rotation != last.Rotation {
		if way.spin = fmath.V3(turn.X, turn.Y, turn.Z).Scale(2 * engine.TickRate); turn.W < 0 {
			way.spin = way.spin.Neg()
		}
	}
	if way.velocity.Length() <= kernel.MaxSpeed && way.spin.Length() <= kernel.MaxSpin {
		return way, false
	}
	return there, true
}
