package schema

import (
	"bytes"
	"math"
	"strconv"
	"unsafe"
)

// FindNaN looks through count values, and returns the index and field path of the first NaN.
func (l *Layout) FindNaN(first unsafe.Pointer, count int) (index int, path string, found bool) {
	if l.root.floats {
		for i := range count {
			if path, found := l.root.findNaN(l.root.at(first, i)); found {
				return i, path, true
			}
		}
	}
	return 0, "", false
}

func (n *node) findNaN(p unsafe.Pointer) (path string, found bool) {
	switch {
	case !n.floats:
	case n.Kind == Float64:
		return "", math.IsNaN(*(*float64)(p))
	case n.Kind == Struct:
		for i := range n.fields {
			if path, found := n.fields[i].findNaN(unsafe.Add(p, n.fields[i].offset)); found {
				return "." + n.fields[i].Name + path, true
			}
		}
	case n.elem != nil:
		first, count := n.elements(p)
		for i := range count {
			if path, found := n.elem.findNaN(n.elem.at(first, i)); found {
				return "[" + strconv.Itoa(i) + "]" + path, true
			}
		}
	default:
		for _, lane := range unsafe.Slice((*float32)(p), n.size/4) {
			if math.IsNaN(float64(lane)) {
				return "", true
			}
		}
	}
	return "", false
}

// MapEntities replaces each entity reference in the value at p.
func (l *Layout) MapEntities(p unsafe.Pointer, replace func(Entity) Entity) {
	l.root.mapEntities(p, replace)
}

// HasEntities reports whether a value can refer to an entity.
func (l *Layout) HasEntities() bool { return l.root.entities }

func (n *node) mapEntities(p unsafe.Pointer, replace func(Entity) Entity) {
	if !n.entities {
		return
	}
	if n.Kind == EntityRef {
		*(*Entity)(p) = replace(*(*Entity)(p))
	}
	for i := range n.fields {
		n.fields[i].mapEntities(unsafe.Add(p, n.fields[i].offset), replace)
	}
	first, count := n.elements(p)
	for i := range count {
		n.elem.mapEntities(n.elem.at(first, i), replace)
	}
}

// FieldDifference is the first place where two values differ.
type FieldDifference struct {
	Path string // such as ".Position.X"
	A, B any
}

// Compare returns the first field whose bits differ between the values at a and b.
func (l *Layout) Compare(a, b unsafe.Pointer) (FieldDifference, bool) { return l.root.compare(a, b) }

func (n *node) compare(a, b unsafe.Pointer) (FieldDifference, bool) {
	if n.flat && bytes.Equal(bytesAt(a, n.size), bytesAt(b, n.size)) {
		return FieldDifference{}, false
	}
	switch {
	case n.Kind == Struct:
		for i := range n.fields {
			field := &n.fields[i]
			if d, differs := field.compare(unsafe.Add(a, field.offset), unsafe.Add(b, field.offset)); differs {
				return FieldDifference{"." + field.Name + d.Path, d.A, d.B}, true
			}
		}
		return FieldDifference{}, false
	case n.Kind == Array || n.Kind == Slice:
		return n.compareElements(a, b)
	case n.Kind == String:
		return FieldDifference{"", n.get(a), n.get(b)}, *(*string)(a) != *(*string)(b)
	case n.Kind.vector():
		lane := node{Field: Field{Kind: Float32}, size: 4, flat: true}
		for i := range int(n.size / 4) {
			if d, differs := lane.compare(lane.at(a, i), lane.at(b, i)); differs {
				return FieldDifference{"." + leafTypes[n.Kind].Field(i).Name, d.A, d.B}, true
			}
		}
	}
	return FieldDifference{"", n.get(a), n.get(b)}, true
}

func (n *node) compareElements(a, b unsafe.Pointer) (FieldDifference, bool) {
	firstA, countA := n.elements(a)
	firstB, countB := n.elements(b)
	for i := range min(countA, countB) {
		if d, differs := n.elem.compare(n.elem.at(firstA, i), n.elem.at(firstB, i)); differs {
			return FieldDifference{"[" + strconv.Itoa(i) + "]" + d.Path, d.A, d.B}, true
		}
	}
	if countA+countB == 0 {
		return FieldDifference{" (is nil)", firstA == nil, firstB == nil}, (firstA == nil) != (firstB == nil)
	}
	return FieldDifference{" (length)", countA, countB}, countA != countB
}
