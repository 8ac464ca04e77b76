package engine

import (
	"errors"
	"slices"
	"time"
)

// maxQueuedPresses is how many presses of one action wait for their ticks. More are dropped, and counted in a budget.
const maxQueuedPresses = 8

// inputState is the one point that all input passes.
type inputState struct {
	keyMap
	keys        Keys
	trackers    []tracker
	source      func(tick uint64, input *Input) error
	tick, frame Input
	types       []*inputType
	waiting     submissions
	amend       func(tick uint64, input *Input) error
	simulating  bool
	restored    bool // tick came from a snapshot

	offered KeyEvent // to the interceptors
	// The times at which the oldest input arrived that waits for a tick, and for a picture.
	unticked, unshown time.Time
}

// A tracker follows one player's action from event to event, so that it sees every press, however short.
type tracker struct {
	player Player
	action string
	keys   []Binding
	axis   bool

	value      float32
	presses    []float32 // the values of those that no tick has had
	framePress float32   // that of one since the last frame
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

var errTaken = errors.New("the event is taken")

// InterceptKeys shows take each event of the devices, in order and outside any system, before the game sees it.
// If take returns true the game never does, and the key counts as up until it is let go. A UI works this way.
// Interceptors are asked in the order they were added, up to the first that takes.
func (a *App) InterceptKeys(take func(KeyEvent) bool) {
	a.addHook(&a.hooks.intercepts, func() error {
		if take(a.input.offered) {
			return errTaken
		}
		return nil
	})
}

// takeEvents passes what the devices reported to the interceptors, and the rest to the actions.
func (a *App) takeEvents() (failure error) {
	s, keys := &a.input, &a.input.keys
	s.remakeTrackers()
	for _, event := range keys.pending {
		s.offered = event
		err := a.callHooks(a.hooks.intercepts)
		taken := errors.Is(err, errTaken)
		if !taken {
			failure = errors.Join(failure, err)
		}
		if event.Key != KeyUnknown {
			a.follow(event, taken)
		} else if !taken {
			keys.sinceFrame.motion = keys.sinceFrame.motion.Add(event.Motion)
			for _, notch := range keys.turnWheel(event.Scroll) {
				a.follow(notch, false)
			}
		}
	}
	if s.unticked.IsZero() {
		s.unticked = keys.arrived
	}
	keys.pending, keys.arrived = keys.pending[:0], time.Time{}
	return failure
}

func (a *App) follow(event KeyEvent, taken bool) {
	s := &a.input
	if !s.keys.see(event, taken) {
		return
	}
	for i := range s.trackers {
		t := &s.trackers[i]
		was := t.value
		if t.value = s.valueOf(t); was != 0 || t.value == 0 || event.Released {
			continue
		}
		if t.framePress = t.value; len(t.presses) < maxQueuedPresses {
			t.presses = append(t.presses, t.value)
		}
		if len(t.presses) > 1 {
			a.profile.count(Budget{"presses waiting for a tick", len(t.presses), maxQueuedPresses})
		}
	}
}

func (s *inputState) valueOf(t *tracker) float32 {
	var positive, negative float32
	for d := range s.keys.devices {
		for _, b := range t.keys {
			seen := d.seen[b.Key]
			if d.owner() != t.player || !t.axis && !seen.down {
				continue
			}
			if !t.axis {
				seen.value = 1
			}
			if b.Negative {
				negative = max(negative, seen.value)
			} else {
				positive = max(positive, seen.value)
			}
		}
	}
	return positive - negative
}

// remakeTrackers follows a change of bindings or players. A tracker stays when its action or
// its player goes, with no keys, and so brings the action to rest.
func (s *inputState) remakeTrackers() {
	if !s.stale {
		return
	}
	s.stale = false
	for d := range s.keys.devices {
		for _, action := range s.actions() {
			if !slices.ContainsFunc(s.trackers, func(t tracker) bool { return t.player == d.owner() && t.action == action }) {
				s.trackers = append(s.trackers, tracker{player: d.owner(), action: action})
			}
		}
	}
	for i := range s.trackers {
		t := &s.trackers[i]
		if t.keys, t.axis = nil, s.isAxis(t.action); s.bound(t.action) {
			t.keys = s.keysOf(t.action)
		}
		t.value = s.valueOf(t)
	}
}

// give sets the action in an input. With a press, it is active even if the key is up again.
func (t *tracker) give(input *Input, press float32, latest bool) {
	value := t.value
	if press != 0 && (!latest || value*press <= 0) {
		value = press
	}
	input.SetFor(t.player, t.action, value)
	if state := input.state(t.player, t.action); press != 0 {
		state.pressed, state.released = true, state.wasActive
	}
}

func (a *App) sampleTick() error {
	s, tick := &a.input, a.tick+1
	err := a.takeEvents()
	s.tick.carryOver()
	s.tick.values = s.waiting.take()
	if s.source != nil {
		err = errors.Join(err, s.source(tick, &s.tick))
		s.dropPresses()
	} else {
		s.givePresses()
	}
	s.noteUse()
	s.restored = false
	if err == nil && s.amend != nil && !s.tick.replaced {
		err = s.amend(tick, &s.tick)
	}
	return err
}

// givePresses gives the tick at most one press of each action, and keeps the others for the ticks after it.
func (s *inputState) givePresses() {
	for i := range s.tick.actions { // a snapshot may hold actions that have no tracker
		if state := s.tick.actions[i]; state.player == FirstPlayer && state.value != 0 {
			s.tick.Set(state.name, 0)
		}
	}
	for i := range s.trackers {
		t, press := &s.trackers[i], float32(0)
		if s.restored && len(t.presses) == 1 && t.value != 0 && s.tick.get(t.player, t.action).wasActive {
			t.presses = t.presses[:0] // the key goes on with the hold that the snapshot had
		}
		if len(t.presses) > 0 {
			press = t.presses[0]
			t.presses = slices.Delete(t.presses, 0, 1)
		}
		t.give(&s.tick, press, len(t.presses) == 0)
	}
}

func (s *inputState) dropPresses() {
	for i := range s.trackers {
		s.trackers[i].presses = s.trackers[i].presses[:0]
	}
}

func (a *App) sampleFrame() error {
	s := &a.input
	err := a.takeEvents()
	s.keys.beginFrame()
	s.frame.carryOver()
	for i := range s.trackers {
		t := &s.trackers[i]
		t.give(&s.frame, t.framePress, true)
		t.framePress = 0
	}
	if a.clock.paused { // a press during a pause is not meant for the tick after it
		s.dropPresses()
		s.noteUse()
	}
	return err
}

// noteUse records that the input so far has had all the effect that it will have before the next picture.
func (s *inputState) noteUse() {
	if s.unshown.IsZero() {
		s.unshown = s.unticked
	}
	s.unticked = time.Time{}
}

// reportLatency runs once a frame has been handed to the display.
func (a *App) reportLatency() {
	if since := a.input.unshown; !since.IsZero() {
		latency := time.Since(since)
		a.profile.span("input to present", since, latency)
		a.profile.count(Budget{Name: "input to present, µs", Used: int(latency.Microseconds())})
		a.input.unshown = time.Time{}
	}
}
