package lowpoly

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"rengine/engine/fmath"
)

// object is a JSON object.
type object = map[string]any

// The numbers by which glTF names component types and buffer uses.
const (
	unsignedByte  = 5121
	unsignedShort = 5123
	float         = 5126
	vertexBuffer  = 34962
	indexBuffer   = 34963
)

// buffer gathers the binary chunk, with one view for each accessor.
type buffer struct {
	data             []byte
	views, accessors []object
}

// add takes a target of 0 for data that no draw reads.
func (b *buffer) add(data []byte, target int, accessor object) int {
	view := object{"buffer": 0, "byteOffset": len(b.data), "byteLength": len(data)}
	if target != 0 {
		view["target"] = target
	}
	accessor["bufferView"] = len(b.views)
	b.views, b.accessors = append(b.views, view), append(b.accessors, accessor)
	b.data = pad(append(b.data, data...), 0)
	return len(b.accessors) - 1
}

func (b *buffer) floats(data []byte, kind string, count int) int {
	return b.add(data, 0, object{"componentType": float, "type": kind, "count": count})
}

// welded returns a surface with no normals, whose facets can then share more vertices.
func (s *Surface) welded() *Surface {
	plain := (&Model{}).Surface(s.name, s.roughness, s.glow)
	for _, index := range s.indices {
		v := s.vertices[index]
		plain.model.On(v.bone)
		plain.add(vertex{position: v.position, color: v.color})
	}
	return plain
}

func (b *buffer) primitive(s *Surface, material int, rigged bool) object {
	var positions, normals, colors, joints, weights, indices []byte
	bounds := fmath.EmptyAABB()
	for _, v := range s.vertices {
		bounds = bounds.Include(v.position)
		positions, normals = appendFloats(positions, list(v.position)...), appendFloats(normals, list(v.normal)...)
		joints, weights = append(joints, byte(v.bone), 0, 0, 0), append(weights, 0xff, 0, 0, 0)
		for _, light := range append(list(v.color.Linear().XYZ()), 1) {
			colors = binary.LittleEndian.AppendUint16(colors, uint16(fmath.ToInt(float32(light*0xffff)+0.5)))
		}
	}
	for _, index := range s.indices {
		indices = binary.LittleEndian.AppendUint16(indices, uint16(index))
	}
	attributes := object{}
	attribute := func(name string, data []byte, accessor object) {
		accessor["count"] = len(s.vertices)
		attributes[name] = b.add(data, vertexBuffer, accessor)
	}
	attribute("POSITION", positions, object{"componentType": float, "type": "VEC3", "min": list(bounds.Min), "max": list(bounds.Max)})
	attribute("COLOR_0", colors, object{"componentType": unsignedShort, "normalized": true, "type": "VEC4"})
	if s.smooth {
		attribute("NORMAL", normals, object{"componentType": float, "type": "VEC3"})
	}
	if rigged {
		attribute("JOINTS_0", joints, object{"componentType": unsignedByte, "type": "VEC4"})
		attribute("WEIGHTS_0", weights, object{"componentType": unsignedByte, "normalized": true, "type": "VEC4"})
	}
	return object{
		"material": material, "attributes": attributes,
		"indices": b.add(indices, indexBuffer, object{"componentType": unsignedShort, "type": "SCALAR", "count": len(s.indices)}),
	}
}

// GLB returns the model as a binary glTF file. A surface may have 65,535 vertices, and an empty one is left out.
func (m *Model) GLB() ([]byte, error) {
	var b buffer
	var primitives, materials []object
	rigged := len(m.bones)+len(m.clips) > 0
	for _, s := range m.surfaces {
		if !s.smooth {
			s = s.welded()
		}
		if len(s.vertices) > math.MaxUint16 {
			return nil, fmt.Errorf("lowpoly: the surface %q has %d vertices, and may have %d: split it", s.name, len(s.vertices), math.MaxUint16)
		} else if len(s.vertices) == 0 {
			continue
		}
		primitives = append(primitives, b.primitive(s, len(materials), rigged))
		materials = append(materials, object{
			"name": s.name, "emissiveFactor": list(s.glow.Linear().XYZ()),
			"pbrMetallicRoughness": object{"metallicFactor": 0, "roughnessFactor": s.roughness},
		})
	}
	file := object{
		"asset": object{"version": "2.0", "generator": "rengine"},
		"scene": 0, "scenes": []object{{"nodes": []int{0}}}, "nodes": []object{{"mesh": 0}},
		"meshes": []object{{"primitives": primitives}}, "materials": materials,
	}
	if rigged {
		m.rig(file, &b)
	}
	file["accessors"], file["bufferViews"], file["buffers"] = b.accessors, b.views, []object{{"byteLength": len(b.data)}}
	text, err := json.Marshal(file)
	text = pad(text, ' ')
	word := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	return slices.Concat([]byte("glTF"), word(2), word(28+len(text)+len(b.data)),
		word(len(text)), []byte("JSON"), text, word(len(b.data)), []byte("BIN\x00"), b.data), err
}

func list(v fmath.Vec3) []float32 { return []float32{v.X, v.Y, v.Z} }

func appendFloats(data []byte, parts ...float32) []byte {
	for _, part := range parts {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(part))
	}
	return data
}

func pad(data []byte, with byte) []byte {
	for len(data)%4 != 0 {
		data = append(data, with)
	}
	return data
}
