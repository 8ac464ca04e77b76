package voxel

import "rengine/engine/fmath"

// A walk follows a segment through the unit squares under it, and gives the part of it that is over each.
type walk struct {
	x, z, stepX, stepZ int
	// nextX and nextZ are the fractions at which it next crosses a line, and strideX and strideZ those between lines.
	nextX, nextZ, strideX, strideZ float32
	enter, end                     float32
}

// newWalk starts on the part of a segment that is within a box.
func newWalk(from, motion fmath.Vec3, within fmath.AABB) (w walk, found bool) {
	w.end = 1
	clip := func(from, motion, low, high float32) {
		if motion != 0 {
			a, b := (low-from)/motion, (high-from)/motion
			w.enter, w.end = max(w.enter, min(a, b)), min(w.end, max(a, b))
		} else if from < low || from > high {
			w.end = -1
		}
	}
	clip(from.X, motion.X, within.Min.X, within.Max.X)
	clip(from.Y, motion.Y, within.Min.Y, within.Max.Y)
	clip(from.Z, motion.Z, within.Min.Z, within.Max.Z)
	if !(w.enter <= w.end) {
		return w, false
	}
	w.x, w.stepX, w.nextX, w.strideX = startAxis(from.X, motion.X, w.enter)
	w.z, w.stepZ, w.nextZ, w.strideZ = startAxis(from.Z, motion.Z, w.enter)
	return w, true
}

func startAxis(from, motion, enter float32) (cell, step int, next, stride float32) {
	cell = Floor(from + float32(motion*enter))
	switch {
	case motion > 1e-6:
		return cell, 1, (float32(cell+1) - from) / motion, 1 / motion
	case motion < -1e-6:
		return cell, -1, (float32(cell) - from) / motion, -1 / motion
	}
	return cell, 0, 2, 0
}

// leave returns the fraction at which the segment leaves the square, or ends.
func (w *walk) leave() float32 {
	leave := w.end
	if w.nextX < leave {
		leave = w.nextX
	}
	if w.nextZ < leave {
		leave = w.nextZ
	}
	return leave
}

func (w *walk) advance(leave float32) bool {
	if w.enter = leave; w.nextX < w.nextZ {
		w.x, w.nextX = w.x+w.stepX, w.nextX+w.strideX
	} else {
		w.z, w.nextZ = w.z+w.stepZ, w.nextZ+w.strideZ
	}
	return leave < w.end
}

// Clear reports whether a segment passes through no solid voxel. The answer is the same from either end.
// It takes voxels as cubes, except that the top of the ground has its true height.
func (g *Grid) Clear(from, to fmath.Vec3) bool {
	if to.X < from.X || to.X == from.X && (to.Z < from.Z || to.Z == from.Z && to.Y < from.Y) {
		from, to = to, from
	}
	motion := to.Sub(from)
	w, more := newWalk(from, motion, fmath.AABB{Max: g.Size.Vec()})
	for enter := from.Y + float32(motion.Y*w.enter); more; {
		fraction := w.leave()
		leave := from.Y + float32(motion.Y*fraction)
		low, high := enter, leave
		if motion.Y < 0 {
			low, high = leave, enter
		}
		if top := g.Top(w.x, w.z); low < float32(top)+0.5 && g.blocks(w.x, w.z, low, high) {
			return false
		}
		enter, more = leave, w.advance(fraction)
	}
	return true
}

// blocks reports whether a column is solid anywhere between two heights.
func (g *Grid) blocks(x, z int, low, high float32) bool {
	for p, last := (Point{x, Floor(low - 0.5), z}), Floor(high); p.Y <= last; p.Y++ {
		if g.Solid(p) && (g.Solid(Point{x, p.Y + 1, z}) || low < float32(p.Y)+0.5+g.At(p).Reach()) && (p.Y < last || float32(p.Y) <= high) {
			return true
		}
	}
	return false
}

// Inside reports whether a place is in the terrain, as Clear sees it.
func (g *Grid) Inside(at fmath.Vec3) bool { return g.blocks(Floor(at.X), Floor(at.Z), at.Y, at.Y) }

// Hit is where a segment enters the surface.
type Hit struct {
	Fraction float32
	Normal   fmath.Vec3
	Voxel    Voxel
}

// Cast returns the first triangle that a segment meets from its front.
//
// The surface lies within the cubes between voxels' centres that have both solid and air at their
// corners. So the segment walks those cubes, and only there are triangles made.
func (n *Net) Cast(g *Grid, from, motion fmath.Vec3) (hit Hit, found bool) {
	const slack = 1e-3
	shifted := from.Add(fmath.V3(0.5, 0.5, 0.5)) // so that cube (x, y, z) has the knot of that corner
	w, more := newWalk(shifted, motion, fmath.AABB{Max: g.Size.Add(Point{1, 1, 1}).Vec()})
	hit.Fraction = 1
	for more && w.enter <= hit.Fraction {
		leave := w.leave()
		a, b := from.Add(motion.Scale(w.enter)), from.Add(motion.Scale(leave))
		// A steep segment passes many cubes over one square. It takes them in its own order, up to the first hit.
		y, last, step := Floor(a.Y+0.5), Floor(b.Y+0.5), 1
		roof := max(g.Top(w.x-1, w.z-1), g.Top(w.x, w.z-1), g.Top(w.x-1, w.z), g.Top(w.x, w.z))
		if y > last {
			y, step = min(y, roof), -1
		} else {
			last = min(last, roof)
		}
		for ; (last-y)*step >= 0; y += step {
			if !g.knotted(Point{w.x, y, w.z}) {
				continue
			}
			box := fmath.AABB{Min: a.Min(b), Max: a.Max(b)}
			box.Min.Y, box.Max.Y = max(box.Min.Y, float32(y)-0.5), min(box.Max.Y, float32(y)+0.5)
			box = box.Grow(slack)
			n.Triangles(g, box, func(a, b, c fmath.Vec3, v Voxel) {
				if fraction, normal, met := meet(from, motion, a, b, c); met && fraction <= hit.Fraction {
					hit, found = Hit{fraction, normal, v}, true
				}
			})
			if found && box.Contains(from.Add(motion.Scale(hit.Fraction))) {
				break
			}
		}
		more = w.advance(leave)
	}
	hit.Normal = hit.Normal.Normalize()
	return hit, found
}

// knotted reports whether the voxels at a corner are both solid and air.
func (g *Grid) knotted(corner Point) bool {
	some, every := uint64(0), uint64(3)
	for i := range 4 {
		mask := g.solidBits(corner.Sub(Point{i & 1, 1, i >> 1}), 2)
		some, every = some|mask, every&mask
	}
	return some != 0 && every != 3
}

// meet tests a segment against the front of a triangle, whose edges are widened a little so that no seam leaks.
func meet(from, motion, a, b, c fmath.Vec3) (fraction float32, normal fmath.Vec3, met bool) {
	const widening = 1e-3
	normal = b.Sub(a).Cross(c.Sub(a))
	closing := normal.Dot(motion)
	if closing >= 0 {
		return 0, normal, false
	}
	fraction = normal.Dot(a.Sub(from)) / closing
	if fraction < 0 || fraction > 1 {
		return 0, normal, false
	}
	at, least := from.Add(motion.Scale(fraction)), float32(-widening*normal.LengthSquared())
	within := func(p, q fmath.Vec3) bool { return q.Sub(p).Cross(at.Sub(p)).Dot(normal) >= least }
	return fraction, normal, within(a, b) && within(b, c) && within(c, a)
}
