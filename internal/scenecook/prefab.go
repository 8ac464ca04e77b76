package scenecook

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"rengine/internal/jsonedit"
	"rengine/internal/scenedoc"
	"rengine/internal/sceneformat"
)

// MaxNesting is how deeply prefabs may lie within prefabs.
const MaxNesting = 32

// file is a scene with the files of its prefabs. Expanded, each of its entities takes one
// slot, and an instance as many as its prefab. Sizes are known before anything is expanded,
// so a few files that multiply each other are refused at no cost.
type file struct {
	doc     *scenedoc.Document
	prefabs []*file // by position; nil for a plain entity
	starts  []int   // by position: its first slot
	slots   int
	bytes   int   // of text, expanded, with each entity under its whole path
	depth   int   // of the prefabs below
	roots   []int // positions of the entities without a parent

	trees   map[int]*jsonedit.Value // by position: the entities that are read more than once
	locator *scenedoc.Locator
}

func (f *file) locate() *scenedoc.Locator {
	if f.locator == nil {
		f.locator = f.doc.Locator()
	}
	return f.locator
}

// tree returns an entity parsed, and keeps it.
func (s site) tree() *jsonedit.Value {
	if s.file.trees[s.position] == nil {
		s.file.trees[s.position] = s.entity().Get()
	}
	return s.file.trees[s.position]
}

// slotAt returns the slot of the entity at a position. An instance is its prefab's root.
func (f *file) slotAt(position int) int {
	if prefab := f.prefabs[position]; prefab != nil {
		return f.starts[position] + prefab.slotAt(prefab.roots[0])
	}
	return f.starts[position]
}

// resolve returns the slot of a path such as "cart/wheel".
func (f *file) resolve(path string) (slot int, found bool) {
	id, rest, deeper := strings.Cut(path, "/")
	position, found := f.doc.Position(id)
	switch {
	case !found || deeper && f.prefabs[position] == nil:
		return 0, false
	case !deeper:
		return f.slotAt(position), true
	}
	slot, found = f.prefabs[position].resolve(rest)
	return f.starts[position] + slot, found
}

// explainMissing says why resolve did not find a path.
func (f *file) explainMissing(path string) string {
	id, rest, _ := strings.Cut(path, "/")
	position, found := f.doc.Position(id)
	switch {
	case strings.Contains(strings.ToLower(path), Extension):
		return fmt.Sprintf("%q is in another scene, and references across scenes are refused; find it with a query", path)
	case found && f.prefabs[position] != nil:
		return f.prefabs[position].explainMissing(rest)
	case found:
		return fmt.Sprintf("%q is no prefab instance, so it holds no %q; name a child by its own id", id, rest)
	}
	for entity := range f.doc.Entities() {
		if entity.Name == id {
			return fmt.Sprintf("%q is a name; refer to that entity by its id, %q", id, entity.ID)
		}
	}
	hint := suggest(id, func(yield func(string) bool) {
		for i := 0; i < f.doc.Len() && yield(f.doc.At(i).ID); i++ {
		}
	})
	if hint == "" {
		hint = ", and references across scenes are refused"
	}
	return fmt.Sprintf("%s has no entity %q%s", f.doc.File, id, hint)
}

// measure opens a document's prefabs and works out its slots. It returns nil after an error.
func (c *cooking) measure(doc *scenedoc.Document) *file {
	f := &file{doc: doc, prefabs: make([]*file, doc.Len()), starts: make([]int, doc.Len()), trees: map[int]*jsonedit.Value{}}
	c.checkHeader(f)
	c.open = append(c.open, doc.File)
	defer func() { c.open = c.open[:len(c.open)-1] }()
	whole := true
	for position := range doc.Len() {
		s, slots := site{f, position}, 1
		if s.entity().Parent == "" {
			f.roots = append(f.roots, position)
		}
		if s.entity().Prefab != "" {
			prefab := c.prefab(s)
			if f.prefabs[position] = prefab; prefab == nil {
				whole, c.incomplete = c.forgiving, true
			} else {
				slots, f.depth = prefab.slots, max(f.depth, prefab.depth+1)
				f.bytes += prefab.bytes + slots*len(s.entity().ID)
			}
		}
		f.starts[position], f.slots, f.bytes = f.slots, f.slots+slots, f.bytes+len(s.entity().Text)
		if f.slots > sceneformat.MaxEntities || f.bytes > sceneformat.MaxBytes {
			c.fail(s, 0, "with its prefabs expanded, the scene passes the limit of %d entities or %d MiB here",
				sceneformat.MaxEntities, sceneformat.MaxBytes>>20)
			return nil
		}
	}
	if !whole {
		return nil
	}
	return f
}

// prefab returns the file that an instance names, or nil after an error.
func (c *cooking) prefab(s site) *file {
	fail := func(format string, args ...any) *file {
		c.fail(s, s.tree().Member(scenedoc.KeyPrefab).Start, format, args...)
		return nil
	}
	name, err := c.project.Find(s.entity().Prefab)
	if err != nil {
		return fail("%v", err)
	}
	if !strings.EqualFold(path.Ext(name), Extension) {
		return fail("a prefab is a %s file, and %s is not; a model goes in a component", Extension, name)
	}
	if at := slices.Index(c.open, name); at >= 0 {
		return fail("a prefab cannot hold itself: %s -> %s", strings.Join(c.open[at:], " -> "), name)
	}
	f, known := c.files[name]
	if len(c.open) > MaxNesting || f != nil && len(c.open)+f.depth > MaxNesting {
		return fail("prefabs nest more than %d deep", MaxNesting)
	}
	if !known {
		data, err := c.project.ReadFile(name)
		if err != nil {
			return fail("%v", err)
		}
		if doc, err := scenedoc.Parse(name, data); err != nil {
			c.errors = append(c.errors, err)
		} else {
			f = c.measure(doc)
		}
		c.files[name] = f
	}
	if f != nil && len(f.roots) != 1 {
		return fail("a prefab has one root, and %s has %d entities without a parent; put them under one", name, len(f.roots))
	}
	return f
}
