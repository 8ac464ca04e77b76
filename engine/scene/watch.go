package scene

import (
	"fmt"
	"maps"
	"slices"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/internal/assetid"
	"rengine/internal/sceneformat"
	"rengine/internal/storage"
)

const (
	// censusFrames is how often the scenes in use are counted, so that the others can be unloaded.
	censusFrames = 120
	// keptEdits is how many reloads can be made again after a rewind. Each keeps an old version in memory.
	keptEdits = 16
)

// watcher follows the asset server from frame to frame.
type watcher struct {
	*library
	app      *engine.App
	frames   int
	revision uint64
	refused  map[ecs.AssetID]*sceneformat.Scene // versions that did not fit, so as to say it once
	used     map[ecs.AssetID]bool               // scratch
	edits    []edit                             // oldest first
}

// edit is one reload: up to a tick, a scene's instances showed an older version.
type edit struct {
	tick   uint64
	id     ecs.AssetID
	before *sceneformat.Scene
}

// restored has the reloads that a rewind took back made again, so that the game still shows the files as they are.
func (w *watcher) restored() error {
	w.frames = 0 // the instances are other ones now
	for len(w.edits) > 0 && w.edits[len(w.edits)-1].tick >= w.app.Tick() {
		undone := w.edits[len(w.edits)-1]
		if w.applied[undone.id] == nil {
			w.server.Retain(undone.id)
		}
		w.applied[undone.id], w.edits = undone.before, slices.Delete(w.edits, len(w.edits)-1, len(w.edits))
		w.app.Post(w.reloadChanged)
	}
	return nil
}

func (w *watcher) update(*engine.Frame) {
	if w.frames%censusFrames == 0 {
		w.census()
	}
	w.frames++
	if revision := w.server.Revision(); revision != w.revision {
		w.revision = revision
		w.app.Post(w.reloadChanged) // a system of the frame may not change the simulation
	}
}

// census lets go of scenes without instances, and takes hold of those that a restored game brought.
func (w *watcher) census() {
	clear(w.used)
	var last ecs.AssetID
	for _, instance := range each[Instance](w.instance, storage.Presentation) {
		if id := instance.Scene.ID; id != last {
			w.used[id], last = true, id
		}
	}
	for id := range w.applied {
		if !w.used[id] {
			w.server.Release(id)
			delete(w.applied, id)
			delete(w.refused, id)
		}
	}
	for id := range w.used {
		handle := asset.Handle[Scene]{ID: id}
		if scene, _ := asset.Get(w.server, handle); scene != nil {
			_, _ = w.cooked(handle) // loaded, so it does not wait
		}
	}
}

func (w *watcher) reloadChanged() {
	w.census()
	for _, id := range slices.Sorted(maps.Keys(w.applied)) {
		scene, _ := asset.Get(w.server, asset.Handle[Scene]{ID: id})
		if scene == nil || scene.cooked == nil || scene.cooked == w.applied[id] || scene.cooked == w.refused[id] {
			continue
		}
		var instances []ecs.Entity
		for e, instance := range each[Instance](w.instance, storage.Presentation) {
			if instance.Scene.ID == id {
				instances = append(instances, e)
			}
		}
		name, notice := assetid.Describe(id), ""
		if applied, err := w.reload(instances, w.applied[id], scene.cooked); applied {
			w.edits = append(slices.Delete(w.edits, 0, max(0, len(w.edits)+1-keptEdits)), edit{w.app.Tick(), id, w.applied[id]})
			w.applied[id] = scene.cooked
			if err != nil {
				w.app.Log().Warn(fmt.Sprintf("%s: part of the change could not be applied: %v", name, err))
			}
		} else {
			w.refused[id], notice = scene.cooked, fmt.Sprintf("%s: the change is not applied: %v", name, err)
			w.app.Log().Error(notice)
		}
		w.app.SetNotice("scene "+name, notice)
	}
}
