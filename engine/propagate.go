package engine

import (
	"unsafe"

	"rengine/engine/fmath"
	"rengine/internal/gotype"
	"rengine/internal/storage"
)

// propagatePosition is the place in a tick at which GlobalTransforms are worked out: after every system.
const propagatePosition = storage.BetweenTicks - 1

// transforms keeps the derived transforms in step with the ones that systems write.
type transforms struct {
	world                     *storage.World
	local, global, view, draw *storage.Component
	pending                   []placement         // scratch
	ancestries                map[Entity]ancestry // of the parents met in this propagation
	interpolation
}

// ancestry is what an entity hands down to its children.
type ancestry struct {
	// base is the nearest GlobalTransform at or above it, or nil. It is not set if changed is.
	base *Transform
	// changed says that a Transform at or above it was written.
	changed bool
}

// placement is an entity to be placed relative to base, which is nil for the world.
type placement struct {
	entity Entity
	base   *Transform
}

var identity = At(fmath.Vec3{})

func (t *transforms) register(world *storage.World) {
	t.world = world
	t.ancestries, t.drawnParents, t.refreshed = map[Entity]ancestry{}, map[Entity]Transform{}, map[Entity]bool{}
	t.local = world.MustDeclare(gotype.For[Transform](), storage.Simulation)
	t.global = world.MustDeclare(gotype.For[GlobalTransform](), storage.Simulation)
	t.view = world.MustDeclare(gotype.For[ViewTransform](), storage.Presentation)
	t.draw = world.MustDeclare(gotype.For[DrawTransform](), storage.Presentation)
	_ = world.Require(gotype.For[Transform](), gotype.For[GlobalTransform]()) // both are registered
	_ = world.Require(gotype.For[ViewTransform](), gotype.For[DrawTransform]())
	t.global.MarkDerived()
	t.draw.MarkDerived()
	t.local.Watch(storage.Simulation)
	t.local.OnSet(t.placeNew)
	t.view.OnSet(func(_ Entity, p unsafe.Pointer) { (*Transform)(p).fillZeroes() })
	world.OnReparent(t.reparented)
}

// transformOf returns e's value of one of the four components, or nil.
func transformOf(c *storage.Component, e Entity) *Transform {
	if column, row := c.Find(e); column != nil {
		return (*Transform)(column.At(row))
	}
	return nil
}

// placeNew makes a transform take effect at once, so that a new entity does not glide in from the origin.
func (t *transforms) placeNew(e Entity, p unsafe.Pointer) {
	local := (*Transform)(p)
	local.fillZeroes()
	if t.world.Shared() {
		return // other systems may be reading GlobalTransforms, and the end of the tick sees to them
	}
	if column, row := t.global.Find(e); column != nil {
		*(*Transform)(column.At(row)) = t.inWorld(e, *local)
		column.Touch(row, row+1, t.world.Now(storage.Simulation))
	}
}

func (t *transforms) inWorld(e Entity, local Transform) Transform {
	if parent := t.nearestGlobal(t.world.Parent(e)); parent != nil {
		return parent.Mul(local)
	}
	return local
}

// nearestGlobal returns the GlobalTransform of e, or else of its nearest ancestor that has one.
func (t *transforms) nearestGlobal(e Entity) *Transform {
	for ; e != 0; e = t.world.Parent(e) {
		if global := transformOf(t.global, e); global != nil {
			return global
		}
	}
	return nil
}

// reparented marks whatever took its place in the world from e's ancestors.
func (t *transforms) reparented(e Entity) {
	if column, row := t.local.Find(e); column != nil {
		column.Touch(row, row+1, t.world.Now(storage.Simulation))
		t.placeNew(e, column.At(row))
		return
	}
	if column, row := t.draw.Find(e); column != nil {
		column.Touch(row, row+1, t.world.Now(storage.Presentation))
	}
	for side := range storage.Side(2) {
		for _, child := range t.world.Children(e, side) {
			t.reparented(child)
		}
	}
}

// propagate updates the GlobalTransforms below each Transform that was written after since.
func (t *transforms) propagate(since, now uint64) {
	t.forgetMotion()
	clear(t.ancestries)
	nested := t.world.HasHierarchy(storage.Simulation)
	for table, locals := range t.local.Columns {
		entities, globals := table.Entities(), table.Column(t.global)
		if locals.Latest() <= since || globals == nil {
			continue
		}
		for row := locals.NextChanged(0, len(entities), since); row < len(entities); row++ {
			if !locals.Changed(row, since) {
				row = locals.NextChanged(row, len(entities), since) - 1
				continue
			}
			e, local := entities[row], (*Transform)(locals.At(row))
			if !nested {
				t.setGlobal(e, globals, row, local, now)
			} else if above := t.ancestryOf(t.world.Parent(e), since); !above.changed {
				t.propagateTree(placement{e, above.base}, now)
			}
		}
	}
}

// ancestryOf remembers its answers, so that many children of one deep chain climb it once.
func (t *transforms) ancestryOf(e Entity, since uint64) ancestry {
	if e == 0 {
		return ancestry{}
	}
	global := transformOf(t.global, e)
	if column, row := t.local.Find(e); global != nil && column != nil && column.Changed(row, since) {
		return ancestry{changed: true}
	}
	parent := t.world.Parent(e)
	if parent == 0 {
		return ancestry{base: global}
	}
	result, known := t.ancestries[e]
	if !known {
		if result = t.ancestryOf(parent, since); global != nil {
			result.base = global
		}
		t.ancestries[e] = result
	}
	return result
}

func (t *transforms) propagateTree(root placement, now uint64) {
	t.pending = append(t.pending[:0], root)
	for len(t.pending) > 0 {
		next := t.pending[len(t.pending)-1]
		t.pending = t.pending[:len(t.pending)-1]
		e, base := next.entity, next.base
		if column, row := t.global.Find(e); column != nil {
			if local := transformOf(t.local, e); local != nil {
				global := *local
				if base != nil {
					global = base.Mul(global)
				}
				t.setGlobal(e, column, row, &global, now)
			}
			base = (*Transform)(column.At(row))
		}
		for _, child := range t.world.Children(e, storage.Simulation) {
			t.pending = append(t.pending, placement{child, base})
		}
	}
}

// setGlobal writes only what differs, so that GlobalTransform counts as changed only where something moved.
func (t *transforms) setGlobal(e Entity, column *storage.Column, row int, value *Transform, now uint64) {
	type bits = [unsafe.Sizeof(Transform{})]byte
	global := (*Transform)(column.At(row))
	if *(*bits)(unsafe.Pointer(global)) == *(*bits)(unsafe.Pointer(value)) {
		return
	}
	if t.drawing {
		t.moving = append(t.moving, motion{e, *global})
	}
	*global = *value
	column.Touch(row, row+1, now)
}
