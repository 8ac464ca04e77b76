package engine

import (
	"fmt"
	"slices"

	"rengine/internal/storage"
)

// binding lets one key push an action one way.
type binding struct {
	owner    storage.Owner
	action   string
	key      Key
	negative bool
}

// inputState is the one point that all input passes.
type inputState struct {
	keys        Keys
	bindings    []binding
	source      func(tick uint64, input *Input) error
	tick, frame Input
	types       []*inputType
	waiting     submissions
	amend       func(tick uint64, input *Input) error
	simulating  bool
}

// BindButton declares an action that is 1 while any of the keys is down. Calling it again adds keys.
func (a *App) BindButton(action string, keys ...Key) {
	a.bindKey(action, KeyUnknown, false)
	for _, key := range keys {
		a.bindKey(action, key, false)
	}
}

// BindAxis declares an action that goes from -1 to 1 with two keys. Calling it again adds keys.
func (a *App) BindAxis(action string, negative, positive Key) {
	a.bindKey(action, negative, true)
	a.bindKey(action, positive, false)
}

func (a *App) bindKey(action string, key Key, negative bool) {
	if action == "" || key >= keyCount {
		a.Fail(fmt.Errorf("the action %q has no name, or an unknown key", action))
		return
	}
	a.input.bindings = append(a.input.bindings, binding{a.plugins.owner(), action, key, negative})
}

// Actions returns the names of the actions that plugins bound, in order.
func (a *App) Actions() []string {
	var names []string
	for _, b := range a.input.bindings {
		names = append(names, b.action)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// SetInputSource has source give each tick's input in place of the devices; nil
// goes back to them. It is handed the input of the tick before, to change.
// It returns the source that it replaces.
func (a *App) SetInputSource(source func(tick uint64, input *Input) error) func(tick uint64, input *Input) error {
	previous := a.input.source
	a.input.source = source
	return previous
}

// AmendInput has amend change each tick's input once the devices or the source have given theirs, as a network
// does with that of other players. It is not called where a recording gave the input whole. Nil ends it.
func (a *App) AmendInput(amend func(tick uint64, input *Input) error) { a.input.amend = amend }

// LastInput returns the input of the last tick. The next tick overwrites it.
func (a *App) LastInput() *Input { return &a.input.tick }

func (s *inputState) bound(action string) bool {
	return slices.ContainsFunc(s.bindings, func(b binding) bool { return b.action == action })
}

func (s *inputState) sampleTick(tick uint64) (err error) {
	s.tick.carryOver()
	s.tick.values = s.waiting.take()
	if s.source != nil {
		err = s.source(tick, &s.tick)
	} else {
		s.sample(&s.tick, &s.keys.sinceTick)
	}
	s.keys.sinceTick = edges{}
	if err == nil && s.amend != nil && !s.tick.replaced {
		err = s.amend(tick, &s.tick)
	}
	return err
}

func (s *inputState) sampleFrame(paused bool) {
	s.keys.beginFrame()
	s.frame.carryOver()
	s.sample(&s.frame, &s.keys.frame)
	if paused {
		s.keys.sinceTick = edges{} // a press during a pause is not meant for the tick after it
	}
}

// sample sets each action from its keys. A key that went down and up again counts as down once.
func (s *inputState) sample(input *Input, since *edges) {
	for _, b := range s.bindings {
		input.state(FirstPlayer, b.action)
	}
	for i := range input.actions {
		state := &input.actions[i]
		if state.player != FirstPlayer {
			continue
		}
		var positive, negative float32
		again := false
		for _, b := range s.bindings {
			if b.action != state.name || !s.keys.down[b.key] && !since.fell[b.key] {
				continue
			}
			if again = again || since.fell[b.key] && since.rose[b.key]; b.negative {
				negative = 1
			} else {
				positive = 1
			}
		}
		input.Set(state.name, positive-negative)
		state.pressed = state.pressed || again && state.value != 0
	}
}
