package main

import (
	"fmt"
	"time"

	"rengine/internal/hostbuild"
	"rengine/internal/toolchain"
)

type buildCommand struct {
	Release releaseCommand `cmd:"" help:"Build one executable with compiled scripts and cooked data."`
}

type releaseCommand struct {
	projectArgument
	Target string `placeholder:"OS/ARCH" choices:"targets" help:"The system to build for (default: this one)."`
	Server bool   `help:"Leave out the window and Vulkan. The result is static, and needs no C compiler."`
	Output string `short:"o" placeholder:"FILE" help:"Where to write it (default: the project's dist folder)."`
}

func (c *releaseCommand) Run() error {
	start := time.Now()
	target, err := toolchain.ParseTarget(c.Target)
	if err != nil {
		return err
	}
	p, err := openProject(c.Dir)
	if err != nil {
		return err
	}
	path, size, err := hostbuild.BuildRelease(p, target, c.Server, c.Output)
	if err != nil {
		return err
	}
	fmt.Printf("Built %s: %.1f MB for %s, in %.1f s.\n", path, float64(size)/1e6, target, time.Since(start).Seconds())
	return nil
}
