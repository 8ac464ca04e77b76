// Package source reads and type-checks scripts, and the compiled packages that they import.
//
// It never runs or lowers anything.
package source

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// Package is one type-checked package.
type Package struct {
	Fset  *token.FileSet
	Files []*ast.File
	Types *types.Package
	Info  *types.Info
	// Dir is its folder.
	Dir string
	// Imports are the packages that Files import.
	Imports []*Package
	// Script says that it is interpreted. Otherwise it is compiled into the host, and Files holds
	// only its API, its generic code, and what these need.
	Script bool
	// Reflects says that a compiled package imports reflect, or an encoder built on it.
	Reflects bool
	// Asserts holds the methods of each interface that a compiled package tests values for.
	// It is empty for the standard library.
	Asserts [][]string
	// LocalTypes holds the number that the compiler gives each type declared inside a function, by the place of its name.
	LocalTypes map[token.Pos]int
}

// BodyUses returns what the bodies of the package's functions refer to.
func (p *Package) BodyUses() []types.Object {
	var used []types.Object
	for _, file := range p.Files {
		for _, decl := range file.Decls {
			if function, ok := decl.(*ast.FuncDecl); ok && function.Body != nil {
				for node := range ast.Preorder(function.Body) {
					if ident, ok := node.(*ast.Ident); ok && p.Info.Uses[ident] != nil {
						used = append(used, p.Info.Uses[ident])
					}
				}
			}
		}
	}
	return used
}

// NeedsBinding reports whether an object of a compiled package has a compiled form of its own:
// constants, generics, constraints, aliases, fields and methods have none.
func NeedsBinding(object types.Object) bool {
	if object.Pkg() == nil || object.Parent() != object.Pkg().Scope() {
		return false
	}
	switch object := object.(type) {
	case *types.Var:
		return true
	case *types.Func:
		return object.Signature().TypeParams().Len() == 0
	case *types.TypeName:
		named, ok := object.Type().(*types.Named)
		if !ok || object.IsAlias() || named.TypeParams().Len() > 0 {
			return false
		}
		methods, isInterface := named.Underlying().(*types.Interface)
		return !isInterface || methods.IsMethodSet()
	}
	return false
}

func newInfo() *types.Info {
	return &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Scopes:       map[ast.Node]*types.Scope{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		FileVersions: map[*ast.File]string{},
	}
}

// Diagnostic is one reason why scripts cannot run.
type Diagnostic struct {
	Position token.Position
	Message  string
	// Refused says that the code is valid Go, which cannot be interpreted exactly.
	Refused bool
}

func (d Diagnostic) String() string {
	if d.Position.Filename == "" {
		return d.Message
	}
	return d.Position.String() + ": " + d.Message
}

// Diagnostics is an error of one or more lines.
type Diagnostics []Diagnostic

func (d Diagnostics) Error() string {
	lines := make([]string, len(d))
	for i := range d {
		lines[i] = d[i].String()
	}
	return strings.Join(lines, "\n")
}

// Refused reports whether all of them are refusals.
func (d Diagnostics) Refused() bool {
	return len(d) > 0 && !slices.ContainsFunc(d, func(one Diagnostic) bool { return !one.Refused })
}

// Err returns nil if there are none, and otherwise them in source order without repeats.
func (d Diagnostics) Err() error {
	if len(d) == 0 {
		return nil
	}
	slices.SortStableFunc(d, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Position.Filename, b.Position.Filename), cmp.Compare(a.Position.Offset, b.Position.Offset))
	})
	return slices.Compact(d)
}

// importer adapts a function to types.Importer.
type importer func(path string) (*types.Package, error)

func (f importer) Import(path string) (*types.Package, error) { return f(path) }
