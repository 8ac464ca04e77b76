package hostbuild

import (
	"slices"

	"rengine/internal/interp/bindgen"
	"rengine/internal/project"
	"rengine/internal/toolchain"
	"rengine/stdlib/symbols"
)

const bindingsFunc = "projectBindings"

// unbound returns those of the scripts' imports that every player does not
// already have bindings for.
func unbound(imports []string) []string {
	bound := map[string]bool{"C": true, "unsafe": true} // these the interpreter refuses by name
	for _, pkg := range symbols.All() {
		bound[pkg.Path] = true
	}
	return slices.DeleteFunc(imports, func(path string) bool { return bound[path] })
}

// bind writes the bindings for a project's own dependencies into its player.
func (h Host) bind(p *project.Project, dependencies []string) error {
	source := []byte("package main\n\nimport \"rengine/stdlib/symbols\"\n\nfunc " + bindingsFunc + "() []symbols.Package { return nil }\n")
	if len(dependencies) > 0 {
		var err error
		source, err = bindgen.Generate(bindgen.Config{Dir: h.Dir(p), Env: toolchain.HostEnv(), Imports: dependencies, Package: "main", Func: bindingsFunc})
		if err != nil {
			return h.explain(p, err.Error())
		}
	}
	return writeFiles(h.Dir(p), map[string][]byte{"bindings.go": source})
}
