package view

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"rengine/engine"
	"rengine/engine/fmath"
)

// EventKind says what an Event reports.
type EventKind uint8

// The kinds of event.
const (
	Moved EventKind = iota
	Pressed
	Repeated
	Released
	Typed
	Scrolled
	FocusLost
	Dropped
)

// Event is one thing that the window reports.
type Event struct {
	Kind EventKind
	// Key is a key by its place on the keyboard, or a mouse button. Symbol is the key that a US layout
	// has for the same letter, which shortcuts go by; left at zero it is Key.
	Key, Symbol engine.Key
	// At is the cursor's place in pixels, or how far the wheel turned.
	At    fmath.Vec2
	Text  rune
	Files []string
}

var mouseButtons = map[engine.Key]int32{engine.MouseLeft: 0, engine.MouseRight: 1, engine.MouseMiddle: 2}

var namedKeys = map[engine.Key]imgui.Key{
	engine.KeyTab: imgui.KeyTab, engine.KeyLeft: imgui.KeyLeftArrow, engine.KeyRight: imgui.KeyRightArrow, engine.KeyUp: imgui.KeyUpArrow,
	engine.KeyDown: imgui.KeyDownArrow, engine.KeyPageUp: imgui.KeyPageUp, engine.KeyPageDown: imgui.KeyPageDown, engine.KeyHome: imgui.KeyHome,
	engine.KeyEnd: imgui.KeyEnd, engine.KeyInsert: imgui.KeyInsert, engine.KeyDelete: imgui.KeyDelete, engine.KeyBackspace: imgui.KeyBackspace,
	engine.KeyEnter: imgui.KeyEnter, engine.KeyEscape: imgui.KeyEscape,
}

// Send queues an event for a later frame.
func (v *View) Send(event Event) {
	if event.Symbol == engine.KeyUnknown {
		event.Symbol = event.Key
	}
	v.queue = append(v.queue, event)
}

// modifiers is the state of the keys that change others. Super counts as Control, for a Mac's sake.
type modifiers struct{ control, shift, alt bool }

// stroke is an event with the modifiers that it had.
type stroke struct {
	Event
	modifiers
}

func (v *View) modifiers() modifiers {
	either := func(keys ...engine.Key) bool {
		return slices.ContainsFunc(keys, func(key engine.Key) bool { return v.held[key] })
	}
	return modifiers{
		either(engine.KeyLeftControl, engine.KeyRightControl, engine.KeyLeftSuper, engine.KeyRightSuper),
		either(engine.KeyLeftShift, engine.KeyRightShift), either(engine.KeyLeftAlt, engine.KeyRightAlt),
	}
}

// takeInput takes as many events as one frame can tell apart, so that a slow frame loses no click
// and mixes up no order: a click or a command has a frame to itself, while motion and typing flow.
func (v *View) takeInput() {
	v.strokes = v.strokes[:0]
	for len(v.queue) > 0 {
		event := v.queue[0]
		_, button := mouseButtons[event.Key]
		_, named := namedKeys[event.Key]
		function := event.Key >= engine.KeyF1 && event.Key <= engine.KeyF12
		alone := button || event.Kind == Dropped || event.Kind == Pressed && (named || function || v.modifiers().control)
		if alone && len(v.strokes) > 0 {
			return
		}
		v.queue = v.queue[1:]
		v.feed(event)
		if v.strokes = append(v.strokes, stroke{event, v.modifiers()}); alone {
			return
		}
	}
}

func (v *View) feed(event Event) {
	io := imgui.CurrentIO()
	switch event.Kind {
	case Moved:
		v.cursor = event.At
		io.AddMousePosEvent(event.At.X, event.At.Y)
	case Scrolled:
		io.AddMouseWheelEvent(event.At.X, event.At.Y)
	case Typed:
		io.AddInputCharacter(uint32(event.Text))
	case FocusLost:
		clear(v.held)
		io.ClearInputKeys()
	case Pressed, Released:
		down := event.Kind == Pressed
		v.held[event.Key] = down
		m := v.modifiers()
		io.AddKeyEvent(imgui.ModCtrl, m.control)
		io.AddKeyEvent(imgui.ModShift, m.shift)
		io.AddKeyEvent(imgui.ModAlt, m.alt)
		if button, ok := mouseButtons[event.Key]; ok {
			io.AddMouseButtonEvent(button, down)
		} else if key, ok := namedKeys[event.Key]; ok {
			io.AddKeyEvent(key, down)
		} else if event.Symbol >= engine.KeyA && event.Symbol <= engine.KeyZ {
			io.AddKeyEvent(imgui.KeyA+imgui.Key(event.Symbol-engine.KeyA), down)
		}
	}
}

// pressed reports whether a key went down or repeated in this frame.
func (v *View) pressed(key engine.Key) bool {
	return slices.ContainsFunc(v.strokes, func(s stroke) bool { return s.Symbol == key && (s.Kind == Pressed || s.Kind == Repeated) })
}

// GameHasInput reports whether the keyboard and the mouse are the running game's.
func (v *View) GameHasInput() bool {
	return v.bench.Game != nil && v.bench.Viewport.GameCamera && v.viewport.focused && !v.dialogOpen()
}

// forwardInput gives the game its events, as its own window would.
func (v *View) forwardInput() {
	if v.bench.Game == nil {
		return
	}
	keys, has := v.bench.Game.App().Keys(), v.GameHasInput()
	if !has && v.viewport.forwarding {
		keys.ReleaseAll()
	}
	v.viewport.forwarding = has
	over := v.viewport.hovered || v.CapturesCursor()
	for _, s := range v.strokes {
		_, button := mouseButtons[s.Key]
		switch {
		case s.Kind == Moved && v.bench.Viewport.GameCamera:
			keys.SetCursor(s.At.Sub(v.viewport.area.Min))
		case !has:
		case s.Kind == Pressed && (!button || over) && !v.isGlobalShortcut(s), s.Kind == Released:
			keys.Set(s.Key, s.Kind == Pressed)
			v.viewport.freed = v.viewport.freed && s.Key != engine.MouseLeft || s.Key == engine.KeyEscape
		case s.Kind == Repeated:
			keys.Repeat(s.Key)
		case s.Kind == Typed:
			keys.Type(s.Text)
		case s.Kind == Scrolled && over:
			keys.AddScroll(s.At)
		case s.Kind == FocusLost:
			keys.ReleaseAll()
		}
	}
}
