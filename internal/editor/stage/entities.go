package stage

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"rengine/engine/ecs"
	"rengine/internal/editor/space"
	"rengine/internal/jsonedit"
	"rengine/internal/scenedoc"
)

var errNoScene = errors.New("no scene is open; open one in Assets, or make one with File > New Scene")

// Blueprint describes a new entity.
type Blueprint struct {
	Name string
	// Parent is zero for the top of the active scene.
	Parent       ecs.Entity
	Presentation bool
	// Prefab is a scene's path, or empty for a plain entity, which gets a transform.
	Prefab string
}

// Create adds an entity at the end of its scene.
func (s *Stage) Create(b Blueprint) (ecs.Entity, error) {
	var scene *Scene
	var id string
	err := s.edit(func(d *draft) error {
		parent, err := s.destination(s.Active, b.Parent)
		if err != nil {
			return err
		}
		scene = parent.Scene
		doc := d.of(scene.File)
		id = newID(doc, b.Name)
		err = errors.Join(doc.Add(id), setText(doc, id, scenedoc.KeyName, newNames(doc).take(b.Name)),
			setText(doc, id, scenedoc.KeyParent, parent.Path), setText(doc, id, scenedoc.KeyPrefab, b.Prefab))
		if b.Presentation && !parent.Presentation {
			err = errors.Join(err, doc.Set(id, []string{scenedoc.KeyPresentation}, "true"))
		}
		if b.Prefab != "" {
			return errors.Join(err, s.checkPrefab(scene, b.Prefab))
		}
		return errors.Join(err, doc.Set(id, []string{scenedoc.KeyComponents, space.TransformName}, "{}"))
	})
	if err != nil {
		return 0, err
	}
	return scene.Entity(id), nil
}

// destination is the place of a parent, or with none the top of a scene.
func (s *Stage) destination(scene *Scene, parent ecs.Entity) (Place, error) {
	switch {
	case parent != 0:
		return s.locate(parent)
	case scene == nil || scene.Hidden:
		return Place{}, errNoScene
	}
	return Place{Scene: scene}, nil
}

// newID can be read in a diff, and is random enough that two branches do not both take it.
func newID(doc *scenedoc.Document, name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) })
	stem := strings.Join(words, "-")
	for {
		if id := strings.TrimPrefix(stem[:min(len(stem), 20)]+"-"+doc.NewID()[:7], "-"); doc.Entity(id) == nil {
			return id
		}
	}
}

// names hands out labels that a scene does not have yet.
type names struct {
	taken map[string]bool
	next  map[string]int // by stem
}

func newNames(doc *scenedoc.Document) names {
	n := names{make(map[string]bool, doc.Len()), map[string]int{}}
	for entity := range doc.Entities() {
		n.taken[labelOf(entity)] = true
	}
	return n
}

func (n names) take(name string) string {
	stem := strings.TrimRight(name, "0123456789 ")
	for name != "" && n.taken[name] {
		n.next[stem] = max(n.next[stem], 1) + 1
		name = strings.TrimSpace(stem + " " + strconv.Itoa(n.next[stem]))
	}
	n.taken[name] = true
	return name
}

func labelOf(entity *scenedoc.Entity) string {
	if entity.Name != "" {
		return entity.Name
	}
	return entity.ID
}

// setText removes the key if text is empty.
func setText(doc *scenedoc.Document, id, key, text string) error {
	if text == "" {
		return doc.Unset(id, []string{key})
	}
	return doc.Set(id, []string{key}, jsonedit.Quote(text))
}

func refuseInner(place Place, action string) error {
	if place.Inner() {
		return fmt.Errorf("%q is part of a prefab; open the prefab to %s it", place.Name, action)
	}
	return nil
}

// Rename gives an entity a label. Its ID stays, so references do.
func (s *Stage) Rename(e ecs.Entity, name string) error {
	return s.edit(func(d *draft) error {
		place, err := s.locate(e)
		if err != nil || name == place.Name {
			return err
		}
		if err := refuseInner(place, "rename"); err != nil {
			return err
		}
		return setText(d.of(place.Scene.File), place.Path, scenedoc.KeyName, strings.TrimSpace(name))
	})
}

// byScene yields the places of the entities that lie under no other of them, by scene and in file order.
func (s *Stage) byScene(entities []ecs.Entity, visit func(scene *Scene, roots []Place) error) error {
	roots := map[ecs.Entity]bool{}
	for _, e := range space.Roots(s.app.World(), entities) {
		roots[e] = true
	}
	for _, scene := range s.scenes {
		var places []Place
		for _, e := range scene.Entities() {
			if roots[e] {
				place, _ := s.Locate(e)
				places = append(places, place)
			}
		}
		if len(places) == 0 {
			continue
		}
		if err := visit(scene, places); err != nil {
			return err
		}
	}
	return nil
}

// family returns the IDs of the document's own entities at and under some places.
func (s *Stage) family(roots []Place) map[string]bool {
	ids := map[string]bool{}
	for _, root := range roots {
		for _, e := range space.Family(s.app.World(), root.Scene.entities[root.index]) {
			if path, found := root.Scene.paths[e]; found && !strings.Contains(path, "/") {
				ids[path] = true
			}
		}
	}
	return ids
}

// head is the ID with which a path starts.
func head(path string) string {
	id, _, _ := strings.Cut(path, "/")
	return id
}

// Delete removes entities with their descendants. References to them become none.
func (s *Stage) Delete(entities []ecs.Entity) error {
	return s.edit(func(d *draft) error {
		return s.byScene(entities, func(scene *Scene, roots []Place) error { return s.remove(d, scene, roots) })
	})
}

func (s *Stage) remove(d *draft, scene *Scene, roots []Place) error {
	doc, gone := d.of(scene.File), s.family(roots)
	for _, root := range roots {
		if root.Inner() {
			if err := d.writer(scene).LeaveOut(root.index); err != nil {
				return err
			}
		}
	}
	// An entity under a part of a prefab that is left out is on no stage, and must go with that prefab too.
	for more := true; more; {
		more = false
		for entity := range doc.Entities() {
			if entity.Parent != "" && gone[entity.ParentID()] && !gone[entity.ID] {
				gone[entity.ID], more = true, true
			}
		}
	}
	var ids []string
	for id := range gone {
		ids = append(ids, id)
	}
	doc.Remove(ids...)
	return s.redirect(scene, doc, func(path string) string {
		if gone[head(path)] {
			return ""
		}
		return path
	})
}

// redirect replaces the references in a draft of a scene.
func (s *Stage) redirect(scene *Scene, doc *scenedoc.Document, replace func(path string) string) error {
	for position := range doc.Len() {
		entity := doc.At(position)
		if i, found := scene.index(entity.ID); found && !scene.given[i].refers && entity.Prefab == "" {
			continue
		}
		if text := s.catalog.Redirect(entity.Text, replace); text != entity.Text {
			if err := doc.Set(entity.ID, nil, text); err != nil {
				return err
			}
		}
	}
	return nil
}

// Target is where in the hierarchy entities go.
type Target struct {
	// Scene matters only if Parent is zero.
	Scene  *Scene
	Parent ecs.Entity
	// Before is the sibling that they precede, or zero to come last.
	Before ecs.Entity
}

// Reparent moves entities in the hierarchy, and leaves them where they are in the world. It returns
// them, since those that change scenes are new ones. References between scenes are cut.
func (s *Stage) Reparent(entities []ecs.Entity, to Target) (moved []ecs.Entity, err error) {
	var parent Place
	var ids []string
	err = s.edit(func(d *draft) (err error) {
		if parent, err = s.destination(to.Scene, to.Parent); err != nil {
			return err
		}
		return s.byScene(entities, func(scene *Scene, roots []Place) error {
			for _, root := range roots {
				if err := s.adopt(d, root, parent, to.Parent); err != nil {
					return err
				}
			}
			placed, err := s.transfer(d, roots, parent)
			ids = append(ids, placed...)
			return err
		})
	})
	if err == nil {
		err = s.edit(func(d *draft) error { return s.order(d.of(parent.Scene.File), ids, to.Before) })
	}
	for _, id := range ids {
		moved = append(moved, parent.Scene.Entity(id))
	}
	return moved, err
}

// adopt gives a root the transform and the side that it needs under a new parent.
func (s *Stage) adopt(d *draft, root, parent Place, parentEntity ecs.Entity) error {
	world, e := s.app.World(), root.Scene.entities[root.index]
	switch {
	case root.Inner():
		return refuseInner(root, "move")
	case slices.Contains(space.Family(world, e), parentEntity):
		return fmt.Errorf("%q cannot go under itself", root.Name)
	case parent.Presentation && !root.Presentation:
		return fmt.Errorf("%q is a presentation entity, and cannot hold %q, which is simulation", parent.Name, root.Name)
	case world.Parent(e) == parentEntity:
		return nil
	}
	if root.Presentation && !parent.Presentation {
		if err := d.of(root.Scene.File).Set(root.Path, []string{scenedoc.KeyPresentation}, "true"); err != nil {
			return err
		}
	}
	if fields := space.Fields(world, e, parentEntity, space.InWorld(world, e)); len(fields) > 0 {
		return d.writer(root.Scene).Set(root.index, space.TransformName, fields)
	}
	return nil
}

// transfer sets the parent of some roots of one scene, and takes them to that parent's scene.
func (s *Stage) transfer(d *draft, roots []Place, parent Place) (ids []string, err error) {
	from := roots[0].Scene
	if from != parent.Scene {
		if ids, err = s.insert(d, parent.Scene, s.cutting(d.of(from.File), roots), foreign); err == nil {
			err = s.remove(d, from, roots)
		}
	} else {
		for _, root := range roots {
			ids = append(ids, root.Path)
		}
	}
	for _, id := range ids {
		err = errors.Join(err, setText(d.of(parent.Scene.File), id, scenedoc.KeyParent, parent.Path))
	}
	return ids, err
}

// order moves entities before a sibling, or to the end.
func (s *Stage) order(doc *scenedoc.Document, ids []string, before ecs.Entity) error {
	sibling, _ := s.Locate(before)
	if slices.Contains(ids, sibling.Path) {
		return nil
	}
	return doc.MoveBefore(ids, sibling.Path)
}
