package engine

import (
	"errors"
	"slices"

	"rengine/internal/storage"
)

type hook struct {
	owner storage.Owner
	call  func() error
}

type hookList []hook

// callHooks calls hooks up to the first error. One whose panic is handled counts as having none.
func (a *App) callHooks(list hookList) error {
	for _, hook := range list {
		if err := a.protect("a hook", hook.call); err != nil {
			return err
		}
	}
	return nil
}

// protect calls a function between ticks, and treats its panic as that of a presentation system: the world is whole.
func (a *App) protect(what string, fn func() error) (err error) {
	defer func() {
		cause := recover()
		if cause == nil {
			return
		}
		failure := &SystemError{System: what, Stage: BeforeFrame, Tick: a.tick}
		if failure.Stack, failure.Err = panicError(cause); !a.startedUp || a.hooks.failure == nil || !a.hooks.failure(failure) {
			err = failure
		}
	}()
	return fn()
}

type hooks struct {
	start, shutdown, beforeTick, afterTick, afterRestore, afterReload, gates, intercepts hookList
	failure                                                                              func(*SystemError) bool
}

// without returns a copy that lacks one owner's hooks.
func (h hooks) without(owner storage.Owner) hooks {
	for _, list := range []*hookList{&h.start, &h.shutdown, &h.beforeTick, &h.afterTick, &h.afterRestore, &h.afterReload, &h.gates, &h.intercepts} {
		*list = slices.DeleteFunc(slices.Clone(*list), func(hook hook) bool { return hook.owner == owner })
	}
	return h
}

func (a *App) addHook(list *hookList, fn func() error) {
	if a.config.Authoring && a.plugins.owner() == scriptOwner {
		return
	}
	*list = append(*list, hook{a.plugins.owner(), fn})
}

// OnStart has Start call fn, once all plugins are built and before the Startup systems.
func (a *App) OnStart(fn func() error) { a.addHook(&a.hooks.start, fn) }

// OnShutdown has Close call fn. Hooks run last first, so a plugin shuts down before those it requires.
func (a *App) OnShutdown(fn func() error) { a.addHook(&a.hooks.shutdown, fn) }

// BeforeTick has fn called before each tick, which waits for it. If fn pauses the game, the tick is left out.
func (a *App) BeforeTick(fn func() error) { a.addHook(&a.hooks.beforeTick, fn) }

// AfterTick has fn called after each tick, when Tick, Hash and LastInput are that tick's.
func (a *App) AfterTick(fn func() error) { a.addHook(&a.hooks.afterTick, fn) }

// AfterRestore has fn called after each Restore or Load.
func (a *App) AfterRestore(fn func() error) { a.addHook(&a.hooks.afterRestore, fn) }

// AfterReload has fn called after each ReloadScript that took effect, when schemas may be new.
func (a *App) AfterReload(fn func() error) { a.addHook(&a.hooks.afterReload, fn) }

var errNotReady = errors.New("the next tick is not ready")

// TickGate holds back the ticks of Advance while ready returns false, and frames go on.
// Step does not ask, so the plugin must also wait for the same thing within the tick or in BeforeTick.
func (a *App) TickGate(ready func() bool) {
	a.addHook(&a.hooks.gates, func() error {
		if ready() {
			return nil
		}
		return errNotReady
	})
}

// OnFailure lets handle deal with a system that fails after Start, by returning true.
//
// A failed simulation system leaves the world in the middle of a tick, so handle must
// also Restore. A failed presentation system is left out until scripts reload.
// A hook or a posted function that panics is reported with the stage BeforeFrame.
func (a *App) OnFailure(handle func(*SystemError) bool) { a.hooks.failure = handle }
