package hostbuild

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"rengine/internal/pluginset"
	"rengine/internal/project"
	"rengine/internal/sdk"
	"rengine/internal/toolchain"
)

// stamp sums up all that a host without compiled scripts is built from.
func (h Host) stamp(p *project.Project, files map[string][]byte, game sources) string {
	sum := xxh3.New()
	env, flags := h.settings(p)
	fmt.Fprintln(sum, sdk.Hash(), env, flags, game.scripts.unbound(), p.Plugins, p.Without, p.Drivers)
	fmt.Fprintf(sum, "%s\n", h.developmentMain(p, sources{game.scripts, pluginset.Builtin()}))
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintln(sum, name, xxh3.Hash(files[name]))
	}
	for _, name := range []string{"GOFLAGS", "GOEXPERIMENT", "GOTOOLCHAIN", "CC", "CGO_CFLAGS", "CGO_LDFLAGS"} {
		fmt.Fprintln(sum, toolchain.Setting(name))
	}
	describeLocalModules(sum, p)
	// A stat tells of a new Go sooner than running it would.
	if path, err := exec.LookPath("go"); err == nil {
		if info, err := os.Stat(path); err == nil {
			fmt.Fprintln(sum, path, info.Size(), info.ModTime().UnixNano())
		}
	}
	return fmt.Sprintf("%016x", sum.Sum64())
}

// describeLocalModules lists the files of each module that go.mod finds in a folder, with their times.
func describeLocalModules(w io.Writer, p *project.Project) {
	for _, replaced := range p.Module.Replace {
		root := replaced.New.Path
		if replaced.New.Version != "" || replaced.Old.Path == "rengine" {
			continue
		} else if !filepath.IsAbs(root) {
			root = p.Path(root)
		}
		_ = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || name == "." {
				return nil // the go command will say what is wrong
			}
			if entry.IsDir() {
				if _, err := os.Stat(filepath.Join(root, name, "go.mod")); err == nil || strings.HasPrefix(entry.Name(), ".") {
					return fs.SkipDir
				}
			} else if info, err := os.Stat(filepath.Join(root, name)); err == nil {
				fmt.Fprintln(w, name, info.Size(), info.ModTime().UnixNano())
			}
			return nil
		})
	}
}

// ownDriver reports whether the project's own code is compiled into every host.
func ownDriver(p *project.Project) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(p.Drivers)), func(driver string) bool { return within(p.ModulePath(), driver) })
}

// current reports whether a stamp file has this stamp, and all the paths that follow it exist.
func current(file, stamp string) bool {
	text, _ := os.ReadFile(file)
	lines := strings.Split(string(text), "\n")
	return len(lines) > 1 && lines[0] == stamp && !slices.ContainsFunc(lines[1:], func(path string) bool {
		_, err := os.Stat(path)
		return err != nil
	})
}
