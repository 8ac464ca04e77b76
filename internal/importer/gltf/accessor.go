package gltf

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"rengine/engine/fmath"
)

// The component types.
const (
	int8Type    = 5120
	uint8Type   = 5121
	int16Type   = 5122
	uint16Type  = 5123
	uint32Type  = 5125
	float32Type = 5126
)

// maxElements is the limit on the vertices, indices or keys of one accessor.
const maxElements = 1 << 26

var (
	componentSizes = map[integer]int{int8Type: 1, uint8Type: 1, int16Type: 2, uint16Type: 2, uint32Type: 4, float32Type: 4}
	// No data that is imported is a MAT2 or MAT3, the only types with padding inside.
	typeWidths = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
)

// numbers is the content of an accessor. It is shared by all that name the accessor.
type numbers struct {
	values []float32
	width  int // of an element
}

func (n numbers) count() int { return len(n.values) / max(n.width, 1) }

func (n numbers) at(element int) []float32 { return n.values[element*n.width:][:n.width] }

func (n numbers) vec3(element int) fmath.Vec3 {
	v := n.at(element)
	return fmath.V3(v[0], v[1], v[2])
}

func (im *importer) accessor(index integer, types ...string) (*accessor, error) {
	a, err := item("accessors", im.doc.Accessors, index)
	switch {
	case err != nil:
		return nil, err
	case !slices.Contains(types, a.Type):
		err = fmt.Errorf("its type is %q, and must be %s", brief(a.Type), strings.Join(types, " or "))
	case componentSizes[a.ComponentType] == 0:
		err = fmt.Errorf("%d is not a componentType", a.ComponentType)
	case a.Count < 1 || a.Count > maxElements:
		err = fmt.Errorf("its count is %d, and must be from 1 to the limit of %d", a.Count, maxElements)
	default:
		return a, nil
	}
	return nil, fmt.Errorf("accessors[%d]: %w", index, err)
}

// numbers reads an accessor of any component type, which is all that KHR_mesh_quantization asks for.
func (im *importer) numbers(index integer, types ...string) (numbers, error) {
	a, err := im.accessor(index, types...)
	if err != nil {
		return numbers{}, err
	}
	if im.floats[index] == nil {
		if im.floats[index], err = read(im, a, floatReader(a)); err != nil {
			return numbers{}, fmt.Errorf("accessors[%d]: %w", index, err)
		}
	}
	return numbers{im.floats[index], typeWidths[a.Type]}, nil
}

// finiteNumbers is for an accessor that is used whole.
func (im *importer) finiteNumbers(index integer, types ...string) (numbers, error) {
	n, err := im.numbers(index, types...)
	if err == nil {
		err = im.Spend(len(n.values), 4)
	}
	if err != nil {
		return numbers{}, err
	}
	if at := slices.IndexFunc(n.values, func(v float32) bool { return !fmath.IsFinite(v) }); at >= 0 {
		return numbers{}, fmt.Errorf("accessors[%d]: element %d is infinite or not a number", index, at/n.width)
	}
	return n, nil
}

func (im *importer) indices(index integer) ([]uint32, error) {
	a, err := im.accessor(index, "SCALAR")
	if err != nil {
		return nil, err
	}
	var indices []uint32
	if component := indexReader(a.ComponentType); component == nil {
		err = fmt.Errorf("its componentType is %d, and indices must be unsigned integers", a.ComponentType)
	} else if indices, err = read(im, a, component); err == nil {
		return indices, nil
	}
	return nil, fmt.Errorf("accessors[%d]: %w", index, err)
}

func indexReader(componentType integer) func([]byte) uint32 {
	switch componentType {
	case uint8Type:
		return func(b []byte) uint32 { return uint32(b[0]) }
	case uint16Type:
		return func(b []byte) uint32 { return uint32(binary.LittleEndian.Uint16(b)) }
	case uint32Type:
		return binary.LittleEndian.Uint32
	}
	return nil
}

func floatReader(a *accessor) func([]byte) float32 {
	var whole func([]byte) float32
	switch a.ComponentType {
	case float32Type:
		return func(b []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b)) }
	case int8Type:
		whole = func(b []byte) float32 { return float32(int8(b[0])) }
	case int16Type:
		whole = func(b []byte) float32 { return float32(int16(binary.LittleEndian.Uint16(b))) }
	default:
		unsigned := indexReader(a.ComponentType)
		whole = func(b []byte) float32 { return float32(unsigned(b)) }
	}
	if !a.Normalized {
		return whole
	}
	one := map[integer]float32{
		int8Type: math.MaxInt8, uint8Type: math.MaxUint8, int16Type: math.MaxInt16, uint16Type: math.MaxUint16, uint32Type: math.MaxUint32,
	}[a.ComponentType]
	return func(b []byte) float32 { return max(whole(b)/one, -1) }
}

// elements returns the bytes from an accessor's first element on, and the distance between elements.
func (im *importer) elements(view, offset, count integer, size int) (data []byte, stride int, err error) {
	if data, stride, err = im.view(view); err != nil {
		return nil, 0, err
	}
	if stride == 0 {
		stride = size
	}
	if stride < size {
		return nil, 0, fmt.Errorf("its elements have %d bytes, more than the byteStride of bufferViews[%d]", size, view)
	}
	if end := int(offset) + int(count-1)*stride + size; offset < 0 || end > len(data) {
		return nil, 0, fmt.Errorf("%d elements from offset %d need %d bytes, but bufferViews[%d] has %d", count, offset, end, view, len(data))
	}
	return data[offset:], stride, nil
}

func read[T any](im *importer, a *accessor, component func([]byte) T) (values []T, err error) {
	width, size := typeWidths[a.Type], componentSizes[a.ComponentType]
	var data []byte
	var stride int
	if a.BufferView != nil {
		if data, stride, err = im.elements(*a.BufferView, a.ByteOffset, a.Count, width*size); err != nil {
			return nil, err
		}
	}
	if err := im.Spend(int(a.Count), width*4); err != nil {
		return nil, err
	}
	values = make([]T, int(a.Count)*width)
	set := func(element int, from []byte) {
		for i := range width {
			values[element*width+i] = component(from[i*size:])
		}
	}
	for element := 0; data != nil && element < int(a.Count); element++ {
		set(element, data[element*stride:])
	}
	if a.Sparse != nil {
		if err := im.replace(a, width*size, set); err != nil {
			return nil, fmt.Errorf("sparse: %w", err)
		}
	}
	return values, nil
}

func (im *importer) replace(a *accessor, size int, set func(element int, from []byte)) error {
	s := a.Sparse
	index := indexReader(s.Indices.ComponentType)
	switch {
	case s.Count < 1 || s.Count > a.Count:
		return fmt.Errorf("its count is %d, and must be from 1 to the accessor's %d", s.Count, a.Count)
	case s.Indices.BufferView == nil || s.Values.BufferView == nil || index == nil:
		return errors.New("it needs a bufferView of values, and one of indices that are unsigned integers")
	}
	indices, indexStride, err := im.elements(*s.Indices.BufferView, s.Indices.ByteOffset, s.Count, componentSizes[s.Indices.ComponentType])
	if err != nil {
		return err
	}
	values, valueStride, err := im.elements(*s.Values.BufferView, s.Values.ByteOffset, s.Count, size)
	if err != nil {
		return err
	}
	for i := range int(s.Count) {
		element := int(index(indices[i*indexStride:]))
		if element >= int(a.Count) {
			return fmt.Errorf("index %d is out of range: the accessor has %d elements", element, a.Count)
		}
		set(element, values[i*valueStride:])
	}
	return nil
}
