package storage

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"unsafe"

	"rengine/internal/gotype"
	"rengine/internal/schema"
)

// converter carries one component's values from an earlier layout to its present one.
// It changes nothing in the world until finish.
type converter struct {
	component *Component
	from      *schema.Layout
	// atDefault is what the conversion of the old defaults leaves over. A removed
	// field at its default need not be kept: it comes back with the field.
	atDefault []schema.Leftover
	// reclaim lets values kept from earlier conversions return to their fields.
	reclaim   bool
	leftovers map[Entity][]schema.Leftover
	lost      map[string]int // by field path, for the report
	// room pays for what is kept aside. It has no limit unless the values come from a snapshot.
	room *allowance
}

func newConverter(c *Component, from *schema.Layout, reclaim bool) *converter {
	v := &converter{component: c, from: from, reclaim: reclaim, leftovers: map[Entity][]schema.Leftover{}, lost: map[string]int{}}
	v.room = &allowance{left: math.MaxInt}
	if reclaim && c.role != ResourceRole { // whose fields come back with its initial value
		defaults := from.Allocate(1)
		from.Reset(defaults)
		v.atDefault = c.layout.Convert(c.layout.Allocate(1), from, defaults)
	}
	return v
}

// all converts count values into new memory with room for capacity. Entities may be nil.
func (v *converter) all(from unsafe.Pointer, count, capacity int, entities []Entity) (unsafe.Pointer, error) {
	layout := v.component.layout
	data := layout.Allocate(capacity)
	for i := range count {
		var e Entity
		if entities != nil {
			e = entities[i]
		}
		if err := v.one(e, unsafe.Add(data, uintptr(i)*layout.Size), unsafe.Add(from, uintptr(i)*v.from.Size)); err != nil {
			return nil, err
		}
	}
	return data, nil
}

func (v *converter) one(e Entity, to, from unsafe.Pointer) error {
	c := v.component
	c.fresh(to)
	left, cost := c.layout.ConvertWithin(v.room.left, to, v.from, from)
	if err := v.room.spend(cost, "the values that no field takes"); err != nil {
		return fmt.Errorf("%s: %w", c.name, err)
	}
	left = slices.DeleteFunc(left, v.comesBack)
	if c.layout.SameShape(v.from) {
		left = c.leftovers[e]
	} else {
		for _, value := range left {
			v.lost[value.Path]++
		}
		if err := v.migrate(e, to, from); err != nil {
			return err
		}
		left = v.merge(left, c.leftovers[e], to)
	}
	if len(left) > 0 && c.role != EventRole {
		v.leftovers[e] = left
	}
	return nil
}

func (v *converter) comesBack(value schema.Leftover) bool {
	return value.Removed && slices.ContainsFunc(v.atDefault, func(other schema.Leftover) bool {
		return other.Replaces(value) && reflect.DeepEqual(other.Value, value.Value)
	})
}

func (v *converter) migrate(e Entity, to, from unsafe.Pointer) (err error) {
	c := v.component
	if c.migration == nil {
		return nil
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
		if err != nil && e != 0 {
			err = fmt.Errorf("migrating %s of entity %v: %w", c.name, e, err)
		} else if err != nil {
			err = fmt.Errorf("migrating %s: %w", c.name, err)
		}
	}()
	if err := v.room.covers(v.from.ValuesCost(from), "its earlier values"); err != nil {
		return err
	}
	return c.migration(v.from.Values(from), gotype.At(to))
}

// merge adds to left the earlier leftovers that still have no place in the value at p.
func (v *converter) merge(left, earlier []schema.Leftover, p unsafe.Pointer) []schema.Leftover {
	for _, value := range earlier {
		reclaimed := v.reclaim && v.component.layout.Reclaim(p, value)
		if !reclaimed && !slices.ContainsFunc(left, value.Replaces) {
			left = append(left, value)
		}
	}
	return left
}

// finish keeps what could not be carried, and says what that was.
func (v *converter) finish() (notes []string) {
	c := v.component
	c.leftovers = nil
	if len(v.leftovers) > 0 {
		c.leftovers = v.leftovers
	}
	for _, path := range slices.Sorted(maps.Keys(v.lost)) {
		notes = append(notes, fmt.Sprintf("%s%s: %s could not be carried over", c.name, path, plural(v.lost[path], "value")))
	}
	return notes
}

func plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

// Migrate replaces a runtime schema and all its values, or changes nothing.
func (c *Component) Migrate(next schema.Schema, convert func(Entity, map[string]any) (map[string]any, error)) error {
	layout, err := c.successor(next)
	if err != nil {
		return err
	}
	converted := map[*Column]unsafe.Pointer{}
	previous := c.world.SetScope(Declared) // convert must not move the rows being read
	defer c.world.SetScope(previous)
	for t, column := range c.Columns {
		converted[column] = layout.Allocate(cap(t.entities))
		for row, e := range t.entities {
			to := unsafe.Add(converted[column], uintptr(row)*layout.Size)
			if err := c.migrateValue(e, layout, to, column.At(row), convert); err != nil {
				return fmt.Errorf("migrating %s of entity %v: %w", c.name, e, err)
			}
		}
	}
	c.layout = layout
	for t, column := range c.Columns {
		column.adopt(layout, converted[column])
		column.Touch(0, len(t.entities), c.world.now[c.side])
		for _, e := range t.entities {
			c.invalidate(e)
		}
	}
	return nil
}

func (c *Component) successor(next schema.Schema) (*schema.Layout, error) {
	switch err := c.world.mayChange(c.side); {
	case err != nil:
		return nil, err
	case c.goType != nil:
		return nil, fmt.Errorf("%w: the schema of %s comes from its Go type", ErrSchemaConflict, c.name)
	case next.Name != c.name:
		return nil, fmt.Errorf("%w: a migration cannot rename %s to %q", schema.ErrInvalidSchema, c.name, next.Name)
	case next.Version <= c.layout.Schema.Version:
		return nil, fmt.Errorf("%w: %s is at version %d", ErrSchemaVersion, c.name, c.layout.Schema.Version)
	}
	return schema.New(next)
}

func (c *Component) migrateValue(e Entity, layout *schema.Layout, to, from unsafe.Pointer,
	convert func(Entity, map[string]any) (map[string]any, error),
) error {
	layout.Reset(to)
	if convert == nil {
		for _, value := range layout.Convert(to, c.layout, from) {
			if !value.Removed {
				return fmt.Errorf("%s: %w: %v does not fit the new type", value.Path[1:], schema.ErrInvalidFieldValue, value.Value)
			}
		}
		return nil
	}
	values, err := convert(e, c.layout.Values(from))
	if err != nil {
		return err
	}
	return layout.SetValues(to, values)
}
