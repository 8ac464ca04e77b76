package physics

import (
	"cmp"
	"errors"

	"rengine/engine"
	"rengine/plugins/physics/internal/shape"
	"rengine/plugins/physics/internal/solver"
)

// This file turns a Body and a Collider into the settings and shapes of the solver's body.

// configure makes or changes the body for an entity's settings and shapes.
func (s *simulation) configure(r *record, body *Body, pose engine.Transform, reshaped bool) (err error) {
	collider, _ := s.colliders.Read(r.entity)
	if err := cmp.Or(collider.checkSettings(), body.checkSettings()); err != nil {
		return err
	}
	old := s.world.Body(r.id).Shape
	key := old
	if reshaped || r.id == 0 || pose.Scale != r.scale {
		if key, err = s.library.acquire(s.assemble(r.entity, &collider, pose.Scale)); err != nil {
			return err
		}
	} else {
		s.library.entries[key].users++
	}
	geometry := s.library.entries[key].geometry
	settings, err := s.settings(r, body, &collider, geometry)
	switch settings.Shape, r.scale = key, pose.Scale; {
	case err != nil:
		s.library.release(key)
	case r.id == 0:
		r.id = s.world.Add(settings, geometry, pose.Position, pose.Rotation.Normalize())
	default:
		s.world.Configure(r.id, settings, geometry)
		s.library.release(old)
	}
	return err
}

func (s *simulation) settings(r *record, b *Body, c *Collider, g *shape.Geometry) (solver.Settings, error) {
	owner := s.owner(r)
	settings := solver.Settings{
		Tag: uint64(r.entity), Group: uint64(owner), Class: solver.Class(b.Class),
		Layers: c.layers(), Mask: cmp.Or(c.Mask, ^uint32(0)), Friction: c.Friction, Restitution: c.Restitution,
		Damping: b.Damping, AngularDamping: b.AngularDamping, GravityScale: gravityScale(b.GravityScale, b.NoGravity),
		Flags: flag(c.Sensor, solver.Sensor) | flag(c.Events, solver.Reports) | flag(b.Bullet, solver.Bullet) | flag(b.NeverSleep, solver.NeverSleep) |
			flag(b.LockRotation.X, solver.LockX) | flag(b.LockRotation.Y, solver.LockY) | flag(b.LockRotation.Z, solver.LockZ) |
			flag(r.marks&hasCharacter != 0, solver.Walks) | flag(b.Class == Static && s.moves(owner), solver.Attached),
	}
	if g.Hollow && (b.Class == Dynamic || r.marks&hasCharacter != 0) {
		return settings, errors.New("a mesh or surface has no inside, so a dynamic body or a character needs a hull, or a compound of them")
	}
	if b.Class != Dynamic {
		return settings, nil
	}
	settings.Mass = cmp.Or(b.Mass, float32(cmp.Or(c.Density, defaultDensity)*g.Volume))
	return settings, checkRange("its mass", settings.Mass, leastMass, mostMass)
}

func gravityScale(scale float32, none bool) float32 {
	if none {
		return 0
	}
	return cmp.Or(scale, 1)
}

// owner returns the body that a collider is attached to: its own, or else its nearest ancestor's.
func (s *simulation) owner(r *record) engine.Entity {
	for e := r.entity; e != 0; e = s.tick.Parent(e) {
		if s.componentMarks(e) != 0 {
			return e
		}
	}
	return r.entity
}

// moves reports whether an entity is a character, or has a Body that is not static.
func (s *simulation) moves(e engine.Entity) bool {
	body, found := s.bodies.Read(e)
	return found && body.Class != Static || s.characters.Has(e)
}
