package main

import (
	"fmt"
	"os"

	"rengine/internal/analysis"
	"rengine/internal/hostbuild"
	"rengine/internal/plugintool"
	"rengine/internal/project"
)

type checkCommand struct {
	Dir string `arg:"" optional:"" default:"." help:"The folder of a project or a plugin (default: the one you are in)."`
}

func (c *checkCommand) Run() error {
	if err := check(c.Dir); err != nil {
		return err
	}
	fmt.Println("No problem found in scripts, scenes or assets.")
	return nil
}

func check(dir string) error {
	if plugintool.Find(dir) == "" {
		return checkProject(dir)
	}
	module, err := plugintool.Open(dir)
	if err != nil {
		return err
	}
	return checkPlugin(module)
}

func checkProject(dir string) error {
	p, err := openProject(dir)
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
	found := show(inspection.Findings)
	if err := inspection.Cook(p, executable); err != nil {
		return err
	}
	return found
}

// checkPlugin checks the plugin's assets and scenes by way of its example projects.
func checkPlugin(module plugintool.Module) error {
	findings, err := module.Analyse()
	if err != nil {
		return err
	}
	found := show(findings)
	for _, example := range module.Examples() {
		if err := checkProject(example); err != nil {
			fmt.Fprintf(os.Stderr, "The project in the folder %q fails the check.\n", project.Shown(example))
			return err
		}
	}
	return found
}

// show prints findings, and fails if there are any.
func show(findings []analysis.Finding) error {
	for _, finding := range findings {
		fmt.Fprintln(os.Stderr, finding)
	}
	if len(findings) > 0 {
		return exitStatus(1)
	}
	return nil
}
