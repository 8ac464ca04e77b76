package userdir

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestFoldersAreWhereEachSystemExpectsThem(t *testing.T) {
	env := map[string]string{"HOME": "/h", "APPDATA": "/roaming", "LOCALAPPDATA": "/local", "XDG_CONFIG_HOME": "/conf", "XDG_DATA_HOME": "relative"}
	for system, want := range map[string]Folders{
		"linux":   {"/h/.local/share/Été_ 2/saves", "/conf/Été_ 2", "/h/.local/state/Été_ 2/logs"},
		"windows": {"/roaming/Été_ 2/saves", "/roaming/Été_ 2/settings", "/local/Été_ 2/logs"},
		"darwin":  {"/h/Library/Application Support/Été_ 2/saves", "/h/Library/Application Support/Été_ 2/settings", "/h/Library/Logs/Été_ 2"},
	} {
		if got := places(system, func(name string) string { return env[name] }, "Été: 2."); got != want {
			t.Errorf("%s: got %v, want %v", system, got, want)
		}
		if got := places(system, func(string) string { return "" }, "a"); got != (Folders{}) {
			t.Errorf("%s with no home: got %v", system, got)
		}
	}
	t.Setenv(override, "/portable")
	if got := For("a"); got.Saves != "/portable/saves" {
		t.Errorf("got %v", got)
	}
}

func TestAnyGameGetsOneValidFolder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		game := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"..", "con", "nul.x", "../x", strings.Repeat("é", 300)})).Draw(t, "game")
		if err := checkName(folderName(game)); err != nil {
			t.Fatalf("%q: %v", folderName(game), err)
		}
	})
}

func TestAFolderIsMadeByTheFirstWrite(t *testing.T) {
	saves := In(t.TempDir()).Saves
	_, err := saves.Read("slot é 1")
	if names, listErr := saves.List(); !errors.Is(err, fs.ErrNotExist) || names != nil || listErr != nil || saves.Remove("a") != nil {
		t.Errorf("an absent folder gives %v, %v, %v", err, names, listErr)
	}
	if err := errors.Join(saves.Write("slot é 1", []byte("one")), saves.Write("b", nil), saves.Remove("b")); err != nil {
		t.Fatal(err)
	}
	data, _ := saves.Read("slot é 1")
	if names, _ := saves.List(); string(data) != "one" || !slices.Equal(names, []string{"slot é 1"}) {
		t.Errorf("got %q in %q", data, names)
	}
}

func TestNamesThatSomeSystemRefusesAreRefused(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"", "..", "../a", `a\b`, "/a", "c:", "a\x00", "NUL", "com1.sav", "a.", ".a", "\xff", strings.Repeat("a", 201)} {
		if In(dir).Saves.Write(name, nil) == nil {
			t.Errorf("%q was written", name)
		}
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		t.Errorf("the folder holds %v", entries)
	}
	if _, err := Folder("").Read("a"); !errors.Is(err, fs.ErrNotExist) || Folder("").Write("a", nil) == nil {
		t.Errorf("no folder gives %v", err)
	}
}
