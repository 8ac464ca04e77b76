package terrain

import (
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/terrain/internal/voxel"
)

// Volume is the resource through which systems ask about the terrain, as the last Step left it. Taken by value
// it is a read, so any number of systems and threads can ask at once, presentation included.
//
// With no terrain all is air. A query that holds NaN finds nothing. None sees falling pieces: physics.Space does.
//
// In a replica (see engine.App.SetReplica) it follows another volume through ApplyHistory and
// ApplyDifference. There it ignores commands, and nothing in it falls or settles by itself.
type Volume struct{ link engine.Link }

func (v Volume) simulation() *simulation {
	found, ok := v.link.To.(*simulation)
	if !ok {
		panic("terrain: this Volume is not the app's; take it as a parameter")
	}
	return found
}

// Exists reports whether there is a terrain.
func (v Volume) Exists() bool { return v.simulation().grid != nil }

// Entity returns the one that holds the terrain's collider, as physics names it in hits and contacts.
func (v Volume) Entity() engine.Entity { return v.simulation().collider }

// Bounds returns the box that the voxels fill.
func (v Volume) Bounds() fmath.AABB {
	if s := v.simulation(); s.grid != nil {
		return s.bounds(s.grid.Box())
	}
	return fmath.EmptyAABB()
}

// VoxelSize returns the edge of a voxel, in metres.
func (v Volume) VoxelSize() float32 { return v.simulation().voxelSize }

// Materials returns a copy of the terrain's, with those that its Models added. A MaterialID is a place here, plus one.
func (v Volume) Materials() []Material {
	if s := v.simulation(); s.grid != nil {
		return slices.Clone(s.materials)
	}
	return nil
}

// Hash depends on the voxels alone, and costs nothing.
func (v Volume) Hash() uint64 {
	if s := v.simulation(); s.grid != nil {
		return s.grid.Hash()
	}
	return 0
}

// Voxel is what the volume holds at a place.
type Voxel struct {
	Material MaterialID
	// Scar is ground that fell and settled. It weighs as its material does, and has a quarter of the strength.
	Scar bool
	// Frozen ground is held up by a Freeze.
	Frozen bool
}

func describe(v voxel.Voxel) Voxel {
	return Voxel{MaterialID(v.Material()), v&voxel.Scar != 0, v&voxel.Frozen != 0}
}

// At returns the ground at a point, or the zero Voxel where Solid is false.
func (v Volume) At(point fmath.Vec3) Voxel {
	if !v.Solid(point) {
		return Voxel{}
	}
	s := v.simulation()
	p := voxel.PointAt(s.toGrid(point))
	if !s.grid.Solid(p) {
		p.Y-- // the floor stands above its voxel's cube
	}
	return describe(s.grid.At(p))
}

// Solid reports whether a point is in the ground. It takes walls and ceilings to the nearest voxel.
func (v Volume) Solid(point fmath.Vec3) bool {
	s := v.simulation()
	return s.grid != nil && usable(point) && s.grid.Inside(s.toGrid(point))
}

// Visible reports whether the line between two points passes through nothing that is Solid.
// It gives the same answer from either end, and is many times cheaper than Raycast.
func (v Volume) Visible(from, to fmath.Vec3) bool {
	s := v.simulation()
	return usable(from) && usable(to) && (s.grid == nil || s.grid.Clear(s.toGrid(from), s.toGrid(to)))
}

// Hit is where a ray met the ground.
type Hit struct {
	// Normal points into the air, at Point.
	Point, Normal fmath.Vec3
	Distance      float32
	Voxel         Voxel
}

// Raycast returns where a ray first enters the surface within a distance. That is the surface which is drawn, and which bodies meet.
func (v Volume) Raycast(origin, direction fmath.Vec3, distance float32) (Hit, bool) {
	s := v.simulation()
	if s.grid == nil || !usable(origin) || !usable(direction) || !(distance > 0) {
		return Hit{}, false
	}
	all := s.bounds(s.grid.Box())
	distance, direction = min(distance, origin.Distance(all.Center())+all.Size().Length()), direction.Normalize()
	net := voxel.BorrowNet()
	defer net.Return()
	hit, found := net.Cast(s.grid, s.toGrid(origin), direction.Scale(distance/s.voxelSize))
	if !found {
		return Hit{}, false
	}
	distance = float32(distance * hit.Fraction)
	return Hit{origin.Add(direction.Scale(distance)), hit.Normal, distance, describe(hit.Voxel)}, true
}

// Floor returns the height of the ground under a point. For a point in the ground, it is that of the top of that ground.
func (v Volume) Floor(point fmath.Vec3) (height float32, found bool) {
	s := v.simulation()
	if s.grid == nil || !usable(point) {
		return 0, false
	}
	p := voxel.PointAt(s.toGrid(point))
	for p.Y = min(p.Y, s.grid.Size.Y); s.grid.Solid(p); {
		p.Y++
	}
	// A point just in the air can be under the smooth surface, so start from as high as there is room.
	for room := 0; room < 2 && !s.grid.Solid(p.Add(voxel.Point{Y: 1})); room++ {
		p.Y++
	}
	hit, found := v.Raycast(fmath.V3(point.X, s.toWorld(p.Center()).Y, point.Z), fmath.V3(0, -1, 0), farthest)
	return hit.Point.Y, found
}

// Columns returns how many columns of voxels there are along X and Z.
// The middle of column (x, z) is at Bounds().Min plus (x+0.5, z+0.5) times VoxelSize.
func (v Volume) Columns() (x, z int) {
	if s := v.simulation(); s.grid != nil {
		return s.grid.Size.X, s.grid.Size.Z
	}
	return 0, 0
}

// Span is unbroken ground in a column.
type Span struct {
	// Bottom and Top are heights in the world. They are finer than a voxel, and the surface runs smoothly from one column's to the next.
	Bottom, Top float32
	// Material and Scar are those at the top.
	Material MaterialID
	Scar     bool
}

// Spans appends those of a column, lowest first. One outside the terrain has none.
func (v Volume) Spans(x, z int, spans []Span) []Span {
	s := v.simulation()
	if s.grid == nil {
		return spans
	}
	var few [8]voxel.Run
	for _, run := range s.grid.Runs(x, z, few[:0]) {
		bottom, top := s.grid.At(voxel.Point{X: x, Y: run.Bottom, Z: z}), s.grid.At(voxel.Point{X: x, Y: run.Top - 1, Z: z})
		spans = append(spans, Span{
			Bottom:   s.origin.Y + float32(s.voxelSize*(float32(run.Bottom)+0.5-bottom.Reach())),
			Top:      s.origin.Y + float32(s.voxelSize*(float32(run.Top)-0.5+top.Reach())),
			Material: MaterialID(top.Material()), Scar: top&voxel.Scar != 0,
		})
	}
	return spans
}

// Measure returns what a command would do if it were applied now, or why it would be refused. It changes nothing.
// It counts no pieces for a Freeze, and takes Settings.CommandWork to be at its greatest.
func (v Volume) Measure(command Command) (Applied, error) {
	s := v.simulation()
	if err := s.admit(command, mostCommandWork); err != nil {
		return Applied{}, err
	}
	p := s.plan(command)
	return s.report(command, &p, nil), nil
}

// Ledger accounts for every kilogram: Map + Filled is always Standing + Loose + Carved + Lost.
// A voxel weighs a whole number of kilograms, at least one. A replica knows only Map and Standing.
type Ledger struct {
	// Map is what there was at the start, and Filled what commands have added.
	Map, Filled int64
	// Standing is in the volume, and Loose is falling or waiting to settle.
	Standing, Loose int64
	// Carved is what commands took away. Lost left the volume, or was a Piece that the game destroyed.
	Carved, Lost int64
}

// Ledger returns the terrain's mass.
func (v Volume) Ledger() Ledger {
	s := v.simulation()
	if s.grid == nil {
		return Ledger{}
	}
	return Ledger{s.chart.mass, s.filled, s.standing(), s.flying + s.massOf(s.pouring), s.carved, s.lost}
}

// Bytes returns the memory that the volume holds, with the map that it started from.
func (v Volume) Bytes() int {
	if s := v.simulation(); s.grid != nil {
		return s.chart.grid.Bytes(nil) + s.grid.Bytes(s.chart.grid) + s.history.size
	}
	return 0
}
