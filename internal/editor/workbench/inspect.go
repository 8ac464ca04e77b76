package workbench

import (
	"reflect"
	"slices"
	"strings"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/internal/editor/space"
	"rengine/internal/scenecook"
	"rengine/internal/storage"
)

// inspected is how many of the selected entities are compared. An edit reaches all of them.
const inspected = 32

// Section is a component that the selected entities share.
type Section struct {
	scenecook.Written
	Fields []ecs.Field
	// Values are those of the entity that was selected last.
	Values map[string]any
	// Mixed holds the fields in which the entities differ.
	Mixed map[string]bool
}

// Sections returns the components that the selected entities share, in the order of the last one's.
func (w *Workbench) Sections() (sections []Section) {
	selected, last := w.Selection.Entities(), w.Selection.Last()
	if last == 0 {
		return nil
	}
	others := selected[max(0, len(selected)-inspected) : len(selected)-1]
	for _, written := range w.Subject().Components(last) {
		name := w.sharedName(written.Name)
		section := Section{Written: written, Mixed: map[string]bool{}}
		section.Fields, section.Values = w.read(last, name)
		shared := !slices.ContainsFunc(others, func(e engine.Entity) bool {
			_, values := w.read(e, name)
			for field, value := range values {
				section.Mixed[field] = section.Mixed[field] || !reflect.DeepEqual(value, section.Values[field])
			}
			return values == nil
		})
		if section.Name = name; shared {
			sections = append(sections, section)
		}
	}
	return sections
}

// sharedName calls a presentation entity's transform as scenes do, so that entities of both sides share it.
func (w *Workbench) sharedName(component string) string {
	if component == space.TransformOf(w.Selection.Last()) {
		return space.TransformName
	}
	return component
}

func (w *Workbench) read(e engine.Entity, name string) ([]ecs.Field, map[string]any) {
	if name == space.TransformName {
		name = space.TransformOf(e)
	}
	c := (*storage.World)(w.App().World()).Lookup(name)
	if c == nil || !c.Has(e) {
		return nil, nil
	}
	return c.Layout().Schema.Fields, c.Layout().Values(c.Read(e).Unsafe())
}

// Change makes a field's next value from the one that it has.
type Change func(value any) any

// Change edits a field of each selected entity that has the component, in the open step of undo.
func (w *Workbench) Change(component, field string, change Change) {
	next := map[engine.Entity]map[string]any{}
	targets := slices.DeleteFunc(slices.Clone(w.Selection.Entities()), func(e engine.Entity) bool {
		_, values := w.read(e, component)
		if values != nil {
			next[e] = map[string]any{field: change(values[field])}
		}
		return values == nil
	})
	w.History().Label("Set " + field)
	w.Report(w.Subject().Set(targets, component, func(e engine.Entity) map[string]any { return next[e] }))
}

// AddComponent gives the selected entities a component.
func (w *Workbench) AddComponent(component string) {
	w.Do("Add "+component, func() error {
		return w.Subject().Set(w.Selection.Entities(), component, func(engine.Entity) map[string]any { return nil })
	})
}

// RemoveComponent takes one off the selected entities.
func (w *Workbench) RemoveComponent(component string) {
	w.Do("Remove "+component, func() error { return w.Subject().Remove(w.Selection.Entities(), component) })
}

// Reset returns a field of the selected entities, or with "" a whole component, to its prefab's value or its default.
func (w *Workbench) Reset(component, field string) {
	w.Do("Reset "+component, func() error { return w.Subject().Reset(w.Selection.Entities(), component, field) })
}

// Addable lists the components that the selected entities can be given, by name, with the scripts' own first.
func (w *Workbench) Addable() (names []string) {
	presentation := slices.ContainsFunc(w.Selection.Entities(), engine.Entity.Presentation)
	shared := w.Sections()
	for _, c := range (*storage.World)(w.App().World()).Declared(storage.ComponentRole) {
		name := w.sharedName(c.Name())
		_, kind, _ := strings.Cut(name, ".")
		private := kind != "" && kind[0] >= 'a' && kind[0] <= 'z' && !w.comments.project.Has(name)
		if !c.Derived() && !private && (!presentation || c.Side() == storage.Presentation) &&
			!slices.ContainsFunc(shared, func(s Section) bool { return s.Name == name }) {
			names = append(names, name)
		}
	}
	slices.SortStableFunc(names, func(a, b string) int {
		switch own := w.comments.project.Has; {
		case own(a) == own(b):
			return strings.Compare(a, b)
		case own(a):
			return -1
		}
		return 1
	})
	return names
}

// Rank says how well a text matches what was typed in a search: -1 if it does not, and otherwise
// the lower the better. Each word must be found, whole or as letters in order.
func Rank(text, query string) (rank int) {
	text = strings.ToLower(text)
	for word := range strings.FieldsSeq(strings.ToLower(query)) {
		switch at := strings.Index(text, word); {
		case at == 0 || at > 0 && strings.ContainsRune(" ./:", rune(text[at-1])):
		case at > 0:
			rank++
		case scattered(text, word):
			rank += 10
		default:
			return -1
		}
	}
	return rank
}

func scattered(text, word string) bool {
	for _, letter := range word {
		_, rest, found := strings.Cut(text, string(letter))
		if text = rest; !found {
			return false
		}
	}
	return true
}
