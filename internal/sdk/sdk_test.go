package sdk_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rengine/internal/project"
	"rengine/internal/sdk"
	"rengine/internal/testenv"
)

func TestSlugSuitsTheGoCommand(t *testing.T) {
	for name, want := range map[string]string{
		"mygame": "mygame", "Mon Été": "mon-ete", "e\u0301te\u0301": "ete", "游戏": "game", "--": "game",
		"rengine": "rengine-game", "Image": "image-game", "NUL": "nul-game", "a.b/c": "a-b-c", `x"; import "y`: "x-import-y",
	} {
		if got := sdk.Slug(name); got != want {
			t.Errorf("Slug(%q) = %q, want %q", name, got, want)
		}
	}
}

// A new top-level folder must be added to the embed line of source.go.
func TestTheSDKHasEveryPackageThatAGameCanImport(t *testing.T) {
	dir := t.TempDir()
	if err := sdk.Create(dir, "starter"); err != nil {
		t.Fatal(err)
	}
	p, err := project.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	if err := sdk.Restore(p); err != nil {
		t.Fatal(err)
	}
	leftOut := strings.Fields("bin cmd dist docs examples out scripts sundering internal/sdk internal/hostbuild internal/plugintool internal/shipping internal/winres plugins/physics/internal/lanes/generate")
	err = fs.WalkDir(os.DirFS(testenv.Root(t)), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (slices.Contains(leftOut, name) || entry.Name() == "testdata" || entry.Name()[0] == '.'):
			return fs.SkipDir
		case entry.IsDir():
			if _, err := os.Stat(filepath.Join(testenv.Root(t), name, "go.mod")); err == nil {
				return fs.SkipDir // a module of its own, which no game imports
			}
		case filepath.Ext(name) == ".go" && strings.Contains(name, "/"):
			_, absent := os.Stat(p.Work("sdk", name))
			if isTest := strings.HasSuffix(name, "_test.go"); isTest != (absent != nil) {
				t.Errorf("%s: in the SDK is %v, want %v", name, absent == nil, !isTest)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
