// Package hostbuild generates and compiles the programs that run a project.
// Each host is a module of its own under the project's .rengine folder.
package hostbuild

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"

	"rengine/internal/atomicfile"
	"rengine/internal/project"
	"rengine/internal/sdk"
	"rengine/internal/toolchain"
)

// Kind says where a host's scripts and assets come from.
type Kind string

const (
	Player  Kind = "player"  // interpreted scripts, and the project's folder
	Editor  Kind = "editor"  // the player, with the editor and the plugins' edit parts
	Native  Kind = "native"  // compiled scripts, and the project's folder
	Release Kind = "release" // compiled scripts, and cooked data inside
	Viewer  Kind = "viewer"  // no scripts and no project
)

// Host is one program that can be built for a project.
type Host struct {
	Kind   Kind
	Draws  bool // links the window and Vulkan, and so needs a C compiler
	Target toolchain.Target
}

// Development returns a host for this machine.
func Development(kind Kind, draws bool) Host {
	return Host{Kind: kind, Draws: draws, Target: toolchain.Here()}
}

func (h Host) interprets() bool { return h.Kind == Player || h.Kind == Editor }

func (h Host) name() string {
	name := string(h.Kind)
	if h.Kind == Release && !h.Draws {
		name = "server"
	} else if !h.Draws {
		name += "-headless"
	}
	if h.Target != toolchain.Here() {
		name += "-" + h.Target.OS + "-" + h.Target.Arch
	}
	return name
}

func (h Host) title() string {
	switch {
	case h.Kind == Native:
		return "the scripts"
	case h.Kind == Release && !h.Draws:
		return "the server"
	}
	return "the " + string(h.Kind)
}

// Dir returns the folder of the host's module.
func (h Host) Dir(p *project.Project) string { return p.Work(h.name()) }

// Build brings a development host up to date and returns its executable. It
// holds compiled scripts to the rules that the interpreter holds its own to.
func (h Host) Build(p *project.Project) (string, error) {
	executable, err := h.Compile(p)
	if err != nil || h.Kind != Native {
		return executable, err
	}
	inspection, err := h.Inspect(p)
	if err != nil {
		return "", err
	}
	return executable, inspection.Admit()
}

// Compile is Build without the rules.
func (h Host) Compile(p *project.Project) (string, error) {
	return h.build(p, func(game sources) (map[string][]byte, error) {
		files := map[string][]byte{"main.go": h.developmentMain(p, game)}
		if !h.interprets() {
			return files, nil
		}
		var err error
		files["bindings.go"], err = h.bind(p, game)
		return files, err
	})
}

// build links the files that generate returns, once the host's module is in place.
func (h Host) build(p *project.Project, generate func(sources) (map[string][]byte, error)) (string, error) {
	unlock, err := sdk.Lock(p, h.name())
	if err != nil {
		return "", err
	}
	defer unlock()

	var game sources
	if h.Kind != Viewer {
		if game.scripts, err = readImports(p); err != nil {
			return "", err
		}
	}
	module := moduleFiles(p)
	executable := filepath.Join(h.Dir(p), h.name()+h.Target.Suffix())
	stampFile, stamp := filepath.Join(h.Dir(p), "stamp"), h.stamp(p, module, game)
	// Only the go command can tell whether the project's compiled code has changed.
	if (h.interprets() || h.Kind == Viewer) && !ownDriver(p) && current(stampFile, stamp) {
		return executable, nil
	}
	if os.Remove(stampFile) != nil {
		// The last build did not finish. The go command would take the start of an executable for all of it.
		_ = os.Remove(executable)
	}
	if err := writeFiles(h.Dir(p), module); err != nil {
		return "", err
	}
	if game.plugins, err = h.plugins(p); err != nil {
		return "", err
	}
	files, err := generate(game)
	if err != nil {
		return "", err
	}
	if err := writeFiles(h.Dir(p), files); err != nil {
		return "", err
	}
	if err := h.link(p, executable); err != nil {
		return "", err
	}
	return executable, os.WriteFile(stampFile, []byte(strings.Join(append([]string{stamp, executable}, game.plugins.Dirs()...), "\n")), 0o666)
}

func writeFiles(folder string, files map[string][]byte) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for name, data := range files {
		if path := filepath.Join(folder, name); !holds(path, data) {
			// Another command may be reading the module: only builds take the lock.
			if err := atomicfile.Write(path, data, 0o644); err != nil {
				return err
			}
		}
	}
	return nil
}

func holds(path string, data []byte) bool {
	found, err := os.ReadFile(path)
	return err == nil && bytes.Equal(found, data)
}
