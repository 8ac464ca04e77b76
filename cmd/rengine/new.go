package main

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"

	"rengine/internal/cook"
	"rengine/internal/project"
	"rengine/internal/scenemerge"
	"rengine/internal/sdk"
)

type newCommand struct {
	Dir      string `arg:"" help:"A new or empty folder."`
	Template string `default:"starter" placeholder:"NAME" choices:"templates" help:"The starter to copy: ${templates}."`
	NoGit    bool   `help:"Do not make the folder a git repository."`
}

func (c *newCommand) Run() error {
	if err := sdk.Create(c.Dir, c.Template); err != nil {
		return err
	}
	if !c.NoGit {
		initGit(c.Dir)
	}
	if err := prepare(c.Dir); err != nil {
		return err
	}
	fmt.Printf("Made %s. Play it, and edit its scripts while it runs:\n\n  rengine run %s\n", c.Dir, shellWord(c.Dir))
	return nil
}

// initGit makes a repository, unless dir is in one, so that scenes merge well from the start.
func initGit(dir string) {
	if exec.Command("git", "-C", dir, "rev-parse", "--git-dir").Run() != nil {
		_ = exec.Command("git", "-C", dir, "init", "--quiet").Run() // git is optional
	}
}

// prepare finishes a new project. Opening its assets lists them in assets.sum, by which later moves are followed.
func prepare(dir string) error {
	p, err := openProject(dir)
	if err != nil {
		return err
	}
	assets, err := cook.Open(p.Dir, nil)
	if err != nil {
		return err
	}
	return assets.Close()
}

// openProject reads a project, upgrades it if it is old, and restores what git does not keep of it.
func openProject(dir string) (*project.Project, error) {
	p, err := project.Open(dir)
	if err != nil {
		return nil, err
	}
	if from, err := sdk.Upgrade(p); err != nil {
		return nil, err
	} else if from != "" {
		fmt.Fprintf(os.Stderr, "Upgraded the project from rengine %s to %s, in rengine.json, go.mod and go.sum.\n", from, sdk.Version)
	}
	if err := sdk.Restore(p); err != nil {
		return nil, err
	}
	_ = scenemerge.Install(p.Dir) // without the driver, git merges scenes as text
	return p, nil
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./:+-]+$`)

// shellWord quotes a path for a command that the user will paste.
func shellWord(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	switch {
	case plainWord.MatchString(path):
		return path
	case runtime.GOOS == "windows":
		return `"` + path + `"`
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
