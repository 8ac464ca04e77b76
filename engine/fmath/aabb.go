package fmath

// AABB is a box whose faces follow the axes. Its faces count as inside it.
// The zero value is the single point at the origin; EmptyAABB holds nothing.
type AABB struct{ Min, Max Vec3 }

// EmptyAABB returns a box that holds nothing, as a start for Include and Union.
func EmptyAABB() AABB {
	return AABB{Vec3{MaxFloat, MaxFloat, MaxFloat}, Vec3{-MaxFloat, -MaxFloat, -MaxFloat}}
}

// AABBAround returns the box with the given centre and whole size.
func AABBAround(center, size Vec3) AABB {
	half := size.Scale(0.5)
	return AABB{center.Sub(half), center.Add(half)}
}

// Empty reports whether the box holds no point.
func (b AABB) Empty() bool { return b.Min.X > b.Max.X || b.Min.Y > b.Max.Y || b.Min.Z > b.Max.Z }

// Center returns the middle of the box.
func (b AABB) Center() Vec3 { return b.Min.Add(b.Max).Scale(0.5) }

// Size returns the width, height and depth, which are 0 for an empty box.
func (b AABB) Size() Vec3 {
	if b.Empty() {
		return Vec3{}
	}
	return b.Max.Sub(b.Min)
}

// Contains reports whether p is in the box.
func (b AABB) Contains(p Vec3) bool {
	return b.Min.X <= p.X && p.X <= b.Max.X && b.Min.Y <= p.Y && p.Y <= b.Max.Y && b.Min.Z <= p.Z && p.Z <= b.Max.Z
}

// Overlaps reports whether two boxes share a point.
func (b AABB) Overlaps(o AABB) bool {
	return b.Min.X <= o.Max.X && o.Min.X <= b.Max.X &&
		b.Min.Y <= o.Max.Y && o.Min.Y <= b.Max.Y &&
		b.Min.Z <= o.Max.Z && o.Min.Z <= b.Max.Z
}

// Closest returns the point of the box that is nearest to p.
func (b AABB) Closest(p Vec3) Vec3 { return p.Max(b.Min).Min(b.Max) }

// Include returns the least box that holds b and p.
func (b AABB) Include(p Vec3) AABB { return AABB{b.Min.Min(p), b.Max.Max(p)} }

// Union returns the least box that holds both.
func (b AABB) Union(o AABB) AABB { return AABB{b.Min.Min(o.Min), b.Max.Max(o.Max)} }

// Grow moves every face outwards by margin.
func (b AABB) Grow(margin float32) AABB {
	by := Vec3{margin, margin, margin}
	return AABB{b.Min.Sub(by), b.Max.Add(by)}
}

// Transform returns the least box that holds b once m has moved it.
func (b AABB) Transform(m Mat4) AABB {
	if b.Empty() {
		return b
	}
	size := b.Size()
	x := Vec3{m[0], m[1], m[2]}.Abs().Scale(size.X)
	y := Vec3{m[4], m[5], m[6]}.Abs().Scale(size.Y)
	z := Vec3{m[8], m[9], m[10]}.Abs().Scale(size.Z)
	return AABBAround(m.Point(b.Center()), x.Add(y).Add(z))
}
