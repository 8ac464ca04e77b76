package hostbuild

import (
	"fmt"
	"go/build"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"

	"rengine/internal/project"
)

// imports is what the import clauses of a project's scripts say.
type imports struct {
	own     []string                  // the project's packages that make up the scripts
	outside map[string]token.Position // all others that those import, each with a place
}

// readImports ignores syntax errors, which the interpreter and the compiler report.
func readImports(p *project.Project) (imports, error) {
	files, err := p.GoFiles()
	if err != nil {
		return imports{}, err
	}
	packages := map[string][]string{}
	for _, file := range files {
		name := path.Join(p.ModulePath(), path.Dir(file))
		packages[name] = append(packages[name], project.Shown(p.Path(file)))
	}
	if packages[p.ScriptPackage()] == nil {
		return imports{}, fmt.Errorf("%s has no Go files; it needs one with func Plugin(app *engine.App)", project.Shown(p.Path("scripts")))
	}
	found := imports{[]string{p.ScriptPackage()}, map[string]token.Position{}}
	fset := token.NewFileSet()
	for i := 0; i < len(found.own); i++ {
		for _, file := range packages[found.own[i]] {
			syntax, _ := parser.ParseFile(fset, file, nil, parser.ImportsOnly)
			if built, _ := build.Default.MatchFile(filepath.Split(file)); syntax == nil || !built {
				continue
			}
			if syntax.Name.Name == "main" {
				return imports{}, fmt.Errorf("%s: scripts are imported by the game, so their package cannot be main; call it game", fset.Position(syntax.Name.Pos()))
			}
			for _, spec := range syntax.Imports {
				imported, _ := strconv.Unquote(spec.Path.Value)
				switch {
				case packages[imported] != nil:
					if !slices.Contains(found.own, imported) {
						found.own = append(found.own, imported)
					}
				case required(p, imported):
					found.outside[imported] = fset.Position(spec.Path.Pos())
				case within(p.ModulePath(), imported): // a folder that does not exist
				case isStandard(imported):
					found.outside[imported] = fset.Position(spec.Path.Pos())
				default:
					// The host's go command would fetch the latest version, and no file would record which.
					return imports{}, fmt.Errorf("%s: go.mod requires no module with the package %s; in the project's folder, run: go get %[2]s", fset.Position(spec.Path.Pos()), imported)
				}
			}
		}
	}
	return found, nil
}

func required(p *project.Project, imported string) bool {
	return slices.ContainsFunc(p.Module.Require, func(r *modfile.Require) bool { return within(r.Mod.Path, imported) })
}

func within(module, imported string) bool { return strings.HasPrefix(imported+"/", module+"/") }

func isStandard(imported string) bool {
	first, _, _ := strings.Cut(imported, "/")
	return !strings.Contains(first, ".")
}
