package fmath

// Mat4 is a 4 by 4 matrix, stored column by column as glTF and GLSL have it: row r of
// column c is at 4*c + r, and the translation is at 12, 13 and 14.
type Mat4 [16]float32

// Mat4Identity returns the matrix that changes nothing.
func Mat4Identity() Mat4 { return Mat4{0: 1, 5: 1, 10: 1, 15: 1} }

// Mat4Compose returns the matrix that scales, then rotates, then moves to position.
func Mat4Compose(position Vec3, rotation Quat, scale Vec3) Mat4 {
	x, y, z := rotation.axes()
	x, y, z = x.Scale(scale.X), y.Scale(scale.Y), z.Scale(scale.Z)
	return Mat4{x.X, x.Y, x.Z, 0, y.X, y.Y, y.Z, 0, z.X, z.Y, z.Z, 0, position.X, position.Y, position.Z, 1}
}

// Mat4LookAt returns the view matrix, from world space to that of a camera at eye facing target.
func Mat4LookAt(eye, target, up Vec3) Mat4 {
	undo := QuatLookAt(target.Sub(eye), up).Inverse()
	return Mat4Compose(undo.Rotate(eye.Neg()), undo, Vec3{1, 1, 1})
}

// Mat4Perspective returns the projection of a camera that looks along -Z. fovY is the whole
// vertical angle, and aspect is width over height. Clip space has +Y up, and depth from
// 0 at near to 1 at far.
func Mat4Perspective(fovY, aspect, near, far float32) Mat4 {
	focal := 1 / Tan(float32(fovY/2))
	depth := far / (near - far)
	return Mat4{0: focal / aspect, 5: focal, 10: depth, 11: -1, 14: float32(near * depth)}
}

// Mat4Orthographic returns the parallel projection of a box in front of a camera that looks
// along -Z, into the same clip space as Mat4Perspective. near and far are distances.
func Mat4Orthographic(left, right, bottom, top, near, far float32) Mat4 {
	return Mat4{
		0: 2 / (right - left), 5: 2 / (top - bottom), 10: 1 / (near - far),
		12: (left + right) / (left - right), 13: (bottom + top) / (bottom - top), 14: near / (near - far), 15: 1,
	}
}

// Column returns column 0, 1, 2 or 3.
func (m Mat4) Column(index int) Vec4 {
	return Vec4{m[4*index], m[4*index+1], m[4*index+2], m[4*index+3]}
}

// Row returns row 0, 1, 2 or 3.
func (m Mat4) Row(index int) Vec4 { return Vec4{m[index], m[4+index], m[8+index], m[12+index]} }

// Translation returns where m takes the origin.
func (m Mat4) Translation() Vec3 { return Vec3{m[12], m[13], m[14]} }

// Mat3 returns m without its translation and its last row.
func (m Mat4) Mat3() Mat3 { return Mat3{m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10]} }

// Mul returns the matrix that applies o and then m.
func (m Mat4) Mul(o Mat4) (product Mat4) {
	for c := 0; c <= 12; c += 4 {
		x, y, z, w := o[c], o[c+1], o[c+2], o[c+3]
		product[c] = float32(m[0]*x) + float32(m[4]*y) + float32(m[8]*z) + float32(m[12]*w)
		product[c+1] = float32(m[1]*x) + float32(m[5]*y) + float32(m[9]*z) + float32(m[13]*w)
		product[c+2] = float32(m[2]*x) + float32(m[6]*y) + float32(m[10]*z) + float32(m[14]*w)
		product[c+3] = float32(m[3]*x) + float32(m[7]*y) + float32(m[11]*z) + float32(m[15]*w)
	}
	return product
}

// MulVec returns m times v.
func (m Mat4) MulVec(v Vec4) Vec4 {
	return Vec4{
		float32(m[0]*v.X) + float32(m[4]*v.Y) + float32(m[8]*v.Z) + float32(m[12]*v.W),
		float32(m[1]*v.X) + float32(m[5]*v.Y) + float32(m[9]*v.Z) + float32(m[13]*v.W),
		float32(m[2]*v.X) + float32(m[6]*v.Y) + float32(m[10]*v.Z) + float32(m[14]*v.W),
		float32(m[3]*v.X) + float32(m[7]*v.Y) + float32(m[11]*v.Z) + float32(m[15]*v.W),
	}
}

// Point transforms a position. It ignores the last row: for a projection, use Project.
func (m Mat4) Point(p Vec3) Vec3 {
	return Vec3{
		float32(m[0]*p.X) + float32(m[4]*p.Y) + float32(m[8]*p.Z) + m[12],
		float32(m[1]*p.X) + float32(m[5]*p.Y) + float32(m[9]*p.Z) + m[13],
		float32(m[2]*p.X) + float32(m[6]*p.Y) + float32(m[10]*p.Z) + m[14],
	}
}

// Direction rotates and scales d, but does not move it.
func (m Mat4) Direction(d Vec3) Vec3 {
	return Vec3{
		float32(m[0]*d.X) + float32(m[4]*d.Y) + float32(m[8]*d.Z),
		float32(m[1]*d.X) + float32(m[5]*d.Y) + float32(m[9]*d.Z),
		float32(m[2]*d.X) + float32(m[6]*d.Y) + float32(m[10]*d.Z),
	}
}

// Project transforms a position and divides by the resulting W. It returns zero if W is 0.
func (m Mat4) Project(p Vec3) Vec3 {
	clip := m.MulVec(p.Vec4(1))
	if clip.W == 0 {
		return Vec3{}
	}
	return Vec3{clip.X / clip.W, clip.Y / clip.W, clip.Z / clip.W}
}

// Transpose swaps rows with columns.
func (m Mat4) Transpose() Mat4 {
	return Mat4{m[0], m[4], m[8], m[12], m[1], m[5], m[9], m[13], m[2], m[6], m[10], m[14], m[3], m[7], m[11], m[15]}
}

// Inverse returns the matrix that undoes m, or the zero matrix if there is none.
// It eliminates in float64, since a projection times a view is badly conditioned.
func (m Mat4) Inverse() (inverse Mat4) {
	var rows [4][8]float64 // m beside the identity
	for r := range rows {
		rows[r] = [8]float64{float64(m[r]), float64(m[4+r]), float64(m[8+r]), float64(m[12+r])}
		rows[r][4+r] = 1
	}
	for c := range rows {
		if !eliminate(&rows, c) {
			return Mat4{}
		}
	}
	for i := range inverse {
		inverse[i] = float32(rows[i%4][4+i/4])
		if !IsFinite(inverse[i]) {
			return Mat4{}
		}
	}
	return inverse
}

// eliminate turns one column into that of the identity, by row operations.
func eliminate(rows *[4][8]float64, column int) bool {
	pivot := &rows[column]
	for r := column + 1; r < 4; r++ {
		if other := &rows[r]; max(other[column], -other[column]) > max(pivot[column], -pivot[column]) {
			*pivot, *other = *other, *pivot
		}
	}
	divisor := pivot[column]
	if divisor == 0 {
		return false
	}
	for c := column; c < 8; c++ {
		pivot[c] /= divisor
	}
	for r := range rows {
		if factor := rows[r][column]; r != column && factor != 0 {
			for c := column; c < 8; c++ {
				rows[r][c] -= float64(factor * pivot[c])
			}
		}
	}
	return true
}

// Decompose undoes Mat4Compose. A mirror comes back as a negative scale on X. Shear is lost.
func (m Mat4) Decompose() (position Vec3, rotation Quat, scale Vec3) {
	x, y, z := m.Column(0).XYZ(), m.Column(1).XYZ(), m.Column(2).XYZ()
	scale = Vec3{x.Length(), y.Length(), z.Length()}
	x, y, z = x.Normalize(), y.Normalize(), z.Normalize()
	// One flattened axis still follows from the other two.
	switch (Vec3{}) {
	case x:
		x = y.Cross(z)
	case y:
		y = z.Cross(x)
	case z:
		z = x.Cross(y)
	}
	if x.Dot(y.Cross(z)) < 0 {
		x, scale.X = x.Neg(), -scale.X
	}
	if x == (Vec3{}) && y == x && z == x {
		return m.Translation(), QuatIdentity(), scale
	}
	return m.Translation(), quatFromAxes(x, y, z), scale
}
