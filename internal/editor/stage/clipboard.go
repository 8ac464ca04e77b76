package stage

import (
	"errors"
	"fmt"
	"strings"

	"rengine/engine/ecs"
	"rengine/internal/editor/space"
	"rengine/internal/scenedoc"
)

// origin says whether copies come from the scene that they go into.
type origin bool

const (
	native  origin = true  // their parents and references outside the copies still hold
	foreign origin = false // those are cut
)

// cutting returns the entities of a document at and under some places, in file order.
func (s *Stage) cutting(doc *scenedoc.Document, roots []Place) (entities []*scenedoc.Entity) {
	family := s.family(roots)
	for entity := range doc.Entities() {
		if family[entity.ID] {
			entities = append(entities, entity)
		}
	}
	return entities
}

// insert adds copies of entities under new IDs, and returns those of the copies whose parent was not copied.
func (s *Stage) insert(d *draft, scene *Scene, entities []*scenedoc.Entity, from origin) (roots []string, err error) {
	doc, ids := d.of(scene.File), map[string]string{}
	names := newNames(doc)
	for _, entity := range entities {
		ids[entity.ID] = newID(doc, labelOf(entity))
	}
	replace := func(path string) string {
		if id := ids[head(path)]; id != "" {
			return id + path[len(head(path)):]
		} else if from == native {
			return path
		}
		return ""
	}
	texts, checked := make([]string, len(entities)), map[string]bool{"": true}
	for i, entity := range entities {
		name := labelOf(entity)
		if ids[entity.ParentID()] == "" {
			roots, name = append(roots, ids[entity.ID]), names.take(name)
		}
		if !checked[entity.Prefab] && from == foreign {
			checked[entity.Prefab], err = true, s.checkPrefab(scene, entity.Prefab)
		}
		if err == nil {
			texts[i], err = doc.Recast(s.catalog.Redirect(entity.Text, replace), ids[entity.ID], name, replace(entity.Parent))
		}
		if err != nil {
			return nil, err
		}
	}
	return roots, doc.Insert(doc.Len(), texts...)
}

// Duplicate copies entities with their descendants, under the same parents, and returns the copies.
func (s *Stage) Duplicate(entities []ecs.Entity) (copies []ecs.Entity, err error) {
	made := map[*Scene][]string{}
	err = s.edit(func(d *draft) error {
		return s.byScene(entities, func(scene *Scene, roots []Place) (err error) {
			for _, root := range roots {
				if root.Inner() {
					return refuseInner(root, "copy")
				}
			}
			made[scene], err = s.insert(d, scene, s.cutting(scene.File.Scene(), roots), native)
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	for _, scene := range s.scenes {
		for _, id := range made[scene] {
			copies = append(copies, scene.Entity(id))
		}
	}
	return copies, err
}

// Copy returns entities with their descendants as the text of a scene, in which they lie where they are in the world.
func (s *Stage) Copy(entities []ecs.Entity) (string, error) {
	s.Sync()
	clip := scenedoc.New("the clipboard")
	err := s.byScene(entities, func(scene *Scene, roots []Place) error {
		d := newDraft()
		for _, root := range roots {
			if root.Inner() {
				return refuseInner(root, "copy")
			}
			if err := errors.Join(s.adopt(d, root, Place{}, 0), setText(d.of(scene.File), root.Path, scenedoc.KeyParent, "")); err != nil {
				return err
			}
		}
		var texts []string
		for _, entity := range s.cutting(d.of(scene.File), roots) {
			if clip.Entity(entity.ID) != nil {
				return fmt.Errorf("two scenes both have the id %q; copy from one at a time", entity.ID)
			}
			texts = append(texts, entity.Text)
		}
		return clip.Insert(clip.Len(), texts...)
	})
	return clip.String(), err
}

// Paste adds the entities of a scene's text to the top of the active scene, and returns the topmost.
func (s *Stage) Paste(text string) (pasted []ecs.Entity, err error) {
	if !strings.Contains(text, `"entities"`) {
		return nil, errors.New("the clipboard holds no entities")
	}
	clip, err := scenedoc.Parse("the clipboard", []byte(text))
	if err != nil {
		return nil, err
	}
	var ids []string
	err = s.edit(func(d *draft) error {
		if s.Active == nil {
			return errNoScene
		}
		var entities []*scenedoc.Entity
		for entity := range clip.Entities() {
			entities = append(entities, entity)
		}
		ids, err = s.insert(d, s.Active, entities, foreign)
		return err
	})
	for _, id := range ids {
		pasted = append(pasted, s.Active.Entity(id))
	}
	return space.Roots(s.app.World(), pasted), err
}
