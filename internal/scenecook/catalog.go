package scenecook

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"rengine/engine/ecs"
	"rengine/internal/schema"
	"rengine/internal/storage"
)

const (
	transformName     = "engine.Transform"
	viewTransformName = "engine.ViewTransform"
)

// Catalog is the components that a world had registered at one moment. It never changes,
// so scenes can cook against it in the background while the game goes on.
type Catalog struct {
	components map[string]*component
	names      []string
}

type component struct {
	name         string
	layout       *schema.Layout
	presentation bool
}

// NewCatalog lists the components of a world that a scene may hold.
func NewCatalog(world *ecs.World) *Catalog {
	c := &Catalog{components: map[string]*component{}}
	for _, declared := range (*storage.World)(world).Declared(storage.ComponentRole) {
		if name := declared.Name(); !declared.Derived() {
			c.components[name] = &component{name, declared.Layout(), declared.Side() == storage.Presentation}
		}
	}
	c.names = slices.Sorted(maps.Keys(c.components))
	return c
}

// find returns the component that a name means on an entity, or nil.
func (c *Catalog) find(name string, presentationEntity bool) *component {
	if presentationEntity && name == transformName {
		name = viewTransformName
	}
	return c.components[name]
}

// fingerprint changes with anything in the catalog that can change how a scene cooks.
func (c *Catalog) fingerprint() uint64 {
	hash := xxh3.New()
	for _, name := range c.names {
		component := c.components[name]
		fmt.Fprintf(hash, "%q %d %t", name, component.layout.Schema.Version, component.presentation)
		describeFields(hash, component.layout.Schema.Fields)
	}
	return hash.Sum64()
}

func describeFields(w io.Writer, fields []schema.Field) {
	fmt.Fprint(w, "{")
	for _, f := range fields {
		fmt.Fprintf(w, "%q %q %d %d %q %q %#v", f.Name, f.Was, f.Kind, f.Len, f.Enum, f.Asset, f.Default)
		for i, bound := range []*float64{f.Min, f.Max} {
			if bound != nil {
				fmt.Fprintf(w, " %d:%v", i, *bound)
			}
		}
		describeFields(w, f.Fields)
		if f.Elem != nil {
			describeFields(w, []schema.Field{*f.Elem})
		}
	}
	fmt.Fprint(w, "}")
}

// findField returns the field that a key means: by its name, in any letter case, or by its former name.
func findField(fields []schema.Field, key string) *schema.Field {
	var near *schema.Field
	for i := range fields {
		switch field := &fields[i]; {
		case field.Name == key:
			return field
		case strings.EqualFold(field.Name, key) || near == nil && key != "" && strings.EqualFold(field.Was, key):
			near = field
		}
	}
	return near
}
