package workbench

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"rengine/engine"
	"rengine/internal/editor/document"
	"rengine/internal/jsonedit"
	"rengine/internal/project"
)

// Settings returns rengine.json, with its unsaved edits.
func (w *Workbench) Settings() (project.Config, error) {
	file, err := w.Store.Open(project.ConfigFile)
	if err != nil {
		return project.Config{}, err
	}
	return w.parseSettings(file.Content().String())
}

func (w *Workbench) parseSettings(text string) (project.Config, error) {
	return project.ParseConfig(project.ConfigFile, strings.TrimPrefix(text, "\ufeff"), project.DefaultConfig(filepath.Base(w.host.Dir)))
}

// SetSetting changes one value of rengine.json in the open step of undo, and no other byte. Nil removes it.
func (w *Workbench) SetSetting(value any, path ...string) error {
	file, err := w.Store.Open(project.ConfigFile)
	if err != nil {
		return err
	}
	text, layout := file.Content().String(), jsonedit.Layout{Newline: "\n", Indent: "  ", Tall: 2}
	if strings.Contains(text, "\r\n") {
		layout.Newline = "\r\n"
	}
	path = spelt(text, path)
	if value == nil {
		text, err = jsonedit.Delete(text, path)
	} else {
		text, err = jsonedit.Set(text, path, encodeSetting(value), layout)
	}
	if err == nil {
		_, err = w.parseSettings(text)
	}
	if err == nil {
		w.Store.Label("Change Settings")
		w.Store.Edit(file, document.Text(text))
	}
	return err
}

// spelt returns a path in the letter case that the file has. An action's name is exact.
func spelt(text string, path []string) []string {
	path = slices.Clone(path)
	object, _ := jsonedit.Parse(text)
	for depth := 0; object != nil && depth < len(path) && (depth == 0 || !strings.EqualFold(path[0], "input")); depth++ {
		for _, member := range object.Items {
			if strings.EqualFold(member.Key, path[depth]) {
				path[depth] = member.Key
			}
		}
		object = object.Member(path[depth])
	}
	return path
}

func encodeSetting(value any) string {
	switch value := value.(type) {
	case string:
		return jsonedit.Quote(value)
	case []engine.Binding:
		var keys []string
		for _, binding := range value {
			keys = append(keys, jsonedit.Quote(binding.String()))
		}
		return "[" + strings.Join(keys, ", ") + "]"
	}
	text, _ := json.Marshal(value) // a number or a bool
	return string(text)
}

// Action is an input action and its keys.
type Action struct {
	Name     string
	Bindings []engine.Binding
	// Own is true if rengine.json gives the keys, in place of the scripts.
	Own bool
}

// Actions returns the actions of the scripts and the settings, by name.
func (w *Workbench) Actions(config project.Config) (actions []Action) {
	app := w.Stage.App()
	if app.SetProjectBindings(config.Input) != nil {
		return nil // the settings were checked when they were read
	}
	for _, name := range app.Actions() {
		_, own := config.Input[name]
		actions = append(actions, Action{name, slices.Clone(app.Bindings(name)), own})
	}
	return actions
}

// Bind gives an action its keys in the settings.
func (w *Workbench) Bind(action string, bindings []engine.Binding) {
	w.Store.Begin("Change Keys")
	w.Report(w.SetSetting(bindings, "input", action))
	w.Store.Seal()
}
