package physics

import (
	"slices"

	"github.com/zeebo/xxh3"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics/internal/shape"
	"rengine/plugins/physics/internal/solver"
)

// Space is the resource through which systems ask about colliders, as the last Step left them.
// Taken by value it is a read, so any number of systems can cast at once, presentation included.
//
// A query that holds NaN, or a shape that a Collider could not have, finds nothing. None finds GPU bodies.
type Space struct {
	Gravity fmath.Vec3 `rengine:"default=0 -9.81 0"`
	link    engine.Link
}

func (s Space) simulation() *simulation {
	found, ok := s.link.To.(*simulation)
	if !ok {
		panic("physics: this Space is not the app's; take it as a parameter, and change its fields one by one")
	}
	return found
}

// Filter chooses what a query can find. Its zero value is every collider that is no sensor.
type Filter struct {
	// Mask has a bit for each layer to look at; zero is all.
	Mask uint32
	// Exclude is an entity to pass over, with the colliders that are attached to it.
	Exclude engine.Entity
	Sensors bool
	// OnlyDynamic passes over the level, kinematic bodies and characters.
	OnlyDynamic bool
}

// Hit is where a query met a collider.
type Hit struct {
	Entity engine.Entity
	// Normal points out of the collider, at Point.
	Point, Normal fmath.Vec3
	// Distance is how far the ray or shape went.
	Distance float32
}

// Raycast returns the first collider that a ray enters within a distance. It passes out of one that it starts in.
func (s Space) Raycast(origin, direction fmath.Vec3, distance float32, filter Filter) (Hit, bool) {
	motion, ok := castMotion(direction, distance)
	if !ok || !within(origin, solver.Range) {
		return Hit{}, false
	}
	p := s.simulation().probe(filter)
	defer p.done()
	return p.result(p.Ray(origin, motion), motion)
}

// ShapeCast moves a collider's shapes from a place, without turning them, and returns the first collider that they
// meet within a distance. One that they overlap at the start is met at once, unless they move out of it.
func (s Space) ShapeCast(collider Collider, from engine.Transform, direction fmath.Vec3, distance float32, filter Filter) (Hit, bool) {
	p := s.simulation().probe(filter)
	defer p.done()
	motion, ok := castMotion(direction, distance)
	geometry := p.place(&collider, from)
	if !ok || geometry == nil {
		return Hit{}, false
	}
	return p.result(p.Cast(geometry, &p.frame, motion), motion)
}

// Overlap returns the colliders that a collider's shapes would overlap at a place, in ascending order.
func (s Space) Overlap(collider Collider, at engine.Transform, filter Filter) []engine.Entity {
	return s.AppendOverlap(nil, collider, at, filter)
}

// AppendOverlap is Overlap into a slice that the caller reuses.
func (s Space) AppendOverlap(found []engine.Entity, collider Collider, at engine.Transform, filter Filter) []engine.Entity {
	p, before := s.simulation().probe(filter), len(found)
	defer p.done()
	if geometry := p.place(&collider, at); geometry != nil {
		p.Touch(geometry, &p.frame, 0, func(id solver.ID, _ []shape.Patch) { found = append(found, engine.Entity(p.World.Body(id).Tag)) })
	}
	slices.Sort(found[before:])
	return found
}

// Mass returns the mass of a dynamic body, and zero for any other entity, living or not.
func (s Space) Mass(entity engine.Entity) float32 {
	return s.simulation().world.Body(s.simulation().id(entity)).Mass
}

func castMotion(direction fmath.Vec3, distance float32) (fmath.Vec3, bool) {
	return direction.Normalize().Scale(min(distance, mostSize)), distance > 0 && within(direction, mostForce)
}

// probe is the memory of one query. They are kept for reuse.
type probe struct {
	solver.Prober
	filter Filter
	owner  *simulation

	frame     shape.Frame
	primitive shape.Primitive
	// built is the last geometry that was no primitive, and builtKey the hash of its recipe.
	built    *shape.Geometry
	builtKey uint64
	recipe   []byte

	level   levelReader
	tiler   tiler
	corners [][3]fmath.Vec3
	walker  *solver.Walker
	walking solver.Character
}

// place sets the frame of a query's shapes, and returns their geometry, or nil. It leaves the library as it is.
func (p *probe) place(c *Collider, at engine.Transform) *shape.Geometry {
	if at.Scale == (fmath.Vec3{}) {
		at.Scale = fmath.V3(1, 1, 1)
	}
	if checkPose(at) != nil {
		return nil
	}
	p.frame = shape.NewFrame(at.Position, at.Rotation.Normalize())
	if len(c.Parts) == 0 && c.Shape.Kind <= CapsuleShape {
		return buildPrimitive(&p.primitive, c.Shape, at.Scale)
	}
	a := assembly{collider: *c, scale: at.Scale}
	p.recipe = a.appendTo(p.recipe[:0])
	if key := xxh3.Hash(p.recipe); p.built == nil || key != p.builtKey {
		p.built, _ = p.owner.library.build(&a)
		p.builtKey = key
	}
	return p.built
}

func (s *simulation) probe(filter Filter) *probe {
	p, _ := s.probes.Get().(*probe)
	if p == nil {
		p = &probe{owner: s}
		p.Accept = p.accept
	}
	p.World, p.filter = s.world, filter
	return p
}

func (p *probe) done() { p.owner.probes.Put(p) }

func (p *probe) accept(b *solver.Body) bool {
	f := &p.filter
	return (f.Mask == 0 || f.Mask&b.Layers != 0) && (f.Sensors || b.Flags&solver.Sensor == 0) && (!f.OnlyDynamic || b.Class == solver.Dynamic) &&
		b.Tag != uint64(f.Exclude) && b.Group != uint64(f.Exclude)
}

func (p *probe) result(hit solver.Hit, motion fmath.Vec3) (Hit, bool) {
	if !hit.Found() {
		return Hit{}, false
	}
	return Hit{engine.Entity(p.World.Body(hit.Body).Tag), hit.Point, hit.Normal, float32(hit.Fraction * motion.Length())}, true
}
