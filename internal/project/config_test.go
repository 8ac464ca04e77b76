package project_test

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"rengine/internal/project"
)

func parse(text string) (project.Config, error) {
	return project.ParseConfig("rengine.json", text, project.DefaultConfig("folder"))
}

func TestSettingsLeftOutTakeDefaults(t *testing.T) {
	got, err := parse(`{"Scene": ".\\scenes\\two.rscene", "window": {"width": 640}}`)
	want := project.Config{Version: 1, Name: "folder", Scene: "scenes/two.rscene", Window: project.Window{Width: 640, Height: 720}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "1:1: the file is empty",
		"[]":                                  "1:1: the setting must be an object",
		"{\n\"name\": \"a\",\n}":              "3:1: JSON allows no comma",
		"{\n // mine\n}":                      "2:2: JSON allows no comments",
		"{\n<<<<<<< HEAD\n}":                  "2:1: a merge conflict",
		"{\n \"label\": 1}":                   `2:2: unknown setting "label"`,
		"{\"name\": \"a\",\n\"Name\": \"b\"}": `2:6: "Name" is set twice`,
		`{"version": 2, "later": true}`:       "1:2: the project is of version 2",
		`{"window": {"width": "640"}}`:        "1:26: the setting window.width must be a whole number",
		`{"window": {"height": 0}}`:           "1:13: height must be from 1",
		`{"input": {"jump": ["Spcae"]}}`:      `1:12: jump cannot be bound: "Spcae" is not a key`,
		`{"scene": "../other.rscene"}`:        "1:2: scene must be a path inside the project",
	} {
		if _, err := parse(text); err == nil || !strings.HasPrefix(err.Error(), "rengine.json:"+want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParseConfig(f *testing.F) {
	f.Add(string(project.DefaultConfig("a <b> é").Encode()))
	f.Fuzz(func(t *testing.T, text string) {
		config, err := parse(text)
		if err != nil {
			return
		}
		if again, err := parse(string(config.Encode())); err != nil || !bytes.Equal(again.Encode(), config.Encode()) {
			t.Errorf("%+v came back as %+v, %v", config, again, err)
		}
	})
}
