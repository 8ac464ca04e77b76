package engine

import (
	"errors"
	"fmt"
	"path"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"rengine/internal/storage"
	"rengine/internal/workers"
)

// SystemError says that a system panicked, returned an error or broke a rule.
type SystemError struct {
	// System names it, with its file and line if they are known.
	System string
	Stage  Stage
	// Tick is the tick that was running, or for presentation the last one completed.
	Tick uint64
	Err  error
	// Stack is that of a panic in compiled code, and otherwise empty.
	Stack string
}

// Error gives the system, the tick and the cause, and then the stack if there is one.
func (e *SystemError) Error() string {
	text := fmt.Sprintf("%s failed at tick %d: %v", e.System, e.Tick, e.Err)
	if e.Stack != "" {
		text += "\n" + e.Stack
	}
	return text
}

// Unwrap returns the cause.
func (e *SystemError) Unwrap() error { return e.Err }

// panicError turns a recovered value into an error. Errors that the engine or a
// script raised on purpose say where they come from, and need no stack.
func panicError(cause any) (stack string, err error) {
	if inner, ok := cause.(*workers.Panic); ok {
		if stack, err = panicError(inner.Value); stack != "" {
			stack = ownFrames(inner.Stack)
		}
		return stack, err
	}
	_, crashed := cause.(runtime.Error)
	if err, ok := cause.(error); ok && !crashed {
		return "", err
	}
	return ownFrames(debug.Stack()), fmt.Errorf("panic: %v", cause)
}

// ownFrames cuts a goroutine's stack down to the calls between the engine and the panic, one to a line.
func ownFrames(stack []byte) string {
	_, below, _ := strings.Cut(string(stack), "\npanic(")
	lines := strings.Split(below, "\n")
	var frames []string
	for i := 2; i+1 < len(lines); i += 2 {
		function, place := lines[i][:max(0, strings.LastIndexByte(lines[i], '('))], lines[i+1]
		if strings.HasPrefix(function, "rengine/internal/system.(*call).") || strings.HasPrefix(function, "rengine/internal/workers.") {
			break
		}
		if !slices.ContainsFunc([]string{"runtime.", "reflect.", "rengine/engine.Each"}, func(prefix string) bool { return strings.HasPrefix(function, prefix) }) {
			place, _, _ = strings.Cut(place, " +0x")
			frames = append(frames, place+": in "+path.Base(function))
		}
	}
	return strings.Join(frames, "\n")
}

// worthSharing is the work, beyond a wave's longest system, that pays for waking other threads.
const worthSharing = 50 * time.Microsecond

func (a *App) runStage(stage Stage) error {
	plan := &a.schedule.stages[stage]
	a.busy = true
	a.world.SetSimulating(stage.side() == storage.Simulation)
	a.input.simulating = stage.side() == storage.Simulation
	defer func() {
		a.busy, a.input.simulating = false, false
		a.world.SetSimulating(false)
	}()
	if stage.side() == storage.Presentation {
		a.stampPresentation(plan)
	}
	for _, w := range plan.waves {
		if err := a.runWave(stage, w); err != nil {
			for _, s := range plan.systems {
				if s.Commands != nil {
					s.Commands.Discard()
				}
			}
			return err
		}
	}
	return nil
}

// stampPresentation makes the presentation clock stand at a multiple of the positions in a stage.
func (a *App) stampPresentation(plan *stagePlan) {
	a.clock.stageStamp = a.world.Now(storage.Presentation)
	for _, s := range plan.systems {
		s.Now[storage.Presentation] = a.clock.stageStamp + uint64(s.position)
		if epoch := a.world.Epoch(); s.epoch != epoch {
			s.epoch, s.Since[storage.Simulation] = epoch, 0
		}
	}
	a.clock.stageEnd = a.clock.stageStamp + uint64(2*len(plan.systems)+2)
}

// setPosition sets the stamp of what is written through the world at one position in a stage.
func (a *App) setPosition(stage Stage, position uint16) {
	switch {
	case stage == FixedUpdate:
		a.world.SetNow(storage.Simulation, storage.Stamp(a.tick+1, position))
	case stage != Startup:
		a.world.SetNow(storage.Presentation, a.clock.stageStamp+uint64(position))
	}
}

func (a *App) runWave(stage Stage, w *wave) error {
	if stage.side() == storage.Presentation {
		defer a.world.SetNow(storage.Presentation, a.clock.stageEnd)
	}
	if len(w.systems) == 0 {
		return a.runBarrier(stage, w)
	}
	if a.waveSitsOut(w) {
		return nil
	}
	scope := storage.Declared
	if w.systems[0].Exclusive {
		scope = exclusiveScope(stage)
		a.setPosition(stage, w.systems[0].position)
	}
	for _, s := range w.systems {
		a.prepare(s)
	}
	previous := a.world.SetScope(scope)
	a.runSystems(w)
	a.world.SetScope(previous)
	var first error
	for _, s := range w.systems {
		if err := a.conclude(s); first == nil {
			first = err
		}
	}
	return first
}

func exclusiveScope(stage Stage) storage.Scope {
	if stage.side() == storage.Simulation {
		return storage.SimulationOnly
	}
	return storage.PresentationOnly
}

func (a *App) prepare(s *scheduled) {
	switch s.stage {
	case Startup:
		s.Now[storage.Simulation] = a.world.Now(storage.Simulation)
	case FixedUpdate:
		s.Since[storage.Simulation] = storage.Stamp(a.tick, s.position)
		s.Now[storage.Simulation] = storage.Stamp(a.tick+1, s.position)
	}
	s.Predicting = a.prediction.entities
	s.LogRemovals()
	for _, use := range s.Uses {
		use.Component.Grant(use.Access, s.Now[use.Component.Side()])
	}
}

func (a *App) runSystems(w *wave) {
	if a.config.Checked {
		a.runChecked(w.systems[0])
		return
	}
	// Timing decides only who runs a system, which no result depends on.
	var total, longest time.Duration
	for _, s := range w.systems {
		if !s.MainThread {
			total, longest = total+s.timing.Last, max(longest, s.timing.Last)
		}
	}
	shared := len(w.systems) > 1 && (total-longest > worthSharing || w.systems[0].timing.Runs == 0)
	if shared {
		a.pool.Run(&w.job, w, len(w.systems)) // run recovers from panics itself
	}
	for _, s := range w.systems {
		if s.MainThread || !shared {
			s.run()
		}
	}
}

// Do runs one of the wave's systems on whichever thread is free.
func (w *wave) Do(index int) {
	if s := w.systems[index]; !s.MainThread {
		s.run()
	}
}

func (s *scheduled) run() {
	s.context.debug.clear()
	s.started, s.timing.Last = time.Now(), 0
	if s.disabled || s.context.app.sitsOut(s) {
		return
	}
	defer s.recover()
	s.begin()
	ran, err := s.Run()
	s.timing.Last = time.Since(s.started)
	if s.fail(err, ""); ran && s.Side == storage.Presentation {
		// Whatever is written between ticks shares one stamp, so that stamp is looked at again.
		s.Since = [2]uint64{s.context.app.world.Now(storage.Simulation) - 1, s.Now[storage.Presentation]}
	}
}

func (s *scheduled) recover() {
	if cause := recover(); cause != nil {
		stack, err := panicError(cause)
		s.fail(err, stack)
	}
}

func (s *scheduled) fail(err error, stack string) {
	if err == nil || s.failure != nil {
		return
	}
	app := s.context.app
	s.failure = &SystemError{System: s.String(), Stage: s.stage, Tick: app.tick, Err: err, Stack: stack}
	if s.stage == FixedUpdate {
		s.failure.Tick++
	}
}

// conclude takes back a system's access, records its run, and returns its failure.
func (a *App) conclude(s *scheduled) error {
	for _, use := range s.Uses {
		use.Component.Grant(storage.NoAccess, 0)
	}
	a.profile.record(s)
	return a.takeFailure(s)
}

func (a *App) takeFailure(s *scheduled) error {
	failure := s.failure
	if s.failure = nil; failure == nil {
		return nil
	}
	if s.Side == storage.Simulation || s.stage == presentationStartup || a.hooks.failure == nil || !a.hooks.failure(failure) {
		return failure
	}
	if s.disabled = true; s.Commands != nil {
		s.Commands.Discard()
	}
	return nil
}

func (a *App) runBarrier(stage Stage, w *wave) error {
	a.setPosition(stage, w.position)
	for _, s := range w.applies {
		if !s.Commands.Pending() {
			continue
		}
		if a.prediction.entities != nil {
			s.Commands.Discard()
		} else if a.config.Checked && s.Commands.Defers() {
			a.applyChecked(s)
		} else {
			a.apply(s)
		}
		if err := a.takeFailure(s); err != nil {
			return err
		}
	}
	return nil
}

func (a *App) apply(s *scheduled) {
	defer a.world.SetScope(a.world.SetScope(exclusiveScope(s.stage)))
	defer s.recover()
	if err := s.Commands.Apply(); err != nil {
		s.fail(fmt.Errorf("in its commands: %w", err), "")
	}
}

// failedSystem returns the system's error in err, or nil.
func failedSystem(err error) *SystemError {
	failure, _ := errors.AsType[*SystemError](err)
	return failure
}
