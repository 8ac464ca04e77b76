package scene

import (
	"bytes"

	"rengine/engine/ecs"
	"rengine/internal/schema"
	"rengine/internal/storage"
	"rengine/internal/wire"
)

// changeFields gives an entity's component those fields of the packed value is that differ from was.
func changeFields(component *storage.Component, e ecs.Entity, was, is []byte) error {
	at, err := component.Add(e)
	if err != nil {
		return err
	}
	layout := component.Layout()
	live := layout.Pack(nil, at.Unsafe(), 1)
	merged := mergeFields(nil, layout.Schema.Fields, &wire.Reader{Data: was}, &wire.Reader{Data: is}, &wire.Reader{Data: live})
	layout.Unpack(&wire.Reader{Data: merged}, at.Unsafe(), 1)
	component.DidAssign(e, at)
	return nil
}

func mergeFields(merged []byte, fields []schema.Field, was, is, live *wire.Reader) []byte {
	for i := range fields {
		field := &fields[i]
		if field.Kind == schema.Struct {
			merged = mergeFields(merged, field.Fields, was, is, live)
			continue
		}
		before, after, kept := takeField(was, field), takeField(is, field), takeField(live, field)
		if !bytes.Equal(before, after) {
			kept = after
		}
		merged = append(merged, kept...)
	}
	return merged
}

var packedSizes = [...]int{
	schema.Bool: 1, schema.Int8: 1, schema.Uint8: 1, schema.Int16: 2, schema.Uint16: 2,
	schema.Int32: 4, schema.Uint32: 4, schema.Float32: 4,
	schema.Int64: 8, schema.Uint64: 8, schema.Float64: 8, schema.EntityRef: 8, schema.Asset: 8,
	schema.Vec2: 8, schema.Vec3: 12, schema.Vec4: 16, schema.Quat: 16, schema.Color: 16,
}

// takeField reads past one packed field, and returns its bytes.
func takeField(r *wire.Reader, field *schema.Field) []byte {
	start := r.Data
	switch field.Kind {
	case schema.Struct:
		for i := range field.Fields {
			takeField(r, &field.Fields[i])
		}
	case schema.Enum:
		takeField(r, field.Elem)
	case schema.Array, schema.Slice:
		count := field.Len
		if field.Kind == schema.Slice {
			count = r.Count(1)
		}
		for range count {
			takeField(r, field.Elem)
		}
	case schema.String:
		r.Bytes(r.Count(1))
	default:
		r.Bytes(packedSizes[field.Kind])
	}
	return start[:len(start)-len(r.Data)]
}
