// Package voxel owns the terrain's volume: its chunks, their edits and stored forms, and the
// surface that collision, rays and meshes share. It works in voxels, and knows nothing of the engine.
//
//rengine:simulation
package voxel

// Voxel is a material, a depth and two marks. Air is zero in all of them.
//
// The depth is how far the surface lies from the voxel's centre on any side that is open to the
// air, in sixteenths of a voxel. It shapes the surface alone: a voxel is solid, and weighs the same, at any depth.
type Voxel uint16

// The marks, and the number of bits in use.
const (
	Air    Voxel = 0
	Scar   Voxel = 1 << 12
	Frozen Voxel = 1 << 13
	Bits         = 14
)

// Depths. At Half the surface is the voxel's own face.
const (
	Shallowest = 1
	Half       = 8
	Deepest    = 15
	depthUnit  = 16
)

// Make returns a solid voxel. The depth is clamped.
func Make(material uint8, depth int) Voxel { return Voxel(material).WithDepth(depth) }

// Material is zero for air.
func (v Voxel) Material() uint8 { return uint8(v) }

// Depth is in sixteenths of a voxel.
func (v Voxel) Depth() int { return int(v >> 8 & 15) }

// Reach is the depth in voxels.
func (v Voxel) Reach() float32 { return float32(float32(v.Depth()) / depthUnit) }

// WithDepth clamps the depth.
func (v Voxel) WithDepth(depth int) Voxel {
	return v&^(15<<8) | Voxel(min(max(depth, Shallowest), Deepest))<<8
}

// WithMaterial keeps the depth and the marks.
func (v Voxel) WithMaterial(material uint8) Voxel { return v&^255 | Voxel(material) }

// Valid reports whether a stored voxel is air, or one of the first count materials.
func (v Voxel) Valid(count int) bool {
	return v == Air || v < 1<<Bits && v.Material() > 0 && int(v.Material()) <= count && v.Depth() > 0
}

// DepthOf rounds a distance in voxels to a depth.
func DepthOf(distance float32) int {
	return int(min(max(float32(distance*depthUnit)+0.5, Shallowest), Deepest))
}

// Point is the place of a voxel. Its cube runs from there to one more on each axis.
type Point struct{ X, Y, Z int }

// Add returns the sum.
func (p Point) Add(o Point) Point { return Point{p.X + o.X, p.Y + o.Y, p.Z + o.Z} }

// Sub returns the difference.
func (p Point) Sub(o Point) Point { return Point{p.X - o.X, p.Y - o.Y, p.Z - o.Z} }

// Sides are the steps to a voxel's six neighbours.
var Sides = [6]Point{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}

// Box is the voxels from Min up to, and not including, Max. The zero Box is empty.
type Box struct{ Min, Max Point }

// Empty reports whether it holds no voxel.
func (b Box) Empty() bool { return b.Min.X >= b.Max.X || b.Min.Y >= b.Max.Y || b.Min.Z >= b.Max.Z }

// Count returns the number of voxels in it.
func (b Box) Count() int {
	if b.Empty() {
		return 0
	}
	size := b.Max.Sub(b.Min)
	return size.X * size.Y * size.Z
}

// Contains reports whether a voxel is in it.
func (b Box) Contains(p Point) bool {
	return p.X >= b.Min.X && p.X < b.Max.X && p.Y >= b.Min.Y && p.Y < b.Max.Y && p.Z >= b.Min.Z && p.Z < b.Max.Z
}

// Grow moves each side out.
func (b Box) Grow(by int) Box { return Box{b.Min.Sub(Point{by, by, by}), b.Max.Add(Point{by, by, by})} }

// Clip returns what two boxes share.
func (b Box) Clip(o Box) Box {
	return Box{
		Point{max(b.Min.X, o.Min.X), max(b.Min.Y, o.Min.Y), max(b.Min.Z, o.Min.Z)},
		Point{min(b.Max.X, o.Max.X), min(b.Max.Y, o.Max.Y), min(b.Max.Z, o.Max.Z)},
	}
}

// Union returns the box around both.
func (b Box) Union(o Box) Box {
	if b.Empty() {
		return o
	} else if o.Empty() {
		return b
	}
	return Box{
		Point{min(b.Min.X, o.Min.X), min(b.Min.Y, o.Min.Y), min(b.Min.Z, o.Min.Z)},
		Point{max(b.Max.X, o.Max.X), max(b.Max.Y, o.Max.Y), max(b.Max.Z, o.Max.Z)},
	}
}

// Include returns the box around b and a voxel.
func (b Box) Include(p Point) Box { return b.Union(Box{p, p.Add(Point{1, 1, 1})}) }

// All yields its voxels in the order of their cells: up each column, then along X, then along Z.
func (b Box) All(yield func(Point) bool) {
	for z := b.Min.Z; z < b.Max.Z; z++ {
		for x := b.Min.X; x < b.Max.X; x++ {
			for y := b.Min.Y; y < b.Max.Y; y++ {
				if !yield(Point{x, y, z}) {
					return
				}
			}
		}
	}
}

// Cell is a voxel with its place. Cells sort by Z, then X, then Y.
type Cell uint64

// The most voxels along a side of a grid, upwards, and in all.
const (
	MaxWidth  = 1 << widthBits
	MaxHeight = 1 << heightBits
	MaxCount  = 1 << 29

	widthBits  = 12
	heightBits = 10
)

// CellAt takes a place within MaxWidth and MaxHeight.
func CellAt(p Point, v Voxel) Cell {
	return Cell((p.Z<<widthBits|p.X)<<heightBits|p.Y)<<16 | Cell(v)
}

// Point returns its place.
func (c Cell) Point() Point {
	return Point{int(c >> (16 + heightBits) & (MaxWidth - 1)), int(c >> 16 & (MaxHeight - 1)), int(c >> (16 + heightBits + widthBits))}
}

// Voxel returns what is there.
func (c Cell) Voxel() Voxel { return Voxel(c) }

// Mix scrambles a number, so that near ones give unrelated results.
func Mix(x uint64) uint64 {
	x = (x ^ x>>32) * 0xd6e8feb86659fd93
	x = (x ^ x>>32) * 0xd6e8feb86659fd93
	return x ^ x>>32
}
