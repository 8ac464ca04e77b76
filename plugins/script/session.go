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

// session is one game with scripts that reload.
type session struct {
	app     *engine.App
	history history
	overrun overrun
	// halted says that a failure paused the game, so that a fix resumes it.
	halted bool
	// crippled says that a presentation system failed, and sits out until the next reload.
	crippled   bool
	failures   int
	briefUntil time.Time

	dir string
	// loading guards the three below, which the watcher's goroutine uses too.
	loading sync.Mutex
	loader  *interp.Loader
	folders []string
	failing bool
}

// startSession watches from before the first load, so that a save during that load is not missed.
func startSession(app *engine.App, dir string, loader *interp.Loader) *session {
	s := &session{app: app, dir: dir, loader: loader}
	s.history.attach(app)
	app.OnFailure(s.halt)
	app.AfterTick(s.checkOverrun)
	app.AddSystem(engine.Update, engine.Run(s.eachFrame).Named("script.session").MainThread())
	watcher, err := watch.Start(dir, quiet, s.changed)
	if err != nil {
		app.Log().Warn(fmt.Sprintf("scripts will not reload: %v", err))
	} else {
		app.OnShutdown(watcher.Close)
	}
	return s
}

func (s *session) load() (*interp.Program, error) {
	s.loading.Lock()
	defer s.loading.Unlock()
	program, err := s.loader.Load()
	s.folders, s.failing = program.Dirs, err != nil
	return program, err
}

// changed loads the scripts beside the running game, and hands the result to it.
func (s *session) changed(paths []string) {
	if !slices.ContainsFunc(paths, s.concerns) {
		return
	}
	saved := time.Now().Add(-quiet)
	program, err := s.load()
	s.app.Post(func() { s.reload(program, err, saved) })
}

// concerns reports whether a change to a file or folder may change the scripts.
func (s *session) concerns(changed string) bool {
	s.loading.Lock()
	defer s.loading.Unlock()
	source := strings.EqualFold(path.Ext(changed), ".go") && !strings.HasSuffix(changed, "_test.go")
	if changed == "." || s.failing && (source || changed == "go.mod") {
		return true // it may be the package that was missing
	}
	target, _ := filepath.Abs(filepath.Join(s.dir, changed))
	return slices.ContainsFunc(s.folders, func(folder string) bool {
		folder, _ = filepath.Abs(folder)
		within := strings.HasPrefix(folder+string(filepath.Separator), target+string(filepath.Separator))
		return within || source && filepath.Dir(target) == folder
	})
}

func (s *session) reload(program *interp.Program, err error, saved time.Time) {
	var notes []string
	failures := s.failures
	if err == nil {
		notes, err = s.app.ReloadScript(program.Plugin)
	}
	if err != nil {
		s.app.Log().Error(err.Error())
		s.app.SetNotice(compileNotice, s.shorten(err.Error())+"\n\nThe code from before is still running.")
		return
	}
	s.app.SetNotice(compileNotice, "")
	s.overrun, s.crippled = overrun{}, false
	if s.failures == failures { // or else the new code has failed already, in a hook
		s.resume()
	}
	s.app.Log().Info(fmt.Sprintf("reloaded in %d ms at tick %d", time.Since(saved).Milliseconds(), s.app.Tick()))
	if len(notes) > 0 {
		s.warn(strings.Join(notes, "\n") + "\nUndo the edit to get the data back.")
	}
}

// halt takes the game back to the end of the last good tick, and pauses it there.
func (s *session) halt(failure *engine.SystemError) bool {
	if failure.Stage == engine.FixedUpdate {
		if err := s.history.undoTick(); err != nil {
			s.app.Log().Error(err.Error())
			return false
		}
	}
	s.failures++
	s.crippled = s.crippled || failure.Stage != engine.FixedUpdate
	s.halted = s.halted || !s.app.Paused()
	s.app.SetPaused(true)
	text := fmt.Sprintf("%v\n\nPaused at tick %d. Fix the script and save to go on.", failure, s.app.Tick())
	s.app.Log().Error(text)
	s.app.SetNotice(failureNotice, s.shorten(text))
	return true
}

// resume ends the pause that a failure began.
func (s *session) resume() {
	s.app.SetNotice(failureNotice, "")
	if s.halted {
		s.halted = false
		s.app.SetPaused(false)
	}
}

// shorten names files from the project's folder, to fit a window. The terminal keeps paths that it can open.
func (s *session) shorten(text string) string {
	absolute, _ := filepath.Abs(s.dir)
	for _, dir := range []string{absolute, filepath.Clean(s.dir)} {
		if dir != "." {
			text = regexp.MustCompile(`(?m)(^|\s)`+regexp.QuoteMeta(dir+string(filepath.Separator))).ReplaceAllString(text, "$1")
		}
	}
	return text
}

func (s *session) warn(text string) {
	s.app.Log().Warn(text)
	s.app.SetNotice(briefNotice, text)
	s.briefUntil = time.Now().Add(briefly)
}

func (s *session) eachFrame(frame *engine.Frame) {
	if !s.briefUntil.IsZero() && time.Now().After(s.briefUntil) {
		s.briefUntil = time.Time{}
		s.app.Post(func() { s.app.SetNotice(briefNotice, "") })
	}
	if s.history.replaying {
		frame.Text(fmt.Sprintf("Replaying your input: %.1f s to go", float64(s.history.replayUntil-frame.Tick)/engine.TickRate))
	}
	if frame.Keys().Pressed(RewindKey) {
		s.app.Post(s.rewind)
	}
}

func (s *session) rewind() {
	if s.crippled {
		s.warn("fix the script and save before replaying")
		return
	}
	from := s.app.Tick()
	if err := s.history.rewind(); err != nil {
		s.warn(err.Error())
		return
	}
	s.resume()
	s.app.Log().Info(fmt.Sprintf("replaying from tick %d to tick %d", s.app.Tick(), max(from, s.history.replayUntil)))
}
