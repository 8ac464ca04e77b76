package schema

import "unsafe"

// About how many bytes the parts of a value take once they are held in interfaces.
const (
	boxedStruct = 320
	boxedMember = 32
	boxedLeaf   = 16
)

// CountFields returns how many fields and element types a schema has, and how many of those hold no data.
// The schema need not be checked.
func CountFields(s Schema) (all, hollow int) {
	var visit func(*Field)
	visit = func(field *Field) {
		if all++; leastPacked(field) == 0 {
			hollow++
		}
		for i := range field.Fields {
			visit(&field.Fields[i])
		}
		if field.Elem != nil {
			visit(field.Elem)
		}
	}
	for i := range s.Fields {
		visit(&s.Fields[i])
	}
	return all, hollow
}

// ValuesCost returns about how many bytes Values would allocate.
func (l *Layout) ValuesCost(p unsafe.Pointer) int { return l.root.boxedSize(p) }

func (n *node) boxedSize(p unsafe.Pointer) int {
	size := boxedLeaf
	if n.Kind == Struct {
		size += boxedStruct
	}
	for i := range n.fields {
		size += boxedMember + n.fields[i].boxedSize(unsafe.Add(p, n.fields[i].offset))
	}
	first, count := n.elements(p)
	if count > 0 && !n.elem.slices {
		return size + count*n.elem.boxedSize(first)
	}
	for i := range count {
		size += n.elem.boxedSize(n.elem.at(first, i))
	}
	return size
}
