package scenedoc

import (
	"slices"
	"strings"

	"rengine/internal/jsonedit"
)

// MoveBefore puts entities, in the order given, before another, or last if the document has no such entity.
func (d *Document) MoveBefore(ids []string, other string) error {
	moved, moving := make([]*Entity, len(ids)), map[string]bool{}
	for i, id := range ids {
		position, err := d.find(id)
		if err != nil {
			return err
		}
		moved[i], moving[id] = d.entities[position], true
	}
	rest := slices.DeleteFunc(d.entities, func(e *Entity) bool { return moving[e.ID] })
	at := slices.IndexFunc(rest, func(e *Entity) bool { return e.ID == other })
	if at < 0 {
		at = len(rest)
	}
	d.entities, d.positions = slices.Insert(rest, at, moved...), nil
	return nil
}

// Recast returns an entity's text with another ID, name and parent, and this document's line
// endings. An empty name or parent is left out.
func (d *Document) Recast(text, id, name, parent string) (_ string, err error) {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", d.newline())
	for _, member := range [...][2]string{{KeyID, id}, {KeyName, name}, {KeyParent, parent}} {
		if member[1] == "" {
			text, err = jsonedit.Delete(text, member[:1])
		} else {
			text, err = jsonedit.Set(text, member[:1], jsonedit.Quote(member[1]), d.layout())
		}
		if err != nil {
			return "", err
		}
	}
	return text, nil
}
