// Package scenedoc is the .rscene file as a document: read, edited and saved without losing a byte.
//
// It knows the shape of the file but no component, so a scene opens and saves whole even
// when the scripts that define its components do not compile. Releases must not link it.
package scenedoc

import (
	"iter"
	"slices"
	"strings"

	"rengine/internal/jsonedit"
)

// Version is the newest version of the format, and the one that is written.
const Version = 1

// Limits of one file.
const (
	MaxBytes    = 256 << 20
	MaxEntities = 1_000_000
)

// The keys of an entity.
const (
	KeyID           = "id"
	KeyName         = "name"
	KeyParent       = "parent"
	KeyPresentation = "presentation"
	KeyPrefab       = "prefab"
	KeyComponents   = "components"
	KeyOverrides    = "overrides"
)

// Document is one scene file. It is not safe for concurrent use.
type Document struct {
	// File names the document in messages.
	File string

	// The text is head, open, the entities with their gaps, close and foot. Open and close
	// are the brackets of the entity list, with the space on their inner sides.
	head, open, close, foot string
	entities                []*Entity
	positions               map[string]int // by ID; nil when stale, and never written once built
}

// Entity is one entry of a document. It must not be changed: an edit of the document makes a new
// Entity, so comparing pointers tells whether an entity was edited.
type Entity struct {
	// ID is unique in the file, and holds no slash.
	ID   string
	Name string
	// Parent is an ID, or a path such as "cart/wheel" into a prefab instance. It may be empty.
	Parent string
	// Prefab is the project path of the scene that this entity is an instance of, if any.
	Prefab       string
	Presentation bool
	// Text is the entity's JSON object as written.
	Text string

	gap string
}

// New returns a document without entities.
func New(file string) *Document {
	return &Document{File: file, head: "{\n  \"version\": 1,\n  \"entities\": ", open: "[", close: "]", foot: "\n}\n"}
}

// Clone returns a copy that shares the entities' text. It costs a pointer an entity, so an
// undo history can hold one for each step.
func (d *Document) Clone() *Document {
	clone := *d
	clone.entities = slices.Clone(d.entities)
	return &clone
}

// Len is the number of entities.
func (d *Document) Len() int { return len(d.entities) }

// At returns the entity at a position in the file.
func (d *Document) At(position int) *Entity { return d.entities[position] }

// Entities yields the entities in file order.
func (d *Document) Entities() iter.Seq[*Entity] { return slices.Values(d.entities) }

// Position returns where the entity with an ID stands in the file.
func (d *Document) Position(id string) (position int, found bool) {
	if d.positions == nil {
		d.positions = make(map[string]int, len(d.entities))
		for i, entity := range d.entities {
			d.positions[entity.ID] = i
		}
	}
	position, found = d.positions[id]
	return position, found
}

// Entity returns the entity with an ID, or nil.
func (d *Document) Entity(id string) *Entity {
	if position, found := d.Position(id); found {
		return d.entities[position]
	}
	return nil
}

// Get returns the value that an entity holds at a path, such as "components", "game.Coin",
// "Worth". It is nil if there is none.
func (e *Entity) Get(path ...string) *jsonedit.Value {
	value, _ := jsonedit.Parse(e.Text) // checked when the entity was made
	for _, key := range path {
		value = value.Member(key)
	}
	return value
}

// Header returns the document's outer object, with an empty list in place of the entities.
func (d *Document) Header() string { return d.head + "[]" + d.foot }

// String returns the text of the file.
func (d *Document) String() string {
	size := len(d.head) + len(d.open) + len(d.close) + len(d.foot)
	for _, entity := range d.entities {
		size += len(entity.gap) + len(entity.Text)
	}
	var out strings.Builder
	out.Grow(size)
	out.WriteString(d.head + d.open)
	for i, entity := range d.entities {
		if i > 0 {
			out.WriteString(entity.gap)
		}
		out.WriteString(entity.Text)
	}
	out.WriteString(d.close + d.foot)
	return out.String()
}

// newline is the line ending that the file uses.
func (d *Document) newline() string {
	if strings.Contains(d.head+d.open+d.foot, "\r\n") {
		return "\r\n"
	}
	return "\n"
}
