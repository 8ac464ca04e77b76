// Package interp runs Go source on Yaegi, with the meaning that the compiler gives it.
//
// Source is checked by go/types (package source), lowered through go/ssa (package lower), and
// run by package machine. What cannot be run exactly is refused before anything runs.
// Nothing here watches files or knows of worlds.
package interp

import (
	"go/types"

	"rengine/internal/interp/binding"
	"rengine/internal/interp/machine"
	"rengine/internal/interp/source"
	"rengine/internal/lower"
)

type (
	// Package is one type-checked package of scripts.
	Package = source.Package
	// Diagnostic is one compile error or refusal.
	Diagnostic = source.Diagnostic
	// Diagnostics is the error for scripts that do not compile or are refused.
	Diagnostics = source.Diagnostics
	// Failure is the error for a script that panicked or was stopped. A script's functions panic with it.
	Failure = machine.Failure
	// Frame is one line of a Failure's stack.
	Frame = machine.Frame
	// Exit is wrapped by the Failure of a script that called os.Exit.
	Exit = machine.Exit
)

// Config says how to load scripts.
type Config struct {
	// Bindings are the compiled packages that scripts may import.
	Bindings []binding.Package
	// ModuleDir is where the go command can find the source of those packages; by default, beside the scripts.
	ModuleDir string
	// Env adds to the go command's environment.
	Env []string
	// Check, if set, sees all the packages of scripts once they type-check. What it returns fails the load.
	Check func([]*Package) Diagnostics
	// OutOfRange, if set, is told once for each place in a Loader's scripts where a float becomes an
	// integer that depends on the CPU. conversion is such as "int(NaN)". The script runs on.
	OutOfRange func(at Frame, conversion string)
	// Fuel is roughly how many operations one call into a script may take. Zero is DefaultFuel
	// for a Loader, and no limit for RunMain.
	Fuel int64
}

// DefaultFuel lasts a second or two.
const DefaultFuel = 200_000_000

// pipeline holds what is kept from one load to the next.
type pipeline struct {
	config   Config
	bindings *binding.Table
	library  *source.Library
}

func newPipeline(config Config, dir string) *pipeline {
	if config.ModuleDir != "" {
		dir = config.ModuleDir
	}
	return &pipeline{config, binding.NewTable(config.Bindings), source.NewLibrary(dir, config.Env)}
}

// read type-checks the package at path, and runs Config.Check.
func (p *pipeline) read(path string) (*source.Program, error) {
	program, err := source.Load(path, p.library, func(path string) bool { return p.bindings.Package(path) != nil })
	if err != nil || p.config.Check == nil {
		return program, err
	}
	return program, p.config.Check(program.Scripts).Err()
}

// lower lowers a program from a function of its last package, which must have the given type.
func (p *pipeline) lower(program *source.Program, name, signature string, m *machine.Machine) (lower.Result, error) {
	root := program.Scripts[len(program.Scripts)-1]
	object, pos := root.Types.Scope().Lookup(name), root.Files[0].Name.Pos()
	if entry, ok := object.(*types.Func); ok && signatureOf(entry) == signature {
		return lower.Lower(program, entry, p.bindings, m)
	} else if object != nil {
		pos = object.Pos()
	}
	message := "package " + root.Types.Name() + " must declare func " + name + signature
	return lower.Result{}, Diagnostics{{Position: program.Fset.Position(pos), Message: message}}
}

// signatureOf spells a function of at most one parameter and no results, such as "(*engine.App)".
func signatureOf(function *types.Func) string {
	switch signature := function.Signature(); {
	case signature.Results().Len() > 0 || signature.TypeParams().Len() > 0 || signature.Params().Len() > 1:
		return ""
	case signature.Params().Len() == 1:
		return "(" + types.TypeString(types.Unalias(signature.Params().At(0).Type()), (*types.Package).Name) + ")"
	}
	return "()"
}

// run calls script functions in turn, until one fails.
func run(functions ...func()) (err error) {
	defer func() {
		if value := recover(); value != nil {
			failure, ok := value.(*Failure)
			if !ok {
				panic(value)
			}
			err = failure
		}
	}()
	for _, function := range functions {
		function()
	}
	return nil
}
