package geometry

import (
	"math"
	"slices"
	"testing"

	"rengine/engine/fmath"
)

// The volume comes out right only if the surface is closed and every triangle faces outwards.
func TestShapesEncloseTheirVolume(t *testing.T) {
	volumes := map[string]float64{
		"builtin/cube": 1, "builtin/plane": 0, "builtin/sphere": math.Pi / 6, "builtin/cylinder": math.Pi / 4,
		"builtin/cone": math.Pi / 12, "builtin/capsule": math.Pi/6 + math.Pi/4,
	}
	for name, build := range Shapes {
		s, volume := build(), 0.0
		for triangle := range slices.Chunk(s.Indices, 3) {
			face := FaceNormal(s.Positions[triangle[0]], s.Positions[triangle[1]], s.Positions[triangle[2]])
			volume += float64(face.Dot(s.Positions[triangle[0]])) / 6
			if face.Normalize().Dot(s.Normals[triangle[0]]) < 0.95 {
				t.Fatalf("%s: triangle %v disagrees with its normal", name, triangle)
			}
		}
		if want := volumes[name]; math.Abs(volume-want) > 0.02*want {
			t.Errorf("%s holds %.4f, want %.4f", name, volume, want)
		}
		for i, tangent := range Tangents(s.Positions, s.Normals, s.UVs, s.Indices) {
			if tangent.W != 1 {
				t.Fatalf("%s: the texture is mirrored at vertex %d", name, i)
			}
		}
	}
}

func TestTangentsFollowTheTexture(t *testing.T) {
	for _, size := range []float32{1e-15, 1, 1e15} {
		positions := []fmath.Vec3{{}, {X: size}, {Y: size}}
		normals := SmoothNormals(positions, Sequence(3))
		for want, uvs := range map[fmath.Vec4][]fmath.Vec2{
			{X: 1, W: 1}:   {{Y: 1}, {X: 1, Y: 1}, {}},
			{X: -1, W: -1}: {{X: 1, Y: 1}, {Y: 1}, {X: 1}},
			{Y: 1, W: 1}:   {{}, {Y: 1}, {X: 1}},
		} {
			if got := Tangents(positions, normals, uvs, Sequence(3))[0]; got != want || normals[0] != (fmath.Vec3{Z: 1}) {
				t.Errorf("size %g, uvs %v: got %v and the normal %v, want %v", size, uvs, got, normals[0], want)
			}
		}
	}
}
