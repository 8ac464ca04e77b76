package view_test

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rengine/editor"
	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/editor/view"
	"rengine/internal/testenv"
)

func count(picture *image.RGBA, area image.Rectangle, is func(color.RGBA) bool) (pixels int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if is(picture.RGBAAt(x, y)) {
				pixels++
			}
		}
	}
	return pixels
}

func TestTheViewportSelectsOutlinesAndMoves(t *testing.T) {
	u := start(t, setup{scripts: noScripts})
	u.clickAt(u.inViewport(-2, 0.5, 0), "MouseLeft")
	want(u, "the selection", u.selected(), "crate")
	picture, outline := u.picture(), func(c color.RGBA) bool { return c.R > 245 && c.G > 150 && c.G < 166 && c.B < 50 }
	around := func(at fmath.Vec2) image.Rectangle {
		return image.Rect(int(at.X), int(at.Y), int(at.X), int(at.Y)).Inset(-60)
	}
	if near, all := count(picture, around(u.inViewport(-2, 0.5, 0)), outline), count(picture, u.Marks["viewport"], outline); near < 100 || all != near {
		t.Errorf("%d pixels are of the outline's colour, and %d of them are round the crate", all, near)
	}

	grab := u.find("handle X")
	u.drag(grab, grab.Add(u.inViewport(-1, 0.5, 0).Sub(u.inViewport(-2, 0.5, 0))))
	if at := u.placeOf("crate").Position; at.Distance(fmath.V3(-1, 0.5, 0)) > 0.2 || at.Y != 0.5 || at.Z != 0 {
		t.Errorf("the crate is at %v, want about (-1, 0.5, 0)", at)
	}
	u.press("Ctrl+Z")
	want(u, "the scene after one undo", u.scene(), level)

	u.press("Y", "E")
	u.look("rotate")
	u.drag(u.find("handle Y"), u.find("handle Y").Add(fmath.V2(45, 0)))
	u.wantIn(u.scene(), `"Rotation": [0, 30, 0]`)
	u.press("R")
	u.look("scale")
	u.drag(u.find("handle middle").Add(fmath.V2(4, 0)), u.find("handle middle").Add(fmath.V2(132, 0)))
	u.wantIn(u.scene(), `"Scale": [2, 2, 2]`)
	u.press("Ctrl+Z", "Ctrl+Z", "W")

	u.clickAt(u.inViewport(2, 0.5, 1), "Shift+MouseLeft")
	u.clickAt(u.inViewport(0, 3, -2), "Ctrl+MouseLeft")
	want(u, "the selection", u.selected(), "ball, crate, lamp")
	u.look("selection")
	u.clickAt(u.inViewport(2, 0.5, 1).Add(fmath.V2(17, 17)), "MouseLeft")
	want(u, "what is hit in a corner of the ball's bounds", u.selected(), "floor")
	u.press("Ctrl+Shift+A")
	u.drag(u.inViewport(-2, 0.5, 0).Sub(fmath.V2(40, 40)), u.inViewport(-2, 0.5, 0).Add(fmath.V2(40, 25)))
	want(u, "what is in the box", u.selected(), "crate")

	u.press("F")
	want(u, "the pivot", u.bench.Preferences.Camera.Pivot, fmath.V3(-2, 0.5, 0))
	eye := u.bench.Preferences.Camera.Eye()
	u.dragWith(engine.MouseMiddle, u.find("viewport"), u.find("viewport").Add(fmath.V2(100, 0)))
	orbited := u.bench.Preferences.Camera.Eye()
	u.send(view.Pressed, engine.MouseRight, engine.KeyE)
	u.settle()
	u.send(view.Released, engine.KeyE, engine.MouseRight)
	if u.settle(); orbited.Distance(eye) < 1 || u.bench.Preferences.Camera.Eye().Y <= orbited.Y || u.bench.Viewport.Mode != 0 {
		t.Errorf("the eye went from %v by orbit to %v, and by flying up to %v", eye, orbited, u.bench.Preferences.Camera.Eye())
	}
	want(u, "the scene", u.scene(), level)
}

func TestTheCameraDoesNotStartUnderTheGround(t *testing.T) {
	u := start(t, setup{scripts: noScripts, files: map[string]string{mainScene: strings.NewReplacer("-0.5", "10", "12", "60").Replace(level)}})
	u.until("the camera to rise", func() bool { return u.bench.Preferences.Camera.Eye().Y > 11 })
}

func TestTheHierarchyArrangesEntitiesAndMakesPrefabs(t *testing.T) {
	u := start(t, setup{scripts: noScripts, files: map[string]string{"scenes/cave.rscene": `{"entities": []}`}})
	u.drag(u.find("entity ball"), u.find("entity crate"))
	u.wantIn(u.scene(), `"Position": [4, 0, 1]`, `"parent": "crate"`)
	u.click("entity ball")
	u.press("F2")
	u.enter("100% ##ball")
	u.click("entity 100% ##ball", "entity crate")
	u.command("make prefab")
	u.press("Enter")
	u.wantIn(u.read("scenes/prefabs/crate.rscene"), `"name": "100% ##ball"`)

	u.press("Ctrl+D")
	want(u, "the selection", u.selected(), "crate 2")
	u.fill("render.Shape.Glow", "2")
	u.look("override")
	u.click("Apply")
	want(u, "the other instance's glow", u.field("crate", "render.Shape", "Glow"), any(float32(2)))
	u.fill("render.Shape.Glow", "5")
	u.click("Revert")
	want(u, "the glow", u.field("crate 2", "render.Shape", "Glow"), any(float32(2)))

	u.click("entity floor")
	u.clickAt(u.find("entity lamp"), "Shift+MouseLeft")
	want(u, "the range", u.selected(), "100% ##ball, crate, floor, lamp")
	u.press("Ctrl+C")
	u.click("folder scenes")
	u.clickAt(u.find("file scenes/cave.rscene"), "MouseRight")
	u.click("Open Beside the Others")
	u.press("Ctrl+V", "Ctrl+S")
	u.wantIn(u.read("scenes/cave.rscene"), `"name": "floor"`, "scenes/prefabs/crate.rscene", "render.PointLight")
	u.look("scenes")
	u.press("Delete")
	want(u, "the entities left in the cave", u.bench.Stage.Active.File.Scene().Len(), 0)

	u.fill("Search entities", "render.point")
	want(u, "the search by component", fmt.Sprint(u.sees("entity lamp"), u.sees("entity floor")), "true false")
	u.fill("Search entities", "BALL")
	want(u, "the search by name", fmt.Sprint(u.sees("entity lamp"), u.sees("entity 100% ##ball")), "false true")
	for u.bench.History().UndoLabel() != "" {
		u.press("Ctrl+Z")
	}
	u.press("Ctrl+S")
	want(u, "the file, with all undone", u.read(mainScene), level)
}

// Door has a field of each kind.
type Door struct {
	Open   bool
	Locks  uint8 `rengine:"max=3"`
	Code   uint64
	Speed  float32 `rengine:"min=0,max=5"`
	Kind   uint8   `rengine:"enum=Wood|Iron"`
	Sign   string
	Paint  fmath.Color
	Key    engine.Entity
	Model  asset.Handle[asset.Model]
	Hinges []struct {
		Height float32 `rengine:"default=1.5"`
	}
}

func TestTheInspectorEditsEachKindOfField(t *testing.T) {
	gem, err := os.ReadFile(filepath.Join(testenv.Root(t), "scripts/starter/assets/gem.glb"))
	if err != nil {
		t.Fatal(err)
	}
	u := start(t, setup{scripts: func(app *engine.App) { engine.Component[Door](app) }, files: map[string]string{"assets/a/gem.glb": string(gem)}})
	u.click("entity crate")
	u.until("a doc comment as a tooltip", func() bool {
		u.moveTo(u.find("label render.Shape.Roughness"))
		u.pause()
		u.pause()
		return u.sees("tooltip Roughness runs from 0.01, a mirror, to 1, chalk. Left at 0 it is 0.7.")
	})
	u.click("section render.Shape", "Add Component")
	u.typeText("door")
	u.look("add")
	u.press("Enter")
	const door = "view_test.Door."
	u.click(door+"Open", door+"Kind", "option Iron", door+"Key", "choice ball", door+"Model", "choice assets/a/gem.glb", "add to "+door+"Hinges")
	for field, text := range map[string]string{"Locks": "7", "Code": "18446744073709551615", "Speed": "9", "Sign": `"%s" é`, "Paint": "#ff8000ff"} {
		u.fill(door+field, text)
	}
	u.look("fields")
	u.wantIn(u.scene(), `"Open": true`, `"Kind": "Iron"`, `"Key": "ball"`, `"Model": "assets/a/gem.glb"`, `"Hinges": [{}]`,
		`"Locks": 3`, `"Code": 18446744073709551615`, `"Speed": 5`, `"Sign": "\"%s\" é"`, `"Paint": "#ff8000"`)
	want(u, "the new hinge", fmt.Sprint(u.field("crate", "view_test.Door", "Hinges")), "[map[Height:1.5]]")
	u.drag(u.find("entity floor"), u.find(door+"Key"))
	u.wantIn(u.scene(), `"Key": "floor"`)

	before := u.scene()
	u.drag(u.find(door+"Speed"), u.find(door+"Speed").Sub(fmath.V2(60, 0)))
	if speed := u.field("crate", "view_test.Door", "Speed").(float32); speed > 4.5 || speed < 3 {
		t.Errorf("dragging gave the speed %v", speed)
	}
	u.press("Ctrl+Z")
	want(u, "the scene after one undo", u.scene(), before)
	u.click("menu of view_test.Door", "Remove Component")
	want(u, "the scene without the component", u.scene(), level)

	u.clickAt(u.find("entity lamp"), "Ctrl+MouseLeft")
	want(u, "whether a component that one lacks is shown", u.sees("section render.Shape") || u.sees("section render.PointLight"), false)
	u.fill("engine.Transform.Position.Y", "7.25")
	u.wantIn(u.scene(), "[-2, 7.25, 0]", "[0, 7.25, -2]")
	u.press("Ctrl+Z")
	want(u, "the scene after one undo", u.scene(), level)
}

func TestDroppedFilesAreImportedAndPlaced(t *testing.T) {
	u := start(t, setup{scripts: noScripts, files: map[string]string{"assets/Gem.glb": "another file"}})
	u.moveTo(u.inViewport(3, 0, -3))
	gem := filepath.Join(testenv.Root(t), "scripts/starter/assets/gem.glb")
	u.Send(view.Event{Kind: view.Dropped, Files: []string{gem, filepath.Join(u.dir, "..", "missing.png")}})
	u.settle()
	u.wantIn(u.console(), "missing.png", "Imported assets/gem 2.glb")
	if at := u.placeOf("gem 2").Position; at.Distance(fmath.V3(3, 0, -3)) > 0.1 || u.read("assets/Gem.glb") != "another file" {
		t.Errorf("the gem lies at %v, and the older file has %d bytes", at, len(u.read("assets/Gem.glb")))
	}
	// The first thumbnail may be dropped and made again, when the watcher tells of the new file.
	u.until("a golden thumbnail", func() bool {
		golden := func(c color.RGBA) bool { return c.R > 150 && c.B < c.R/2 }
		return u.bench.Thumbnail("assets/gem 2.glb").Texture != 0 && count(u.picture(), u.Marks["file assets/gem 2.glb"], golden) >= 500
	})
	u.click("file assets/gem 2.glb")
	u.look("file")

	// Two downloads have the same names, and each model must keep its own parts.
	u.moveTo(u.find("entity ball"))
	for _, part := range []string{"first", "second", "second"} {
		u.write("../download/scene.gltf", "{}")
		u.write("../download/scene.bin", part)
		u.Send(view.Event{Kind: view.Dropped, Files: []string{u.dir + "/../download/scene.gltf", u.dir + "/../download/scene.bin"}})
		u.settle()
	}
	files, _ := filepath.Glob(u.dir + "/assets/scene*")
	want(u, "the downloads", fmt.Sprint(len(files), u.read("assets/scene.bin"), u.read("assets/scene 2/scene.bin"), u.read("assets/scene 2/scene.gltf")), "3firstsecond{}")
}

func TestAPluginsPrefabIsPlacedAndEditedAsACopy(t *testing.T) {
	const barrel, text = "scenes/props/barrel.rscene", `{"entities": [{"id": "barrel", "components": {"render.Shape": {"Glow": 1}}}]}`
	u := start(t, setup{scripts: noScripts, plugin: "../props", files: map[string]string{"../props/" + barrel: text, "../props/props.go": "package props"}})
	want(u, "the files", fmt.Sprint(u.bench.Assets.All()), "[go.mod rengine.json scenes/main.rscene "+barrel+"]")
	u.click("folder scenes", "folder scenes/props", "file "+barrel)
	u.look("carried")
	u.drag(u.find("file "+barrel), u.inViewport(1, 0, 3))
	want(u, "the glow", u.field("barrel", "render.Shape", "Glow"), any(float32(1)))

	newer := strings.Replace(text, "1", "2", 1)
	u.write("../props/"+barrel, newer)
	u.until("the plugin's change", func() bool { return u.field("barrel", "render.Shape", "Glow") == float32(2) })
	u.fill("render.Shape.Glow", "3")
	u.click("Apply")
	u.press("Ctrl+S")
	want(u, "the plugin's file", u.read("../props/"+barrel), newer)
	want(u, "the project's copy", u.read(barrel), strings.Replace(text, "1", "3", 1))

	for _, file := range []string{"../props/props.go", "go.mod"} {
		u.write(file, u.read(file)+"\n")
		u.until("a word of restarting", func() bool { return strings.Contains(u.console(), filepath.Base(file)+" has changed. Plugins") })
	}
}

func TestSettingsAndBindingsAreEditedInPlace(t *testing.T) {
	const settings = "\ufeff{\r\n  \"Name\":   \"Test\"\r\n}\r\n"
	u := start(t, setup{files: map[string]string{"rengine.json": settings}, scripts: func(app *engine.App) { app.BindButton("jump", engine.KeySpace) }})
	u.command("project settings")
	u.fill("Name", "Été")
	u.fill("Width", "99999")
	u.click("bind jump")
	u.enter("pada")
	u.look("settings")
	u.press("Ctrl+S")
	u.wantIn(u.read("rengine.json"), "\ufeff{\r\n  \"Name\":   \"Été\",\r\n", `"width": 16384`, `"jump": ["Space", "PadA"]`)
	u.play()
	want(u, "the game's keys", fmt.Sprint(u.bench.App().Bindings("jump")), "[Space PadA]")
	u.press("F8", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+S")
	want(u, "the settings, with all undone", u.read("rengine.json"), settings)
}

func TestPluginsAddPanelsInspectorsAndTools(t *testing.T) {
	dabs, strength, kind := 0, float32(1), 0
	u := start(t, setup{scripts: noScripts, files: map[string]string{"assets/paint.dabs": ""}, edit: func(app *engine.App) {
		x, swatch := editor.From(app), image.NewRGBA(image.Rect(0, 0, 40, 20))
		x.AddTool(editor.Tool{
			Name: "Dab", Options: func(ui editor.UI, _ editor.Session) { ui.Number("Strength", &strength, 0, 10) },
			Use: func(s editor.Session, pointer editor.Pointer, lines editor.Lines) error {
				if lines.Sphere(pointer.Origin.Add(pointer.Direction.Scale(12)), 1, fmath.Hex(0xffffff)); !pointer.Down {
					return nil
				}
				dabs++
				s.Record(func() { dabs-- }, func() { dabs++ })
				return s.WriteFile("assets/paint.dabs", []byte(strings.Repeat("x", dabs)))
			},
		})
		x.AddInspector(editor.Inspector{Component: "render.Shape", HideFields: true, Draw: func(ui editor.UI, s editor.Session, e engine.Entity) {
			if ui.Button("Shine") {
				_ = s.Set(e, "render.Shape", map[string]any{"Glow": strength})
			}
		}})
		x.AddPanel(editor.Panel{Name: "Dabs", Draw: func(ui editor.UI, _ editor.Session) {
			ui.Text("100%s of it")
			ui.Value("Dabs", fmt.Sprint(dabs))
			ui.Choice("Kind", &kind, "Round", "Square")
			ui.Plot("History", []float32{1, 3, 2, 5})
			ui.Progress(0.4, "40%")
			ui.Image(swatch)
			ui.Section("Danger", func() {
				if ui.Button("Fail") {
					panic("on purpose")
				}
			})
		}})
		x.AddCommand(editor.Command{Name: "Plant Two", Run: func(s editor.Session) error {
			_, _ = s.Create("first", 0)
			_, err := s.Create("second", 12345)
			return err
		}})
		x.AddGraph(editor.Graph{Name: "dabs", Sample: func(*engine.App) (float32, bool) { return 3, true }})
	}})
	u.click("Dab")
	u.fill("Strength", "4")
	u.drag(u.find("viewport"), u.find("viewport").Add(fmath.V2(50, 0)))
	if data, _ := u.bench.Store.Read("assets/paint.dabs"); dabs < 2 || len(data) != dabs || u.read("assets/paint.dabs") != "" {
		t.Errorf("after a stroke of %d dabs the file is %q in the editor, and %q on disk", dabs, data, u.read("assets/paint.dabs"))
	}
	u.press("Ctrl+Z")
	want(u, "the dabs and unsaved files after one undo", dabs+len(u.bench.Store.Unsaved()), 0)

	u.click("entity ball", "Shine")
	want(u, "the glow, and whether its field shows", fmt.Sprint(u.field("ball", "render.Shape", "Glow"), u.sees("render.Shape.Glow")), "4 false")
	u.press("Ctrl+Z")
	u.command("plant two")
	want(u, "the scene after a command that failed half way", u.scene(), level)

	u.command("window dabs")
	u.click("Kind", "option Square")
	want(u, "the choice", kind, 1)
	u.look("panel")
	u.click("Fail")
	u.wantIn(u.console(), "the panel Dabs panicked", "on purpose")
	u.play()
	u.click("tab Profiler")
	u.await("series dabs")
}
