package scenedoc

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"

	"rengine/internal/jsonedit"
)

// NewID returns an unused ID. It is random, so that branches that each add entities still merge.
func (d *Document) NewID() string {
	for {
		if id := strings.ToLower(rand.Text()[:10]); d.Entity(id) == nil {
			return id
		}
	}
}

// Add appends an entity that has only an ID.
func (d *Document) Add(id string) error {
	return d.Insert(d.Len(), d.Blank(id))
}

// Blank returns the text of an entity that has only an ID, laid out for this document.
func (d *Document) Blank(id string) string {
	l := d.layout()
	return "{" + l.Newline + l.Margin + l.Indent + `"id": ` + jsonedit.Quote(id) + l.Newline + l.Margin + "}"
}

// Insert adds entities, each given as its JSON object, before a position. Like every edit,
// it changes nothing if it fails.
func (d *Document) Insert(position int, texts ...string) error {
	next := *d
	next.openList(len(texts))
	added, ids := make([]*Entity, len(texts)), map[string]bool{}
	for i, text := range texts {
		entity, err := next.newEntity(text, next.gap())
		if err != nil {
			return fmt.Errorf("%s: cannot add an entity: %w", d.File, err)
		}
		if ids[entity.ID] || d.Entity(entity.ID) != nil {
			return fmt.Errorf("%s: cannot add an entity: the id %q is taken", d.File, entity.ID)
		}
		added[i], ids[entity.ID] = entity, true
	}
	if d.Len()+len(added) > MaxEntities {
		return fmt.Errorf("%s: a scene may hold %d entities at most", d.File, MaxEntities)
	}
	next.entities, next.positions = slices.Insert(d.entities, position, added...), nil
	*d = next
	return nil
}

// Remove deletes entities, and ignores IDs that are not there. Their children stay: pass
// the result of Family to delete those too.
func (d *Document) Remove(ids ...string) {
	gone := make(map[string]bool, len(ids))
	for _, id := range ids {
		gone[id] = true
	}
	before := d.Len()
	d.entities, d.positions = slices.DeleteFunc(d.entities, func(e *Entity) bool { return gone[e.ID] }), nil
	if before > 0 && d.Len() == 0 {
		d.open, d.close = "[", "]"
	}
}

// Family returns an ID and those of all its descendants in this file, parents first.
func (d *Document) Family(id string) []string {
	children := map[string][]string{}
	for _, entity := range d.entities {
		// Leaving out id itself keeps a cycle through it finite.
		if parent := entity.ParentID(); parent != "" && entity.ID != id {
			children[parent] = append(children[parent], entity.ID)
		}
	}
	family := []string{id}
	for i := 0; i < len(family); i++ {
		family = append(family, children[family[i]]...)
	}
	return family
}

// ParentID is the entity of this file that is the parent, or whose prefab holds the parent.
func (e *Entity) ParentID() string {
	id, _, _ := strings.Cut(e.Parent, "/")
	return id
}

// Move puts an entity at another position. File order is the order among siblings.
func (d *Document) Move(id string, position int) error {
	from, err := d.find(id)
	if err != nil {
		return err
	}
	entity := d.entities[from]
	d.entities, d.positions = slices.Insert(slices.Delete(d.entities, from, from+1), position, entity), nil
	return nil
}

// Set gives an entity a JSON value at a path, such as "name", or "components", "game.Coin",
// "Worth". Only that value's text changes; adding a last member also adds a comma before it.
func (d *Document) Set(id string, path []string, value string) error {
	if _, err := jsonedit.Parse(value); err != nil {
		return fmt.Errorf("%s: entity %q: %s: %w", d.File, id, strings.Join(path, "."), err)
	}
	return d.edit(id, func(text string) (string, error) {
		layout := d.layout()
		if strings.Contains(text, "\n") && len(path) > 0 {
			layout.Tall = map[string]int{KeyComponents: 2, KeyOverrides: 3}[path[0]]
		}
		return jsonedit.Set(text, path, value, layout)
	})
}

// Spread puts each element of the list that an entity holds at a path on a line of its own.
func (d *Document) Spread(id string, path []string) error {
	return d.edit(id, func(text string) (string, error) { return jsonedit.Spread(text, path, d.layout()) })
}

// Unset removes what an entity holds at a path, if anything.
func (d *Document) Unset(id string, path []string) error {
	return d.edit(id, func(text string) (string, error) { return jsonedit.Delete(text, path) })
}

func (d *Document) edit(id string, change func(text string) (string, error)) error {
	position, err := d.find(id)
	if err != nil {
		return err
	}
	old := d.entities[position]
	text, err := change(old.Text)
	if err != nil {
		return fmt.Errorf("%s: entity %q: %w", d.File, id, err)
	}
	if text == old.Text {
		return nil
	}
	entity, err := d.newEntity(text, old.gap)
	if err != nil {
		return fmt.Errorf("%s: entity %q: %w", d.File, id, err)
	}
	if entity.ID != id {
		return fmt.Errorf("%s: entity %q: an edit may not change the id, since other files can refer to it", d.File, id)
	}
	d.entities[position] = entity
	return nil
}

// Rebuild returns a document with another Header and the given entities. Those whose IDs
// this document has keep the space before them.
func (d *Document) Rebuild(header string, texts []string) (*Document, error) {
	next, err := Parse(d.File, []byte(header))
	if err != nil {
		return nil, err
	}
	if len(texts) > 0 && d.Len() > 0 || len(texts) == 0 && d.Len() == 0 {
		next.open, next.close = d.open, d.close
	}
	if err := next.Insert(0, texts...); err != nil {
		return nil, err
	}
	for _, entity := range next.entities {
		if old := d.Entity(entity.ID); old != nil {
			entity.gap = old.gap
		}
	}
	return next, nil
}

func (d *Document) find(id string) (int, error) {
	position, found := d.Position(id)
	if !found {
		return 0, fmt.Errorf("%s has no entity %q", d.File, id)
	}
	return position, nil
}

func (d *Document) newEntity(text, gap string) (*Entity, error) {
	// Two brackets stand in for the levels around an entity, which count towards the nesting limit.
	outer, err := jsonedit.ParseOutline("[["+text+"]]", 3)
	if err != nil {
		return nil, err
	}
	if len(outer.Items) != 1 || len(outer.Items[0].Items) != 1 {
		return nil, fmt.Errorf("an entity is one JSON object")
	}
	entity, err := readEntity(&outer.Items[0].Items[0])
	if err != nil {
		return nil, err
	}
	entity.gap = gap
	return entity, nil
}

// openList gives an empty "[]" lines of its own before entities are added to it.
func (d *Document) openList(adding int) {
	if adding > 0 && d.Len() == 0 && d.open+strings.TrimSpace(d.close) == "[]" {
		l := d.layout()
		d.open, d.close = "["+l.Newline+l.Margin, l.Newline+l.Indent+"]"
	}
}

func (d *Document) gap() string { return jsonedit.List{Open: d.open}.Gap() }

// layout follows the file's own line endings and indentation.
func (d *Document) layout() jsonedit.Layout {
	l := jsonedit.Layout{Newline: d.newline(), Indent: "  "}
	line := d.head[strings.LastIndexByte(d.head, '\n')+1:]
	if indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]; indent != "" {
		l.Indent = indent
	}
	l.Margin = l.Indent + l.Indent
	if newline := strings.LastIndexByte(d.open, '\n'); newline >= 0 {
		l.Margin = d.open[newline+1:]
	}
	return l
}
