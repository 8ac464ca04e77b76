package session

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"rengine/engine"
	"rengine/engine/replay"
	"rengine/internal/runflags"
)

const (
	// shortestFrame keeps a window from spinning where presenting does not wait.
	shortestFrame = time.Second / 360
	// glimpseInterval is how much stepping passes between the frames of a window under --ticks.
	glimpseInterval = 50 * time.Millisecond
)

// Run plays the game as flags say, and prints its last tick and hash.
func (g Game) Run(flags runflags.Flags) error {
	if err := checkOutputs(flags); err != nil {
		return err
	}
	// The identity is taken before the scripts are read, so that a file saved
	// meanwhile makes the replay differ from the project, as it then may.
	var identity replay.Identity
	if flags.Record != "" {
		var err error
		if identity, err = g.Identity(); err != nil {
			return err
		}
	}
	app, err := g.Compose(&flags)
	if err != nil {
		return err
	}
	err = g.play(app, flags, identity)
	tick, hash := app.Tick(), app.Hash()
	if err := errors.Join(err, app.Close()); err != nil {
		return err
	}
	fmt.Printf("tick=%d hash=%016x\n", tick, hash)
	return nil
}

func (g Game) play(app *engine.App, flags runflags.Flags, identity replay.Identity) error {
	interrupted := quitOnSignal(app, flags)
	if err := g.start(app, flags, identity); err != nil {
		return err
	}
	var err error
	if flags.Ticks != nil && !flags.Networked() {
		err = stepTo(app, *flags.Ticks, flags)
	} else {
		err = keepTime(app, flags)
	}
	if err == nil && flags.Ticks != nil && interrupted.Load() {
		err = fmt.Errorf("interrupted at tick %d of %d", app.Tick(), *flags.Ticks)
	}
	if err == nil && flags.Screenshot != "" {
		err = g.saveScreenshot(app, flags.Screenshot)
	}
	if flags.Trace != "" {
		err = errors.Join(err, saveTrace(app, flags.Trace))
	}
	return err
}

func (g Game) start(app *engine.App, flags runflags.Flags, identity replay.Identity) error {
	if flags.Input != "" {
		if err := playInput(app, flags.Input); err != nil {
			return err
		}
	}
	if err := app.Start(); err != nil {
		return err
	}
	if g.Started != nil {
		if err := g.Started(app); err != nil {
			return err
		}
	}
	if flags.Record == "" {
		return nil
	}
	recorder, err := replay.Record(app, flags.Record, replay.Options{Identity: identity})
	if err != nil {
		return err
	}
	app.AfterReload(func() error {
		recorder.Edited()
		return nil
	})
	return nil
}

// quitOnSignal lets a game end in good order. A second signal ends it at once.
func quitOnSignal(app *engine.App, flags runflags.Flags) (interrupted *atomic.Bool) {
	interrupted = new(atomic.Bool)
	signals := make(chan os.Signal, 1)
	if signal.Notify(signals, os.Interrupt); !flags.Dedicated() { // which drains first
		signal.Notify(signals, syscall.SIGTERM)
	}
	go func() {
		<-signals
		signal.Stop(signals)
		interrupted.Store(true)
		app.Quit()
	}()
	return interrupted
}

func stepTo(app *engine.App, last uint64, flags runflags.Flags) error {
	drawn := time.Now()
	for app.Tick() < last && !app.Quitting() {
		if err := app.Step(); err != nil {
			return err
		}
		// Offscreen, a frame renders nothing but lets cameras and effects keep
		// up, so that the screenshot is the same on every run.
		if flags.Headless && flags.Screenshot != "" || !flags.Headless && time.Since(drawn) > glimpseInterval {
			if err := app.Draw(); err != nil {
				return err
			}
			drawn = time.Now()
		}
	}
	return nil
}

func keepTime(app *engine.App, flags runflags.Flags) error {
	frame := shortestFrame
	if flags.Headless {
		frame = engine.TickDuration
		app.Log().Info("running without a window; Ctrl-C ends it")
	}
	for last := time.Now(); !app.Quitting(); time.Sleep(frame - time.Since(last)) {
		now := time.Now()
		if err := app.Advance(now.Sub(last)); err != nil {
			return err
		}
		last = now
	}
	return nil
}
