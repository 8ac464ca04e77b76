package schema

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"unsafe"

	"rengine/engine/fmath"
)

// Layout is a schema together with the memory that holds its values.
type Layout struct {
	Schema Schema
	Type   reflect.Type
	Size   uintptr
	// Opaque is set if the type has fields that the schema cannot describe.
	// Only presentation data may.
	Opaque bool

	root     node
	words    wordMap
	defaults unsafe.Pointer
	shape    string
}

// node is one value in memory. Its Field has no members: those are fields and elem.
type node struct {
	Field
	offset uintptr // within the enclosing struct
	goType reflect.Type
	size   uintptr
	fields []node
	elem   *node
	opaque []node // members that the schema cannot describe

	flat     bool // the packed form is the memory itself
	packed   int  // least size of the packed form
	slices   bool // there is a slice somewhere inside
	floats   bool // there is a float somewhere inside
	entities bool // there is an entity somewhere inside
	bools    bool // there is a bool somewhere inside

	// A struct's runs are its members in order, with inner structs opened and flat neighbours joined. Of those, sliced hold slices.
	runs, sliced []run
}

// A run is some flat bytes, or with a node one member that is neither flat nor a struct.
type run struct {
	offset, size uintptr
	node         *node
}

var leafTypes = [...]reflect.Type{
	Bool: reflect.TypeFor[bool](), String: reflect.TypeFor[string](),
	Int8: reflect.TypeFor[int8](), Int16: reflect.TypeFor[int16](),
	Int32: reflect.TypeFor[int32](), Int64: reflect.TypeFor[int64](),
	Uint8: reflect.TypeFor[uint8](), Uint16: reflect.TypeFor[uint16](),
	Uint32: reflect.TypeFor[uint32](), Uint64: reflect.TypeFor[uint64](),
	Float32: reflect.TypeFor[float32](), Float64: reflect.TypeFor[float64](),
	EntityRef: reflect.TypeFor[Entity](), Asset: reflect.TypeFor[AssetID](),
	Vec2: reflect.TypeFor[fmath.Vec2](), Vec3: reflect.TypeFor[fmath.Vec3](), Vec4: reflect.TypeFor[fmath.Vec4](),
	Quat: reflect.TypeFor[fmath.Quat](), Color: reflect.TypeFor[fmath.Color](),
}

// New lays out a schema that has no Go type, as Go would lay out a struct of its fields.
func New(s Schema) (*Layout, error) {
	if s.Name == "" || slices.Contains([]byte(s.Name), 0) {
		return nil, fmt.Errorf("%w: the name %q is empty or holds a NUL", ErrInvalidSchema, s.Name)
	}
	budget := MaxFields + 1 // the whole is laid out as a field too
	root, err := layOut(Field{Kind: Struct, Fields: s.Fields, Net: s.Net}, 0, &budget)
	if err != nil {
		return nil, fmt.Errorf("%w: %s%w", ErrInvalidSchema, s.Name, err)
	}
	return finish(s.Name, s.Version, root)
}

// problem is an error whose text continues a field path, as in ".Speed: ...".
func problem(format string, args ...any) error { return fmt.Errorf(": "+format, args...) }

func within(step string, err error) error { return fmt.Errorf("%s%w", step, err) }

func layOut(field Field, depth int, budget *int) (node, error) {
	own := field
	own.Fields, own.Elem = nil, nil
	n := node{Field: cloneField(own)}
	if err := spend(depth, budget); err != nil {
		return n, err
	}
	var err error
	switch field.Kind {
	case Struct:
		err = n.layOutStruct(field.Fields, depth, budget)
	case Enum, Array, Slice:
		err = n.layOutElem(field.Elem, depth, budget)
	default:
		if field.Kind == 0 || field.Kind > Slice {
			return n, problem("unknown field kind %d", field.Kind)
		}
		n.goType = leafTypes[field.Kind]
	}
	if err != nil {
		return n, err
	}
	return n, n.summarise()
}

func spend(depth int, budget *int) error {
	if *budget--; *budget < 0 {
		return problem("more than %d fields", MaxFields)
	}
	if depth > MaxDepth {
		return problem("nested more than %d deep", MaxDepth)
	}
	return nil
}

func (n *node) layOutStruct(fields []Field, depth int, budget *int) error {
	members := make([]reflect.StructField, 0, min(len(fields), MaxFields))
	seen := map[string]bool{"": true}
	for i, field := range fields {
		if seen[field.Name] {
			return problem("field %d has the empty or repeated name %q", i+1, field.Name)
		}
		seen[field.Name] = true
		member, err := layOut(field, depth+1, budget)
		if err != nil {
			return within("."+field.Name, err)
		}
		n.fields = append(n.fields, member)
		members = append(members, reflect.StructField{Name: "F" + strconv.Itoa(i), Type: member.goType})
	}
	n.goType = reflect.StructOf(members)
	for i := range n.fields {
		n.fields[i].offset = n.goType.Field(i).Offset
	}
	return nil
}

func (n *node) layOutElem(field *Field, depth int, budget *int) error {
	if field == nil && n.Kind == Enum {
		field = &Field{Kind: Uint8}
	}
	if field == nil {
		return problem("an array or slice needs an Elem")
	}
	elem, err := layOut(*field, depth+1, budget)
	if err != nil {
		return within("[]", err)
	}
	elem.Name, n.elem = "", &elem
	switch n.Kind {
	case Enum:
		n.goType = elem.goType
	case Slice:
		n.goType = reflect.SliceOf(elem.goType)
	default:
		if n.Len < 0 || n.Len > MaxSize/max(int(elem.size), 1) {
			return problem("an array of %d is negative or over %d bytes", n.Len, MaxSize)
		}
		n.goType = reflect.ArrayOf(n.Len, elem.goType)
	}
	return nil
}

func (n *node) member(name string) *node {
	for i := range n.fields {
		if n.fields[i].Name == name {
			return &n.fields[i]
		}
	}
	return nil
}

// summarise checks a node whose members are done, and works out what follows from them.
func (n *node) summarise() error {
	n.size = n.goType.Size()
	if n.size > MaxSize {
		return problem("larger than %d bytes", MaxSize)
	}
	if (n.Min != nil || n.Max != nil) && !n.Kind.number() && !n.Kind.vector() {
		return problem("min and max apply to numbers, not to a %v", n.Kind)
	}
	switch n.Kind {
	case Struct:
		n.flat = true
		for i := range n.fields {
			n.packed += n.fields[i].packed
			n.flat = n.flat && n.fields[i].flat
			n.inherit(&n.fields[i])
			n.addRuns(&n.fields[i])
		}
		n.flat = n.flat && n.packed == int(n.size)
	case Array, Slice:
		if n.elem.packed == 0 {
			return problem("its elements hold no data; use a count")
		}
		n.inherit(n.elem)
		n.flat, n.packed = n.elem.flat, n.Len*n.elem.packed
		if n.Kind == Slice {
			n.flat, n.packed, n.slices = false, 4, true
		}
	case String:
		n.packed = 4
	default:
		n.flat, n.packed = true, int(n.size)
		n.floats = n.Kind == Float32 || n.Kind == Float64 || n.Kind.vector()
		n.entities, n.bools = n.Kind == EntityRef, n.Kind == Bool
	}
	if n.Kind == Enum {
		return n.checkEnum()
	}
	return nil
}

func (n *node) addRuns(member *node) {
	inner := []run{{size: member.size}}
	if member.Kind == Struct {
		inner = member.runs
	} else if !member.flat {
		inner[0].node = member
	}
	for _, r := range inner {
		r.offset += member.offset
		if last := len(n.runs) - 1; r.node == nil && last >= 0 && n.runs[last].node == nil && n.runs[last].offset+n.runs[last].size == r.offset {
			n.runs[last].size += r.size
		} else if n.runs = append(n.runs, r); r.node != nil && r.node.slices {
			n.sliced = append(n.sliced, r)
		}
	}
}

func (n *node) inherit(from *node) {
	n.slices = n.slices || from.slices
	n.floats = n.floats || from.floats
	n.entities = n.entities || from.entities
	n.bools = n.bools || from.bools
}

func (n *node) checkEnum() error {
	if !n.elem.Kind.integer() {
		return problem("an enum is held in an integer, not a %v", n.elem.Kind)
	}
	if _, most := integerRange(n.elem.Kind); len(n.Enum) == 0 || uint64(len(n.Enum)-1) > most {
		return problem("%d enum names are none, or too many for a %v", len(n.Enum), n.elem.Kind)
	}
	seen := make(map[string]bool, len(n.Enum))
	for _, name := range n.Enum {
		if name == "" || seen[name] {
			return problem("the enum name %q is empty or repeated", name)
		}
		seen[name] = true
	}
	return nil
}

// describe rebuilds the public description, with defaults in their canonical types.
func (n *node) describe() (Field, error) {
	field := n.Field
	for i := range n.fields {
		member, err := n.fields[i].describe()
		if err != nil {
			return field, within("."+member.Name, err)
		}
		field.Fields = append(field.Fields, member)
	}
	if n.elem != nil {
		elem, err := n.elem.describe()
		if err != nil {
			return field, within("[]", err)
		}
		field.Elem = &elem
	}
	if n.Default != nil {
		scratch := reflect.New(n.goType).UnsafePointer()
		if err := n.reset(scratch); err != nil {
			return field, within(" (default)", err)
		}
		n.Default = n.get(scratch)
		field.Default = n.Default
	}
	return cloneField(field), nil
}

func (n *node) anyOpaque() bool {
	return len(n.opaque) > 0 || n.elem != nil && n.elem.anyOpaque() ||
		slices.ContainsFunc(n.fields, func(member node) bool { return member.anyOpaque() })
}

func finish(name string, version uint32, root node) (*Layout, error) {
	described, err := root.describe()
	if err != nil {
		return nil, fmt.Errorf("%w: %s%w", ErrInvalidSchema, name, err)
	}
	layout := &Layout{
		Schema: Schema{Name: name, Version: version, Fields: described.Fields, Net: described.Net},
		Type:   root.goType,
		Size:   root.size,
		Opaque: root.anyOpaque(),
		root:   root,
		words:  mapWords(root.goType),
		shape:  string(appendFields(nil, described.Fields)),
	}
	layout.defaults = layout.Allocate(1)
	return layout, root.reset(layout.defaults)
}

// SameShape reports whether both layouts have the same fields, and so the same packed form.
func (l *Layout) SameShape(other *Layout) bool { return l.shape == other.shape }

// SameMemory reports whether memory laid out for l can be read as other with no conversion.
func (l *Layout) SameMemory(other *Layout) bool {
	return l.SameShape(other) && l.Size == other.Size && sameOffsets(&l.root, &other.root) &&
		(!l.Opaque && !other.Opaque || l.Type == other.Type)
}

func sameOffsets(a, b *node) bool {
	for i := range a.fields {
		if !sameOffsets(&a.fields[i], &b.fields[i]) {
			return false
		}
	}
	return a.offset == b.offset && a.size == b.size && (a.elem == nil || sameOffsets(a.elem, b.elem))
}

// HasSlices reports whether a copy of a value can still write to the original.
func (l *Layout) HasSlices() bool { return l.root.slices }
