package engine

import "rengine/engine/fmath"

// Key is a key, by its place on a US keyboard, or a mouse button. The numbers are never stored.
type Key uint8

// The keys and mouse buttons.
const (
	KeyUnknown Key = iota
	KeyA
	KeyB
	KeyC
	KeyD
	KeyE
	KeyF
	KeyG
	KeyH
	KeyI
	KeyJ
	KeyK
	KeyL
	KeyM
	KeyN
	KeyO
	KeyP
	KeyQ
	KeyR
	KeyS
	KeyT
	KeyU
	KeyV
	KeyW
	KeyX
	KeyY
	KeyZ
	Key0
	Key1
	Key2
	Key3
	Key4
	Key5
	Key6
	Key7
	Key8
	Key9
	KeyF1
	KeyF2
	KeyF3
	KeyF4
	KeyF5
	KeyF6
	KeyF7
	KeyF8
	KeyF9
	KeyF10
	KeyF11
	KeyF12
	KeySpace
	KeyEnter
	KeyEscape
	KeyTab
	KeyBackspace
	KeyInsert
	KeyDelete
	KeyHome
	KeyEnd
	KeyPageUp
	KeyPageDown
	KeyLeft
	KeyRight
	KeyUp
	KeyDown
	KeyLeftShift
	KeyRightShift
	KeyLeftControl
	KeyRightControl
	KeyLeftAlt
	KeyRightAlt
	KeyLeftSuper
	KeyRightSuper
	KeyMinus
	KeyEqual
	KeyLeftBracket
	KeyRightBracket
	KeyBackslash
	KeySemicolon
	KeyApostrophe
	KeyGrave
	KeyComma
	KeyPeriod
	KeySlash
	MouseLeft
	MouseRight
	MouseMiddle

	keyCount
)

// edges is what happened to the keys since someone last looked.
type edges struct {
	fell, rose [keyCount]bool
}

// Keys is the state of the keyboard and mouse. A window writes it in BeforeFrame.
type Keys struct {
	down [keyCount]bool
	// Ticks and frames each see each press once, however short.
	sinceTick, sinceFrame, frame edges

	cursor, lastCursor, motion fmath.Vec2
	pendingScroll, scroll      fmath.Vec2
	hasCursor                  bool
}

// Keys returns the place where devices report.
func (a *App) Keys() *Keys { return &a.input.keys }

// Set reports that a key went down or up.
func (k *Keys) Set(key Key, down bool) {
	if key == KeyUnknown || key >= keyCount || k.down[key] == down {
		return
	}
	if k.down[key] = down; down {
		k.sinceTick.fell[key], k.sinceFrame.fell[key] = true, true
	} else {
		k.sinceTick.rose[key], k.sinceFrame.rose[key] = true, true
	}
}

// ReleaseAll reports every key as up, as when the window loses focus.
func (k *Keys) ReleaseAll() {
	for key := range keyCount {
		k.Set(key, false)
	}
}

// SetCursor reports the cursor's place, in pixels from the window's top left.
func (k *Keys) SetCursor(position fmath.Vec2) {
	if k.cursor = position; !k.hasCursor {
		k.lastCursor, k.hasCursor = position, true
	}
}

// AddScroll reports a turn of the wheel, in notches; up and right are positive.
func (k *Keys) AddScroll(amount fmath.Vec2) { k.pendingScroll = k.pendingScroll.Add(amount) }

// Held reports whether a key is down.
func (k *Keys) Held(key Key) bool { return key < keyCount && k.down[key] }

// Pressed reports whether a key went down since the frame before.
func (k *Keys) Pressed(key Key) bool { return key < keyCount && k.frame.fell[key] }

// Cursor returns the cursor's place.
func (k *Keys) Cursor() fmath.Vec2 { return k.cursor }

// CursorMotion returns how far the cursor moved since the frame before.
func (k *Keys) CursorMotion() fmath.Vec2 { return k.motion }

// Scroll returns how far the wheel turned since the frame before.
func (k *Keys) Scroll() fmath.Vec2 { return k.scroll }

func (k *Keys) beginFrame() {
	k.frame, k.sinceFrame = k.sinceFrame, edges{}
	k.motion, k.lastCursor = k.cursor.Sub(k.lastCursor), k.cursor
	k.scroll, k.pendingScroll = k.pendingScroll, fmath.Vec2{}
}
