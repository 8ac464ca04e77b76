package kernel

import "rengine/engine/fmath"

// This file meets a box with another or with a triangle, all in the first box's frame.

// polygon is convex. A triangle repeats a corner.
type polygon struct{ A, B, C, D vec3 }

// Faces are preferred to edges by this much, in metres, so that a resting contact keeps its normal.
const (
	faceBias = 0.0005
	edgeBias = 0.004
)

func better(best nearest, normal vec3, gap, bias float32) nearest {
	if gap > best.Gap+bias {
		return nearest{Normal: normal, Gap: gap}
	}
	return best
}

// boxAxis returns the way from another box to this one, of all that could part them, with the widest gap.
func boxAxis(half, center, otherHalf vec3, axes basis, margin float32) nearest {
	best := nearest{Gap: -apart}
	x := axes.X.Scale(otherHalf.X)
	y := axes.Y.Scale(otherHalf.Y)
	z := axes.Z.Scale(otherHalf.Z)
	seen := vec3{X: center.Dot(axes.X), Y: center.Dot(axes.Y), Z: center.Dot(axes.Z)}
	gaps := seen.Abs().Sub(otherHalf).Sub(vec3{X: half.Dot(axes.X.Abs()), Y: half.Dot(axes.Y.Abs()), Z: half.Dot(axes.Z.Abs())})
	best = better(best, axes.Y.Scale(-sign(seen.Y)), gaps.Y, 0)
	best = better(best, axes.X.Scale(-sign(seen.X)), gaps.X, 0)
	best = better(best, axes.Z.Scale(-sign(seen.Z)), gaps.Z, 0)
	gaps = center.Abs().Sub(half).Sub(x.Abs().Add(y.Abs()).Add(z.Abs()))
	best = better(best, vec3{Y: -sign(center.Y)}, gaps.Y, faceBias)
	best = better(best, vec3{X: -sign(center.X)}, gaps.X, faceBias)
	best = better(best, vec3{Z: -sign(center.Z)}, gaps.Z, faceBias)
	if best.Gap > margin {
		return best
	}
	edges := nearest{Gap: -apart}
	edge := axes.X
	for j := 0; j < 3; j++ {
		own := vec3{X: 1}
		for k := 0; k < 3; k++ {
			n := own.Cross(edge)
			if n.Dot(n) > 1e-3 {
				scale := 1 / norm(n)
				along := center.Dot(n)
				gap := fmath.Abs(along) - half.Dot(n.Abs()) - fmath.Abs(x.Dot(n)) - fmath.Abs(y.Dot(n)) - fmath.Abs(z.Dot(n))
				edges = better(edges, n.Scale(float32(-sign(along)*scale)), float32(gap*scale), 0)
			}
			own = cycled(own)
		}
		edge = axes.Y
		if j == 1 {
			edge = axes.Z
		}
	}
	return better(best, edges.Normal, edges.Gap, edgeBias)
}

// boxFace returns the face of a box that looks most along a normal.
func boxFace(center, half vec3, axes basis, normal vec3) polygon {
	facing := vec3{X: normal.Dot(axes.X), Y: normal.Dot(axes.Y), Z: normal.Dot(axes.Z)}
	out := axes.Z.Scale(float32(half.Z * sign(facing.Z)))
	u := axes.X.Scale(half.X)
	v := axes.Y.Scale(half.Y)
	switch dominant(facing) {
	case 1:
		u = axes.Z.Scale(half.Z)
		out = axes.X.Scale(float32(half.X * sign(facing.X)))
	case 2:
		v = axes.Z.Scale(half.Z)
		out = axes.Y.Scale(float32(half.Y * sign(facing.Y)))
	}
	middle := center.Add(out)
	return polygon{A: middle.Add(u).Add(v), B: middle.Sub(u).Add(v), C: middle.Sub(u).Sub(v), D: middle.Add(u).Sub(v)}
}

// dominant returns the shift that brings a vector's largest component to Z.
func dominant(v vec3) uint32 {
	size := v.Abs()
	if size.X > size.Y && size.X > size.Z {
		return 1
	}
	if size.Y > size.Z {
		return 2
	}
	return 0
}

// triangleAxis is boxAxis for a triangle. Only a sharp edge may push sideways.
func triangleAxis(half vec3, t polygon, sharp uint32) nearest {
	face := unit(t.B.Sub(t.A).Cross(t.C.Sub(t.A)))
	best := nearest{Normal: face, Gap: -t.A.Dot(face) - half.Dot(face.Abs())}
	sides := nearest{Gap: -apart}
	for edge := uint32(0); edge < 3; edge++ {
		if sharp>>edge&1 != 0 {
			along := unit(t.B.Sub(t.A))
			outward := along.Cross(face)
			own := vec3{X: 1}
			for k := 0; k < 6; k++ {
				n := own
				if k >= 3 {
					n = own.Cross(along)
				}
				if n.Dot(n) > 1e-3 {
					n = unit(n).Scale(sign(n.Dot(outward)))
					sides = better(sides, n, -most(t.A.Dot(n), most(t.B.Dot(n), t.C.Dot(n)))-half.Dot(n.Abs()), 0)
				}
				own = cycled(own)
			}
		}
		t = polygon{A: t.B, B: t.C, C: t.A}
	}
	return better(best, sides.Normal, sides.Gap, edgeBias)
}

// picks holds the points that lie farthest towards each corner of a face, as (x, y, gap).
type picks struct {
	Points polygon
	Scores fmath.Vec4
	// Weights make the face square, and favour what is deep.
	Weights vec3
	Margin  float32
}

func offer(to *picks, p vec3) {
	if p.Z > to.Margin {
		return
	}
	scaled := p.Mul(to.Weights)
	// The directions are skewed, so that the usual boxes at 0 and 45 degrees give no ties.
	first := scaled.X + float32(0.6*scaled.Y)
	second := scaled.Y - float32(0.6*scaled.X)
	if first-scaled.Z > to.Scores.X+1e-6 {
		to.Scores.X = first - scaled.Z
		to.Points.A = p
	}
	if -first-scaled.Z > to.Scores.Y+1e-6 {
		to.Scores.Y = -first - scaled.Z
		to.Points.B = p
	}
	if second-scaled.Z > to.Scores.Z+1e-6 {
		to.Scores.Z = second - scaled.Z
		to.Points.C = p
	}
	if -second-scaled.Z > to.Scores.W+1e-6 {
		to.Scores.W = -second - scaled.Z
		to.Points.D = p
	}
}

// span is a stretch of a segment, from 0 to 1.
type span struct{ From, To float32 }

func trimmed(s span, start, change, limit float32) span {
	if fmath.Abs(change) < 1e-7 {
		if fmath.Abs(start) > limit {
			return span{From: 1}
		}
		return s
	}
	scale := 1 / change
	a := float32((-limit - start) * scale)
	b := float32((limit - start) * scale)
	return span{From: most(s.From, least(a, b)), To: least(s.To, most(a, b))}
}

func leftOf(a, b, p vec3) float32 {
	return float32((b.X-a.X)*(p.Y-a.Y)) - float32((b.Y-a.Y)*(p.X-a.X))
}

// offerOverlap offers the corners of what a polygon and a rectangle have in common.
func offerOverlap(to *picks, p polygon, half vec3) {
	plane := p.C.Sub(p.A).Cross(p.D.Sub(p.B))
	side := sign(plane.Z)
	corner := vec3{X: half.X, Y: half.Y}
	for k := 0; k < 4; k++ {
		along := p.B.Sub(p.A)
		inside := trimmed(trimmed(span{To: 1}, p.A.X, along.X, half.X), p.A.Y, along.Y, half.Y)
		if inside.From < inside.To-1e-7 {
			offer(to, p.A.Add(along.Scale(inside.From)))
			offer(to, p.A.Add(along.Scale(inside.To)))
		}
		if fmath.Abs(plane.Z) > 1e-7 && leftOf(p.A, p.B, corner)*side > -tiny && leftOf(p.B, p.C, corner)*side > -tiny &&
			leftOf(p.C, p.D, corner)*side > -tiny && leftOf(p.D, p.A, corner)*side > -tiny {
			rise := float32(plane.X*(corner.X-p.A.X)) + float32(plane.Y*(corner.Y-p.A.Y))
			offer(to, vec3{X: corner.X, Y: corner.Y, Z: p.A.Z - rise/plane.Z})
		}
		p = polygon{A: p.B, B: p.C, C: p.D, D: p.A}
		corner.X = -corner.X
		if k == 1 {
			corner.Y = -corner.Y
		}
	}
}

// cast slides a point along a normal on to the plane at z, and returns (x, y, how far).
func cast(p, normal vec3, z float32) vec3 {
	gap := (z - p.Z) / normal.Z
	return vec3{X: p.X + float32(normal.X*gap), Y: p.Y + float32(normal.Y*gap), Z: gap}
}

func distinct(a, b, weights vec3) bool { return a.Sub(b).Mul(weights).LengthSquared() > 1e-3 }

func onFace(p vec3, z float32, times uint32) Point {
	return Point{Arm: shifted(vec3{X: p.X, Y: p.Y, Z: z}, 3-times), Gap: p.Z}
}

// clip finds up to four points between a polygon and the face of the box that looks at it.
func clip(half, normal vec3, p polygon, margin float32) manifold {
	times := dominant(normal)
	n := shifted(normal, times)
	size := shifted(half, times)
	z := float32(-sign(n.Z) * size.Z)
	// The face is a little smaller than the box, so that it slides over what is level with its rim.
	narrow := least(size.X, size.Y)
	size = size.Sub(splat(least(0.004, float32(narrow*0.05))))
	weights := vec3{X: 1 / size.X, Y: 1 / size.Y, Z: 1.5 / narrow}
	found := picks{Scores: fmath.Vec4{X: -apart, Y: -apart, Z: -apart, W: -apart}, Weights: weights, Margin: margin}
	offerOverlap(&found, polygon{
		A: cast(shifted(p.A, times), n, z), B: cast(shifted(p.B, times), n, z),
		C: cast(shifted(p.C, times), n, z), D: cast(shifted(p.D, times), n, z),
	}, size)
	if found.Scores.X == -apart {
		return manifold{}
	}
	p = found.Points
	m := manifold{
		Normal: normal, Used: 1, Face: 1 + times,
		First: onFace(p.A, z, times), Second: onFace(p.B, z, times), Third: onFace(p.C, z, times), Fourth: onFace(p.D, z, times),
	}
	if distinct(p.B, p.A, weights) {
		m.Used |= 2
	}
	if distinct(p.C, p.A, weights) && distinct(p.C, p.B, weights) {
		m.Used |= 4
	}
	if distinct(p.D, p.A, weights) && distinct(p.D, p.B, weights) && distinct(p.D, p.C, weights) {
		m.Used |= 8
	}
	return m
}
