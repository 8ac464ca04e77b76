package shipping

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"rengine/internal/project"
	"rengine/internal/testenv"
)

func folder(t *testing.T, files ...string) string {
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(dir, files[i])
		_ = os.MkdirAll(filepath.Dir(path), 0o777)
		if err := os.WriteFile(path, []byte(files[i+1]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestNoticesCoverWhatIsLinkedAndNoMore(t *testing.T) {
	library := folder(t, "LICENSE", "TOP\r\n", "used/COPYING.txt", "USED \xa9", "used/c/zlib/license.md", "BUNDLED", "unused/LICENSE", "UNUSED", "license.go", "CODE")
	game := folder(t, "LICENSE", "OWN", "assets/fonts/Lato-OFL.txt", "\ufeffFONT", "assets/credits.png", "PICTURE")
	pkg := func(path, dir, below string, cgo ...string) Package {
		return Package{Dir: filepath.Join(dir, below), CgoFiles: cgo, Module: &struct{ Path, Version, Dir string }{path, "v1.0.0", dir}}
	}
	text, bare, err := Notices([]Package{pkg("a.test/library", library, "used", "a.go"), pkg("game", game, "."), pkg("a.test/bare", t.TempDir(), ".")}, []string{"game"}, game, nil)
	if err != nil || len(bare) != 1 || bare[0] != "a.test/bare v1.0.0" {
		t.Errorf("got %q, %v", bare, err)
	}
	for word, want := range map[string]bool{"TOP": true, "\nUSED": true, "BUNDLED": true, "\nFONT": true, "UNUSED": false, "CODE": false, "OWN": false, "PICTURE": false} {
		if strings.Contains(string(text), word) != want {
			t.Errorf("%s: want %v in\n%s", word, want, text)
		}
	}
}

func TestTarUnpacksAnArchiveWithItsModes(t *testing.T) {
	data, err := TarGz.Archive(File{"jeu é/game", []byte("code"), 0o755})
	if err != nil {
		t.Fatal(err)
	}
	dir := folder(t, "a.tar.gz", string(data))
	if printed, err := exec.Command(testenv.Program(t, "tar"), "-C", dir, "-xzf", filepath.Join(dir, "a.tar.gz")).CombinedOutput(); err != nil {
		t.Fatal(err, string(printed))
	}
	if info, err := os.Stat(filepath.Join(dir, "jeu é/game")); err != nil || info.Mode()&0o100 == 0 || info.Size() != 4 {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestABadIconIsNamed(t *testing.T) {
	wide, _ := os.ReadFile(filepath.Join(testenv.Root(t), "docs/images/starter.png"))
	p := &project.Project{Dir: folder(t, "text.png", "hello", "wide.png", string(wide))}
	for name, want := range map[string]string{"absent.png": "cannot be read", "text.png": "must be a PNG", "wide.png": "must be square"} {
		p.Release.Icon = name
		if _, err := Icon(p); err == nil || !strings.Contains(err.Error(), p.Release.Icon) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", p.Release.Icon, err)
		}
	}
}
