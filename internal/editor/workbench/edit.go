package workbench

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/internal/editor/document"
	"rengine/internal/editor/space"
	"rengine/internal/editor/stage"
	"rengine/internal/scenecook"
	"rengine/internal/storage"
)

// Subject is what is being edited: the stage, or the running game.
type Subject interface {
	Name(e ecs.Entity) string
	Components(e ecs.Entity) []scenecook.Written
	Set(entities []ecs.Entity, component string, values func(ecs.Entity) map[string]any) error
	Remove(entities []ecs.Entity, component string) error
	Reset(entities []ecs.Entity, component, field string) error
	Delete(entities []ecs.Entity) error
}

var errPlaying = errors.New("stop the game first: this edits a scene, and the running game has none")

// Subject returns the game while it plays, and otherwise the stage.
func (w *Workbench) Subject() Subject {
	if w.Game != nil {
		return w.Game
	}
	return w.Stage
}

// History returns the steps that Undo takes back now.
func (w *Workbench) History() *document.History {
	if w.Game != nil {
		return &w.Game.History
	}
	return &w.Store.History
}

// Do makes all that an action edits one step of undo. If it fails, that is reported and nothing has changed.
func (w *Workbench) Do(label string, action func() error) (ok bool) {
	history := w.History()
	history.Begin(label)
	if ok = w.Report(action()); !ok {
		history.Cancel()
	}
	history.Seal()
	w.sync()
	return ok
}

func (w *Workbench) sync() (created []engine.Entity) {
	created = w.Stage.Sync()
	w.Selection.prune(w.App().World())
	return created
}

// Undo takes back the last step, and selects what that brings back.
func (w *Workbench) Undo() { w.travel(w.History().Undo) }

// Redo makes the last step that was undone again.
func (w *Workbench) Redo() { w.travel(w.History().Redo) }

func (w *Workbench) travel(move func() bool) {
	w.Viewport.release()
	move()
	if created := w.sync(); len(created) > 0 && w.Game == nil {
		w.Selection.Set(space.Roots(w.App().World(), created)...)
	}
}

// component returns an entity's component of a compiled type, or nil.
func component[T any](world *ecs.World, e engine.Entity, name string) *T {
	if c := (*storage.World)(world).Lookup(name); c != nil {
		return (*T)(c.Read(e).Unsafe())
	}
	return nil
}

// Has reports whether an entity of the current world has a component.
func (w *Workbench) Has(e engine.Entity, name string) bool {
	c := (*storage.World)(w.App().World()).Lookup(name)
	return c != nil && c.Has(e)
}

// Set gives fields of one entity's component new values, and adds it if it is missing.
func (w *Workbench) Set(e engine.Entity, component string, fields map[string]any) error {
	return w.Subject().Set([]engine.Entity{e}, component, func(engine.Entity) map[string]any { return fields })
}

func (w *Workbench) create(b stage.Blueprint) (engine.Entity, error) {
	switch {
	case w.Game == nil:
		return w.Stage.Create(b)
	case b.Prefab != "":
		return 0, errPlaying
	}
	return w.Game.Create(b.Parent, b.Presentation)
}

// moveTo puts an entity at a point in the world.
func (w *Workbench) moveTo(e engine.Entity, point fmath.Vec3) error {
	world := w.App().World()
	at := space.InWorld(world, e)
	at.Position = point
	if fields := space.Fields(world, e, world.Parent(e), at); len(fields) > 0 {
		return w.Set(e, space.TransformName, fields)
	}
	return nil
}

// Template is an entry of the Add menu.
type Template struct {
	Group, Name  string
	Presentation bool
	// Component is given with Fields, if it is set.
	Component string
	Fields    map[string]any
	// Degrees is its rotation.
	Degrees fmath.Vec3
}

// Templates lists the entities that can be added.
func Templates() []Template {
	templates := []Template{{Name: "Empty"}}
	for _, kind := range []string{"Box", "Sphere", "Plane", "Cylinder", "Cone", "Capsule"} {
		templates = append(templates, Template{Group: "Shape", Name: kind, Component: "render.Shape", Fields: map[string]any{"Kind": kind}})
	}
	return append(templates,
		Template{Group: "Light", Name: "Sun", Presentation: true, Component: "render.Sun", Degrees: fmath.V3(-50, -30, 0)},
		Template{Group: "Light", Name: "Point Light", Presentation: true, Component: "render.PointLight"},
		Template{Group: "Light", Name: "Spot Light", Presentation: true, Component: "render.SpotLight", Degrees: fmath.V3(-90, 0, 0)},
		Template{Name: "Camera", Presentation: true, Component: "render.Camera"},
		Template{Name: "Environment", Presentation: true, Component: "render.Environment"},
		Template{Name: "Text", Presentation: true, Component: "render.Text", Fields: map[string]any{"Value": "Text"}},
	)
}

// Add makes an entity under a parent, or with none where the camera looks, and selects it.
func (w *Workbench) Add(t Template, parent engine.Entity) {
	w.Do("Add "+t.Name, func() error {
		e, err := w.create(stage.Blueprint{Name: t.Name, Parent: parent, Presentation: t.Presentation})
		if err == nil && parent == 0 {
			err = w.moveTo(e, w.Viewport.spawnPoint())
		}
		if err == nil && t.Degrees != (fmath.Vec3{}) {
			err = w.Set(e, space.TransformName, map[string]any{"Rotation": space.FromDegrees(t.Degrees)})
		}
		if err == nil && t.Component != "" {
			err = w.Set(e, t.Component, t.Fields)
		}
		w.Selection.Set(e)
		return err
	})
}

// CanPlace reports whether a file can be dragged into a scene.
func (w *Workbench) CanPlace(file string) bool {
	preview := w.Preview(file)
	return preview != nil && preview.Place != nil || slices.Contains([]string{"model", "texture"}, scenecook.KindOf(file)) || document.IsScene(file)
}

// Place makes an entity of a file, under a parent or else at a point, and selects it.
func (w *Workbench) Place(file string, parent engine.Entity, point fmath.Vec3) {
	name := strings.TrimSuffix(path.Base(file), path.Ext(file))
	w.Do("Add "+name, func() error {
		blueprint := stage.Blueprint{Name: name, Parent: parent}
		if document.IsScene(file) {
			blueprint.Prefab = file
		}
		e, err := w.create(blueprint)
		if err == nil && parent == 0 {
			err = w.moveTo(e, point)
		}
		if err == nil && blueprint.Prefab == "" {
			err = w.furnish(e, file)
		}
		w.Selection.Set(e)
		return err
	})
}

func (w *Workbench) furnish(e engine.Entity, file string) (err error) {
	id := asset.Named[asset.Model](file).ID
	switch preview := w.Preview(file); {
	case preview != nil && preview.Place != nil:
		w.Guard("the preview of "+preview.Extensions[0], func() { err = preview.Place(w.Session(), e, file) })
		return err
	case scenecook.KindOf(file) == "model":
		return w.Set(e, "render.Model", map[string]any{"Asset": id})
	case scenecook.KindOf(file) == "texture":
		return w.Set(e, "render.Shape", map[string]any{"Kind": "Box", "Texture": id})
	}
	return fmt.Errorf("%s cannot be put in a scene; give it to a component's field", file)
}

// Delete removes the selected entities.
func (w *Workbench) Delete() {
	w.Do("Delete", func() error { return w.Subject().Delete(w.Selection.Entities()) })
}

// author runs an edit of the scenes that yields the next selection.
func (w *Workbench) author(label string, action func() ([]engine.Entity, error)) bool {
	return w.Do(label, func() error {
		if w.Game != nil {
			return errPlaying
		}
		selection, err := action()
		if err == nil {
			w.Selection.Set(selection...)
		}
		return err
	})
}

// Duplicate copies the selected entities, and selects the copies.
func (w *Workbench) Duplicate() {
	w.author("Duplicate", func() ([]engine.Entity, error) { return w.Stage.Duplicate(w.Selection.Entities()) })
}

// Copy returns the selected entities as text for the clipboard.
func (w *Workbench) Copy() (text string, ok bool) {
	ok = w.author("Copy", func() (_ []engine.Entity, err error) {
		text, err = w.Stage.Copy(w.Selection.Entities())
		return w.Selection.Entities(), err
	})
	return text, ok
}

// Paste adds the entities of a text from Copy, and selects them.
func (w *Workbench) Paste(text string) {
	w.author("Paste", func() ([]engine.Entity, error) { return w.Stage.Paste(text) })
}

// Reparent moves the selected entities in the hierarchy.
func (w *Workbench) Reparent(to stage.Target) {
	w.author("Reparent", func() ([]engine.Entity, error) { return w.Stage.Reparent(w.Selection.Entities(), to) })
}

// Rename gives an entity a label.
func (w *Workbench) Rename(e engine.Entity, name string) {
	w.author("Rename", func() ([]engine.Entity, error) { return w.Selection.Entities(), w.Stage.Rename(e, name) })
	w.Hierarchy.stale = true // a search may find other rows now
}

// MakePrefab saves an entity as a new scene, and puts an instance in its place.
func (w *Workbench) MakePrefab(e engine.Entity, name string) (err error) {
	file, err := ScenePath(name)
	if err != nil {
		return err
	}
	defer w.Assets.forget()
	w.author("Make Prefab", func() ([]engine.Entity, error) {
		err = w.Stage.MakePrefab(e, file)
		return []engine.Entity{e}, err
	})
	return err
}

// Apply moves the overrides of an entity's instance into its prefab.
func (w *Workbench) Apply(e engine.Entity) {
	w.author("Apply Overrides", func() ([]engine.Entity, error) { return w.Selection.Entities(), w.Stage.Apply(e) })
}

// Revert drops the overrides of an entity's instance.
func (w *Workbench) Revert(e engine.Entity) {
	w.author("Revert Overrides", func() ([]engine.Entity, error) { return w.Selection.Entities(), w.Stage.Revert(e) })
}
