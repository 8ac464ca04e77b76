package main

import (
	"fmt"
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
	// A repository from the start means that scenes merge well from the start.
	if !c.NoGit && exec.Command("git", "-C", c.Dir, "rev-parse", "--git-dir").Run() != nil {
		_ = exec.Command("git", "-C", c.Dir, "init", "--quiet").Run() // git is optional
	}
	p, err := openProject(c.Dir)
	if err != nil {
		return err
	}
	// Opening the assets lists them in assets.sum, by which later moves are followed.
	assets, err := cook.Open(p.Dir, nil)
	if err != nil {
		return err
	}
	defer assets.Close()
	fmt.Printf("Made %s. Play it, and edit its scripts while it runs:\n\n  rengine run %s\n", c.Dir, shellWord(c.Dir))
	return nil
}

// openProject reads a project and restores what git does not keep of it.
func openProject(dir string) (*project.Project, error) {
	p, err := project.Open(dir)
	if err != nil {
		return nil, err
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
