package main

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"

	"rengine/engine/fmath"
)

// object is a JSON object.
type object = map[string]any

// The numbers by which glTF names component types and buffer uses.
const (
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

func (b *buffer) add(data []byte, target int, accessor object) int {
	b.views = append(b.views, object{"buffer": 0, "byteOffset": len(b.data), "byteLength": len(data), "target": target})
	accessor["bufferView"] = len(b.views) - 1
	b.accessors = append(b.accessors, accessor)
	b.data = pad(append(b.data, data...), 0)
	return len(b.accessors) - 1
}

func (b *buffer) primitive(s *surface, material int) object {
	var positions, normals, colors, indices []byte
	bounds := fmath.EmptyAABB()
	for _, v := range s.vertices {
		bounds = bounds.Include(v.position)
		positions, normals = appendVector(positions, v.position), appendVector(normals, v.normal)
		for _, light := range append(list(v.color.Linear().XYZ()), 1) {
			colors = binary.LittleEndian.AppendUint16(colors, uint16(fmath.ToInt(float32(light*0xffff)+0.5)))
		}
	}
	for _, index := range s.indices {
		indices = binary.LittleEndian.AppendUint16(indices, index)
	}
	count := len(s.vertices)
	return object{
		"material": material,
		"indices":  b.add(indices, indexBuffer, object{"componentType": unsignedShort, "type": "SCALAR", "count": len(s.indices)}),
		"attributes": object{
			"POSITION": b.add(positions, vertexBuffer, object{"componentType": float, "type": "VEC3", "count": count, "min": list(bounds.Min), "max": list(bounds.Max)}),
			"NORMAL":   b.add(normals, vertexBuffer, object{"componentType": float, "type": "VEC3", "count": count}),
			"COLOR_0":  b.add(colors, vertexBuffer, object{"componentType": unsignedShort, "normalized": true, "type": "VEC4", "count": count}),
		},
	}
}

// glb returns the model as a binary glTF file with one node.
func (m *model) glb() ([]byte, error) {
	var b buffer
	var primitives, materials []object
	for i, s := range m.surfaces {
		primitives = append(primitives, b.primitive(s, i))
		materials = append(materials, object{
			"name": s.name, "emissiveFactor": list(s.glow.Linear().XYZ()),
			"pbrMetallicRoughness": object{"metallicFactor": 0, "roughnessFactor": s.roughness},
		})
	}
	text, err := json.Marshal(object{
		"asset": object{"version": "2.0", "generator": "rengine"},
		"scene": 0, "scenes": []object{{"nodes": []int{0}}}, "nodes": []object{{"mesh": 0}},
		"meshes": []object{{"primitives": primitives}}, "materials": materials,
		"accessors": b.accessors, "bufferViews": b.views, "buffers": []object{{"byteLength": len(b.data)}},
	})
	text = pad(text, ' ')
	word := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	return slices.Concat([]byte("glTF"), word(2), word(28+len(text)+len(b.data)),
		word(len(text)), []byte("JSON"), text, word(len(b.data)), []byte("BIN\x00"), b.data), err
}

func list(v vec3) []float32 { return []float32{v.X, v.Y, v.Z} }

func appendVector(data []byte, v vec3) []byte {
	for _, part := range list(v) {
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
