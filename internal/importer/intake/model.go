package intake

import (
	"errors"
	"fmt"

	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/assetid"
	"rengine/internal/geometry"
)

// MaxParts is how many meshes a model may place.
const MaxParts = 1 << 20

// Place puts one of the model's meshes on a node.
func (im *Import) Place(node, mesh, material, skin int) error {
	if len(im.Model.Parts) == MaxParts {
		return fmt.Errorf("the model places more than the limit of %d meshes", MaxParts)
	}
	im.Model.Parts = append(im.Model.Parts, asset.Part{
		Node: node, Skin: skin,
		Mesh:     asset.Handle[asset.Mesh]{ID: assetid.Local(assetid.Mesh, mesh)},
		Material: asset.Handle[asset.Material]{ID: assetid.Local(assetid.Material, material)},
	})
	return im.Spend(1, 64)
}

// Unlit returns a copy of a material for points and lines that have no normals to light.
func (im *Import) Unlit(material int) int {
	if _, known := im.unlit[material]; !known {
		im.unlit[material] = len(im.Model.Materials)
		im.Model.Materials = append(im.Model.Materials, im.Model.Materials[material])
		im.Model.Materials[im.unlit[material]].Unlit = true
	}
	return im.unlit[material]
}

// Finish completes the meshes, so that loading computes nothing, and measures the model.
func (im *Import) Finish() (*asset.Model, error) {
	m := &im.Model
	if max(len(m.Meshes), len(m.Materials), len(im.images)) > assetid.MaxParts {
		return nil, fmt.Errorf("the model has more than the limit of %d meshes, materials or textures", assetid.MaxParts)
	}
	for i := range m.Meshes {
		mesh := &m.Meshes[i]
		if mesh.Normals == nil {
			mesh.Normals = geometry.SmoothNormals(mesh.Positions, nil)
		}
		if mesh.Tangents == nil && mesh.UVs != nil && mesh.Topology == asset.Triangles {
			mesh.Tangents = geometry.Tangents(mesh.Positions, mesh.Normals, mesh.UVs, mesh.Indices)
		}
		mesh.Bounds = geometry.Bounds(mesh.Positions)
	}
	m.Bounds = measure(m)
	if !Finite(m.Bounds.Min) || !Finite(m.Bounds.Max) {
		return nil, errors.New("the model's transforms take its vertices out of the range of numbers")
	}
	if err := im.decodeImages(); err != nil {
		return nil, err
	}
	return m, nil
}

// Finite reports whether v holds no infinity and no NaN.
func Finite(v fmath.Vec3) bool {
	return fmath.IsFinite(v.X) && fmath.IsFinite(v.Y) && fmath.IsFinite(v.Z)
}

// measure places every vertex, until many copies make that dear; after that it places boxes.
func measure(m *asset.Model) fmath.AABB {
	bounds, work := fmath.EmptyAABB(), 1<<20
	for i := range m.Meshes {
		work += 4 * len(m.Meshes[i].Positions) * (1 + len(m.Meshes[i].Targets))
	}
	for _, part := range m.Parts {
		_, index := assetid.Part(part.Mesh.ID)
		mesh, node := &m.Meshes[index], &m.Nodes[part.Node]
		if work -= len(mesh.Positions) * (1 + len(mesh.Targets)); work < 0 {
			bounds = bounds.Union(mesh.Bounds.Transform(node.Matrix))
			continue
		}
		for vertex := range mesh.Positions {
			bounds = bounds.Include(atRest(m, part, mesh, vertex))
		}
	}
	if len(m.Parts) == 0 {
		return fmath.AABB{}
	}
	return bounds
}

func atRest(m *asset.Model, part asset.Part, mesh *asset.Mesh, vertex int) fmath.Vec3 {
	node, p := &m.Nodes[part.Node], mesh.Positions[vertex]
	for i, target := range mesh.Targets {
		if target.Positions != nil {
			p = p.Add(target.Positions[vertex].Scale(node.Weights[i]))
		}
	}
	if part.Skin < 0 {
		return node.Matrix.Point(p)
	}
	var sum fmath.Vec3
	skin, w := &m.Skins[part.Skin], mesh.Weights[vertex]
	for i, weight := range [4]float32{w.X, w.Y, w.Z, w.W} {
		if joint := mesh.Joints[vertex][i]; weight > 0 {
			sum = sum.Add(m.Nodes[skin.Joints[joint]].Matrix.Point(skin.InverseBind[joint].Point(p)).Scale(weight))
		}
	}
	return sum
}
