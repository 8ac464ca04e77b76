package interp

import (
	"errors"
	"os"
	"path/filepath"

	"rengine/internal/interp/machine"
	"rengine/internal/interp/source"
)

// mainDepth is how deeply a program's calls may nest. Go's own stack holds about twice as many.
const mainDepth = 200_000

// RunMain runs the package main in a folder, or in one file. It needs no go.mod. The program
// has this process's standard streams, and os.Args is path and args while it runs.
// The error is Diagnostics, a *Failure, or one of reading files; see ExitCode.
func RunMain(path string, args []string, config Config) error {
	dir := path
	if info, err := os.Stat(path); err != nil {
		return err
	} else if !info.IsDir() {
		dir = filepath.Dir(path)
	}
	return newPipeline(config, dir).runMain(path, args)
}

func (p *pipeline) runMain(path string, args []string) error {
	program, err := p.read(path)
	if err != nil {
		return err
	}
	if err := requireMain(program); err != nil {
		return err
	}
	lowered, err := p.lower(program, "main", "()", machine.New(machine.Limits{Fuel: p.config.Fuel, Depth: mainDepth}))
	if err != nil {
		return err
	}
	defer func(old []string) { os.Args = old }(os.Args)
	os.Args = append([]string{path}, args...)
	return run(append(lowered.Inits, lowered.Entry.Interface().(func()))...)
}

func requireMain(program *source.Program) error {
	name := program.Scripts[len(program.Scripts)-1].Files[0].Name
	if name.Name == "main" {
		return nil
	}
	return Diagnostics{{Position: program.Fset.Position(name.Pos()), Message: "package " + name.Name + " is not a program: only a package main can be run"}}
}

// ExitCode returns the status for a result of RunMain: 0, the one given to os.Exit,
// 2 for a panic as in Go, 3 for a refusal, and 1 for any other error.
func ExitCode(err error) int {
	var (
		exit        *Exit
		failure     *Failure
		diagnostics Diagnostics
	)
	switch {
	case err == nil:
		return 0
	case errors.As(err, &exit):
		return exit.Code
	case errors.As(err, &failure):
		return 2
	case errors.As(err, &diagnostics) && diagnostics.Refused():
		return 3
	}
	return 1
}
