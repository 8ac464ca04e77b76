package source

import (
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Program is a package with all the packages of its module that it imports.
type Program struct {
	Fset *token.FileSet
	// Scripts are in the order of initialisation. The last is the package that was asked for.
	Scripts []*Package
	// Dirs are the folders that were read, or would have been.
	Dirs []string
}

// scriptBase keeps the positions of scripts apart from those of the library, which outlive them.
const scriptBase = 1 << 30

// Load reads and checks the package in a folder, or the one file at path. Bound says which packages are
// compiled into the host. If the error is Diagnostics, the program has at least its Dirs.
func Load(path string, library *Library, bound func(importPath string) bool) (*Program, error) {
	dir, only := path, ""
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if !info.IsDir() {
		dir, only = filepath.Dir(path), filepath.Base(path)
	}
	mod, importPath, err := findModule(dir)
	if err != nil {
		return nil, err
	}
	l := &loader{Program: Program{Fset: token.NewFileSet()}, library: library, bound: bound, module: mod, scripts: map[string]*script{}}
	l.Fset.AddFile("", scriptBase, 0)
	root := l.parse(importPath, dir, only, token.NoPos)
	if len(l.problems) == 0 {
		if err := library.Find(l.compiled...); err != nil {
			return nil, err
		}
		l.checkInOrder(root)
	}
	if len(l.problems) == 0 {
		l.sortForInit()
	}
	l.Fset.AddExistingFiles(slices.Collect(library.fset.Iterate)...)
	return &l.Program, l.problems.Err()
}

type loader struct {
	Program
	library  *Library
	bound    func(string) bool
	module   module
	scripts  map[string]*script
	compiled []string
	problems Diagnostics
}

type script struct {
	Package
	path    string
	needs   []*script
	parsing bool
}

func (l *loader) report(pos token.Pos, refused bool, format string, args ...any) {
	l.problems = append(l.problems, Diagnostic{l.Fset.Position(pos), Advise(fmt.Sprintf(format, args...)), refused})
}

func (l *loader) parse(path, dir, only string, importedAt token.Pos) *script {
	if known := l.scripts[path]; known != nil {
		if known.parsing {
			l.report(importedAt, false, "import cycle not allowed: %s imports itself by way of this line", path)
		}
		return known
	}
	s := &script{Package: Package{Fset: l.Fset, Dir: dir, Info: newInfo(), Script: true}, path: path, parsing: true}
	l.scripts[path], l.Dirs = s, append(l.Dirs, dir)
	names, err := goFiles(dir, only)
	if err != nil {
		l.report(importedAt, false, "%v", err)
	}
	for _, name := range names {
		file, err := parser.ParseFile(l.Fset, filepath.Join(dir, name), nil, parser.ParseComments|parser.SkipObjectResolution)
		if list := (scanner.ErrorList{}); errors.As(err, &list) {
			for _, problem := range list {
				l.problems = append(l.problems, Diagnostic{Position: problem.Pos, Message: problem.Msg})
			}
		} else if err != nil {
			l.report(importedAt, false, "%v", err)
		} else {
			s.Files = append(s.Files, file)
			for _, spec := range file.Imports {
				l.follow(s, spec)
			}
		}
	}
	s.parsing, s.LocalTypes = false, numberLocalTypes(s.Files)
	return s
}

// goFiles lists the files that the go command would build.
func goFiles(dir, only string) ([]string, error) {
	if only != "" {
		return []string{only}, nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			continue
		}
		// A file that cannot be matched is left for the parser, whose errors have positions.
		if matches, err := build.Default.MatchFile(dir, name); matches || err != nil {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("no Go files to build in %s (their names must end in .go, in small letters)", dir)
	}
	return names, nil
}

// refusedImports says what to do instead.
var refusedImports = map[string]string{
	"C":       "scripts cannot use cgo: move this code to a plugin",
	"unsafe":  "scripts cannot use unsafe: move this code to a plugin",
	"reflect": "scripts cannot use reflect, which cannot see their types: use generics or a type switch, or move this code to a plugin",
	"embed":   "scripts cannot embed files: load the file as an asset, or move this code to a plugin",
}

func (l *loader) follow(from *script, spec *ast.ImportSpec) {
	path, _ := strconv.Unquote(spec.Path.Value)
	first, _, _ := strings.Cut(path, "/")
	switch pos := spec.Path.Pos(); {
	case refusedImports[path] != "":
		l.report(pos, true, "%s", refusedImports[path])
	case !mayImport(from.path, path):
		l.report(pos, false, "use of internal package %s not allowed", path)
	case l.bound(path):
		l.compiled = append(l.compiled, path)
	case l.module.folder(path) != "":
		from.needs = append(from.needs, l.parse(path, l.module.folder(path), "", pos))
	case l.library.findGoroot() != nil:
		l.report(pos, false, "%v", l.library.findGoroot())
	case l.library.Standard(path) || first == "rengine" || strings.Contains(strings.TrimLeft(first, "."), "."):
		l.report(pos, true, "package %s is not compiled into this program: in a project, start `rengine run` or the editor again to add it", path)
	default:
		l.report(pos, false, "package %s is neither in the standard library nor in this module", path)
	}
}

// checkInOrder checks each package after those that it imports.
func (l *loader) checkInOrder(root *script) {
	var waiting []*script
	for _, s := range l.scripts {
		waiting = append(waiting, s)
	}
	slices.SortFunc(waiting, func(a, b *script) int { return strings.Compare(a.path, b.path) })
	for root.Types == nil && len(l.problems) == 0 {
		next := slices.IndexFunc(waiting, func(s *script) bool {
			return !slices.ContainsFunc(s.needs, func(needed *script) bool { return needed.Types == nil })
		})
		l.check(waiting[next], waiting[next] == root)
		waiting = slices.Delete(waiting, next, next+1)
	}
}

func (l *loader) check(s *script, root bool) {
	config := types.Config{
		GoVersion: l.module.goVersion,
		Sizes:     types.SizesFor("gc", build.Default.GOARCH),
		Importer: importer(func(path string) (_ *types.Package, err error) {
			var imported *Package
			if other := l.scripts[path]; other != nil {
				imported = &other.Package
			} else if imported, err = l.library.Import(path); err != nil {
				return nil, err
			}
			s.Imports = append(s.Imports, imported)
			return imported.Types, nil
		}),
		Error: func(err error) {
			var problem types.Error
			if errors.As(err, &problem) && strings.HasPrefix(problem.Msg, "\t") && len(l.problems) > 0 {
				l.problems[len(l.problems)-1].Message += "\n\t" + l.Fset.Position(problem.Pos).String() + ": " + problem.Msg[1:]
			} else {
				l.report(problem.Pos, false, "%s", problem.Msg)
			}
		},
	}
	path := s.path
	if root && s.Files[0].Name.Name == "main" {
		path = "main"
	}
	s.Types, _ = config.Check(path, l.Fset, s.Files, s.Info)
	l.Scripts = append(l.Scripts, &s.Package)
}
