package fmath

// Mat3 is a 3 by 3 matrix, stored column by column: row r of column c is at 3*c + r.
type Mat3 [9]float32

// Mat3Identity returns the matrix that changes nothing.
func Mat3Identity() Mat3 { return Mat3{0: 1, 4: 1, 8: 1} }

// Mat3Columns returns the matrix that takes the three axes to x, y and z.
func Mat3Columns(x, y, z Vec3) Mat3 { return Mat3{x.X, x.Y, x.Z, y.X, y.Y, y.Z, z.X, z.Y, z.Z} }

// Mat3 returns the rotation as a matrix.
func (q Quat) Mat3() Mat3 { return Mat3Columns(q.axes()) }

// axes returns where the rotation takes +X, +Y and +Z.
func (q Quat) axes() (x, y, z Vec3) {
	x2, y2, z2 := q.X+q.X, q.Y+q.Y, q.Z+q.Z
	xx, yy, zz := float32(q.X*x2), float32(q.Y*y2), float32(q.Z*z2)
	xy, xz, yz := float32(q.X*y2), float32(q.X*z2), float32(q.Y*z2)
	wx, wy, wz := float32(q.W*x2), float32(q.W*y2), float32(q.W*z2)
	return Vec3{1 - (yy + zz), xy + wz, xz - wy},
		Vec3{xy - wz, 1 - (xx + zz), yz + wx},
		Vec3{xz + wy, yz - wx, 1 - (xx + yy)}
}

// Column returns column 0, 1 or 2.
func (m Mat3) Column(index int) Vec3 { return Vec3{m[3*index], m[3*index+1], m[3*index+2]} }

// MulVec returns m times v.
func (m Mat3) MulVec(v Vec3) Vec3 {
	return Vec3{
		float32(m[0]*v.X) + float32(m[3]*v.Y) + float32(m[6]*v.Z),
		float32(m[1]*v.X) + float32(m[4]*v.Y) + float32(m[7]*v.Z),
		float32(m[2]*v.X) + float32(m[5]*v.Y) + float32(m[8]*v.Z),
	}
}

// Mul returns the matrix that applies o and then m.
func (m Mat3) Mul(o Mat3) Mat3 {
	return Mat3Columns(m.MulVec(o.Column(0)), m.MulVec(o.Column(1)), m.MulVec(o.Column(2)))
}

// Transpose swaps rows with columns.
func (m Mat3) Transpose() Mat3 { return Mat3{m[0], m[3], m[6], m[1], m[4], m[7], m[2], m[5], m[8]} }

// Determinant returns the factor by which m scales volumes. It is negative if m mirrors.
func (m Mat3) Determinant() float32 { return m.Column(0).Dot(m.Column(1).Cross(m.Column(2))) }

// Inverse returns the matrix that undoes m, or the zero matrix if there is none.
func (m Mat3) Inverse() Mat3 {
	factor := 1 / m.Determinant()
	if !IsFinite(factor) {
		return Mat3{}
	}
	x, y, z := m.Column(0), m.Column(1), m.Column(2)
	return Mat3Columns(y.Cross(z).Scale(factor), z.Cross(x).Scale(factor), x.Cross(y).Scale(factor)).Transpose()
}
