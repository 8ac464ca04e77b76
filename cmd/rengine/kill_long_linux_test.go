//go:build long

package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"

	"rengine/internal/atomicfile"
)

// A moment is when a command makes or writes to, for the nth time, a file in a folder whose name matches.
type moment struct {
	folder, pattern string
	op              fsnotify.Op
	nth             int
}

// replacing is the moment between the start of a folder's nth new file and its taking the old one's place.
func replacing(folder string, nth int) moment {
	return moment{folder, atomicfile.TempPattern, fsnotify.Create, nth}
}

// killAt sends SIGKILL to a command and all that it has started. It reports whether that came before the command's end.
func (s shell) killAt(at moment, line string) bool {
	s.Helper()
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		s.Fatal(err)
	}
	defer watcher.Close()
	command, said := s.command(words(line)...), new(strings.Builder)
	command.SysProcAttr, command.Stderr = &syscall.SysProcAttr{Setpgid: true}, said
	if err := errors.Join(os.MkdirAll(s.path(at.folder), 0o777), watcher.Add(s.path(at.folder)), command.Start()); err != nil {
		s.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	for at.nth > 0 {
		select {
		case event := <-watcher.Events:
			if matches, _ := filepath.Match(at.pattern, filepath.Base(event.Name)); matches && event.Has(at.op) {
				at.nth--
			}
		case err := <-ended:
			if err != nil {
				s.Fatalf("%s: %v\n%s", line, err, said)
			}
			return false
		}
	}
	_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL)
	return <-ended != nil
}

// killDuring repeats a command, each time after prepare, until the kill leaves what it was making. It returns the path of that, made old.
func (s shell) killDuring(at moment, line string, prepare func()) string {
	s.Helper()
	for range 50 {
		prepare()
		killed := s.killAt(at, line)
		entries, _ := os.ReadDir(s.path(at.folder))
		for _, entry := range entries {
			if matches, _ := filepath.Match(at.pattern, entry.Name()); matches && killed {
				left := filepath.Join(s.path(at.folder), entry.Name())
				if err := os.Chtimes(left, time.Time{}, time.Now().Add(-48*time.Hour)); err != nil {
					s.Fatal(err)
				}
				return left
			}
		}
	}
	s.Fatalf("%s was never caught at %+v", line, at)
	return ""
}

func (s shell) remove(name string) {
	if err := os.RemoveAll(s.path(name)); err != nil {
		s.Fatal(err)
	}
}

func (s shell) wantGone(path string) {
	s.Helper()
	if _, err := os.Stat(path); err == nil {
		s.Errorf("%s is still there", path)
	}
}

// saver changes a setting in each run, and saves the game as it ends.
const saver = `package game

import (
	"rengine/engine"
	"rengine/engine/userdir"
	"rengine/stdlib/settings"
)

func addTest(app *engine.App) {
	app.Require(settings.Plugin)
	saves := userdir.From(app).Saves
	app.AddSystem(engine.Startup, engine.Run(func(_ *engine.Frame, store *settings.Store) {
		store.SetNumber("runs", store.Number("runs", 0)+1)
		store.Save()
	}))
	app.OnShutdown(func() error {
		path, err := saves.Path("slot")
		if err != nil {
			return err
		}
		return app.Save(path)
	})
}
`

func TestLongAKillDuringAWriteLosesNothing(t *testing.T) {
	g, user, cache := sharedGame(t), t.TempDir(), t.TempDir()
	g.shell = g.with("RENGINE_USER_DIR="+user, "GOCACHE="+strings.TrimSpace(g.run("go", "env", "GOCACHE")), "XDG_CACHE_HOME="+cache)
	g.addScript(saver)
	out := t.TempDir()
	const run = "rengine run --headless --ticks 2"
	for _, test := range []struct {
		name, line string
		at         moment
		file       string // which the kill must leave as it was
		without    string // is removed first, or there would be no write
	}{
		{"save", run, replacing(user+"/saves", 1), user + "/saves/slot", ""},
		{"settings", run, replacing(user+"/settings", 1), user + "/settings/settings.txt", ""},
		{"trace", run + " --trace " + out + "/t.json", replacing(out, 1), out + "/t.json", ""},
		{"start of a replay", run + " --record " + out + "/r.replay", replacing(out, 1), out + "/r.replay", ""},
		{"cook cache", run, replacing(".rengine/cache/assets", 1), "", ".rengine/cache/assets"},
		{"asset ledger", run, replacing(".", 1), "", "assets.sum"},
		{"engine's source", run, moment{".rengine", "sdk", fsnotify.Create, 1}, "", ".rengine/sdk"},
		{"screenshot", run + " --screenshot " + out + "/s.png", replacing(out, 1), out + "/s.png", ""},
		{"pipeline cache", run + " --screenshot " + out + "/s.png", replacing(cache+"/rengine/pipelines", 1), "", ""},
		{"pack", "rengine build release --server -o " + out + "/game", moment{".rengine", "cook[0-9]*", fsnotify.Create, 1}, out + "/game", ""},
		{"release", "rengine build release --server -o " + out + "/game", replacing(out, 1), out + "/game", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			g := g
			g.TB = t
			want, old := lastLine.FindString(g.run(words(test.line)...)), ""
			left := g.killDuring(test.at, test.line, func() {
				if test.without != "" {
					g.remove(test.without)
				} else if test.file != "" {
					old = g.read(test.file)
				}
			})
			if test.file != "" && g.read(test.file) != old {
				t.Errorf("%s has changed", test.file)
			}
			if got := g.try(words(test.line)...); got.status != 0 || lastLine.FindString(got.stdout) != want || got.stderr != "" {
				t.Errorf("the next run gives %+v, want no complaint and %q", got, want)
			}
			if left != g.path(test.without) {
				g.wantGone(left)
			}
		})
	}
}

func TestLongAKilledRecordingVerifies(t *testing.T) {
	g, out := sharedGame(t), t.TempDir()
	if !g.killAt(moment{out, "r.replay", fsnotify.Write, 30}, "rengine run --headless --ticks 100000 --record "+out+"/r.replay") {
		t.Fatal("the game was not killed")
	}
	if said := g.run("rengine", "replay", "verify", out+"/r.replay"); !strings.Contains(said, "are identical") || !strings.Contains(said, "cut off") {
		t.Errorf("verify says:\n%s", said)
	}
}

// Where the go command's temporary folder is on another disk, it copies the executable into place.
func TestLongAHostThatWasCutShortIsBuiltAgain(t *testing.T) {
	g, run := sharedGame(t), words("rengine run --headless --ticks 2")
	want := g.hash(run...)
	host := g.path(".rengine/player-headless")
	if err := errors.Join(os.Truncate(host+"/player-headless", 1<<20), os.Remove(host+"/stamp")); err != nil {
		t.Fatal(err)
	}
	if got := g.hash(run...); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLongAKilledNewIsFinishedByTheNext(t *testing.T) {
	s := newShell(t)
	s.run(words("rengine new whole/game --no-git")...)
	for attempt := 0; ; attempt++ {
		s.remove("game")
		s.killAt(moment{"game", "assets", fsnotify.Create, 1}, "rengine new game --no-git")
		if _, err := os.Stat(s.path("game/rengine.json")); err != nil {
			break
		} else if attempt == 50 {
			t.Fatal("it was never caught")
		}
	}
	s.run(words("rengine new game --no-git")...)
	s.run(words("diff -r -x cache game whole/game")...)
}

func TestLongAKilledPluginCommandLeavesAProjectThatBuilds(t *testing.T) {
	s, _ := withModules(t)
	g := smallGame(s, "")
	add, remove := "rengine plugin add "+smallPlugin(s, "small", "", "func Plugin(*engine.App) {}"), "rengine plugin remove small"
	files := []string{"go.mod", "go.sum", "rengine.json"}
	for _, line := range []string{add, remove} {
		before := map[string]string{}
		for _, name := range files {
			before[name] = g.read(name)
		}
		kills := 0
		for ; g.killAt(replacing(".", kills+1), line); kills++ {
			g.run(words("go list -deps -test ./scripts")...)
			g.run(words("rengine plugin list")...)
			for name, text := range before {
				g.write(name, text)
			}
		}
		if listed := strings.Contains(g.run(words("rengine plugin list")...), "small"); listed != (line == add) || kills == 0 {
			t.Errorf("after %s and %d kills, the plugin is listed: %v", line, kills, listed)
		}
	}
}
