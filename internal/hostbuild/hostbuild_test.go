package hostbuild

import (
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/modfile"
	"pgregory.net/rapid"

	"rengine/internal/builtin"
	"rengine/internal/pluginset"
	"rengine/internal/project"
	"rengine/internal/toolchain"
)

func game(name string) *project.Project {
	module, _ := modfile.Parse("go.mod", []byte("module game"), nil)
	return &project.Project{Config: project.DefaultConfig(name), Module: module}
}

func TestEachHostLinksOnlyThePartsThatItUses(t *testing.T) {
	set := pluginset.Set{
		{Package: "a", Row: builtin.Row{Name: "a", Driver: "a/device.Plugin", When: builtin.Windowed, View: "a/view.Plugin", Edit: "a/edit.Plugin"}},
		{Package: "n", Row: builtin.Row{Name: "n", Driver: "n/quic.Plugin", OnImport: true}},
	}
	for _, test := range []struct {
		host          Host
		imports, want string
	}{
		{Host{Kind: Release}, "", "a"},
		{Host{Kind: Release}, "n", "a n n/quic"},
		{Host{Kind: Release, Draws: true}, "a", "a a/device a/view"},
		{Host{Kind: Editor, Draws: true}, "", "a a/device a/view a/edit"},
	} {
		var file mainFile
		test.host.linkPlugins(&file, sources{imports{outside: map[string]token.Position{test.imports: {}}}, set})
		var got []string
		for _, line := range file.imports {
			got = append(got, strings.Trim(strings.Fields(line)[1], `"`))
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}

func TestAHostRepeatsWhatOnlyAMainModuleMaySay(t *testing.T) {
	p := game("game")
	p.Module, _ = modfile.Parse("go.mod", []byte("module game\ntoolchain go1.26.5\nexclude example.com/a v1.2.0\nreplace example.com/b => ./b\ngodebug panicnil=1\n"), nil)
	host, err := modfile.Parse("go.mod", hostModule(p), nil)
	if err != nil {
		t.Fatal(err)
	}
	text := string(modfile.Format(host.Syntax))
	for _, want := range []string{"toolchain go1.26.5", "exclude example.com/a v1.2.0", "replace example.com/b => ../.././b", "godebug panicnil=1"} {
		if !strings.Contains(text, want) {
			t.Errorf("the host's go.mod lacks %q:\n%s", want, text)
		}
	}
}

func TestAnyNameStaysTextInTheGeneratedMain(t *testing.T) {
	declarations := func(t rapid.TB, name string) int {
		p := game(name)
		p.Without, p.Release.Version = []string{name}, name
		source := Host{Kind: Release, Target: toolchain.Here()}.releaseMain(p, sources{plugins: pluginset.Builtin()}, "", "")
		syntax, err := parser.ParseFile(token.NewFileSet(), "", source, 0)
		if err != nil {
			t.Fatal(err)
		}
		return len(syntax.Decls)
	}
	want := declarations(t, "plain")
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"\"})}\nfunc init() {x(y{\"", "%s%[9]d", "`"})).Draw(t, "name")
		if got := declarations(t, name); got != want {
			t.Errorf("got %d declarations, want %d", got, want)
		}
	})
}

func TestStringsThatMayBecomePathsAreFound(t *testing.T) {
	got := mentions([]byte(`package game
// "assets/comment.png"
var _ = []string{"./Assets/a.glb#mesh1", "scenes/level%d.rscene", "assets", "loading assets/b", "assetsx", 'a'}
type T struct { Icon H ` + "`rengine:\"default=assets/c.png,min=0\"`}"))
	if want := []string{"Assets/a.glb", "scenes/level", "assets", "assets/c.png"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
