package stage

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"rengine/engine/ecs"
	"rengine/internal/editor/space"
	"rengine/internal/jsonedit"
	"rengine/internal/scenedoc"
)

// checkPrefab says why a scene cannot hold an instance of a file.
func (s *Stage) checkPrefab(scene *Scene, prefab string) error {
	trial := scenedoc.New(scene.File.Path)
	if err := errors.Join(trial.Add("new"), setText(trial, "new", scenedoc.KeyPrefab, prefab)); err != nil {
		return err
	}
	expansion, err := s.Expand(trial, s.catalog)
	if err != nil || !expansion.Incomplete() {
		return err
	}
	failures, _ := expansion.TakeProblems()
	return errors.New(strings.TrimPrefix(withoutPlace(failures[0]).Error(), `entity "new": `))
}

// MakePrefab writes an entity and its descendants to a new file, and puts an instance of that in
// their place. Undo brings them back, and leaves the file.
func (s *Stage) MakePrefab(e ecs.Entity, path string) error {
	return s.edit(func(d *draft) error {
		root, err := s.locate(e)
		if err == nil {
			err = refuseInner(root, "make a prefab of")
		}
		if err != nil {
			return err
		}
		doc := d.of(root.Scene.File)
		members := s.cutting(doc, []Place{root})
		prefab, err := s.prefabOf(path, root, members)
		if err == nil {
			err = s.replaceByInstance(doc, root, members, path)
		}
		if err == nil {
			err = s.store.Create(path, []byte(prefab.String()))
		}
		s.folder.Refresh()
		return err
	})
}

func (s *Stage) prefabOf(path string, root Place, members []*scenedoc.Entity) (*scenedoc.Document, error) {
	prefab := scenedoc.New(path)
	var texts []string
	inside, outside := s.family([]Place{root}), ""
	for _, member := range members {
		texts = append(texts, s.catalog.Redirect(member.Text, func(path string) string {
			if !inside[head(path)] {
				outside = fmt.Sprintf("%q refers to %q", labelOf(member), path)
			}
			return path
		}))
	}
	if outside != "" {
		return nil, fmt.Errorf("%s, which would be outside the prefab; clear that reference first, and set it on the instance", outside)
	}
	err := errors.Join(prefab.Insert(0, texts...), setText(prefab, root.Path, scenedoc.KeyParent, ""))
	if err == nil && root.Presentation {
		err = prefab.Set(root.Path, []string{scenedoc.KeyPresentation}, "true")
	}
	if position := positionOf(prefab.Entity(root.Path)); err == nil && position != nil {
		err = prefab.Unset(root.Path, []string{scenedoc.KeyComponents, space.TransformName, position.Key})
	}
	return prefab, err
}

func positionOf(entity *scenedoc.Entity) *jsonedit.Value {
	transform := entity.Get(scenedoc.KeyComponents, space.TransformName)
	return transform.Member(spelling(transform, "Position"))
}

// spelling returns the key under which an object holds a member, in any letter case.
func spelling(object *jsonedit.Value, key string) string {
	for i := 0; object != nil && object.Member(key) == nil && i < len(object.Items); i++ {
		if strings.EqualFold(object.Items[i].Key, key) {
			return object.Items[i].Key
		}
	}
	return key
}

func (s *Stage) replaceByInstance(doc *scenedoc.Document, root Place, members []*scenedoc.Entity, path string) error {
	id, old := root.Path, doc.Entity(root.Path)
	var ids []string
	inside := map[string]bool{}
	for _, member := range members {
		if inside[member.ID] = true; member.ID != id {
			ids = append(ids, member.ID)
		}
	}
	doc.Remove(ids...)
	err := errors.Join(doc.Unset(id, []string{scenedoc.KeyComponents}), doc.Unset(id, []string{scenedoc.KeyOverrides}), setText(doc, id, scenedoc.KeyPrefab, path))
	if position := positionOf(old); position != nil {
		err = errors.Join(err, doc.Set(id, []string{scenedoc.KeyComponents, space.TransformName, "Position"}, position.Text))
	}
	within := func(path string) string {
		if inside[head(path)] && path != id {
			return id + "/" + path
		}
		return path
	}
	for position := range doc.Len() { // those under a part that is left out, which are on no stage
		if entity := doc.At(position); within(entity.Parent) != entity.Parent {
			err = errors.Join(err, setText(doc, entity.ID, scenedoc.KeyParent, within(entity.Parent)))
		}
	}
	return errors.Join(err, s.redirect(root.Scene, doc, within))
}

// Instance returns the outermost prefab instance that an entity is, or is a part of.
func (s *Stage) Instance(e ecs.Entity) (Place, bool) {
	place, found := s.Locate(e)
	if found {
		place, found = s.Locate(place.Scene.Entity(head(place.Path)))
	}
	return place, found && place.Prefab != ""
}

// Overridden reports whether an instance differs from its prefab in more than its own transform.
func (p Place) Overridden() bool {
	entity := p.Scene.File.Scene().Entity(p.Path).Get()
	components, overrides := entity.Member(scenedoc.KeyComponents), entity.Member(scenedoc.KeyOverrides)
	return overrides != nil && len(overrides.Items) > 0 ||
		components != nil && slices.ContainsFunc(components.Items, func(c jsonedit.Value) bool { return c.Key != space.TransformName })
}

// Revert drops the overrides of the instance that an entity belongs to. Its own transform stays.
func (s *Stage) Revert(e ecs.Entity) error {
	return s.edit(func(d *draft) error {
		instance, ok := s.Instance(e)
		if !ok {
			return fmt.Errorf("%q is no instance of a prefab", s.Name(e))
		}
		return revert(d.of(instance.Scene.File), instance.Path)
	})
}

func revert(doc *scenedoc.Document, id string) error {
	err := doc.Unset(id, []string{scenedoc.KeyOverrides})
	for key := range doc.Entity(id).Get(scenedoc.KeyComponents).Members() {
		if key != space.TransformName {
			err = errors.Join(err, doc.Unset(id, []string{scenedoc.KeyComponents, key}))
		}
	}
	return err
}

// Apply moves the overrides of the instance that an entity belongs to into its prefab, which is then unsaved.
func (s *Stage) Apply(e ecs.Entity) error {
	return s.edit(func(d *draft) error {
		instance, ok := s.Instance(e)
		if !ok {
			return fmt.Errorf("%q is no instance of a prefab", s.Name(e))
		}
		path, err := s.folder.Job().Find(instance.Prefab)
		if err != nil {
			return err
		}
		file, err := s.store.Open(path)
		if err != nil || file.Scene() == nil {
			return errors.Join(fmt.Errorf("%s cannot be read as a prefab", path), err)
		}
		doc := d.of(instance.Scene.File)
		if err := s.applyTo(d.of(file), doc.Entity(instance.Path)); err != nil {
			return err
		}
		return revert(doc, instance.Path)
	})
}

func (s *Stage) applyTo(prefab *scenedoc.Document, instance *scenedoc.Entity) (err error) {
	root := ""
	for entity := range prefab.Entities() {
		if entity.Parent == "" {
			root = entity.ID
		}
	}
	written, _ := jsonedit.Parse(s.catalog.Redirect(instance.Text, func(path string) string {
		if head(path) != instance.ID {
			err = fmt.Errorf("an override refers to %q, which is outside the prefab; revert that one first", path)
		} else if path == instance.ID {
			return root
		}
		return strings.TrimPrefix(path, instance.ID+"/")
	}))
	if components := written.Member(scenedoc.KeyComponents); components != nil {
		components.Items = slices.DeleteFunc(components.Items, func(c jsonedit.Value) bool { return c.Key == space.TransformName })
		err = errors.Join(err, override(prefab, root, components))
	}
	for i, overrides := 0, written.Member(scenedoc.KeyOverrides); overrides != nil && i < len(overrides.Items); i++ {
		err = errors.Join(err, override(prefab, overrides.Items[i].Key, &overrides.Items[i]))
	}
	return err
}

// override lays components over the entity at a path of a document. A null leaves the entity out.
func override(doc *scenedoc.Document, path string, components *jsonedit.Value) (err error) {
	id, inner, nested := strings.Cut(path, "/")
	entity, at := doc.Entity(id), []string{scenedoc.KeyComponents}
	if nested {
		at = []string{scenedoc.KeyOverrides, inner}
	}
	switch {
	case entity == nil:
		return nil // an override of nothing, or of what an earlier one left out
	case components.Kind == jsonedit.Null && nested:
		return doc.Set(id, at, "null")
	case components.Kind == jsonedit.Null:
		return fmt.Errorf("the instance leaves out %q, which others may depend on; delete it in the prefab itself", labelOf(entity))
	}
	for i := range components.Items {
		if c := &components.Items[i]; c.Kind == jsonedit.Null && entity.Prefab == "" {
			err = errors.Join(err, doc.Unset(id, append(at, c.Key)))
		} else {
			err = errors.Join(err, merge(doc, id, append(at, c.Key), c))
		}
	}
	return err
}

func merge(doc *scenedoc.Document, id string, at []string, value *jsonedit.Value) (err error) {
	existing := doc.Entity(id).Get(at...)
	if existing == nil || existing.Kind != jsonedit.Object || value.Kind != jsonedit.Object {
		return doc.Set(id, at, value.Text)
	}
	for i := range value.Items {
		err = errors.Join(err, merge(doc, id, append(slices.Clip(at), spelling(existing, value.Items[i].Key)), &value.Items[i]))
	}
	return err
}
