package main

import (
	"cmp"
	"fmt"
	"os"
	"time"

	"rengine/internal/hostbuild"
	"rengine/internal/shipping"
	"rengine/internal/toolchain"
)

type buildCommand struct {
	Release releaseCommand `cmd:"" help:"Build one executable with compiled scripts and cooked data."`
}

type releaseCommand struct {
	projectArgument
	Target  string `placeholder:"OS/ARCH" choices:"targets" help:"The system to build for (default: this one)."`
	Server  bool   `help:"Leave out the window, Vulkan and sound. The result is static, and needs no C compiler."`
	Output  string `short:"o" placeholder:"FILE" help:"Where to write it (default: the project's dist folder). A name that ends in .zip or .tar.gz makes an archive."`
	Archive string `placeholder:"FORMAT" choices:"archives" enum:",${archives}" default:"" help:"Also write a zip or a tar.gz of the game and its licence notices."`
	Sizes   bool   `help:"List what the bytes are spent on, and the assets that were left out."`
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
	built, err := hostbuild.BuildRelease(p, hostbuild.Order{Target: target, Server: c.Server, Output: c.Output, Archive: shipping.Format(c.Archive)})
	if err != nil {
		return err
	}
	for _, module := range built.Unlicensed {
		fmt.Fprintf(os.Stderr, "warning: %s has no licence file; make sure that you may ship it\n", module)
	}
	fmt.Printf("Built %s: %s for %s, in %.1f s.\n", cmp.Or(built.Executable, built.Archive), shipping.Amount(built.Sizes.Total), target, time.Since(start).Seconds())
	if c.Sizes {
		built.Sizes.Report(os.Stdout)
	} else {
		fmt.Println(built.Sizes.Summary())
	}
	if built.Executable != "" && built.Archive != "" {
		fmt.Printf("Wrote %s.\n", built.Archive)
	}
	if target.OS == "darwin" {
		fmt.Println("No build for macOS has been run yet, so try this one before you ship it.")
	}
	return nil
}
