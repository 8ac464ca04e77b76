package codec

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"rengine/engine/ecs"
	"rengine/internal/wire"
)

// Resolver turns a number that stands for an entity, and is not zero, into the entity.
type Resolver func(lane int64, role Role) ecs.Entity

var errLanes = errors.New("it does not have the fields of its type")

// Expand appends the packed value that lanes stand for. Fields that do not travel are taken from
// the packed value base, or are zero if that is nil. The lanes need not be trusted.
func (t *Type) Expand(b []byte, lanes []int64, view View, base []byte, resolve Resolver) ([]byte, error) {
	e, kept := expander{packed: b, lanes: lanes, exact: view == Exact, resolve: resolve}, wire.Reader{Data: base}
	for i := range t.root.fields {
		field := &t.root.fields[i]
		var own []byte
		if base != nil {
			own = field.take(&kept)
		}
		switch {
		case field.travels(view):
			e.value(field)
		case base != nil:
			e.packed = append(e.packed, own...)
		default:
			e.packed = append(e.packed, make([]byte, field.leastSize())...)
		}
	}
	if len(e.lanes) > 0 {
		e.err = errLanes
	}
	if e.err != nil {
		return b, fmt.Errorf("%s: %w", t.Name, e.err)
	}
	return e.packed, nil
}

func (n *node) leastSize() (size int) {
	switch n.kind {
	case ecs.FieldArray:
		return n.length * n.elem.leastSize()
	case ecs.FieldSlice, ecs.FieldString:
		return 4
	}
	for i := range n.fields {
		size += n.fields[i].leastSize()
	}
	return size + leafSizes[n.kind] + 4*n.length
}

type expander struct {
	packed  []byte
	lanes   []int64
	exact   bool
	resolve Resolver
	err     error
}

func (e *expander) next() (lane int64) {
	if len(e.lanes) == 0 {
		e.err = errLanes
		return 0
	}
	lane, e.lanes = e.lanes[0], e.lanes[1:]
	return lane
}

// count reads a length, which cannot be more than the lanes that are left.
func (e *expander) count(least int64) int {
	count := e.next()
	if count < least || count > int64(len(e.lanes)) {
		e.err, count = errLanes, 0
	}
	e.packed = wire.AppendUint32(e.packed, uint32(count))
	return int(count)
}

func (e *expander) value(n *node) {
	switch n.kind {
	case ecs.FieldStruct:
		for i := range n.fields {
			e.value(&n.fields[i])
		}
	case ecs.FieldArray, ecs.FieldSlice:
		count := n.length
		if n.kind == ecs.FieldSlice {
			count = e.count(emptyList)
		}
		for i := 0; i < count && e.err == nil; i++ {
			e.value(n.elem)
		}
	case ecs.FieldString:
		for range e.count(0) {
			e.packed = append(e.packed, byte(e.next()))
		}
	case ecs.FieldFloat32, ecs.FieldVec2, ecs.FieldVec3, ecs.FieldVec4, ecs.FieldColor, ecs.FieldQuat:
		e.floats(n)
	case ecs.FieldFloat64:
		lane := e.next()
		value := float64(lane) * n.step
		if n.step == 0 || e.exact {
			value = math.Float64frombits(uint64(lane))
		}
		e.refuseNaN(value)
		e.packed = wire.AppendUint64(e.packed, math.Float64bits(value))
	default:
		e.integer(n)
	}
}

func (e *expander) integer(n *node) {
	lane := e.next()
	switch {
	case n.kind == ecs.FieldEntity && lane != 0:
		lane = int64(e.resolve(lane, n.role))
	case n.kind == ecs.FieldBool && lane != 0:
		lane = 1
	}
	e.packed = binary.LittleEndian.AppendUint64(e.packed, uint64(lane))[:len(e.packed)+leafSizes[n.kind]]
}

func (e *expander) refuseNaN(value float64) {
	if math.IsNaN(value) {
		e.err = errors.New("it holds a NaN")
	}
}

func (e *expander) float(value float32) {
	e.refuseNaN(float64(value))
	e.packed = wire.AppendUint32(e.packed, math.Float32bits(value))
}

func (e *expander) floats(n *node) {
	if n.kind == ecs.FieldQuat && n.step != 0 && !e.exact {
		e.rotation(min(n.step, coarsestTurn))
		return
	}
	for range max(n.length, 1) {
		if lane := e.next(); n.step == 0 || e.exact {
			e.float(math.Float32frombits(uint32(lane)))
		} else {
			e.float(float32(float64(lane) * n.step))
		}
	}
}

func (e *expander) rotation(step float64) {
	var parts [4]float64
	largest, rest := 3-e.next()&3, 1.0
	for i := range 3 {
		parts[i] = min(max(float64(e.next())*step, -1), 1)
		rest -= float64(parts[i] * parts[i])
	}
	parts[3] = parts[largest]
	parts[largest] = math.Sqrt(max(rest, 0))
	for _, part := range parts {
		e.float(float32(part))
	}
}
