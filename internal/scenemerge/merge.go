// Package scenemerge merges scene files by entity and field, as a git merge driver.
//
// It needs no component schemas. Releases must not link it.
package scenemerge

import (
	"fmt"
	"strings"

	"rengine/internal/jsonedit"
	"rengine/internal/scenedoc"
)

// Result is the outcome of a merge.
type Result struct {
	// Ours and Theirs both hold every change that merged. They differ only in whose side
	// of each conflict they take.
	Ours, Theirs *scenedoc.Document
	// Conflicts each name an entity and a field, and say what the two sides did.
	Conflicts []string
}

// Merge applies to ours what changed from base to theirs, keeping the layout of ours.
// A list, such as a vector, is one value.
func Merge(base, ours, theirs *scenedoc.Document) (Result, error) {
	m := &merger{}
	merged, err := m.document(base, ours, theirs)
	if err != nil {
		return Result{}, err
	}
	result := Result{Ours: merged, Theirs: merged, Conflicts: m.conflicts}
	if len(m.conflicts) > 0 {
		result.Theirs, err = (&merger{preferTheirs: true}).document(base, ours, theirs)
	}
	result.Conflicts = append(result.Conflicts, hierarchyConflicts(merged, ours, theirs)...)
	return result, err
}

type merger struct {
	preferTheirs bool
	conflicts    []string
}

func (m *merger) document(base, ours, theirs *scenedoc.Document) (*scenedoc.Document, error) {
	var texts []string
	order, disputed := mergeOrder(ids(base), ids(ours), ids(theirs))
	for _, id := range disputed {
		m.conflicts = append(m.conflicts, fmt.Sprintf("entity %q: both sides moved it, to different places in the file; it is where ours has it", id))
	}
	for _, id := range order {
		if text := m.entity(id, base.Entity(id), ours.Entity(id), theirs.Entity(id)); text != "" {
			texts = append(texts, text)
		}
	}
	header, own := ours.Header(), parse(ours.Header())
	merged := m.value([]string{"the scene"}, parse(base.Header()), own, parse(theirs.Header()))
	return ours.Rebuild(header[:own.Start]+merged+header[own.End():], texts)
}

// entity returns the merged text of an entity, which is empty if the entity is gone.
func (m *merger) entity(id string, base, ours, theirs *scenedoc.Entity) string {
	baseText, ourText, theirText := textOf(base), textOf(ours), textOf(theirs)
	switch {
	case theirText == baseText || theirText == ourText:
		return ourText
	case ourText == baseText:
		return theirText
	}
	path := []string{fmt.Sprintf("entity %q", id)}
	b, o, t := parse(baseText), parse(ourText), parse(theirText)
	if base == nil && !jsonedit.Equal(o, t) {
		// Two new entities that happen to share an ID must not be fused into one.
		return m.conflict(path, "both sides added an entity with this id; keep both and give one a new id", o, t)
	}
	return m.value(path, b, o, t)
}

// value returns the merged text of a value. Nil and the empty text stand for an absent one.
func (m *merger) value(path []string, base, ours, theirs *jsonedit.Value) string {
	switch {
	case jsonedit.Equal(theirs, base) || jsonedit.Equal(theirs, ours):
		return written(ours)
	case isObject(ours) && isObject(theirs) && (base == nil || isObject(base)):
		return m.object(path, base, ours, theirs)
	case jsonedit.Equal(ours, base):
		return written(theirs)
	case ours == nil:
		return m.conflict(path, "ours deleted it and theirs changed it", ours, theirs)
	case theirs == nil:
		return m.conflict(path, "ours changed it and theirs deleted it", ours, theirs)
	}
	return m.conflict(path, fmt.Sprintf("ours has %s and theirs has %s", ours.Brief(), theirs.Brief()), ours, theirs)
}

func (m *merger) object(path []string, base, ours, theirs *jsonedit.Value) string {
	own, other := jsonedit.Split(ours), jsonedit.Split(theirs)
	merged := jsonedit.List{Open: own.Open, Close: own.Close}
	if len(own.Items) == 0 {
		merged.Open, merged.Close = other.Open, other.Close
	}
	items := map[string]jsonedit.Item{} // each without its value
	for i, member := range theirs.Items {
		items[member.Key] = jsonedit.Item{Gap: merged.Gap(), Text: strings.TrimSuffix(other.Items[i].Text, member.Text)}
	}
	for i, member := range ours.Items {
		items[member.Key] = jsonedit.Item{Gap: own.Items[i].Gap, Text: strings.TrimSuffix(own.Items[i].Text, member.Text)}
	}
	b, o, t := base.Members(), ours.Members(), theirs.Members()
	order, _ := mergeOrder(keys(base), keys(ours), keys(theirs)) // the order of keys means nothing
	for _, key := range order {
		if value := m.value(append(path, key), b[key], o[key], t[key]); value != "" {
			merged.Items = append(merged.Items, jsonedit.Item{Gap: items[key].Gap, Text: items[key].Text + value})
		}
	}
	if len(merged.Items) == 0 {
		return "{}"
	}
	return merged.String()
}

func (m *merger) conflict(path []string, what string, ours, theirs *jsonedit.Value) string {
	where, rest := path[0], path[1:]
	if len(rest) > 1 && rest[0] == scenedoc.KeyComponents {
		rest = rest[1:]
	}
	if len(rest) > 0 {
		where += ", " + strings.Join(rest, ".")
	}
	m.conflicts = append(m.conflicts, where+": "+what)
	if m.preferTheirs {
		return written(theirs)
	}
	return written(ours)
}

func ids(doc *scenedoc.Document) (names []string) {
	for entity := range doc.Entities() {
		names = append(names, entity.ID)
	}
	return names
}

func keys(object *jsonedit.Value) (names []string) {
	if object != nil {
		for _, member := range object.Items {
			names = append(names, member.Key)
		}
	}
	return names
}

// parse reads text that a document has already checked. It returns nil for the empty text.
func parse(text string) *jsonedit.Value {
	value, _ := jsonedit.Parse(text)
	return value
}

func textOf(entity *scenedoc.Entity) string {
	if entity == nil {
		return ""
	}
	return entity.Text
}

func written(v *jsonedit.Value) string {
	if v == nil {
		return ""
	}
	return v.Text
}

func isObject(v *jsonedit.Value) bool { return v != nil && v.Kind == jsonedit.Object }
