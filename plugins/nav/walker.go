package nav

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/nav/internal/mesh"
	"rengine/plugins/physics"
)

// delta is the length of a tick.
const delta = float32(1.0 / engine.TickRate)

// walker is an agent during one step.
type walker struct {
	*Agent
	entity    engine.Entity
	place     *engine.Transform
	character *physics.Character // nil unless physics moves it
	layer     *layer
	shape     mesh.Shape

	feet fmath.Vec3
	rect *mesh.Rect // nil if it is not on the mesh
	// wish is the velocity that it would like, and motion how far it goes before others push it.
	wish, motion fmath.Vec2
}

type freeAgents = engine.Columns[struct {
	Entities   []engine.Entity
	Agents     []Agent
	Transforms []engine.Transform
	_          engine.Without[physics.Character]
}]

type carriedAgents = engine.Columns[struct {
	Entities   []engine.Entity
	Agents     []Agent
	Transforms []engine.Transform
	Characters []physics.Character
}]

// knownProfile saves working out the same profile for each agent.
type knownProfile struct {
	profile Profile
	shape   mesh.Shape
	layer   *layer
}

// gather lists the agents that can walk, and sees that each has a layer.
func (s *simulation) gather(free freeAgents, carried carriedAgents) {
	for i := range s.source.settings.Profiles {
		s.know(0, &s.source.settings.Profiles[i])
	}
	for run := range free.All() {
		for i, entity := range run.Entities {
			s.admit(entity, &run.Agents[i], &run.Transforms[i], nil)
		}
	}
	for run := range carried.All() {
		for i, entity := range run.Entities {
			s.admit(entity, &run.Agents[i], &run.Transforms[i], &run.Characters[i])
		}
	}
	// Only now is it known which layers are unused.
	for _, known := range s.profiles {
		if s.find(known.shape) == nil {
			if added := s.addLayer(known.shape); added != nil {
				added.used = true
			}
		}
	}
	s.walkers = slices.DeleteFunc(s.walkers, func(w walker) bool {
		return w.layer == nil && s.find(w.shape) == nil && s.leaveOut(w.entity, w.Agent, errProfiles)
	})
	for i := range s.walkers {
		w := &s.walkers[i]
		if w.memory.flags &^= warned; w.layer == nil {
			w.layer = s.find(w.shape)
		}
	}
}

var (
	errProfiles = fmt.Errorf("over %d profiles are in use", mostProfiles)
	errParent   = errors.New("an Agent's parent is moved, turned or scaled, and its Transform must be in the world's space")
)

// know returns what goes with a profile, which it resets if it cannot be used.
func (s *simulation) know(entity engine.Entity, profile *Profile) knownProfile {
	const mostCompared = 4 * mostProfiles
	for i := range s.profiles[:min(len(s.profiles), mostCompared)] {
		if s.profiles[i].profile == *profile {
			return s.profiles[i]
		}
	}
	if err := profile.check(s.grid.cell); err != nil {
		s.refuse(entity, err, "the Profile is set to its defaults")
		*profile = Profile{}
	}
	known := knownProfile{profile: *profile, shape: profile.shape(&s.grid)}
	if known.layer = s.find(known.shape); known.layer != nil {
		known.layer.used = true
	}
	s.profiles = append(s.profiles, known)
	return known
}

func (s *simulation) admit(entity engine.Entity, a *Agent, place *engine.Transform, character *physics.Character) {
	if s.tick.Replica() && !s.predicting { // A client needs the agent's ground, and must not write what the server sent.
		s.know(entity, new(a.Profile))
		return
	}
	if !a.sound() {
		s.mend(entity, a)
	}
	feet := place.Position
	feet.Y -= a.Lift + a.memory.sink
	if !within(feet, mostDistance) || !s.grid.has(s.grid.keyAt(feet.XZ())) {
		s.leaveOut(entity, a, fmt.Errorf("an Agent is at %v, outside Settings.Bounds", place.Position))
		return
	}
	if !a.memory.is(seen) && s.worldPose(s.tick.Parent(entity)) != s.worldPose(0) {
		s.leaveOut(entity, a, errParent)
		return
	}
	if !a.memory.is(seen) {
		a.memory.last = feet.XZ()
	}
	if known := s.know(entity, &a.Profile); known.layer != nil || !s.predicting {
		s.walkers = append(s.walkers, walker{Agent: a, entity: entity, place: place, character: character, layer: known.layer, shape: known.shape, feet: feet})
	}
}

// leaveOut says, once, why an agent does not move. It returns true.
func (s *simulation) leaveOut(entity engine.Entity, a *Agent, cause error) bool {
	if !a.memory.is(warned) {
		s.refuse(entity, cause, "it stays where it is")
	}
	a.memory.flags = a.memory.flags&seen | warned
	a.Status, a.Cause, a.Velocity, a.Path, a.Remaining = Idle, NoCause, fmath.Vec3{}, a.Path[:0], 0
	if a.Going {
		a.Status, a.Cause = Unreachable, Stranded
	}
	s.report(entity, a)
	return true
}

func (s *simulation) report(entity engine.Entity, a *Agent) {
	if a.Status != a.memory.reported && !s.predicting {
		s.changed.Send(StatusChanged{entity, a.memory.reported, a.Status})
	}
	a.memory.reported = a.Status
}

func (w *walker) speed() float32        { return cmp.Or(w.Speed, 3.5) }
func (w *walker) acceleration() float32 { return cmp.Or(w.Acceleration, 16) }
func (w *walker) reach() float32        { return cmp.Or(w.Reach, 0.3) }

// party is the same for agents with one goal, and zero for those with none.
func (a *Agent) party() uint32 {
	if !a.Going {
		return 0
	}
	return uint32(mix(mix(0, uint64(math.Float32bits(a.Goal.X))<<32|uint64(math.Float32bits(a.Goal.Z))), uint64(math.Float32bits(a.Goal.Y)))>>32) | 1<<31
}
