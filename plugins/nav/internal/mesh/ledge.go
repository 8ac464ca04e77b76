package mesh

import "rengine/internal/wire"

// findLedges looks for ways down from the edges of the rectangle in rows, whose first cell is in a column of the field.
func (b *Builder) findLedges(index int, corner, x, z, width, depth int32) {
	edges := [4]struct{ x, z, count int32 }{east: {width - 1, 0, depth}, north: {0, depth - 1, width}, west: {0, 0, depth}, south: {0, 0, width}}
	for side := range Side(4) {
		for n := range edges[side].count {
			cellX, cellZ := edges[side].x+n*int32(side&1), edges[side].z+n*int32(1-side&1)
			if distance, floor := b.jump(b.rows[cellZ][cellX], corner+cellZ*b.field.Width+cellX, side); distance > 0 {
				b.ledges = append(wire.AppendCount(b.ledges, index), byte(x+cellX), byte(z+cellZ), byte(side), byte(distance))
				b.ledges = appendFloat(b.ledges, floor)
			}
		}
	}
}

// jump goes straight on from a span. If the ground ends just past the agent's radius, and it would come
// down within its Drop, jump returns how many cells away it is clear of the wall, and the floor there.
func (b *Builder) jump(start, column int32, side Side) (distance int32, floor float32) {
	shape, edge := &b.shape, start
	for range shape.Radius {
		edge = b.spans[edge].next[side]
	}
	if edge == 0 || b.spans[edge].next[side] != 0 {
		return 0, 0
	}
	stride := side.x() + side.z()*b.field.Width
	top, y, clear := b.spans[edge].floor, b.spans[edge].floor, int32(-1)
	for distance = shape.Radius + 1; distance <= shape.longestDrop(); distance++ {
		floor, _, fits := b.field.Enter(column+distance*stride, y, shape.Step, shape.Height)
		switch {
		case !fits || floor < top-shape.Drop:
			return 0, 0
		case floor < y-shape.Step:
			clear = 0
		case clear < 0:
			return 0, 0
		default:
			clear++
		}
		if y = floor; clear == shape.Radius {
			return distance, floor
		}
	}
	return 0, 0
}
