package intake

import (
	"slices"

	"rengine/engine/asset"
	"rengine/internal/geometry"
)

// FitNormalMap derives the tangents that a material's normal map needs, unless the mesh has its own.
//
// Where a texture is mirrored, as down the middle of a face, the two sides need
// opposite tangents. Each vertex on such a seam becomes two.
func (im *Import) FitNormalMap(mesh *asset.Mesh, material int) error {
	normalMap, uvs := im.Model.Materials[material].NormalMap, &mesh.UVs
	if normalMap.UVSet == 1 {
		uvs = &mesh.UVs2
	}
	if normalMap.Texture.ID == 0 || mesh.Tangents != nil || *uvs == nil || mesh.Topology != asset.Triangles {
		return nil
	}
	sides, twins := make([]int8, len(mesh.Positions)), map[uint32]uint32{}
	var copied []uint32
	for triangle := range slices.Chunk(mesh.Indices, 3) {
		a, b, c := (*uvs)[triangle[0]], (*uvs)[triangle[1]], (*uvs)[triangle[2]]
		side := int8(1)
		if area := b.Sub(a).Cross(c.Sub(a)); area < 0 {
			side = -1
		} else if area == 0 {
			continue
		}
		for i, vertex := range triangle {
			if sides[vertex] != -side {
				sides[vertex] = side
				continue
			}
			if _, known := twins[vertex]; !known {
				twins[vertex], copied = uint32(len(sides)+len(copied)), append(copied, vertex)
			}
			triangle[i] = twins[vertex]
		}
	}
	if err := im.Spend(len(copied), 128+36*len(mesh.Targets)); err != nil {
		return err
	}
	copyVertices(mesh, copied)
	mesh.Tangents = geometry.Tangents(mesh.Positions, mesh.Normals, *uvs, mesh.Indices)
	return nil
}

func copyVertices(m *asset.Mesh, vertices []uint32) {
	extend(&m.Positions, vertices)
	extend(&m.Normals, vertices)
	extend(&m.UVs, vertices)
	extend(&m.UVs2, vertices)
	extend(&m.Colors, vertices)
	extend(&m.Joints, vertices)
	extend(&m.Weights, vertices)
	for i := range m.Targets {
		extend(&m.Targets[i].Positions, vertices)
		extend(&m.Targets[i].Normals, vertices)
	}
}

func extend[T any](stream *[]T, vertices []uint32) {
	for i := 0; i < len(vertices) && *stream != nil; i++ {
		*stream = append(*stream, (*stream)[vertices[i]])
	}
}
