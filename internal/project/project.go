// Package project reads a game's folder: its rengine.json, its go.mod and the
// names of its source files. It writes nothing.
package project

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"
	"golang.org/x/mod/modfile"

	"rengine/internal/textfile"
)

// Project is a game's folder, as it was when opened.
type Project struct {
	Config
	Dir    string // absolute
	Module *modfile.File
}

// Open reads the project whose folder is, or holds, dir.
func Open(dir string) (*Project, error) {
	root, err := findRoot(dir)
	if err != nil {
		return nil, err
	}
	p := &Project{Dir: root}
	file := Shown(p.Path(ConfigFile))
	text, err := textfile.Read(file, maxConfigSize)
	if err != nil {
		return nil, err
	}
	if p.Config, err = ParseConfig(file, text, DefaultConfig(filepath.Base(root))); err != nil {
		return nil, err
	}
	if p.Module, err = ReadModule(Shown(p.Path("go.mod"))); err != nil {
		return nil, err
	}
	return p, nil
}

func findRoot(dir string) (string, error) {
	start, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	info, err := os.Stat(start)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("there is no folder %s; `rengine new` makes a project", dir)
	case err != nil:
		return "", err
	case !info.IsDir():
		start = filepath.Dir(start)
	}
	for root := start; ; root = filepath.Dir(root) {
		if _, err := os.Stat(filepath.Join(root, ConfigFile)); err == nil {
			return filepath.EvalSymlinks(root)
		}
		if root == filepath.Dir(root) {
			return "", fmt.Errorf("%s is not a rengine project: it has no %s; name a project's folder, or make one with `rengine new`", start, ConfigFile)
		}
	}
}

// ReadModule reads a go.mod that has a module line.
func ReadModule(file string) (*modfile.File, error) {
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is missing: restore it, or copy it from a new project", file)
	}
	if err != nil {
		return nil, err
	}
	if strings.HasPrefix(string(data), "\ufeff") {
		return nil, fmt.Errorf("%s:1: the go command reads no byte order mark; save the file as UTF-8 without one", file)
	}
	module, err := modfile.Parse(file, data, nil)
	if err == nil && module.Module == nil {
		return nil, fmt.Errorf("%s has no module line", file)
	}
	return module, err
}

// Path returns the absolute path of a file in the project.
func (p *Project) Path(elements ...string) string {
	return filepath.Join(p.Dir, filepath.Join(elements...))
}

// Work returns a path under .rengine, which holds only what can be made again.
func (p *Project) Work(elements ...string) string {
	return p.Path(".rengine", filepath.Join(elements...))
}

// ModulePath returns the path of the project's Go module.
func (p *Project) ModulePath() string { return p.Module.Module.Mod.Path }

// ScriptPackage returns the import path of the package that has func Plugin.
func (p *Project) ScriptPackage() string { return p.ModulePath() + "/scripts" }

// Shown returns path as a message should show it: relative to the working
// directory if it lies below.
func Shown(path string) string {
	if here, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
			return relative
		}
	}
	return path
}

// GoFiles lists the module's Go files, without tests, as project paths in order.
func (p *Project) GoFiles() ([]string, error) {
	var files []string
	err := p.walk(".", func(name string, entry fs.DirEntry) error {
		switch {
		case entry.Name()[0] == '_' || entry.Name() == "testdata":
			return skip(entry)
		case entry.IsDir():
			if _, err := os.Stat(p.Path(name, "go.mod")); err == nil || name == "assets" || name == "vendor" {
				return fs.SkipDir
			}
		case strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go"):
			files = append(files, name)
		}
		return nil
	})
	return files, err
}

// Fingerprints returns a hash of the project's code on the given engine, and
// one of its scenes and assets, so that a replay can tell what it was recorded with.
func (p *Project) Fingerprints(engine string) (code, content string, err error) {
	codeFiles, err := p.GoFiles()
	if err != nil {
		return "", "", err
	}
	var contentFiles []string
	for _, folder := range []string{"assets", "scenes"} {
		err := p.walk(folder, func(name string, entry fs.DirEntry) error {
			if entry.Type().IsRegular() {
				contentFiles = append(contentFiles, name)
			}
			return nil
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", "", err
		}
	}
	for _, required := range p.Module.Require {
		if !required.Indirect || slices.Contains(p.Plugins, required.Mod.Path) {
			engine += " " + required.Mod.String()
		}
	}
	if code, err = p.hash(fmt.Sprint(engine, p.Plugins, p.Without), codeFiles); err != nil {
		return "", "", err
	}
	content, err = p.hash(fmt.Sprintf("%s %s", p.Scene, p.Settings), contentFiles)
	return code, content, err
}

func (p *Project) hash(start string, names []string) (string, error) {
	sum := xxh3.New()
	fmt.Fprintln(sum, start)
	for _, name := range names {
		file, err := os.Open(p.Path(name))
		if err != nil {
			return "", err
		}
		size, err := io.Copy(sum, file)
		file.Close()
		if err != nil {
			return "", err
		}
		fmt.Fprintf(sum, "%q %d\n", name, size)
	}
	return fmt.Sprintf("%016x", sum.Sum64()), nil
}

// walk visits what lies below folder, except for hidden names.
func (p *Project) walk(folder string, visit func(name string, entry fs.DirEntry) error) error {
	return fs.WalkDir(os.DirFS(p.Dir), folder, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == folder:
			return err
		case entry.Name()[0] == '.':
			return skip(entry)
		}
		return visit(name, entry)
	})
}

func skip(entry fs.DirEntry) error {
	if entry.IsDir() {
		return fs.SkipDir
	}
	return nil
}
