// Package vox imports MagicaVoxel files: their models, scene graph, layers, palette and materials.
// The result has the voxels, for terrain, and meshes of their cubes, for drawing as any model.
package vox

import (
	"errors"
	"fmt"

	"rengine/engine/fmath"
	"rengine/internal/importer/intake"
	"rengine/internal/wire"
)

const mostSide = 256 // of one model, as a voxel's place is a byte

// A file is the chunks that matter, as they were read.
type file struct {
	models    []model
	nodes     map[int32]node
	hidden    map[int32]bool // layers
	palette   [256]fmath.Color
	materials [256]dictionary
}

type model struct {
	size vector
	// voxels are four bytes each: X, Y, Z and colour.
	voxels []byte
}

// A node is a transform, a group or a shape of the scene graph.
type node struct {
	placement
	children []int32
	model    int32 // or -1
	layer    int32
	hidden   bool
}

type dictionary map[string]string

func parse(data []byte) (*file, error) {
	if err := intake.CheckPointer(data); err != nil {
		return nil, err
	}
	r := &wire.Reader{Data: data}
	if magic, _ := string(r.Bytes(4)), r.Uint32(); magic != "VOX " {
		return nil, errors.New("this is not a MagicaVoxel file")
	}
	id, own, children := string(r.Bytes(4)), r.Uint32(), r.Uint32()
	r.Bytes(int(own))
	if r = (&wire.Reader{Data: r.Bytes(int(children)), Err: r.Err}); r.Err != nil || id != "MAIN" {
		return nil, errors.New("the file is cut short, or does not start with a MAIN chunk")
	}
	f := &file{nodes: map[int32]node{}, hidden: map[int32]bool{}, palette: defaultPalette()}
	for start := 20 + int(own) + len(r.Data); len(r.Data) > 0; {
		at := start - len(r.Data)
		id, own, children := string(r.Bytes(4)), r.Uint32(), r.Uint32()
		content := &wire.Reader{Data: r.Bytes(int(own))}
		if r.Bytes(int(children)); r.Err == nil {
			f.read(id, content)
			r.Fail(content.Err)
		}
		if r.Err != nil {
			return nil, fmt.Errorf("in the chunk %q at byte %d: %w", id, at, r.Err)
		}
	}
	return f, nil
}

func (f *file) read(id string, r *wire.Reader) {
	switch id {
	case "SIZE":
		size := vector{int(r.Uint32()), int(r.Uint32()), int(r.Uint32())}
		if f.models = append(f.models, model{size: size}); max(size[0], size[1], size[2]) > mostSide {
			r.Fail(fmt.Errorf("the model is %d by %d by %d, and the most is %d a side", size[0], size[1], size[2], mostSide))
		}
	case "XYZI":
		f.readVoxels(r)
	case "RGBA":
		for i := 1; i < len(f.palette); i++ {
			if c := r.Bytes(4); c != nil {
				f.palette[i] = fmath.Hex(uint32(c[0])<<16 | uint32(c[1])<<8 | uint32(c[2]))
			}
		}
	case "MATL":
		if id, values := r.Uint32(), readDictionary(r); id < 256 {
			f.materials[id] = values
		}
	case "LAYR":
		id, values := int32(r.Uint32()), readDictionary(r)
		f.hidden[id] = values["_hidden"] == "1"
	case "nTRN", "nGRP", "nSHP":
		f.readNode(id, r)
	}
}

func (f *file) readVoxels(r *wire.Reader) {
	if len(f.models) == 0 {
		r.Fail(errors.New("no SIZE chunk comes before it"))
		return
	}
	m := &f.models[len(f.models)-1]
	m.voxels = r.Bytes(4 * r.Count(4))
	for v := m.voxels; len(v) > 0; v = v[4:] {
		if int(v[0]) >= m.size[0] || int(v[1]) >= m.size[1] || int(v[2]) >= m.size[2] {
			r.Fail(fmt.Errorf("the voxel at %d, %d, %d is outside its model, which is %d by %d by %d", v[0], v[1], v[2], m.size[0], m.size[1], m.size[2]))
			return
		}
	}
}

// readNode takes the first frame of anything that is animated.
func (f *file) readNode(kind string, r *wire.Reader) {
	id, values := int32(r.Uint32()), readDictionary(r)
	n := node{placement: unmoved, model: -1, layer: -1, hidden: values["_hidden"] == "1"}
	switch kind {
	case "nTRN":
		child, _, layer, frames := r.Uint32(), r.Uint32(), r.Uint32(), r.Uint32()
		if n.children, n.layer = []int32{int32(child)}, int32(layer); frames > 0 {
			var err error
			n.placement, err = placementOf(readDictionary(r))
			r.Fail(err)
		}
	case "nGRP":
		for range r.Count(4) {
			n.children = append(n.children, int32(r.Uint32()))
		}
	case "nSHP":
		if r.Uint32() > 0 {
			n.model = int32(min(r.Uint32(), 1<<30))
		}
	}
	f.nodes[id] = n
}

func readDictionary(r *wire.Reader) dictionary {
	values := dictionary{}
	for range r.Count(8) {
		key := r.Text()
		values[key] = r.Text()
	}
	return values
}

// defaultPalette is that of a file with none: a cube of colours from white down, then ramps of red, green, blue and grey.
func defaultPalette() (palette [256]fmath.Color) {
	for i := range uint32(215) {
		palette[i+1] = fmath.Hex(((5-i/36)<<16 | (5-i/6%6)<<8 | (5 - i%6)) * 0x33)
	}
	for i, hue := range [4]uint32{0x110000, 0x001100, 0x000011, 0x111111} {
		for k, level := range [10]uint32{14, 13, 11, 10, 8, 7, 5, 4, 2, 1} {
			palette[216+10*i+k] = fmath.Hex(hue * level)
		}
	}
	return palette
}
