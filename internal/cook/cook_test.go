package cook_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"rengine/internal/assetid"
	"rengine/internal/assetstore"
	"rengine/internal/cook"
	"rengine/internal/pack"
)

// builds returns the project as a development run sees it, and as a release does.
func (p *project) builds() []assetstore.Source {
	folder := p.open()
	data, err := folder.Pack()
	p.must(err)
	release, err := pack.Open(data)
	p.must(err)
	return []assetstore.Source{folder, release}
}

func TestCacheCooksOnlyWhatChanged(t *testing.T) {
	p := newProject(t, "assets/a.txt", "include part.bin", "assets/part.bin", "one", "assets/b.txt", "b")
	check := func(why, a string, cooks int32) {
		t.Helper()
		folder := p.open()
		p.expect(folder, "assets/a.txt", a)
		p.expect(folder, "assets/b.txt", "b")
		if got := p.cooked.Swap(0); got != cooks {
			t.Errorf("%s: cooked %d files, want %d", why, got, cooks)
		}
	}
	check("first run", "one", 2)
	check("second run", "one", 0)
	p.write("assets/b.txt", "b")
	check("saved unchanged", "one", 0)
	p.write("assets/part.bin", "two")
	check("included file changed", "two", 1)
	p.key = "newer"
	check("cooker changed", "two", 2)

	entries, _ := filepath.Glob(filepath.Join(p.root, ".rengine/cache/assets/*"))
	for _, entry := range entries {
		data, _ := os.ReadFile(entry)
		p.must(os.WriteFile(entry, append(data[:len(data)-1], 'X'), 0o644))
	}
	check("cache damaged", "two", 2)
	p.remove(".rengine")
	p.write(".rengine", "in the way")
	check("cache cannot be written", "two", 2)
}

func TestCaseAndAccentsAreAlikeInDevelopmentAndRelease(t *testing.T) {
	p := newProject(t, "Assets/Cafe\u0301/Menu.TXT", `include ..\..\DATA\x.BIN`, "data/X.bin", "soup", "loose.txt", "x", "Assets/.hidden.txt", "x")
	for _, source := range p.builds() {
		p.expect(source, `assets\CAFÉ\menu.txt`, "soup")
		p.expectError(source, "loose.txt", "loose.txt")
		p.expectError(source, "assets/.hidden.txt", "hidden.txt")
	}
	p.write("Assets/café/menu.txt", "another")
	p.expectError(p.open(), "assets/café/menu.txt", "Menu.TXT", "menu.txt", "letter case")
	if p.open().Check() == nil {
		t.Error("two files of one name were accepted")
	}
}

func TestMovedFilesAreFound(t *testing.T) {
	const scene = `{"entities": [{"id": "door"}]}`
	for name, test := range map[string]struct {
		change     func(*project)
		path, want string
	}{
		"renamed":                    {func(p *project) { p.move("assets/m/a.txt", "assets/m/z.txt") }, "assets/m/a.txt", "part"},
		"with its folder":            {func(p *project) { p.move("assets/m", "assets/x/y") }, "assets/m/a.txt", "part"},
		"without what it includes":   {func(p *project) { p.move("assets/m/a.txt", "assets/z.txt") }, "assets/m/a.txt", "part"},
		"only what it includes":      {func(p *project) { p.move("assets/m/a.bin", "assets/z.bin") }, "assets/m/a.txt", "part"},
		"moved and edited":           {func(p *project) { p.remove("assets/m/a.txt"); p.write("assets/a.txt", "new") }, "assets/m/a.txt", "new"},
		"with other line endings":    {func(p *project) { p.remove("assets/b.txt"); p.write("assets/c.txt", "b\r\n") }, "assets/b.txt", "b\r"},
		"a scene renamed and edited": {func(p *project) { p.remove("scenes/s.rscene"); p.write("scenes/t.rscene", scene+" ") }, "scenes/s.rscene", scene + " "},
		"twice": {func(p *project) {
			p.move("assets/b.txt", "assets/c.txt")
			p.open()
			p.move("assets/c.txt", "assets/d.txt")
		}, "assets/b.txt", "b"},
		"then edited": {func(p *project) { p.move("assets/b.txt", "assets/c.txt"); p.open(); p.write("assets/c.txt", "c") }, "assets/b.txt", "c"},
		"and back": {func(p *project) {
			p.move("assets/b.txt", "assets/c.txt")
			p.open()
			p.move("assets/c.txt", "assets/b.txt")
		}, "assets/c.txt", "b"},
		"by way of elsewhere": {func(p *project) { p.move("assets/b.txt", "b"); p.open(); p.move("b", "assets/c.txt") }, "assets/b.txt", "b"},
		"and replaced":        {func(p *project) { p.move("assets/b.txt", "assets/c.txt"); p.open(); p.write("assets/b.txt", "new") }, "assets/b.txt", "new"},
		"after a merge conflict": {func(p *project) {
			p.write("assets.sum", "\ufeff<<<<<<< HEAD\r\n\"assets/b.txt\" 01\r\n=======\r\n"+strings.ReplaceAll(p.text("assets.sum"), "\n", "\r\n")+">>>>>>> other\r\n")
			p.move("assets/b.txt", "assets/c.txt")
		}, "assets/b.txt", "b"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, "assets/m/a.txt", "include a.bin", "assets/m/a.bin", "part", "assets/b.txt", "b\n", "scenes/s.rscene", scene)
			p.open()
			test.change(p)
			for range 2 {
				p.remove(".rengine") // as in a fresh clone
				for _, source := range p.builds() {
					p.expect(source, test.path, test.want)
				}
			}
		})
	}
}

func TestDeletedFileIsNotTakenForAnOldCopy(t *testing.T) {
	p := newProject(t, "assets/a.txt", "same", "assets/copy/a.txt", "same")
	p.open()
	p.remove("assets/a.txt")
	p.expectError(p.open(), "assets/a.txt", "assets/a.txt: no such file", "did you mean assets/copy/a.txt?")
}

func TestLedgerIsLeftAloneWhereItCanBe(t *testing.T) {
	p := newProject(t, "scenes/s.rscene", `{"id": "a", "x": 1}`)
	p.open()
	before := p.text("assets.sum")
	p.write("scenes/s.rscene", `{"id": "a", "x": 2}`)
	if p.open(); p.text("assets.sum") != before {
		t.Error("editing a scene changed assets.sum")
	}
	p.write("assets.sum", "# rengine assets 2\nsomething new\n")
	if p.open(); !strings.Contains(p.text("assets.sum"), "something new") {
		t.Error("a newer version's assets.sum was overwritten")
	}
}

func TestReadOnlyFolderFollowsMovesAndWritesNothing(t *testing.T) {
	p := newProject(t, "assets/a.txt", "a")
	p.open()
	before := p.text("assets.sum")
	p.move("assets/a.txt", "assets/b.txt")
	folder, err := cook.OpenReadOnly(p.root, nil, cook.Cooker{Extensions: []string{".txt"}, Key: func() string { return "" }, Cook: p.cook})
	p.must(err)
	p.expect(folder, "assets/a.txt", "a")
	if entries, _ := os.ReadDir(p.root); len(entries) != 2 || p.text("assets.sum") != before {
		t.Errorf("the project changed, and holds %v", entries)
	}
}

func TestErrorsNameTheFileAndTheCause(t *testing.T) {
	p := newProject(t, "assets/up.txt", "include ../../secret", "../secret", "x", "assets/root.txt", "include /x/y", "assets/bad.txt", "fail torn",
		"assets/bug.txt", "panic oops", "assets/model.fbx", "x", "assets/huge.txt", "", "assets/level.txt", "refer assets/gone.txt\nrefer builtin/cube")
	p.must(os.Truncate(p.path("assets/huge.txt"), cook.MaxFileSize+1))
	p.must(os.Symlink("..", p.path("assets/loop")))
	folder := p.open()
	p.expectError(folder, "assets/up.txt", "assets/up.txt: ../secret is outside the project")
	p.expectError(folder, "assets/root.txt", "assets/root.txt: /x/y is outside the project")
	p.expectError(folder, "assets/bad.txt", "assets/bad.txt: torn")
	p.expectError(folder, "assets/bug.txt", "assets/bug.txt: ", "oops")
	p.expectError(folder, "assets/model.fbx", "assets/model.fbx: ", ".txt")
	p.expectError(folder, "assets/huge.txt", "assets/huge.txt: ", "limit is 512 MiB")
	if _, err := folder.Pack(); err == nil || !strings.Contains(err.Error(), "assets/level.txt: assets/gone.txt: no such file") || strings.Contains(err.Error(), "cube") {
		t.Errorf("Pack gave %v", err)
	}
}

func TestMissingFileGivesOneMessageThatSaysWhoNamesIt(t *testing.T) {
	p := newProject(t, "assets/a.txt", "refer assets/gone.txt")
	folder := p.open()
	p.expect(folder, "assets/a.txt", "refer assets/gone.txt")
	p.expectError(folder, "assets/gone.txt", "assets/a.txt:1: assets/gone.txt: no such file")
	if p.log.Len() > 0 {
		t.Errorf("it is logged too: %s", p.log.String())
	}
}

func TestPackIsTheSameFromAnyCopyAndCache(t *testing.T) {
	files := []string{"assets/a.txt", "refer assets/b.txt", "assets/b.txt", "b"}
	p := newProject(t, files...)
	cold, _ := p.open().Pack()
	warm, _ := p.open().Pack()
	copied, _ := newProject(t, files...).open().Pack()
	if cold == nil || !bytes.Equal(cold, warm) || !bytes.Equal(cold, copied) {
		t.Error("the packs differ")
	}
}

func TestWatchReportsWhatMustBeReadAgain(t *testing.T) {
	p := newProject(t, "assets/a.txt", "include part.bin", "assets/part.bin", "one", "assets/other.txt", "x")
	folder := p.open()
	p.must(folder.Watch())
	p.expect(folder, "assets/a.txt", "one")
	p.expect(folder, "assets/other.txt", "x")
	p.expectError(folder, "assets/new/late.txt", "no such file")
	await := func(name, want string) {
		t.Helper()
		for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
			changed := folder.Changed()
			if slices.Contains(changed, assetid.Of("assets/other.txt")) {
				t.Error("a file that did not change was reported")
			}
			if slices.Contains(changed, assetid.Of(name)) {
				if got, _ := folder.Read(assetid.Of(name)); string(got.Data) == want {
					return
				}
			}
		}
		t.Fatalf("%s never became %q", name, want)
	}
	p.write("assets/part.bin", "two")
	await("assets/a.txt", "two")
	p.write("assets/new/late.txt", "here")
	await("assets/new/late.txt", "here")
	p.move("assets/new/late.txt", "assets/early.txt")
	await("assets/new/late.txt", "here")
	p.write("assets/early.txt", "edited")
	await("assets/new/late.txt", "edited")
}
