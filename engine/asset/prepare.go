package asset

import (
	"errors"
	"fmt"

	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/internal/assetid"
	"rengine/internal/geometry"
)

// prepare establishes what the types promise of an asset from a Server, so that
// no user of one needs to check an index again.
func prepare(id ecs.AssetID, value any) error {
	switch value := value.(type) {
	case *Model:
		return value.prepare(id)
	case *Mesh:
		return value.prepare()
	case *Texture:
		return value.check()
	}
	return nil
}

// references lists what a model or material names, so that those files stay loaded with it.
func references(value any) (ids []ecs.AssetID) {
	switch value := value.(type) {
	case *Model:
		for _, part := range value.Parts {
			ids = append(ids, part.Mesh.ID, part.Material.ID)
		}
		for i := range value.Materials {
			ids = append(ids, references(&value.Materials[i])...)
		}
	case *Material:
		for _, textureMap := range value.Maps() {
			ids = append(ids, textureMap.Texture.ID)
		}
		ids = append(ids, value.Shader.ID)
	}
	return ids
}

// part finds an asset inside a model. The model's own ID serves for its only mesh or material.
func part(value any, id ecs.AssetID, want any) any {
	model, ok := value.(*Model)
	if !ok {
		return nil
	}
	switch want.(type) {
	case *Mesh:
		return pick(model.Meshes, id, assetid.Mesh)
	case *Material:
		return pick(model.Materials, id, assetid.Material)
	case *Texture:
		return pick(model.Textures, id, assetid.Texture)
	}
	return nil
}

func pick[T any](parts []T, id ecs.AssetID, want assetid.PartKind) any {
	kind, index := assetid.Part(id)
	if kind == want && index < len(parts) || kind == assetid.Whole && index == 0 && len(parts) == 1 && want != assetid.Texture {
		return &parts[index]
	}
	return nil
}

func (t *Texture) check() error {
	const limit = 1 << 14
	if t.Width < 1 || t.Height < 1 || t.Width > limit || t.Height > limit {
		return fmt.Errorf("the texture is %d by %d; each side must be from 1 to %d", t.Width, t.Height, limit)
	}
	if want := t.Width * t.Height * 4; len(t.Pixels) != want {
		return fmt.Errorf("a texture of %d by %d needs %d bytes of Pixels, but has %d", t.Width, t.Height, want, len(t.Pixels))
	}
	return nil
}

func (m *Mesh) prepare() error {
	if len(m.Indices) == 0 {
		m.Indices = geometry.Sequence(len(m.Positions))
	}
	if err := m.check(); err != nil {
		return err
	}
	var triangles []uint32
	if m.Topology == Triangles {
		triangles = m.Indices
	}
	if len(m.Normals) == 0 {
		m.Normals = geometry.SmoothNormals(m.Positions, triangles)
	}
	if len(m.Tangents) == 0 && len(m.UVs) > 0 && m.Topology == Triangles {
		m.Tangents = geometry.Tangents(m.Positions, m.Normals, m.UVs, triangles)
	}
	m.Bounds = geometry.Bounds(m.Positions)
	return nil
}

func (m *Mesh) check() error {
	count := len(m.Positions)
	if count == 0 {
		return errors.New("the mesh has no Positions")
	}
	names := []string{"Normals", "Tangents", "UVs", "UVs2", "Colors", "Joints", "Weights", "offsets in a morph target"}
	lengths := []int{len(m.Normals), len(m.Tangents), len(m.UVs), len(m.UVs2), len(m.Colors), len(m.Joints), len(m.Weights)}
	for _, target := range m.Targets {
		lengths = append(lengths, len(target.Positions), len(target.Normals), len(target.Tangents))
	}
	for i, length := range lengths {
		if length != 0 && length != count {
			return fmt.Errorf("the mesh has %d Positions but %d %s", count, length, names[min(i, len(names)-1)])
		}
	}
	if len(m.Joints) != len(m.Weights) {
		return errors.New("the mesh needs both Joints and Weights, or neither")
	}
	if m.Topology > Points {
		return fmt.Errorf("the mesh has the unknown topology %d", m.Topology)
	}
	if corners := 3 - int(m.Topology); len(m.Indices)%corners != 0 {
		return fmt.Errorf("the mesh has %d Indices, which is not a multiple of %d", len(m.Indices), corners)
	}
	for i, index := range m.Indices {
		if int(index) >= count {
			return fmt.Errorf("index %d of the mesh is %d, but there are %d vertices", i, index, count)
		}
	}
	return nil
}

// prepare also gives the model's references to its own parts the ID that it was loaded by.
func (m *Model) prepare(id ecs.AssetID) error {
	rebase := func(reference *ecs.AssetID) {
		if assetid.IsLocal(*reference) {
			*reference |= id
		}
	}
	m.Parts = append([]Part(nil), m.Parts...) // cooked data is shared, and must not change
	for i := range m.Parts {
		rebase(&m.Parts[i].Mesh.ID)
		rebase(&m.Parts[i].Material.ID)
	}
	for i := range m.Materials {
		for _, textureMap := range m.Materials[i].Maps() {
			rebase(&textureMap.Texture.ID)
		}
	}
	for i := range m.Meshes {
		if err := m.Meshes[i].prepare(); err != nil {
			return fmt.Errorf("mesh %d: %w", i, err)
		}
	}
	for i := range m.Textures {
		if err := m.Textures[i].check(); err != nil {
			return fmt.Errorf("texture %d: %w", i, err)
		}
	}
	return errors.Join(m.prepareNodes(), m.checkPlaces(), m.checkClips())
}

// prepareNodes fills in the matrices of a model made by hand.
func (m *Model) prepareNodes() error {
	for i := range m.Nodes {
		node := &m.Nodes[i]
		if node.Parent < -1 || node.Parent >= i {
			return fmt.Errorf("node %d has the Parent %d, which must be -1 or an earlier node", i, node.Parent)
		}
		if node.Matrix == (fmath.Mat4{}) {
			node.Matrix = fmath.Mat4Compose(node.Position, node.Rotation, node.Scale)
			if node.Parent >= 0 {
				node.Matrix = m.Nodes[node.Parent].Matrix.Mul(node.Matrix)
			}
		}
	}
	return nil
}

func (m *Model) hasNode(node int) bool { return node >= 0 && node < len(m.Nodes) }

func (m *Model) checkPlaces() error {
	for i, part := range m.Parts {
		if !m.hasNode(part.Node) || part.Skin < -1 || part.Skin >= len(m.Skins) {
			return fmt.Errorf("part %d names a node or skin that the model lacks; a Skin of -1 is none", i)
		}
	}
	for i, skin := range m.Skins {
		if len(skin.Joints) != len(skin.InverseBind) {
			return fmt.Errorf("skin %d has %d Joints but %d InverseBind matrices", i, len(skin.Joints), len(skin.InverseBind))
		}
		for _, joint := range skin.Joints {
			if !m.hasNode(joint) {
				return fmt.Errorf("skin %d names node %d, which the model lacks", i, joint)
			}
		}
	}
	for i, camera := range m.Cameras {
		if !m.hasNode(camera.Node) {
			return fmt.Errorf("camera %d names node %d, which the model lacks", i, camera.Node)
		}
	}
	for i, light := range m.Lights {
		if !m.hasNode(light.Node) {
			return fmt.Errorf("light %d names node %d, which the model lacks", i, light.Node)
		}
	}
	return nil
}

func (m *Model) checkClips() error {
	for _, clip := range m.Clips {
		for i, track := range clip.Tracks {
			if !m.hasNode(track.Node) || track.Property > TrackWeights || track.Interpolation > Cubic {
				return fmt.Errorf("track %d of clip %q names an unknown node, property or interpolation", i, clip.Name)
			}
			want := len(track.Times) * [...]int{3, 4, 3, len(m.Nodes[track.Node].Weights)}[track.Property]
			if track.Interpolation == Cubic {
				want *= 3
			}
			if want == 0 || len(track.Values) != want {
				return fmt.Errorf("track %d of clip %q has %d Values for %d Times", i, clip.Name, len(track.Values), len(track.Times))
			}
		}
	}
	return nil
}
