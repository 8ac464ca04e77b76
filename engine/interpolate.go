package engine

import (
	"rengine/internal/gotype"
	"rengine/internal/storage"
)

// interpolation is what presentation remembers in order to draw between ticks.
type interpolation struct {
	drawing bool // a frame has run; until then nothing here is kept
	alpha   float32
	// moving is what the last tick moved. Blended is what the last frame drew between two ticks.
	moving   []motion
	blended  []Entity
	motionOf []int32 // by entity slot: an index into moving, if that entry is the entity's
	lags     []lag
	seen     [2]uint64
	epoch    uint64
	// These hold the parents without a GlobalTransform that one pass has met, so that it walks a deep chain once.
	drawnParents map[Entity]Transform
	refreshed    map[Entity]bool
}

// motion is where an entity was before the last tick.
type motion struct {
	entity Entity
	from   Transform
}

func (t *transforms) forgetMotion() { t.moving = t.moving[:0] }

// motionFrom returns where e was before the last tick, or nil if it did not move.
func (t *transforms) motionFrom(e Entity) *Transform {
	if slot := int(uint32(e)); slot < len(t.motionOf) {
		if i := int(t.motionOf[slot]); i < len(t.moving) && t.moving[i].entity == e {
			return &t.moving[i].from
		}
	}
	return nil
}

// interpolate brings the DrawTransforms up to date for a frame that lies alpha of the way through the last tick.
func (t *transforms) interpolate(alpha float32) {
	t.alpha = alpha
	for i, m := range t.moving {
		slot := int(uint32(m.entity))
		t.motionOf = append(t.motionOf, make([]int32, max(0, slot+1-len(t.motionOf)))...)
		t.motionOf[slot] = int32(i)
	}
	t.refreshChanged()
	stamp := t.seen[storage.Presentation]
	for _, e := range t.blended {
		if t.motionFrom(e) == nil {
			t.refresh(e, stamp)
		}
	}
	t.blended = t.blended[:0]
	for _, m := range t.moving {
		t.refresh(m.entity, stamp)
		t.blended = append(t.blended, m.entity)
	}
	for _, l := range t.lags {
		t.refreshLagging(l.entity, stamp)
	}
}

// refreshChanged works out the DrawTransforms whose inputs were written since it last ran.
func (t *transforms) refreshChanged() {
	world := t.world
	clear(t.drawnParents)
	clear(t.refreshed)
	if epoch := world.Epoch(); t.epoch != epoch {
		t.epoch, t.seen[storage.Simulation] = epoch, 0
	}
	// Its own writes get a stamp of their own, so that they do not count as input next time.
	stamp := world.Now(storage.Presentation) + 1
	for _, c := range [...]*storage.Component{t.draw, t.view, t.global} {
		c.Watch(storage.Presentation)
		t.refreshColumns(c, stamp)
	}
	first, count := t.view.Removals().Between(t.seen[storage.Presentation], stamp)
	for _, e := range gotype.Slice[Entity](first, count) {
		t.refresh(e, stamp)
	}
	t.seen = [2]uint64{world.Now(storage.Simulation) - 1, stamp}
	world.SetNow(storage.Presentation, stamp+1)
}

func (t *transforms) refreshColumns(c *storage.Component, stamp uint64) {
	since := t.seen[c.Side()]
	for table, column := range c.Columns {
		entities := table.Entities()
		if column.Latest() <= since {
			continue
		}
		for row := column.NextChanged(0, len(entities), since); row < len(entities); row = column.NextChanged(row+1, len(entities), since) {
			if c != t.global || t.motionFrom(entities[row]) == nil { // interpolate sees to the rest
				t.refresh(entities[row], stamp)
			}
		}
	}
}

// refresh works out the DrawTransforms of e and of those below it that have no GlobalTransform of their own.
func (t *transforms) refresh(e Entity, stamp uint64) {
	if t.draw.Has(e) || t.isParent(e) {
		t.setDrawn(e, t.drawn(e), stamp)
	}
}

func (t *transforms) isParent(e Entity) bool {
	return len(t.children(e, storage.Simulation))+len(t.children(e, storage.Presentation)) > 0
}

func (t *transforms) children(e Entity, side storage.Side) []Entity {
	if !t.world.HasHierarchy(side) {
		return nil
	}
	return t.world.Children(e, side)
}

func (t *transforms) setDrawn(e Entity, value Transform, stamp uint64) {
	if column, row := t.draw.Find(e); column != nil {
		if drawn := (*Transform)(column.At(row)); *drawn != value {
			*drawn = value
			column.Touch(row, row+1, stamp)
		}
	}
	if !t.isParent(e) {
		return
	}
	if !t.global.Has(e) {
		if t.refreshed[e] {
			return
		}
		t.refreshed[e] = true
	}
	for side := range storage.Side(2) {
		for _, child := range t.children(e, side) {
			if !t.global.Has(child) {
				t.setDrawn(child, t.withView(child, value), stamp)
			}
		}
	}
}

func (t *transforms) withView(e Entity, base Transform) Transform {
	if view := transformOf(t.view, e); view != nil {
		return base.Mul(*view)
	}
	return base
}

func (t *transforms) drawnParent(e Entity) Transform {
	if t.global.Has(e) {
		return t.drawn(e)
	}
	value, known := t.drawnParents[e]
	if !known {
		value = t.drawn(e)
		t.drawnParents[e] = value
	}
	return value
}

// drawn returns where e is drawn in this frame.
func (t *transforms) drawn(e Entity) Transform {
	global := transformOf(t.global, e)
	if global == nil {
		if parent := t.world.Parent(e); parent != 0 {
			return t.withView(e, t.drawnParent(parent))
		}
		return t.withView(e, identity)
	}
	from := t.motionFrom(e)
	if from == nil || t.alpha == 1 {
		return t.withView(e, t.lagged(e, *global))
	}
	return t.withView(e, t.lagged(e, Transform{
		from.Position.Lerp(global.Position, t.alpha),
		from.Rotation.Nlerp(global.Rotation, t.alpha),
		from.Scale.Lerp(global.Scale, t.alpha),
	}))
}
