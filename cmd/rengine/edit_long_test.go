//go:build long && linux

package main

import (
	"encoding/json"
	"fmt"
	"image"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"rengine/internal/testenv"
)

// desk is the editor on a virtual display, worked by real mouse and keyboard events.
type desk struct {
	game
	*running
	marksFile string
}

// marks is what the editor says of its last frame.
type marks struct {
	Frame int
	Busy  bool
	Marks map[string]image.Rectangle
}

func openEditor(g game) desk {
	d := desk{game: g, marksFile: filepath.Join(g.TempDir(), "marks.json")}
	d.running = g.with("RENGINE_MARKS="+d.marksFile).start("rengine", "edit")
	d.find("viewport")
	return d
}

func (d desk) look() (m marks) {
	data, _ := os.ReadFile(d.marksFile) // there is none before the first frame
	_ = json.Unmarshal(data, &m)
	return m
}

func (d desk) until(what string, done func() bool) {
	d.game.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		select {
		case <-d.ended:
			deadline = time.Time{}
		default:
		}
		if time.Now().After(deadline) {
			d.game.Fatalf("waited in vain for %s; the editor shows %q, and said:\n%s", what, slices.Sorted(maps.Keys(d.look().Marks)), d.text())
		}
	}
}

func (d desk) find(name string) (center image.Point) {
	d.game.Helper()
	d.until(name, func() bool {
		m := d.look()
		area, found := m.Marks[name]
		center = area.Min.Add(area.Max).Div(2)
		return found && !m.Busy
	})
	return center
}

// send has xdotool make events, and waits until the editor has drawn their outcome.
func (d desk) send(words ...any) {
	d.game.Helper()
	args := []string{testenv.Program(d.game, "xdotool")}
	for _, word := range words {
		args = append(args, fmt.Sprint(word))
	}
	d.run(args...)
	// Of the frames that follow, the first may have begun before the events came.
	sent, since := d.look().Frame, time.Now()
	d.until(strings.Join(args, " "), func() bool {
		m := d.look()
		return !m.Busy && (m.Frame > sent+1 || m.Frame > sent && time.Since(since) > time.Second || time.Since(since) > 5*time.Second)
	})
}

func (d desk) click(names ...string) {
	d.game.Helper()
	for _, name := range names {
		at := d.find(name)
		d.send("mousemove", at.X, at.Y, "click", 1)
	}
}

func (d desk) drag(from, to image.Point) {
	middle := from.Add(to).Div(2)
	d.send("mousemove", from.X, from.Y, "mousedown", 1, "mousemove", middle.X, middle.Y)
	d.send("mousemove", to.X, to.Y)
	d.send("mouseup", 1)
}

func (d desk) enter(text string) {
	d.send("type", text)
	d.send("key", "Return")
}

// saved saves, and returns the scene once that holds a text.
func (d desk) saved(text string) (scene string) {
	d.game.Helper()
	d.send("key", "ctrl+s")
	d.until(text+" in the scene", func() bool { scene = d.read("scenes/main.rscene"); return strings.Contains(scene, text) })
	return scene
}

// cpu returns the time that the editor has used.
func (d desk) cpu() time.Duration {
	stat := d.read(fmt.Sprintf("/proc/%d/stat", d.command.Process.Pid))
	fields := strings.Fields(stat[strings.LastIndexByte(stat, ')'):])
	user, _ := strconv.Atoi(fields[12])
	system, _ := strconv.Atoi(fields[13])
	return time.Duration(user+system) * 10 * time.Millisecond
}

func TestLongEditorFromANewProjectToARelease(t *testing.T) {
	g := newGame(newShell(t).with("DISPLAY="+testenv.Xvfb(t), "RENGINE_QUALITY=lowest"))
	d := openEditor(g)
	d.click("menu Add", "menu Shape", "Sphere")
	d.saved(`"Kind": "Sphere"`)

	d.drag(d.find("file assets/raft.glb"), d.find("viewport").Add(image.Pt(-60, 70)))
	placed := d.saved(`"name": "raft"`)
	d.drag(d.find("handle Y"), d.find("handle Y").Add(image.Pt(0, -80)))
	moved := d.saved("raft")
	if d.until("the move", func() bool { moved = d.read("scenes/main.rscene"); return moved != placed }); strings.Count(moved, "\n") != strings.Count(placed, "\n") {
		t.Errorf("the move changed more than a position:\n%s", moved)
	}

	d.click("menu File", "New Script…")
	d.enter("Whirl")
	d.until("the component to be offered", func() bool {
		d.click("Add Component")
		d.send("type", "whirl")
		_, offered := d.look().Marks["choice game.Whirl"]
		d.send("key", map[bool]string{true: "Return", false: "Escape"}[offered])
		return offered
	})
	d.click("game.Whirl.Speed")
	d.enter("123")
	d.saved(`"game.Whirl": {"Speed": 123}`)
	d.send("key", "ctrl+z")
	d.saved(`"game.Whirl": {}`)
	d.send("key", "ctrl+shift+z")
	authored := d.saved(`"game.Whirl": {"Speed": 123}`)

	d.click("button Play")
	d.find("timeline")
	d.click("code")
	d.send("key", "ctrl+End", "Up", "Up", "End", "Return")
	d.send("type", `if t.Number%30 == 0 { println("a whirl at", int(self.Speed), at.Position.Y > 1) }`)
	d.send("key", "ctrl+s")
	d.expect(`^reloaded in \d+ ms`)
	d.expect(`^a whirl at 123 true$`)
	d.click("button Stop")
	d.find("button Play")
	if scene := d.saved("raft"); scene != authored {
		t.Errorf("playing changed the scene to\n%s", scene)
	}

	d.send("key", "ctrl+b")
	d.click("Build")
	d.find("built")
	built, _ := filepath.Glob(filepath.Join(strings.NewReplacer("[", `\[`, "*", `\*`).Replace(g.dir), "dist", "*"))
	if got := g.try(built[0], "--headless", "--ticks", "30"); got.status != 0 || !strings.Contains(got.stderr, "a whirl at 123 true") {
		t.Errorf("the release %s gave %+v", built, got)
	}

	d.click("entity Sphere")
	d.send("key", "Delete")
	d.until("autosave", func() bool { _, err := os.Stat(g.path(".rengine/workbench/recovery")); return err == nil })
	const rest = 5 * time.Second
	frame, before := d.look().Frame, d.cpu()
	time.Sleep(rest)
	t.Logf("at rest the editor drew %d frames, and used %.1f%% of a core", d.look().Frame-frame, 100*float64(d.cpu()-before)/float64(rest))

	_ = d.command.Process.Kill()
	<-d.ended
	if strings.Contains(d.text(), "error:") {
		t.Errorf("the editor said:\n%s", d.text())
	}
	d = openEditor(g)
	d.expect("Recovered unsaved work in scenes/main.rscene")
	d.click("viewport")
	d.send("key", "ctrl+q")
	d.find("Save")
	d.run(testenv.Program(t, "xdotool"), "key", "Return")
	if <-d.ended; !d.command.ProcessState.Success() || strings.Contains(g.read("scenes/main.rscene"), `"name": "Sphere"`) {
		t.Errorf("the editor ended with %v, and said:\n%s\nThe scene is\n%s", d.command.ProcessState, d.text(), g.read("scenes/main.rscene"))
	}
}

func TestLongAnOutsidePluginShowsInTheEditor(t *testing.T) {
	// Not withModules: from another module cache, Dear ImGui would be built again.
	g := smallGame(newShell(t).with("DISPLAY="+testenv.Xvfb(t), "RENGINE_QUALITY=lowest"), "")
	g.run("rengine", "plugin", "add", filepath.Join(testenv.Root(t), "examples", "patrol"))
	d := openEditor(g)
	d.click("folder scenes", "folder scenes/patrol")
	d.drag(d.find("file scenes/patrol/guard.rscene"), d.find("viewport"))
	d.click("patrol.Route.Speed")
	d.enter("7")
	d.saved(`"patrol.Route": {"Speed": 7}`)
	if strings.Contains(d.text(), "error:") {
		t.Errorf("the editor said:\n%s", d.text())
	}
}
