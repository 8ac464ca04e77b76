package source

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
)

// Go initialises, again and again, the first package by import path whose imports are all done.
// Compiled packages take part: of two scripts, the one that also imports strings may have to wait.
// The linker leaves out packages in and below which there is nothing to run, so none waits for those.

// task is a package that has something to run, or imports one that has.
type task struct {
	symbol string // by which the linker sorts
	needs  []*task
}

// newTask returns nil for a package that the linker leaves out.
func newTask(path string, needs []*task, files func() []*ast.File) *task {
	needs = slices.DeleteFunc(needs, func(t *task) bool { return t == nil })
	if len(needs) == 0 && !slices.ContainsFunc(files(), runsAtStart) {
		return nil
	}
	return &task{path + "..inittask", needs}
}

// runsAtStart reports whether a file has an init function, or a variable that takes a call or a map to set.
func runsAtStart(file *ast.File) (runs bool) {
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			runs = runs || node.Recv == nil && node.Name.Name == "init"
			return false
		case *ast.FuncLit:
			return false
		case *ast.GenDecl:
			return node.Tok == token.VAR
		case *ast.CallExpr:
			runs = true
		case *ast.CompositeLit:
			_, isMap := node.Type.(*ast.MapType)
			runs = runs || isMap
		}
		return !runs
	})
	return runs
}

// task returns the task of a compiled package.
func (l *Library) task(path string) *task {
	if known, ok := l.tasks[path]; ok {
		return known
	}
	context, dir := build.Default, l.places[path].dir
	context.GOROOT, context.CgoEnabled = l.goroot, dir != ""
	if dir == "" {
		dir = filepath.Join(l.goroot, "src", path)
	}
	listing, _ := context.ImportDir(dir, 0) // "C" has no folder, and so an empty listing.
	var needs []*task
	for _, imported := range listing.Imports {
		if l.places[path].dir == "" && !l.Standard(imported) {
			imported = "vendor/" + imported
		}
		needs = append(needs, l.task(imported))
	}
	l.tasks[path] = newTask(path, needs, func() (files []*ast.File) {
		for _, name := range listing.GoFiles {
			if file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, name), nil, parser.SkipObjectResolution); err == nil {
				files = append(files, file)
			}
		}
		return files
	})
	return l.tasks[path]
}

// sortForInit takes Scripts from any order in which imports come first to that of a compiled program.
func (l *loader) sortForInit() {
	others := l.Scripts[:len(l.Scripts)-1]
	if len(others) < 2 {
		return
	}
	tasks, root := map[*Package]*task{}, &task{}
	for _, pkg := range others {
		var needs []*task
		for _, imported := range pkg.Imports {
			if imported.Script {
				needs = append(needs, tasks[imported])
			} else {
				needs = append(needs, l.library.task(imported.Types.Path()))
			}
		}
		if tasks[pkg] = newTask(pkg.Types.Path(), needs, func() []*ast.File { return pkg.Files }); tasks[pkg] != nil {
			root.needs = append(root.needs, tasks[pkg])
		}
	}
	turns := root.turns()
	slices.SortStableFunc(others, func(a, b *Package) int { return turns[tasks[a]] - turns[tasks[b]] })
}

// turns numbers from 1, in the order in which they run, a task and all that it needs.
func (root *task) turns() map[*task]int {
	turns, waiting := map[*task]int{root: 0}, []*task{root}
	for i := 0; i < len(waiting); i++ {
		for _, needed := range waiting[i].needs {
			if _, listed := turns[needed]; !listed {
				turns[needed], waiting = 0, append(waiting, needed)
			}
		}
	}
	slices.SortFunc(waiting, func(a, b *task) int { return strings.Compare(a.symbol, b.symbol) })
	for turn := 1; len(waiting) > 0; turn++ {
		next := slices.IndexFunc(waiting, func(t *task) bool {
			return !slices.ContainsFunc(t.needs, func(needed *task) bool { return turns[needed] == 0 })
		})
		turns[waiting[next]] = turn
		waiting = slices.Delete(waiting, next, next+1)
	}
	return turns
}
