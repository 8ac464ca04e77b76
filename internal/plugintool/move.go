package plugintool

import (
	"fmt"
	"go/build"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"

	"rengine/internal/pluginset"
	"rengine/internal/project"
	"rengine/internal/sdk"
)

// movePackage adds to a new module's files a copy of a project's script package, with all below
// it, and returns the package's name. Only the paths by which its parts import each other change.
func movePackage(from, modulePath string, files map[string][]byte) (name string, err error) {
	p, err := project.Open(from)
	if err != nil {
		return "", err
	}
	dir, err := filepath.Abs(from)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return "", err
	}
	pkg, _ := build.ImportDir(dir, 0)
	folder, _ := filepath.Rel(p.Dir, dir)
	if folder == "." || !pluginset.DeclaresPlugin(dir) {
		return "", fmt.Errorf("%s must be a folder in a project whose package declares func Plugin(app *engine.App)", from)
	}
	old := path.Join(p.ModulePath(), filepath.ToSlash(folder))
	err = fs.WalkDir(os.DirFS(dir), ".", func(file string, entry fs.DirEntry, err error) error {
		source := filepath.Join(dir, file)
		if err != nil || entry.IsDir() || source == p.Path(linkFile) {
			return err
		}
		if files[file], err = os.ReadFile(source); err == nil && strings.HasSuffix(file, ".go") && !strings.Contains(file, "testdata/") {
			files[file], err = redirectImports(project.Shown(source), files[file], p.ModulePath(), old, modulePath)
		}
		return err
	})
	if err != nil {
		return "", err
	}
	return pkg.Name, inheritRequirements(p, files)
}

func redirectImports(file string, source []byte, projectModule, from, to string) ([]byte, error) {
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, file, source, parser.ImportsOnly)
	if err != nil {
		return nil, err
	}
	for _, spec := range slices.Backward(syntax.Imports) {
		imported, _ := strconv.Unquote(spec.Path.Value)
		start := fset.Position(spec.Path.Pos())
		switch {
		case strings.HasPrefix(imported+"/", from+"/"):
			source = slices.Concat(source[:start.Offset], []byte(strconv.Quote(to+imported[len(from):])), source[start.Offset+len(spec.Path.Value):])
		case strings.HasPrefix(imported+"/", projectModule+"/"):
			return nil, fmt.Errorf("%s: a plugin cannot import the project's package %s; move that below this one, or make it a plugin first", start, imported)
		}
	}
	return source, nil
}

// inheritRequirements has the new module require what the project does and the copied code imports.
func inheritRequirements(p *project.Project, files map[string][]byte) error {
	module, err := modfile.Parse("go.mod", files["go.mod"], nil)
	if err != nil {
		return err
	}
	for _, required := range p.Module.Require {
		imported := false
		for name, data := range files {
			imported = imported || strings.HasSuffix(name, ".go") && strings.Contains(string(data), `"`+required.Mod.Path)
		}
		if (imported || required.Indirect) && sdk.Required(module, required.Mod.Path) == "" && required.Mod.Path != module.Module.Mod.Path {
			module.AddNewRequire(required.Mod.Path, required.Mod.Version, required.Indirect)
			if sums, err := os.ReadFile(p.Path("go.sum")); err == nil {
				files["go.sum"] = sdk.MergeSums(files["go.sum"], sums)
			}
		}
	}
	files["go.mod"] = modfile.Format(module.Syntax)
	return nil
}
