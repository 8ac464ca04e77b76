package physics

import (
	"cmp"
	"fmt"
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/internal/swarm"
	"rengine/internal/swarm/kernel"
	"rengine/plugins/physics/internal/shape"
	"rengine/plugins/physics/internal/solver"
)

// Limits on scenery. Beyond maxWakes changes to the level in a tick, every body wakes.
const maxMovingParts, maxWakes = 1 << 18, 512

// scenery is the CPU solver's static and kinematic colliders, as a flock meets them.
type scenery struct {
	// gravity and poses are as the last tick found them. The poses are of the colliders that can move, in order of entity.
	gravity fmath.Vec3
	poses   []lastPose

	// wakes has a part on no layer for each place where bodies are to wake in the next tick.
	wakes   swarm.Tree
	wakeAll bool

	// The rest is derived, or scratch.
	level    tiles
	fixtures []*fixture // by solver.ID
	newPoses []lastPose
	trees    []*swarm.Tree
	builder  swarm.Builder
}

// A lastPose is stored as it lies in memory.
type lastPose struct {
	Entity   engine.Entity
	Digest   uint64 // of its parts
	Position fmath.Vec3
	Rotation fmath.Quat
	Box      fmath.AABB
	Found    uint32 // by the tick under way
}

// A fixture keeps the parts of a collider that can move, until they change.
type fixture struct {
	geometry *shape.Geometry
	like     kernel.Part
	local    []kernel.Part
	digest   uint64
	motion   motion
	tree     swarm.Tree
}

var errTooManyParts = fmt.Errorf("GPU bodies meet at most %d shapes and triangles that can move, so they pass through it", maxMovingParts)

// forget has a moving collider's triangles asked for again.
func (s *scenery) forget(id solver.ID) {
	if int(id) < len(s.fixtures) {
		s.fixtures[id] = nil
	}
}

// forgetAll is for when the state that the parts are made from was replaced.
func (s *scenery) forgetAll() {
	s.level.forget(fmath.AABB{}.Grow(2 * solver.Range))
	clear(s.fixtures)
}

// wake has the bodies in a box woken by the next tick.
func (s *scenery) wake(box fmath.AABB) {
	if s.wakeAll = s.wakeAll || len(s.wakes.Parts) == maxWakes; !s.wakeAll && !box.Empty() {
		s.wakes.Parts = append(s.wakes.Parts, kernel.Part{Kind: kernel.Box, A: box.Center(), B: box.Size().Scale(0.5), Rotation: fmath.QuatIdentity(), Moving: 1})
	}
}

// rest is for a flock that has no bodies left. The tiles stay, for the next ones.
func (s *scenery) rest() {
	s.gravity, s.poses, s.wakes.Parts, s.wakeAll = fmath.Vec3{}, s.poses[:0], s.wakes.Parts[:0], false
}

// survey puts the scenery in a flock's batch.
func (f *flock) survey(around *surroundings) {
	s, batch := &f.scenery, &f.batch
	s.surveyMoving(around)
	s.builder.Build(&s.wakes)
	s.trees = append(s.trees, &s.wakes)
	s.builder.Join(&batch.Moving, s.trees)
	batch.Fixed, batch.WakeAll = s.level.update(around.cpu, f.seats, around.parallel), s.wakeAll || batch.Gravity != s.gravity
	s.gravity, s.wakes.Parts, s.wakeAll = batch.Gravity, s.wakes.Parts[:0], false
}

// surveyMoving lists the trees of the colliders that can move. Bodies wake where one came, went, jumped or changed.
func (s *scenery) surveyMoving(around *surroundings) {
	world, count := around.cpu.world, 0
	s.trees, s.newPoses = s.trees[:0], s.newPoses[:0]
	for id := range world.All {
		body := world.Body(id)
		if body.Class == solver.Dynamic || body.Flags&solver.Sensor != 0 || body.Fixed() {
			s.forget(id)
			continue
		}
		x := s.fixture(world, id)
		if count+len(x.local) > maxMovingParts {
			around.refuse(engine.Entity(body.Tag), errTooManyParts)
			continue
		}
		now := lastPose{Entity: engine.Entity(body.Tag), Digest: x.digest, Position: body.Position, Rotation: body.Rotation, Box: world.Bounds(id)}
		way, travelled := s.wayTo(now)
		if !travelled {
			s.wake(now.Box)
		}
		if x.motion != way {
			x.motion, x.tree.Parts = way, way.place(x.tree.Parts[:0], x.local)
			s.builder.Build(&x.tree)
		}
		count, s.trees, s.newPoses = count+len(x.local), append(s.trees, &x.tree), append(s.newPoses, now)
	}
	for i := range s.poses {
		if s.poses[i].Found == 0 {
			s.wake(s.poses[i].Box)
		}
	}
	slices.SortFunc(s.newPoses, func(a, b lastPose) int { return cmp.Compare(a.Entity, b.Entity) })
	s.poses, s.newPoses = s.newPoses, s.poses
}

func (s *scenery) fixture(world *solver.World, id solver.ID) *fixture {
	for int(id) >= len(s.fixtures) {
		s.fixtures = append(s.fixtures, nil)
	}
	body, x := world.Body(id), s.fixtures[id]
	if geometry, _ := world.Solid(id); x == nil || geometry != x.geometry || partLike(body, 0) != x.like {
		var scratch shape.Scratch
		x = &fixture{geometry: geometry, like: partLike(body, 0)}
		for i := range geometry.Parts {
			part := &geometry.Parts[i]
			x.local = appendParts(x.local, partLike(body, i), part, &part.Frame, part.Frame.LocalBounds(geometry.Bounds), &scratch)
		}
		x.digest, s.fixtures[id] = swarm.HashParts(x.local), x
	}
	return x
}

// wayTo returns the motion that takes a collider from where it was, unless it is new or changed, or has jumped.
func (s *scenery) wayTo(now lastPose) (way motion, travelled bool) {
	there := motion{position: now.Position, rotation: now.Rotation}
	at, known := slices.BinarySearchFunc(s.poses, now.Entity, func(p lastPose, e engine.Entity) int { return cmp.Compare(p.Entity, e) })
	if !known || s.poses[at].Digest != now.Digest {
		return there, false
	}
	last := &s.poses[at]
	way = motion{position: last.Position, rotation: last.Rotation, velocity: now.Position.Sub(last.Position).Scale(engine.TickRate)}
	if turn := now.Rotation.Mul(last.Rotation.Inverse()); now.Rotation != last.Rotation {
		if way.spin = fmath.V3(turn.X, turn.Y, turn.Z).Scale(2 * engine.TickRate); turn.W < 0 {
			way.spin = way.spin.Neg()
		}
	}
	if way.velocity.Length() <= kernel.MaxSpeed && way.spin.Length() <= kernel.MaxSpin {
		last.Found = 1
		return way, true
	}
	return there, false
}
