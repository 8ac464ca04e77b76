package scenedoc

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"rengine/internal/jsonedit"
)

// Parse reads a scene file. It checks the syntax, the version, the types of the entities' own
// keys and that IDs are unique; references and components are for the cooker to check.
// Errors are of type *Problem.
func Parse(file string, data []byte) (*Document, error) {
	if len(data) > MaxBytes {
		return nil, tooLarge(file)
	}
	text := string(data)
	doc, err := parse(text)
	if syntax, ok := errors.AsType[*jsonedit.SyntaxError](err); ok {
		return nil, problemAt(file, text, syntax.Offset, "%s", syntax.Message)
	}
	doc.File = file
	return doc, nil
}

// maxHeader is the most bytes around the list of entities, where no more values fit than in an entity.
const maxHeader = 2 * jsonedit.MaxValues

func tooLarge(file string) error {
	return &Problem{File: file, Message: fmt.Sprintf("a scene file may hold %d MiB at most; split it", MaxBytes>>20)}
}

func parse(text string) (*Document, error) {
	root, err := jsonedit.ParseOutline(text, 3) // the file, its entities, their keys
	if err != nil {
		return nil, err
	}
	entities, err := entityList(root)
	if err != nil {
		return nil, err
	}
	if len(text)-len(entities.Text) > maxHeader {
		return nil, wrong(root, `a scene may hold %d MiB at most outside its "entities"`, maxHeader>>20)
	}
	list := jsonedit.Split(entities)
	doc := &Document{
		head: text[:entities.Start], open: list.Open, close: list.Close, foot: text[entities.End():],
		entities: make([]*Entity, len(list.Items)), positions: make(map[string]int, len(list.Items)),
	}
	for i := range entities.Items {
		entity, err := readEntity(&entities.Items[i])
		if err != nil {
			return nil, err
		}
		if first, taken := doc.positions[entity.ID]; taken {
			line, _ := jsonedit.Position(text, entities.Items[first].Member(KeyID).Start)
			return nil, wrong(entities.Items[i].Member(KeyID), "duplicate id %q; the first is on line %d", entity.ID, line)
		}
		entity.gap = list.Items[i].Gap
		doc.entities[i], doc.positions[entity.ID] = entity, i
	}
	return doc, nil
}

func entityList(root *jsonedit.Value) (*jsonedit.Value, error) {
	if version := root.Member("version"); version != nil {
		number, err := strconv.ParseFloat(version.Text, 64)
		if err == nil && number > Version {
			return nil, wrong(version, "this scene has version %s, and this rengine reads up to %d; update rengine", version.Brief(), Version)
		}
		if number != Version {
			return nil, wrong(version, `"version" must be the number %d, not %s`, Version, version.Brief())
		}
	}
	entities := root.Member("entities")
	switch {
	case entities == nil:
		return nil, wrong(root, `"entities" is missing; a scene looks like {"version": 1, "entities": []}`)
	case entities.Kind != jsonedit.Array:
		return nil, wrong(entities, `"entities" must be a list in [ ], not %s`, entities.Brief())
	case len(entities.Items) > MaxEntities:
		return nil, wrong(&entities.Items[MaxEntities], "a scene may hold %d entities at most; split it", MaxEntities)
	}
	return entities, nil
}

func readEntity(v *jsonedit.Value) (*Entity, error) {
	if v.Kind != jsonedit.Object {
		return nil, wrong(v, `an entity is an object such as {"id": "door"}, not %s`, v.Brief())
	}
	entity := &Entity{Text: v.Text}
	for i := range v.Items {
		if err := entity.readKey(&v.Items[i]); err != nil {
			return nil, err
		}
	}
	if entity.ID == "" {
		return nil, wrong(v, `this entity needs an "id": any text that is unique in the file`)
	}
	if strings.Contains(entity.ID, "/") {
		return nil, wrong(v.Member(KeyID), `the id %q holds a "/", which is kept for paths into prefabs`, entity.ID)
	}
	return entity, nil
}

func (e *Entity) readKey(member *jsonedit.Value) error {
	var text *string
	switch member.Key {
	case KeyID:
		text = &e.ID
	case KeyName:
		text = &e.Name
	case KeyParent:
		text = &e.Parent
	case KeyPrefab:
		text = &e.Prefab
	case KeyPresentation:
		if member.Kind != jsonedit.Bool {
			return wrong(member, "%q must be true or false, not %s", member.Key, member.Brief())
		}
		e.Presentation = member.Text == "true"
	case KeyComponents, KeyOverrides:
		if member.Kind != jsonedit.Object {
			return wrong(member, "%q must be an object in { }, not %s", member.Key, member.Brief())
		}
	}
	if text == nil || member.Kind == jsonedit.Null {
		return nil
	}
	if member.Kind != jsonedit.String {
		return wrong(member, "%q must be text in double quotes, not %s", member.Key, member.Brief())
	}
	*text = member.Unquoted()
	return nil
}

func wrong(v *jsonedit.Value, format string, args ...any) error {
	return &jsonedit.SyntaxError{Offset: v.Start, Message: fmt.Sprintf(format, args...)}
}
