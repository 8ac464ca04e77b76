package main

import (
	"fmt"
	"os"

	"rengine/internal/hostbuild"
)

type checkCommand struct {
	projectArgument
}

func (c *checkCommand) Run() error {
	p, err := openProject(c.Dir)
	if err != nil {
		return err
	}
	host := hostbuild.Development(hostbuild.Native, false)
	executable, err := host.Compile(p)
	if err != nil {
		return err
	}
	inspection, err := host.Inspect(p)
	if err != nil {
		return err
	}
	for _, finding := range inspection.Findings {
		fmt.Fprintln(os.Stderr, finding)
	}
	if err := inspection.Cook(p, executable); err != nil {
		return err
	}
	if len(inspection.Findings) > 0 {
		return exitStatus(1)
	}
	fmt.Println("No problem found in scripts, scenes or assets.")
	return nil
}
