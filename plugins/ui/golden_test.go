package ui_test

import (
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"testing"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/engine/gpu"
	"rengine/internal/testenv"
	"rengine/plugins/render"
	"rengine/plugins/render/vulkan"
	"rengine/plugins/ui"
)

var update = flag.Bool("update", false, "rewrite the golden images; look at them before you commit")

var (
	mapTexture   = asset.Named[asset.Texture]("map")
	frameTexture = asset.Named[asset.Texture]("frame")
)

func texture(side int, color func(x, y int) uint32) *asset.Texture {
	t := &asset.Texture{Width: side, Height: side}
	for i := range side * side {
		rgb := color(i%side, i/side)
		t.Pixels = append(t.Pixels, byte(rgb>>16), byte(rgb>>8), byte(rgb), 255)
	}
	return t
}

// battle is the HUD of a team game.
func battle(u *ui.UI) {
	blue, red := fmath.Hex(0x5db2ff), fmath.Hex(0xff6b5e)
	for i, name := range []string{"Breaker", "Gale, whose name goes on and on"} {
		over := u.Over(fmath.V3(float32(5*i)-2.5, 0.8, 0))
		over.Label(name).TextSize(15).OneLine().MaxWidth(130)
		over.Bar(0.8-0.5*float32(i)).Size(72, 8).Color([]fmath.Color{blue, red}[i])
	}
	feed := u.Group("feed").At(ui.TopRight).Align(ui.Right).Gap(4)
	for i, victim := range []string{"مرحبا بالعالم", "שלום 12", "Ελένη"} {
		row := feed.Panel().Padding(10, 3).Radius(6).Opacity(1 - 0.25*float32(i)).Row().TextSize(15)
		row.Label("Mason").Color(blue)
		row.Note("buried")
		row.Label(victim).Color(red)
	}
	chart := u.Panel("map").At(ui.BottomRight).Padding(6, 6).Image(mapTexture).Width(150).Radius(9).Pixelated()
	chart.Column().Place(0.3, 0.7).Size(10, 10).Radius(5).Color(blue).Border(fmath.Hex(0xffffff))
	chart.Column().Place(0.8, 0.2).Size(10, 10).Radius(5).Color(red).Border(fmath.Hex(0xffffff))

	bar := u.Panel("abilities").At(ui.Bottom)
	slots := bar.Row()
	for i, key := range []string{"Q", "W", "E", "R"} {
		slot := slots.Button(key).Size(60, 60).Padding(5, 2).TextSize(24).Font(render.Bold).Cooldown([]float32{0, 0.3, 0.8, 0}[i]).Disabled(i == 3)
		slot.Label(fmt.Sprint(20 + 15*i)).At(ui.BottomRight).TextSize(12).Color(blue)
		if tip, shown := slot.Tip(); shown {
			tip.Label("Ground slam").Font(render.Bold)
			tip.Note("Breaks the ground within four metres, and throws whoever stands on it into the air.")
		}
	}
	bar.Bar(0.62).Height(18).Color(fmath.Hex(0x3fae5c)).Label("620 / 1000").At(ui.Center).TextSize(13)

	scroll := u.Group("scroll").Width(250).Padding(20, 16).Skin(ui.Skin{Texture: frameTexture, Left: 6, Top: 6, Right: 6, Bottom: 6}).Pixelated()
	scroll.Label("هذا نص عربي طويل يلتف على أكثر من سطر واحد").TextColor(fmath.Hex(0x3a2a14))
	scroll.Label("A missing 字, a bad \xff byte, %s and <b>.").TextColor(fmath.Hex(0x3a2a14))
}

// lobby has every control.
func lobby(u *ui.UI) {
	name, chat, volume, on, off, mode, tab, server, key := "Ådne", "", float32(0.65), true, false, 1, 0, 1, engine.KeyLeftShift
	menu := u.Menu("lobby").Width(820)
	menu.Title("Join a battle")
	menu.Tabs(&tab, "Servers", "Heroes", "Replays")
	halves := menu.Row().Gap(16).Align(ui.Top)
	left, right := halves.Column().Width(250), halves.Column().Grow().Gap(4)
	left.List(&server, []string{"Chasm, 3 of 10", "Three lanes, 9 of 10", "A server with a very long name indeed", "Duel", "Caves", "Bridges", "Pillars", "Last"})
	right.Field("Name", &name)
	right.Slider("Volume", &volume, 0, 1, 0.05).Percent()
	right.Choice("Bots", &mode, "Easy", "Fair", "Hard")
	right.Toggle("Hints", &on)
	right.Toggle("Ranked", &off).Disabled(true)
	menu.Field("", &chat).Placeholder("Say something")
	menu.Divider()
	footer := menu.Row()
	footer.Button("Back")
	footer.KeyPicker(&key, false).Width(120)
	footer.Button("Mason").Selected(true)
	footer.Space()
	footer.Button("Join").Primary().Width(140)
}

func drawing(t testing.TB, width, height int, describe func(*ui.UI)) *engine.App {
	t.Setenv("RENGINE_GPU", "llvmpipe")
	t.Setenv("RENGINE_QUALITY", "lowest")
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	app := engine.New(engine.Config{Workers: 1, Log: slog.New(slog.NewTextHandler(t.Output(), nil))})
	t.Cleanup(func() { check(t, app.Close()) })
	app.AddPlugin(vulkan.Plugin(vulkan.Options{Width: width, Height: height}), ui.Plugin)
	assets := asset.From(app)
	check(t, asset.Set(assets, mapTexture, texture(24, func(x, y int) uint32 {
		return []uint32{0x3c5a3a, 0x47683f, 0x8a7d5c}[min((x+y)%23/21*2+(x/4+y/4)%2, 2)]
	})))
	check(t, asset.Set(assets, frameTexture, texture(16, func(x, y int) uint32 {
		return []uint32{0x4a3218, 0xb98a44, 0xefdcae}[min(x, y, 15-x, 15-y, 4)/2]
	})))
	data, err := os.ReadFile(testenv.WorldFont(t))
	check(t, err)
	typeface, err := render.ParseTypeface(data)
	check(t, err)
	fallback, err := asset.Add(assets, typeface)
	check(t, err)
	app.AddSystem(engine.Startup, engine.Run(func(_ *engine.Frame, commands *engine.Commands, fonts *render.Fonts) {
		fonts.Fallbacks = append(fonts.Fallbacks, fallback)
		commands.Spawn(render.Camera{}, engine.ViewTransform(engine.At(fmath.V3(0, 0, 9))))
		for _, x := range []float32{-2.5, 2.5} {
			commands.Spawn(render.Shape{}, engine.ViewTransform(engine.At(fmath.V3(x, 0, 0))))
		}
	}))
	app.AddSystem(engine.Update, engine.Run(func(_ *engine.Frame, u *ui.UI) { describe(u) }))
	if err = app.Start(); errors.Is(err, gpu.ErrNoDriver) {
		testenv.Missing(t, "a Vulkan driver")
	}
	check(t, err)
	return app
}

func TestTheInterfaceMatchesItsGoldenImagesAtTwoScales(t *testing.T) {
	t.Setenv("RENGINE_VALIDATE", "1")
	for _, height := range []int{540, 1080} {
		page := battle
		app := drawing(t, height*16/9, height, func(u *ui.UI) { page(u) })
		g := game{t, app}
		shoot := func(name string) {
			g.frames(40)
			picture, err := vulkan.Screenshot(app)
			check(t, err)
			t.Run(fmt.Sprint(name, height), func(t *testing.T) { testenv.Golden(t, fmt.Sprint(name, "-", height), picture, *update, 6, 0.0005) })
		}
		g.frames(2)
		g.hover("W")
		shoot("battle")
		page = lobby
		g.frames(1)
		g.tap(engine.KeyUp, engine.KeyUp, engine.KeyRight, engine.KeyDown)
		shoot("lobby")
	}
}
