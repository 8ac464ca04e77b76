package solver

import (
	"rengine/plugins/physics/internal/lanes"
	"rengine/plugins/physics/internal/shape"
)

const (
	restSpeed = 0.04 // of any point of the body, in metres a second
	restTime  = 0.5
)

// islands finds the sets of bodies that contacts and joints connect. A set sleeps and wakes as one.
type islands struct {
	parents  []ID
	restless []bool // by root
}

func (s *islands) reset(count int, members []ID) {
	s.parents, s.restless = grow(s.parents, count), grow(s.restless, count)
	for _, id := range members {
		s.parents[id] = id
	}
}

func (s *islands) root(id ID) ID {
	for s.parents[id] != id {
		s.parents[id] = s.parents[s.parents[id]]
		id = s.parents[id]
	}
	return id
}

func (b *Body) resting(g *shape.Geometry) bool {
	return b.Class == Dynamic && b.Flags&NeverSleep == 0 && b.Velocity.Length()+float32(b.Spin.Length()*max(g.Reach, g.Thickness)) < restSpeed
}

// link joins two islands, unless one body is not dynamic: if that moves, it keeps the other awake.
func (w *World) link(a, b ID, restless bool) {
	s := &w.islands
	if w.solids[a].inverseMass == 0 {
		a, b = b, a
	}
	a = s.root(a)
	if w.solids[b].inverseMass == 0 {
		s.restless[a] = s.restless[a] || restless || w.status[b]&awake != 0
		return
	}
	b = s.root(b)
	s.parents[max(a, b)], s.restless[min(a, b)] = min(a, b), s.restless[a] || s.restless[b] || restless
}

func (w *World) sleep() {
	s, ready := &w.islands, false
	s.reset(len(w.bodies), w.awake)
	for _, id := range w.awake {
		s.restless[id] = w.bodies[id].rested < restTime
		ready = ready || !s.restless[id]
	}
	if !ready {
		return
	}
	for _, p := range w.plans() {
		for _, c := range p.unsorted {
			w.link(c.a, c.b, false)
		}
		for i := range p.joints {
			j := p.joints[i].Joint
			w.link(j.Base, j.Body, j.MotorForce > 0 && j.MotorSpeed != 0)
		}
	}
	for _, id := range w.awake { // a root is its island's lowest body, so it comes first
		if root := s.root(id); !s.restless[root] {
			b := &w.bodies[id]
			b.Velocity, b.Spin, b.nextAsleep = vec{}, vec{}, id
			b.nextAsleep, w.bodies[root].nextAsleep = w.bodies[root].nextAsleep, id
			w.status[id] ^= awake | asleep
			w.motions[id], w.tracks[id].ahead = lanes.Body{}, w.tracks[id].travel
		}
	}
}

// wake has a dynamic body take part in steps for a while, with those that it sleeps with.
func (w *World) wake(id ID) {
	if w.rouse(id); w.bodies[id].Class == Dynamic && w.status[id]&present != 0 {
		w.status[id] |= awake
		w.bodies[id].rested = 0
	}
}

// rouse is wake for a body that sleeps, and leaves any other alone.
func (w *World) rouse(id ID) {
	for w.status[id]&asleep != 0 {
		b := &w.bodies[id]
		w.status[id] ^= awake | asleep
		id, b.nextAsleep, b.rested = b.nextAsleep, 0, 0
	}
}
