package gltf

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/geometry"
	"rengine/internal/importer/intake"
)

// vertices reads the attributes of one primitive.
type vertices struct {
	*importer
	attributes map[string]integer
	uvSets     [2]int
	count      int      // in the file
	order      []uint32 // the file's vertex for each of the mesh's
	flat       bool     // each triangle has its own vertices, and the normal of its plane
	joints     int
	mesh       asset.Mesh
}

// attribute returns no numbers if the attribute is absent.
func (v *vertices) attribute(attributes map[string]integer, name string, types ...string) (numbers, error) {
	index, present := attributes[name]
	if !present {
		return numbers{}, nil
	}
	n, err := v.numbers(index, types...)
	if err == nil && n.count() != v.count {
		err = fmt.Errorf("accessors[%d] has %d elements, but there are %d vertices", index, n.count(), v.count)
	}
	if err == nil {
		err = v.Spend(len(v.order), 16)
	}
	if err != nil {
		return numbers{}, fmt.Errorf("%s: %w", name, err)
	}
	return n, nil
}

// gather converts an attribute, in the order of the mesh. The error is kept in *failed, and stops later calls.
func gather[T any](v *vertices, failed *error, attributes map[string]integer, name string, convert func([]float32) T, types ...string) []T {
	if *failed != nil {
		return nil
	}
	n, err := v.attribute(attributes, name, types...)
	if *failed = err; n.values == nil {
		return nil
	}
	out := make([]T, len(v.order))
	for i, vertex := range v.order {
		out[i] = convert(n.at(int(vertex)))
	}
	return out
}

func toVec3(n []float32) fmath.Vec3 { return fmath.V3(n[0], n[1], n[2]) }

// tame replaces the NaNs that exporters leave in attributes of degenerate triangles.
func tame(value float32) float32 {
	if fmath.IsFinite(value) {
		return value
	}
	return 0
}

func toOffset(n []float32) fmath.Vec3 { return fmath.V3(tame(n[0]), tame(n[1]), tame(n[2])) }

func toUV(n []float32) fmath.Vec2 { return fmath.V2(tame(n[0]), tame(n[1])) }

func toNormal(n []float32) fmath.Vec3 { return geometry.Unit(toOffset(n), fmath.Vec3{}) }

func toTangent(n []float32) fmath.Vec4 {
	if n[3] < 0 {
		return toNormal(n).Vec4(-1)
	}
	return toNormal(n).Vec4(1)
}

func toColor(n []float32) fmath.Vec4 {
	alpha := float32(1)
	if len(n) == 4 {
		alpha = tame(n[3])
	}
	return toOffset(n).Vec4(alpha).Max(fmath.Vec4{}).Min(fmath.V4(1, 1, 1, 1))
}

func (v *vertices) read() (err error) {
	m := &v.mesh
	m.Positions = gather(v, &err, v.attributes, "POSITION", toVec3, "VEC3")
	m.Normals = gather(v, &err, v.attributes, "NORMAL", toNormal, "VEC3")
	m.UVs = gather(v, &err, v.attributes, "TEXCOORD_"+strconv.Itoa(v.uvSets[0]), toUV, "VEC2")
	m.UVs2 = gather(v, &err, v.attributes, "TEXCOORD_"+strconv.Itoa(v.uvSets[1]), toUV, "VEC2")
	m.Colors = gather(v, &err, v.attributes, "COLOR_0", toColor, "VEC3", "VEC4")
	if m.Normals != nil {
		m.Tangents = gather(v, &err, v.attributes, "TANGENT", toTangent, "VEC4")
	}
	if err == nil {
		err = v.Spend(len(v.order), 28) // normals and tangents that are derived
	}
	if err != nil {
		return err
	}
	if at := slices.IndexFunc(m.Positions, func(p fmath.Vec3) bool { return !intake.Finite(p) }); at >= 0 {
		return fmt.Errorf("POSITION: accessors[%d]: element %d is infinite or not a number", v.attributes["POSITION"], v.order[at])
	}
	v.mendDirections()
	return v.influences()
}

// mendDirections derives the normals and tangents that are absent or have no length.
func (v *vertices) mendDirections() {
	m := &v.mesh
	var triangles []uint32
	if m.Topology == asset.Triangles {
		triangles = m.Indices
	}
	if v.flat {
		m.Normals = geometry.SmoothNormals(m.Positions, triangles)
	} else if slices.Contains(m.Normals, fmath.Vec3{}) {
		for i, derived := range geometry.SmoothNormals(m.Positions, triangles) {
			if m.Normals[i] == (fmath.Vec3{}) {
				m.Normals[i] = derived
			}
		}
	}
	empty := func(t fmath.Vec4) bool { return t.XYZ() == fmath.Vec3{} }
	if !slices.ContainsFunc(m.Tangents, empty) {
		return
	}
	if m.UVs == nil {
		m.Tangents = nil
		return
	}
	for i, derived := range geometry.Tangents(m.Positions, m.Normals, m.UVs, triangles) {
		if empty(m.Tangents[i]) {
			m.Tangents[i] = derived
		}
	}
}

type influence struct{ joint, weight float32 }

// influences keeps the four strongest joints of each vertex.
func (v *vertices) influences() error {
	var sets [][2]numbers
	for set := 0; ; set++ {
		joints, jointsErr := v.attribute(v.attributes, "JOINTS_"+strconv.Itoa(set), "VEC4")
		weights, weightsErr := v.attribute(v.attributes, "WEIGHTS_"+strconv.Itoa(set), "VEC4")
		if err := errors.Join(jointsErr, weightsErr); err != nil {
			return err
		}
		if (joints.values == nil) != (weights.values == nil) {
			return fmt.Errorf("it has only one of JOINTS_%d and WEIGHTS_%d", set, set)
		}
		if joints.values == nil {
			break
		}
		sets = append(sets, [2]numbers{joints, weights})
	}
	if sets == nil {
		return nil
	}
	v.mesh.Joints, v.mesh.Weights = make([][4]uint16, len(v.order)), make([]fmath.Vec4, len(v.order))
	for i, vertex := range v.order {
		var strongest [4]influence
		for _, set := range sets {
			for k, joint := range set[0].at(int(vertex)) {
				keep(&strongest, influence{joint, tame(set[1].at(int(vertex))[k])})
			}
		}
		if err := v.setInfluences(i, strongest); err != nil {
			return fmt.Errorf("vertex %d: %w", vertex, err)
		}
	}
	return nil
}

// keep inserts next among influences that are sorted by falling weight.
func keep(strongest *[4]influence, next influence) {
	for i := range strongest {
		if next.weight > strongest[i].weight {
			strongest[i], next = next, strongest[i]
		}
	}
}

func (v *vertices) setInfluences(vertex int, s [4]influence) error {
	for i, one := range s {
		if !(one.joint >= 0 && one.joint <= math.MaxUint16) {
			return fmt.Errorf("joint %v is out of range", one.joint)
		}
		v.mesh.Joints[vertex][i] = uint16(one.joint)
		v.joints = max(v.joints, int(one.joint)+1)
	}
	v.mesh.Weights[vertex] = fmath.V4(1, 0, 0, 0)
	if sum := s[0].weight + s[1].weight + s[2].weight + s[3].weight; sum > 0 && fmath.IsFinite(sum) {
		v.mesh.Weights[vertex] = fmath.V4(s[0].weight/sum, s[1].weight/sum, s[2].weight/sum, s[3].weight/sum)
	}
	return nil
}

func (v *vertices) target(attributes map[string]integer, index int, names []string) (err error) {
	var target asset.MorphTarget
	if index < len(names) {
		target.Name = names[index]
	}
	err = v.Spend(len(target.Name)+128, 1)
	target.Positions = gather(v, &err, attributes, "POSITION", toOffset, "VEC3")
	if !v.flat {
		target.Normals = gather(v, &err, attributes, "NORMAL", toOffset, "VEC3")
	}
	if v.mesh.Tangents != nil {
		target.Tangents = gather(v, &err, attributes, "TANGENT", toOffset, "VEC3")
	}
	if v.flat && target.Positions != nil {
		err = v.Spend(len(v.order), 12)
		target.Normals = v.flatOffsets(target.Positions)
	}
	for _, name := range []string{"COLOR_0", "TEXCOORD_0"} {
		if _, present := attributes[name]; present {
			v.Warn("morph targets move positions, normals and tangents, but not %s", name)
		}
	}
	v.mesh.Targets = append(v.mesh.Targets, target)
	return err
}

// flatOffsets returns how the normals of flat triangles change when their corners move.
func (v *vertices) flatOffsets(offsets []fmath.Vec3) []fmath.Vec3 {
	moved := slices.Clone(v.mesh.Positions)
	for i := range moved {
		moved[i] = moved[i].Add(offsets[i])
	}
	normals := geometry.SmoothNormals(moved, v.mesh.Indices)
	for i := range normals {
		normals[i] = normals[i].Sub(v.mesh.Normals[i])
	}
	return normals
}
