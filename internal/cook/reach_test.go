package cook_test

import (
	"slices"
	"strings"
	"testing"

	"rengine/internal/pack"
)

func TestAPackHoldsWhatItsRootsLeadTo(t *testing.T) {
	p := newProject(t,
		"scenes/main.rscene", "refer assets/A.txt#mesh1\n\"Next\": \"scenes/two.rscene\"", "scenes/two.rscene", "refer scenes/main.rscene",
		"assets/a.txt", "refer assets/b.txt", "assets/b.txt", "b", "assets/old.txt", "moved", "assets/spare.txt", "fail is never cooked")
	p.open()
	p.move("assets/old.txt", "assets/new.txt")
	files, unused, err := p.open().Reach(func(path string) bool { return path == "scenes/main.rscene" || path == "assets/old.txt" })
	p.must(err)
	if len(files) != 5 || !slices.Equal(unused, []string{"assets/spare.txt"}) {
		t.Errorf("%d files are packed, and %q left", len(files), unused)
	}
	data, err := pack.Write(files)
	p.must(err)
	packed, err := pack.Open(data)
	p.must(err)
	p.expect(packed, "assets/b.txt", "b")
	p.expect(packed, "assets/old.txt", "moved")
}

func TestAPluginsFilesLieBeneathTheProjects(t *testing.T) {
	plugin := newProject(t, "assets/fx/a.txt", "include b.txt", "assets/fx/b.txt", "the plugin's", "assets/fx/c.txt", "c")
	p := newProject(t, "assets/own.txt", "refer assets/fx/c.txt")
	folder := p.open()
	p.must(folder.Mount(plugin.root))
	p.expect(folder, "assets/FX/a.txt", "the plugin's")
	p.must(folder.Check())
	if strings.Contains(p.text("assets.sum"), "fx") {
		t.Errorf("the ledger lists the plugin's files:\n%s", p.text("assets.sum"))
	}

	p.write("assets/fx/b.txt", "the project's")
	folder.Refresh()
	p.expect(folder, "assets/fx/a.txt", "the project's")

	other := newProject(t, "assets/fx/C.txt", "another")
	if err := p.open().Mount(plugin.root, other.root); err == nil || !strings.Contains(err.Error(), "two plugins carry assets/fx/C.txt") {
		t.Errorf("got %v", err)
	}
}

func TestAnAcceptedTypeIsPackedUnlessTwoPluginsCarryOnePath(t *testing.T) {
	one, other := newProject(t, "assets/a.maze", "one"), newProject(t, "assets/A.maze", "other")
	p := newProject(t, "assets/b.maze", "own")
	folder := p.open()
	folder.Accept(".maze")
	files, _, err := folder.Reach(func(string) bool { return true })
	if err != nil || len(files) != 1 {
		t.Errorf("got %d files, %v", len(files), err)
	}
	folder = p.open()
	p.must(folder.Mount(one.root, other.root))
	folder.Accept(".maze")
	if err := folder.Check(); err == nil || !strings.Contains(err.Error(), "two plugins carry") {
		t.Errorf("got %v", err)
	}
}
