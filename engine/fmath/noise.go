package fmath

// Noise is smooth gradient noise from -1 to 1, with features about one unit across.
// It is 0 at whole coordinates, so sample between them. The zero value is one layer
// with seed 0.
type Noise struct {
	Seed uint64
	// Octaves is the number of layers, each twice as fine and half as strong as the last.
	// It is taken as at least 1 and at most 16.
	Octaves int32
}

// At1 samples the noise along a line, as for a flicker or a camera shake.
func (n Noise) At1(x float32) float32 { return n.layers(Vec3{X: x}, noise1) }

// At2 samples the noise in a plane, as for the height of ground.
func (n Noise) At2(p Vec2) float32 { return n.layers(Vec3{X: p.X, Y: p.Y}, noise2) }

// At3 samples the noise in space, as for caves or wind.
func (n Noise) At3(p Vec3) float32 { return n.layers(p, noise3) }

func (n Noise) layers(p Vec3, layer func(seed uint64, p Vec3) float32) float32 {
	var sum, total float32
	seeds, strength := Rand{n.Seed}, float32(1)
	for range min(max(n.Octaves, 1), 16) {
		sum += float32(strength * layer(seeds.Uint64(), p))
		total += strength
		p, strength = p.Add(p), float32(strength/2)
	}
	return Clamp(sum/total, -1, 1)
}

// Odd multipliers that keep the axes of the lattice apart before mixing.
const (
	strideX = golden
	strideY = 0xc2b2ae3d27d4eb4f
	strideZ = 0xd6e8feb86659fd93
)

// lattice returns the cell that holds x, the offset within it, and the weight of its far side.
// The weight's first two derivatives vanish at both sides, so no seam shows.
func lattice(x float32) (cell uint64, offset, weight float32) {
	floor := Floor(x)
	t := x - floor
	return uint64(ToInt(floor)), t, float32(t * t * t * (float32(t*(float32(t*6)-15)) + 10))
}

func noise1(seed uint64, p Vec3) float32 {
	slope := func(corner uint64) float32 { return float32(float32(int32(mix(corner)>>32)) * 0x1p-30) }
	cell, x, weight := lattice(p.X)
	corner := seed + cell*strideX
	return Lerp(float32(slope(corner)*x), float32(slope(corner+strideX)*(x-1)), weight)
}

// slopes2 are eight directions, none along an axis. Their length, the root of 2, makes the peak 1.
var slopes2 = [8]Vec2{
	{1.306563, 0.541196}, {0.541196, 1.306563}, {-0.541196, 1.306563}, {-1.306563, 0.541196},
	{-1.306563, -0.541196}, {-0.541196, -1.306563}, {0.541196, -1.306563}, {1.306563, -0.541196},
}

func noise2(seed uint64, p Vec3) float32 {
	cellX, x, weightX := lattice(p.X)
	cellY, y, weightY := lattice(p.Y)
	edge := func(corner uint64, y float32) float32 {
		near, far := slopes2[mix(corner)>>61], slopes2[mix(corner+strideX)>>61]
		return Lerp(near.Dot(Vec2{x, y}), far.Dot(Vec2{x - 1, y}), weightX)
	}
	corner := seed + cellX*strideX + cellY*strideY
	return Lerp(edge(corner, y), edge(corner+strideY, y-1), weightY)
}

// slopes3 point at the middles of a cube's twelve edges.
var slopes3 = [12]Vec3{
	{0, 1, 1}, {0, 1, -1}, {0, -1, 1}, {0, -1, -1},
	{1, 0, 1}, {1, 0, -1}, {-1, 0, 1}, {-1, 0, -1},
	{1, 1, 0}, {1, -1, 0}, {-1, 1, 0}, {-1, -1, 0},
}

func noise3(seed uint64, p Vec3) float32 {
	const peak = 1.0364 // the most that these slopes can add up to
	cellX, x, weightX := lattice(p.X)
	cellY, y, weightY := lattice(p.Y)
	cellZ, z, weightZ := lattice(p.Z)
	edge := func(corner uint64, y, z float32) float32 {
		near, far := slopes3[mix(corner)>>32*12>>32], slopes3[mix(corner+strideX)>>32*12>>32]
		return Lerp(near.Dot(Vec3{x, y, z}), far.Dot(Vec3{x - 1, y, z}), weightX)
	}
	face := func(corner uint64, z float32) float32 {
		return Lerp(edge(corner, y, z), edge(corner+strideY, y-1, z), weightY)
	}
	corner := seed + cellX*strideX + cellY*strideY + cellZ*strideZ
	return Lerp(face(corner, z), face(corner+strideZ, z-1), weightZ) / peak
}
