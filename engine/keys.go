package engine

import (
	"cmp"
	"slices"
	"time"

	"rengine/engine/fmath"
)

const (
	// A stick or trigger is down from pressAt until it falls below releaseAt, so that a tremor is not many presses.
	pressAt, releaseAt = 0.5, 0.35
	// maxKeyEvents bounds the typing and scrolling that wait for a frame.
	maxKeyEvents = 1 << 12
)

// KeyEvent is one thing that a device reported: a key changed or repeated, a character was typed,
// the wheel turned, or the cursor moved.
type KeyEvent struct {
	Key                         Key
	Value                       float32 // from 0 to 1; only sticks and triggers lie between
	Pressed, Released, Repeated bool
	Text                        rune
	Scroll, Motion              fmath.Vec2
	// Cursor is where the cursor was.
	Cursor fmath.Vec2

	device *device
}

// A control is one key of one device.
type control struct {
	value float32
	down  bool
}

// A device is the keyboard with the mouse, or one gamepad.
type device struct {
	player   Player
	gamepad  Gamepad
	reported [keyCount]control
	// seen follows reported event by event, but stays at rest for a key that is hidden.
	seen   [keyCount]control
	hidden [keyCount]bool // an interceptor took it, until it comes to rest
}

// Keys is the state of the keyboard, the mouse and the gamepads. A window writes it in BeforeFrame.
// What an interceptor took, such as a click on a button of the UI, does not show in it.
type Keys struct {
	keyboard device
	gamepads [MaxGamepads]*device
	deadZone float32 // 0 for the default
	labels   [keyCount]string
	onPad    bool

	pending []KeyEvent
	arrived time.Time // when the oldest of them did

	sinceFrame, frame frameKeys
	notches           float32
	cursor            fmath.Vec2
	hasCursor         bool
}

// frameKeys is what happened between two frames.
type frameKeys struct {
	pressed, released [keyCount]bool
	scroll, motion    fmath.Vec2
}

// Keys returns the place where devices report.
func (a *App) Keys() *Keys { return &a.input.keys }

// Set reports that a key went down or up. A gamepad's key counts as the first gamepad's.
func (k *Keys) Set(key Key, down bool) {
	d, value := &k.keyboard, float32(0)
	if key.OnGamepad() {
		d = k.gamepad(0)
	}
	if down {
		value = 1
	}
	k.report(d, key, value)
}

func (k *Keys) report(d *device, key Key, value float32) {
	if key == KeyUnknown || key >= keyCount || d.reported[key].value == value {
		return
	}
	was := d.reported[key].down
	down := value >= pressAt || was && value > releaseAt
	d.reported[key] = control{value, down}
	k.add(KeyEvent{Key: key, Value: value, Pressed: down && !was, Released: was && !down, device: d})
}

func (k *Keys) add(event KeyEvent) {
	if len(k.pending) >= maxKeyEvents && (event.Key == KeyUnknown || event.Repeated) {
		return
	}
	if len(k.pending) == 0 {
		k.arrived = time.Now()
	}
	event.Cursor = k.cursor
	k.pending = append(k.pending, event)
}

// Repeat reports that a held key repeats. Text fields and menus follow it, and actions do not.
func (k *Keys) Repeat(key Key) {
	if key < keyCount && k.keyboard.reported[key].down {
		k.add(KeyEvent{Key: key, Value: 1, Repeated: true, device: &k.keyboard})
	}
}

// Type reports a typed character.
func (k *Keys) Type(character rune) { k.add(KeyEvent{Text: character}) }

// ReleaseAll reports every key as up, as when the window loses focus.
func (k *Keys) ReleaseAll() {
	for d := range k.devices {
		k.rest(d)
	}
}

func (k *Keys) rest(d *device) {
	for key := range keyCount {
		k.report(d, key, 0)
	}
}

func (k *Keys) devices(yield func(*device) bool) {
	if !yield(&k.keyboard) {
		return
	}
	for _, d := range k.gamepads {
		if d != nil && !yield(d) {
			return
		}
	}
}

// SetCursor reports the cursor's place, in pixels from the window's top left.
func (k *Keys) SetCursor(position fmath.Vec2) {
	if !k.hasCursor {
		k.cursor, k.hasCursor = position, true
	}
	motion := position.Sub(k.cursor)
	if last := len(k.pending) - 1; last >= 0 && k.pending[last].Motion != (fmath.Vec2{}) {
		k.cursor, k.pending[last].Cursor, k.pending[last].Motion = position, position, k.pending[last].Motion.Add(motion)
		return
	}
	k.cursor = position
	k.add(KeyEvent{Motion: motion})
}

// PlaceCursor is SetCursor for a jump that is not motion, as when the cursor is captured.
func (k *Keys) PlaceCursor(position fmath.Vec2) {
	k.hasCursor = false
	k.SetCursor(position)
}

// AddScroll reports a turn of the wheel, in notches; up and right are positive.
func (k *Keys) AddScroll(amount fmath.Vec2) {
	if fmath.IsFinite(amount.X + amount.Y) {
		k.add(KeyEvent{Scroll: amount})
	}
}

// SetLabel reports what is printed on a key, where the player's layout is not the US one.
func (k *Keys) SetLabel(key Key, label string) {
	if key < keyCount {
		k.labels[key] = label
	}
}

// Label returns what to call a key in front of the player, such as "Left Shift", or "Z" for KeyW in France.
func (k *Keys) Label(key Key) string {
	if key < keyCount && k.labels[key] != "" {
		return k.labels[key]
	}
	return key.plainLabel()
}

// Value returns how far a key is down, from 0 to 1. Of several gamepads, the farthest counts.
func (k *Keys) Value(key Key) float32 { return k.strongest(key).value }

// Held reports whether a key is down.
func (k *Keys) Held(key Key) bool { return k.strongest(key).down }

func (k *Keys) strongest(key Key) (most control) {
	for d := range k.devices {
		if key < keyCount && !d.hidden[key] && d.reported[key].value > most.value {
			most = d.reported[key]
		}
	}
	return most
}

// Pressed reports whether a key went down since the frame before.
func (k *Keys) Pressed(key Key) bool { return key < keyCount && k.frame.pressed[key] }

// Released reports whether a key came up since the frame before.
func (k *Keys) Released(key Key) bool { return key < keyCount && k.frame.released[key] }

// Cursor returns the cursor's place.
func (k *Keys) Cursor() fmath.Vec2 { return k.cursor }

// CursorMotion returns how far the cursor moved since the frame before.
func (k *Keys) CursorMotion() fmath.Vec2 { return k.frame.motion }

// Scroll returns how far the wheel turned since the frame before.
func (k *Keys) Scroll() fmath.Vec2 { return k.frame.scroll }

func (k *Keys) beginFrame() { k.frame, k.sinceFrame = k.sinceFrame, frameKeys{} }

// see lets the game know of a key's event, unless that was taken or the key is hidden. It reports whether it did.
func (k *Keys) see(event KeyEvent, taken bool) bool {
	d, key := event.device, event.Key
	if event.Pressed {
		k.onPad = key.OnGamepad()
	}
	if event.Repeated {
		return false
	}
	was, next := d.seen[key], control{}
	if d.hidden[key] = event.Value > 0 && (d.hidden[key] || taken); !d.hidden[key] {
		next = control{event.Value, event.Pressed || was.down && !event.Released}
	}
	d.seen[key] = next
	k.sinceFrame.pressed[key] = k.sinceFrame.pressed[key] || next.down && !was.down
	k.sinceFrame.released[key] = k.sinceFrame.released[key] || was.down && !next.down
	return next != was
}

// turnWheel returns a press and a release for each whole notch.
func (k *Keys) turnWheel(amount fmath.Vec2) []KeyEvent {
	k.sinceFrame.scroll, k.notches = k.sinceFrame.scroll.Add(amount), k.notches+amount.Y
	key, whole := MouseWheelUp, fmath.ToInt(fmath.Clamp(k.notches, -maxQueuedPresses, maxQueuedPresses))
	if k.notches = fmath.Clamp(k.notches-float32(whole), -0.99, 0.99); whole < 0 {
		key, whole = MouseWheelDown, -whole
	}
	return slices.Repeat([]KeyEvent{{Key: key, Value: 1, Pressed: true, device: &k.keyboard}, {Key: key, Released: true, device: &k.keyboard}}, whole)
}

func (d *device) owner() Player { return cmp.Or(d.player, FirstPlayer) }
