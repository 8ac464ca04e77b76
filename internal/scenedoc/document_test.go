package scenedoc_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rengine/internal/scenedoc"
)

const level = `{
  "version": 1,
  "entities": [
    {
      "id": "hero",
      "name": "Zoë",
      "components": {
        "engine.Transform": {"Position": [0, 1.50, 0], "Scale": 2},
        "mod.NotInstalled": { "Big" : 18446744073709551615, "Text": "\u00e9" }
      }
    },

    {"id": "hat", "parent": "hero", "note": [1, {}]},
    {"id": "feather", "parent": "hat/band"}
  ],
  "author": "me"
}
`

func spellings() []string {
	return []string{
		level,
		"\xef\xbb\xbf" + strings.ReplaceAll(level, "\n", "\r\n"),
		strings.ReplaceAll(strings.TrimSpace(level), "  ", "\t"),
		strings.Join(strings.Fields(level), ""),
		`{"entities": [ ]}`,
	}
}

func mustParse(t rapid.TB, text string) *scenedoc.Document {
	t.Helper()
	doc, err := scenedoc.Parse("level.rscene", []byte(text))
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return doc
}

func TestOpeningAndSavingChangesNoByte(t *testing.T) {
	for _, text := range spellings() {
		from, to := filepath.Join(t.TempDir(), "a é.rscene"), filepath.Join(t.TempDir(), "b.rscene")
		if err := os.WriteFile(from, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		doc, err := scenedoc.Open(from)
		if err != nil {
			t.Fatal(err)
		}
		if err := doc.Save(to); err != nil {
			t.Fatal(err)
		}
		if got, _ := os.ReadFile(to); string(got) != text {
			t.Errorf("got %q, want %q", got, text)
		}
	}
}

func TestOneEditChangesOnlyItsOwnText(t *testing.T) {
	set := func(id, path, value string) func(*scenedoc.Document) error {
		return func(d *scenedoc.Document) error { return d.Set(id, strings.Fields(path), value) }
	}
	unset := func(id, path string) func(*scenedoc.Document) error {
		return func(d *scenedoc.Document) error { return d.Unset(id, strings.Fields(path)) }
	}
	for _, c := range []struct {
		edit     func(*scenedoc.Document) error
		old, new string
	}{
		{set("hero", "components engine.Transform Scale", "[1, 2, 3]"), `"Scale": 2`, `"Scale": [1, 2, 3]`},
		{set("hero", "components engine.Transform Rotation", "[0, 9, 0]"), `"Scale": 2`, `"Scale": 2, "Rotation": [0, 9, 0]`},
		{set("hero", "components game.Coin Worth", "5"), `e9" }`, "e9\" },\n        \"game.Coin\": {\"Worth\": 5}"},
		{set("hero", "overrides lid game.Coin", "null"), "      }\n", "      },\n      \"overrides\": {\n        \"lid\": {\n          \"game.Coin\": null\n        }\n      }\n"},
		{set("hat", "components game.Coin Worth", "5"), `{}]}`, `{}], "components": {"game.Coin": {"Worth": 5}}}`},
		{unset("hero", "name"), "      \"name\": \"Zoë\",\n", ""},
		{unset("hero", "components engine.Transform Position"), `"Position": [0, 1.50, 0], `, ""},
		{unset("hero", "components game.Absent Field"), "", ""},
		{func(d *scenedoc.Document) error { return d.Add("x") }, `band"}`, "band\"},\n    {\n      \"id\": \"x\"\n    }"},
		{func(d *scenedoc.Document) error { d.Remove("feather"); return nil }, ",\n    {\"id\": \"feather\", \"parent\": \"hat/band\"}", ""},
	} {
		for _, style := range []*strings.Replacer{strings.NewReplacer(), strings.NewReplacer("\n", "\r\n", "  ", "\t")} {
			doc := mustParse(t, style.Replace(level))
			if err := c.edit(doc); err != nil {
				t.Fatal(err)
			}
			if got, want := doc.String(), style.Replace(strings.Replace(level, c.old, c.new, 1)); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		}
	}
}

func TestRefusedEditsChangeNothing(t *testing.T) {
	doc := mustParse(t, level)
	for i, err := range []error{
		doc.Add("hero"), doc.Add("a/b"), doc.Add(""), doc.Move("nobody", 0),
		doc.Insert(0, `{"id": "a"}`, `{"id": "a"}`), doc.Insert(0, `{"id": "a"}, {"id": "b"}`),
		doc.Set("hero", []string{"id"}, `"other"`), doc.Unset("hero", []string{"id"}),
		doc.Set("hero", []string{"name"}, `"a", "parent": "hat"`), doc.Set("hero", []string{"parent"}, "3"),
		doc.Set("hero", []string{"name", "first"}, "3"),
		doc.Set("hero", []string{"deep"}, strings.Repeat("[", 62)+strings.Repeat("]", 62)),
	} {
		if err == nil {
			t.Errorf("edit %d was accepted", i)
		}
	}
	if doc.String() != level {
		t.Errorf("the document became\n%s", doc)
	}
}

func TestFamilyReachesThroughPrefabPaths(t *testing.T) {
	if got, want := mustParse(t, level).Family("hero"), []string{"hero", "hat", "feather"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// The model is the standard library's reading of the file, edited as plain maps.
func TestEditsMatchAModelAndClonesUndoThem(t *testing.T) {
	read := func(t *rapid.T, text string) []map[string]any {
		var file struct{ Entities []map[string]any }
		if err := json.Unmarshal([]byte(strings.TrimPrefix(text, "\xef\xbb\xbf")), &file); err != nil {
			t.Fatalf("%v\n%s", err, text)
		}
		return file.Entities
	}
	rapid.Check(t, func(t *rapid.T) {
		doc := mustParse(t, rapid.SampledFrom(spellings()).Draw(t, "file"))
		model, history := read(t, doc.String()), map[*scenedoc.Document]string{}
		for range 12 {
			history[doc.Clone()] = doc.String()
			model = randomEdit(t, doc, model)
			if got := read(t, mustParse(t, doc.String()).String()); !reflect.DeepEqual(got, model) {
				t.Fatalf("got %v, want %v", got, model)
			}
		}
		for clone, text := range history {
			if clone.String() != text {
				t.Fatalf("a later edit changed a clone to\n%s", clone)
			}
		}
	})
}

func randomEdit(t *rapid.T, doc *scenedoc.Document, model []map[string]any) []map[string]any {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	action := rapid.IntRange(0, 5).Draw(t, "action")
	if action == 0 || len(model) == 0 {
		id := doc.NewID()
		must(doc.Add(id))
		return append(model, map[string]any{"id": id})
	}
	anyPosition := rapid.IntRange(0, len(model)-1)
	at, key := anyPosition.Draw(t, "entity"), rapid.SampledFrom([]string{"a.B", "engine.Transform", `"é\`}).Draw(t, "key")
	entity, id := model[at], doc.At(at).ID
	components, _ := entity["components"].(map[string]any)
	switch action {
	case 1:
		doc.Remove(id)
		return slices.Delete(model, at, at+1)
	case 2:
		to := anyPosition.Draw(t, "to")
		must(doc.Move(id, to))
		return slices.Insert(slices.Delete(model, at, at+1), to, entity)
	case 3:
		must(doc.Unset(id, []string{"components", key}))
		delete(components, key)
	default:
		must(doc.Set(id, []string{"components", key}, `{"X": 1}`))
		if components == nil {
			components = map[string]any{}
		}
		components[key], entity["components"] = map[string]any{"X": 1.0}, components
	}
	return model
}

func TestBrokenScenesAreReportedByLine(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`"id": "feather"`, `"id": "hero"`, `level.rscene:14:12: duplicate id "hero"; the first is on line 5`},
		{`"id": "hat", `, ``, `level.rscene:13:5: this entity needs an "id"`},
		{`"id": "hat"`, `"id": 7`, `level.rscene:13:12: "id" must be text`},
		{`"id": "hat"`, `"id": "a/b"`, `level.rscene:13:12: the id "a/b" holds a "/"`},
		{`"note"`, `"components"`, `level.rscene:13:51: "components" must be an object`},
		{`"note"`, `"presentation"`, `must be true or false`},
		{`"version": 1`, `"version": 2`, `level.rscene:2:14: this scene has version 2`},
		{`"version": 1`, `"version": "1"`, `level.rscene:2:14: "version" must be the number 1`},
		{`"entities"`, `"entites"`, `level.rscene:1:1: "entities" is missing`},
		{"},\n\n", "},\n<<<<<<< HEAD\n", `level.rscene:12:1: unresolved merge conflict`},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			text := strings.ReplaceAll(strings.Replace(level, c.old, c.new, 1), "\n", newline)
			if _, err := scenedoc.Parse("level.rscene", []byte(text)); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %s", err, c.want)
			}
		}
	}
}

func TestAFilePastTheLimitIsRefusedUnread(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge.rscene")
	if err := errors.Join(os.WriteFile(path, nil, 0o644), os.Truncate(path, 1<<36)); err != nil {
		t.Fatal(err)
	}
	if _, err := scenedoc.Open(path); err == nil || !strings.Contains(err.Error(), "256 MiB") {
		t.Errorf("got %v", err)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range spellings() {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		doc, err := scenedoc.Parse("f.rscene", data)
		if err != nil {
			if problem, ok := errors.AsType[*scenedoc.Problem](err); !ok || problem.Line == 0 {
				t.Fatalf("an error without a line: %v", err)
			}
			return
		}
		if doc.String() != string(data) {
			t.Fatalf("saved as %q", doc)
		}
		id := doc.NewID()
		if err := errors.Join(doc.Add(id), doc.Move(id, 0), doc.Set(doc.At(doc.Len()-1).ID, []string{"components", "a.B"}, "{}")); err != nil {
			t.Fatal(err)
		}
		if again := mustParse(t, doc.String()); again.Len() != doc.Len() {
			t.Fatalf("%d entities became %d", doc.Len(), again.Len())
		}
	})
}
