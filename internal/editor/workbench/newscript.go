package workbench

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"strings"
	"unicode"
)

const scriptTemplate = `package %[1]s

import (
	"rengine/engine"
	"rengine/engine/fmath"
)

// %[2]s is a component. Its fields show in the inspector, with their comments as tooltips.
type %[2]s struct {
	// Speed is in degrees a second.
	Speed float32 ` + "`" + `rengine:"default=90,min=-720,max=720"` + "`" + `
}

// add%[2]s is called by Plugin.
func add%[2]s(app *engine.App) {
	engine.Component[%[2]s](app)
	app.AddSystem(engine.FixedUpdate, engine.Each2(update%[2]s))
}

// update%[2]s runs in every tick, for each entity that has both components.
func update%[2]s(t *engine.Tick, self %[2]s, at *engine.Transform) {
	at.RotateY(fmath.Radians(self.Speed) * t.Delta)
}
`

// pluginSite is the end of the scripts' function Plugin.
type pluginSite struct {
	file, pkg, app string
	offset         int // of its closing brace
}

// NewScript writes a file with a component and a system, has Plugin add them, and opens it.
func (w *Workbench) NewScript(name string) error {
	name = typeName(name)
	if !token.IsIdentifier(name) || !token.IsExported(name) {
		return errors.New("the name must start with a letter that has a capital, and hold only letters and digits, as Spinner does")
	}
	site, err := w.findPlugin(name, "add"+name, "update"+name)
	if err != nil {
		return err
	}
	caller, err := w.Scripts.load(site.file)
	if err != nil {
		return err
	}
	file := "scripts/" + strings.ReplaceAll(strings.ToLower(name), "_", "") + ".go" // _test and _linux would mean something
	if err := w.Store.Create(file, fmt.Appendf(nil, scriptTemplate, site.pkg, name)); err != nil {
		return err
	}
	call := fmt.Sprintf("\tadd%s(%s)\n", name, site.app)
	if !strings.HasSuffix(caller.Text()[:site.offset], "\n") {
		call = "\n" + call
	}
	caller.MoveTo(site.offset, false)
	caller.Paste(call)
	w.Scripts.Commit(caller)
	w.Assets.forget()
	return errors.Join(w.Store.Save(caller.File), w.Scripts.Open(file))
}

// typeName makes "moving platform" MovingPlatform.
func typeName(text string) (name string) {
	for word := range strings.FieldsSeq(strings.TrimSuffix(strings.TrimSpace(text), ".go")) {
		letters := []rune(word)
		letters[0] = unicode.ToUpper(letters[0])
		name += string(letters)
	}
	return name
}

// findPlugin also makes sure that the package declares none of some names.
func (w *Workbench) findPlugin(fresh ...string) (site pluginSite, err error) {
	w.Scripts.follow()
	w.Assets.forget()
	for _, entry := range w.Assets.List("scripts") {
		if entry.Folder || path.Ext(entry.Path) != ".go" || strings.HasSuffix(entry.Path, "_test.go") {
			continue
		}
		source, err := w.Store.Read(entry.Path)
		if err != nil {
			return site, err
		}
		files := token.NewFileSet()
		syntax, err := parser.ParseFile(files, entry.Path, source, 0)
		if err != nil {
			return site, fmt.Errorf("mend the scripts first: %w", err)
		}
		for _, name := range fresh {
			if syntax.Scope.Lookup(name) != nil { // a file's own declarations need no type checker
				return site, fmt.Errorf("%s declares %s already; choose another name", entry.Path, name)
			}
		}
		for _, declaration := range syntax.Decls {
			f, ok := declaration.(*ast.FuncDecl)
			if ok && f.Name.Name == "Plugin" && f.Recv == nil && f.Body != nil && f.Type.Params.NumFields() == 1 && len(f.Type.Params.List[0].Names) == 1 {
				site = pluginSite{entry.Path, syntax.Name.Name, f.Type.Params.List[0].Names[0].Name, files.Position(f.Body.Rbrace).Offset}
			}
		}
	}
	if site.file == "" || site.app == "_" {
		return site, errors.New("the folder scripts must declare func Plugin(app *engine.App)")
	}
	return site, nil
}
