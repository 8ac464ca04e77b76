package project

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	// ConfigFile is the file that makes a folder a project.
	ConfigFile = "rengine.json"

	configVersion = 1
	maxConfigSize = 1 << 20
	maxWindowSide = 16384
)

// Config is the content of rengine.json.
type Config struct {
	Version int    `json:"version"`
	Name    string `json:"name"`
	Scene   string `json:"scene"` // loaded at the start; "" for none
	Window  Window `json:"window"`
}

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
	var header struct{ Version int }
	err := json.Unmarshal([]byte(text), &header)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fail(int(syntax.Offset)-1, "%s", explainSyntax(text, syntax))
	}
	if header.Version > configVersion {
		return fail(keyOffset(text, "version"), "the project is of version %d and this rengine reads up to %d; install a newer rengine", header.Version, configVersion)
	}
	if key, offset := repeatedKey(text); key != "" {
		return fail(offset, "%s is set twice", strconv.Quote(key))
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&c)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		kinds := map[string]string{"int": "a whole number", "string": "text in quotes", "struct": "an object in { }"}
		return fail(int(wrong.Offset)-1, "%s must be %s, not %s", strings.TrimSpace("the setting "+wrong.Field), kinds[wrong.Type.Kind().String()], wrong.Value)
	}
	if err != nil {
		key, _ := strconv.Unquote(strings.TrimPrefix(err.Error(), "json: unknown field "))
		return fail(keyOffset(text, key), "unknown setting %q; there are version, name, scene and window (title, width, height)", key)
	}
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
	}
	return "", ""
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
