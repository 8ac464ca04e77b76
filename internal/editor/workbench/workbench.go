// Package workbench is the editor without its looks: the project's files, the stage, the running
// game, the selection and all that can be done to them. A view draws it, and calls its methods.
//
// It is for one goroutine, and free of cgo and ImGui.
package workbench

import (
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"runtime/debug"
	"time"

	"rengine/editor"
	"rengine/engine"
	"rengine/engine/asset"
	"rengine/internal/cook"
	"rengine/internal/editor/comments"
	"rengine/internal/editor/console"
	"rengine/internal/editor/document"
	"rengine/internal/editor/play"
	"rengine/internal/editor/stage"
	"rengine/internal/paint"
	"rengine/internal/watch"
)

// Host is what the program around a workbench gives it.
type Host struct {
	// Dir is the project's folder, as an absolute path.
	Dir string
	// Compose returns an app of the project, not yet started, and the folder that it loads from.
	// It may be called on any goroutine.
	Compose func(Setup) (*engine.App, *cook.Folder, error)
	Worlds  paint.Worlds
	// Renderer gives a bare app a renderer that Worlds can draw.
	Renderer engine.Plugin
	// Command is the rengine executable, for building releases.
	Command string
	// Sources are the folders of the engine and of plugins, whose doc comments the inspector shows.
	Sources []string
	// Log gets a copy of all that the console does.
	Log *slog.Logger
}

// Setup says which app to compose.
type Setup struct {
	// Authoring asks for the stage, with no scene and with the plugins' edit parts.
	Authoring bool
	// Scene replaces the project's first scene, if it is set.
	Scene string
	Log   *slog.Logger
}

// The textures of a painter that the workbench draws into. A view numbers its own from FirstFreeTexture on.
const (
	ViewportTexture  paint.Texture = 1
	firstThumbnail   paint.Texture = 2
	FirstFreeTexture paint.Texture = 1 << 32
)

// settleTime is how long the stage keeps ticking after a change, for plugins that build in the background.
const settleTime = 750 * time.Millisecond

// Workbench is one open project.
type Workbench struct {
	Store   *document.Store
	Stage   *stage.Stage
	Console *console.Console
	Log     *slog.Logger
	// Game is nil unless one plays.
	Game       *play.Game
	Extensions *editor.Extensions

	Preferences Preferences
	Selection   Selection
	Hierarchy   Hierarchy
	Viewport    Viewport
	Assets      Assets
	Scripts     Scripts
	Profile     Profile
	Release     Release

	host     Host
	unlock   func()
	folder   *cook.Folder // the stage's
	autosave *document.Autosave
	watchers []*watch.Watcher
	// posted carries work from other goroutines.
	posted   chan func()
	closed   chan struct{}
	starting *launch
	// authored is the selection to go back to when the game stops.
	authored   []engine.Entity
	thumbnails thumbnails
	comments   struct{ engine, project comments.Index }
	drafts     struct{ stage, game drafts }
	broken     map[string]bool // the extensions that have panicked

	seen        revisions
	livelyUntil time.Time
	// redraw and settleSoon ask for a frame of the view, and a tick of the stage.
	redraw, settleSoon bool
	// pictures counts the frames that changed what the viewport shows.
	pictures uint64
}

// revisions is all that tells of a change worth a frame.
type revisions struct{ stage, structure, assets, store, console uint64 }

// Open starts the stage, opens what was open last time, and recovers unsaved work.
func Open(host Host) (_ *Workbench, err error) {
	w := &Workbench{
		host: host, Store: document.NewStore(host.Dir), Console: console.New(host.Dir),
		posted: make(chan func(), 64), closed: make(chan struct{}), broken: map[string]bool{},
	}
	w.Log = w.Console.Logger(host.Log)
	w.autosave = document.NewAutosave(w.Store, w.workFile("recovery"))
	w.Hierarchy.w, w.Viewport.w, w.Assets.w, w.Scripts.w, w.Release.w, w.thumbnails.w = w, w, w, w, w, w
	w.Assets.Folder, w.Viewport.Tool = "assets", -1
	if w.unlock, err = lock(w.workFile("lock")); err != nil {
		return nil, err
	}
	if err := w.startStage(); err != nil {
		w.unlock()
		return nil, err
	}
	w.watch()
	w.restore()
	w.readComments(&w.comments.engine, host.Sources...)
	w.readComments(&w.comments.project, host.Dir)
	return w, nil
}

func (w *Workbench) workFile(name string) string {
	return filepath.Join(w.host.Dir, ".rengine", "workbench", name)
}

func (w *Workbench) startStage() error {
	app, folder, err := w.host.Compose(Setup{Authoring: true, Log: w.Log})
	if err != nil {
		return err
	}
	w.Extensions, w.folder, w.drafts.stage = editor.From(app), folder, drafts{folder: folder}
	w.Store.Plugins = folder.Mounts()
	addOutlines(w.Extensions)
	app.OnFailure(func(failure *engine.SystemError) bool {
		w.Log.Error(failure.Error())
		return failure.Stage != engine.FixedUpdate
	})
	if err = app.Start(); err == nil {
		err = app.Step() // which takes in the scripts
	}
	if err != nil {
		return errors.Join(err, app.Close())
	}
	w.Stage = stage.New(app, w.Store, folder)
	return nil
}

func (w *Workbench) readComments(into *comments.Index, folders ...string) {
	go func() {
		index := comments.Read(folders...)
		w.post(func() { *into = index })
	}()
}

// Comment returns the doc comment of a component, or of the field that a path of names leads to.
func (w *Workbench) Comment(component string, path ...string) string {
	if text := w.comments.project.Of(component, path...); text != "" {
		return text
	}
	return w.comments.engine.Of(component, path...)
}

// post has Update call fn. Any goroutine may call it.
func (w *Workbench) post(fn func()) {
	select {
	case w.posted <- fn:
	case <-w.closed:
	}
}

// Report shows an error in the console, and returns whether there was none.
func (w *Workbench) Report(err error) (ok bool) {
	if err != nil {
		w.Log.Error(err.Error())
	}
	return err == nil
}

// Guard calls a plugin's function. After a panic it is not called again.
func (w *Workbench) Guard(name string, call func()) {
	if w.broken[name] {
		return
	}
	defer func() {
		if cause := recover(); cause != nil {
			w.broken[name] = true
			w.Log.Error(fmt.Sprintf("%s panicked, and is switched off until the editor restarts: %v\n%s", name, cause, debug.Stack()))
		}
	}()
	call()
}

// Update does the work of one frame, or of one look round while the editor is idle.
// It reports whether there is anything new to show.
func (w *Workbench) Update(elapsed time.Duration) (changed bool) {
	last := w.seen
	changed, w.redraw = w.redraw, false
	for ; len(w.posted) > 0; changed = true {
		(<-w.posted)()
	}
	w.Report(w.autosave.Update(time.Now()))
	w.Scripts.follow()
	w.drafts.stage.follow(w.Store)
	w.updateStage()
	if w.Game != nil {
		changed = w.updateGame(elapsed) || changed
	}
	changed = w.thumbnails.update() || changed
	if w.Game != nil || w.seen.structure != w.Stage.Structure() {
		w.Selection.prune(w.App().World())
	}
	w.seen.structure = w.Stage.Structure()
	w.seen.store, w.seen.console = w.Store.Revision(), w.Console.Revision()
	return changed || w.seen != last || time.Now().Before(w.livelyUntil)
}

func (w *Workbench) updateStage() {
	app := w.Stage.App()
	w.Stage.Sync()
	if w.seen.stage != w.Stage.Revision() || w.settleSoon || time.Now().Before(w.livelyUntil) {
		w.settleStage()
		return
	}
	w.failStage(app.Draw()) // which takes in reloaded scripts and assets
	if w.Stage.Sync(); w.seen.stage != w.Stage.Revision() || w.seen.assets != asset.From(app).Revision() {
		w.settleStage()
	}
}

// settleStage runs a tick and a frame of the stage, after which the renderer has all edits.
func (w *Workbench) settleStage() {
	app := w.Stage.App()
	w.failStage(errors.Join(app.Step(), app.Draw()))
	if assets := asset.From(app).Revision(); w.seen.stage != w.Stage.Revision() || w.seen.assets != assets {
		w.seen.stage, w.seen.assets, w.livelyUntil = w.Stage.Revision(), assets, time.Now().Add(settleTime)
	}
	w.pictures, w.settleSoon = w.pictures+1, false
}

// failStage speaks once, since a stage that has failed does so in every frame.
func (w *Workbench) failStage(err error) {
	if err != nil && !w.broken["the stage"] {
		w.broken["the stage"] = true
		w.Log.Error(fmt.Sprintf("%v\nThe viewport may be out of date. Your scenes are whole: save, and restart the editor.", err))
	}
}

// Rescue puts all unsaved work in the recovery file now, as before the program dies.
func (w *Workbench) Rescue() error { return w.autosave.Flush() }

// Close ends the game and the stage, and remembers what was open. Unsaved work is kept for
// recovery, unless discard is true.
func (w *Workbench) Close(discard bool) error {
	defer w.unlock()
	finish := w.autosave.Flush
	if discard {
		finish = w.autosave.Discard
	}
	err := errors.Join(finish(), w.SavePreferences())
	close(w.closed)
	w.Release.Cancel()
	w.Stop()
	for _, watcher := range w.watchers {
		err = errors.Join(err, watcher.Close())
	}
	return errors.Join(err, w.thumbnails.close(), w.Stage.App().Close())
}
