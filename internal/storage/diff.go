package storage

import (
	"cmp"
	"fmt"
	"slices"
)

// Difference is the first place where two states part.
type Difference struct {
	// Entity is zero if the difference is in no entity.
	Entity Entity
	// Component names the component, resource, event or plugin state; it is empty for the entity itself.
	Component string
	// Field is the path within it, such as "Position.X"; it is empty for the whole.
	Field string
	// A and B are the two sides as text.
	A, B string
}

// String puts the difference in one line.
func (d Difference) String() string {
	place := d.Component
	if d.Field != "" {
		place += "." + d.Field
	}
	switch {
	case d.Entity != 0 && place != "":
		place = fmt.Sprintf("entity %v, %s", d.Entity, place)
	case d.Entity != 0:
		place = fmt.Sprintf("entity %v", d.Entity)
	}
	return fmt.Sprintf("%s: %s against %s", place, d.A, d.B)
}

func presence(present bool) string {
	if present {
		return "present"
	}
	return "absent"
}

// Diff returns the first difference between the simulation in two images, or nil.
// Causes come before effects: entities by ID, then resources and events, then
// the component that is derived from others, then mere order.
func Diff(a, b *Image, derived string) *Difference {
	entities := mergedEntities(a, b)
	inEntities := func(skip string) *Difference {
		for _, e := range entities {
			if d := diffEntity(a, b, e, skip); d != nil {
				d.Entity = e
				return d
			}
		}
		return nil
	}
	if d := cmp.Or(inEntities(derived), diffLists(a.singletons, b.singletons, diffSingleton), inEntities("")); d != nil {
		return d
	}
	for _, e := range entities {
		_, rowA := a.locate(e)
		if _, rowB := b.locate(e); rowA != rowB {
			return &Difference{Entity: e, A: fmt.Sprint("row ", rowA), B: fmt.Sprint("row ", rowB)}
		}
	}
	if x, y := a.entities, b.entities; len(x.records) != len(y.records) || !slices.Equal(x.free, y.free) {
		describe := func(s space) string {
			return fmt.Sprint(len(s.records)-1, " slots, free ", s.free[max(0, len(s.free)-4):])
		}
		return &Difference{Component: "entity IDs", A: describe(x), B: describe(y)}
	}
	return nil
}

func mergedEntities(a, b *Image) []Entity {
	var entities []Entity
	for _, g := range slices.Concat(a.groups, b.groups) {
		if g.side == Simulation {
			entities = append(entities, g.entities...)
		}
	}
	slices.Sort(entities)
	return slices.Compact(entities)
}

func diffEntity(a, b *Image, e Entity, skip string) *Difference {
	groupA, rowA := a.locate(e)
	groupB, rowB := b.locate(e)
	if groupA == nil || groupB == nil {
		return &Difference{A: presence(groupA != nil), B: presence(groupB != nil)}
	}
	return diffLists(groupA.columns, groupB.columns, func(x, y *values) *Difference {
		if x.name == skip {
			return nil
		}
		return diffValue(x, rowA, y, rowB)
	})
}

// diffLists walks two lists sorted by name.
func diffLists(a, b []values, compare func(x, y *values) *Difference) *Difference {
	for i := range max(len(a), len(b)) {
		switch {
		case i == len(b) || i < len(a) && compareIdentities(a[i].identity, b[i].identity) < 0:
			return &Difference{Component: a[i].name, A: presence(true), B: presence(false)}
		case i == len(a) || a[i].identity != b[i].identity:
			return &Difference{Component: b[i].name, A: presence(false), B: presence(true)}
		}
		if d := compare(&a[i], &b[i]); d != nil {
			d.Component = a[i].name
			return d
		}
	}
	return nil
}

func diffSingleton(a, b *values) *Difference {
	for i := range min(a.count, b.count) {
		if d := diffValue(a, i, b, i); d != nil {
			return d
		}
	}
	if a.count != b.count {
		return &Difference{A: plural(a.count, "event"), B: plural(b.count, "event")}
	}
	return nil
}

func diffValue(a *values, rowA int, b *values, rowB int) *Difference {
	if !a.layout.SameShape(b.layout) {
		return &Difference{A: fmt.Sprint(a.layout.Values(a.at(rowA))), B: fmt.Sprint(b.layout.Values(b.at(rowB)), ", with other fields")}
	}
	if d, differs := a.layout.Compare(a.at(rowA), b.at(rowB)); differs {
		return &Difference{Field: d.Path[1:], A: fmt.Sprint(d.A), B: fmt.Sprint(d.B)}
	}
	return nil
}
