package schema

import (
	"fmt"

	"rengine/internal/wire"
)

// AppendBinary appends what is needed to read the schema's packed values later:
// names, kinds and the version, but no defaults or bounds.
func (s Schema) AppendBinary(b []byte) ([]byte, error) {
	return appendFields(wire.AppendUint32(wire.AppendText(b, s.Name), s.Version), s.Fields), nil
}

// AppendSchema is Schema.AppendBinary for the layout's schema, at the cost of one copy.
func (l *Layout) AppendSchema(b []byte) []byte {
	return append(wire.AppendUint32(wire.AppendText(b, l.Schema.Name), l.Schema.Version), l.shape...)
}

func appendFields(b []byte, fields []Field) []byte {
	b = wire.AppendCount(b, len(fields))
	for _, field := range fields {
		b = appendType(wire.AppendText(b, field.Name), field)
	}
	return b
}

func appendType(b []byte, field Field) []byte {
	b = append(b, byte(field.Kind))
	switch field.Kind {
	case Struct:
		return appendFields(b, field.Fields)
	case Array:
		b = wire.AppendCount(b, field.Len)
	case Enum:
		b = wire.AppendCount(b, len(field.Enum))
		for _, name := range field.Enum {
			b = wire.AppendText(b, name)
		}
	case Slice:
	default:
		return b
	}
	if field.Elem == nil {
		return append(b, byte(Uint8))
	}
	return appendType(b, *field.Elem)
}

// Read reads what Schema.AppendBinary wrote. New checks the result.
func Read(r *wire.Reader) Schema {
	reader := schemaReader{r, MaxFields}
	return Schema{Name: r.Text(), Version: r.Uint32(), Fields: reader.fields(0)}
}

type schemaReader struct {
	*wire.Reader
	budget int
}

func (r *schemaReader) fields(depth int) []Field {
	var fields []Field
	for count := r.Count(5); len(fields) < count && r.Err == nil; {
		fields = append(fields, r.field(r.Text(), depth+1))
	}
	return fields
}

func (r *schemaReader) field(name string, depth int) Field {
	field := Field{Name: name, Kind: Kind(r.Byte())}
	if err := spend(depth, &r.budget); err != nil {
		r.Fail(fmt.Errorf("%w%w", ErrInvalidSchema, err))
		return field
	}
	switch field.Kind {
	case Struct:
		field.Fields = r.fields(depth)
		return field
	case Array:
		field.Len = int(r.Uint32())
	case Enum:
		for range r.Count(5) {
			field.Enum = append(field.Enum, r.Text())
		}
	case Slice:
	default:
		return field
	}
	field.Elem = new(r.field("", depth+1))
	return field
}
