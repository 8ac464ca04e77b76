// Package script runs a project's scripts on the interpreter, and reloads them when they are saved.
//
// A reload keeps the world. Code that does not compile leaves the old code
// running, and code that fails pauses the game at the last good tick. The
// package is for development hosts: no release links it.
package script

import (
	"log/slog"

	"rengine/engine"
	"rengine/internal/analysis"
	"rengine/internal/interp"
	"rengine/internal/interp/binding"
)

// Binding is a compiled package that scripts may import. Package symbols has the engine's own.
type Binding = binding.Package

// Config says where the scripts are and how to run them.
type Config struct {
	// Dir is the project's folder, whose package "scripts" has a function Plugin.
	Dir      string
	Bindings []Binding
	// ModuleDir is where the go command finds the source of the bound packages; by default, Dir.
	ModuleDir string
	// Env adds to the go command's environment.
	Env []string
	// Watch turns on reloading, pausing and rewinding. Without it, a script that fails ends the run.
	Watch bool
}

// Plugin returns the plugin that loads the scripts. If they do not compile at first, App.Start says why.
func Plugin(config Config) engine.Plugin {
	return func(app *engine.App) {
		loader := newLoader(config, app.Log())
		if app.Authoring() {
			author(app, config.Dir, loader)
			return
		}
		load := loader.Load
		if config.Watch {
			load = startReloader(app, config.Dir, loader).load
		}
		program, err := load()
		if err != nil {
			app.Fail(err)
			return
		}
		app.AddScript(program.Plugin)
	}
}

func newLoader(config Config, log *slog.Logger) *interp.Loader {
	warned, ranges := map[string]bool{}, &conversions{log: log}
	check := func(scripts []*interp.Package) (refused interp.Diagnostics) {
		ranges.lines.Clear()
		packages := make([]analysis.Package, len(scripts))
		for i, p := range scripts {
			packages[i] = analysis.Package{Types: p.Types, Info: p.Info, Files: p.Files}
		}
		for _, finding := range analysis.Check(scripts[0].Fset, packages, analysis.Options{Conversion: ranges.add}) {
			// A warning is not repeated just because an edit moved its line.
			if key := finding.Position.Filename + finding.Message; finding.Refused() {
				refused = append(refused, interp.Diagnostic{Position: finding.Position, Message: finding.Message + "; " + finding.Fix, Refused: true})
			} else if !warned[key] {
				warned[key] = true
				log.Warn(finding.String())
			}
		}
		return refused
	}
	return interp.NewLoader(config.Dir, interp.Config{Bindings: config.Bindings, ModuleDir: config.ModuleDir, Env: config.Env, Check: check, OutOfRange: ranges.warn})
}
