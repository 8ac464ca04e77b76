package develop

import (
	"errors"
	"fmt"
	"strconv"

	"rengine/engine"
	"rengine/engine/replay"
	"rengine/internal/runflags"
	"rengine/internal/scenecook"
	"rengine/stdlib/playback"
	"rengine/stdlib/viewer"
)

func (h Host) verify(dir, path string) error {
	recording, damage := replay.Open(path)
	if errors.Is(damage, replay.ErrTruncated) || errors.Is(damage, replay.ErrCorrupt) {
		recording, _ = replay.Salvage(path) // how far the sound part matches is still worth knowing
	}
	if recording == nil {
		return damage
	}
	w, err := h.open(dir, false, scenecook.Options{})
	if err != nil {
		return err
	}
	identity, err := w.Identity()
	if err != nil {
		return err
	}
	app, err := w.Compose(&runflags.Flags{Headless: true, Seed: new(recording.Seed())})
	if err != nil {
		return err
	}
	defer app.Close()
	if err := app.Start(); err != nil {
		return err
	}
	report, err := replay.Verify(app, recording, identity)
	if err != nil {
		return err
	}
	fmt.Println(report)
	if report.Divergence != nil {
		return errors.Join(damage, fmt.Errorf("the game does not repeat %s", path))
	}
	return damage
}

func (h Host) view(dir, path, tick string, args []string) error {
	from, badTick := strconv.ParseUint(tick, 10, 64)
	flags, err := runflags.Parse(args)
	if err := errors.Join(badTick, err); err != nil {
		return err
	}
	w, err := h.open(dir, false, scenecook.Options{Absent: flags.Without})
	if err != nil {
		return err
	}
	scripts := w.Scripts
	w.Scripts = func(app *engine.App) {
		app.Require(viewer.Plugin)
		scripts(app)
	}
	w.Started = func(app *engine.App) error { return watch(app, path, from, flags.Ticks == nil) }
	return w.Run(flags)
}

// watch leaves the app at a tick of a replay or, for a screenshot, at the keyframe from which the run will step to it.
func watch(app *engine.App, path string, from uint64, exactly bool) error {
	deck, _ := engine.GetResource[playback.Deck](app)
	carryOut := func() error {
		if err := app.Draw(); err != nil || errors.Is(deck.Err, playback.ErrDiffers) { // The bar and the log tell of that.
			return err
		}
		return deck.Err
	}
	deck.WatchFile(path)
	// The viewer asks for its survey in the first frame. That fails in the second, if a keyframe does not fit this game.
	for range 2 {
		if err := carryOut(); err != nil {
			return err
		}
	}
	deck.Seek(from)
	err := carryOut()
	for exactly && err == nil && app.Tick() < from {
		err = app.Step()
	}
	return err
}
