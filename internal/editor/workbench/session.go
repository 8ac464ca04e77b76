package workbench

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"rengine/editor"
	"rengine/engine"
	"rengine/internal/editor/document"
	"rengine/internal/editor/stage"
)

// session is the workbench as plugins see it.
type session struct{ w *Workbench }

// Session returns the workbench as plugins see it.
func (w *Workbench) Session() editor.Session { return session{w} }

// Preview returns what a plugin has added for a file's type, or nil.
func (w *Workbench) Preview(file string) *editor.Preview {
	for i, preview := range slices.Backward(w.Extensions.Previews) {
		if slices.Contains(preview.Extensions, strings.ToLower(path.Ext(file))) {
			return &w.Extensions.Previews[i]
		}
	}
	return nil
}

// RunCommand runs one of a plugin's.
func (w *Workbench) RunCommand(command editor.Command) {
	w.Do(command.Name, func() (err error) {
		w.Guard("the command "+command.Name, func() { err = command.Run(w.Session()) })
		return err
	})
}

func (s session) App() *engine.App                 { return s.w.App() }
func (s session) Playing() bool                    { return s.w.Game != nil }
func (s session) Selection() []engine.Entity       { return s.w.Selection.Entities() }
func (s session) Select(entities ...engine.Entity) { s.w.Selection.Set(entities...) }
func (s session) Name(entity engine.Entity) string { return s.w.Subject().Name(entity) }
func (s session) Record(undo, redo func())         { s.w.History().Record(undo, redo) }

func (s session) Redraw() {
	s.w.redraw = true
	s.w.settleSoon = true
}

func (s session) Create(name string, parent engine.Entity) (engine.Entity, error) {
	return s.w.create(stage.Blueprint{Name: name, Parent: parent})
}

func (s session) Delete(entities ...engine.Entity) error { return s.w.Subject().Delete(entities) }

func (s session) Set(entity engine.Entity, component string, fields map[string]any) error {
	return s.w.Set(entity, component, fields)
}

func (s session) Remove(entity engine.Entity, component string) error {
	return s.w.Subject().Remove([]engine.Entity{entity}, component)
}

func (s session) ReadFile(file string) ([]byte, error) { return s.w.Store.Read(s.spell(file)) }

func (s session) spell(file string) string {
	if found, err := s.w.folder.Job().Find(file); err == nil {
		return found
	}
	return path.Clean(file)
}

func (s session) WriteFile(file string, data []byte) error {
	if document.IsScene(file) {
		return fmt.Errorf("%s is a scene; edit its entities instead", file)
	}
	store, file := s.w.Store, s.spell(file)
	opened, err := store.Open(file)
	if errors.Is(err, fs.ErrNotExist) {
		defer s.w.Assets.forget()
		defer s.w.folder.Refresh()
		return store.Create(file, data)
	}
	if err == nil {
		store.Edit(opened, document.Text(data))
		s.w.drafts.stage.follow(store)
	}
	return err
}
