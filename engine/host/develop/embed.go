package develop

import (
	"slices"

	"rengine/engine"
	"rengine/engine/host/internal/session"
	"rengine/internal/cook"
	"rengine/internal/runflags"
	"rengine/internal/scenecook"
)

// Embedding says how an app runs inside the editor.
type Embedding = session.Embedding

// Embed composes an app of the project in dir as a run in a window would, but with no window of its own.
// It returns the folder that the app loads from, which closes with it.
func (h Host) Embed(dir string, e Embedding) (*engine.App, *cook.Folder, error) {
	h.log, h.Plugins = e.Log, slices.Clone(h.Plugins)
	for i := range h.Plugins {
		if h.Plugins[i].Name == "window" {
			h.Plugins[i].Driver = nil
		}
	}
	w, err := h.open(dir, true, scenecook.Options{})
	if err != nil {
		return nil, nil, err
	}
	if w.Embedding = e; e.Scene != "" || e.Authoring {
		w.Scene = e.Scene
	}
	w.Checked = w.Checked && !e.Authoring
	app, err := w.Compose(&runflags.Flags{})
	if err != nil {
		_ = w.folder.Close() // the first error says more
	}
	return app, w.folder, err
}
