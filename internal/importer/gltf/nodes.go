package gltf

import (
	"errors"
	"fmt"
	"slices"

	"rengine/engine/asset"
	"rengine/engine/fmath"
)

// nodes imports every node, parents first. It does not recurse, so depth costs nothing.
func (im *importer) nodes() error {
	if len(im.doc.Nodes) == 0 && len(im.doc.Scenes) == 0 { // a library of meshes
		for i := range im.doc.Meshes {
			im.doc.Nodes = append(im.doc.Nodes, node{Mesh: new(integer(i))})
		}
	}
	parents, err := im.parents()
	if err != nil {
		return err
	}
	im.nodeIndex = slices.Repeat([]int{-1}, len(parents))
	var queue []integer
	for i, parent := range parents {
		if parent < 0 {
			queue = append(queue, integer(i))
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		index, parent := queue[0], -1
		if parents[index] >= 0 {
			parent = im.nodeIndex[parents[index]]
		}
		im.nodeIndex[index] = len(im.Model.Nodes)
		if err := im.node(&im.doc.Nodes[index], parent); err != nil {
			return fmt.Errorf("nodes[%d]: %w", index, err)
		}
		queue = append(queue, im.doc.Nodes[index].Children...)
	}
	if lost := slices.Index(im.nodeIndex, -1); lost >= 0 {
		for range parents { // so many steps up must end inside the cycle
			lost = parents[lost]
		}
		return fmt.Errorf("nodes[%d]: it is its own ancestor: the nodes form a cycle", lost)
	}
	return nil
}

func (im *importer) parents() ([]int, error) {
	parents := slices.Repeat([]int{-1}, len(im.doc.Nodes))
	return parents, each("nodes", im.doc.Nodes, func(i int, n *node) error {
		for _, child := range n.Children {
			parent, err := item("nodes", parents, child)
			if err != nil {
				return fmt.Errorf("children: %w", err)
			}
			if *parent >= 0 {
				return fmt.Errorf("its child nodes[%d] is already a child of nodes[%d]; nodes must form trees, with no cycle and one parent each", child, *parent)
			}
			*parent = i
		}
		return nil
	})
}

func (im *importer) node(n *node, parent int) error {
	identity := fmath.Mat4Identity()
	t, tErr := vector("translation", n.Translation, 0, 0, 0)
	r, rErr := vector("rotation", n.Rotation, 0, 0, 0, 1)
	s, sErr := vector("scale", n.Scale, 1, 1, 1)
	matrix, matrixErr := vector("matrix", n.Matrix, identity[:]...)
	if err := errors.Join(tErr, rErr, sErr, matrixErr); err != nil {
		return err
	}
	out := asset.Node{Name: n.Name, Parent: parent, Position: toVec3(t), Rotation: toQuat(r), Scale: toVec3(s), Matrix: fmath.Mat4(matrix)}
	if out.Matrix == identity {
		out.Matrix = fmath.Mat4Compose(out.Position, out.Rotation, out.Scale)
	} else {
		out.Position, out.Rotation, out.Scale = out.Matrix.Decompose()
	}
	if n.Mesh != nil {
		mesh, err := item("meshes", im.meshes, *n.Mesh)
		if err != nil {
			return err
		}
		out.Weights = make([]float32, mesh.targets)
		copy(out.Weights, im.doc.Meshes[*n.Mesh].Weights)
		copy(out.Weights, n.Weights)
	}
	return im.addNode(out)
}

func toQuat(n []float32) fmath.Quat {
	return fmath.Quat{X: n[0], Y: n[1], Z: n[2], W: n[3]}.Normalize()
}

// addNode takes a node whose Matrix is still relative to its parent.
func (im *importer) addNode(n asset.Node) error {
	if n.Parent >= 0 {
		n.Matrix = im.Model.Nodes[n.Parent].Matrix.Mul(n.Matrix)
	}
	if slices.ContainsFunc(n.Matrix[:], func(v float32) bool { return !fmath.IsFinite(v) }) {
		return errors.New("its transform is out of the range of numbers")
	}
	im.Model.Nodes = append(im.Model.Nodes, n)
	return im.Spend(64+len(n.Weights), 4)
}

func (im *importer) skins() error {
	return each("skins", im.doc.Skins, func(_ int, s *skin) error {
		if err := im.Spend(len(s.Joints), 72); err != nil {
			return err
		}
		out := asset.Skin{InverseBind: slices.Repeat([]fmath.Mat4{fmath.Mat4Identity()}, len(s.Joints))}
		for _, joint := range s.Joints {
			index, err := item("nodes", im.nodeIndex, joint)
			if err != nil {
				return fmt.Errorf("joints: %w", err)
			}
			out.Joints = append(out.Joints, *index)
		}
		if s.InverseBindMatrices != nil {
			matrices, err := im.finiteNumbers(*s.InverseBindMatrices, "MAT4")
			if err != nil {
				return fmt.Errorf("inverseBindMatrices: %w", err)
			}
			if matrices.count() < len(s.Joints) {
				return fmt.Errorf("it has %d joints but %d inverseBindMatrices", len(s.Joints), matrices.count())
			}
			for i := range out.InverseBind {
				out.InverseBind[i] = fmath.Mat4(matrices.at(i))
			}
		}
		im.Model.Skins = append(im.Model.Skins, out)
		return nil
	})
}

// scene places what the nodes of the default scene carry. A file with no scenes shows all its nodes.
func (im *importer) scene() error {
	shown := slices.Repeat([]bool{len(im.doc.Scenes) == 0}, len(im.Model.Nodes))
	if len(im.doc.Scenes) > 0 || im.doc.Scene != nil {
		chosen := or(im.doc.Scene, 0)
		scene, err := item("scenes", im.doc.Scenes, chosen)
		if err != nil {
			return fmt.Errorf("scene: %w", err)
		}
		for _, root := range scene.Nodes {
			index, err := item("nodes", im.nodeIndex, root)
			if err != nil {
				return fmt.Errorf("scenes[%d]: %w", chosen, err)
			}
			shown[*index] = true
		}
	}
	for i, n := range im.Model.Nodes {
		shown[i] = shown[i] || n.Parent >= 0 && shown[n.Parent]
	}
	return each("nodes", im.doc.Nodes, func(i int, n *node) error {
		if index := im.nodeIndex[i]; shown[index] {
			return errors.Join(im.placeMesh(n, index), im.placeCamera(n, index), im.placeLight(n, index))
		}
		return nil
	})
}

func (im *importer) placeMesh(n *node, index int) error {
	if n.Mesh == nil {
		return nil
	}
	if n.Skin != nil {
		if _, err := item("skins", im.doc.Skins, *n.Skin); err != nil {
			return err
		}
	}
	places, err := im.instances(n.Extensions.Instancing.Attributes, index)
	if err != nil {
		return fmt.Errorf("EXT_mesh_gpu_instancing: %w", err)
	}
	for _, p := range im.meshes[*n.Mesh].primitives {
		skin := -1
		if n.Skin != nil && p.joints > 0 {
			skin = int(*n.Skin)
			if has := len(im.Model.Skins[skin].Joints); p.joints > has {
				return fmt.Errorf("meshes[%d] uses joint %d, which is out of range: skins[%d] has %d", *n.Mesh, p.joints-1, skin, has)
			}
		}
		for _, place := range places {
			if err := im.Place(place, p.mesh, p.material, skin); err != nil {
				return err
			}
		}
	}
	return nil
}

// instances returns the nodes at which a node's mesh is drawn: itself, or a new child for each instance.
func (im *importer) instances(attributes map[string]integer, parent int) (places []int, err error) {
	var given [3]numbers
	count := 0
	for i, name := range []string{"TRANSLATION", "ROTATION", "SCALE"} {
		if index, present := attributes[name]; present {
			if given[i], err = im.finiteNumbers(index, [...]string{"VEC3", "VEC4", "VEC3"}[i]); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			if count > 0 && given[i].count() != count {
				return nil, fmt.Errorf("%s has %d elements, but there are %d instances", name, given[i].count(), count)
			}
			count = given[i].count()
		}
	}
	if count == 0 {
		return []int{parent}, nil
	}
	for i := range count {
		n := asset.Node{Parent: parent, Rotation: fmath.QuatIdentity(), Scale: fmath.V3(1, 1, 1), Weights: im.Model.Nodes[parent].Weights}
		if given[0].values != nil {
			n.Position = given[0].vec3(i)
		}
		if given[1].values != nil {
			n.Rotation = toQuat(given[1].at(i))
		}
		if given[2].values != nil {
			n.Scale = given[2].vec3(i)
		}
		n.Matrix, places = fmath.Mat4Compose(n.Position, n.Rotation, n.Scale), append(places, len(im.Model.Nodes))
		if err := im.addNode(n); err != nil {
			return nil, err
		}
	}
	im.instanced[parent] = places
	return places, nil
}
