package shape

import "rengine/engine/fmath"

func (s *Scratch) spheres(a vec, radiusA float32, b vec, radiusB float32) (normal vec, gap float32) {
	offset := b.Sub(a)
	length := offset.Length()
	if gap = length - radiusA - radiusB; gap > s.margin {
		return normal, gap
	}
	if normal = fmath.Up(); length > 1e-9 {
		normal = offset.Scale(1 / length)
	}
	s.addPoint(a.Add(normal.Scale(radiusA+float32(gap/2))), gap)
	return normal, gap
}

// capsules takes a sphere or a capsule, and a capsule. Two that lie side by side touch at two points.
func (s *Scratch) capsules(a, b *Convex) (normal vec, gap float32) {
	const parallel = 0.995
	startA, startB := a.Points[0], b.Points[0]
	alongA, alongB := a.Points[len(a.Points)-1].Sub(startA), b.Points[1].Sub(startB)
	onA, onB := nearestOnSegments(startA, alongA, startB, alongB)
	if onA.DistanceSquared(onB) < 1e-12 { // the axes cross, so any way out across b will do
		onB.X += 1e-5
	}
	normal, gap = s.spheres(onA, a.Radius, onB, b.Radius)
	if gap > s.margin || fmath.Abs(alongA.Normalize().Y) < parallel || fmath.Abs(normal.Y) > 0.1 {
		return normal, gap
	}
	for _, end := range a.Points {
		end = end.Add(alongA.Scale((fmath.Clamp(end.Y, startB.Y, -startB.Y) - end.Y) / alongA.Y))
		if end.Distance(onA) > 0.05*a.Radius {
			separation := vec{Y: end.Y}.Sub(end).Dot(normal) - a.Radius - b.Radius
			s.addPoint(end.Add(normal.Scale(a.Radius+float32(separation/2))), separation)
		}
	}
	return normal, gap
}

func (s *Scratch) sphereAndBox(center vec, radius float32, half vec, box *Frame) (normal vec, gap float32) {
	local := box.LocalPoint(center)
	offset := fmath.V3(fmath.Clamp(local.X, -half.X, half.X), fmath.Clamp(local.Y, -half.Y, half.Y), fmath.Clamp(local.Z, -half.Z, half.Z)).Sub(local)
	length := offset.Length()
	if length-radius > s.margin {
		return normal, length - radius
	}
	switch depth := half.Sub(local.Abs()); {
	case length > 1e-9:
		normal = box.Direction(offset.Scale(1 / length))
	case depth.Y <= depth.X && depth.Y <= depth.Z:
		normal, length = box.Y.Scale(-sign(local.Y)), -depth.Y
	case depth.X <= depth.Z:
		normal, length = box.X.Scale(-sign(local.X)), -depth.X
	default:
		normal, length = box.Z.Scale(-sign(local.Z)), -depth.Z
	}
	gap = length - radius
	clearance := local.Abs().Sub(half)
	if face, height, second := widest(clearance.X, clearance.Y, clearance.Z); second > 0 && fmath.Abs(height-radius) < s.graze {
		if gap > touching {
			return normal, 0
		}
		if level := [...]vec{box.X, box.Y, box.Z}[face]; fmath.Abs(level.Dot(normal)) > nearlyLevel {
			normal = level.Scale(sign(level.Dot(normal)))
		}
	}
	s.addPoint(center.Add(normal.Scale(radius+float32(gap/2))), gap)
	return normal, gap
}

// sign returns -1 or 1, and never 0.
func sign(x float32) float32 {
	if x < 0 {
		return -1
	}
	return 1
}
