package analysis

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"testing"
	"time"

	"golang.org/x/tools/go/packages"
)

func parsed(t testing.TB, patterns ...string) (*token.FileSet, []Package, []*packages.Package) {
	fset := token.NewFileSet()
	loaded, err := packages.Load(&packages.Config{Fset: fset, Mode: packages.LoadSyntax}, patterns...)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("loading %v: %v", patterns, err)
	}
	var all []Package
	for _, pkg := range loaded {
		all = append(all, Package{pkg.Types, pkg.TypesInfo, pkg.Syntax})
	}
	return fset, all, loaded
}

// The standard library has every form of syntax, and a panic here would end a running game.
func TestEveryRuleCopesWithTheStandardLibrary(t *testing.T) {
	fset, all, _ := parsed(t, "go/types", "text/template", "slices", "maps", "iter", "math/big", "math/rand/v2", "sync", "image/color")
	c := &checker{program: index(fset, all), options: Options{Portable: true}}
	for _, b := range c.reach(c.functions) {
		c.checkSources(b)
		if b.role == running {
			c.checkState(b, nil)
		}
	}
	found := map[Rule]bool{}
	for _, finding := range c.findings {
		found[finding.Rule] = true
	}
	for _, rule := range []Rule{State, MapRange, Math, Goroutine, Fusion, FloatToInt} {
		if !found[rule] {
			t.Errorf("nothing breaks the rule %s", rule)
		}
	}
}

// Each function here doubles the paths through a tree, so a tracer that followed them all would never end.
func TestFunctionsThatWalkATreeAreTracedOnce(t *testing.T) {
	const count = 60
	source := "package tree\ntype node struct{ left, right *node; n int }\nvar top *node\nfunc bump() { walk0().n++ }\n"
	for i := range count {
		source += fmt.Sprintf("func walk%d() *node { if top == nil { return walk%d().left }; return walk%[2]d().right }\n", i, i+1)
	}
	source += fmt.Sprintf("func walk%d() *node { return top }\nfunc bumpNear() { walk%d().n++ }\n", count, count-2)
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "tree.go", source, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg := Package{Files: []*ast.File{file}, Info: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{},
		Uses: map[*ast.Ident]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
	}}
	if pkg.Types, err = new(types.Config).Check("tree", fset, pkg.Files, pkg.Info); err != nil {
		t.Fatal(err)
	}
	var changed []string
	index(fset, []Package{pkg}).eachChange(file, func(at ast.Expr, _ place) { changed = append(changed, types.ExprString(at)) })
	if !slices.Contains(changed, "walk58().n") {
		t.Errorf("got changes at %v", changed)
	}
}

// BenchmarkCheck reports the analyser's time as a multiple of the type checker's, which every reload pays anyway.
func BenchmarkCheck(b *testing.B) {
	fset, all, loaded := parsed(b, "./testdata/script")
	config := types.Config{Importer: imports(loaded[0].Imports)}
	var ours, theirs time.Duration
	for b.Loop() {
		start := time.Now()
		Check(fset, all, Options{})
		middle := time.Now()
		info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
		if _, err := config.Check("script", fset, all[0].Files, info); err != nil {
			b.Fatal(err)
		}
		ours, theirs = ours+middle.Sub(start), theirs+time.Since(middle)
	}
	b.ReportMetric(float64(ours)/float64(b.N), "ns/op")
	b.ReportMetric(float64(ours)/float64(theirs), "x-typecheck")
}

type imports map[string]*packages.Package

func (i imports) Import(path string) (*types.Package, error) { return i[path].Types, nil }
