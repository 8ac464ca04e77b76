package plugintool

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"go/format"
	"go/token"
	"go/types"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"rengine/internal/builtin"
	"rengine/internal/hostbuild"
	"rengine/internal/project"
	"rengine/internal/sdk"
)

// templates end in .tmpl. Those named plugin are the sample code.
//
//go:embed template
var templates embed.FS

// Plan describes a plugin to make.
type Plan struct {
	Module string
	Name   string // of the package; by default from the module's path
	From   string // the folder of a script package to copy, in place of the sample code
}

// New makes a plugin's module in dir, which must be absent or empty.
func New(dir string, plan Plan) error {
	if err := module.CheckPath(plan.Module); err != nil {
		return fmt.Errorf("%w; a plugin's module is named like example.com/you/patrol", err)
	}
	files := sdk.ModuleFiles(plan.Module)
	if plan.From != "" {
		moved, err := movePackage(plan.From, plan.Module, files)
		if err != nil {
			return err
		}
		if plan.Name != "" && plan.Name != moved {
			return fmt.Errorf("%s is package %s, and under another name its components would be lost to scenes; leave out --name", plan.From, moved)
		}
		plan.Name = moved
	}
	plan.Name = cmp.Or(plan.Name, packageName(plan.Module))
	if err := checkName(plan.Name); err != nil {
		return err
	}
	if err := plan.addTemplates(files); err != nil {
		return err
	}
	if err := plan.addExampleModule(files); err != nil {
		return err
	}
	files[".gitignore"] = []byte(".rengine/\n/example/dist/\n")
	return sdk.WriteNew(dir, files)
}

var notInName = regexp.MustCompile(`^(rengine|go)[-_.]|[-_.](rengine|go|git)$|[^a-z0-9]`)

// packageName is "daynight" for "example.com/you/rengine-day-night/v2".
func packageName(modulePath string) string {
	prefix, _, _ := module.SplitPathVersion(modulePath)
	return notInName.ReplaceAllString(strings.ToLower(path.Base(prefix)), "")
}

func checkName(name string) error {
	engine := append(builtin.Names(), strings.Fields("engine ecs asset scene animation fmath editor enginetest testing main init app")...)
	switch {
	case !token.IsIdentifier(name) || name == "_" || strings.HasSuffix(name, "_test") || strings.HasPrefix(name, "_") || types.Universe.Lookup(name) != nil:
		return fmt.Errorf("%q cannot name a Go package; choose a name with --name", name)
	case slices.Contains(engine, name):
		return fmt.Errorf("the engine uses the name %s, so a plugin cannot; choose another with --name", name)
	}
	return nil
}

func (p Plan) addTemplates(files map[string][]byte) error {
	return fs.WalkDir(templates, "template", func(source string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || p.From != "" && strings.HasPrefix(entry.Name(), "plugin") {
			return err
		}
		var text bytes.Buffer
		if err := template.Must(template.ParseFS(templates, source)).Execute(&text, p); err != nil {
			return err
		}
		name, data := strings.TrimSuffix(strings.TrimPrefix(source, "template/"), ".tmpl"), text.Bytes()
		if strings.HasSuffix(name, ".go") {
			data, err = format.Source(data)
		}
		if files[name] == nil {
			files[name] = data
		}
		return err
	})
}

// addExampleModule makes the example a project that has added the plugin's folder.
func (p Plan) addExampleModule(files map[string][]byte) error {
	example, err := modfile.Parse("go.mod", files["go.mod"], nil)
	if err != nil {
		return err
	}
	// These return no error.
	_ = example.AddModuleStmt("example")
	_ = example.AddRequire(p.Module, hostbuild.AnyVersion(p.Module))
	_ = example.AddReplace(p.Module, "", "../", "")
	config := project.DefaultConfig(p.Name + " example")
	config.Engine, config.Plugins = sdk.Version, []string{p.Module}
	files["example/go.mod"], files["example/go.sum"] = modfile.Format(example.Syntax), files["go.sum"]
	files["example/"+project.ConfigFile] = config.Encode()
	return nil
}
