package lower

import (
	"fmt"
	"go/ast"
	"go/types"
	"strings"

	"rengine/internal/interp/source"
)

const noGoroutines = "scripts cannot start goroutines, which would make each run differ: " +
	"spread the work over ticks, or move it to a plugin"

// screen refuses what can be seen in the syntax, whether or not it is ever reached.
func (l *lowerer) screen(pkg *source.Package) {
	for _, file := range pkg.Files {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if strings.HasPrefix(comment.Text, "//go:debug ") {
					l.report(comment.Pos(), "scripts cannot change the runtime with //go:debug: set GODEBUG in the environment")
				}
			}
		}
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.GoStmt:
				l.report(node.Pos(), noGoroutines)
			case *ast.Ident:
				if object := pkg.Info.Uses[node]; object != nil && !l.isScript(object.Pkg()) && !l.available(object) {
					l.report(node.Pos(), fmt.Sprintf("%s.%s is not available to scripts, since it needs goroutines or "+
						"looks inside the program: to wait, count ticks in a component; otherwise move this code to a plugin", object.Pkg().Name(), object.Name()))
				}
			}
		}
	}
}

// available reports whether scripts may name an object of a compiled package.
func (l *lowerer) available(object types.Object) bool {
	if !source.NeedsBinding(object) {
		return true
	}
	bound, name := l.bindings.Package(object.Pkg().Path()), object.Name()
	return bound != nil && (bound.Funcs[name] != nil || bound.Vars[name] != nil || bound.Types[name] != nil)
}
