package enginetest

import (
	"math"
	"slices"
	"strings"

	"rengine/engine"
	"rengine/engine/replay"
	"rengine/internal/inputfile"
)

// controls stand in for the devices.
type controls struct {
	held     map[string]float32
	timeline inputfile.Timeline
	offset   uint64 // the tick after which the timeline began
}

func (c *controls) sample(tick uint64, input *engine.Input) error {
	for action, value := range c.held {
		input.Set(action, value)
	}
	c.timeline.At(tick-c.offset, input.Set)
	return nil
}

// Hold keeps an action at a value until it is changed: 1 for a button, -1 to 1 for an axis.
func (g *Game) Hold(action string, value float32) {
	g.t.Helper()
	if actions := g.App.Actions(); !slices.Contains(actions, action) {
		g.t.Fatalf("the game has no action %q; it has: %s", action, strings.Join(actions, ", "))
	}
	if g.input.held == nil {
		g.input.held = map[string]float32{}
	}
	g.input.held[action] = value
}

// Release lets go of actions.
func (g *Game) Release(actions ...string) {
	g.t.Helper()
	for _, action := range actions {
		g.Hold(action, 0)
	}
}

// Press taps a button. It runs two ticks, one with the button down and one with it up,
// so that two calls in a row are two presses.
func (g *Game) Press(action string) {
	g.t.Helper()
	g.Hold(action, 1)
	g.Step(1)
	g.Release(action)
	g.Step(1)
}

// Play steps through a file of timed actions, the same that rengine run --input takes, up
// to the last tick that it names. Its tick 1 is the game's next. Afterwards its actions are released.
func (g *Game) Play(path string) {
	g.t.Helper()
	timeline, err := inputfile.Read(path)
	g.must(err)
	var last uint64
	for _, holds := range timeline {
		if !slices.Contains(g.App.Actions(), holds[0].Action) {
			g.t.Fatalf("%s:%d: the game has no action %q; it has: %s", path, holds[0].Line, holds[0].Action, strings.Join(g.App.Actions(), ", "))
		}
		g.Release(holds[0].Action)
		final := holds[len(holds)-1]
		if last = max(last, final.First); final.Last != math.MaxUint64 {
			last = max(last, final.Last)
		}
	}
	g.input.timeline, g.input.offset = timeline, g.App.Tick()
	g.Step(int(min(last, math.MaxInt)))
	g.input.timeline = nil
}

// Verify plays a recording made with --record, and fails the test at the first tick that
// differs, naming the entity and field. If the recorded game failed in a tick, that tick is run too,
// so a recording of a crash is a test of its fix. The game is left where the recording ends.
func (g *Game) Verify(path string) {
	g.t.Helper()
	recording, err := replay.Open(path)
	g.must(err)
	report, err := replay.Verify(g.App, recording, replay.Identity{})
	g.App.SetInputSource(g.input.sample)
	g.must(err)
	if report.Divergence != nil {
		g.t.Fatalf("%s: %s", path, report)
	}
	g.Release(g.App.Actions()...)
}
