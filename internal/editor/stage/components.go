package stage

import (
	"slices"

	"rengine/engine/ecs"
	"rengine/internal/editor/document"
	"rengine/internal/scenecook"
	"rengine/internal/scenedoc"
)

// A draft is the copies of documents that one edit works on. They replace the originals together, or not at all.
type draft struct {
	files []*document.File
	docs  map[*document.File]*scenedoc.Document
}

func newDraft() *draft { return &draft{docs: map[*document.File]*scenedoc.Document{}} }

func (d *draft) of(file *document.File) *scenedoc.Document {
	if d.docs[file] == nil {
		d.files, d.docs[file] = append(d.files, file), file.Scene().Clone()
	}
	return d.docs[file]
}

func (d *draft) writer(scene *Scene) *scenecook.Writer {
	return scene.expansion.Writer(d.of(scene.File), scene.entities, scene.paths)
}

func (s *Stage) edit(change func(d *draft) error) error {
	s.Sync()
	d := newDraft()
	if err := change(d); err != nil {
		return err
	}
	d.files = slices.DeleteFunc(d.files, func(file *document.File) bool { return sameEntities(file.Scene(), d.docs[file]) })
	s.exchange(d)
	s.trying, s.objection = true, nil
	s.Sync()
	s.trying = false
	s.exchange(d)
	for i := 0; i < len(d.files) && s.objection == nil; i++ {
		s.store.Edit(d.files[i], d.docs[d.files[i]])
	}
	s.Sync()
	return s.objection
}

// exchange swaps a draft and the originals, outside the history. An edit is tried on the stage
// first, so that the cooker itself judges it: none may make a scene that loads into one that does not.
func (s *Stage) exchange(d *draft) {
	for _, file := range d.files {
		other := file.Scene()
		s.store.Replace(file, d.docs[file])
		d.docs[file] = other
	}
}

func sameEntities(a, b *scenedoc.Document) bool {
	for i := range min(a.Len(), b.Len()) {
		if a.At(i) != b.At(i) && a.At(i).Text != b.At(i).Text {
			return false
		}
	}
	return a.Len() == b.Len()
}

// each edits entities one by one, in one draft.
func (s *Stage) each(entities []ecs.Entity, change func(w *scenecook.Writer, e ecs.Entity, index int) error) error {
	return s.edit(func(d *draft) error {
		for _, e := range entities {
			place, err := s.locate(e)
			if err == nil {
				err = change(d.writer(place.Scene), e, place.index)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Set gives each entity the fields that values returns for it, and adds the component where it is missing.
func (s *Stage) Set(entities []ecs.Entity, component string, values func(ecs.Entity) map[string]any) error {
	return s.each(entities, func(w *scenecook.Writer, e ecs.Entity, i int) error { return w.Set(i, component, values(e)) })
}

// Remove takes a component off entities.
func (s *Stage) Remove(entities []ecs.Entity, component string) error {
	return s.each(entities, func(w *scenecook.Writer, _ ecs.Entity, i int) error { return w.Remove(i, component) })
}

// Reset returns a field, or with "" a whole component, to its prefab's value or its default.
func (s *Stage) Reset(entities []ecs.Entity, component, field string) error {
	return s.each(entities, func(w *scenecook.Writer, _ ecs.Entity, i int) error { return w.Reset(i, component, field) })
}
