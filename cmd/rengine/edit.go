package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"

	"rengine/internal/hostbuild"
	"rengine/internal/toolchain"
)

type editCommand struct {
	projectArgument
}

func (c *editCommand) Run() error {
	p, err := openProject(c.Dir)
	if err != nil {
		return err
	}
	if toolchain.Display() != nil {
		return errors.New("the editor needs a display, and DISPLAY is not set")
	}
	if err := toolchain.EditorRuns(); err != nil {
		return err
	}
	self, err := ownPath()
	if err != nil {
		return err
	}
	executable, err := hostbuild.Development(hostbuild.Editor, true).Build(p)
	if err != nil {
		return err
	}
	return become(executable, p.Dir, self)
}

// ownPath keeps a symbolic link, which outlasts an upgrade that removes its target.
func ownPath() (string, error) {
	if path, err := exec.LookPath(os.Args[0]); err == nil {
		return filepath.Abs(path)
	}
	return os.Executable()
}
