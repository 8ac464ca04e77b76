package ecs

import (
	"fmt"

	"rengine/internal/gotype"
	"rengine/internal/schema"
	"rengine/internal/storage"
	"rengine/internal/wire"
)

// AppendPacked appends an entity's component in packed form: its fields in
// order, little-endian and without padding, strings and slices after a 32-bit length.
func (s *DynamicStore) AppendPacked(b []byte, entity Entity) ([]byte, error) {
	at := s.component.Read(entity)
	if at.Nil() {
		return b, fmt.Errorf("%w: %s of entity %v", ErrComponentNotFound, s.Name(), entity)
	}
	return s.component.Layout().Pack(b, at.Unsafe(), 1), nil
}

// SetPacked writes a packed value over an entity's component, as a system writes through a pointer.
// An entity that lacks the component is given it. After an error some fields may have changed.
func (s *DynamicStore) SetPacked(entity Entity, data []byte) error {
	if err := s.component.MayWrite(); err != nil {
		return err
	}
	if at := s.component.Get(entity); !at.Nil() {
		return unpackWhole(s.component, at, data)
	}
	value := gotype.At(s.component.Layout().Allocate(1))
	if err := unpackWhole(s.component, value, data); err != nil {
		return err
	}
	_, err := s.component.Set(entity, value)
	return err
}

func unpackWhole(component *storage.Component, at gotype.Address, data []byte) error {
	reader := wire.Reader{Data: data}
	if component.Layout().Unpack(&reader, at.Unsafe(), 1); len(reader.Data) > 0 {
		reader.Fail(fmt.Errorf("%d bytes are left over", len(reader.Data)))
	}
	if reader.Err != nil {
		return fmt.Errorf("reading %s: %w", component.Name(), reader.Err)
	}
	return nil
}

// Unpacker reads packed components that may have been written under another version of their schema.
type Unpacker struct {
	component *storage.Component
	stored    *schema.Layout
}

// Unpacker prepares to read components that were packed under the stored schema.
// Fields are carried by name, and those that it lacks take their defaults.
func (s *DynamicStore) Unpacker(stored Schema) (*Unpacker, error) {
	layout, err := schema.New(stored)
	if err != nil {
		return nil, err
	}
	return &Unpacker{s.component, layout}, nil
}

// Unpack reads one component for each entity in turn, sets it, and returns the bytes
// after the last. If remap is not nil, it replaces each entity that a field refers to.
// After an error the earlier entities have been set.
func (u *Unpacker) Unpack(data []byte, entities []Entity, remap func(Entity) Entity) (rest []byte, err error) {
	layout, reader := u.component.Layout(), wire.Reader{Data: data}
	same := layout.SameShape(u.stored)
	value, stored := layout.Allocate(1), u.stored.Allocate(1)
	for _, entity := range entities {
		if same {
			layout.Unpack(&reader, value, 1)
		} else {
			u.stored.Unpack(&reader, stored, 1)
		}
		if reader.Err != nil {
			return nil, fmt.Errorf("reading %s: %w", u.component.Name(), reader.Err)
		}
		if remap != nil && same {
			layout.MapEntities(value, remap)
		} else if remap != nil {
			u.stored.MapEntities(stored, remap)
		}
		if !same {
			layout.Reset(value)
			layout.Convert(value, u.stored, stored)
		}
		if _, err := u.component.Set(entity, gotype.At(value)); err != nil {
			return nil, err
		}
	}
	return reader.Data, nil
}
