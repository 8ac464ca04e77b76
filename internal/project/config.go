package project

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"rengine/engine"
)

const (
	// ConfigFile is the file that makes a folder a project.
	ConfigFile = "rengine.json"

	// EngineVersion is the version of this engine.
	EngineVersion = "0.1.0"

	configVersion = 1
	maxConfigSize = 1 << 20
	maxWindowSide = 16384
)

// Config is the content of rengine.json.
type Config struct {
	Version int    `json:"version"`
	Engine  string `json:"engine,omitempty"` // the version of the newest rengine that has opened the project
	Name    string `json:"name"`
	Scene   string `json:"scene"` // loaded at the start; "" for none
	Window  Window `json:"window"`
	// Input has, by an action's name, the keys that it has in place of those that code gave it.
	Input map[string][]string `json:"input,omitempty"`

	// Plugins are the module paths of outside plugins. go.mod has their versions.
	Plugins []string `json:"plugins,omitempty"`
	// Without names plugins that no host links.
	Without []string `json:"without,omitempty"`
	// Dormant names removed plugins whose components scenes still hold.
	Dormant []string `json:"dormant,omitempty"`
	// Drivers has, by a plugin's name, the import path of a package to link in place of its driver; "" for none.
	Drivers map[string]string `json:"drivers,omitempty"`
	// Settings has, by a resource's name, the fields that it starts with, written as in a scene.
	Settings map[string]json.RawMessage `json:"settings,omitempty"`
	Release  Release                    `json:"release,omitzero"`

	withSettings string
}

// SettingsText returns the file as it was read if it has Settings, so that their mistakes can be placed.
func (c Config) SettingsText() string { return c.withSettings }

// Release describes the game as it is shipped.
type Release struct {
	Version   string `json:"version,omitempty"` // the game's own, such as 1.2.0
	Publisher string `json:"publisher,omitempty"`
	Icon      string `json:"icon,omitempty"` // a square PNG in the project
	// Keep has patterns for assets to pack although nothing names them.
	Keep []string `json:"keep,omitempty"`
}

// Absent names the packages whose components scenes may hold though the game lacks them.
func (c Config) Absent() []string { return slices.Concat(c.Without, c.Dormant) }

// Window describes the game's window, and so the size of screenshots.
type Window struct {
	Title  string `json:"title,omitempty"` // the project's name if empty
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

// DefaultConfig returns the settings that rengine.json may leave out.
func DefaultConfig(name string) Config {
	return Config{Version: configVersion, Name: name, Scene: "scenes/main.rscene", Window: Window{Width: 1280, Height: 720}}
}

// Title returns the title of the game's window.
func (c Config) Title() string { return cmp.Or(c.Window.Title, c.Name) }

// Encode returns c as the text of rengine.json.
func (c Config) Encode() []byte {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(c) // strings and numbers always encode
	return []byte(text.String())
}

// ParseConfig reads text over the settings in c. file is for errors.
func ParseConfig(file, text string, c Config) (Config, error) {
	fail := func(offset int, format string, args ...any) (Config, error) {
		return Config{}, fmt.Errorf("%s:%s: %s", file, position(text, offset), fmt.Sprintf(format, args...))
	}
	// The version comes first, since a later one may have other settings.
	var header struct {
		Version int
		Engine  string
	}
	err := json.Unmarshal([]byte(text), &header)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fail(int(syntax.Offset)-1, "%s", explainSyntax(text, syntax))
	}
	if header.Version > configVersion {
		return fail(keyOffset(text, "version"), "the project is of version %d and this rengine reads up to %d; install a newer rengine", header.Version, configVersion)
	}
	if semver.Compare("v"+header.Engine, "v"+EngineVersion) > 0 {
		return fail(keyOffset(text, "engine"), "the project needs rengine %s, and this is %s; install the newer rengine", header.Engine, EngineVersion)
	}
	if key, offset := repeatedKey(text); key != "" {
		return fail(offset, "%s is set twice", strconv.Quote(key))
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&c)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		kinds := map[string]string{"int": "a whole number", "string": "text in quotes", "struct": "an object in { }", "map": "an object in { }", "slice": "a list in [ ]"}
		return fail(int(wrong.Offset)-1, "%s must be %s, not %s", strings.TrimSpace("the setting "+wrong.Field), kinds[wrong.Type.Kind().String()], wrong.Value)
	}
	if err != nil {
		key, _ := strconv.Unquote(strings.TrimPrefix(err.Error(), "json: unknown field "))
		return fail(keyOffset(text, key), "unknown setting %q; there are %s", key, settingNames(reflect.TypeFor[Config]()))
	}
	if len(c.Settings) > 0 {
		c.withSettings = text
	}
	c.Release.Icon = strings.ReplaceAll(c.Release.Icon, `\`, "/")
	if c.Scene != "" {
		c.Scene = path.Clean(strings.ReplaceAll(c.Scene, `\`, "/"))
	}
	if key, problem := c.check(); problem != "" {
		return fail(keyOffset(text, key), "%s %s", key, problem)
	}
	return c, nil
}

func (c Config) check() (key, problem string) {
	sides := fmt.Sprintf("must be from 1 to %d pixels", maxWindowSide)
	switch {
	case c.Version < 1:
		return "version", "must be 1"
	case strings.TrimSpace(c.Name) == "":
		return "name", "is empty"
	case c.Scene != "" && !filepath.IsLocal(c.Scene):
		return "scene", "must be a path inside the project, such as scenes/main.rscene"
	case c.Window.Width < 1 || c.Window.Width > maxWindowSide:
		return "width", sides
	case c.Window.Height < 1 || c.Window.Height > maxWindowSide:
		return "height", sides
	case c.Engine != "" && semver.Canonical("v"+c.Engine) != "v"+c.Engine:
		return "engine", "must be a version of rengine, such as 0.1.0"
	}
	if key, problem := c.checkPlugins(); problem != "" {
		return key, problem
	}
	if key, problem := c.checkInput(); problem != "" {
		return key, problem
	}
	return c.Release.check()
}

func (c Config) checkInput() (key, problem string) {
	for _, action := range slices.Sorted(maps.Keys(c.Input)) {
		if action == "" {
			return "input", "has an action with no name"
		}
		for _, text := range c.Input[action] {
			if _, err := engine.ParseBinding(text); err != nil {
				return action, "cannot be bound: " + err.Error()
			}
		}
	}
	return "", ""
}

func (c Config) checkPlugins() (key, problem string) {
	for i, plugin := range c.Plugins {
		if err := module.CheckImportPath(plugin); err != nil {
			return "plugins", "must hold module paths, without versions: " + err.Error()
		} else if slices.Contains(c.Plugins[:i], plugin) {
			return "plugins", "names " + plugin + " twice"
		}
	}
	for _, driver := range c.Drivers {
		if err := module.CheckImportPath(driver); err != nil && driver != "" {
			return "drivers", "must hold import paths: " + err.Error()
		}
	}
	return "", ""
}

var gameVersion = regexp.MustCompile(`^\d{1,4}(\.\d{1,4}){0,3}([-+][0-9A-Za-z.+-]{1,64})?$`)

func (r Release) check() (key, problem string) {
	switch {
	case r.Version != "" && !gameVersion.MatchString(r.Version):
		return "release", "has a version that is not like 1.2.0 or 1.2.0-beta"
	case r.Icon != "" && !filepath.IsLocal(r.Icon):
		return "icon", "must be a path inside the project, such as icon.png"
	}
	for _, pattern := range r.Keep {
		if _, err := path.Match(strings.ReplaceAll(pattern, `\`, "/"), ""); err != nil || pattern == "" {
			return "keep", "has " + strconv.Quote(pattern) + ", which is no path or pattern"
		}
	}
	return "", ""
}

func settingNames(settings reflect.Type) string {
	var names []string
	for field := range settings.Fields() {
		if !field.IsExported() {
			continue
		}
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Type.Kind() == reflect.Struct {
			name += " (" + settingNames(field.Type) + ")"
		}
		names = append(names, name)
	}
	return strings.Join(names, ", ")
}

func explainSyntax(text string, err *json.SyntaxError) string {
	at := max(int(err.Offset)-1, 0)
	rest := text[at:]
	switch {
	case strings.TrimSpace(text) == "":
		return "the file is empty; the least it can hold is {}"
	case strings.HasPrefix(rest, "<<<<<<<"):
		return "a merge conflict is not resolved"
	case strings.HasPrefix(rest, "/"):
		return "JSON allows no comments"
	case strings.HasPrefix(rest, "'") || strings.HasPrefix(rest, "“"):
		return `JSON needs straight double quotes (")`
	case strings.HasPrefix(rest, "}") && strings.HasSuffix(strings.TrimSpace(text[:at]), ","):
		return "JSON allows no comma before }"
	}
	return err.Error()
}

// repeatedKey finds a setting given twice, of which encoding/json would keep
// the last in silence. text is valid JSON.
func repeatedKey(text string) (key string, offset int) {
	decoder := json.NewDecoder(strings.NewReader(text))
	var objects []map[string]bool
	for {
		token, err := decoder.Token()
		if err != nil {
			return "", 0
		}
		offset := int(decoder.InputOffset())
		switch key, isString := token.(string); {
		case token == json.Delim('{'):
			objects = append(objects, map[string]bool{})
		case token == json.Delim('}'):
			objects = objects[:len(objects)-1]
		case isString && strings.HasPrefix(strings.TrimLeft(text[offset:], " \t\n"), ":"):
			seen := objects[len(objects)-1]
			if seen[strings.ToLower(key)] {
				return key, offset - 1
			}
			seen[strings.ToLower(key)] = true
		}
	}
}

func keyOffset(text, key string) int {
	if pattern, err := regexp.Compile(`(?i)"` + regexp.QuoteMeta(key) + `"\s*:`); err == nil {
		if found := pattern.FindStringIndex(text); found != nil {
			return found[0]
		}
	}
	return 0
}

func position(text string, offset int) string {
	before := text[:min(max(offset, 0), len(text))]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return fmt.Sprintf("%d:%d", strings.Count(before, "\n")+1, utf8.RuneCountInString(line)+1)
}
