package gltf

import (
	"encoding/json"
	"errors"
	"fmt"

	"rengine/engine/asset"
	"rengine/internal/geometry"
)

// importedMesh is what a node gets when it names a mesh.
type importedMesh struct {
	primitives []importedPrimitive
	targets    int
}

type importedPrimitive struct {
	mesh, material int // in the model
	joints         int // how many a skin must have; 0 if it cannot be skinned
}

func (im *importer) allMeshes() error {
	im.meshes = make([]importedMesh, len(im.doc.Meshes))
	return each("meshes", im.doc.Meshes, func(i int, m *mesh) error {
		var extras struct{ TargetNames []string }
		_ = json.Unmarshal(m.Extras, &extras) // extras may hold anything
		out := &im.meshes[i]
		return each("primitives", m.Primitives, func(_ int, p *primitive) error {
			if len(p.Targets) > 0 && out.targets > 0 && len(p.Targets) != out.targets {
				return fmt.Errorf("it has %d morph targets, but an earlier primitive has %d", len(p.Targets), out.targets)
			}
			out.targets = max(out.targets, len(p.Targets))
			return im.primitive(p, extras.TargetNames, out)
		})
	})
}

func (im *importer) primitive(p *primitive, targetNames []string, into *importedMesh) error {
	if _, ok := p.Attributes["POSITION"]; !ok {
		im.Warn("a primitive without positions is left out")
		return nil
	}
	v := vertices{importer: im, uvSets: [2]int{0, 1}, attributes: p.Attributes}
	var placed importedPrimitive
	if p.Material == nil {
		placed.material = im.defaultMaterial()
	} else if _, err := item("materials", im.doc.Materials, *p.Material); err != nil {
		return err
	} else {
		placed.material, v.uvSets = int(*p.Material), im.uvSets[*p.Material]
	}
	if err := v.connect(p); err != nil {
		return err
	}
	if len(v.mesh.Indices) == 0 {
		return errors.New("it has too few vertices to draw anything")
	}
	if err := v.read(); err != nil {
		return err
	}
	if err := each("targets", p.Targets, func(i int, target *map[string]integer) error { return v.target(*target, i, targetNames) }); err != nil {
		return err
	}
	if v.mesh.Normals == nil {
		placed.material = im.Unlit(placed.material)
	}
	if err := im.FitNormalMap(&v.mesh, placed.material); err != nil {
		return err
	}
	placed.mesh, placed.joints = len(im.Model.Meshes), v.joints
	im.Model.Meshes, into.primitives = append(im.Model.Meshes, v.mesh), append(into.primitives, placed)
	return nil
}

// connect settles the mesh's indices, and which of the file's vertices it has.
func (v *vertices) connect(p *primitive) error {
	positions, err := v.numbers(p.Attributes["POSITION"], "VEC3")
	if err != nil {
		return fmt.Errorf("POSITION: %w", err)
	}
	v.count = positions.count()
	var indices []uint32
	if p.Indices == nil {
		if err := v.Spend(v.count, 4); err != nil {
			return err
		}
		indices = geometry.Sequence(v.count)
	} else if indices, err = v.indices(*p.Indices); err != nil {
		return fmt.Errorf("indices: %w", err)
	}
	for i, index := range indices {
		if int(index) >= v.count {
			return fmt.Errorf("indices: element %d of accessors[%d] is %d, which is out of range: there are %d vertices", i, *p.Indices, index, v.count)
		}
	}
	if err := v.Spend(len(indices), 12); err != nil {
		return err
	}
	if v.mesh.Topology, indices, err = unroll(or(p.Mode, 4), indices); err != nil {
		return err
	}
	_, hasNormals := p.Attributes["NORMAL"]
	switch v.flat = !hasNormals && v.mesh.Topology == asset.Triangles; {
	case v.flat:
		v.order, v.mesh.Indices = indices, geometry.Sequence(len(indices))
	case len(indices) < v.count: // some exporters give all primitives one large array of vertices
		v.order, v.mesh.Indices = compact(indices), indices
	default:
		v.order, v.mesh.Indices = geometry.Sequence(v.count), indices
	}
	return nil
}

// compact renumbers indices in the order of first use, and returns their old values.
func compact(indices []uint32) (order []uint32) {
	renumbered := map[uint32]uint32{}
	for i, index := range indices {
		if _, seen := renumbered[index]; !seen {
			renumbered[index], order = uint32(len(order)), append(order, index)
		}
		indices[i] = renumbered[index]
	}
	return order
}

// unroll turns strips, loops and fans into lists.
func unroll(mode integer, in []uint32) (topology asset.Topology, out []uint32, err error) {
	const points, lines, lineLoop, lineStrip, triangles, triangleStrip, triangleFan = 0, 1, 2, 3, 4, 5, 6
	switch mode {
	case points:
		return asset.Points, in, nil
	case lines:
		return asset.Lines, in, whole(len(in), 2, "lines")
	case triangles:
		return asset.Triangles, in, whole(len(in), 3, "triangles")
	case lineLoop, lineStrip:
		for i := range len(in) - 1 {
			out = append(out, in[i], in[i+1])
		}
		if mode == lineLoop && len(in) > 1 {
			out = append(out, in[len(in)-1], in[0])
		}
		return asset.Lines, out, nil
	case triangleStrip:
		for i := range len(in) - 2 {
			out = append(out, in[i], in[i+1+i%2], in[i+2-i%2])
		}
	case triangleFan:
		for i := range len(in) - 2 {
			out = append(out, in[i+1], in[i+2], in[0])
		}
	default:
		err = fmt.Errorf("its mode is %d, and must be from 0 to 6", mode)
	}
	return asset.Triangles, out, err
}

func whole(count, corners int, what string) error {
	if count%corners != 0 {
		return fmt.Errorf("%d vertices do not make whole %s", count, what)
	}
	return nil
}
