package physics

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics/internal/shape"
	"rengine/plugins/physics/internal/solver"
)

// This file shows the level to plugins that derive something from it. The level is
// the static colliders, but for sensors and those attached to a body that moves.

// StaticChanged says that the level changed within a box: a collider came, went, moved or was given other
// settings, or its Surface was refreshed. Step sends it. A move sends two, for the old place and the new.
type StaticChanged struct {
	Entity engine.Entity
	Bounds fmath.AABB
	// Surface is set if only a Surface changed, so that StaticShapes gives what it gave before.
	Surface bool
}

// StaticShape is one shape of a collider of the level.
type StaticShape struct {
	Entity engine.Entity
	// Triangles are in world space, anticlockwise as seen from outside. They last until the visit returns.
	Triangles [][3]fmath.Vec3
	// Convex is set if they enclose a solid, and are all of it. Of a mesh they are those near the box.
	Convex bool
}

// StaticShapes visits each shape of the level that may overlap a box, in a fixed order. Mask is as in Filter.
// Surfaces are left out, since their plugins know them better. Spheres and capsules have twelve sides.
func (s Space) StaticShapes(box fmath.AABB, mask uint32, visit func(StaticShape)) {
	p := s.simulation().probe(Filter{})
	defer p.done()
	box = fmath.AABB{Min: box.Min.Max(fmath.V3(-2, -2, -2).Scale(solver.Range)), Max: box.Max.Min(fmath.V3(2, 2, 2).Scale(solver.Range))}
	p.level.each(p.World, box, func(body *solver.Body, _ int, part *shape.Part, frame shape.Frame) {
		if part.IsSurface() || allIfNone(mask)&body.Layers == 0 {
			return
		}
		if p.corners = p.corners[:0]; part.Convex != nil {
			p.corners = part.Convex.AppendTriangles(p.corners, &frame)
		} else {
			for _, t := range p.level.scratch.Near(part.Source, frame.LocalBounds(box)) {
				p.corners = append(p.corners, [3]fmath.Vec3{frame.Point(t.Corners[0]), frame.Point(t.Corners[1]), frame.Point(t.Corners[2])})
			}
		}
		if len(p.corners) > 0 {
			visit(StaticShape{engine.Entity(body.Tag), p.corners, part.Convex != nil})
		}
	})
}

// StaticBounds returns the box around the level's colliders, but for those that are only a Surface. It may be empty.
func (s Space) StaticBounds() fmath.AABB {
	w, box := s.simulation().world, fmath.EmptyAABB()
	for id := range w.All {
		if geometry, _ := w.Solid(id); w.Body(id).Fixed() && !geometry.OnlySurface() {
			box = box.Union(w.Bounds(id))
		}
	}
	return box
}

// Refresh says that an entity's Surface has changed. The box, in world space, must hold
// every triangle that came or went. What lies there wakes. An empty box changes nothing.
func (s *Space) Refresh(entity engine.Entity, box fmath.AABB) {
	cpu := s.simulation()
	id := cpu.id(entity)
	if id == 0 {
		return
	}
	whole := cpu.world.Bounds(id)
	if !within(box.Min, fmath.MaxFloat) || !within(box.Max, fmath.MaxFloat) {
		box = whole
	}
	if !box.Empty() && box.Overlaps(whole) {
		box = fmath.AABB{Min: box.Min.Max(whole.Min), Max: box.Max.Min(whole.Max)}
		cpu.world.Refresh(id, box)
		cpu.bridge.refresh(id, box)
	}
}

// announceChanges sends the changes to the level since the last step.
func (s *simulation) announceChanges(to engine.Sender[StaticChanged]) {
	s.changes = s.world.TakeChanges(s.changes[:0])
	for _, c := range s.changes {
		to.Send(StaticChanged{engine.Entity(c.Tag), c.Box, c.Surface != 0})
		s.bridge.levelChanged(c)
	}
}

// A levelReader is the memory that one thread needs to read the level.
type levelReader struct {
	scratch       shape.Scratch
	bodies, parts []int32
}

// each visits the parts of the level that may overlap a box, with their frames in the world.
func (r *levelReader) each(w *solver.World, box fmath.AABB, visit func(body *solver.Body, index int, part *shape.Part, frame shape.Frame)) {
	r.bodies = w.FixedNear(box, r.bodies)
	for _, id := range r.bodies {
		geometry, frame := w.Solid(solver.ID(id))
		r.parts = geometry.PartsNear(frame.LocalBounds(box), r.parts)
		for _, index := range r.parts {
			part := &geometry.Parts[index]
			visit(w.Body(solver.ID(id)), int(index), part, frame.Outer(&part.Frame))
		}
	}
}
