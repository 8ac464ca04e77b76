package terrain

import (
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/terrain/internal/voxel"
)

// A generator fills a grid from a Ground. Saved games hold only their difference from
// what it makes, so its results must never change: TestGeneratorsArePinned guards them.
type generator struct {
	*Ground
	land      *land
	heightmap *asset.Texture
	// heights has that of each column, in voxels.
	heights []float32
	// soil, rock, crystal and bedrock are the materials, or the last one where the terrain has fewer.
	soil, rock, crystal, bedrock uint8
	packer                       voxel.Packer
	block                        voxel.Block
	tunnelA, tunnelB, vein       lattice
}

func generate(l *land, ground *Ground, heightmap *asset.Texture) {
	id := func(m MaterialID) uint8 { return uint8(min(int(m), len(l.materials))) }
	g := &generator{Ground: ground, land: l, heightmap: heightmap, soil: id(Soil), rock: id(Rock), crystal: id(Crystal), bedrock: id(Bedrock)}
	size := l.grid.Size
	g.heights = make([]float32, size.X*size.Z)
	for i := range g.heights {
		g.heights[i] = fmath.Clamp(g.heightAt(i%size.X, i/size.X)/l.voxelSize, 0, float32(size.Y))
	}
	numbers := make([]int, l.grid.Len())
	for i := range numbers {
		numbers[i] = i
	}
	l.grid.Replace(numbers, func(number int) *voxel.Chunk { return g.chunk(l.grid.ChunkBox(number)) })
}

// fromMiddle returns a place of the grid in metres from the middle of its bottom.
func (g *generator) fromMiddle(p fmath.Vec3) fmath.Vec3 {
	return p.Sub(g.land.grid.Size.Vec().Mul(fmath.V3(0.5, 0, 0.5))).Scale(g.land.voxelSize)
}

// mirrored samples noise, and for a mirrored map joins it with that at the opposite place.
func (g *generator) mirrored(p fmath.Vec3, sample func(fmath.Vec3) float32) float32 {
	if !g.Mirror {
		return sample(p)
	}
	return float32((sample(p) + sample(fmath.V3(-p.X, p.Y, -p.Z))) * 0.7) // about 1/√2, which keeps the spread
}

func (g *generator) heightAt(x, z int) float32 {
	center, size := voxel.Point{X: x, Z: z}.Center(), g.land.grid.Size
	height, u, v := g.Height, center.X/float32(size.X), center.Z/float32(size.Z)
	if g.Hills > 0 {
		noise := fmath.Noise{Seed: g.Seed, Octaves: 4}
		round := g.mirrored(g.fromMiddle(center), func(p fmath.Vec3) float32 {
			return float32(2 * noise.At2(p.XZ().Scale(1/g.HillWidth).Add(fmath.V2(0.37, 0.61))))
		})
		height += float32(g.Hills * fmath.Lerp(round, 0.8-float32(2*fmath.Abs(round)), g.Ridges))
	}
	if t := g.heightmap; t != nil {
		height += float32(g.HeightmapScale * stretch(t.Width, t.Height, u, v, t.Level))
	}
	if width := int(g.HeightsWidth); len(g.Heights) > 0 {
		height += stretch(width, len(g.Heights)/width, u, v, func(x, y int) float32 { return g.Heights[y*width+x] })
	}
	if g.Terraces >= 0.01 {
		level := fmath.Floor(height / g.Terraces)
		rise := height/g.Terraces - level
		height = float32(g.Terraces * (level + fmath.Lerp(fmath.Smoothstep(0.38, 0.62, rise), rise, 0.15)))
	}
	return height
}

// stretch samples a table of values smoothly. Each lies at the middle of its own share of the unit square.
func stretch(width, height int, u, v float32, value func(x, y int) float32) float32 {
	place := func(count int, at float32) (low, high int, weight float32) {
		at = fmath.Clamp(float32(at*float32(count))-0.5, 0, float32(count-1))
		low = voxel.Floor(at)
		return low, min(low+1, count-1), at - float32(low)
	}
	left, right, across := place(width, u)
	top, bottom, down := place(height, v)
	return fmath.Lerp(fmath.Lerp(value(left, top), value(right, top), across), fmath.Lerp(value(left, bottom), value(right, bottom), across), down)
}

// height takes any column, and gives those outside the map the height of its edge.
func (g *generator) height(x, z int) float32 {
	size := g.land.grid.Size
	return g.heights[min(max(z, 0), size.Z-1)*size.X+min(max(x, 0), size.X-1)]
}

func (g *generator) chunk(whole voxel.Box) *voxel.Chunk {
	box, lowest, highest := whole.Clip(g.land.grid.Box()), float32(fmath.MaxFloat), float32(0)
	for z := box.Min.Z - 1; z <= box.Max.Z; z++ {
		for x := box.Min.X - 1; x <= box.Max.X; x++ {
			lowest, highest = min(lowest, g.height(x, z)), max(highest, g.height(x, z))
		}
	}
	scale := 1 / g.land.voxelSize
	if topFor(highest) <= box.Min.Y {
		return g.packer.Uniform(voxel.Air)
	} else if box == whole && g.Caves+g.Crystal == 0 && float32(box.Min.Y) >= float32(g.Bedrock*scale) && float32(box.Max.Y+2) < lowest-float32(g.Soil*scale) {
		return g.packer.Uniform(voxel.Make(g.rock, voxel.Deepest))
	}
	if g.Caves > 0 {
		g.sample(&g.tunnelA, whole.Min, 1, fmath.V3(1.0/26, 1.0/20, 1.0/26))
		g.sample(&g.tunnelB, whole.Min, 2, fmath.V3(1.0/40, 1.0/11, 1.0/40))
	}
	if g.Crystal > 0 {
		g.sample(&g.vein, whole.Min, 3, fmath.V3(1.0/7, 1.0/5, 1.0/7))
	}
	clear(g.block[:])
	for z := box.Min.Z; z < box.Max.Z; z++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			g.column(voxel.Point{X: x, Y: box.Min.Y, Z: z}, box.Max.Y)
		}
	}
	return g.packer.Pack(&g.block)
}

func (g *generator) column(at voxel.Point, end int) {
	height := g.height(at.X, at.Z)
	west, east, north, south := g.height(at.X-1, at.Z), g.height(at.X+1, at.Z), g.height(at.X, at.Z-1), g.height(at.X, at.Z+1)
	drop, bedrock, soil := height-min(west, east, north, south), g.Bedrock/g.land.voxelSize, height-g.Soil/g.land.voxelSize
	if underCliff := max(west, east, north, south) > height+1.1; underCliff || g.Soil == 0 {
		soil = height + 1
	}
	for end = min(end, topFor(height)); at.Y < end; at.Y++ {
		v := voxel.Make(g.rock, depthUnder(height, drop, at.Y))
		switch center := float32(at.Y) + 0.5; {
		case center < bedrock:
			v = v.WithMaterial(g.bedrock)
		case center > soil:
			v = g.hollow(at, v.WithMaterial(g.soil))
		case g.Crystal > 0 && g.vein.at(at) > 0.62-float32(0.45*g.Crystal):
			v = g.hollow(at, v.WithMaterial(g.crystal))
		default:
			v = g.hollow(at, v)
		}
		g.block[voxel.Index(at)] = v
	}
}

// hollow cuts the caves, which run where two fields of noise are both near zero.
func (g *generator) hollow(at voxel.Point, v voxel.Voxel) voxel.Voxel {
	if g.Caves == 0 {
		return v
	}
	const metresAUnit = 15
	distance := (float32(fmath.V2(g.tunnelA.at(at), g.tunnelB.at(at)).Length()*metresAUnit) - 0.8 - float32(2*g.Caves)) / g.land.voxelSize
	if distance < 0 {
		return voxel.Air
	}
	return v.WithDepth(min(v.Depth(), voxel.DepthOf(distance)))
}

// A lattice holds noise at every fourth corner of a chunk's voxels, which is 33 times cheaper than at each.
type lattice [5][5][5]float32

func (g *generator) sample(l *lattice, corner voxel.Point, stream uint64, frequency fmath.Vec3) {
	noise := fmath.Noise{Seed: voxel.Mix(g.Seed + stream)}
	for p := range (voxel.Box{Max: voxel.Point{X: 5, Y: 5, Z: 5}}).All {
		l[p.Z][p.X][p.Y] = g.mirrored(g.fromMiddle(corner.Vec().Add(p.Vec().Scale(4))), func(p fmath.Vec3) float32 {
			return noise.At3(p.Mul(frequency).Add(fmath.V3(0.37, 0.23, 0.61)))
		})
	}
}

func (l *lattice) at(p voxel.Point) float32 {
	weights := [4]float32{0.125, 0.375, 0.625, 0.875}
	x, y, z := p.X>>2&3, p.Y>>2&3, p.Z>>2&3
	plane := func(z int) float32 {
		return fmath.Lerp(fmath.Lerp(l[z][x][y], l[z][x][y+1], weights[p.Y&3]), fmath.Lerp(l[z][x+1][y], l[z][x+1][y+1], weights[p.Y&3]), weights[p.X&3])
	}
	return fmath.Lerp(plane(z), plane(z+1), weights[p.Z&3])
}
