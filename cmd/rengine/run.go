package main

import (
	"rengine/internal/hostbuild"
	"rengine/internal/runflags"
	"rengine/internal/toolchain"
)

// projectArgument is the folder that most commands take.
type projectArgument struct {
	Dir string `arg:"" optional:"" default:"." help:"The project's folder (default: the one you are in)."`
}

type runCommand struct {
	projectArgument
	Native bool `help:"Compile the scripts. A save rebuilds and restarts the game, and keeps its world."`
	runflags.Flags
}

func (c *runCommand) Run() error {
	p, err := openProject(c.Dir)
	if err != nil {
		return err
	}
	c.Without = append(c.Without, p.Without...)
	if c.OpensWindow() {
		if err := toolchain.Display(); err != nil {
			return err
		}
	}
	host := scriptHost(c.Native, c.Draws())
	if c.Native && c.Ticks == nil {
		return supervise(p, host, c.Flags)
	}
	executable, err := host.Build(p)
	if err != nil {
		return err
	}
	return become(executable, append([]string{"run", p.Dir}, c.Args()...)...)
}

func scriptHost(native, draws bool) hostbuild.Host {
	if native {
		return hostbuild.Development(hostbuild.Native, draws)
	}
	return hostbuild.Development(hostbuild.Player, draws)
}
