package schema

import (
	"math"
	"reflect"
	"strings"
	"unsafe"
)

// Leftover is a value that a conversion could not carry whole.
type Leftover struct {
	Path  string // such as ".Stats.Speed"
	Value any
	// Removed is set if the field is gone, and clear if it has another type.
	Removed bool
	shape   string
}

// Convert carries the value at from, laid out as old, into the value at to,
// field by field and by name. Fields that old lacks keep what they hold.
// It returns what had no place, or did not fit its new type exactly.
func (l *Layout) Convert(to unsafe.Pointer, old *Layout, from unsafe.Pointer) []Leftover {
	left, _ := l.ConvertWithin(math.MaxInt, to, old, from)
	return left
}

// ConvertWithin is Convert, and also returns about how many bytes the leftovers take.
// If that is over room, some are missing.
func (l *Layout) ConvertWithin(room int, to unsafe.Pointer, old *Layout, from unsafe.Pointer) (left []Leftover, cost int) {
	kept := leftovers{room: room}
	convertMembers(&l.root, to, &old.root, from, "", &kept)
	return kept.values, kept.cost
}

// leftovers gathers values for as long as they fit its room.
type leftovers struct {
	values     []Leftover
	cost, room int
}

func (l *leftovers) add(path string, source *node, at unsafe.Pointer, removed bool) {
	if l.cost > l.room {
		return
	}
	if l.cost += 2*int(unsafe.Sizeof(Leftover{})) + source.boxedSize(at); l.cost <= l.room {
		value := Leftover{path + "." + source.Name, source.get(at), removed, source.typeShape()}
		l.values, l.cost = append(l.values, value), l.cost+len(value.Path)+len(value.shape)
	}
}

func convertMembers(n *node, to unsafe.Pointer, old *node, from unsafe.Pointer, path string, left *leftovers) {
	for i := range old.fields {
		source := &old.fields[i]
		sourceAt := unsafe.Add(from, source.offset)
		target := n.successor(source, old)
		if target != nil && target.Kind == Struct && source.Kind == Struct {
			convertMembers(target, unsafe.Add(to, target.offset), source, sourceAt, path+"."+source.Name, left)
		} else if target == nil || !convert(target, unsafe.Add(to, target.offset), source, sourceAt) {
			left.add(path, source, sourceAt, target == nil)
		}
	}
	for _, source := range old.opaque {
		for _, target := range n.opaque {
			if target.Name == source.Name && target.goType == source.goType {
				value := reflect.NewAt(source.goType, unsafe.Add(from, source.offset)).Elem()
				reflect.NewAt(target.goType, unsafe.Add(to, target.offset)).Elem().Set(value)
			}
		}
	}
}

// successor finds the member of n that takes over from source, a member of old.
func (n *node) successor(source, old *node) *node {
	for i := range n.fields {
		// A rename counts only until it has happened, so a was= tag can stay in the code.
		if target := &n.fields[i]; target.Was == source.Name && old.member(target.Name) == nil {
			return target
		}
	}
	if target := n.member(source.Name); target != nil {
		return target
	}
	if source.Was != "" && old.member(source.Was) == nil {
		return n.member(source.Was) // the rename was undone
	}
	return nil
}

// convert carries as much of one value as it can, and reports whether that was all.
func convert(n *node, to unsafe.Pointer, old *node, from unsafe.Pointer) bool {
	listed := func(n *node) bool { return n.Kind == Array || n.Kind == Slice }
	switch {
	case n.Kind == Struct && old.Kind == Struct:
		var left leftovers // with no room, since the caller keeps the whole
		convertMembers(n, to, old, from, "", &left)
		return left.cost == 0
	case listed(n) && listed(old):
		return convertElements(n, to, old, from)
	case n.Kind == old.Kind && n.Kind != Enum && n.flat:
		copy(bytesAt(to, n.size), bytesAt(from, n.size))
		return true
	case old.Kind == Enum && n.Kind.number():
		return convert(n, to, old.elem, from)
	case listed(n) || listed(old) || n.Kind == Struct:
		return false
	case old.Kind == Struct && old.boxedSize(from) > 2*boxedStruct: // too large to be a vector
		return false
	}
	if n.assign(to, old.get(from), false) != nil {
		return false
	}
	if !n.Kind.number() {
		return true
	}
	// The number fitted; it was exact if it survives the way back.
	back := unsafe.Pointer(new(uint64))
	return old.assign(back, n.get(to), false) == nil && old.get(back) == old.get(from)
}

func convertElements(n *node, to unsafe.Pointer, old *node, from unsafe.Pointer) bool {
	source, count := old.elements(from)
	target, room := to, n.Len
	if n.Kind == Slice && count == 0 && source != nil {
		*(*sliceHeader)(to) = emptySlice
	} else if n.Kind == Slice {
		target, room = n.makeSlice(to, count), count
		for i := range count {
			_ = n.elem.reset(n.elem.at(target, i)) // defaults were checked when the layout was made
		}
	}
	whole := count <= room
	for i := range min(count, room) {
		whole = convert(n.elem, n.elem.at(target, i), old.elem, old.elem.at(source, i)) && whole
	}
	return whole
}

func (n *node) typeShape() string {
	shape := appendType(nil, Field{Kind: n.Kind, Len: n.Len, Enum: n.Enum})
	for i := range n.fields {
		shape = append(append(shape, n.fields[i].Name+"\x00"...), n.fields[i].typeShape()...)
	}
	if n.elem != nil {
		shape = append(shape, n.elem.typeShape()...)
	}
	return string(append(shape, 0))
}

// Replaces reports whether both leftovers come from the same field with the same type.
func (v Leftover) Replaces(other Leftover) bool {
	return v.Path == other.Path && v.shape == other.shape
}

// Reclaim puts a leftover back into the value at p, if the layout again has a
// field of its name and type. It reports whether it did.
func (l *Layout) Reclaim(p unsafe.Pointer, leftover Leftover) bool {
	n := &l.root
	for name := range strings.SplitSeq(leftover.Path[1:], ".") {
		if n = n.member(name); n == nil {
			return false
		}
		p = unsafe.Add(p, n.offset)
	}
	return n.typeShape() == leftover.shape && n.assign(p, leftover.Value, false) == nil
}
