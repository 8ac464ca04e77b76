package vulkan

import (
	"math"
	"slices"

	"rengine/engine/fmath"
	"rengine/plugins/render/internal/snapshot"
)

// The view is cut into tiles across and slices in depth, as in shaders/lighting.glsl.
// The slices grow with distance; the first and the last have no outer end.
const (
	tilesX, tilesY, sliceCount = 16, 9, 24
	clusterCount               = tilesX * tilesY * sliceCount
	firstSliceDepth            = 0.5 // metres
	slicesPerDoubling          = 2.5
	sliceBias                  = slicesPerDoubling // -log2(firstSliceDepth) doublings
)

var sliceStarts = func() (starts [sliceCount + 1]float32) {
	for i := 1; i < sliceCount; i++ {
		starts[i] = firstSliceDepth * float32(math.Exp2(float64(i)/slicesPerDoubling))
	}
	starts[sliceCount] = fmath.MaxFloat
	return starts
}()

// A footprint is the tiles that a light reaches in one slice.
type footprint struct {
	light                           uint32
	slice, left, right, top, bottom int
}

// clusters lists the lights that reach each part of a view. It has no cap.
type clusters struct {
	// table holds where each cluster's list starts, one start more, then the lists.
	table      []uint32
	footprints []footprint
}

func (c *clusters) build(v *view, lights []snapshot.Light) {
	c.footprints = c.footprints[:0]
	for i := range lights {
		c.addLight(v, uint32(i), &lights[i])
	}
	c.table = slices.Grow(c.table[:0], clusterCount+1)[:clusterCount+1]
	clear(c.table)
	c.visit(func(cluster int, _ uint32) { c.table[cluster]++ })
	end := uint32(clusterCount + 1)
	for i, count := range c.table {
		end += count
		c.table[i] = end
	}
	// Filling each list from its end leaves its start in the table.
	c.table = slices.Grow(c.table, int(end)-len(c.table))[:end]
	c.visit(func(cluster int, light uint32) {
		c.table[cluster]--
		c.table[c.table[cluster]] = light
	})
}

func (c *clusters) visit(each func(cluster int, light uint32)) {
	for _, f := range c.footprints {
		for y := f.top; y <= f.bottom; y++ {
			for x := f.left; x <= f.right; x++ {
				each(x+tilesX*(y+tilesY*f.slice), f.light)
			}
		}
	}
}

func (c *clusters) addLight(v *view, index uint32, light *snapshot.Light) {
	centre, radius := lightSphere(light)
	centre = centre.Sub(v.Eye)
	x, y, depth := centre.Dot(v.Right), -centre.Dot(v.Up), centre.Dot(v.Forward)
	for slice := range sliceCount {
		near, far := max(sliceStarts[slice], depth-radius, v.Near), min(sliceStarts[slice+1], depth+radius, v.Far)
		if !(near <= far) {
			continue
		}
		gap := fmath.Clamp(depth, near, far) - depth
		across := fmath.Sqrt(max(radius*radius-gap*gap, 0))
		nearHalf, farHalf := v.halfAt(near), v.halfAt(far)
		f := footprint{light: index, slice: slice}
		f.left, f.right = tileRange(x-across, x+across, nearHalf.X, farHalf.X, tilesX)
		f.top, f.bottom = tileRange(y-across, y+across, nearHalf.Y, farHalf.Y, tilesY)
		c.footprints = append(c.footprints, f)
	}
}

// tileRange returns the first and last tile that a span covers at either of two depths.
func tileRange(low, high, nearHalf, farHalf float32, tiles int) (first, last int) {
	tile := func(x float32) int { return fmath.ToInt(fmath.Floor((x + 1) / 2 * float32(tiles))) }
	return max(tile(min(low/nearHalf, low/farHalf)), 0), min(tile(max(high/nearHalf, high/farHalf)), tiles-1)
}

// lightSphere bounds a light, tightly if it is a narrow spot.
func lightSphere(light *snapshot.Light) (centre fmath.Vec3, radius float32) {
	radius = 1 / fmath.Sqrt(light.InverseRange2)
	if light.ConeScale > 0 {
		if cos := -light.ConeBias / light.ConeScale; cos > 0.5 {
			radius /= 2 * cos
			return light.Position.Add(light.Direction.Scale(radius)), radius
		}
	}
	return light.Position, radius
}
