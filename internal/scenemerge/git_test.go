package scenemerge_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"rengine/internal/scenemerge"
	"rengine/internal/testenv"
)

// TestMain lets git run this test program as the driver, which is what Install names.
func TestMain(m *testing.M) {
	if args := os.Args; len(args) == 6 && args[1] == "merge-scene" {
		if err := scenemerge.Files(args[5], args[2], args[3], args[4]); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	os.Exit(m.Run())
}

const level = `{
  "version": 1,
  "entities": [
    {
      "id": "hero",
      "components": {
        "engine.Transform": {"Position": [0, 1, 0], "Scale": 2},
        "game.Player": {"Speed": 4}
      }
    },
    {"id": "rock"},
    {"id": "tree"}
  ]
}
`

const sceneFile = "my scène.rscene"

// edited applies pairs of old and new text to the level.
func edited(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(level) }

type repository struct {
	t   *testing.T
	dir string
}

func newRepository(t *testing.T) repository {
	testenv.Program(t, "git")
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	r := repository{t, t.TempDir()}
	r.must("init", "-b", "main")
	return r
}

func (r repository) git(args ...string) (string, error) {
	options := []string{"-C", r.dir, "-c", "user.name=Test", "-c", "user.email=test@example.com"}
	output, err := exec.Command("git", append(options, args...)...).CombinedOutput()
	return string(output), err
}

func (r repository) must(args ...string) string {
	output, err := r.git(args...)
	if err != nil {
		r.t.Fatalf("git %v: %v\n%s", args, err, output)
	}
	return output
}

func (r repository) commit(name, text string) {
	if err := os.WriteFile(filepath.Join(r.dir, name), []byte(text), 0o644); err != nil {
		r.t.Fatal(err)
	}
	r.must("add", ".")
	r.must("commit", "-m", "Edit")
}

// gitMerge merges two branches of the level with real git.
func gitMerge(t *testing.T, ours, theirs string) (merged, output string, clean bool) {
	r := newRepository(t)
	if err := scenemerge.Install(r.dir); err != nil {
		t.Fatal(err)
	}
	return r.merge(ours, theirs)
}

func (r repository) merge(ours, theirs string) (merged, output string, clean bool) {
	r.commit(".gitattributes", scenemerge.Attributes)
	r.commit(sceneFile, level)
	r.must("checkout", "-b", "other")
	r.commit(sceneFile, theirs)
	r.must("checkout", "main")
	r.commit(sceneFile, ours)
	output, err := r.git("merge", "other", "-m", "Merge")
	data, _ := os.ReadFile(filepath.Join(r.dir, sceneFile))
	return string(data), output, err == nil
}

func TestGitMergesIndependentChanges(t *testing.T) {
	const rock, tree, gem, key = `{"id": "rock"}`, `{"id": "tree"}`, `{"id": "gem"}`, `{"id": "key"}`
	const next = ",\n    "
	crlf := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	for name, c := range map[string]struct{ ours, theirs, want string }{
		"both append entities": {edited(tree, tree+next+gem), edited(tree, tree+next+key), edited(tree, tree+next+gem+next+key)},
		"fields on one line": {
			edited("[0, 1, 0]", "[5, 1, 0]"), edited(`"Scale": 2`, `"Scale": 3`), edited("[0, 1, 0]", "[5, 1, 0]", `"Scale": 2`, `"Scale": 3`),
		},
		"both add components": {
			edited("4}", "4},\n        \"a.A\": {}"), edited("4}", "4},\n        \"b.B\": {}"), edited("4}", "4},\n        \"a.A\": {},\n        \"b.B\": {}"),
		},
		"a deletion beside an addition": {edited(next+tree, ""), edited(tree, tree+next+key), edited(tree, key)},
		"a move and an edit": {
			edited(rock, `{"id": "rock", "name": "R"}`), edited(rock, tree, tree, rock), edited(rock, tree, tree, `{"id": "rock", "name": "R"}`),
		},
		"other line endings": {
			crlf(edited("4}", "5}")), edited(tree, tree+next+"{\n\"id\": \"key\"}"), crlf(edited("4}", "5}", tree, tree+next+"{\n\"id\": \"key\"}")),
		},
	} {
		t.Run(name, func(t *testing.T) {
			if got, output, clean := gitMerge(t, c.ours, c.theirs); !clean || got != c.want {
				t.Errorf("%s\ngot\n%s\nwant\n%s", output, got, c.want)
			}
		})
	}
}

func TestATrueConflictNamesEntityAndFieldAndMarksOnlyThat(t *testing.T) {
	ours, theirs := edited("4}", "5}", "[0, 1, 0]", "[7, 7, 7]"), edited("4}", "6}", `"tree"`, `"bush"`)
	got, output, clean := gitMerge(t, ours, theirs)
	if want := sceneFile + `: conflict in entity "hero", game.Player.Speed: ours has 5 and theirs has 6`; clean || !strings.Contains(output, want) {
		t.Errorf("got %s\nwant %s", output, want)
	}
	const marked = "<<<<<<< ours\n        \"game.Player\": {\"Speed\": 5}\n=======\n        \"game.Player\": {\"Speed\": 6}\n>>>>>>> theirs"
	if want := edited("[0, 1, 0]", "[7, 7, 7]", `"tree"`, `"bush"`, `        "game.Player": {"Speed": 4}`, marked); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestOtherConflictsAreNamed(t *testing.T) {
	for _, c := range []struct{ ours, theirs, want string }{
		{edited(`{"id": "rock"},`, ""), edited(`"rock"`, `"rock", "name": "R"`), `entity "rock": ours deleted it and theirs changed it`},
		{edited(`"rock"`, `"new", "name": "A"`), edited(`"tree"`, `"new", "parent": "hero"`), `entity "new": both sides added`},
		{edited(`{"id": "rock"},`, ""), edited(`"tree"`, `"tree", "parent": "rock"`), `entity "tree", parent: .*"rock", which the other deleted`},
		{edited(`"rock"`, `"rock", "parent": "tree"`), edited(`"tree"`, `"tree", "parent": "rock"`), `entity "rock", parent: .*own ancestor`},
		{edited("4}", "5}"), edited(`"tree"}`, `"tree"},`), `(?s)\(theirs\):12:19: remove this comma.*merged by lines`},
	} {
		if _, output, clean := gitMerge(t, c.ours, c.theirs); clean || !regexp.MustCompile(c.want).MatchString(output) {
			t.Errorf("got %s\nwant %s", output, c.want)
		}
	}
}

func TestInstallRespectsWhatIsThere(t *testing.T) {
	r := newRepository(t)
	r.must("config", "merge.rscene.driver", "mine %A")
	for _, dir := range []string{r.dir, t.TempDir()} {
		if err := scenemerge.Install(dir); err != nil {
			t.Error(err)
		}
	}
	if got := r.must("config", "merge.rscene.driver"); got != "mine %A\n" {
		t.Errorf("the user's driver became %q", got)
	}
}

func TestInstallRespectsADriverSetForAllRepositories(t *testing.T) {
	r := newRepository(t)
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(t.TempDir(), "config"))
	r.must("config", "--global", "merge.rscene.driver", "mine %A")
	if err := scenemerge.Install(r.dir); err != nil {
		t.Error(err)
	}
	if got := r.must("config", "merge.rscene.driver"); got != "mine %A\n" {
		t.Errorf("the user's driver became %q", got)
	}
}

// When a driver cannot run, git leaves our side in the file, with no marker and none of their changes.
func TestAMergeLosesNothingOnceTheProgramHasMoved(t *testing.T) {
	r := newRepository(t)
	program, err := os.Executable()
	if err := errors.Join(err, scenemerge.Install(r.dir)); err != nil {
		t.Fatal(err)
	}
	driver := strings.TrimSpace(r.must("config", "merge.rscene.driver"))
	r.must("config", "merge.rscene.driver", strings.ReplaceAll(driver, filepath.Base(program), "gone"))
	got, output, clean := r.merge(edited("[0, 1, 0]", "[7, 7, 7]"), edited(`"tree"`, `"bush"`))
	if want := edited("[0, 1, 0]", "[7, 7, 7]", `"tree"`, `"bush"`); !clean || got != want {
		t.Errorf("%s\ngot\n%s\nwant\n%s", output, got, want)
	}
}
