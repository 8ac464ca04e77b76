package physics

import (
	"slices"

	"rengine/engine/fmath"
	"rengine/internal/swarm"
	"rengine/internal/swarm/kernel"
	"rengine/plugins/physics/internal/shape"
	"rengine/plugins/physics/internal/solver"
)

// What no body is near is dropped once there is this much of it.
const maxIdleTiles, maxIdleParts = 8192, 1 << 18

// tiles is a cache of the level, around the bodies of a flock. A tile depends only on the level as it is
// now, and the solver's results do not depend on which tiles it has besides those it needs. So none of this is state.
type tiles struct {
	asked   []demand // by slot
	demands map[demand]int
	plots   []*plot
	byPlace map[swarm.Place]*plot
	spare   []*plot
	// stale lists the plots that may have users and no tile built.
	stale []*plot
	// scenery has all the plots' tiles, unless changed is set.
	scenery *swarm.Scenery
	changed bool
	parts   int

	cpu   *simulation
	build func(first, end int)
}

// A demand is for the tiles within a span of a region. With no span it is for none.
type demand struct {
	region swarm.Place
	span   uint16
}

// A plot is a place that was asked for. Once it is built, tile is nil only if it is empty, and depends on the level within source.
type plot struct {
	place  swarm.Place
	built  bool
	source fmath.AABB
	users  int
	tile   *swarm.Tile
}

// update returns scenery with all that the bodies can reach in the next tick.
func (t *tiles) update(cpu *simulation, seats []seat, parallel swarm.Parallel) *swarm.Scenery {
	const grain = 4
	if t.build == nil {
		t.cpu, t.build, t.demands, t.byPlace = cpu, t.buildRange, map[demand]int{}, map[swarm.Place]*plot{}
	}
	t.follow(seats)
	t.stale = slices.DeleteFunc(t.stale, func(p *plot) bool {
		needless := p.built || p.users == 0
		p.built = p.built || !needless
		return needless
	})
	if len(t.stale) > 0 {
		parallel.ParallelFor(len(t.stale), grain, t.build)
		t.changed = t.changed || slices.ContainsFunc(t.stale, func(p *plot) bool { return p.tile != nil })
		t.stale = t.stale[:0]
		t.evict()
	}
	if t.changed {
		t.collect()
	}
	return t.scenery
}

// follow counts the users of each plot.
func (t *tiles) follow(seats []seat) {
	for len(t.asked) < len(seats) {
		t.asked = append(t.asked, demand{})
	}
	for slot, old := range t.asked {
		var now demand
		if slot < len(seats) && seats[slot].Traits.Flags&kernel.HitsParts != 0 {
			now = demand{seats[slot].Region, swarm.Span(seats[slot].Traits.Radius)}
		}
		if now != old {
			t.asked[slot] = now
			t.count(now, 1)
			t.count(old, -1)
		}
	}
	t.asked = t.asked[:len(seats)]
}

func (t *tiles) count(d demand, change int) {
	if d.span == 0 {
		return
	}
	before := t.demands[d]
	if t.demands[d] += change; before+change == 0 {
		delete(t.demands, d)
	} else if before != 0 {
		return
	}
	for place := range swarm.Places(d.region.Tiles(d.span)) {
		p := t.plot(place)
		if p.users += change; p.users == 1 && !p.built {
			t.stale = append(t.stale, p)
		}
	}
}

func (t *tiles) plot(place swarm.Place) *plot {
	p := t.byPlace[place]
	if p != nil {
		return p
	}
	if last := len(t.spare) - 1; last >= 0 {
		p, t.spare = t.spare[last], t.spare[:last]
	} else {
		p = &plot{}
	}
	p.place, t.byPlace[place], t.plots = place, p, append(t.plots, p)
	return p
}

// forget drops the tiles that depend on the level within a box.
func (t *tiles) forget(box fmath.AABB) {
	for _, p := range t.plots {
		if p.built && p.source.Overlaps(box) {
			p.built, p.tile, t.changed, t.stale = false, nil, t.changed || p.tile != nil, append(t.stale, p)
		}
	}
}

func (t *tiles) evict() {
	var plots, parts int
	for _, p := range t.plots {
		if p.users == 0 {
			if plots++; p.tile != nil {
				parts += len(p.tile.Parts)
			}
		}
	}
	if plots <= maxIdleTiles && parts <= maxIdleParts {
		return
	}
	t.plots, t.changed = slices.DeleteFunc(t.plots, func(p *plot) bool {
		if p.users == 0 {
			delete(t.byPlace, p.place)
			*p, t.spare = plot{}, append(t.spare, p)
		}
		return p.users == 0
	}), t.changed || parts > 0
}

func (t *tiles) collect() {
	t.scenery, t.changed, t.parts = &swarm.Scenery{Tiles: make([]*swarm.Tile, 0, len(t.plots)/2)}, false, 0
	for _, p := range t.plots {
		if p.tile != nil {
			t.scenery.Tiles, t.parts = append(t.scenery.Tiles, p.tile), t.parts+len(p.tile.Parts)
		}
	}
}

func (t *tiles) buildRange(first, end int) {
	probe := t.cpu.probe(Filter{})
	defer probe.done()
	for _, p := range t.stale[first:end] {
		p.tile, p.source = probe.tiler.build(probe.World, &probe.level, p.place)
	}
}

// A tiler is the memory that one thread needs to build tiles.
type tiler struct {
	parts   []kernel.Part
	builder swarm.Builder
}

// build returns a tile, or nil if it is empty, and the space that it depends on.
func (t *tiler) build(w *solver.World, level *levelReader, place swarm.Place) (*swarm.Tile, fmath.AABB) {
	const rounding = 0.1
	box := place.Box()
	near, source := box.Grow(2*kernel.Padding), box
	t.parts = t.parts[:0]
	level.each(w, near, func(body *solver.Body, index int, part *shape.Part, frame shape.Frame) {
		first, like := len(t.parts), partLike(body, index)
		add := func(around fmath.AABB) (kept fmath.AABB) {
			t.parts = appendParts(t.parts[:first], like, part, &frame, frame.LocalBounds(around), &level.scratch)
			t.parts, kept = keepOverlapping(t.parts, first, box)
			return kept
		}
		if !part.IsSurface() {
			add(near)
			return
		}
		// An edge is a seam only if the triangle beyond it is known, so a surface is asked for all that borders on the tile's.
		const usual = 1.1
		kept := add(near.Grow(usual))
		if source = source.Union(kept); near.Grow(usual).Union(kept) != near.Grow(usual) {
			add(kept.Union(near))
		}
	})
	if len(t.parts) == 0 {
		return nil, source.Grow(rounding)
	}
	tile := &swarm.Tile{Place: place, Tree: swarm.Tree{Parts: slices.Clone(t.parts)}}
	t.builder.Build(&tile.Tree)
	return tile, source.Grow(rounding)
}

// keepOverlapping drops the parts from an index on that miss a box, and returns the bounds of the others.
func keepOverlapping(parts []kernel.Part, first int, box fmath.AABB) ([]kernel.Part, fmath.AABB) {
	kept := fmath.EmptyAABB()
	for i := first; i < len(parts); i++ {
		if bounds := swarm.BoundsOf(&parts[i]); bounds.Overlaps(box) {
			parts[first], kept = parts[i], kept.Union(bounds)
			first++
		}
	}
	return parts[:first], kept
}
