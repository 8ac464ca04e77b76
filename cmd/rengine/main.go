// Command rengine makes, runs, checks and builds games. It is pure Go and
// carries the engine's source, from which it builds a host for each project.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"github.com/alecthomas/kong"

	"rengine/internal/sdk"
	"rengine/internal/toolchain"
)

// revision is set by the Makefile.
var revision string

type cli struct {
	New        newCommand        `cmd:"" help:"Make a project from a starter."`
	Run        runCommand        `cmd:"" help:"Play a project. Saving a script, scene or asset changes the running game."`
	Edit       editCommand       `cmd:"" help:"Open a project in the editor."`
	Build      buildCommand      `cmd:"" help:"Build a project for players."`
	Plugin     pluginCommand     `cmd:"" help:"Make, add and publish plugins."`
	MergeScene mergeSceneCommand `cmd:"" help:"Merge two versions of a scene by entity and field. Git runs this for you."`
	Check      checkCommand      `cmd:"" help:"Check types, determinism rules, scenes and asset references."`
	Script     scriptCommand     `cmd:"" help:"Run a Go program on the script interpreter."`
	Replay     replayCommand     `cmd:"" help:"Verify and compare recordings."`
	Asset      assetCommand      `cmd:"" help:"Look at a model, an image or a sound."`
	Doctor     doctorCommand     `cmd:"" help:"Check that this machine can build and run games."`
	Version    versionCommand    `cmd:"" help:"Print the version."`
	Completion completionCommand `cmd:"" help:"Print a script that completes commands in your shell."`
	Help       helpCommand       `cmd:"" help:"Explain a command."`

	ShowVersion kong.VersionFlag `name:"version" hidden:""`
}

// exitStatus ends the command with a status, after all has been said.
type exitStatus int

func (e exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

const usageStatus = 2

func main() {
	parser := newParser()
	args := os.Args[1:]
	if len(args) == 0 {
		args = []string{"help"}
	}
	if args[0] == completeVerb {
		fmt.Print(strings.Join(append(complete(parser.Model.Node, args[1:]), ""), "\n"))
		return
	}
	context, err := parser.Parse(args)
	if err != nil {
		fmt.Fprintf(os.Stderr, "rengine: %v\nSee `%s`.\n", err, helpFor(err))
		os.Exit(usageStatus)
	}
	os.Exit(report(context.Run()))
}

func newParser() *kong.Kong {
	return kong.Must(&cli{},
		kong.Name("rengine"),
		kong.Description("A 3D game engine for Go. Start with: rengine new mygame && rengine run mygame"),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		variables())
}

// variables are named by the help and choices tags of commands.
func variables() kong.Vars {
	return kong.Vars{
		"version":   version(),
		"templates": strings.Join(sdk.Templates(), ","),
		"archives":  "zip,tar.gz",
		"targets":   strings.Join(toolchain.Targets, ","),
	}
}

// helpFor returns the help command nearest to a mistake.
func helpFor(err error) string {
	var words []string
	if mistake, ok := errors.AsType[*kong.ParseError](err); ok && mistake.Context != nil {
		for _, step := range mistake.Context.Path {
			if step.Command != nil {
				words = append(words, step.Command.Name)
			}
		}
	}
	return strings.TrimSpace("rengine help " + strings.Join(words, " "))
}

// report prints err, unless a host has already done so, and returns the status.
func report(err error) int {
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() && exit.Stderr == nil {
		return exit.ExitCode()
	}
	fmt.Fprintln(os.Stderr, "rengine:", err)
	return 1
}

type helpCommand struct {
	Command []string `arg:"" optional:"" help:"The command to explain."`
}

func (c *helpCommand) Run(parser *kong.Kong) error {
	_, err := parser.Parse(append(c.Command, "--help"))
	return err
}

type versionCommand struct{}

func (versionCommand) Run() error {
	fmt.Println(version())
	return nil
}

func version() string {
	return strings.Join(strings.Fields(fmt.Sprintf("rengine %s %s %s %s", sdk.Version, revision, runtime.Version(), toolchain.Here())), " ")
}
