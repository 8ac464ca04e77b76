// Package plugintool does the work of `rengine plugin`: it makes plugin modules, publishes
// them, and adds them to projects. Modules are fetched and resolved by the go command alone,
// and no command goes through a shell.
package plugintool

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"

	"rengine/internal/pluginset"
	"rengine/internal/project"
	"rengine/internal/sdk"
	"rengine/internal/toolchain"
)

// Module is the folder of a plugin that is being written. Like a project, it keeps the engine in .rengine/sdk.
type Module struct{ *project.Project }

// Find returns the folder of the plugin module that is or holds dir, or "" if a project or another module is nearer.
func Find(dir string) string {
	dir, err := filepath.Abs(dir)
	if err != nil || !exists(dir) {
		return ""
	}
	for ; !exists(filepath.Join(dir, project.ConfigFile)) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if exists(filepath.Join(dir, "go.mod")) {
			if pluginset.DeclaresPlugin(dir) {
				return dir
			}
			break
		}
	}
	return ""
}

// Open reads the plugin module that is or holds dir, and restores the engine's source in it.
func Open(dir string) (Module, error) {
	root := Find(dir)
	if root == "" {
		absolute, _ := filepath.Abs(dir)
		return Module{}, fmt.Errorf("%s is not a plugin's folder, which has a go.mod and a func Plugin(app *engine.App); `rengine plugin new` makes one", absolute)
	}
	root, err := filepath.EvalSymlinks(root)
	if err != nil {
		return Module{}, err
	}
	m := Module{&project.Project{Dir: root}}
	if m.Module, err = project.ReadModule(project.Shown(m.Path("go.mod"))); err != nil {
		return Module{}, err
	}
	if err := sdk.CheckEngine(m.Module, m.ModulePath()); err != nil {
		return Module{}, err
	}
	return m, sdk.Restore(m.Project)
}

// Examples returns the folders of the projects in a plugin's module.
func (m Module) Examples() (dirs []string) {
	for _, parent := range []string{m.Dir, m.Path("examples")} {
		entries, _ := os.ReadDir(parent)
		for _, entry := range entries {
			if dir := filepath.Join(parent, entry.Name()); exists(filepath.Join(dir, project.ConfigFile)) {
				dirs = append(dirs, dir)
			}
		}
	}
	return dirs
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// output runs a program in dir and returns what it prints. Its error is what the program said.
func output(dir string, env []string, name string, args ...string) (string, error) {
	command := exec.Command(name, args...)
	var messages strings.Builder
	command.Dir, command.Stderr = dir, &messages
	command.Env = append(command.Environ(), env...)
	printed, err := command.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", map[string]toolchain.Need{"go": toolchain.Go, "git": toolchain.Git}[name].Check()
	} else if err != nil {
		return string(printed), errors.New(cmp.Or(withoutProgress(messages.String()), err.Error()))
	}
	return strings.TrimRight(string(printed), "\n"), nil
}

func withoutProgress(messages string) string {
	var kept strings.Builder
	for line := range strings.Lines(messages) {
		if !strings.HasPrefix(line, "go: downloading ") && !strings.HasPrefix(line, "# ") {
			kept.WriteString(line)
		}
	}
	return strings.TrimSpace(kept.String())
}

// goIn runs a go command that may update go.mod and go.sum.
func goIn(dir string, args ...string) (string, error) {
	return output(dir, toolchain.HostEnv(), "go", args...)
}

// isFolder reports whether a replacement is a local one.
func isFolder(replace *modfile.Replace) bool { return replace.New.Version == "" }
