package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"rengine/internal/hostbuild"
	"rengine/internal/pluginset"
	"rengine/internal/plugintool"
	"rengine/internal/project"
)

type pluginCommand struct {
	New     pluginNewCommand     `cmd:"" help:"Make a plugin: a Go module with a test, an example project and a README."`
	Add     pluginAddCommand     `cmd:"" help:"Add a plugin to a project, or change its version."`
	Remove  pluginRemoveCommand  `cmd:"" help:"Take a plugin out of a project. Scenes keep its data."`
	List    pluginListCommand    `cmd:"" help:"List a project's plugins."`
	Publish pluginPublishCommand `cmd:"" help:"Check a plugin, and tag it as a version."`
}

// projectFlag is the folder, for commands whose argument is something else.
type projectFlag struct {
	Project string `default:"." placeholder:"DIR" help:"The project's folder (default: the one you are in)."`
}

type pluginNewCommand struct {
	Dir    string `arg:"" help:"A new or empty folder."`
	Module string `required:"" placeholder:"PATH" help:"The module's path, such as example.com/you/patrol."`
	Name   string `placeholder:"NAME" help:"The package's name, with which those of its components begin (default: from the path)."`
	From   string `placeholder:"FOLDER" help:"A project's script package, to copy in place of the sample code."`
	NoGit  bool   `help:"Do not make the folder a git repository."`
}

func (c *pluginNewCommand) Run() error {
	if err := plugintool.New(c.Dir, plugintool.Plan{Module: c.Module, Name: c.Name, From: c.From}); err != nil {
		return err
	}
	if !c.NoGit {
		initGit(c.Dir)
	}
	if _, err := plugintool.Open(c.Dir); err != nil {
		return err
	}
	example := filepath.Join(c.Dir, "example")
	if err := prepare(example); err != nil {
		return err
	}
	if c.From != "" {
		fmt.Printf("Made %s from a copy of %s. To finish the move, delete that package, have the scripts\n"+
			"import %s in its place, and give this folder to `rengine plugin add`.\n", c.Dir, c.From, c.Module)
		return nil
	}
	fmt.Printf("Made %s. See it at work:\n\n  rengine run %s\n", c.Dir, shellWord(example))
	return nil
}

type pluginAddCommand struct {
	Plugin string `arg:"" help:"MODULE, MODULE@VERSION, or a folder."`
	projectFlag
}

func (c *pluginAddCommand) Run() error {
	p, err := openProject(c.Project)
	if err != nil {
		return err
	}
	added, err := plugintool.Add(p.Dir, c.Plugin)
	switch {
	case err != nil:
		return err
	case added.Previous == "" || added.Local:
		fmt.Printf("Added %s, %s. Scenes and scripts know it as %s.\n", added.Package, origin(added.Plugin), added.Name)
	case added.Previous == added.Version:
		fmt.Printf("%s is at %s.\n", added.Package, added.Version)
	default:
		fmt.Printf("Changed %s from %s to %s.\n", added.Package, added.Previous, added.Version)
	}
	return nil
}

func origin(plugin pluginset.Plugin) string {
	if plugin.Local {
		return "from " + project.Shown(plugin.Dir)
	}
	return cmp.Or(plugin.Version, "built in")
}

type pluginRemoveCommand struct {
	Plugin string `arg:"" help:"The plugin's name, or its module's path."`
	projectFlag
}

func (c *pluginRemoveCommand) Run() error {
	p, err := openProject(c.Project)
	if err != nil {
		return err
	}
	removed, err := plugintool.Remove(p.Dir, c.Plugin)
	if err != nil {
		return err
	}
	fmt.Printf("Removed %s.\n", removed.Module)
	if removed.NeededBy != "" {
		fmt.Printf("It stays in the game for as long as %s builds on it.\n", removed.NeededBy)
	}
	if len(removed.Dormant) > 0 {
		fmt.Printf("The project keeps the data of %s, which is skipped until you add it again.\n", strings.Join(removed.Dormant, " and "))
	}
	return nil
}

type pluginListCommand struct {
	Dir string `arg:"" optional:"" help:"The same as --project."`
	projectFlag
}

func (c *pluginListCommand) Run() error {
	p, err := openProject(cmp.Or(c.Dir, c.Project))
	if err != nil {
		return err
	}
	without := p.Without
	plugins, err := hostbuild.Plugins(p)
	if p.Without = nil; err == nil && without != nil {
		plugins, err = hostbuild.Plugins(p) // now that the names are checked, with those left out
	}
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, plugin := range plugins {
		notes := []string{origin(plugin)}
		if driver, replaced := p.Drivers[plugin.Name]; slices.Contains(without, plugin.Name) {
			notes = append(notes, "left out")
		} else if replaced {
			notes = append(notes, "driver: "+cmp.Or(driver, "none"))
		}
		if plugin.Outside() && !slices.Contains(p.Plugins, plugin.Package) {
			notes = append(notes, "needed by another")
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", plugin.Name, plugin.Package, strings.Join(notes, ", "))
	}
	for _, name := range p.Dormant {
		fmt.Fprintf(table, "%s\t\tremoved, and its data kept\n", name)
	}
	return table.Flush()
}

type pluginPublishCommand struct {
	Version  string `arg:"" help:"Such as v1.2.0."`
	Dir      string `arg:"" optional:"" default:"." help:"The plugin's folder (default: the one you are in)."`
	DryRun   bool   `help:"Run the checks, and change nothing."`
	Push     bool   `help:"Push the tag."`
	Remote   string `default:"origin" placeholder:"NAME" help:"Where --push pushes."`
	ProxyDir string `placeholder:"DIR" help:"Also write the version into a folder that GOPROXY can name."`
}

func (c *pluginPublishCommand) Run() error {
	module, err := plugintool.Open(c.Dir)
	if err != nil {
		return err
	}
	publication := plugintool.Publication{
		Version: c.Version, DryRun: c.DryRun, ProxyDir: c.ProxyDir, Log: os.Stdout,
		Check: func() error { return checkPlugin(module) },
	}
	if c.Push {
		publication.Remote = c.Remote
	}
	return module.Publish(publication)
}
