// Package schema says what a component's fields are and where they lie in
// memory, and does all that follows from that: copying, packing, hashing,
// dynamic access and conversion between versions. It knows nothing of worlds.
package schema

import (
	"errors"
	"maps"
	"slices"
)

// Errors about schemas and the values given for their fields.
var (
	ErrInvalidSchema     = errors.New("ecs: invalid component schema")
	ErrFieldNotFound     = errors.New("ecs: component field does not exist")
	ErrInvalidFieldValue = errors.New("ecs: invalid component field value")
)

// Limits on a schema.
const (
	MaxDepth  = 16      // structs, arrays and slices within one another
	MaxFields = 4096    // at all depths together
	MaxSize   = 1 << 24 // bytes of one value, apart from what its strings and slices hold
)

// Kind is the type of a field. The numbers are stored in files.
type Kind uint8

// The kinds of field.
const (
	Bool Kind = iota + 1
	Int8
	Int16
	Int32
	Int64
	Uint8
	Uint16
	Uint32
	Uint64
	Float32
	Float64
	String
	EntityRef
	Asset
	Vec2
	Vec3
	Vec4
	Quat
	Color
	Enum
	Struct
	Array
	Slice
)

var kindNames = [...]string{
	"invalid", "bool", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64",
	"float32", "float64", "string", "entity", "asset", "vec2", "vec3", "vec4", "quat", "color",
	"enum", "struct", "array", "slice",
}

// String names the kind in lower case.
func (k Kind) String() string {
	if k > Slice {
		k = 0
	}
	return kindNames[k]
}

func (k Kind) signed() bool  { return k >= Int8 && k <= Int64 }
func (k Kind) integer() bool { return k >= Int8 && k <= Uint64 }
func (k Kind) number() bool  { return k >= Int8 && k <= Float64 }
func (k Kind) vector() bool  { return k >= Vec2 && k <= Color }

// Schema describes a component type.
type Schema struct {
	// Name is the component's identity in scenes, saves and the hash.
	Name string
	// Version must rise with each Migrate.
	Version uint32
	Fields  []Field
	// Net says how the type travels over a network: it is the net tag of a blank field. Package net reads it.
	Net string
}

// Field describes one field of a component.
type Field struct {
	Name string
	Kind Kind
	// Default is the value of a new field. Nil means zero, or for a struct its fields' defaults.
	Default any
	// Fields are the members of a struct.
	Fields []Field
	// Elem is the element of an array or slice, or the integer that holds an
	// enum (uint8 if nil). Its Name is not used.
	Elem *Field
	// Len is the length of an array.
	Len int
	// Enum names the values 0, 1, 2 and so on of an enum.
	Enum []string
	// Asset names the Go type that an asset field refers to, such as "asset.Model", if known.
	Asset string
	// Min and Max bound a number that is set by name, as scenes and tools do. Nil is no bound.
	Min, Max *float64
	// Was is the field's former name, under which stored data is still found.
	Was string
	// Net is the field's net tag.
	Net string
}

// Clone returns a copy of s that shares no memory with it.
func Clone(s Schema) Schema {
	s.Fields = cloneFields(s.Fields)
	return s
}

func cloneFields(fields []Field) []Field {
	fields = slices.Clone(fields)
	for i, field := range fields {
		fields[i] = cloneField(field)
	}
	return fields
}

func cloneField(field Field) Field {
	field.Default = CloneValue(field.Default)
	field.Fields = cloneFields(field.Fields)
	field.Enum = slices.Clone(field.Enum)
	if field.Elem != nil {
		field.Elem = new(cloneField(*field.Elem))
	}
	if field.Min != nil {
		field.Min = new(*field.Min)
	}
	if field.Max != nil {
		field.Max = new(*field.Max)
	}
	return field
}

// CloneValue copies a dynamic value, with all the maps and slices in it.
func CloneValue(value any) any {
	switch value := value.(type) {
	case map[string]any:
		clone := make(map[string]any, len(value))
		for _, name := range slices.Sorted(maps.Keys(value)) {
			clone[name] = CloneValue(value[name])
		}
		return clone
	case []any:
		clone := make([]any, len(value))
		for i, element := range value {
			clone[i] = CloneValue(element)
		}
		return clone
	}
	return value
}
