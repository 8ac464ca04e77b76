package script

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/internal/interp"
	"rengine/internal/watch"
)

const (
	// quiet is how long files must rest before a reload, so that a save in several writes counts once.
	quiet = 20 * time.Millisecond
	// briefly is how long a notice that asks for nothing stays up.
	briefly = 8 * time.Second

	compileNotice = "script.compile"
	failureNotice = "script.failure"
	briefNotice   = "script.brief"
)

// reloader keeps one game in step with its scripts.
type reloader struct {
	app     *engine.App
	history history
	overrun overrun
	// halted says that a failure paused the game, so that a fix resumes it.
	halted bool
	// crippled says that a presentation system failed, and sits out until the next reload.
	crippled   bool
	failures   int
	briefUntil time.Time
	assets     *asset.Server
	// badAssets is how many were missing or broken when a tick failed. One of them may be the cause, so a mend resumes too.
	badAssets int

	dir string
	// loading guards the three below, which the watcher's goroutine uses too.
	loading sync.Mutex
	loader  *interp.Loader
	folders []string
	failing bool
}

// startReloader watches from before the first load, so that a save during that load is not missed.
func startReloader(app *engine.App, dir string, loader *interp.Loader) *reloader {
	r := &reloader{app: app, assets: asset.From(app), dir: dir, loader: loader}
	r.history.attach(app)
	app.OnFailure(r.halt)
	app.AfterTick(r.checkOverrun)
	app.AddSystem(engine.Update, engine.Run(r.eachFrame).Named("script.reloader").MainThread())
	watcher, err := watch.Start(dir, quiet, r.changed)
	if err != nil {
		app.Log().Warn(fmt.Sprintf("scripts will not reload: %v", err))
	} else {
		app.OnShutdown(watcher.Close)
	}
	return r
}

func (r *reloader) load() (*interp.Program, error) {
	r.loading.Lock()
	defer r.loading.Unlock()
	program, err := r.loader.Load()
	r.folders, r.failing = program.Dirs, err != nil
	return program, err
}

// changed loads the scripts beside the running game, and hands the result to it.
func (r *reloader) changed(paths []string) {
	if !slices.ContainsFunc(paths, r.concerns) {
		return
	}
	saved := time.Now().Add(-quiet)
	program, err := r.load()
	post := r.app.PostReload
	if err != nil {
		post = r.app.Post // only the message, which has nothing to wait for
	}
	post(func() { r.reload(program, err, saved) })
}

// concerns reports whether a change to a file or folder may change the scripts.
func (r *reloader) concerns(changed string) bool {
	r.loading.Lock()
	defer r.loading.Unlock()
	source := strings.EqualFold(path.Ext(changed), ".go") && !strings.HasSuffix(changed, "_test.go")
	if changed == "." || r.failing && (source || changed == "go.mod") {
		return true // it may be the package that was missing
	}
	target, _ := filepath.Abs(filepath.Join(r.dir, changed))
	return slices.ContainsFunc(r.folders, func(folder string) bool {
		folder, _ = filepath.Abs(folder)
		within := strings.HasPrefix(folder+string(filepath.Separator), target+string(filepath.Separator))
		return within || source && filepath.Dir(target) == folder
	})
}

func (r *reloader) reload(program *interp.Program, err error, saved time.Time) {
	var notes []string
	failures := r.failures
	if err == nil {
		notes, err = r.app.ReloadScript(program.Plugin)
	}
	if err != nil {
		r.app.Log().Error(err.Error())
		r.app.SetNotice(compileNotice, r.shorten(err.Error())+"\n\nThe code from before is still running.")
		return
	}
	r.app.SetNotice(compileNotice, "")
	r.overrun, r.crippled = overrun{}, false
	if r.failures == failures { // or else the new code has failed already, in a hook
		r.resume()
	}
	r.app.Log().Info(fmt.Sprintf("reloaded in %d ms at tick %d", time.Since(saved).Milliseconds(), r.app.Tick()))
	if len(notes) > 0 {
		r.warn(strings.Join(notes, "\n") + "\nUndo the edit to get the data back.")
	}
}

// halt takes the game back to the end of the last good tick, and pauses it there.
func (r *reloader) halt(failure *engine.SystemError) bool {
	if failure.Stage == engine.FixedUpdate {
		if err := r.history.undoTick(); err != nil {
			r.app.Log().Error(err.Error())
			return false
		}
		r.badAssets = len(r.assets.Problems())
	}
	r.failures++
	r.crippled = r.crippled || failure.Stage != engine.FixedUpdate
	r.halted = r.halted || !r.app.Paused()
	r.app.SetPaused(true)
	text := fmt.Sprintf("%v\n\nPaused at tick %d. Fix it and save to go on.", failure, r.app.Tick())
	r.app.Log().Error(text)
	r.app.SetNotice(failureNotice, r.shorten(text))
	return true
}

// resume ends the pause that a failure began.
func (r *reloader) resume() {
	r.app.SetNotice(failureNotice, "")
	r.badAssets = 0
	if r.halted {
		r.halted = false
		r.app.SetPaused(false)
	}
}

// shorten names files from the project's folder, to fit a window. The terminal keeps paths that it can open.
func (r *reloader) shorten(text string) string {
	absolute, _ := filepath.Abs(r.dir)
	for _, dir := range []string{absolute, filepath.Clean(r.dir)} {
		if dir != "." {
			text = regexp.MustCompile(`(?m)(^|\s)`+regexp.QuoteMeta(dir+string(filepath.Separator))).ReplaceAllString(text, "$1")
		}
	}
	return text
}

func (r *reloader) warn(text string) {
	r.app.Log().Warn(text)
	r.app.SetNotice(briefNotice, text)
	r.briefUntil = time.Now().Add(briefly)
}

func (r *reloader) eachFrame(frame *engine.Frame) {
	if !r.briefUntil.IsZero() && time.Now().After(r.briefUntil) {
		r.briefUntil = time.Time{}
		r.app.Post(func() { r.app.SetNotice(briefNotice, "") })
	}
	if r.badAssets > 0 && !r.crippled && len(r.assets.Problems()) < r.badAssets {
		r.app.Post(r.resume)
	}
	if r.history.replaying {
		frame.Text(fmt.Sprintf("Replaying your input: %.1f s to go", float64(r.history.replayUntil-frame.Tick)/engine.TickRate))
	}
	if frame.Keys().Pressed(RewindKey) {
		r.app.Post(r.rewind)
	}
}

func (r *reloader) rewind() {
	if r.crippled {
		r.warn("fix the script and save before replaying")
		return
	}
	from := r.app.Tick()
	if err := r.history.rewind(); err != nil {
		r.warn(err.Error())
		return
	}
	r.resume()
	r.app.Log().Info(fmt.Sprintf("replaying from tick %d to tick %d", r.app.Tick(), max(from, r.history.replayUntil)))
}
