package plugintool

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rengine/internal/sdk"
)

func TestAPathOrNameThatIsNotGoIsRefused(t *testing.T) {
	for plan, want := range map[Plan]string{
		{Module: "patrol"}:                               "missing dot",
		{Module: `example.test/a"; import "os`}:          "invalid char",
		{Module: "example.test/3d"}:                      "--name",
		{Module: "example.test/func"}:                    "--name",
		{Module: "example.test/rengine-physics"}:         "the engine uses the name physics",
		{Module: "example.test/a", Name: "a\nvar b = 1"}: "cannot name a Go package",
	} {
		dir := filepath.Join(t.TempDir(), "new")
		if err := New(dir, plan); err == nil || !strings.Contains(err.Error(), want) || exists(dir) {
			t.Errorf("%+v: got %v, want %q and no folder", plan, err, want)
		}
	}
	if got := packageName("example.test/You/Rengine-Day-Night/v2"); got != "daynight" {
		t.Errorf("got %q", got)
	}
}

func TestAMovedPackageKeepsItsCodeAndItsName(t *testing.T) {
	w := workshop{t, filepath.Join(t.TempDir(), "game")}
	if err := sdk.Create(w.dir, "starter"); err != nil {
		t.Fatal(err)
	}
	const source = "\ufeffpackage doors\r\n\r\nimport (\r\n\t\"game/doors/keys\"\r\n\t\"rengine/engine\"\r\n)\r\n\r\nfunc Plugin(*engine.App) { keys.Use(\"game/doors/keys\") }\r\n"
	w.write("doors/doors.go", source)
	w.write("doors/keys/keys.go", "package keys\nfunc Use(string) {}\n")
	dir, plan := t.TempDir(), Plan{Module: "example.test/portals", From: filepath.Join(w.dir, "doors")}
	if err := New(dir, plan); err != nil {
		t.Fatal(err)
	}
	got, _ := os.ReadFile(filepath.Join(dir, "doors.go"))
	if want := strings.Replace(source, "game/doors", plan.Module, 1); string(got) != want || !exists(dir+"/keys/keys.go") || exists(dir+"/plugin.go") {
		t.Errorf("got %q, want %q, its subpackage, and no sample", got, want)
	}
	w.write("doors/more.go", "package doors\nimport _ \"game/scripts\"\n")
	if err := New(t.TempDir(), plan); err == nil || !strings.Contains(err.Error(), "more.go:2:10: a plugin cannot import the project's package game/scripts") {
		t.Errorf("got %v", err)
	}
}
