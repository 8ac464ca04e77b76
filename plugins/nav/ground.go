package nav

import (
	"fmt"
	"slices"

	"rengine/engine/fmath"
	"rengine/plugins/nav/internal/mesh"
	"rengine/plugins/nav/internal/route"
	"rengine/plugins/nav/internal/solid"
	"rengine/plugins/physics"
	"rengine/plugins/terrain"
)

// ground is the meshes, and the work that waits on them.
type ground struct {
	grid   grid
	recipe uint64
	layers []*layer
	// queue has the tiles that are out of date, oldest first, and dirty the same as a set.
	queue []mesh.Key
	dirty map[mesh.Key]bool
	job   job
	// held counts the ticks for which tiles have waited while a flow field was being read. It is zero if none is.
	held int
}

// layer is the ground of one profile.
type layer struct {
	mesh    *mesh.Mesh
	planner route.Planner
	// missing is how many tiles of the queue must be built before the mesh is whole.
	missing int

	// These are no state.
	used    bool       // in this tick
	changed []mesh.Key // in this tick
	version int
}

func newGround(g grid) ground { return ground{grid: g, dirty: map[mesh.Key]bool{}} }

func newLayer(shape mesh.Shape) *layer {
	l := &layer{mesh: mesh.New(shape)}
	l.planner.Mesh = l.mesh
	return l
}

func (g *ground) find(shape mesh.Shape) *layer {
	for _, l := range g.layers {
		if l.mesh.Shape == shape {
			return l
		}
	}
	return nil
}

func (g *ground) border() (cells int32) {
	for _, l := range g.layers {
		cells = max(cells, l.mesh.Shape.Border())
	}
	return cells
}

// followSettings starts again if the grid has changed, and reports whether a whole map has been loaded.
func (s *simulation) followSettings(rock []terrain.Changed) (loaded bool) {
	settings := s.source.settings
	loaded = slices.ContainsFunc(rock, func(c terrain.Changed) bool { return c.Whole })
	if g, clipped := chooseGrid(settings, &s.source); g != s.grid || loaded {
		s.ground = newGround(g)
		if clipped {
			s.refuse(0, fmt.Errorf("the bounds hold over %d tiles", mostTiles), "only the middle is used, so set Settings.Bounds or a larger CellSize")
		}
	}
	if recipe := settings.recipe(); recipe != s.recipe {
		s.recipe = recipe
		s.mark(s.source.bounds())
	}
	for _, l := range s.layers {
		l.used, l.changed = false, l.changed[:0]
	}
	return loaded
}

// addLayer makes room if it must, by dropping a layer that nothing uses. It returns nil if there is none such.
func (s *simulation) addLayer(shape mesh.Shape) *layer {
	if len(s.layers) == mostProfiles {
		unused := slices.IndexFunc(s.layers, func(l *layer) bool { return !l.used })
		if unused < 0 {
			return nil
		}
		if s.job.layer == s.layers[unused] {
			s.job = job{}
		}
		s.layers = slices.Delete(s.layers, unused, unused+1)
	}
	l := newLayer(shape)
	s.layers = append(s.layers, l)
	s.mark(s.source.bounds())
	l.missing = len(s.queue)
	return l
}

func (s *simulation) followChanges(colliders []physics.StaticChanged, rock []terrain.Changed) {
	first := len(s.queue)
	for _, c := range colliders {
		if !c.Surface && !s.belongsToAgent(c.Entity) {
			s.mark(c.Bounds)
		}
	}
	for _, c := range rock {
		s.mark(c.Bounds)
	}
	slices.SortFunc(s.queue[first:], mesh.Key.Compare) // so that the order of a tick's changes does not matter
}

// mark queues the tiles that depend on what is in a box.
func (s *simulation) mark(box fmath.AABB) {
	if box.Empty() || len(s.layers) == 0 {
		return
	}
	box = box.Grow(solid.Edge(s.border()+1, s.grid.cell))
	low, high := s.grid.keyAt(box.Min.XZ()), s.grid.keyAt(box.Max.XZ())
	for z := max(low.Z, s.grid.low.Z); z <= min(high.Z, s.grid.high.Z); z++ {
		for x := max(low.X, s.grid.low.X); x <= min(high.X, s.grid.high.X); x++ {
			if key := (mesh.Key{X: x, Z: z}); !s.dirty[key] {
				s.dirty[key], s.queue = true, append(s.queue, key)
			}
		}
	}
}

// mostHeld is how many ticks tiles wait for a crowd to finish with a flow field, which a rebuild would drop.
const mostHeld = 10

// rebuild builds the tiles that have waited longest, and returns how many counted against the budget.
// Loading a map is not in any budget. A search that is half done needs its mesh to stay as it is.
func (s *simulation) rebuild(loading bool) int {
	if len(s.queue) == 0 || s.job.layer != nil || s.held > 0 && s.held <= mostHeld {
		return 0
	}
	count := len(s.queue)
	if s.held = 0; !loading {
		count = min(count, s.source.settings.tileBudget())
	}
	for _, key := range s.queue[:count] {
		delete(s.dirty, key)
		s.buildTile(key)
	}
	s.queue = slices.Delete(s.queue, 0, count)
	if loading {
		s.dirty = map[mesh.Key]bool{} // the old one's memory was for the whole map
		return 0
	}
	return count
}

func (s *simulation) buildTile(key mesh.Key) {
	mesh.Window(&s.field, key, s.grid.cell, s.border())
	s.source.fill(&s.field)
	for _, l := range s.layers {
		changed, err := l.mesh.Put(key, s.builder.Build(&s.field, key, l.mesh.Shape))
		if err != nil {
			panic(fmt.Sprintf("nav: the builder made tile %v, and %v", key, err))
		}
		if l.missing = max(l.missing-1, 0); !changed {
			continue
		}
		l.planner.Forget()
		l.changed = append(l.changed, key)
		l.version++
		if s.builder.Crowded {
			low, _ := key.Bounds(s.grid.cell)
			s.refuse(0, fmt.Errorf("near x=%v z=%v over %d floors lie above each other", low.X, low.Y, mesh.MostLevels), "the higher ones are not walkable")
		}
	}
}

// stale reports whether the mesh at a point may differ from the world.
func (s *simulation) stale(p fmath.Vec2) bool { return len(s.queue) > 0 && s.dirty[s.grid.keyAt(p)] }
