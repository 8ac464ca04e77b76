package source

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
)

// module is the Go module whose packages are interpreted. Its path is empty if there is no go.mod.
type module struct {
	dir, path, goVersion string
}

// findModule looks for a go.mod in dir and above it, and returns dir's import path as well.
func findModule(dir string) (found module, importPath string, err error) {
	for inner := "."; ; dir = filepath.Join(dir, "..") {
		name := filepath.Join(dir, "go.mod")
		data, err := os.ReadFile(name)
		if err == nil {
			found, err = parseModule(name, data)
			return found, path.Join(found.path, inner), err
		}
		absolute, _ := filepath.Abs(dir)
		if !errors.Is(err, fs.ErrNotExist) || filepath.Dir(absolute) == absolute {
			return module{}, "main", nil
		}
		inner = path.Join(filepath.Base(absolute), inner)
	}
}

func parseModule(name string, data []byte) (module, error) {
	file, err := modfile.ParseLax(name, bytes.TrimPrefix(data, []byte("\uFEFF")), nil)
	if err != nil {
		return module{}, err
	}
	if file.Module == nil {
		return module{}, fmt.Errorf("%s has no module line", name)
	}
	found := module{dir: filepath.Dir(name), path: file.Module.Mod.Path, goVersion: "go1.16"} // as the go command assumes
	if file.Go != nil {
		found.goVersion = "go" + file.Go.Version
	}
	return found, nil
}

// folder returns where one of the module's packages is, or "" if the path is not one of them.
func (m module) folder(importPath string) string {
	inner, ok := strings.CutPrefix(importPath+"/", m.path+"/")
	if m.path == "" || !ok {
		return ""
	}
	for nested := path.Clean(inner); nested != "."; nested = path.Dir(nested) {
		if _, err := os.Stat(filepath.Join(m.dir, nested, "go.mod")); err == nil {
			return ""
		}
	}
	return filepath.Join(m.dir, inner)
}

// mayImport applies Go's rule for folders named internal.
func mayImport(from, imported string) bool {
	end := strings.LastIndex("/"+imported+"/", "/internal/")
	return end < 0 || end > 0 && strings.HasPrefix(from+"/", imported[:end])
}
