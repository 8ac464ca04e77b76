// Package hostbuild generates and compiles the programs that run a project.
// Each host is a module of its own under the project's .rengine folder.
package hostbuild

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/zeebo/xxh3"

	"rengine/internal/atomicfile"
	"rengine/internal/project"
	"rengine/internal/sdk"
	"rengine/internal/toolchain"
)

// Kind says where a host's scripts and assets come from.
type Kind string

const (
	Player  Kind = "player"  // interpreted scripts, and the project's folder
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
	return h.build(p, map[string][]byte{"main.go": h.developmentMain(p)})
}

func (h Host) build(p *project.Project, files map[string][]byte) (string, error) {
	unlock, err := sdk.Lock(p, h.name())
	if err != nil {
		return "", err
	}
	defer unlock()

	var scripts imports
	if h.Kind != Viewer {
		if scripts, err = readImports(p); err != nil {
			return "", err
		}
	}
	localModules := addModule(p, files)
	executable := filepath.Join(h.Dir(p), h.name()+h.Target.Suffix())
	stampFile, stamp := filepath.Join(h.Dir(p), "stamp"), h.stamp(files, scripts.unbound())
	// Only the go command can tell whether compiled scripts, or a module in a
	// local folder, have changed.
	if (h.Kind == Player || h.Kind == Viewer) && !localModules && holds(stampFile, stamp) {
		if _, err := os.Stat(executable); err == nil {
			return executable, nil
		}
	}
	_ = os.Remove(stampFile)
	if err := writeFiles(h.Dir(p), files); err != nil {
		return "", err
	}
	if h.Kind == Player {
		if err := h.bind(p, scripts); err != nil {
			return "", err
		}
	}
	if err := h.link(p, executable); err != nil {
		return "", err
	}
	return executable, os.WriteFile(stampFile, stamp, 0o666)
}

func addModule(p *project.Project, files map[string][]byte) (localModules bool) {
	sums, _ := os.ReadFile(p.Path("go.sum")) // a project may have none
	files["go.sum"] = slices.Concat(sdk.Sums(), sums)
	files["go.mod"], localModules = hostModule(p)
	return localModules
}

// stamp sums up all that a host without compiled scripts is built from.
func (h Host) stamp(files map[string][]byte, dependencies []string) []byte {
	sum := xxh3.New()
	env, flags := h.settings()
	fmt.Fprintln(sum, sdk.Hash(), env, flags, dependencies)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintln(sum, name, xxh3.Hash(files[name]))
	}
	for _, name := range []string{"GOFLAGS", "GOEXPERIMENT", "GOTOOLCHAIN", "CC", "CGO_CFLAGS", "CGO_LDFLAGS"} {
		fmt.Fprintln(sum, os.Getenv(name))
	}
	// A stat tells of a new Go sooner than running it would.
	if path, err := exec.LookPath("go"); err == nil {
		if info, err := os.Stat(path); err == nil {
			fmt.Fprintln(sum, path, info.Size(), info.ModTime().UnixNano())
		}
	}
	return fmt.Appendf(nil, "%016x\n", sum.Sum64())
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
