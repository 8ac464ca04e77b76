package obj

import (
	"slices"

	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/geometry"
)

type smoothKey struct{ position, smoothing int32 }

// smoothNormals sums the faces of each smoothing group at each position, across materials.
func (im *importer) smoothNormals() map[smoothKey]fmath.Vec3 {
	sums := map[smoothKey]fmath.Vec3{}
	for _, b := range im.batches {
		if b.topology != asset.Triangles {
			continue
		}
		for triangle := range slices.Chunk(b.corners, 3) {
			face := im.faceNormal(triangle)
			for _, c := range triangle {
				if key := (smoothKey{c.position, c.smoothing}); c.smoothing > 0 {
					sums[key] = sums[key].Add(face)
				}
			}
		}
	}
	return sums
}

func (im *importer) faceNormal(t []corner) fmath.Vec3 {
	return geometry.FaceNormal(im.positions[t[0].position-1], im.positions[t[1].position-1], im.positions[t[2].position-1])
}

func (im *importer) place(b *batch, smooth map[smoothKey]fmath.Vec3) error {
	mesh := asset.Mesh{Topology: b.topology, Indices: make([]uint32, len(b.corners))}
	textured := slices.ContainsFunc(b.corners, func(c corner) bool { return c.uv > 0 })
	lit := b.topology == asset.Triangles || !slices.ContainsFunc(b.corners, func(c corner) bool { return c.normal == 0 })
	vertices := map[corner]uint32{}
	for i, c := range b.corners {
		vertex, known := vertices[c]
		if !known {
			if err := im.Spend(1, 96); err != nil {
				return err
			}
			vertex, vertices[c] = uint32(len(mesh.Positions)), uint32(len(mesh.Positions))
			im.addVertex(&mesh, c, textured)
			if lit {
				mesh.Normals = append(mesh.Normals, fmath.Vec3{})
			}
		}
		mesh.Indices[i] = vertex
		switch {
		case !lit:
		case c.normal > 0:
			mesh.Normals[vertex] = im.normals[c.normal-1]
		case c.smoothing > 0:
			mesh.Normals[vertex] = smooth[smoothKey{c.position, c.smoothing}]
		default:
			mesh.Normals[vertex] = mesh.Normals[vertex].Add(im.faceNormal(b.corners[i-i%3:]))
		}
	}
	for i, normal := range mesh.Normals {
		mesh.Normals[i] = geometry.Unit(normal, fmath.Up())
	}
	material := im.findMaterial(b.material)
	if !lit {
		material = im.Unlit(material)
	}
	if err := im.FitNormalMap(&mesh, material); err != nil {
		return err
	}
	im.Model.Meshes = append(im.Model.Meshes, mesh)
	return im.Place(b.node, len(im.Model.Meshes)-1, material, -1)
}

func (im *importer) addVertex(mesh *asset.Mesh, c corner, textured bool) {
	mesh.Positions = append(mesh.Positions, im.positions[c.position-1])
	if c.uv > 0 {
		mesh.UVs = append(mesh.UVs, im.uvs[c.uv-1])
	} else if textured {
		mesh.UVs = append(mesh.UVs, fmath.Vec2{})
	}
	if int(c.position) <= len(im.colors) {
		mesh.Colors = append(mesh.Colors, im.colors[c.position-1])
	} else if im.colors != nil {
		mesh.Colors = append(mesh.Colors, fmath.V4(1, 1, 1, 1))
	}
}

// maxConcave is the most corners that are cut by ears, whose cost grows with their square. A larger face is a fan.
const maxConcave = 256

// triangulate appends the triangles of a face, which may be concave. It uses up face.
func triangulate(out, face []corner, positions []fmath.Vec3) []corner {
	at := func(i int) fmath.Vec3 { return positions[face[i%len(face)].position-1] }
	var normal fmath.Vec3
	for i := 2; i < len(face) && len(face) > 3; i++ {
		normal = normal.Add(geometry.FaceNormal(at(0), at(i-1), at(i)))
	}
	normal = geometry.Unit(normal, fmath.Vec3{})
	turn := func(a, b, c fmath.Vec3) float32 { return geometry.FaceNormal(a, b, c).Dot(normal) }
	isEar := func(i int) bool {
		a, b, c := at(i), at(i+1), at(i+2)
		if turn(a, b, c) <= 0 {
			return false
		}
		for other := i + 3; other < i+len(face); other++ {
			if p := at(other); p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 {
				return false
			}
		}
		return true
	}
	convex := true
	for i := 0; i < len(face) && len(face) > 3; i++ {
		convex = convex && turn(at(i), at(i+1), at(i+2)) >= 0
	}
	for i, tries := 0, 8*len(face); !convex && len(face) > 3 && len(face) <= maxConcave && tries > 0; tries-- {
		if i %= len(face); !isEar(i) {
			i++
			continue
		}
		tip := (i + 1) % len(face)
		out = append(out, face[i], face[tip], face[(i+2)%len(face)])
		face = slices.Delete(face, tip, tip+1)
		i += len(face) - 1
	}
	for i := 2; i < len(face); i++ {
		out = append(out, face[0], face[i-1], face[i])
	}
	return out
}
