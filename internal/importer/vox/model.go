package vox

import (
	"fmt"
	"strconv"

	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/importer/intake"
)

// voxelSize is the edge of a voxel in the meshes, in metres, as in MagicaVoxel's own exports.
const voxelSize = 0.1

// Import reads a .vox file. The model stands on its origin, centred, and what faces the viewer in MagicaVoxel faces +Z.
func Import(files intake.Files, path string, data []byte) (*asset.Model, error) {
	f, err := parse(data)
	if err != nil {
		return nil, err
	}
	s := &scene{Import: intake.New(files, path, len(data)), file: f, blocks: map[vector]*block{}}
	if err := s.compose(); err != nil {
		return nil, err
	}
	m := &s.Model
	m.Nodes = []asset.Node{{Parent: -1, Rotation: fmath.QuatIdentity(), Scale: fmath.V3(1, 1, 1), Matrix: fmath.Mat4Identity()}}
	m.Voxels.Palette = f.palette[:]
	for i := range m.Voxels.Size {
		m.Voxels.Size[i] = int32(s.high[i] - s.low[i] + 1)
	}
	meshes := map[uint8]int{}
	for v, color := range s.all {
		m.Voxels.Cells = append(m.Voxels.Cells, asset.Voxel{X: uint16(v[0] - s.low[0]), Y: uint16(v[1] - s.low[1]), Z: uint16(v[2] - s.low[2]), Color: uint16(color)})
		if err := s.addCube(v, color, meshes); err != nil {
			return nil, err
		}
	}
	for i := range m.Meshes {
		if err := s.Place(0, i, i, -1); err != nil {
			return nil, err
		}
	}
	return s.Finish()
}

// addCube adds the faces that no other voxel hides. A strip of like faces is one quad, which its first voxel adds.
func (s *scene) addCube(v vector, color uint8, meshes map[uint8]int) error {
	for side := range 6 {
		axis, along := side/2, (side/2+1)%3
		var out, step vector
		out[axis], step[along] = side&1*2-1, 1
		shows := func(k int) bool {
			at := vector{v[0] + k*step[0], v[1] + k*step[1], v[2] + k*step[2]}
			cover := s.at(vector{at[0] + out[0], at[1] + out[1], at[2] + out[2]})
			return (cover == 0 || cover != color && s.materials[cover]["_type"] == "_glass") && s.at(at) == color
		}
		if !shows(0) || shows(-1) {
			continue
		}
		length := 1
		for shows(length) {
			length++
		}
		if err := s.Spend(1, 4*40+6*4); err != nil {
			return err
		}
		s.addQuad(s.meshFor(color, meshes), v, out, axis, length, s.palette[color].Linear())
	}
	return nil
}

func (s *scene) addQuad(mesh *asset.Mesh, v, out vector, axis, length int, color fmath.Vec4) {
	first, size := uint32(len(mesh.Positions)), s.Model.Voxels.Size
	for _, corner := range [4][2]int{{0, 0}, {length, 0}, {length, 1}, {0, 1}} {
		at := vector{v[0] - s.low[0], v[1] - s.low[1], v[2] - s.low[2]}
		at[axis], at[(axis+1)%3], at[(axis+2)%3] = at[axis]+max(out[axis], 0), at[(axis+1)%3]+corner[0], at[(axis+2)%3]+corner[1]
		mesh.Positions = append(mesh.Positions, fmath.V3(float32(2*at[0]-int(size[0])), float32(2*at[1]), float32(2*at[2]-int(size[2]))).Scale(voxelSize/2))
		mesh.Normals, mesh.Colors = append(mesh.Normals, fmath.V3(float32(out[0]), float32(out[1]), float32(out[2]))), append(mesh.Colors, color)
	}
	if out[axis] > 0 {
		mesh.Indices = append(mesh.Indices, first, first+1, first+2, first, first+2, first+3)
	} else {
		mesh.Indices = append(mesh.Indices, first, first+2, first+1, first, first+3, first+2)
	}
}

// meshFor returns the mesh of a colour. Plain ones share one, and each of metal, glass or light has its own.
func (s *scene) meshFor(color uint8, meshes map[uint8]int) *asset.Mesh {
	values, material := s.materials[color], asset.DefaultMaterial()
	share := func(key, older string, otherwise float32) float32 {
		for _, name := range [2]string{key, older} {
			if number, err := strconv.ParseFloat(values[name], 32); err == nil && number >= 0 {
				return float32(min(number, 1))
			}
		}
		return otherwise
	}
	switch values["_type"] {
	case "_metal":
		material.Metallic, material.Roughness = share("_metal", "_weight", 1), share("_rough", "", 0.3)
	case "_glass":
		material.AlphaMode, material.Roughness = asset.AlphaBlend, share("_rough", "", 0.1)
		material.BaseColor.A = 1 - float32(0.85*share("_trans", "_weight", 0.5))
	case "_emit":
		material.Emissive, material.EmissiveStrength = s.palette[color], float32(4*share("_emit", "_weight", 0.5))
	default:
		color = 0
	}
	if _, known := meshes[color]; !known {
		meshes[color], material.Name = len(s.Model.Meshes), fmt.Sprint("colour", color)
		s.Model.Meshes, s.Model.Materials = append(s.Model.Meshes, asset.Mesh{}), append(s.Model.Materials, material)
	}
	return &s.Model.Meshes[meshes[color]]
}
