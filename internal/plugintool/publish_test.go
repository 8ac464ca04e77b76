package plugintool

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"

	"rengine/internal/testenv"
)

// workshop is a plugin in a folder of a git repository. It does not import the engine, so it compiles at once.
type workshop struct {
	*testing.T
	dir string
}

const code = "package tiny\n\ntype App struct{}\n\nfunc Plugin(*App) {}\n\nfunc Speed() int { return 1 }\n"

func newWorkshop(t *testing.T) workshop {
	testenv.Program(t, "git")
	for _, setting := range []string{
		"GOPROXY=off", "GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_ALLOW_PROTOCOL=file",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.test", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.test",
	} {
		name, value, _ := strings.Cut(setting, "=")
		t.Setenv(name, value)
	}
	w := workshop{t, filepath.Join(t.TempDir(), "mes dépôts", "tiny")}
	w.write("go.mod", "module example.test/repository/tiny\n\ngo 1.26\n")
	w.git("init", "--quiet", "..")
	w.commit("tiny.go", code)
	return w
}

func (w workshop) write(name, text string) {
	path := filepath.Join(w.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		w.Fatal(err)
	}
}

func (w workshop) git(args ...string) string {
	w.Helper()
	printed, err := exec.Command("git", append([]string{"-C", w.dir}, args...)...).CombinedOutput()
	if err != nil {
		w.Fatalf("git %q: %v\n%s", args, err, printed)
	}
	return string(printed)
}

func (w workshop) commit(name, text string) {
	w.write(name, text)
	w.git("add", "--all")
	w.git("commit", "--quiet", "--message", "work")
}

func (w workshop) publish(p Publication) error {
	module, err := Open(w.dir)
	if err != nil {
		return err
	}
	if p.Log = io.Discard; p.Check == nil {
		p.Check = func() error { return nil }
	}
	return module.Publish(p)
}

func (w workshop) refuses(p Publication, want string) {
	w.Helper()
	tags := w.git("tag")
	if err := w.publish(p); err == nil || !strings.Contains(err.Error(), want) || w.git("tag") != tags {
		w.Errorf("%+v: got %v and the tags %q; want %q and no new tag", p, err, w.git("tag"), want)
	}
}

func TestWhatCannotBePublishedGetsNoTag(t *testing.T) {
	w := newWorkshop(t)
	first := Publication{Version: "v1.0.0"}
	for _, version := range []string{"1.0", "latest", "v1.0.0+build", "--delete", "v1.0.0; ls"} {
		w.refuses(Publication{Version: version}, "is not a version like")
	}
	w.refuses(Publication{Version: "v2.0.0"}, "as in /v2")
	w.refuses(Publication{Version: "v1.0.0", Remote: "origin"}, `no remote "origin"`)
	w.refuses(Publication{Version: "v1.0.0", Check: func() error { return errors.New("a finding") }}, "a finding")
	w.write("notes é.txt", "")
	w.refuses(first, "notes é.txt")
	w.git("clean", "--force")

	for _, test := range []struct{ name, text, want string }{
		{"tiny_test.go", "package tiny\nimport \"testing\"\nfunc TestNo(t *testing.T) { t.Error(\"too slow\") }", "too slow"},
		{"TINY.go", "package tiny", "case-insensitive file name collision"},
		{"assets/what?.png", "", "invalid char '?'"},
		{"go.mod", "module example.test/repository/tiny\nreplace example.test/other => ../other", "go.mod:2"},
		{"more.go", "package tiny\nvar _ = ignored", "what is committed does not compile"},
	} {
		w.write("../.git/info/exclude", "ignored.go")
		w.write("ignored.go", "package tiny\nvar ignored int")
		w.commit(test.name, test.text)
		w.refuses(first, test.want)
		w.git("reset", "--quiet", "--hard", "HEAD~")
	}
}

func TestAVersionIsPushedOnlyWhenAskedAndNeverChanges(t *testing.T) {
	w := newWorkshop(t)
	remote, proxy := t.TempDir(), t.TempDir()
	w.git("init", "--quiet", "--bare", remote)
	w.git("remote", "add", "origin", remote)
	for _, step := range []struct {
		Publication
		want string // the tags here, those pushed, and the proxy's list
	}{
		{Publication{Version: "v1.0.0", DryRun: true, Remote: "origin", ProxyDir: proxy}, "||"},
		{Publication{Version: "v1.0.0", ProxyDir: proxy}, "tiny/v1.0.0\n||v1.0.0\n"},
		{Publication{Version: "v1.0.0", Remote: "origin", ProxyDir: proxy}, "tiny/v1.0.0\n|tiny/v1.0.0\n|v1.0.0\n"},
	} {
		err := w.publish(step.Publication)
		listed, _ := os.ReadFile(filepath.Join(proxy, "example.test/repository/tiny/@v/list"))
		if got := w.git("tag") + "|" + w.git("-C", remote, "tag") + "|" + string(listed); err != nil || got != step.want {
			t.Errorf("%+v: got %q, %v; want %q", step.Publication, got, err, step.want)
		}
	}
	w.commit("tiny.go", strings.Replace(code, "Speed() int", "Speed() float32", 1))
	w.refuses(Publication{Version: "v1.0.0"}, "a version never changes")
	w.refuses(Publication{Version: "v0.9.0"}, "lower than v1.0.0")
	w.refuses(Publication{Version: "v1.1.0"}, "Speed: changed from func() int to func() float32")
	w.git("tag", "--delete", "tiny/v1.0.0")
	w.refuses(Publication{Version: "v1.0.0", ProxyDir: proxy}, "with other content")
	w.refuses(Publication{Version: "v1.1.0", ProxyDir: proxy}, "must be v2.0.0")
}

// A user who fetches from the repository must get the checksum of one who fetches from the proxy folder.
func TestAWorktreeIsPublishedAsTheGoCommandWouldFetchIt(t *testing.T) {
	w := newWorkshop(t)
	const text = "$Format:%H$"
	w.write("notes.txt", text)
	w.write("ignored.txt", text)
	w.commit(".gitattributes", "notes.txt export-subst\nignored.txt export-ignore\n")
	tree, proxy := filepath.Join(t.TempDir(), "tree"), t.TempDir()
	w.git("worktree", "add", "--quiet", "--detach", tree)
	w.dir = filepath.Join(tree, "tiny")
	// The tests of a plugin see its requirements as its users do, who get no vendor folder.
	w.commit("vendor/modules.txt", "# example.test/gone v1.0.0\n## explicit\nexample.test/gone\n")
	if err := w.publish(Publication{Version: "v1.0.0", ProxyDir: proxy}); err != nil {
		t.Fatal(err)
	}
	archive, err := zip.OpenReader(filepath.Join(proxy, "example.test/repository/tiny/@v/v1.0.0.zip"))
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	for _, name := range []string{"notes.txt", "ignored.txt"} {
		if got, err := fs.ReadFile(archive, "example.test/repository/tiny@v1.0.0/"+name); string(got) != text {
			t.Errorf("%s holds %q: %v", name, got, err)
		}
	}
}

func TestAVersionMustFitTheChange(t *testing.T) {
	addition, breakage := []apidiff.Change{{Compatible: true}}, []apidiff.Change{{Compatible: true}, {}}
	for _, test := range []struct {
		before, version string
		changes         []apidiff.Change
		want            string
	}{
		{"v0.1.0", "v0.1.1", addition, ""},
		{"v0.9.3", "v0.9.4", breakage, "v0.10.0"},
		{"v0.1.0", "v0.2.0", breakage, ""},
		{"v0.1.0", "v1.0.0", breakage, ""},
		{"v1.2.0", "v1.2.1", nil, ""},
		{"v1.2.0", "v1.2.1", addition, "v1.3.0"},
		{"v1.2.0", "v1.3.0-beta", addition, ""},
		{"v2.2.0", "v2.3.0", breakage, "/v3"},
	} {
		err := checkFit(test.before, test.version, test.changes)
		if (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%+v: got %v", test, err)
		}
	}
	if got, err := predecessor([]string{"v1.3.0", "v1.2.0", "v1.2.1-beta", "v1.1.0"}, "v1.2.1"); got != "v1.2.0" || err != nil {
		t.Errorf("a patch of an older line follows %q, %v", got, err)
	}
}
