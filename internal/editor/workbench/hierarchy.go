package workbench

import (
	"slices"
	"strings"
	"time"

	"rengine/engine"
	"rengine/internal/editor/stage"
	"rengine/internal/storage"
)

// Row is a line of the hierarchy: a scene, or an entity.
type Row struct {
	// Scene is nil in the running game.
	Scene *stage.Scene
	// Entity is zero for a scene.
	Entity         engine.Entity
	Depth          int32
	Parental, Open bool
}

// Hierarchy is the rows of the current world. It keeps them between frames, so that a frame costs only what it shows.
type Hierarchy struct {
	// Search narrows the rows to the entities whose name, or one of whose components, holds it.
	Search string

	w      *Workbench
	rows   []Row
	opened map[engine.Entity]bool
	folded map[*stage.Scene]bool
	// authored is what was opened on the stage, while the game plays.
	authored map[engine.Entity]bool
	stale    bool
	searched string
	made     uint64    // the stage's structure
	due      time.Time // when the game's rows are made again
	revealed uint64    // the selection's revision
}

func (h *Hierarchy) switchWorld() {
	h.stale = true
	if h.opened, h.authored = h.authored, h.opened; h.w.Game == nil {
		h.authored = nil
	}
}

// Rows returns the rows. Those of a running game may be a moment old, and name entities that are gone.
func (h *Hierarchy) Rows() []Row {
	const liveInterval, liveShare = 200 * time.Millisecond, 200 // at most one part in so many of the time goes to this
	if now := time.Now(); h.stale || h.searched != h.Search || h.made != h.w.Stage.Structure() || h.w.Game != nil && now.After(h.due) {
		h.stale, h.searched, h.made = false, h.Search, h.w.Stage.Structure()
		h.build()
		h.due = now.Add(max(liveInterval, liveShare*time.Since(now)))
	}
	return h.rows
}

func (h *Hierarchy) build() {
	h.rows = h.rows[:0]
	if world := h.w.App().World(); h.w.Game != nil {
		h.addTrees(nil, slices.Concat(world.Entities(), world.PresentationEntities()), 0)
		return
	}
	for _, scene := range h.w.Stage.Scenes() {
		open := !scene.Hidden && (!h.folded[scene] || h.Search != "")
		if h.rows = append(h.rows, Row{Scene: scene, Parental: !scene.Hidden, Open: open}); open {
			h.addTrees(scene, scene.Entities(), 1)
		}
	}
}

func (h *Hierarchy) addTrees(scene *stage.Scene, entities []engine.Entity, depth int32) {
	if query := strings.ToLower(strings.TrimSpace(h.Search)); query != "" {
		for _, e := range h.w.Find(entities, query) {
			h.rows = append(h.rows, Row{Scene: scene, Entity: e, Depth: depth})
		}
		return
	}
	world, children := h.w.App().World(), map[engine.Entity][]engine.Entity{}
	var roots []engine.Entity
	for _, e := range entities {
		parent := world.Parent(e)
		if parent == 0 && h.w.Game != nil {
			parent = h.w.Game.SceneOf(e)
		}
		if parent == 0 {
			roots = append(roots, e)
		} else {
			children[parent] = append(children[parent], e)
		}
	}
	var add func(siblings []engine.Entity, depth int32)
	add = func(siblings []engine.Entity, depth int32) {
		for _, e := range siblings {
			open, chosen := h.opened[e]
			row := Row{scene, e, depth, len(children[e]) > 0, open || !chosen && h.w.Game != nil && h.w.Game.IsScene(e)}
			if h.rows = append(h.rows, row); row.Open {
				add(children[e], depth+1)
			}
		}
	}
	add(roots, depth)
}

// Entities returns all that the hierarchy could show.
func (w *Workbench) Entities() (entities []engine.Entity) {
	if world := w.App().World(); w.Game != nil {
		return slices.Concat(world.Entities(), world.PresentationEntities())
	}
	for _, scene := range w.Stage.Scenes() {
		entities = append(entities, scene.Entities()...)
	}
	return entities
}

// Find keeps the entities whose name holds a text, in any letter case. With a dot in it, the text may name a component too.
func (w *Workbench) Find(entities []engine.Entity, text string) []engine.Entity {
	text = strings.ToLower(text)
	components := slices.DeleteFunc(slices.Clone((*storage.World)(w.App().World()).Declared(storage.ComponentRole)), func(c *storage.Component) bool {
		return !strings.Contains(text, ".") || c.Derived() || !strings.Contains(strings.ToLower(c.Name()), text)
	})
	return slices.DeleteFunc(entities, func(e engine.Entity) bool {
		return !slices.ContainsFunc(components, func(c *storage.Component) bool { return c.Has(e) }) &&
			!strings.Contains(strings.ToLower(w.Subject().Name(e)), text)
	})
}

// SetOpen shows or hides the rows under one.
func (h *Hierarchy) SetOpen(row Row, open bool) {
	if h.opened == nil {
		h.opened = map[engine.Entity]bool{}
	}
	if h.folded == nil {
		h.folded = map[*stage.Scene]bool{}
	}
	if row.Entity == 0 {
		h.stale, h.folded[row.Scene] = h.stale || h.folded[row.Scene] == open, !open
	} else {
		was, chosen := h.opened[row.Entity]
		h.stale, h.opened[row.Entity] = h.stale || was != open || !chosen, open
	}
}

// Reveal opens the way to what has just been selected, and returns its row. It returns -1 if the selection is the same as before.
func (h *Hierarchy) Reveal() int {
	last := h.w.Selection.Last()
	if h.revealed == h.w.Selection.revision || last == 0 {
		return -1
	}
	h.revealed = h.w.Selection.revision
	world := h.w.App().World()
	for above := world.Parent(last); above != 0; above = world.Parent(above) {
		h.SetOpen(Row{Entity: above}, true)
	}
	if place, found := h.w.Stage.Locate(last); found && h.w.Game == nil {
		h.SetOpen(Row{Scene: place.Scene}, true)
	}
	if h.w.Game != nil {
		if scene := h.w.Game.SceneOf(last); scene != 0 {
			h.SetOpen(Row{Entity: scene}, true)
		}
		h.stale = true
	}
	return h.indexOf(last)
}

func (h *Hierarchy) indexOf(e engine.Entity) int {
	return slices.IndexFunc(h.Rows(), func(row Row) bool { return row.Entity == e })
}

// SelectRange selects the rows from the first selected entity to another.
func (h *Hierarchy) SelectRange(to engine.Entity) {
	from, end := h.indexOf(to), h.indexOf(to)
	if selected := h.w.Selection.Entities(); len(selected) > 0 && h.indexOf(selected[0]) >= 0 {
		from = h.indexOf(selected[0])
	}
	var entities []engine.Entity
	for _, row := range h.rows[max(min(from, end), 0) : max(from, end)+1] {
		entities = append(entities, row.Entity)
	}
	if from > end {
		slices.Reverse(entities)
	}
	h.w.Selection.Set(entities...)
}

// Walk selects the entity that lies a number of rows from the last selected, passing over scenes.
func (h *Hierarchy) Walk(step int) {
	for at := h.indexOf(h.w.Selection.Last()) + step; at >= 0 && at < len(h.rows); at += step {
		if e := h.rows[at].Entity; e != 0 {
			h.w.Selection.Set(e)
			return
		}
	}
}

// After returns the target that lies just below a row, among its siblings.
func (h *Hierarchy) After(index int) stage.Target {
	row := h.rows[index]
	target := stage.Target{Scene: row.Scene, Parent: h.w.App().World().Parent(row.Entity)}
	for _, next := range h.rows[index+1:] {
		if next.Depth <= row.Depth {
			if next.Depth == row.Depth {
				target.Before = next.Entity
			}
			break
		}
	}
	return target
}
