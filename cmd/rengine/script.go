package main

import (
	"errors"
	"fmt"
	"os"

	"rengine/internal/interp"
	"rengine/internal/sdk"
	"rengine/internal/toolchain"
	"rengine/stdlib/symbols"
)

type scriptCommand struct {
	Path string   `arg:"" help:"A Go file, or a folder, with package main."`
	Args []string `arg:"" optional:"" passthrough:"all" help:"The program's arguments."`
}

func (scriptCommand) Help() string {
	return "The exit status is the program's own, or 1 if it does not compile, 2 if it panics, and 3 if it uses what the interpreter refuses."
}

func (c *scriptCommand) Run() error {
	if err := toolchain.Go.Check(); err != nil { // types are read from the library's source
		return err
	}
	config := interp.Config{Bindings: symbols.All()}
	// The scratch project has the engine's source, for a program that imports
	// it. Any other program runs even where that cannot be written.
	if scratch, err := sdk.Scratch(); err == nil {
		config.ModuleDir, config.Env = scratch.Dir, toolchain.HostEnv()
	}
	err := interp.RunMain(c.Path, c.Args, config)
	if _, exited := errors.AsType[*interp.Exit](err); err != nil && !exited {
		fmt.Fprintln(os.Stderr, err)
	}
	return exitStatus(interp.ExitCode(err))
}
