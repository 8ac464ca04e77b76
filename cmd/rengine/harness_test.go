package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// patience allows for a host being built on a busy machine with a cold cache.
const patience = 10 * time.Minute

// shared is one project for most tests, since each new one costs several links.
// Tests take turns in it, and put back what they change.
var shared struct {
	folder string
	game   *game
}

// belowTests is set for every process that the tests start, and so for all that those start.
const belowTests = "RENGINE_BELOW_TESTS"

// TestMain lets the test binary stand in for rengine. The editor and git start rengine again, perhaps by the
// binary's real name, and were that to run the tests they would start themselves without end. So it runs them
// only if no test is among its ancestors and it was given no command.
func TestMain(m *testing.M) {
	if os.Getenv(belowTests) != "" || filepath.Base(os.Args[0]) == "rengine" || len(os.Args) > 1 && !strings.HasPrefix(os.Args[1], "-test.") {
		main()
		os.Exit(0)
	}
	var err error
	if shared.folder, err = os.MkdirTemp("", "rengine-test"); err == nil {
		self, _ := os.Executable()
		err = errors.Join(os.Setenv(belowTests, "1"), os.Symlink(self, filepath.Join(shared.folder, "rengine")))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	status := m.Run()
	os.RemoveAll(shared.folder)
	os.Exit(status)
}

func TestTheStandInNeverRunsTheTests(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	// Were the guard gone, these flags would still have it run no test.
	newShell(t).refuses([]string{self, "-test.run=^$"}, "unknown flag")
}

// shell runs programs as a user would, in one folder.
type shell struct {
	testing.TB
	rengine, dir string
	env          []string
}

func newShell(t testing.TB) shell {
	return shell{t, filepath.Join(shared.folder, "rengine"), t.TempDir(), []string{"DISPLAY=", "ALSA_CONFIG_PATH=" + os.DevNull, "RENGINE_VALIDATE=1", "RENGINE_QUALITY=low", "RENGINE_USER_DIR=" + t.TempDir()}}
}

func (s shell) with(env ...string) shell {
	s.env = slices.Concat(s.env, env)
	return s
}

func (s shell) command(args ...string) *exec.Cmd {
	if args[0] == "rengine" {
		args = slices.Concat([]string{s.rengine}, args[1:])
	}
	command := exec.Command(args[0], args[1:]...)
	command.Dir = s.dir
	command.Env = append(command.Environ(), s.env...)
	return command
}

type result struct {
	stdout, stderr string
	status         int
}

var progressLine = regexp.MustCompile(`(?m)^building .* s\n`)

func (s shell) try(args ...string) result {
	s.Helper()
	var stdout, stderr strings.Builder
	command := s.command(args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); command.ProcessState == nil {
		s.Fatal(err)
	}
	return result{stdout.String(), progressLine.ReplaceAllString(stderr.String(), ""), command.ProcessState.ExitCode()}
}

// run returns the output of a command that must succeed.
func (s shell) run(args ...string) string {
	s.Helper()
	got := s.try(args...)
	if got.status != 0 {
		s.Fatalf("%q ended with status %d:\n%s%s", args, got.status, got.stdout, got.stderr)
	}
	return got.stdout
}

var lastLine = regexp.MustCompile(`(?m)^tick=\d+ hash=[0-9a-f]{16}\n\z`)

// hash runs a game, which must have nothing to complain of, and returns its last line.
func (s shell) hash(args ...string) string {
	s.Helper()
	got := s.try(args...)
	if got.status != 0 || got.stderr != "" || !lastLine.MatchString(got.stdout) {
		s.Fatalf("%q ended with status %d, and should print only a hash:\n%s%s", args, got.status, got.stdout, got.stderr)
	}
	return lastLine.FindString(got.stdout)
}

// refuses checks that a command fails with a short message that has each of the words.
func (s shell) refuses(args []string, words ...string) {
	s.Helper()
	got := s.try(args...)
	if got.status <= 0 || strings.Contains(got.stderr, "goroutine ") || strings.Count(got.stderr, "\n") > 4 {
		s.Errorf("%q ended with status %d, and should fail with a short message:\n%s", args, got.status, got.stderr)
	}
	if lines := strings.Split(got.stderr, "\n"); len(lines) > 2 && strings.HasSuffix(lines[1], strings.TrimPrefix(lines[0], "error: ")) {
		s.Errorf("%q says the same twice:\n%s", args, got.stderr)
	}
	for _, word := range words {
		if !strings.Contains(got.stderr, word) {
			s.Errorf("%q should say %q, and says:\n%s", args, word, got.stderr)
		}
	}
}

func (s shell) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(s.dir, name)
}

func (s shell) read(name string) string {
	s.Helper()
	data, err := os.ReadFile(s.path(name))
	if err != nil {
		s.Fatal(err)
	}
	return string(data)
}

// write sets a file's content until the end of the test.
func (s shell) write(name, text string) {
	s.Helper()
	path := s.path(name)
	s.keep(name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		s.Fatal(err)
	}
}

// keep has a file put back as it is now, or removed, at the end of the test.
func (s shell) keep(name string) {
	path := s.path(name)
	old, err := os.ReadFile(path)
	s.Cleanup(func() {
		if err == nil {
			_ = os.WriteFile(path, old, 0o666)
		} else {
			_ = os.Remove(path)
		}
	})
}

func (s shell) replace(name, old, replacement string) {
	s.Helper()
	text := s.read(name)
	if !strings.Contains(text, old) {
		s.Fatalf("%s does not hold %q", name, old)
	}
	s.write(name, strings.Replace(text, old, replacement, 1))
}

func (s shell) picture(name string) image.Image {
	s.Helper()
	picture, err := png.Decode(strings.NewReader(s.read(name)))
	if err != nil {
		s.Fatal(err)
	}
	return picture
}

// game is a shell in a project made from the starter.
type game struct{ shell }

// gameName has what careless quoting would trip over.
const gameName = `Mon jeu d'été "$1" 100%`

func newGame(s shell) game {
	s.Helper()
	s.run("rengine", "new", gameName)
	s.dir = s.path(gameName)
	// A small window spares software Vulkan.
	config := strings.NewReplacer("1280", "480", "720", "270").Replace(s.read("rengine.json"))
	if err := os.WriteFile(s.path("rengine.json"), []byte(config), 0o666); err != nil {
		s.Fatal(err)
	}
	return game{s}
}

func sharedGame(t testing.TB) game {
	s := newShell(t)
	if shared.game == nil {
		s.dir = shared.folder
		shared.game = new(newGame(s))
	}
	s.dir = shared.game.dir
	s.keep("assets.sum")
	return game{s}
}

// release builds the game and returns its executable, which lies outside the project.
func (g game) release(flags ...string) string {
	g.Helper()
	executable := filepath.Join(g.TempDir(), "game.bin")
	g.run(append([]string{"rengine", "build", "release", "-o", executable}, flags...)...)
	return executable
}

// addScript adds a file that has func addTest(*engine.App), and has Plugin call that.
func (g game) addScript(source string) {
	g.Helper()
	g.write("scripts/added.go", source)
	g.replace("scripts/game.go", "\taddView(app)\n", "\taddView(app)\n\taddTest(app)\n")
}

func (g game) addEntity(entity string) {
	g.Helper()
	g.replace("scenes/main.rscene", `"entities": [`, `"entities": [`+entity+",")
}

func (g game) setRunSpeed(expression string) {
	g.Helper()
	g.write("scripts/game.go", regexp.MustCompile(`runSpeed +=.*`).ReplaceAllString(g.read("scripts/game.go"), "runSpeed = "+expression))
}

// running is a game in the background. Its two streams are read as one.
type running struct {
	testing.TB
	command *exec.Cmd
	ended   chan struct{}

	mutex  sync.Mutex
	output bytes.Buffer
	seen   int // how much of output expect has passed
}

func (s shell) start(args ...string) *running {
	s.Helper()
	r := &running{TB: s.TB, command: s.command(args...), ended: make(chan struct{})}
	r.command.Stdout, r.command.Stderr, r.command.WaitDelay = r, r, 10*time.Second
	if err := r.command.Start(); err != nil {
		s.Fatal(err)
	}
	go func() {
		_ = r.command.Wait()
		close(r.ended)
	}()
	s.Cleanup(func() {
		_ = r.command.Process.Kill()
		<-r.ended
	})
	return r
}

func (r *running) Write(data []byte) (int, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.output.Write(data)
}

func (r *running) text() string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.output.String()
}

// expect waits for a pattern to follow the last one found, and returns its groups.
func (r *running) expect(pattern string) []string {
	r.Helper()
	wait := time.Minute
	if r.seen == 0 {
		wait = patience
	}
	expression, deadline := regexp.MustCompile("(?m)"+pattern), time.After(wait)
	for over := false; ; {
		unseen := r.text()[r.seen:]
		if found := expression.FindStringIndex(unseen); found != nil {
			r.seen += found[1]
			return expression.FindStringSubmatch(unseen)
		} else if over {
			r.Fatalf("the game never said %q; it said:\n%s", pattern, r.text())
		}
		select {
		case <-r.ended:
			over = true
		case <-deadline:
			over = true
		case <-time.After(2 * time.Millisecond):
		}
	}
}

// interrupt is Ctrl-C, after which the game must end well.
func (r *running) interrupt() {
	r.Helper()
	_ = r.command.Process.Signal(os.Interrupt)
	r.expect(`^tick=\d+ hash=`)
	if <-r.ended; !r.command.ProcessState.Success() {
		r.Errorf("the game ended with %v:\n%s", r.command.ProcessState, r.text())
	}
}
