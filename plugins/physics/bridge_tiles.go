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
const maxIdleRegions, maxIdleParts = 4096, 1 << 18

// tiles is a cache of the level, around the bodies of a flock. A tile depends only on the level as it is
// now, and the solver's results do not depend on which tiles it has besides those it needs. So none of this is state.
type tiles struct {
	asked   []demand // by slot
	demands map[demand]int
	regions []*region
	byPlace map[swarm.Place]*region
	spare   []*region
	// stale lists the regions that may have users and tiles to build.
	stale []*region
	// scenery has all the regions' tiles, unless changed is set.
	scenery *swarm.Scenery
	changed bool
	parts   int

	cpu   *simulation
	jobs  []tileJob
	build func(first, end int)
}

// A demand is for the regions within a span of one. With no span it is for none.
type demand struct {
	place swarm.Place
	span  uint16
}

type region struct {
	place swarm.Place
	users int
	tiles [8]*swarm.Tile
	// built has a bit for each tile that is up to date. Of those, sources has the space that they depend on, and source all of it.
	built   uint8
	sources [8]fmath.AABB
	source  fmath.AABB
}

type tileJob struct {
	region *region
	index  int
}

// update returns scenery with all that the bodies can reach in the next tick.
func (t *tiles) update(cpu *simulation, seats []seat, parallel swarm.Parallel) *swarm.Scenery {
	if t.build == nil {
		t.cpu, t.build, t.demands, t.byPlace = cpu, t.buildRange, map[demand]int{}, map[swarm.Place]*region{}
	}
	t.follow(seats)
	t.jobs = t.jobs[:0]
	for _, r := range t.stale {
		for index := 0; index < len(r.tiles) && r.users > 0; index++ {
			if r.built>>index&1 == 0 {
				r.built, t.jobs = r.built|1<<index, append(t.jobs, tileJob{r, index})
			}
		}
	}
	if t.stale = t.stale[:0]; len(t.jobs) > 0 {
		parallel.ParallelFor(len(t.jobs), 1, t.build)
		for _, job := range t.jobs {
			job.region.source = job.region.source.Union(job.region.sources[job.index])
			t.changed = t.changed || job.region.tiles[job.index] != nil
		}
		t.evict()
	}
	if t.changed {
		t.collect()
	}
	return t.scenery
}

// follow counts the users of each region.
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
	before := t.demands[d]
	if t.demands[d] += change; before+change == 0 {
		delete(t.demands, d)
	} else if before != 0 {
		return
	}
	if d.span == 0 {
		return
	}
	p := d.place
	for place := range swarm.Places(swarm.Place{X: p.X - d.span, Y: p.Y - d.span, Z: p.Z - d.span}, swarm.Place{X: p.X + d.span, Y: p.Y + d.span, Z: p.Z + d.span}) {
		r := t.region(place)
		if r.users += change; r.users == 1 && r.built != 0xff {
			t.stale = append(t.stale, r)
		}
	}
}

func (t *tiles) region(place swarm.Place) *region {
	r := t.byPlace[place]
	if r != nil {
		return r
	}
	if last := len(t.spare) - 1; last >= 0 {
		r, t.spare = t.spare[last], t.spare[:last]
	} else {
		r = &region{}
	}
	*r = region{place: place, source: fmath.EmptyAABB()}
	t.byPlace[place], t.regions = r, append(t.regions, r)
	return r
}

// forget drops the tiles that depend on the level within a box.
func (t *tiles) forget(box fmath.AABB) {
	for _, r := range t.regions {
		if r.built == 0 || !r.source.Overlaps(box) {
			continue
		}
		whole := r.built == 0xff
		for index, tile := range r.tiles {
			if r.sources[index].Overlaps(box) {
				r.built, r.tiles[index], t.changed = r.built&^(1<<index), nil, t.changed || tile != nil
			}
		}
		if whole && r.built != 0xff && r.users > 0 {
			t.stale = append(t.stale, r)
		}
	}
}

func (r *region) parts() (count int) {
	for _, tile := range r.tiles {
		if tile != nil {
			count += len(tile.Parts)
		}
	}
	return count
}

func (t *tiles) evict() {
	var regions, parts int
	for _, r := range t.regions {
		if r.users == 0 {
			regions, parts = regions+1, parts+r.parts()
		}
	}
	if regions <= maxIdleRegions && parts <= maxIdleParts {
		return
	}
	t.regions, t.changed = slices.DeleteFunc(t.regions, func(r *region) bool {
		if r.users == 0 {
			delete(t.byPlace, r.place)
			r.tiles, t.spare = [8]*swarm.Tile{}, append(t.spare, r)
		}
		return r.users == 0
	}), t.changed || parts > 0
}

func (t *tiles) collect() {
	t.scenery, t.changed, t.parts = &swarm.Scenery{Tiles: make([]*swarm.Tile, 0, 2*len(t.regions))}, false, 0
	for _, r := range t.regions {
		for _, tile := range r.tiles {
			if tile != nil {
				t.scenery.Tiles, t.parts = append(t.scenery.Tiles, tile), t.parts+len(tile.Parts)
			}
		}
	}
}

func (t *tiles) buildRange(first, end int) {
	p := t.cpu.probe(Filter{})
	defer p.done()
	for _, job := range t.jobs[first:end] {
		job.region.tiles[job.index], job.region.sources[job.index] = p.tiler.build(p.World, &p.level, job.region.place.Tile(job.index))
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
