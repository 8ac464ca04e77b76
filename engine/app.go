package engine

import (
	"errors"
	"log/slog"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"rengine/engine/ecs"
	"rengine/internal/storage"
	"rengine/internal/workers"
)

// Entity identifies an entity. Zero is none.
type Entity = ecs.Entity

// Config sets up an App. The zero value works.
type Config struct {
	// Seed starts every random stream.
	Seed uint64
	// Workers is the number of threads that run systems; zero means one for each CPU. No result depends on it.
	Workers int
	// Checked turns on the checks of development builds. A system that uses what it
	// did not declare, writes what it only reads, or produces a NaN, then fails by
	// name. Systems run one at a time, so that the culprit is certain.
	Checked bool
	// Authoring makes the app the editor's stage, which shows scenes and does not play them. See [System.WhileAuthoring].
	Authoring bool
	// Log receives the engine's messages; nil means slog.Default().
	Log *slog.Logger
}

// App is one running game. Its methods are for one goroutine and for use outside
// systems, except where they say otherwise.
type App struct {
	config  Config
	world   *storage.World
	pool    *workers.Pool
	plugins registry
	hooks   hooks
	states  []namedState

	schedule  *schedule // nil until Build
	started   bool
	startedUp bool  // the Startup systems have run
	busy      bool  // in a tick or frame
	broken    error // why the world is in the middle of a tick

	tick       uint64
	hash       uint64
	hashPrefix []byte
	clock      frameClock
	input      inputState
	replica    bool
	prediction prediction
	holdReload func(reload func())
	transforms transforms
	profile    profile
	guards     []guard // scratch
	debug      Debug
	notices    []Notice

	quitting atomic.Bool
	mutex    sync.Mutex // guards the two below
	posted   []func()
	failures []error
}

// New returns an app with an empty world. Close it when done.
func New(config Config) *App {
	if config.Workers <= 0 {
		config.Workers = runtime.GOMAXPROCS(0)
	}
	if config.Log == nil {
		config.Log = slog.Default()
	}
	a := &App{config: config, world: storage.New(), pool: workers.New(config.Workers)}
	a.world.SetChecked(config.Checked)
	a.world.ShareHashing(a.pool)
	a.transforms.register(a.world)
	return a
}

// World returns the app's world.
func (a *App) World() *ecs.World { return (*ecs.World)(a.world) }

// Log returns the logger for the engine's messages. Any goroutine may call it.
func (a *App) Log() *slog.Logger { return a.config.Log }

// Seed returns the seed of the random streams, which Restore replaces.
func (a *App) Seed() uint64 { return a.config.Seed }

// Tick returns the number of ticks completed.
func (a *App) Tick() uint64 { return a.tick }

// Hash returns the hash of all simulation state as the last tick, Start, Restore, reload or posted function left it.
func (a *App) Hash() uint64 { return a.hash }

// Fail records an error that the running Build, Start, Step or frame returns,
// or else the next. Nil is ignored. Any goroutine may call it.
func (a *App) Fail(err error) {
	if err == nil {
		return
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.failures = append(a.failures, err)
}

func (a *App) takeFailures() error {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	err := errors.Join(a.failures...)
	a.failures = nil
	return err
}

// Post has fn called before the next tick or frame, outside any system. Any goroutine may call it.
func (a *App) Post(fn func()) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.posted = append(a.posted, fn)
}

func (a *App) runPosted() {
	a.mutex.Lock()
	posted := a.posted
	a.posted = nil
	a.mutex.Unlock()
	for _, fn := range posted {
		a.Fail(a.protect("a posted function", func() error { fn(); return nil }))
	}
	if len(posted) > 0 && a.broken == nil {
		a.rehash() // so that a recording notices an edit
	}
}

// Quit asks the host to stop. Any goroutine may call it.
func (a *App) Quit() { a.quitting.Store(true) }

// Quitting reports whether Quit was called.
func (a *App) Quitting() bool { return a.quitting.Load() }

// Build checks the plugins and their systems, and runs nothing. Start calls it;
// tools call it alone to get the schemas.
func (a *App) Build() error {
	if a.schedule != nil {
		return nil
	}
	err := a.takeFailures()
	if err == nil {
		a.schedule, err = a.newSchedule()
	}
	a.Fail(err) // the app stays unusable
	return err
}

// Start builds the app, calls the OnStart hooks, and runs the Startup systems.
func (a *App) Start() error {
	if a.started {
		return errors.New("the app has already started")
	}
	if err := a.Build(); err != nil {
		return err
	}
	a.started = true
	a.broken = a.startUp()
	return a.broken
}

func (a *App) startUp() error {
	if err := a.callHooks(a.hooks.start); err != nil {
		return err
	}
	a.transforms.propagate(0, a.world.Now(storage.Simulation))
	if err := a.runStage(Startup); err != nil {
		return err
	}
	a.transforms.propagate(0, a.world.Now(storage.Simulation))
	a.transforms.forgetMotion()
	a.startedUp = true
	a.rehash()
	return errors.Join(a.runStage(presentationStartup), a.takeFailures())
}

// Close calls the OnShutdown hooks, last first, and releases the app's threads. It may be called again.
func (a *App) Close() error {
	if a.world.Closed() {
		return nil
	}
	var errs []error
	for _, hook := range slices.Backward(a.hooks.shutdown) {
		errs = append(errs, hook.call())
	}
	a.pool.Close()
	a.world.Close()
	return errors.Join(errs...)
}
