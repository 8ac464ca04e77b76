package ecs

import (
	"fmt"

	"rengine/internal/schema"
	"rengine/internal/wire"
)

// Schema describes a component: its Name, which identifies it in scenes, saves
// and the hash; a Version, which each Migrate raises; and its Fields.
//
// A Go type's schema is derived from it, and named "package.Type". Struct tags
// add to it, as in `rengine:"default=90,min=0,max=360,was=Rate"` or
// `rengine:"enum=Idle|Run|Jump"`. A vector's default is its numbers parted by spaces.
type Schema = schema.Schema

// Field describes one field of a component: Name, Kind and Default; Fields for a
// struct; Elem for an array, slice or enum; Len for an array; Enum for an enum's
// names; Asset for the type an asset has; the bounds Min and Max; and Was, its former name.
type Field = schema.Field

// FieldKind is the type of a field.
type FieldKind = schema.Kind

// The kinds of field, each with the Go type of its dynamic values. A number
// field also accepts any Go number that fits it, and a vector a []any of numbers.
const (
	FieldBool    = schema.Bool      // bool
	FieldInt8    = schema.Int8      // int8
	FieldInt16   = schema.Int16     // int16
	FieldInt32   = schema.Int32     // int32
	FieldInt64   = schema.Int64     // int64; a Go int is one
	FieldUint8   = schema.Uint8     // uint8
	FieldUint16  = schema.Uint16    // uint16
	FieldUint32  = schema.Uint32    // uint32
	FieldUint64  = schema.Uint64    // uint64; a Go uint is one
	FieldFloat32 = schema.Float32   // float32
	FieldFloat64 = schema.Float64   // float64
	FieldString  = schema.String    // string
	FieldEntity  = schema.EntityRef // Entity
	FieldAsset   = schema.Asset     // AssetID
	FieldVec2    = schema.Vec2      // fmath.Vec2
	FieldVec3    = schema.Vec3      // fmath.Vec3
	FieldVec4    = schema.Vec4      // fmath.Vec4
	FieldQuat    = schema.Quat      // fmath.Quat
	FieldColor   = schema.Color     // fmath.Color
	FieldEnum    = schema.Enum      // string, or a number for a value that has no name
	FieldStruct  = schema.Struct    // map[string]any
	FieldArray   = schema.Array     // []any
	FieldSlice   = schema.Slice     // []any
)

// ReadSchema reads what Schema.AppendBinary wrote, and returns the bytes after it.
func ReadSchema(data []byte) (s Schema, rest []byte, err error) {
	reader := wire.Reader{Data: data}
	if s = schema.Read(&reader); reader.Err != nil {
		return Schema{}, nil, fmt.Errorf("reading a schema: %w", reader.Err)
	}
	return s, reader.Data, nil
}
