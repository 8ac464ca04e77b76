package shape

import "rengine/engine/fmath"

// box is a box with its axes and half sizes as arrays.
type box struct {
	axes   [3]vec
	half   [3]float32
	center vec
}

// next and last give the other two axes, in right-handed order.
func next(i int) int { return 0b00_10_01 >> (2 * uint(i)) & 3 }
func last(i int) int { return 0b01_00_10 >> (2 * uint(i)) & 3 }

// boxes finds the contact of two boxes by their fifteen axes.
func (s *Scratch) boxes(halfA vec, frameA *Frame, halfB vec, frameB *Frame) (normal vec, gap float32) {
	a := box{[3]vec{frameA.X, frameA.Y, frameA.Z}, [3]float32{halfA.X, halfA.Y, halfA.Z}, frameA.Origin}
	b := box{[3]vec{frameB.X, frameB.Y, frameB.Z}, [3]float32{halfB.X, halfB.Y, halfB.Z}, frameB.Origin}
	offset := b.center.Sub(a.center)
	var cos [3]vec // of each axis of a with those of b
	var along, gapsA [3]float32
	var shadow vec // a's half size on b's axes
	for i := range a.axes {
		cos[i], along[i] = frameB.LocalDirection(a.axes[i]), offset.Dot(a.axes[i])
		size := cos[i].Abs()
		if gapsA[i] = fmath.Abs(along[i]) - a.half[i] - size.Dot(halfB); gapsA[i] > s.margin {
			return normal, gapsA[i]
		}
		shadow = shadow.Add(size.Scale(a.half[i]))
	}
	gaps := frameB.LocalDirection(offset).Abs().Sub(halfB).Sub(shadow)
	faceA, gapA, secondA := widest(gapsA[0], gapsA[1], gapsA[2])
	faceB, gapB, secondB := widest(gaps.X, gaps.Y, gaps.Z)
	if gap = max(gapA, gapB); gap > s.margin {
		return normal, gap
	}
	if secondA > -s.graze && secondB > -s.graze { // they meet only along an edge
		return normal, 0
	}
	edgeA, edgeB, edgeGap := widestEdges(&a, &b, &cos, &along)
	switch {
	case edgeGap > s.margin:
		return normal, edgeGap
	case edgeGap > gap+2*preference:
		return s.crossEdges(&a, edgeA, &b, edgeB, edgeGap), edgeGap
	case gapA > gapB+preference:
		return s.clipBox(&a, faceA, &b), gap
	}
	return s.clipBox(&b, faceB, &a).Neg(), gap
}

// widest returns which of three is greatest, and the greatest two.
func widest(x, y, z float32) (index int, first, second float32) {
	if first, second = x, y; y > x {
		index, first, second = 1, y, x
	}
	if z > first {
		return 2, z, first
	}
	if z > second {
		second = z
	}
	return index, first, second
}

func widestEdges(a, b *box, cos *[3]vec, along *[3]float32) (edgeA, edgeB int, gap float32) {
	const parallel = 1e-3
	gap = -fmath.MaxFloat
	for i := range 3 {
		j, k := next(i), last(i)
		own, size := cos[i], cos[i].Abs()
		gaps := cos[j].Scale(along[k]).Sub(cos[k].Scale(along[j])).Abs().
			Sub(cos[k].Abs().Scale(a.half[j])).Sub(cos[j].Abs().Scale(a.half[k])).
			Sub(fmath.V3(b.half[1], b.half[2], b.half[0]).Mul(fmath.V3(size.Z, size.X, size.Y))).
			Sub(fmath.V3(b.half[2], b.half[0], b.half[1]).Mul(fmath.V3(size.Y, size.Z, size.X)))
		squares := fmath.V3(1, 1, 1).Sub(own.Mul(own))
		for m, candidate := range [3][2]float32{{gaps.X, squares.X}, {gaps.Y, squares.Y}, {gaps.Z, squares.Z}} {
			if candidate[1] > parallel {
				if g := candidate[0] / fmath.Sqrt(candidate[1]); g > gap {
					edgeA, edgeB, gap = i, m, g
				}
			}
		}
	}
	return edgeA, edgeB, gap
}

// edge returns the edge along an axis that lies farthest in a direction.
func (b *box) edge(axis int, direction vec) (start, along vec) {
	along = b.axes[axis].Scale(b.half[axis])
	start = b.center.Sub(along)
	for _, i := range [...]int{next(axis), last(axis)} {
		start = start.Add(b.axes[i].Scale(float32(b.half[i] * sign(b.axes[i].Dot(direction)))))
	}
	return start, along.Add(along)
}

func (s *Scratch) crossEdges(a *box, edgeA int, b *box, edgeB int, gap float32) (normal vec) {
	normal = a.axes[edgeA].Cross(b.axes[edgeB]).Normalize()
	normal = normal.Scale(sign(normal.Dot(b.center.Sub(a.center))))
	startA, alongA := a.edge(edgeA, normal)
	startB, alongB := b.edge(edgeB, normal.Neg())
	onA, onB := nearestOnSegments(startA, alongA, startB, alongB)
	s.addPoint(onA.Lerp(onB, 0.5), gap)
	return normal
}

// clipBox is clip for boxes, in the space of the owner's face, whose normal it returns.
func (s *Scratch) clipBox(owner *box, axis int, other *box) vec {
	offset := other.center.Sub(owner.center)
	u, v, normal := owner.axes[next(axis)], owner.axes[last(axis)], owner.axes[axis].Scale(sign(offset.Dot(owner.axes[axis])))
	face := Frame{u, v, normal, owner.center.Add(normal.Scale(owner.half[axis]))}
	facing, _, _ := widest(fmath.Abs(other.axes[0].Dot(normal)), fmath.Abs(other.axes[1].Dot(normal)), fmath.Abs(other.axes[2].Dot(normal)))
	middle := face.LocalPoint(other.center.Sub(other.axes[facing].Scale(float32(other.half[facing] * sign(other.axes[facing].Dot(normal))))))
	p := face.LocalDirection(other.axes[next(facing)]).Scale(other.half[next(facing)])
	q := face.LocalDirection(other.axes[last(facing)]).Scale(other.half[last(facing)])
	s.polygon = append(s.polygon[:0], middle.Add(p).Add(q), middle.Sub(p).Add(q), middle.Sub(p).Sub(q), middle.Add(p).Sub(q))

	// A corner that overhangs by a hair is left whole, so that aligned boxes keep four steady points.
	reach, halfU, halfV := p.Abs().Add(q.Abs()), owner.half[next(axis)], owner.half[last(axis)]
	for _, side := range [...]float32{1, -1} {
		if float32(side*middle.X)+reach.X > halfU+preference {
			s.cut(vec{X: side}, vec{X: float32(side * halfU)})
		}
		if float32(side*middle.Y)+reach.Y > halfV+preference {
			s.cut(vec{Y: side}, vec{Y: float32(side * halfV)})
		}
	}
	for _, p := range s.polygon {
		if p.Z <= s.margin {
			s.addPoint(face.Point(fmath.V3(p.X, p.Y, float32(p.Z/2))), p.Z)
		}
	}
	return normal
}
