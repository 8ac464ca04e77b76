package ui

import (
	"maps"
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
)

const (
	// A click changes a game's state in one frame, and what that shows is laid out in the next.
	// Until then a menu holds events back, so that quick hands act on the page that they expect.
	settleFrames = 2
	maxHeldBack  = 256

	// These are in seconds.
	tipDelay       = 0.45
	listenTime     = 5
	repeatDelay    = 0.4
	repeatInterval = 0.09
)

// input is what the player is doing. Events arrive between systems, and are aimed at the last frame's tree.
type input struct {
	acts     []act
	cues     []Cue
	heldBack []engine.KeyEvent
	settling int

	cursor    fmath.Vec2
	hasCursor bool
	captured  bool
	hot       *node // under the cursor
	entered   id    // the control that it last came to
	pressed   id
	pressKey  engine.Key
	grabbed   id      // whose scrollbar is held
	grip      float32 // how far down its thumb

	focus, requested id
	focusRoot        id
	focusPlace       int       // among its root's controls
	lastFocus        map[id]id // by menu, while any is open
	found            []*node
	keyed            bool // the last input was not the mouse's
	modifiers        [engine.KeyRightSuper - engine.KeyLeftShift + 1]bool

	resting id // whose tip may show
	rested  float32

	repeating engine.Key // a gamepad's direction
	repeatIn  float32
	listening id
	listened  float32
	editor    editor
}

// intercept reports whether an event is the interface's.
func (u *UI) intercept(event engine.KeyEvent) bool {
	if (u.mustWait(event) || len(u.heldBack) > 0) && len(u.heldBack) < maxHeldBack && !u.letsThrough(event.Key) {
		u.heldBack = append(u.heldBack, event)
		return true
	}
	return u.handle(event)
}

// mustWait also holds back what may turn a menu's page while a control of this page has yet to hear of a change.
func (u *UI) mustWait(event engine.KeyEvent) bool {
	_, steers := directions[event.Key]
	mayTurnPage := event.Pressed && !steers && (u.editor.field == 0 || event.Key == engine.KeyEnter || event.Key == engine.KeyEscape || event.Key >= engine.MouseLeft)
	return u.MenuOpen() && (u.settling > 0 || len(u.acts) > 0 && mayTurnPage)
}

// resume runs at the start of a frame, for what time does and for the events that were held back.
func (u *UI) resume() {
	for len(u.heldBack) > 0 && !u.mustWait(u.heldBack[0]) {
		event := u.heldBack[0]
		u.heldBack = slices.Delete(u.heldBack, 0, 1)
		u.handle(event)
	}
	if u.rested, u.listened = u.rested+u.delta, u.listened+u.delta; u.listened > listenTime {
		u.listening = 0
	}
	if u.repeatIn -= u.delta; u.repeating != engine.KeyUnknown && u.repeatIn <= 0 {
		u.repeatIn = repeatInterval
		u.handle(engine.KeyEvent{Key: u.repeating, Value: 1, Repeated: true})
	}
}

func (u *UI) letsThrough(key engine.Key) bool {
	if u.listening != 0 || key == engine.KeyUnknown {
		return false
	}
	typing := u.editor.field != 0 && !key.OnGamepad()
	return key >= engine.KeyF1 && key <= engine.KeyF12 || !typing && u.MenuOpen() && slices.ContainsFunc(u.shown.menu.allowed, func(action string) bool {
		return slices.ContainsFunc(u.app.Bindings(action), func(b engine.Binding) bool { return b.Key == key })
	})
}

func (u *UI) handle(event engine.KeyEvent) bool {
	u.observe(event)
	switch {
	case u.listening != 0 && u.listen(event):
		return true
	case u.letsThrough(event.Key):
		return false
	case event.Text != 0:
		u.typeText(string(event.Text))
		return u.MenuOpen() || u.editor.field != 0
	case event.Key == engine.KeyUnknown || event.Key.OnMouse():
		return u.point(event) || u.MenuOpen()
	}
	typing := u.editor.field != 0 && !event.Key.OnGamepad()
	return (event.Pressed || event.Repeated) && u.press(event) || typing || u.MenuOpen()
}

// observe follows what holds whoever takes the event.
func (u *UI) observe(event engine.KeyEvent) {
	key := event.Key
	if key >= engine.KeyLeftShift && key <= engine.KeyRightSuper {
		u.modifiers[key-engine.KeyLeftShift] = event.Value > 0
	} else if event.Pressed {
		u.keyed = !key.OnMouse()
	}
	if _, isDirection := directions[key]; isDirection && key.OnGamepad() && event.Pressed && u.focus != 0 {
		u.repeating, u.repeatIn = key, repeatDelay
	} else if key == u.repeating && event.Released {
		u.repeating = engine.KeyUnknown
	}
}

// holds reports whether a left modifier key, or its twin on the right, is down.
func (u *UI) holds(left engine.Key) bool {
	return u.modifiers[left-engine.KeyLeftShift] || u.modifiers[left-engine.KeyLeftShift+1]
}

// listen gives a key picker its key.
func (u *UI) listen(event engine.KeyEvent) bool {
	key, picker := event.Key, u.shown.find(u.listening)
	if event.Scroll.Y != 0 {
		if key, event.Pressed = engine.MouseWheelUp, true; event.Scroll.Y < 0 {
			key = engine.MouseWheelDown
		}
	}
	if !event.Pressed || picker == nil {
		return false
	}
	if key == engine.KeyBackspace {
		u.record(act{target: picker.id, verb: picked})
	} else if key != engine.KeyEscape && key.OnGamepad() == picker.forGamepad {
		u.record(act{target: picker.id, verb: picked, key: key})
	}
	u.listening, u.repeating = 0, engine.KeyUnknown
	return true
}

// activate is a click, or the key that stands for one.
func (u *UI) activate(n *node, button engine.Key) {
	switch {
	case n.kind == pickerKind && button == engine.MouseLeft:
		u.listening, u.listened = n.id, 0
		u.cue(Accepted)
	case n.kind == choiceKind && button == engine.MouseLeft:
		u.record(act{target: n.id, verb: nudged, amount: 1})
	case n.kind != sliderKind && n.kind != fieldKind && n.kind != listKind:
		u.record(act{target: n.id, verb: clicked, key: button})
	}
}

// settle brings the input in line with a tree that has just been drawn.
func (u *UI) settle() {
	u.settling = max(u.settling-1, 0)
	if u.shown.find(u.listening) == nil {
		u.listening = 0
	}
	u.settleFocus()
	u.hot = u.hit()
	rest := u.hot
	if u.keyed && u.focus != 0 {
		rest = u.shown.find(u.focus)
	}
	var resting id
	if owner := rest.closest(func(n *node) bool { return n.tipped }); owner != nil && u.pressed == 0 {
		resting = owner.id
	}
	if resting != u.resting {
		u.resting, u.rested = resting, 0
	}
	maps.DeleteFunc(u.memories, func(_ id, m *memory) bool { return m.frame != u.frame })
}
