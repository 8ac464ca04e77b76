package nav

import (
	"cmp"
	"fmt"
	"math"

	"rengine/engine/fmath"
	"rengine/plugins/nav/internal/mesh"
	"rengine/plugins/nav/internal/route"
	"rengine/plugins/nav/internal/solid"
)

// Settings is the resource that tunes navigation. A field of zero counts as its default.
type Settings struct {
	// CellSize is the width of the cells that the ground is sampled in, from 0.125 to 4 metres. The default is
	// the terrain's voxel size, kept from 0.25 to 0.5, or without terrain 0.25. A tile is 32 cells wide.
	CellSize float32 `rengine:"min=0,max=4"`
	// Bounds limits where ground is looked for, in X and Z. The default is the terrain, and 512 m each way from the origin.
	Bounds fmath.AABB
	// Mask has a bit for each physics layer whose static colliders count; zero is all.
	Mask uint32
	// MaterialCosts says, by terrain.MaterialID, how many metres of plain ground one metre of each is worth, from 1 to 30.
	MaterialCosts []float32
	// Profiles have their ground kept ready, whether or not an agent has them.
	Profiles []Profile
	// Patience is how many seconds an agent is Stuck before it squeezes by those that are on their way to other goals,
	// and overlaps them. With a negative one it never does, and two crowds can block each other for good.
	Patience float32 `rengine:"default=6"`
	// TileBudget is how many tiles are rebuilt in a tick. The rest wait their turn.
	TileBudget int `rengine:"default=4,min=0"`
	// SearchBudget is about how many patches of ground searches look at in a tick. It is at least 512. The rest wait their turn.
	SearchBudget int `rengine:"default=4096,min=0"`
}

func (s *Settings) patience() float32 { return cmp.Or(s.Patience, 6) }
func (s *Settings) tileBudget() int   { return cmp.Or(s.TileBudget, 4) }
func (s *Settings) searchBudget() int {
	return max(cmp.Or(s.SearchBudget, 4096), route.LargestStep)
}

const (
	mostCost     = 30
	mostTiles    = 1 << 18
	mostPatience = 1000 // seconds, which an agent can count
)

// mendSettings resets each field that cannot be used.
func (s *simulation) mendSettings(settings *Settings) {
	const remedy = "it is set to its default"
	if size := settings.CellSize; size != 0 && !between(size, 0.125, 4) {
		s.refuse(0, checkRanges(limit{"Settings.CellSize", size, 0.125, 4}), remedy)
		settings.CellSize = 0
	}
	if box := settings.Bounds; !within(box.Min, mostDistance) || !within(box.Max, mostDistance) || box.Empty() {
		s.refuse(0, fmt.Errorf("Settings.Bounds is %v, and must run from Min to Max within %d m of the origin", box, mostDistance), remedy)
		settings.Bounds = fmath.AABB{}
	}
	for i, cost := range settings.MaterialCosts {
		if cost != 0 && !between(cost, 1, mostCost) {
			s.refuse(0, checkRanges(limit{fmt.Sprintf("Settings.MaterialCosts[%d]", i), cost, 1, mostCost}), remedy)
			settings.MaterialCosts[i] = 0
		}
	}
	if !between(settings.Patience, -mostPatience, mostPatience) {
		s.refuse(0, checkRanges(limit{"Settings.Patience", settings.Patience, -mostPatience, mostPatience}), remedy)
		settings.Patience = 0
	}
	if settings.TileBudget < 0 || settings.SearchBudget < 0 {
		s.refuse(0, fmt.Errorf("Settings has a negative budget (%d tiles, %d for searches)", settings.TileBudget, settings.SearchBudget), remedy)
		settings.TileBudget, settings.SearchBudget = max(settings.TileBudget, 0), max(settings.SearchBudget, 0)
	}
}

// packCost is for a cost that is zero or in range.
func packCost(cost float32) uint8 {
	return uint8(max(min(float32(cost*solid.PlainCost)+0.5, mostCost*solid.PlainCost), solid.PlainCost))
}

// grid is how the world is cut into tiles. If it changes, all meshes start again.
type grid struct {
	cell      float32
	baseline  int32
	low, high mesh.Key
}

// chooseGrid also reports whether the bounds had too many tiles, and were cut down round their middle.
func chooseGrid(settings *Settings, from *source) (g grid, clipped bool) {
	const plainReach = 512
	g.cell = cmp.Or(settings.CellSize, 0.25)
	bounds := fmath.AABBAround(fmath.Vec3{}, fmath.V3(2*plainReach-0.1, 0, 2*plainReach-0.1))
	if box, voxel := from.terrain(); voxel > 0 {
		g.cell, bounds = cmp.Or(settings.CellSize, fmath.Clamp(voxel, 0.25, 0.5)), bounds.Union(box)
		g.baseline = int32(min(max(fmath.ToInt(fmath.Round(float32(2*voxel)/g.cell)), 1), 4))
	}
	if settings.Bounds != (fmath.AABB{}) {
		bounds = settings.Bounds
	}
	g.low, g.high = g.keyAt(bounds.Min.XZ()), g.keyAt(bounds.Max.XZ())
	if clipped = int(g.high.X-g.low.X+1)*int(g.high.Z-g.low.Z+1) > mostTiles; clipped {
		const half = 256
		middle := g.keyAt(bounds.Center().XZ())
		g.low = mesh.Key{X: max(g.low.X, middle.X-half), Z: max(g.low.Z, middle.Z-half)}
		g.high = mesh.Key{X: min(g.high.X, middle.X+half-1), Z: min(g.high.Z, middle.Z+half-1)}
	}
	return g, clipped
}

func (g *grid) keyAt(p fmath.Vec2) mesh.Key {
	return mesh.KeyOf(solid.Column(p.X, g.cell), solid.Column(p.Y, g.cell))
}

func (g *grid) has(key mesh.Key) bool {
	return key.X >= g.low.X && key.X <= g.high.X && key.Z >= g.low.Z && key.Z <= g.high.Z
}

// recipe is a hash of the settings that change what tiles hold.
func (s *Settings) recipe() uint64 {
	hash := uint64(s.Mask)
	for _, cost := range s.MaterialCosts {
		hash = mix(hash, uint64(math.Float32bits(cost)))
	}
	return hash
}

func mix(hash, value uint64) uint64 {
	hash = (hash ^ value) * 0x9e3779b97f4a7c15
	return hash ^ hash>>29 + 1
}
