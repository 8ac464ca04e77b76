package hostbuild

import (
	"fmt"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"rengine/internal/project"
)

// outsideImports lists the packages of other modules, the engine and the
// standard library that the project's scripts import, directly or through the
// project's own packages.
func outsideImports(p *project.Project) ([]string, error) {
	files, err := p.GoFiles()
	if err != nil {
		return nil, err
	}
	packages := map[string][]string{}
	for _, file := range files {
		name := path.Join(p.ModulePath(), path.Dir(file))
		packages[name] = append(packages[name], file)
	}
	if packages[p.ScriptPackage()] == nil {
		return nil, fmt.Errorf("%s has no Go files; it needs one with func Plugin(app *engine.App)", project.Shown(p.Path("scripts")))
	}
	outside := map[string]bool{}
	for queue := []string{p.ScriptPackage()}; len(queue) > 0; queue = queue[1:] {
		for _, file := range packages[queue[0]] {
			for _, imported := range importsOf(p.Path(file)) {
				if packages[imported] != nil {
					queue = append(queue, imported)
				} else if !owns(p, imported) {
					outside[imported] = true
				}
			}
		}
		if packages[queue[0]] != nil {
			packages[queue[0]] = []string{} // seen
		}
	}
	return slices.Sorted(maps.Keys(outside)), nil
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
