package scene

import (
	"fmt"
	"maps"
	"slices"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/internal/assetid"
	"rengine/internal/gotype"
	"rengine/internal/sceneformat"
	"rengine/internal/storage"
)

// Plugin lets an app load scenes, and keeps those that it has loaded in step with their files.
func Plugin(app *engine.App) {
	world := (*storage.World)(app.World())
	l := storage.Extension[library](world)
	*l = library{world: world, server: asset.From(app), applied: map[ecs.AssetID]*sceneformat.Scene{}}
	l.instance = newMarker(world, gotype.For[Instance](), gotype.For[viewInstance]())
	l.member = newMarker(world, gotype.For[Member](), gotype.For[viewMember]())
	asset.Register(l.server, sceneformat.Kind, func(data []byte) (*Scene, error) {
		cooked, err := sceneformat.Decode(data)
		return &Scene{cooked}, err
	})
	w := &watcher{library: l, app: app, refused: map[ecs.AssetID]*sceneformat.Scene{}, used: map[ecs.AssetID]bool{}}
	app.AddSystem(engine.BeforeFrame, engine.Run(w.update).Named("scene.update").MainThread())
	app.AfterRestore(func() error {
		w.frames = 0 // the instances are other ones now
		return nil
	})
}

// Main returns a plugin that loads a scene, by its path in the project, before the Startup systems run.
// If it cannot, the app does not start.
func Main(path string) engine.Plugin {
	return func(app *engine.App) {
		app.Require(Plugin)
		app.OnStart(func() error {
			instance, err := app.World().CreateEntity()
			if err != nil {
				return err
			}
			return libraryOf(app.World()).load(instance, asset.Named[Scene](path))
		})
	}
}

// censusFrames is how often the scenes in use are counted, so that the others can be unloaded.
const censusFrames = 120

// watcher follows the asset server from frame to frame.
type watcher struct {
	*library
	app      *engine.App
	frames   int
	revision uint64
	refused  map[ecs.AssetID]*sceneformat.Scene // versions that did not fit, so as to say it once
	used     map[ecs.AssetID]bool               // scratch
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
