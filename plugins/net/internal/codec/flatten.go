package codec

import (
	"bytes"
	"encoding/binary"
	"math"

	"rengine/engine/ecs"
	"rengine/internal/wire"
)

// Flat is a value as integers, one for each number in it. Lists and texts have their length first.
type Flat struct {
	Lanes []int64
	// Marks are the lanes that hold an entity or a player, apart from those that are zero.
	Marks []Mark
}

// Mark says what one lane means.
type Mark struct {
	Lane int
	Role Role
}

// coarsestTurn is the largest step of a quaternion's parts, about a fifth of a degree.
const coarsestTurn = 1.0 / 512

// emptyList is the packed length of a slice that is empty but not nil.
const emptyList = -1

// leafSizes is the packed size of each kind that is one number.
var leafSizes = [ecs.FieldSlice + 1]int{
	ecs.FieldBool: 1, ecs.FieldInt8: 1, ecs.FieldUint8: 1, ecs.FieldInt16: 2, ecs.FieldUint16: 2,
	ecs.FieldInt32: 4, ecs.FieldUint32: 4, ecs.FieldFloat32: 4,
	ecs.FieldInt64: 8, ecs.FieldUint64: 8, ecs.FieldFloat64: 8, ecs.FieldEntity: 8, ecs.FieldAsset: 8,
}

// Flatten returns the fields of a packed value that travel in a view. The value must be whole.
func (t *Type) Flatten(packed []byte, view View) Flat {
	f := flattener{Flat: Flat{Lanes: make([]int64, 0, len(packed)/4+1)}, Reader: wire.Reader{Data: packed}, exact: view == Exact}
	for i := range t.root.fields {
		if field := &t.root.fields[i]; field.travels(view) {
			f.value(field)
		} else {
			field.take(&f.Reader)
		}
	}
	return f.Flat
}

type flattener struct {
	Flat
	wire.Reader
	exact bool
}

func (f *flattener) add(lane int64) { f.Lanes = append(f.Lanes, lane) }

func (f *flattener) value(n *node) {
	switch n.kind {
	case ecs.FieldStruct:
		for i := range n.fields {
			f.value(&n.fields[i])
		}
	case ecs.FieldArray, ecs.FieldSlice:
		count := n.length
		if n.kind == ecs.FieldSlice {
			count = int(int32(f.Uint32()))
			f.add(int64(count))
		}
		for range count {
			f.value(n.elem)
		}
	case ecs.FieldString:
		text := f.Bytes(f.Count(1))
		f.add(int64(len(text)))
		for _, b := range text {
			f.add(int64(b))
		}
	case ecs.FieldFloat32, ecs.FieldVec2, ecs.FieldVec3, ecs.FieldVec4, ecs.FieldColor, ecs.FieldQuat:
		f.floats(n)
	case ecs.FieldFloat64:
		if bits := f.Uint64(); n.step == 0 || f.exact {
			f.add(int64(bits))
		} else {
			f.add(quantise(math.Float64frombits(bits), n.step))
		}
	default:
		f.integer(n)
	}
}

func (f *flattener) integer(n *node) {
	var word [8]byte
	size := leafSizes[n.kind]
	copy(word[:], f.Bytes(size))
	lane := int64(binary.LittleEndian.Uint64(word[:]))
	if n.kind >= ecs.FieldInt8 && n.kind <= ecs.FieldInt64 {
		lane = lane << (64 - 8*size) >> (64 - 8*size)
	}
	if lane != 0 && (n.kind == ecs.FieldEntity || n.role == To) {
		f.Marks = append(f.Marks, Mark{len(f.Lanes), n.role})
	}
	f.add(lane)
}

func (f *flattener) floats(n *node) {
	if n.kind == ecs.FieldQuat && n.step != 0 && !f.exact {
		f.rotation(min(n.step, coarsestTurn))
		return
	}
	for range max(n.length, 1) {
		if bits := f.Uint32(); n.step == 0 || f.exact {
			f.add(int64(int32(bits)))
		} else {
			f.add(quantise(float64(math.Float32frombits(bits)), n.step))
		}
	}
}

// rotation leaves out the largest part, which follows from the others. W takes its lane, so a turn about one axis changes one lane.
func (f *flattener) rotation(step float64) {
	var parts [4]float64
	largest := 3
	for i := range parts {
		parts[i] = float64(math.Float32frombits(f.Uint32()))
	}
	for i, part := range parts {
		if math.Abs(part) > math.Abs(parts[largest]) {
			largest = i
		}
	}
	sign := math.Copysign(1, parts[largest])
	parts[largest] = parts[3]
	f.add(int64(3 - largest))
	for _, part := range parts[:3] {
		f.add(quantise(part*sign, step))
	}
}

func quantise(value, step float64) int64 {
	if math.IsNaN(value) {
		return 0
	}
	return int64(min(max(math.Round(value/step), -1<<52), 1<<52))
}

// take consumes one packed value, and returns it.
func (n *node) take(r *wire.Reader) []byte {
	start := r.Data
	switch n.kind {
	case ecs.FieldStruct:
		for i := range n.fields {
			n.fields[i].take(r)
		}
	case ecs.FieldArray, ecs.FieldSlice:
		count := n.length
		if n.kind == ecs.FieldSlice {
			count = int(int32(r.Uint32()))
		}
		for i := 0; i < count && r.Err == nil; i++ {
			n.elem.take(r)
		}
	case ecs.FieldString:
		r.Bytes(r.Count(1))
	default:
		r.Bytes(leafSizes[n.kind] + 4*n.length)
	}
	return start[:len(start)-len(r.Data)]
}

// Difference names the first field that travels in a view and differs between two packed values, or returns "".
func (t *Type) Difference(a, b []byte, view View) string {
	if bytes.Equal(a, b) {
		return ""
	}
	first, second := wire.Reader{Data: a}, wire.Reader{Data: b}
	for i := range t.root.fields {
		if field := &t.root.fields[i]; !bytes.Equal(field.take(&first), field.take(&second)) && field.travels(view) {
			return field.name
		}
	}
	return ""
}
