package solver

import (
	"slices"

	"rengine/engine/fmath"
	"rengine/plugins/physics/internal/shape"
)

// Hit is where a ray or a cast shape meets a body.
type Hit struct {
	Body ID
	shape.Hit
}

// improve keeps the nearer hit. A tie goes to the lower body, whichever a tree offers first.
func (h *Hit) improve(other Hit) bool {
	if !other.Found() || other.Fraction > h.Fraction || other.Fraction == h.Fraction && other.Body > h.Body {
		return false
	}
	*h = other
	return true
}

// Prober asks about a world, and changes nothing in it. Each thread needs its own.
type Prober struct {
	World *World
	// Accept chooses the bodies that count.
	Accept  func(*Body) bool
	scratch shape.Scratch
	near    []int32
}

func (p *Prober) sweep(box fmath.AABB, motion vec, cast func(*solid) shape.Hit) Hit {
	w, best := p.World, Hit{Hit: shape.Miss()}
	visit := func(id int32) float32 {
		if p.Accept(&w.bodies[id]) {
			best.improve(Hit{ID(id), cast(&w.solids[id])})
		}
		return min(best.Fraction+1e-4, 1)
	}
	w.still.Sweep(box, motion, visit)
	w.moving.Sweep(box, motion, visit)
	return best
}

// Ray returns the first body that a ray enters.
func (p *Prober) Ray(origin, motion vec) Hit {
	return p.sweep(fmath.AABB{Min: origin, Max: origin}, motion, func(s *solid) shape.Hit { return p.scratch.Ray(origin, motion, s.geometry, &s.frame) })
}

// Cast returns the first body that a moving shape meets.
func (p *Prober) Cast(g *shape.Geometry, f *shape.Frame, motion vec) Hit {
	return p.sweep(g.WorldBounds(f), motion, func(s *solid) shape.Hit { return p.scratch.Cast(g, f, motion, s.geometry, &s.frame) })
}

// Touch calls visit for each body within a margin of a shape, in order, with the contacts from the shape to it.
func (p *Prober) Touch(g *shape.Geometry, f *shape.Frame, margin float32, visit func(ID, []shape.Patch)) {
	w, box := p.World, g.WorldBounds(f).Grow(margin)
	p.near = w.moving.Search(&box, w.still.Search(&box, p.near[:0]))
	slices.Sort(p.near)
	for _, id := range p.near {
		if s := &w.solids[id]; p.Accept(&w.bodies[id]) {
			if patches, _ := p.scratch.Collide(g, f, s.geometry, &s.frame, margin); len(patches) > 0 {
				visit(ID(id), patches)
			}
		}
	}
}

// EachContact calls visit for each point at which two bodies press on each other, with its normal.
func (w *World) EachContact(visit func(point, normal vec)) {
	for i := range w.pairs {
		for patch := range int(w.pairs[i].patches) {
			m := w.manifold(i, patch)
			for _, point := range m.Points[:m.Count] {
				if point.Impulse > 0 {
					visit(w.solids[w.pairs[i].a].center.Add(point.Anchor), m.Normal)
				}
			}
		}
	}
}

// Anchors returns where a joint holds its base and its body.
func (w *World) Anchors(j *Joint) (base, body vec) {
	return w.solids[j.Base].frame.Point(j.baseAnchor), w.solids[j.Body].frame.Point(j.Anchor)
}
