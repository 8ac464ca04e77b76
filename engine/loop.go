package engine

import (
	"errors"
	"fmt"
	"time"

	"rengine/internal/storage"
	"rengine/internal/wire"
)

const (
	// TickRate is the number of ticks in a second.
	TickRate = 60
	// TickDuration is the length of a tick, rounded up so that advancing by it always gives one.
	TickDuration = (time.Second + TickRate - 1) / TickRate
	// maxCatchUp is the most ticks in one frame. Time beyond them is dropped, and the game slows down.
	maxCatchUp = 5
)

// frameClock is presentation's time.
type frameClock struct {
	owed        time.Duration // times TickRate, so that a tick is exactly a second of it
	delta, time time.Duration
	alpha       float32
	paused      bool

	lastFrame, thisFrame uint64 // presentation stamps at which they began
	stageStamp, stageEnd uint64
}

// SetPaused stops or resumes the ticks of Advance. Frames go on, and Step still ticks.
func (a *App) SetPaused(paused bool) { a.clock.paused = paused }

// Paused reports whether ticks are stopped.
func (a *App) Paused() bool { return a.clock.paused }

func (a *App) enter() error {
	switch {
	case !a.started || a.world.Closed():
		return errors.New("the app is not running: it was not started, or is closed")
	case a.busy:
		return errors.New("a system cannot drive the app; use Post")
	}
	a.runPosted()
	return nil
}

// Step runs one tick, and no frame. After a system fails, it refuses until Restore.
func (a *App) Step() error {
	if err := a.enter(); err != nil {
		return err
	}
	return errors.Join(a.step(), a.takeFailures())
}

func (a *App) step() error {
	if a.broken != nil {
		return fmt.Errorf("the world is in the middle of a tick that failed: %w", a.broken)
	}
	paused := a.clock.paused
	if err := a.callHooks(a.hooks.beforeTick); err != nil || a.clock.paused && !paused {
		return err
	}
	if err := a.sampleTick(); errors.Is(err, errTickUndone) {
		return nil
	} else if err != nil {
		return err
	}
	a.unpackValues(&a.input.tick)
	started := time.Now()
	if a.broken = a.runStage(FixedUpdate); a.broken != nil {
		err := a.broken
		a.world.SetNow(storage.Simulation, storage.Stamp(a.tick+1, storage.BetweenTicks))
		if a.hooks.failure != nil && a.hooks.failure(failedSystem(err)) {
			return a.broken // nil, if the handler restored
		}
		return err
	}
	a.tick++
	a.world.SeparateSlices() // before anything that one could point into is written
	a.transforms.propagate(storage.Stamp(a.tick-1, propagatePosition), storage.Stamp(a.tick, propagatePosition))
	a.transforms.shrinkLags()
	a.showEvents(storage.Stamp(a.tick-1, propagatePosition))
	a.world.Expire(storage.Simulation, storage.Stamp(a.tick, 0))
	a.world.SetNow(storage.Simulation, storage.Stamp(a.tick, storage.BetweenTicks))
	a.hashWorld()
	a.profile.span("tick", started, time.Since(started))
	return a.callHooks(a.hooks.afterTick)
}

// runningTick returns the number of the tick that simulation systems are in.
func (a *App) runningTick() uint64 {
	if a.prediction.entities != nil {
		return a.prediction.number
	}
	if a.startedUp {
		return a.tick + 1
	}
	return 0
}

// rehash brings the world into the form that a snapshot keeps, and hashes it.
func (a *App) rehash() {
	a.world.SeparateSlices()
	a.hashWorld()
}

func (a *App) hashWorld() {
	prefix := wire.AppendUint64(wire.AppendUint64(a.hashPrefix[:0], a.tick), a.config.Seed)
	for _, s := range a.states {
		prefix = wire.AppendUint64(wire.AppendText(prefix, s.name), s.HashState())
	}
	a.hashPrefix, a.hash = prefix, a.world.Hash(prefix)
}

// Advance runs one frame, with the ticks that are due after elapsed more time.
func (a *App) Advance(elapsed time.Duration) error { return a.frame(max(elapsed, 0), true) }

// Draw runs one frame that shows the last tick exactly, and no tick. Presentation's time moves on by a tick.
func (a *App) Draw() error { return a.frame(TickDuration, false) }

func (a *App) frame(elapsed time.Duration, ticking bool) error {
	if err := a.enter(); err != nil {
		return err
	}
	started, clock := time.Now(), &a.clock
	clock.delta, clock.time = elapsed, clock.time+elapsed
	clock.lastFrame, clock.thisFrame = clock.thisFrame, a.world.Now(storage.Presentation)
	a.world.Expire(storage.Presentation, clock.lastFrame)
	a.transforms.drawing = true

	err := a.runStage(BeforeFrame)
	err = errors.Join(err, a.sampleFrame())
	if clock.alpha = 1; err == nil && ticking {
		err = a.catchUp(elapsed)
	}
	if err == nil {
		err = a.present()
	}
	a.profile.span("frame", started, time.Since(started))
	return errors.Join(err, a.takeFailures())
}

func (a *App) catchUp(elapsed time.Duration) error {
	clock := &a.clock
	if clock.paused {
		return nil
	}
	clock.owed += min(elapsed, time.Hour) * TickRate
	due := int(clock.owed / time.Second)
	clock.owed %= time.Second
	a.profile.count(Budget{"ticks due in a frame", due, maxCatchUp})
	for left := min(due, maxCatchUp); left > 0; left-- {
		if err := a.callHooks(a.hooks.gates); err != nil {
			clock.owed += time.Duration(left) * time.Second
			if errors.Is(err, errNotReady) {
				return nil
			}
			return err
		}
		if err := a.step(); err != nil || clock.paused || a.Quitting() {
			return err
		}
	}
	clock.alpha = float32(clock.owed) / float32(time.Second)
	return nil
}

func (a *App) present() error {
	a.transforms.interpolate(a.clock.alpha)
	for stage := Update; stage <= AfterFrame; stage++ {
		if stage == Extract {
			a.transforms.refreshChanged()
			a.gatherDebug()
		}
		if err := a.runStage(stage); err != nil {
			return err
		}
		if stage == Render {
			a.reportLatency()
		}
	}
	return nil
}
