package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"rengine/engine"
	"rengine/engine/fmath"
)

func tap(app *engine.App, key engine.Key) {
	app.Keys().Set(key, true)
	app.Keys().Set(key, false)
}

func TestEveryPressReachesOneTickWhateverTheFrameRate(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		app, log := inputLog(t)
		pressed, down := 0, false
		for range rapid.IntRange(1, 40).Draw(r, "frames") {
			waiting := pressed - strings.Count(fmt.Sprint(*log), "P")
			for range rapid.IntRange(0, min(4, 2*(8-waiting))).Draw(r, "changes") {
				if down = !down; down {
					pressed++
				}
				app.Keys().Set(engine.KeySpace, down)
			}
			check(t, app.Advance(time.Duration(rapid.IntRange(0, 70).Draw(r, "milliseconds"))*time.Millisecond))
		}
		app.Keys().ReleaseAll()
		step(t, app, 10)
		if all := fmt.Sprint(*log); strings.Count(all, "P") != pressed || strings.Count(all, "R") != pressed {
			r.Fatalf("%d presses gave %s", pressed, all)
		}
	})
}

func TestOppositeTapsInOneTickBothCount(t *testing.T) {
	app, log := inputLog(t)
	tap(app, engine.KeyA)
	tap(app, engine.KeyD)
	step(t, app, 3)
	want(t, "ticks", strings.Join(*log, " "), "----1 ---1 ---0")
}

func TestAnInterceptedKeyStaysHiddenUntilItIsLetGo(t *testing.T) {
	app, log := inputLog(t)
	taking, seen := true, ""
	app.InterceptKeys(func(event engine.KeyEvent) bool {
		seen += fmt.Sprintf("%v %v %q;", event.Key, event.Pressed, event.Text)
		return taking
	})
	app.Keys().Set(engine.KeySpace, true)
	app.Keys().Type('é')
	app.Keys().AddScroll(fmath.V2(0, 1))
	check(t, app.Advance(engine.TickDuration))
	want(t, "events", seen, `Space true '\x00';Unknown false 'é';Unknown false '\x00';`)
	want(t, "raw keys", fmt.Sprint(app.Keys().Held(engine.KeySpace), app.Keys().Pressed(engine.KeySpace), app.Keys().Scroll()), "false false {0 0}")
	taking = false
	step(t, app, 1)
	app.Keys().Set(engine.KeySpace, false)
	step(t, app, 1)
	tap(app, engine.KeySpace)
	step(t, app, 1)
	want(t, "ticks", strings.Join(*log, " "), "---0 ---0 ---0 PH-0")
}

func TestGamepadsHaveARoundDeadZoneAndLetGoWhenUnplugged(t *testing.T) {
	var first, second fmath.Vec3
	app := started(t, engine.Config{}, func(app *engine.App) {
		app.BindAxis("x", engine.PadLeftStickLeft, engine.PadLeftStickRight)
		app.BindAxis("y", engine.PadLeftStickUp, engine.PadLeftStickDown)
		app.BindButton("fire", engine.PadRightTrigger)
		app.AddSystem(engine.FixedUpdate, engine.Run(func(t tick) {
			first = fmath.V3(t.Axis("x"), t.Axis("y"), t.Axis("fire"))
			second = fmath.V3(t.Player(2).Axis("x"), t.Player(2).Axis("y"), t.Player(2).Axis("fire"))
		}))
	})
	nan := fmath.Sqrt(-1)
	for _, c := range []struct {
		stick   fmath.Vec2
		trigger float32
		want    fmath.Vec3
	}{
		{fmath.V2(0.12, -0.15), 0.3, fmath.Vec3{}},
		{fmath.V2(0.36, -0.48), 0.6, fmath.V3(0.3, -0.4, 1)}, // 0.6 of the reach is half of what lies outside 0.2
		{fmath.V2(-3, 4), 0.45, fmath.V3(-0.6, 0.8, 1)},
		{fmath.V2(nan, 1), nan, fmath.Vec3{}},
		{fmath.V2(1, 0), 1, fmath.V3(1, 0, 1)},
	} {
		app.Keys().SetGamepad(3, engine.Gamepad{Name: "pad", LeftStick: c.stick, RightTrigger: c.trigger})
		if step(t, app, 1); !(first.Distance(c.want) < 1e-5) {
			t.Errorf("the stick at %v and the trigger at %v give %v, want %v", c.stick, c.trigger, first, c.want)
		}
	}
	app.AssignGamepad(3, 2)
	step(t, app, 1)
	want(t, "assigned", fmt.Sprint(first, second), "{0 0 0} {1 0 1}")
	app.Keys().SetGamepad(3, engine.Gamepad{})
	step(t, app, 1)
	want(t, "unplugged", fmt.Sprint(second, app.Keys().Gamepad(3).Name), "{0 0 0}")
}

func TestThePlayersKeysLieOverTheProjectsAndThoseOverTheCodes(t *testing.T) {
	var prompt string
	jumps := 0
	game := func(app *engine.App) {
		app.BindButton("jump", engine.KeySpace, engine.PadA)
		app.AddSystem(engine.FixedUpdate, engine.Run(func(t tick) {
			if t.Pressed("jump") {
				jumps++
			}
		}))
		app.AddSystem(engine.Update, engine.Run(func(f *engine.Frame) { prompt = f.Prompt("jump") }))
	}
	app := started(t, engine.Config{}, func(app *engine.App) { app.AddScript(game) })
	working := func() (keys []string) {
		for _, key := range []engine.Key{engine.KeySpace, engine.KeyJ, engine.KeyLeftShift} {
			before := jumps
			tap(app, key)
			if check(t, app.Advance(2*engine.TickDuration)); jumps > before {
				keys = append(keys, key.String())
			}
		}
		return append(keys, prompt)
	}
	check(t, app.SetProjectBindings(map[string][]string{"jump": {" keyj "}, "turn": {"-Q", "+E"}}))
	want(t, "the project's", fmt.Sprint(working(), app.Actions(), app.IsAxis("turn")), "[J J] [jump turn] true")
	app.Rebind("jump", engine.Binding{Key: engine.PadB}, engine.Binding{Key: engine.KeyLeftShift})
	must(app.ReloadScript(game))
	want(t, "the player's", fmt.Sprint(working()), "[LeftShift Left Shift]")
	tap(app, engine.PadB)
	check(t, app.Draw())
	want(t, "the prompt on a gamepad", prompt, "Pad B")
	step(t, app, 1)
	app.ResetBindings()
	if err := app.SetProjectBindings(map[string][]string{"jump": {"Spcae"}}); err == nil || !strings.Contains(err.Error(), `"jump": "Spcae" is not a key`) {
		t.Errorf("got %v", err)
	}
	want(t, "after a reset", fmt.Sprint(working()), "[J J]")
}

func TestAPromptNamesAxesByTheirKeysOrTheirStick(t *testing.T) {
	var prompt string
	app := started(t, engine.Config{}, func(app *engine.App) {
		app.Keys().SetLabel(engine.KeyW, "Z")
		check(t, app.SetProjectBindings(map[string][]string{
			"z": {"-W", "S", "-PadLeftStickUp", "PadLeftStickDown"}, "x": {"D", "-A", "-PadLeftStickLeft", "PadLeftStickRight"},
		}))
		app.AddSystem(engine.Update, engine.Run(func(f *engine.Frame) { prompt = f.Prompt("z", "x") }))
	})
	check(t, app.Draw())
	want(t, "on the keyboard", prompt, "Z/S A/D")
	want(t, "a gamepad in use at first", app.Keys().UsingGamepad(), false)
	tap(app, engine.PadX)
	check(t, app.Draw())
	want(t, "on a gamepad", prompt, "Left Stick")
	want(t, "a gamepad in use after a press", app.Keys().UsingGamepad(), true)
}

func TestEachWholeNotchOfTheWheelIsAPress(t *testing.T) {
	app, log := inputLog(t)
	app.Rebind("jump", engine.Binding{Key: engine.MouseWheelDown})
	for range 5 {
		app.Keys().AddScroll(fmath.V2(0, -0.5))
	}
	step(t, app, 4)
	want(t, "ticks", strings.Join(*log, " "), "PH-0 PHR0 --R0 ---0")
}

func TestEveryKeyHasANameThatReadsBack(t *testing.T) {
	for key := engine.KeyA; key <= engine.PadRightStickDown; key++ {
		binding := engine.Binding{Key: key, Negative: key%2 == 0}
		want(t, binding.String(), must(engine.ParseBinding(strings.ToUpper(binding.String()))), binding)
	}
	want(t, "names", fmt.Sprint(engine.KeyF12, engine.KeyNumpad0, engine.MouseLeft, engine.PadRightStickDown), "F12 Numpad0 MouseLeft PadRightStickDown")
	var keys engine.Keys
	want(t, "labels", keys.Label(engine.KeyF12)+","+keys.Label(engine.KeyNumpad0)+","+keys.Label(engine.PadLeftStickUp), "F12,Numpad 0,Left Stick Up")
}

func TestLatencyRunsFromAPressToTheFirstPictureOfItsTick(t *testing.T) {
	var drawn time.Time
	app := started(t, engine.Config{}, func(app *engine.App) {
		app.AddSystem(engine.Render, engine.Run(func(*engine.Frame) { drawn = time.Now() }))
	})
	latency := func() time.Duration {
		budgets := app.Budgets()
		if i := slices.IndexFunc(budgets, func(b engine.Budget) bool { return strings.HasPrefix(b.Name, "input to present") }); i >= 0 {
			return time.Duration(budgets[i].Used) * time.Microsecond
		}
		return -1
	}
	before := time.Now()
	tap(app, engine.KeySpace)
	after := time.Now()
	check(t, app.Advance(0))
	want(t, "before any tick", latency(), -1)
	check(t, app.Advance(engine.TickDuration))
	if got := latency(); got < drawn.Sub(after)-time.Microsecond || got > time.Since(before) {
		t.Errorf("the latency is %v, and the picture came %v after the press", got, drawn.Sub(after))
	}
	var trace strings.Builder
	check(t, app.WriteTrace(&trace))
	want(t, "spans in the trace", strings.Count(trace.String(), `"input to present"`), 1)
}

func FuzzParseBinding(f *testing.F) {
	f.Add("-PadLeftStickUp")
	f.Fuzz(func(t *testing.T, text string) {
		if binding, err := engine.ParseBinding(text); err == nil {
			want(t, text, must(engine.ParseBinding(binding.String())), binding)
		}
	})
}
