// Package player links the script interpreter into a development host.
package player

import (
	"os"
	"path/filepath"
	"runtime/debug"

	"rengine/engine"
	"rengine/engine/host/develop"
	"rengine/internal/toolchain"
	"rengine/plugins/script"
	"rengine/stdlib/symbols"
)

// Interpreter runs a project's scripts from source. They may import the
// engine, the bound part of the standard library, and the packages given.
func Interpreter(dependencies ...symbols.Package) develop.Interpreter {
	return func(dir string, watch bool) engine.Plugin {
		executable, err := os.Executable()
		if err != nil {
			return func(app *engine.App) { app.Fail(err) }
		}
		load := script.Plugin(script.Config{
			Dir: dir, Watch: watch, Bindings: append(symbols.All(), dependencies...),
			// The host's own module has all that it was built from, whatever
			// `go mod tidy` has left in the project's.
			ModuleDir: filepath.Dir(executable), Env: toolchain.HostEnv(),
		})
		return func(app *engine.App) {
			// The first load reads all that the scripts import, and keeps most of it.
			// Collecting as the heap doubles would take a third of the time to start.
			defer debug.SetGCPercent(debug.SetGCPercent(800))
			load(app)
		}
	}
}
