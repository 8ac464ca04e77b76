package ui_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/ui"
	"rengine/plugins/window"
)

// firing is a game that counts the presses of an action which nearly every key gives.
func firing(shots *int) engine.Plugin {
	return func(app *engine.App) {
		app.BindButton("fire", engine.MouseLeft, engine.KeySpace, engine.KeyW, engine.PadA, engine.MouseWheelDown)
		app.BindButton("bag", engine.KeyI)
		app.AddSystem(engine.FixedUpdate, engine.Run(func(t *engine.Tick) {
			if t.Pressed("fire") || t.Pressed("bag") {
				*shots++
			}
		}))
	}
}

// clicks records which buttons are clicked.
type clicks []string

func (c *clicks) buttons(parent ui.Node, names ...string) {
	for _, name := range names {
		if parent.Button(name).Disabled(name == "off").Clicked() {
			*c = append(*c, name)
		}
	}
}

func TestAClickGoesToTheInterfaceOrToTheGameButNotToBoth(t *testing.T) {
	var log clicks
	var shots int
	g := start(t, func(u *ui.UI) {
		panel := u.Panel("hud")
		panel.Label("on a panel")
		log.buttons(panel, "buy", "off")
		u.Group("loose").At(ui.Center).Label("on nothing").Tooltip("tip")
	}, firing(&shots))
	for _, text := range []string{"buy", "off", "on a panel"} {
		g.click(text)
	}
	want(t, "on the panel", fmt.Sprint(log, shots, resource[ui.UI](g).CursorOver()), "[buy] 0 true")
	g.click("on nothing")
	g.tap(engine.KeySpace) // a clicked HUD button must not keep the keys
	want(t, "beside it", fmt.Sprint(log, shots), "[buy] 2")

	g.hover("buy")
	g.app.Keys().Set(engine.MouseLeft, true)
	g.hover("on nothing")
	g.app.Keys().Set(engine.MouseLeft, false)
	g.frames(2)
	want(t, "after letting go elsewhere", fmt.Sprint(log, shots), "[buy] 2")

	resource[window.Settings](g).CaptureCursor = true
	g.click("buy")
	want(t, "with the cursor captured", fmt.Sprint(log, shots), "[buy] 3")
}

func TestAMenuTakesEverythingButWhatItAllows(t *testing.T) {
	var log clicks
	shots, open := 0, true
	g := start(t, func(u *ui.UI) {
		log.buttons(u.Panel("hud"), "under")
		if open {
			menu := u.Menu("bag").Allow("bag")
			log.buttons(menu, "use")
			open = !menu.Back()
		}
	}, firing(&shots))
	g.click("under")
	g.tap(engine.KeyW, engine.KeySpace, engine.PadA, engine.KeyI)
	g.app.Keys().AddScroll(fmath.V2(0, -3))
	g.pointAt(fmath.V2(5, 5))
	want(t, "while it is open", fmt.Sprint(log, shots, g.app.Keys().CursorMotion(), resource[window.Settings](g).FreeCursor), "[use use] 1 {0 0} true")
	g.tap(engine.PadB, engine.KeyW)
	want(t, "once it is closed", fmt.Sprint(shots, resource[window.Settings](g).FreeCursor), "2 false")
}

func TestTheFocusMovesByPlaceAndSkipsWhatIsDisabled(t *testing.T) {
	var log clicks
	g := start(t, func(u *ui.UI) {
		menu := u.Menu("grid")
		log.buttons(menu.Row(), "a", "b", "c")
		log.buttons(menu.Row(), "d", "e", "f")
		log.buttons(menu, "off", "last")
	})
	path := g.focused()
	for _, key := range []engine.Key{engine.KeyRight, engine.PadDown, engine.PadLeftStickRight, engine.KeyRight, engine.KeyDown, engine.KeyDown, engine.KeyUp, engine.KeyTab} {
		g.tap(key)
		path += " " + g.focused()
	}
	g.chord(engine.KeyRightShift, engine.KeyTab, engine.KeyTab, engine.KeyEnter)
	want(t, "the path", fmt.Sprint(path, log), "a b e f f last a last a[f]")
}

func TestAHeldGamepadDirectionRepeats(t *testing.T) {
	var value float32
	g := start(t, func(u *ui.UI) { u.Menu("m").Slider("v", &value, 0, 100, 1) })
	g.app.Keys().SetGamepad(0, engine.Gamepad{Name: "pad", LeftStick: fmath.V2(0.9, 0.2)})
	g.frames(20)
	want(t, "after a third of a second", value, 1)
	g.frames(40)
	g.app.Keys().SetGamepad(0, engine.Gamepad{})
	g.frames(1)
	stopped := value
	if g.frames(60); stopped < 5 || value != stopped {
		t.Errorf("after a second it is %v, and unplugged it goes on to %v", stopped, value)
	}
}

func TestKeysWithinOneFrameActOnThePagesThatTheyOpen(t *testing.T) {
	var log clicks
	g := start(t, func(u *ui.UI) {
		if len(log)%2 == 0 {
			log.buttons(u.Menu("first"), "quit", "more")
		} else {
			log.buttons(u.Menu("second"), "x", "y", "back")
		}
	})
	for _, key := range []engine.Key{engine.KeyDown, engine.KeyEnter, engine.KeyUp, engine.KeyEnter} {
		g.app.Keys().Set(key, true)
		g.app.Keys().Set(key, false)
	}
	g.frames(6)
	want(t, "clicks, and the focus on coming back", fmt.Sprint(log, g.focused()), "[more back]more")
}

func TestAChangeIsNotLostToAPageTurnInTheSameFrame(t *testing.T) {
	tab, level := 0, float32(0)
	g := start(t, func(u *ui.UI) {
		if u.Menu("m").Tabs(&tab, "one", "two"); tab == 0 {
			u.Menu("m").Slider("level", &level, 0, 9, 1)
		}
	})
	for _, key := range []engine.Key{engine.KeyDown, engine.KeyRight, engine.KeyRight, engine.PadRightBumper} {
		g.app.Keys().Set(key, true)
		g.app.Keys().Set(key, false)
	}
	g.frames(3)
	want(t, "the tab and the level", fmt.Sprint(tab, level), "1 2")
}

func TestTheFocusSurvivesChangesAroundIt(t *testing.T) {
	var log clicks
	names := []string{"a", "ready in 10", "c"}
	g := start(t, func(u *ui.UI) { log.buttons(u.Menu("m"), names...) })
	g.tap(engine.KeyDown)
	names = []string{"new", "a", "ready in 9", "c"}
	g.frames(1)
	want(t, "after an insertion", g.focused(), "ready in 9")
	names = []string{"new", "a", "go", "c"}
	g.frames(1)
	want(t, "after it is replaced", g.focused(), "go")
}

func TestControlsFollowTheMouseAndTheKeys(t *testing.T) {
	on, level, mode, tab, changes := false, float32(0.2), 0, 0, 0
	g := start(t, func(u *ui.UI) {
		menu := u.Menu("m").Width(500)
		for _, control := range []ui.Node{
			menu.Toggle("on", &on), menu.Slider("level", &level, 0, 1, 0.1).Percent(), menu.Choice("mode", &mode, "x", "y", "z"), menu.Tabs(&tab, "one", "two"),
		} {
			if control.Changed() {
				changes++
			}
		}
	})
	state := func() string { return fmt.Sprint(on, level, mode, tab, changes) }
	g.tap(engine.KeySpace, engine.KeyRight, engine.KeyDown)
	g.tap(slices.Repeat([]engine.Key{engine.KeyRight}, 5)...)
	g.tap(engine.KeyDown, engine.KeyLeft, engine.PadRightBumper)
	want(t, "by keys", state(), "true 0.7 2 1 8")

	g.click("on")
	g.click("level")
	g.click("one")
	g.pointAt(g.area("z").Min.Add(fmath.V2(9, 9)))
	g.tap(engine.MouseLeft)
	want(t, "by clicks", state(), "false 0.7 1 0 11")
	g.pointAt(g.area("70%").Min.Sub(fmath.V2(60, 0)))
	g.app.Keys().Set(engine.MouseLeft, true)
	g.pointAt(fmath.V2(1279, 700))
	want(t, "dragged off the end", level, 1)
	g.pointAt(fmath.V2(0, 0))
	g.app.Keys().Set(engine.MouseLeft, false)
	g.pointAt(fmath.V2(1279, 0))
	want(t, "dragged to the start, and let go", level, 0)
}

func TestScrollingFollowsTheWheelTheBarAndTheFocus(t *testing.T) {
	var log clicks
	var names []string
	for i := range 30 {
		names = append(names, fmt.Sprint("item ", i))
	}
	g := start(t, func(u *ui.UI) {
		menu := u.Menu("m").Width(300)
		log.buttons(menu.Scroll(), names...)
		log.buttons(menu, "done")
	})
	if last := g.area("done"); last.Empty() || last.Max.Y > 700 || !g.area("item 29").Empty() {
		t.Fatalf("the column did not give way: %q are shown", g.texts())
	}
	g.tap(slices.Repeat([]engine.Key{engine.KeyDown}, 29)...)
	want(t, "the end, in sight", fmt.Sprint(g.focused(), g.area("item 29").Empty(), g.area("item 0").Empty()), "item 29false true")
	g.hover("item 29")
	g.app.Keys().AddScroll(fmath.V2(0, 100))
	g.frames(1)
	want(t, "the first after the wheel", g.texts()[0], "item 0")
	g.pointAt(fmath.V2(640+150-24-6, 100))
	g.app.Keys().Set(engine.MouseLeft, true)
	g.pointAt(fmath.V2(100, 719))
	g.app.Keys().Set(engine.MouseLeft, false)
	g.click("item 29")
	want(t, "clicks", log, "[item 29]")
}

func TestAListOfAMillionCostsOnlyWhatIsInSight(t *testing.T) {
	items, chosen, submitted := slices.Repeat([]string{"server"}, 1_000_000), -1, false
	var rows ui.Node
	var top fmath.Vec2
	g := start(t, func(u *ui.UI) {
		rows = u.Menu("m").List(&chosen, items)
		submitted, top = submitted || rows.Submitted(), rows.Area().Min
	})
	g.tap(slices.Repeat([]engine.Key{engine.KeyDown}, 20)...)
	g.tap(engine.KeyUp, engine.KeyEnter)
	want(t, "by keys", fmt.Sprint(chosen, submitted), "18 true")
	g.pointAt(top.Add(fmath.V2(30, 30))) // the list shows 6.5 rows, and has scrolled until row 19 is whole
	g.tap(engine.MouseLeft)
	want(t, "by a click", chosen, 14)
}

func TestATipShowsAfterARestAndStaysInTheWindow(t *testing.T) {
	tip := strings.Repeat("explanation ", 12)
	g := start(t, func(u *ui.UI) { u.Group("g").At(ui.TopRight).Button("?").Disabled(true).Tooltip(tip) })
	g.hover("?")
	g.frames(10)
	want(t, "at once", g.texts(), "[?]")
	if g.frames(30); g.area(tip).Min.Y < g.area("?").Max.Y || g.area(tip).Max.X > 1270 || g.area(tip).Size().Y < 40 {
		t.Errorf("the tip is at %v", g.area(tip))
	}
	g.pointAt(fmath.V2(9, 9))
	g.frames(1)
	want(t, "after leaving", g.texts(), "[?]")
}

func TestAFieldEditsTextAndKeepsTheKeysFromTheGame(t *testing.T) {
	var text, sent string
	shots, opening := 0, true
	g := start(t, func(u *ui.UI) {
		field := u.Group("chat").Field("", &text).MaxLength(20)
		if opening {
			field.Focus()
		}
		if opening = false; field.Submitted() {
			sent, text = text, ""
		}
	}, firing(&shots))
	g.write("one twe\u0301 three")
	g.tap(engine.KeyW, engine.KeySpace)
	g.chord(engine.KeyLeftControl, engine.KeyBackspace)
	g.tap(engine.KeyLeft, engine.KeyBackspace) // the letter goes with its accent
	g.write("o")
	want(t, "typed", text, "one two ")
	g.chord(engine.KeyLeftShift, engine.KeyHome, engine.KeyRight)
	g.chord(engine.KeyLeftControl, engine.KeyX)
	g.tap(engine.KeyEnd)
	g.chord(engine.KeyRightControl, engine.KeyV)
	want(t, "cut and pasted", text, "o ne two")

	resource[window.Clipboard](g).Write("\ufeffa\r\nb\x00\xff" + strings.Repeat("語", 1<<20))
	g.chord(engine.KeyLeftControl, engine.KeyA, engine.KeyV)
	g.tap(engine.KeyEnter)
	want(t, "sent", sent, "a b\ufffd"+strings.Repeat("語", 16))
	g.write("ab")
	g.pointAt(g.area("ab").Min.Add(fmath.V2(2, 9)))
	g.tap(engine.MouseLeft, engine.KeyDelete)
	want(t, "after a click at the start", fmt.Sprint(text, shots), "b0")

	g.tap(engine.KeyEscape, engine.KeyW)
	g.write("w")
	want(t, "after Escape", fmt.Sprint(text, shots), "b1")
}

func TestTypingIsKeptWhenTheFocusLeavesInTheSameFrame(t *testing.T) {
	var first, second string
	g := start(t, func(u *ui.UI) {
		u.Menu("m").Field("first", &first)
		u.Menu("m").Field("second", &second)
	})
	for _, character := range "abc" {
		g.app.Keys().Type(character)
		g.app.Keys().Set(engine.KeyTab, true)
		g.app.Keys().Set(engine.KeyTab, false)
	}
	g.frames(1)
	want(t, "the fields", first+","+second, "ac,b")
}

func TestAPickerTakesTheNextKeyOfItsDevice(t *testing.T) {
	key := engine.KeyA
	g := start(t, func(u *ui.UI) { u.Menu("m").KeyPicker(&key, false) })
	for _, c := range [][2]engine.Key{
		{engine.KeyF2, engine.KeyF2}, {engine.KeyEscape, engine.KeyF2}, {engine.PadX, engine.KeyF2}, {engine.KeyEnter, engine.KeyEnter},
		{engine.MouseLeft, engine.MouseLeft}, {engine.KeyBackspace, engine.KeyUnknown},
	} {
		g.tap(engine.KeyEnter, c[0])
		want(t, "after "+c[0].String(), key, c[1])
	}
	g.tap(engine.KeyEnter)
	g.frames(6 * engine.TickRate)
	g.tap(engine.KeyZ)
	want(t, "after waiting", key, engine.KeyUnknown)
}

func TestCuesTellWhatThePlayerDid(t *testing.T) {
	var log clicks
	var cues []ui.CueKind
	g := start(t, func(u *ui.UI) { log.buttons(u.Menu("m"), "a", "b") }, func(app *engine.App) {
		app.AddSystem(engine.Update, engine.Run(func(_ *engine.Frame, events engine.Events[ui.Cue]) {
			for _, cue := range events.All() {
				cues = append(cues, cue.Kind)
			}
		}))
	})
	g.tap(engine.KeyDown, engine.KeyEnter, engine.KeyEscape)
	want(t, "cues", cues, []ui.CueKind{ui.Moved, ui.Accepted, ui.Cancelled})
}
