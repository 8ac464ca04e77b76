package physics

import (
	"errors"
	"slices"

	"github.com/zeebo/xxh3"

	"rengine/engine"
	"rengine/engine/fmath"
)

// This file makes the colliders of a body's descendants part of it. The body is then their host, and they its members.

// An assembly is all that a geometry is made from.
type assembly struct {
	collider Collider
	scale    fmath.Vec3
	members  []member
}

// A member is a collider with its place in its host's unscaled space.
type member struct {
	collider Collider
	place    engine.Transform
}

// takes returns the layers that a collider must have to join an entity's body, or zero if none can.
func (s *simulation) takes(e engine.Entity) uint32 {
	if body, found := s.bodies.Read(e); !found || body.Class > Kinematic || s.characters.Has(e) {
		return 0
	}
	collider, found := s.colliders.Read(e)
	if !found || collider.Sensor {
		return 0
	}
	return collider.layers()
}

// join makes a collider a member of the body above it if it is to be one, and takes it out of any other.
func (s *simulation) join(r *record) (joined bool, err error) {
	var host engine.Entity
	var digest uint64
	if r.marks&(hasParent|hasBody|hasCharacter) == hasParent {
		host, digest, err = s.hostOf(r)
	}
	if host != r.host || digest != r.digest {
		s.hosts = append(s.hosts, r.host, host)
		r.host, r.digest = host, digest
	}
	return host != 0, err
}

var errHollowMember = errors.New("a mesh or surface has no inside, so it cannot be part of the dynamic body above it; give it other Layers, or use a hull")

// hostOf returns the entity that a collider is a member of, and a hash of what it adds there.
func (s *simulation) hostOf(r *record) (host engine.Entity, digest uint64, err error) {
	host, m := s.owner(r), member{}
	m.collider, _ = s.colliders.Read(r.entity)
	body, hasBody := s.bodies.Read(host)
	if m.collider.Sensor || !hasBody || body.Class > Kinematic {
		return 0, 0, nil
	}
	if !s.colliders.Has(host) && !s.characters.Has(host) { // it takes its settings from its first member
		own := m.collider
		own.Shape, own.Parts = Compound().Shape, nil
		s.lacking = append(s.lacking, lack{host, own})
	}
	if s.takes(host) != m.collider.layers() {
		return 0, 0, nil
	}
	m.place = s.placeIn(host, r.entity)
	s.library.buffer = m.appendTo(append(s.library.buffer[:0], byte(body.Class)))
	if digest = xxh3.Hash(s.library.buffer); host == r.host && digest == r.digest {
		return host, digest, nil
	}
	if err := checkPose(m.place); err != nil {
		return 0, 0, err
	}
	geometry, err := s.library.build(&assembly{collider: m.collider, scale: m.place.Scale.Mul(s.worldPose(host).Scale)})
	if err == nil && geometry.Hollow && body.Class == Dynamic {
		err = errHollowMember
	}
	if err != nil {
		return 0, 0, err
	}
	return host, digest, nil
}

type bareBodies = engine.Columns[struct {
	Entities []engine.Entity
	Bare     engine.Without[Collider]
	Changed  engine.Changed[Body]
}]

// readBare reads the colliders under the bodies that have changed and have none of their own.
func (s *simulation) readBare(bare bareBodies) {
	for table := range bare.All() {
		for _, e := range table.Entities {
			s.below(e, func(child engine.Entity) { s.read(child, false) })
		}
	}
}

// A lack is a Collider for a body whose only colliders are below it.
type lack struct {
	entity   engine.Entity
	collider Collider
}

func (s *simulation) placeIn(host, e engine.Entity) engine.Transform {
	place, found := s.transforms.Read(e)
	if !found {
		place = engine.At(fmath.Vec3{})
	}
	if parent := s.tick.Parent(e); parent != host {
		return s.placeIn(host, parent).Mul(place)
	}
	return place
}

// below visits the colliders under an entity that have no nearer body.
func (s *simulation) below(e engine.Entity, visit func(engine.Entity)) {
	for _, child := range s.tick.Children(e) {
		if s.componentMarks(child) != 0 {
			continue
		}
		if s.colliders.Has(child) {
			visit(child)
		}
		s.below(child, visit)
	}
}

// invite reads the colliders under an entity again, if what they need to join it has changed.
func (s *simulation) invite(e engine.Entity) {
	body, _ := s.bodies.Read(e)
	if r, takes := s.record(e), uint64(s.takes(e))<<8|uint64(body.Class); takes != r.takes {
		r.takes = takes
		s.below(e, func(child engine.Entity) { s.read(child, false) })
	}
}

func (s *simulation) assemble(e engine.Entity, collider *Collider, scale fmath.Vec3) *assembly {
	a := &s.assembly
	a.collider, a.scale, a.members = *collider, scale, a.members[:0]
	s.below(e, func(child engine.Entity) {
		if collider, _ := s.colliders.Read(child); s.isMember(child, e) {
			a.members = append(a.members, member{collider, s.placeIn(e, child)})
		}
	})
	return a
}

func (s *simulation) isMember(e, host engine.Entity) bool {
	r := s.known(e)
	return r != nil && r.host == host
}

// readHosts reshapes the bodies whose members have changed, once each, and gives a Collider to those that lack one.
func (s *simulation) readHosts(commands *engine.Commands) {
	slices.Sort(s.hosts)
	for _, host := range slices.Compact(s.hosts) {
		if host != 0 && s.colliders.Has(host) {
			s.read(host, true)
		}
	}
	for _, l := range slices.Backward(s.lacking) {
		engine.Insert(commands, l.entity, l.collider)
	}
	s.hosts, s.lacking = s.hosts[:0], s.lacking[:0]
}
