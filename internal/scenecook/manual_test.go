package scenecook_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"rengine/internal/scenecook"
	"rengine/internal/testenv"
	"rengine/plugins/render"
)

func TestTheManualsScenesCookAndItsCodeIsFromTheExamples(t *testing.T) {
	read := func(name string) string {
		data, err := os.ReadFile(filepath.Join(testenv.Root(t), name))
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	p, examples := project{}, strings.ReplaceAll(read("engine/scene/example_test.go"), "\t", "")
	for _, block := range regexp.MustCompile("(?s)```(json|go) ?(.*?)\n(.*?)```").FindAllStringSubmatch(read("docs/scenes.md"), -1) {
		if block[1] == "json" {
			p[block[2]] = block[3]
		} else if !strings.Contains(examples, block[3]) {
			t.Errorf("no example has\n%s", block[3])
		}
	}
	r := newRig(t)
	r.AddPlugin(render.Plugin)
	r.catalog = scenecook.NewCatalog(r.World())
	if _, err := r.cook(p, scenecook.Options{Strict: true}); err != nil {
		t.Error(err)
	}
}
