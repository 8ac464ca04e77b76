package source

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Library reads compiled packages from their source, each once. It needs no build cache,
// and runs the go command only to find a package that it has not yet been told of.
type Library struct {
	dir      string
	env      []string
	goroot   string
	fset     *token.FileSet
	places   map[string]place
	packages map[string]*Package
	tasks    map[string]*task
}

// place is where a package outside the standard library is.
type place struct{ dir, name, goVersion string }

// NewLibrary returns a library of what can be imported in dir. Env adds to the go command's environment.
func NewLibrary(dir string, env []string) *Library {
	return &Library{
		dir: dir, env: env, fset: token.NewFileSet(),
		places: map[string]place{}, packages: map[string]*Package{}, tasks: map[string]*task{},
	}
}

func (l *Library) goCommand(args ...string) (string, error) {
	var stderr bytes.Buffer
	command := exec.Command("go", args...)
	command.Dir, command.Env, command.Stderr = l.dir, append(os.Environ(), l.env...), &stderr
	out, err := command.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("scripts are checked against Go's own source, and there is no go command on the PATH: install Go from https://go.dev/dl")
	}
	if err != nil {
		return "", fmt.Errorf("go %s: %w: %s", args[0], err, strings.TrimSpace(stderr.String()))
	}
	return strings.TrimSpace(string(out)), nil
}

func (l *Library) findGoroot() (err error) {
	if l.goroot == "" {
		l.goroot, err = l.goCommand("env", "GOROOT")
	}
	return err
}

// Standard reports whether an import path is in the standard library.
func (l *Library) Standard(path string) bool {
	if first, _, _ := strings.Cut(path, "/"); strings.Contains(first, ".") || l.findGoroot() != nil {
		return false
	}
	info, err := os.Stat(filepath.Join(l.goroot, "src", path))
	return err == nil && info.IsDir()
}

// Find looks up several packages with at most one go command.
func (l *Library) Find(paths ...string) error {
	if err := l.findGoroot(); err != nil {
		return err
	}
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return l.places[path].dir != "" || l.Standard(path) })
	if len(paths) == 0 {
		return nil
	}
	const format = "{{if not .Standard}}{{.ImportPath}}\t{{.Name}}\t{{with .Module}}{{.GoVersion}}{{end}}\t{{.Dir}}{{end}}"
	out, err := l.goCommand(append([]string{"list", "-e", "-deps", "-f", format, "--"}, paths...)...)
	for line := range strings.Lines(out) {
		if fields := strings.SplitN(strings.TrimRight(line, "\r\n"), "\t", 4); len(fields) == 4 {
			l.places[fields[0]] = place{dir: fields[3], name: fields[1], goVersion: fields[2]}
		}
	}
	return err
}

// Import returns a compiled package.
func (l *Library) Import(path string) (*Package, error) {
	if pkg := l.packages[path]; pkg != nil {
		return pkg, nil
	}
	if err := l.Find(path); err != nil {
		return nil, err
	}
	where := l.places[path]
	if l.Standard(path) {
		where = place{dir: filepath.Join(l.goroot, "src", path)}
	}
	if where.dir == "" {
		return nil, fmt.Errorf("no module that the project requires provides %s", path)
	}
	return l.read(path, where)
}

func (l *Library) read(path string, where place) (*Package, error) {
	context := build.Default
	context.GOROOT, context.CgoEnabled = l.goroot, where.name != ""
	listing, err := context.ImportDir(where.dir, 0)
	if err != nil {
		return nil, err
	}
	pkg := &Package{Fset: l.fset, Dir: where.dir, Info: newInfo()}
	pkg.Reflects = slices.ContainsFunc(listing.Imports, func(imported string) bool {
		return imported == "reflect" || imported == "encoding/json" || imported == "encoding/gob" || imported == "encoding/xml"
	})
	for _, name := range append(listing.GoFiles, listing.CgoFiles...) {
		file, err := parser.ParseFile(l.fset, filepath.Join(where.dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		pkg.Files = append(pkg.Files, file)
	}
	if where.name != "" {
		pkg.Asserts = assertedMethods(pkg.Files)
	}
	pkg.LocalTypes = numberLocalTypes(pkg.Files)
	prune(pkg.Files, l.packageName)
	if err := l.check(path, pkg, where); err != nil {
		return nil, err
	}
	l.packages[path] = pkg
	return pkg, nil
}

// packageName returns the name by which an import is known, without reading the package.
func (l *Library) packageName(path string) string {
	if name := l.places[path].name; name != "" {
		return name
	}
	path = strings.TrimSuffix(path, "/v2")
	return path[strings.LastIndexByte(path, '/')+1:]
}

func (l *Library) check(path string, pkg *Package, where place) (first error) {
	config := types.Config{
		FakeImportC: true,
		Importer: importer(func(path string) (*types.Package, error) {
			if path == "unsafe" {
				return types.Unsafe, nil
			}
			if where.name == "" && !l.Standard(path) {
				path = "vendor/" + path
			}
			imported, err := l.Import(path)
			if err != nil {
				return nil, err
			}
			pkg.Imports = append(pkg.Imports, imported)
			return imported.Types, nil
		}),
		Error: func(err error) {
			// Pruning leaves functions without bodies and imports without uses, which are soft errors.
			if problem := (types.Error{}); first == nil && (!errors.As(err, &problem) || !problem.Soft) {
				first = err
			}
		},
	}
	if where.goVersion != "" {
		config.GoVersion = "go" + where.goVersion
	}
	pkg.Types, _ = config.Check(path, l.fset, pkg.Files, pkg.Info)
	pkg.Info.InitOrder = nil // The host has initialised its variables.
	if !slices.ContainsFunc(pkg.Files, hasBodies) {
		pkg.Files, pkg.Info = nil, nil
	}
	return first
}

func hasBodies(file *ast.File) bool {
	return slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
		function, ok := decl.(*ast.FuncDecl)
		return ok && function.Body != nil
	})
}
