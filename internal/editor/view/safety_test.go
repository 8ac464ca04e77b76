package view_test

import (
	"image"
	"strings"
	"testing"
	"time"

	"rengine/internal/editor/view"
	"rengine/internal/editor/workbench"
)

func TestClosingAsksAndWhatIsLeftComesBack(t *testing.T) {
	u := start(t, setup{scripts: noScripts})
	u.click("entity ball", "entity name")
	u.typeText("still being typed")
	u.RequestQuit()
	u.settle()
	u.look("question")
	u.click("Cancel")
	want(u, "whether it quits", u.Quit(), view.Stay)
	u.command("window build release")
	u.drag(u.find("tab Console"), u.find("tab Hierarchy"))
	layout := u.Marks["panel Console"]

	if _, err := workbench.Open(u.host()); err == nil || !strings.Contains(err.Error(), "another editor") {
		t.Errorf("a second editor opened with the error %v", err)
	}
	u.must(u.leave()) // as after a signal
	u.open()
	u.wantIn(u.console(), "Recovered unsaved work in "+mainScene)
	u.wantIn(u.scene(), "still being typed")
	want(u, "the file", u.read(mainScene), level)
	if u.click("tab Console"); u.Marks["panel Console"] != layout || layout.Min.X != 0 || layout.Min.Y > 100 || !u.sees("tab Build Release") {
		t.Errorf("the console was moved to %v, and is now at %v", layout, u.Marks["panel Console"])
	}
	u.press("Ctrl+Q")
	u.click("Don't Save")
	want(u, "whether it quits", u.Quit(), view.LeaveUnsaved)
	u.must(u.leave())
	u.write(".rengine/workbench/preferences.json", `{"Version": 1, "Zoom": `)
	u.open()
	want(u, "the scene", u.scene(), level)
}

func TestAFileThatChangesOnDiskIsReloadedOrAskedAbout(t *testing.T) {
	u := start(t, setup{scripts: noScripts})
	pulled := strings.Replace(level, `"ball"`, `"orb"`, 1)
	u.write(mainScene, pulled)
	u.await("entity orb")

	u.click("entity orb")
	u.press("Delete")
	mine := u.scene()
	u.write(mainScene, level)
	u.await("question Changed on disk")
	u.look("conflict")
	u.press("Enter", "Escape", "Ctrl+S")
	want(u, "the file, after Enter, putting it off, and saving", u.read(mainScene), level)
	u.click("Load from Disk")
	want(u, "the scene", u.scene(), level)
	u.press("Ctrl+Z")
	want(u, "the scene after undo", u.scene(), mine)

	u.write("scenes/broken.rscene", "{\"entities\": [\n{\"id\": \"a\"},\n]}")
	u.click("folder scenes")
	u.await("file scenes/broken.rscene")
	u.doubleClick("file scenes/broken.rscene")
	u.wantIn(u.console(), "scenes/broken.rscene:")
	want(u, "what is open as text", u.bench.Scripts.Current.File.Path, "scenes/broken.rscene")
	u.replaceInScript("},", "}")
	u.press("Ctrl+S")
	u.await("entity a")
}

func TestAnIdleEditorDrawsNothing(t *testing.T) {
	u := start(t, setup{scripts: noScripts})
	u.click("entity crate")
	quiet := 0
	u.until("frames to stop", func() bool {
		if quiet++; u.step(time.Second) {
			quiet = 0
		}
		return quiet == 20
	})
	pictures := u.painter.asked
	for i := range 100 {
		want(u, "whether an idle frame draws", u.step(100*time.Millisecond) && i > 10, false)
	}
	u.moveTo(u.find("entity ball"))
	want(u, "the pictures of the world drawn for a move over a panel", u.painter.asked-pictures, 0)
}

func TestEverythingScalesWithTheDisplay(t *testing.T) {
	u := start(t, setup{scripts: noScripts})
	u.click("entity crate")
	small := u.Marks["entity crate"].Dy()
	u.size, u.scale = image.Pt(2400, 1500), 2
	u.command("reset layout")
	u.look("double")
	want(u, "a row's height at twice the scale", u.Marks["entity crate"].Dy(), 2*small)
	u.clickAt(u.inViewport(2, 0.5, 1), "MouseLeft")
	want(u, "the selection", u.selected(), "ball")
	for _, u.size = range []image.Point{{1, 1}, {}, {300, 200}} {
		u.Invalidate()
		u.settle()
	}
}
