package analysis

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
)

// registrars are the generic functions whose first type argument becomes simulation data.
var registrars = map[string]string{
	enginePath + ".Component":    "component",
	enginePath + ".Resource":     "resource",
	enginePath + ".Event":        "event",
	enginePath + "/ecs.Register": "component",
}

// checkComponents reports simulation data that is not plain, at the field that makes it so.
func (c *checker) checkComponents() {
	for _, pkg := range c.packages {
		names := slices.SortedFunc(maps.Keys(pkg.Info.Instances), func(a, b *ast.Ident) int { return cmp.Compare(a.Pos(), b.Pos()) })
		for _, name := range names {
			if function, ok := pkg.Info.Uses[name].(*types.Func); ok && registrars[fullName(function)] != "" {
				data := pkg.Info.Instances[name].TypeArgs.At(0)
				what := "the " + registrars[fullName(function)] + " " + shortName(data)
				c.checkPlain(data, what, "", name.Pos(), map[types.Type]bool{})
			}
		}
	}
}

func (c *checker) checkPlain(t types.Type, what, path string, at token.Pos, seen map[types.Type]bool) {
	if _, generic := types.Unalias(t).(*types.TypeParam); generic {
		return
	}
	if name := types.TypeString(t, nil); name == "rengine/internal/schema.Link" || name == enginePath+".Link" && c.options.Plugin { // it leads to an engine.State
		return
	}
	refuse := func(kind, fix string) {
		message := fmt.Sprintf("%s holds %s (%s), which no hash or snapshot can follow", what, kind, shortName(t))
		if path != "" {
			message = fmt.Sprintf("%s holds %s in %s (%s), which no hash or snapshot can follow", what, kind, path[1:], shortName(t))
		}
		c.report(nil, at, Component, message, fix)
	}
	switch underlying := t.Underlying().(type) {
	case *types.Pointer:
		refuse("a pointer", "hold the value itself, or an engine.Entity")
	case *types.Map:
		refuse("a map", "use a slice")
	case *types.Signature:
		refuse("a function", "use an enum and a switch")
	case *types.Interface:
		refuse("an interface", "use an enum and a switch")
	case *types.Chan:
		refuse("a channel", "send events with engine.Sender")
	case interface{ Elem() types.Type }:
		if !seen[t] {
			seen[t] = true
			c.checkPlain(underlying.Elem(), what, path, at, seen)
		}
	case *types.Struct:
		for field := range underlying.Fields() {
			where := at
			if slices.ContainsFunc(c.packages, func(p Package) bool { return p.Types == field.Pkg() }) {
				where = field.Pos()
			}
			if field.Name() != "_" {
				c.checkPlain(field.Type(), what, path+"."+field.Name(), where, seen)
			}
		}
	}
}
