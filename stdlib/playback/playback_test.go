package playback_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rengine/engine"
	"rengine/engine/replay"
	"rengine/engine/userdir"
	"rengine/stdlib/playback"
)

type (
	Total struct{ Sum uint64 }
	Add   struct{ Amount uint64 }
)

type game struct {
	*testing.T
	*engine.App
	deck  *playback.Deck
	total *Total
}

// start makes a game that adds up its inputs, each times a factor.
func start(t *testing.T, dir string, factor uint64) game {
	app := engine.New(engine.Config{Workers: 1, Checked: true, Log: slog.New(slog.DiscardHandler)})
	t.Cleanup(func() { app.Close() })
	app.Require(userdir.Plugin, playback.Plugin)
	folders, _ := engine.GetResource[userdir.Folders](app)
	folders.Saves = userdir.Folder(dir)
	engine.Resource(app, Total{})
	engine.InputType[Add](app)
	app.AddSystem(engine.Startup, engine.Run(func(_ *engine.Tick, total *Total) { total.Sum = 7 }))
	app.AddSystem(engine.FixedUpdate, engine.Run(func(t *engine.Tick, total *Total) {
		for _, add := range engine.Inputs[Add](t) {
			total.Sum += factor * add.Amount
		}
	}))
	g := game{T: t, App: app}
	g.must(app.Start())
	g.deck, _ = engine.GetResource[playback.Deck](app)
	g.total, _ = engine.GetResource[Total](app)
	return g
}

func (g game) must(err error) {
	if g.Helper(); err != nil {
		g.Fatal(err)
	}
}

// play runs frames of one tick, and submits an amount in each.
func (g game) play(frames int, amount uint64) {
	for range frames {
		g.must(g.Submit(engine.FirstPlayer, Add{amount}))
		g.must(g.Advance(engine.TickDuration))
	}
}

func (g game) want(state playback.State, tick, sum uint64) {
	g.Helper()
	if g.must(g.Draw()); g.deck.State != state || g.Tick() != tick || g.total.Sum != sum || g.deck.Err != nil {
		g.Fatalf("state %d at tick %d with %d and %v, want state %d at tick %d with %d", g.deck.State, g.Tick(), g.total.Sum, g.deck.Err, state, tick, sum)
	}
}

func TestAMatchIsRecordedWatchedAndStartedOver(t *testing.T) {
	dir := t.TempDir()
	g := start(t, dir, 1)
	g.play(10, 1)
	g.deck.Record("Ünï code")
	g.play(700, 2)
	g.want(playback.Recording, 710, 1417)
	g.deck.Restart()
	g.want(playback.Idle, 0, 7)
	g.play(3, 1)

	g.deck.Watch(g.deck.Names[0])
	g.want(playback.Watching, 10, 17)
	g.play(5, 1000)
	g.want(playback.Watching, 15, 27)
	g.deck.Paused = true
	g.play(5, 0)
	g.want(playback.Watching, 15, 27)
	g.deck.Seek(5000)
	g.want(playback.Watching, 600, 1197)
	g.deck.Paused = false
	g.play(200, 0)
	g.want(playback.Watching, 710, 1417)
	g.deck.Seek(0)
	g.want(playback.Watching, 10, 17)
	g.deck.Speed = 16
	if g.play(600, 0); g.deck.Tick != 710 {
		t.Errorf("in a hurry it has reached tick %d", g.deck.Tick)
	}

	g.deck.Stop()
	g.want(playback.Idle, 3, 10)
	g.play(1, 5)
	if g.total.Sum != 15 {
		t.Errorf("after watching, the player's input leads to %d", g.total.Sum)
	}
	recording, err := replay.Open(filepath.Join(dir, "Ünï code.replay"))
	g.must(err)
	if report, err := replay.Verify(start(t, "", 1).App, recording, replay.Identity{}); err != nil || report.Divergence != nil {
		t.Errorf("the file does not verify: %v %v", report, err)
	}
}

func TestUnnamedRecordingsAreAllKeptUntilRemoved(t *testing.T) {
	dir := t.TempDir()
	g := start(t, dir, 1)
	for range 3 {
		g.deck.Record("")
		g.play(1, 1)
	}
	names := slices.Clone(g.deck.Names)
	if len(names) != 3 || names[0] != g.deck.Name {
		t.Fatalf("it lists %q while it records %q", names, g.deck.Name)
	}
	g.deck.Remove(names[0])
	g.want(playback.Idle, 3, 10)
	later := start(t, dir, 1)
	if later.play(1, 0); !slices.Equal(later.deck.Names, names[1:]) {
		t.Errorf("the next run lists %q, want %q", later.deck.Names, names[1:])
	}
}

func TestWhatCannotBeDoneIsSaidAndTheGameGoesOn(t *testing.T) {
	dir := t.TempDir()
	old := start(t, dir, 2)
	old.deck.Record("old")
	old.play(5, 1)
	old.must(old.Close())
	data, err := os.ReadFile(filepath.Join(dir, "old.replay"))
	old.must(err)
	old.must(os.WriteFile(filepath.Join(dir, "cut.replay"), data[:len(data)-9], 0o644))

	g := start(t, dir, 1)
	for says, request := range map[string]func(){
		`cannot watch "none"`: func() { g.deck.Watch("none") },
		"bytes, and ends":     func() { g.deck.Watch("cut") },
		"a file's name":       func() { g.deck.Record("../out") },
		"only the server":     func() { g.SetReplica(true); g.deck.Restart() },
	} {
		request()
		g.must(g.Draw())
		g.SetReplica(false)
		if g.deck.State != playback.Idle || g.deck.Err == nil || !strings.Contains(g.deck.Err.Error(), says) {
			t.Errorf("state %d and %v, want %q", g.deck.State, g.deck.Err, says)
		}
	}
	g.deck.Watch("old")
	if g.play(3, 0); g.deck.Err == nil || !strings.Contains(g.deck.Err.Error(), "from tick 1 on") {
		t.Errorf("a recording of other rules gives %v", g.deck.Err)
	}
}
