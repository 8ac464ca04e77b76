// Package setting carries the values that rengine.json gives to resources, in a cooked
// form that a release can apply without JSON code.
package setting

import (
	"fmt"
	"slices"

	"rengine/engine/ecs"
	"rengine/internal/flat"
	"rengine/internal/storage"
	"rengine/internal/wire"
)

// File is the path under which a pack holds the settings. The pack's version and checksums cover them.
const File = "rengine.json"

// Setting is what a project says of one resource.
type Setting struct {
	Resource string
	Fields   []string // those that the project names
	Packed   []byte   // the whole resource, with those fields set
}

// Encode returns settings as a pack holds them.
func Encode(settings []Setting) []byte { return flat.Encode(&settings) }

// Decode is the inverse of Encode.
func Decode(data []byte) ([]Setting, error) {
	settings, err := flat.Decode[[]Setting](data)
	if err != nil {
		return nil, err
	}
	return *settings, nil
}

// Apply sets the named fields, and leaves the others. A resource that the world lacks is
// that of a plugin which this run leaves out, and is skipped.
func Apply(world *ecs.World, settings []Setting) error {
	resources := (*storage.World)(world).Declared(storage.ResourceRole)
	for _, setting := range settings {
		if i := slices.IndexFunc(resources, func(c *storage.Component) bool { return c.Name() == setting.Resource }); i >= 0 {
			if err := setting.apply(resources[i]); err != nil {
				return fmt.Errorf("%s: the settings of %s: %w", File, setting.Resource, err)
			}
		}
	}
	return nil
}

func (s Setting) apply(resource *storage.Component) error {
	layout := resource.Layout()
	whole, reader := layout.Allocate(1), wire.Reader{Data: s.Packed}
	if layout.Unpack(&reader, whole, 1); reader.Err != nil {
		return reader.Err
	}
	all, given := layout.Values(whole), map[string]any{}
	for _, field := range s.Fields {
		given[field] = all[field]
	}
	return layout.SetValues(resource.Value().Unsafe(), given)
}
