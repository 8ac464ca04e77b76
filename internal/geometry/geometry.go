// Package geometry derives normals, tangents and bounds from triangles, and
// makes the built-in shapes. It computes with fmath alone, so every machine cooks
// the same bytes.
package geometry

import "rengine/engine/fmath"

// Sequence returns the indices 0 to count-1.
func Sequence(count int) []uint32 {
	indices := make([]uint32, count)
	for i := range indices {
		indices[i] = uint32(i)
	}
	return indices
}

// Bounds returns the box around points; the zero box if there are none.
func Bounds(points []fmath.Vec3) fmath.AABB {
	if len(points) == 0 {
		return fmath.AABB{}
	}
	low, high := points[0], points[0]
	for _, p := range points[1:] {
		stretch(&low.X, &high.X, p.X)
		stretch(&low.Y, &high.Y, p.Y)
		stretch(&low.Z, &high.Z, p.Z)
	}
	return fmath.AABB{Min: low, Max: high}
}

func stretch(low, high *float32, value float32) {
	if value < *low {
		*low = value
	} else if value > *high {
		*high = value
	}
}

// Unit returns the direction of v, or fallback if it has none. It is right for
// vectors so short or long that their squares are out of range.
func Unit(v, fallback fmath.Vec3) fmath.Vec3 {
	largest := max(fmath.Abs(v.X), fmath.Abs(v.Y), fmath.Abs(v.Z))
	if largest > 1e-36 && largest < 1e37 {
		return v.Scale(1 / largest).Normalize()
	}
	return fallback
}

// FaceNormal returns the normal of a triangle, twice as long as its area.
func FaceNormal(a, b, c fmath.Vec3) fmath.Vec3 { return b.Sub(a).Cross(c.Sub(a)) }

// SmoothNormals gives each vertex the mean normal of its triangles, by area; up if it has none.
func SmoothNormals(positions []fmath.Vec3, triangles []uint32) []fmath.Vec3 {
	normals := make([]fmath.Vec3, len(positions))
	for ; len(triangles) >= 3; triangles = triangles[3:] {
		face := FaceNormal(positions[triangles[0]], positions[triangles[1]], positions[triangles[2]])
		for _, vertex := range triangles[:3] {
			normals[vertex] = normals[vertex].Add(face)
		}
	}
	for i, sum := range normals {
		normals[i] = Unit(sum, fmath.V3(0, 1, 0))
	}
	return normals
}

// Tangents gives each vertex the direction in which u grows, square to its normal.
// The bitangent points up the image, where v falls, as normal maps expect.
func Tangents(positions, normals []fmath.Vec3, uvs []fmath.Vec2, triangles []uint32) []fmath.Vec4 {
	sums := make([]struct{ right, up fmath.Vec3 }, len(positions))
	for ; len(triangles) >= 3; triangles = triangles[3:] {
		a, b, c := triangles[0], triangles[1], triangles[2]
		edge1, edge2 := positions[b].Sub(positions[a]), positions[c].Sub(positions[a])
		step1, step2 := uvs[b].Sub(uvs[a]), uvs[c].Sub(uvs[a])
		area := float32(step1.X*step2.Y) - float32(step2.X*step1.Y)
		if area == 0 {
			continue
		}
		right := Unit(edge1.Scale(step2.Y).Sub(edge2.Scale(step1.Y)), fmath.Vec3{})
		up := Unit(edge1.Scale(step2.X).Sub(edge2.Scale(step1.X)), fmath.Vec3{})
		if area < 0 {
			right, up = right.Neg(), up.Neg()
		}
		for _, vertex := range triangles[:3] {
			sums[vertex].right, sums[vertex].up = sums[vertex].right.Add(right), sums[vertex].up.Add(up)
		}
	}
	tangents := make([]fmath.Vec4, len(positions))
	for i, sum := range sums {
		normal := normals[i]
		tangent := sum.right.Sub(normal.Scale(normal.Dot(sum.right)))
		if tangent.LengthSquared() < 1e-8 {
			tangent = normal.Cross(fmath.V3(0.36, 0.48, 0.8)) // any direction in the surface will do
		}
		tangent = Unit(tangent, fmath.V3(0.8, -0.6, 0))
		tangents[i] = fmath.V4(tangent.X, tangent.Y, tangent.Z, 1)
		if normal.Cross(tangent).Dot(sum.up) < 0 {
			tangents[i].W = -1
		}
	}
	return tangents
}
