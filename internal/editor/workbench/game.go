package workbench

import (
	"errors"
	"slices"
	"time"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/engine/scene"
	"rengine/internal/cook"
	"rengine/internal/editor/document"
	"rengine/internal/editor/play"
	"rengine/internal/scenecook"
	"rengine/internal/scenedoc"
)

// A launch is a game that is being composed in the background, which compiles its scripts.
type launch struct {
	done   chan struct{}
	app    *engine.App
	folder *cook.Folder
	err    error
}

// App returns the game while it plays, and otherwise the stage.
func (w *Workbench) App() *engine.App {
	if w.Game != nil {
		return w.Game.App()
	}
	return w.Stage.App()
}

// Starting reports whether Play has been asked for, and the game is not there yet.
func (w *Workbench) Starting() bool { return w.starting != nil }

// Play starts the game in a world of its own, with a scene, or with "" the project's first.
// Scenes and assets play as they are in the editor. Scripts and settings are saved first.
func (w *Workbench) Play(scene string) {
	served := func(f *document.File) bool { return document.InAssetFolder(f.Path) }
	if w.Game != nil || w.starting != nil || !w.save(slices.DeleteFunc(w.Store.Unsaved(), served)) {
		return
	}
	l := &launch{done: make(chan struct{})}
	w.starting = l
	go func() {
		l.app, l.folder, l.err = w.host.Compose(Setup{Scene: scene, Log: w.Log})
		close(l.done)
		w.post(func() { w.launch(l) })
	}()
}

func (w *Workbench) launch(l *launch) {
	if w.starting != l {
		return
	}
	if w.starting = nil; !w.Report(l.err) {
		return
	}
	w.drafts.game = drafts{folder: l.folder, scenes: true}
	w.drafts.game.follow(w.Store)
	if err := l.app.Start(); err != nil {
		w.Log.Error("The game cannot start: " + errors.Join(err, l.app.Close()).Error())
		return
	}
	w.Viewport.release()
	w.Game, w.authored = play.New(l.app, w.expandFile), w.Selection.Entities()
	w.Selection.Set(w.counterparts(w.authored)...)
	w.Profile.reset()
	w.Viewport.GameCamera = true
	w.Hierarchy.switchWorld()
}

func (w *Workbench) expandFile(file string) *scenecook.Expansion {
	if found, err := w.folder.Job().Find(file); err == nil {
		file = found
	}
	data, _ := w.Store.Read(file) // without it, the scene does not parse
	doc, err := scenedoc.Parse(file, data)
	if err != nil {
		return nil
	}
	expansion, _ := w.Stage.Expand(doc, scenecook.NewCatalog(w.App().World()))
	return expansion
}

// counterparts finds the game's entities for a few of the stage's.
func (w *Workbench) counterparts(authored []engine.Entity) (live []engine.Entity) {
	const most = 16 // each is a search
	world := w.Game.App().World()
	instances, _ := ecs.GetDynamicStore(world, "scene.Instance")
	for _, e := range authored[:min(len(authored), most)] {
		place, found := w.Stage.Locate(e)
		for _, instance := range instances.Entities() {
			if found && component[scene.Instance](world, instance, "scene.Instance").Scene == asset.Named[scene.Scene](place.Scene.File.Path) {
				if twin, ok := scene.Find(world, instance, place.Path); ok {
					live = append(live, twin)
				}
				break
			}
		}
	}
	return live
}

// Stop ends the game. The scenes are as they were before Play, since it never touched them.
func (w *Workbench) Stop() {
	if l := w.starting; l != nil {
		if <-l.done; l.app != nil {
			w.Report(l.app.Close())
		}
		w.starting = nil
	}
	if w.Game == nil {
		return
	}
	w.Viewport.release()
	w.Report(w.Game.App().Close())
	w.Game, w.Viewport.GameCamera = nil, false
	w.Selection.Set(w.authored...)
	w.Selection.prune(w.App().World())
	w.Hierarchy.switchWorld()
	w.pictures++
}

// Step pauses the game, and runs one tick.
func (w *Workbench) Step() {
	app := w.Game.App()
	if _, last := w.Game.Range(); app.Tick() < last {
		w.Seek(app.Tick() + 1)
		return
	}
	app.SetPaused(true)
	w.Report(app.Step())
}

// Seek pauses the game at a tick of its timeline.
func (w *Workbench) Seek(tick uint64) {
	if w.Game != nil {
		w.Report(w.Game.Seek(tick))
	}
}

func (w *Workbench) updateGame(elapsed time.Duration) (running bool) {
	w.drafts.game.follow(w.Store)
	app, started := w.Game.App(), time.Now()
	tick, assets := app.Tick(), asset.From(app).Revision()
	if !w.Report(app.Advance(elapsed)) || app.Quitting() {
		w.Stop()
		return true
	}
	w.pictures++
	if !app.Paused() {
		w.Profile.sample(w, elapsed, time.Since(started))
	}
	return !app.Paused() || app.Tick() != tick || asset.From(app).Revision() != assets
}
