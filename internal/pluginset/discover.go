package pluginset

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"rengine/internal/builtin"
)

// listed is a package as `go list` describes it.
type listed struct {
	ImportPath, Name, Dir string
	Imports, Deps         []string
	Error                 *struct{ Err string }
	Module                *struct {
		Path, Version string
		Replace       *struct{ Version string }
	}
}

// Discover describes the plugins with the given module paths, each after the plugins that it imports.
func Discover(modules []string, dir string, env []string) (Set, error) {
	if len(modules) == 0 {
		return nil, nil
	}
	packages, err := list(modules, dir, env)
	if err != nil {
		return nil, err
	}
	var set Set
	for _, pkg := range packages {
		asked, isRoot := slices.Contains(modules, pkg.ImportPath), pkg.Module != nil && pkg.Module.Path == pkg.ImportPath
		switch {
		case asked && pkg.Error != nil:
			return nil, fmt.Errorf("the plugin %s cannot be loaded: %s", pkg.ImportPath, pkg.Error.Err)
		case isRoot && slices.Contains(pkg.Imports, "rengine/engine") && DeclaresPlugin(pkg.Dir):
			set = append(set, describe(pkg))
		case asked:
			return nil, NotAPlugin(pkg.ImportPath)
		}
	}
	return set, nil
}

// NotAPlugin is the error for a module that lacks what makes one.
func NotAPlugin(module string) error {
	return fmt.Errorf("%s is not a rengine plugin: the package at the root of a plugin's module declares func Plugin(app *engine.App)", module)
}

func list(patterns []string, dir string, env []string) ([]listed, error) {
	command := exec.Command("go", append([]string{"list", "-e", "-deps", "-json=ImportPath,Name,Dir,Imports,Deps,Error,Module", "--"}, patterns...)...)
	var messages strings.Builder
	command.Dir, command.Stderr = dir, &messages
	command.Env = append(command.Environ(), env...)
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("cannot list the project's plugins: %s", strings.TrimSpace(messages.String()+"\n"+err.Error()))
	}
	var packages []listed
	for decoder := json.NewDecoder(bytes.NewReader(output)); ; {
		var pkg listed
		if err := decoder.Decode(&pkg); errors.Is(err, io.EOF) {
			return packages, nil
		} else if err != nil {
			return nil, err
		}
		packages = append(packages, pkg)
	}
}

func describe(pkg listed) Plugin {
	optional := func(folder string) string {
		if DeclaresPlugin(filepath.Join(pkg.Dir, folder)) {
			return part(pkg.ImportPath + "/" + folder)
		}
		return ""
	}
	return Plugin{
		Row:     builtin.Row{Name: pkg.Name, Driver: optional("driver"), When: builtin.Windowed, View: optional("view"), Edit: optional("edit")},
		Package: pkg.ImportPath, Version: pkg.Module.Version, Dir: pkg.Dir, imports: pkg.Deps,
		Local: pkg.Module.Replace != nil && pkg.Module.Replace.Version == "",
	}
}

// DeclaresPlugin reports whether the package in a folder has a function Plugin of one *App, on any system.
func DeclaresPlugin(folder string) bool {
	pkg, _ := build.ImportDir(folder, 0)
	for _, name := range slices.Concat(pkg.GoFiles, pkg.CgoFiles, pkg.IgnoredGoFiles) {
		syntax, _ := parser.ParseFile(token.NewFileSet(), filepath.Join(folder, name), nil, parser.SkipObjectResolution)
		if syntax != nil && syntax.Name.Name != "main" && !strings.HasSuffix(name, "_test.go") && slices.ContainsFunc(syntax.Decls, isPlugin) {
			return true
		}
	}
	return false
}

func isPlugin(declaration ast.Decl) bool {
	function, ok := declaration.(*ast.FuncDecl)
	if !ok || function.Recv != nil || function.Name.Name != "Plugin" || function.Type.Params.NumFields() != 1 || function.Type.Results.NumFields() != 0 {
		return false
	}
	_, pointer := function.Type.Params.List[0].Type.(*ast.StarExpr)
	return pointer
}
