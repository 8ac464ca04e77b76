package render

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/render/internal/snapshot"
)

func TestARayThroughAPixelProjectsBackOntoIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(name string, low, high float32) float32 { return rapid.Float32Range(low, high).Draw(t, name) }
		camera := Camera{Orthographic: rapid.Bool().Draw(t, "flat"), FieldOfView: number("view", 20, 120), Viewport: Viewport{0.5, 0, 0.5, 1}}
		place := engine.At(fmath.V3(number("x", -9, 9), 3, 4))
		place.Rotation = fmath.QuatEuler(fmath.V3(number("pitch", -1, 1), number("yaw", -3, 3), 0))
		world := snapshot.World{Cameras: []snapshot.Camera{camera.extract(place.Position, place.Rotation)}}
		world.Canvas = &snapshot.Canvas{Size: fmath.V2(800, 600)}
		screen, pixel := Screen{&world}, fmath.V2(number("column", 401, 799), number("row", 1, 599))
		origin, direction, ok := screen.Ray(pixel)
		wantOrigin, wantDirection := camera.Ray(place.Matrix(), fmath.V2(pixel.X/400-1, pixel.Y/600), 400.0/600)
		back, visible := screen.Project(origin.Add(direction.Scale(20)))
		if !ok || !visible || back.Distance(pixel) > 0.1 || origin.Distance(wantOrigin) > 1e-3 || direction.Distance(wantDirection) > 1e-3 {
			t.Fatalf("the ray from %v along %v comes back to %v", origin, direction, back)
		}
		if _, _, ok := screen.Ray(fmath.V2(100, 100)); ok {
			t.Fatal("a ray beside the viewport")
		}
		if _, visible := screen.Project(origin.Sub(direction)); visible {
			t.Fatal("a point behind the camera is visible")
		}
	})
}

// drawn runs a frame as if there were a driver, and returns its canvas.
func drawn(t *testing.T, plugin engine.Plugin) *snapshot.Canvas {
	app := engine.New(engine.Config{Checked: true})
	t.Cleanup(func() { app.Close() })
	app.AddPlugin(Plugin, plugin)
	world, _ := engine.GetResource[snapshot.World](app)
	world.Wanted = true
	if err := app.Start(); err != nil {
		t.Fatal(err)
	}
	if err := app.Draw(); err != nil {
		t.Fatal(err)
	}
	return world.Canvas
}

func extent(layer snapshot.Layer) Rect {
	all := Rect{Min: fmath.V2(1e9, 1e9)}
	for _, v := range layer.Vertices {
		all = Rect{all.Min.Min(v.Position), all.Max.Max(v.Position)}
	}
	return all
}

func TestLongTextWrapsInsideTheScreenAndLosesNothing(t *testing.T) {
	for _, anchor := range []Anchor{TopLeft, Center, BottomRight} {
		canvas := drawn(t, func(app *engine.App) {
			app.AddSystem(engine.Startup, engine.Run(func(_ *engine.Frame, commands *engine.Commands) {
				commands.Spawn(Text{Value: strings.Repeat("word ", 90) + "\r\n" + strings.Repeat("x", 300), Anchor: anchor, Background: fmath.Hex(0)})
			}))
		})
		if got, want := len(canvas.Game.Vertices)/6, 1+4*90+300; got != want {
			t.Errorf("got %d quads, want %d", got, want)
		}
		all := extent(canvas.Game)
		if along := all.Min.Y / (canvas.Size.Y - all.Size().Y); all.Intersect(Rect{Max: canvas.Size}) != all || fmath.Abs(along-anchors[anchor].Y) > 0.1 {
			t.Errorf("anchored at %v, the text covers %v", anchor, all)
		}
	}
}

func TestEveryNoticeGetsRoom(t *testing.T) {
	canvas := drawn(t, func(app *engine.App) {
		app.SetNotice("first", strings.Repeat("error\n", 500))
		app.SetNotice("second", "second")
	})
	panels := 0
	for _, v := range canvas.Tools.Vertices {
		if v.Box[2] > 1000 {
			panels++
		}
	}
	if all := extent(canvas.Tools); all.Max.Y > canvas.Size.Y || panels != 2*6 {
		t.Errorf("%d panels cover %v", panels/6, all)
	}
}

func TestACanvasStopsAtItsBudgetAndStillShowsNotices(t *testing.T) {
	canvas := drawn(t, func(app *engine.App) {
		app.SetNotice("scripts", "slow")
		app.AddSystem(engine.Update, engine.Run(func(_ *engine.Frame, canvas *Canvas) {
			for range maxCanvasVertices / 5 {
				canvas.Box(Rect{Max: fmath.V2(9, 9)}, Paint{Color: white})
			}
		}))
	})
	if count := len(canvas.Game.Vertices); count > maxCanvasVertices || count < maxCanvasVertices-6 || len(canvas.Tools.Vertices) == 0 {
		t.Errorf("%d vertices of the game's, and %d of notices", count, len(canvas.Tools.Vertices))
	}
}
