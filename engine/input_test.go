package engine_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"rengine/engine"
)

func inputLog(t *testing.T) (*engine.App, *[]string) {
	var log []string
	mark := func(on bool, letter string) string { return map[bool]string{true: letter, false: "-"}[on] }
	app := started(t, engine.Config{}, func(app *engine.App) {
		app.BindButton("jump", engine.KeySpace, engine.MouseLeft)
		app.BindAxis("move", engine.KeyA, engine.KeyD)
		app.AddSystem(engine.FixedUpdate, engine.Run(func(t tick) {
			log = append(log, fmt.Sprint(mark(t.Pressed("jump"), "P"), mark(t.Held("jump"), "H"), mark(t.Released("jump"), "R"), t.Axis("move")))
		}))
	})
	return app, &log
}

func TestAPressShorterThanATickIsSeenOnce(t *testing.T) {
	app, log := inputLog(t)
	tap := func() { app.Keys().Set(engine.KeySpace, true); app.Keys().Set(engine.KeySpace, false) }
	tap()
	check(t, app.Advance(0)) // a frame with no tick must not use it up
	check(t, app.Advance(3*engine.TickDuration))
	tap()
	step(t, app, 1)
	tap()
	app.Keys().Set(engine.KeyA, true)
	step(t, app, 1)
	app.Keys().Set(engine.MouseLeft, true)
	app.Keys().Set(engine.KeyD, true)
	step(t, app, 1)
	app.Keys().ReleaseAll()
	step(t, app, 1)
	want(t, "ticks", strings.Join(*log, " "), "PH-0 --R0 ---0 PH-0 PHR-1 PHR0 --R0")
}

func TestRecordedInputPlaysBackTheSame(t *testing.T) {
	live, liveLog := inputLog(t)
	var recorded [][]byte
	live.AfterTick(func() error { recorded = append(recorded, must(live.LastInput().AppendBinary(nil))); return nil })
	live.SetInputSource(func(tick uint64, input *engine.Input) error {
		if tick%2 == 1 {
			input.Set("jump", float32(tick%4)-1)
			input.Set("move", float32(tick)/4)
		}
		return nil
	})
	step(t, live, 6)
	want(t, "ticks", strings.Join(*liveLog, " "), "---0.25 ---0.25 PH-0.75 -H-0.75 --R1 ---1")

	replay, replayLog := inputLog(t)
	replay.SetInputSource(func(tick uint64, input *engine.Input) error { return input.UnmarshalBinary(recorded[tick-1]) })
	step(t, replay, 6)
	want(t, "replay", fmt.Sprint(*replayLog), fmt.Sprint(*liveLog))
}

func FuzzInput(f *testing.F) {
	var seed engine.Input
	seed.Set("jump", 1)
	seed.Set("move", -0.5)
	f.Add(must(seed.AppendBinary(nil)))
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second engine.Input
		if first.UnmarshalBinary(data) != nil {
			return
		}
		written := must(first.AppendBinary(nil))
		if err := second.UnmarshalBinary(written); err != nil || !bytes.Equal(must(second.AppendBinary(nil)), written) {
			t.Errorf("what was written does not read back: %v", err)
		}
	})
}
