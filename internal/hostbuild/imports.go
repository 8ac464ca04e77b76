package hostbuild

import (
	"fmt"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"rengine/internal/project"
)

// scriptImports lists the project's own packages that make up its scripts, and
// the packages from outside the project that those import.
func scriptImports(p *project.Project) (own, outside []string, err error) {
	files, err := p.GoFiles()
	if err != nil {
		return nil, nil, err
	}
	packages := map[string][]string{}
	for _, file := range files {
		name := path.Join(p.ModulePath(), path.Dir(file))
		packages[name] = append(packages[name], file)
	}
	if packages[p.ScriptPackage()] == nil {
		return nil, nil, fmt.Errorf("%s has no Go files; it needs one with func Plugin(app *engine.App)", project.Shown(p.Path("scripts")))
	}
	own = []string{p.ScriptPackage()}
	for i := 0; i < len(own); i++ {
		for _, file := range packages[own[i]] {
			for _, imported := range importsOf(p.Path(file)) {
				if packages[imported] != nil && !slices.Contains(own, imported) {
					own = append(own, imported)
				} else if !owns(p, imported) {
					outside = append(outside, imported)
				}
			}
		}
	}
	slices.Sort(outside)
	return own, slices.Compact(outside), nil
}

// owns reports whether a package could only come from the project's module.
func owns(p *project.Project, imported string) bool {
	within := func(module string) bool { return strings.HasPrefix(imported+"/", module+"/") }
	for _, required := range p.Module.Require {
		if within(required.Mod.Path) {
			return false
		}
	}
	return within(p.ModulePath())
}

// importsOf ignores errors, which the script loader and the compiler report.
func importsOf(file string) []string {
	syntax, _ := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
	if syntax == nil {
		return nil
	}
	var imports []string
	for _, spec := range syntax.Imports {
		if imported, err := strconv.Unquote(spec.Path.Value); err == nil {
			imports = append(imports, imported)
		}
	}
	return imports
}
