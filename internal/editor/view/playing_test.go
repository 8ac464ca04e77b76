package view_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/internal/editor/view"
	"rengine/internal/testenv"
)

const emptyScripts = "package game\n\nimport \"rengine/engine\"\n\nfunc Plugin(game *engine.App) {}\n"

// replaceInScript finds a text in the script panel, and types another over it.
func (u *user) replaceInScript(old, replacement string) {
	u.Helper()
	u.click("code")
	u.press("Ctrl+F")
	u.typeText(old)
	u.press("Escape")
	want(u, "what was found", u.bench.Scripts.Current.Selected(), old)
	u.typeText(replacement)
}

func TestBuildALevelPlayItAndChangeTheCode(t *testing.T) {
	gem, err := os.ReadFile(filepath.Join(testenv.Root(t), "scripts/starter/assets/gem.glb"))
	if err != nil {
		t.Fatal(err)
	}
	u := start(t, setup{files: map[string]string{"scripts/game.go": emptyScripts, "assets/gem.glb": string(gem)}})
	u.drag(u.find("file assets/gem.glb"), u.inViewport(1, 0, 3))
	u.command("new script")
	u.enter("top spin")
	u.wantIn(u.read("scripts/game.go"), "{\n\taddTopSpin(game)\n}")
	u.until("the component", func() bool { return strings.Contains(fmt.Sprint(u.bench.Addable()), "[game.TopSpin ") })
	u.click("Add Component", "choice game.TopSpin")
	u.fill("game.TopSpin.Speed", "180")
	u.press("Ctrl+Z")
	want(u, "the speed after undo", u.field("gem", "game.TopSpin", "Speed"), any(float32(90)))
	u.press("Ctrl+Y")
	authored := u.scene()

	u.play() // with the scene unsaved
	want(u, "the selection in the game", u.selected(), "gem")
	want(u, "the speed in the game", u.field("gem", "game.TopSpin", "Speed"), any(float32(180)))
	u.until("the gem to turn", func() bool { return u.placeOf("gem").Rotation.Y > 0.3 })

	u.replaceInScript("at.RotateY(", "at.Position.Y = self.Lift; at.RotateY(")
	u.press("Ctrl+S")
	u.await("error on line 22")
	u.click("tab Console")
	u.look("error")
	u.click("code")
	u.press("Ctrl+Home")
	u.click("link scripts/topspin.go:22")
	want(u, "the cursor's line", u.bench.Scripts.Current.LineOf(u.bench.Scripts.Current.Cursor)+1, 22)
	u.replaceInScript("struct {", "struct {")
	u.press("Enter")
	u.typeText("Lift float32 `rengine:\"default=2\"`")
	u.press("Ctrl+S")
	u.await("game.TopSpin.Lift")
	u.until("the new code to act", func() bool { return u.placeOf("gem").Position.Y == 2 })
	u.fill("game.TopSpin.Lift", "3")
	u.until("the live edit to act", func() bool { return u.placeOf("gem").Position.Y == 3 })
	u.click("tab Profiler")
	u.await("series scripts.updateTopSpin")
	u.look("playing")

	track := u.Marks["timeline"]
	u.drag(u.find("timeline"), fmath.V2(float32(track.Min.X-5), u.find("timeline").Y))
	want(u, "the tick and the pause", fmt.Sprint(u.bench.App().Tick(), u.bench.App().Paused()), "0 true")
	want(u, "the gem's rotation at the start", u.placeOf("gem").Rotation, fmath.QuatIdentity())
	u.press("F10", "F10")
	want(u, "the tick after two steps", u.bench.App().Tick(), 2)

	u.press("F8")
	want(u, "the scene after playing", u.scene(), authored)
	want(u, "the gem's rotation on the stage", u.placeOf("gem").Rotation, fmath.QuatIdentity())
	u.await("game.TopSpin.Lift")
}

func TestScenesOpenAndSaveWholeWhileScriptsDoNotCompile(t *testing.T) {
	scene := strings.Replace(level, `"render.Shape": {"Kind": "Sphere"}`, `"game.Coin": {"Worth": [1, 2]}`, 1)
	u := start(t, setup{files: map[string]string{"scripts/game.go": emptyScripts + "type Coin struct {\n", mainScene: scene}})
	u.click("entity ball", "section game.Coin", "section game.Coin")
	u.fill("engine.Transform.Position.X", "5")
	u.press("Ctrl+S")
	want(u, "the file", u.read(mainScene), strings.Replace(scene, "[2, 0.5, 1]", "[5, 0.5, 1]", 1))
	u.click("status")
	u.look("broken")
	want(u, "the script that the status bar leads to", u.bench.Scripts.Current.File.Path, "scripts/game.go")
	u.press("F5")
	u.until("Play to give up", func() bool { return strings.Contains(u.console(), "The game cannot start") })
}

// Walker goes where the keys say.
type Walker struct{}

func TestTheGameHasTheKeysInItsOwnViewAndCanBePickedInTheOther(t *testing.T) {
	scene := strings.Replace(level, `"render.Shape": {"Kind": "Sphere"}`, `"render.Shape": {}, "view_test.Walker": {}`, 1)
	u := start(t, setup{files: map[string]string{mainScene: scene}, scripts: func(app *engine.App) {
		engine.Component[Walker](app)
		app.BindButton("walk", engine.KeyE)
		app.AddSystem(engine.FixedUpdate, engine.Each2(func(t *engine.Tick, _ Walker, at *engine.Transform) {
			if t.Held("walk") {
				at.Position.Z += 0.1
			}
		}))
	}})
	u.play()
	u.send(view.Pressed, engine.KeyE)
	u.until("the walker to walk", func() bool { return u.placeOf("ball").Position.Z > 2 })
	u.press("F9") // and E is still down
	stood := u.placeOf("ball").Position
	u.clickAt(u.inViewport(stood.X, stood.Y, stood.Z), "MouseLeft")
	want(u, "the selection, the gizmo, and the walker's place", fmt.Sprint(u.selected(), u.bench.Viewport.Mode, u.placeOf("ball").Position), fmt.Sprint("ball", 0, stood))
	u.send(view.Released, engine.KeyE)
	u.press("F7")
	u.drag(u.find("handle Y"), u.find("handle Y").Sub(fmath.V2(0, 60)))
	if lifted := u.placeOf("ball").Position; lifted.Y < 1.5 {
		t.Errorf("the walker was lifted to %v", lifted)
	}
	u.press("Ctrl+Z")
	want(u, "its place after undo", u.placeOf("ball").Position, stood)
	u.press("Delete", "Ctrl+D", "F8")
	want(u, "the scene after playing", u.scene(), scene)
	want(u, "the walker's place on the stage", u.placeOf("ball").Position, fmath.V3(2, 0.5, 1))
}
