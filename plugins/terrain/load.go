package terrain

import (
	"bytes"
	"fmt"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
	"rengine/plugins/terrain/internal/voxel"
)

type changedTerrain struct {
	_ engine.With[Terrain]
	_ engine.Changed[Terrain]
}

// load keeps the volume in step with the Terrain component.
func (s *simulation) load(t *engine.Tick, _ *Volume, space *physics.Space, stats *Stats, commands *engine.Commands,
	terrains engine.Query[Terrain], changed engine.Query[changedTerrain], pieces engine.Query[engine.With[Piece]],
	changes engine.Sender[Changed], refusals engine.Sender[Refused],
) {
	defer s.keepCollider(t, commands, s.chart)
	count, stale := terrains.Count(), s.authoring && s.builder.stale()
	if count == s.terrains && (count == 0 || changed.Count() == 0 && !stale) {
		return
	}
	s.terrains = count
	owner, next := s.choose(terrains, stale, refusals)
	if next == s.chart && owner == s.owner {
		return
	}
	for piece := range pieces.All() {
		commands.Destroy(piece)
	}
	bounds, collider := fmath.EmptyAABB(), s.collider
	for _, c := range [2]*chart{s.chart, next} {
		if c != nil {
			bounds = bounds.Union(c.bounds(c.grid.Box().Grow(1)))
		}
	}
	s.begin(next)
	*stats = Stats{}
	if next != nil {
		s.collider = collider
	} else if collider != 0 {
		commands.Destroy(collider)
	}
	if s.terrains, s.owner = count, owner; !bounds.Empty() {
		space.Refresh(collider, bounds)
		changes.Send(Changed{bounds, true})
	}
}

// keepCollider gives a new chart its collider, and makes that again if the game has destroyed it.
func (s *simulation) keepCollider(t *engine.Tick, commands *engine.Commands, before *chart) {
	if s.chart == nil || s.authoring {
		return
	}
	if !t.Exists(s.collider) {
		s.collider = commands.Spawn(engine.At(fmath.Vec3{}))
	} else if s.chart == before {
		return
	}
	shape := physics.Shape{Kind: physics.SurfaceShape, Name: surfaceName}
	commands.Insert(s.collider, physics.Collider{Shape: shape, Friction: s.chart.friction, Layers: s.chart.layers})
}

// choose returns the entity whose Terrain counts, and its chart. If that cannot be made, the one in use stays.
func (s *simulation) choose(terrains engine.Query[Terrain], stale bool, refusals engine.Sender[Refused]) (owner engine.Entity, next *chart) {
	if terrains.Has(s.owner) {
		owner = s.owner
	}
	for entity := range terrains.All() {
		if owner == 0 {
			owner = entity
		} else if entity != owner {
			s.refuse(refusals, entity, fmt.Errorf("entity %v: a world has one Terrain, and that of entity %v is in use", entity, owner))
		}
	}
	t, found := terrains.Get(owner)
	if !found {
		return 0, nil
	}
	if t = t.filled(); s.chart != nil && !stale && bytes.Equal(encode(t.code), s.chart.recipe) {
		return owner, s.chart
	}
	next, err := s.builder.build(&t)
	if err != nil {
		s.refuse(refusals, owner, fmt.Errorf("entity %v: its Terrain cannot be made: %w", owner, err))
		return owner, s.chart
	}
	return owner, next
}

// begin starts play on a chart, or on none.
func (s *simulation) begin(c *chart) {
	s.state, s.history = state{chart: c}, history{}
	if c != nil {
		s.land, s.grid = c.land, c.grid.Clone()
		s.doubt(s.grid.Box(), 0)
	}
	s.show()
}

func (s *simulation) show() {
	if s.shown = (voxel.Shown{}); s.chart != nil {
		s.shown.Grid, s.shown.Map = s.grid, s.chart.grid
	}
}

func (s *simulation) refuse(refusals engine.Sender[Refused], source engine.Entity, cause error) {
	s.log.Error("terrain: " + cause.Error())
	refusals.Send(Refused{source, cause.Error()})
}
