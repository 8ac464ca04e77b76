package pluginset_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rengine/internal/pluginset"
	"rengine/internal/project"
)

func TestAProjectLeavesOutPluginsAndReplacesDrivers(t *testing.T) {
	set, err := pluginset.Resolve(project.Config{Without: []string{"physics"}, Drivers: map[string]string{"window": "game/sdl", "render": ""}}, "", nil)
	if err != nil || set.Named("physics") != nil || set.Named("window").Driver != "game/sdl.Plugin" || set.Named("render").Driver != "" {
		t.Errorf("got %+v, %v", set, err)
	}
	if _, err := pluginset.Resolve(project.Config{Without: []string{"fysics"}}, "", nil); err == nil || !strings.Contains(err.Error(), `without names "fysics"`) {
		t.Errorf("got %v", err)
	}
}

func TestAPluginBringsThoseThatItBuildsOn(t *testing.T) {
	const plugin = "import \"rengine/engine\"\nfunc Plugin(*engine.App) {}"
	dir := t.TempDir()
	for name, text := range map[string]string{
		"go.mod": "module game\ngo 1.26\nrequire (\nrengine v0.1.0\na.test/top v0.0.0\na.test/base v0.0.0\na.test/library v0.0.0\n)\n" +
			"replace (\nrengine => ./sdk\na.test/top => ./top\na.test/base => ./base\na.test/library => ./library\n)\n",
		"sdk/go.mod": "module rengine", "sdk/engine/app.go": "package engine\ntype App struct{}",
		"top/go.mod": "module a.test/top", "top/a.go": "package top\nimport (_ \"a.test/base\"; _ \"a.test/library\")\n" + plugin,
		"top/edit/a.go": "package edit\n" + plugin, "top/view/a.go": "package view",
		"base/go.mod": "module a.test/base", "base/a.go": "package ground\n" + plugin, "base/driver/a.go": "package driver\n" + plugin,
		"library/go.mod": "module a.test/library", "library/a.go": "package library\nfunc Plugin(*int) {}",
	} {
		_ = os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777)
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	set, err := pluginset.Discover([]string{"a.test/top"}, dir, []string{"GOPROXY=off", "GOWORK=off"})
	if got, want := strings.Join(set.Packages(), " "), "a.test/base a.test/base/driver a.test/top a.test/top/edit"; err != nil || got != want || set[0].Name != "ground" {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
