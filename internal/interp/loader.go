package interp

import (
	"path/filepath"
	"sync"

	"rengine/engine"
	"rengine/internal/interp/machine"
	"rengine/internal/lower"
)

// gameDepth is how deeply a game's scripts may nest calls. Unwinding that many takes under a second.
const gameDepth = 10_000

// Loader loads a project's scripts again and again. It reads the compiled packages that they
// import only once, and runs the go command only for an import that it has not seen before.
// It is safe for concurrent use, and a load never disturbs the programs of earlier ones.
type Loader struct {
	dir      string
	mutex    sync.Mutex
	pipeline *pipeline
}

// Program is one load of a project's scripts. Only one goroutine at a time may be in its functions.
// Each call from compiled code starts with full fuel, and panics with a *Failure if the script fails.
type Program struct {
	// Plugin is the function of that name in the folder scripts.
	Plugin func(*engine.App)
	// Dirs are the folders of the interpreted packages.
	Dirs []string
}

// NewLoader returns a loader for the project in dir. Files are named in errors as dir is.
func NewLoader(dir string, config Config) *Loader {
	if config.Fuel == 0 {
		config.Fuel = DefaultFuel
	}
	return &Loader{dir: dir, pipeline: newPipeline(config, dir)}
}

// Load checks and lowers the scripts, and initialises their packages. The error is Diagnostics, a *Failure,
// or one of reading files. Even with an error the Program is not nil, and has the Dirs that are known.
func (l *Loader) Load() (*Program, error) {
	program := &Program{}
	lowered, err := l.prepare(program)
	if err == nil {
		err = run(lowered.Inits...)
	}
	if err == nil {
		program.Plugin = lowered.Entry.Interface().(func(*engine.App))
	}
	return program, err
}

// Check reports what Load would, short of running anything.
func (l *Loader) Check() error {
	_, err := l.prepare(&Program{})
	return err
}

func (l *Loader) prepare(program *Program) (lower.Result, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	program.Dirs = []string{filepath.Join(l.dir, "scripts")}
	checked, err := l.pipeline.read(program.Dirs[0])
	if checked != nil {
		program.Dirs = checked.Dirs
	}
	if err != nil {
		return lower.Result{}, err
	}
	m := machine.New(machine.Limits{Fuel: l.pipeline.config.Fuel, Depth: gameDepth})
	m.OutOfRange = l.pipeline.config.OutOfRange
	lowered, err := l.pipeline.lower(checked, "Plugin", "(*engine.App)", m)
	if err != nil {
		return lowered, err
	}
	return lowered, m.Compile() // now, so that the first tick does not wait for it
}
