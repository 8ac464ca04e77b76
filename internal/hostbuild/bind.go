package hostbuild

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"rengine/internal/interp/bindgen"
	"rengine/internal/project"
	"rengine/internal/toolchain"
	"rengine/stdlib/symbols"
)

const bindingsFunc = "projectBindings"

// unbound lists the imports that a player has no bindings for of its own.
func (i imports) unbound() []string {
	bound := map[string]bool{"C": true, "unsafe": true} // these the interpreter refuses by name
	for _, pkg := range symbols.All() {
		bound[pkg.Path] = true
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(i.outside)), func(path string) bool { return bound[path] })
}

// bind returns the bindings for a project's own dependencies. Plugins are bound
// before any script imports them, so that one can start to while the game runs.
func (h Host) bind(p *project.Project, game sources) ([]byte, error) {
	dependencies := game.scripts.unbound()
	for _, plugin := range game.plugins.Outside() {
		if !slices.Contains(dependencies, plugin.Package) {
			dependencies = append(dependencies, plugin.Package)
		}
	}
	source := []byte("package main\n\nimport \"rengine/stdlib/symbols\"\n\nfunc " + bindingsFunc + "() []symbols.Package { return nil }\n")
	if len(dependencies) > 0 {
		var err error
		source, err = bindgen.Generate(bindgen.Config{Dir: h.Dir(p), Env: toolchain.HostEnv(), Imports: dependencies, Package: "main", Func: bindingsFunc})
		if err != nil {
			message := err.Error()
			for _, path := range dependencies {
				if cause, found := strings.CutPrefix(message, "binding "+path+": "); found && game.scripts.outside[path].Line > 0 {
					message = fmt.Sprintf("%s: %s", game.scripts.outside[path], cause)
				}
			}
			return nil, h.explain(p, message)
		}
	}
	return source, nil
}
