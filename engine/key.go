package engine

import (
	"slices"
	"strings"
	"unicode"
)

// Key is a key, by its place on a US keyboard, or a control of the mouse or a gamepad. The numbers are never stored.
type Key uint8

// The keys and controls.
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
	KeyCapsLock
	KeyPause
	KeyPrintScreen
	KeyMenu
	KeyNumpad0
	KeyNumpad1
	KeyNumpad2
	KeyNumpad3
	KeyNumpad4
	KeyNumpad5
	KeyNumpad6
	KeyNumpad7
	KeyNumpad8
	KeyNumpad9
	KeyNumpadPeriod
	KeyNumpadDivide
	KeyNumpadMultiply
	KeyNumpadMinus
	KeyNumpadPlus

	MouseLeft
	MouseRight
	MouseMiddle
	MouseBack
	MouseForward
	// A notch of the wheel is a short press.
	MouseWheelUp
	MouseWheelDown

	// A gamepad's buttons are named by their places on an Xbox controller: A is the lowest of the four.
	PadA
	PadB
	PadX
	PadY
	PadLeftBumper
	PadRightBumper
	PadBack
	PadStart
	PadGuide
	PadLeftThumb
	PadRightThumb
	PadUp
	PadRight
	PadDown
	PadLeft
	// The triggers, and each of a stick's four directions, go from 0 to 1.
	PadLeftTrigger
	PadRightTrigger
	PadLeftStickLeft
	PadLeftStickRight
	PadLeftStickUp
	PadLeftStickDown
	PadRightStickLeft
	PadRightStickRight
	PadRightStickUp
	PadRightStickDown

	keyCount
)

// keyNames are what files store, in the order of the keys.
var keyNames = strings.Fields(`
	Unknown A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9 F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
	Space Enter Escape Tab Backspace Insert Delete Home End PageUp PageDown Left Right Up Down LeftShift RightShift
	LeftControl RightControl LeftAlt RightAlt LeftSuper RightSuper Minus Equal LeftBracket RightBracket Backslash Semicolon
	Apostrophe Grave Comma Period Slash CapsLock Pause PrintScreen Menu Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5
	Numpad6 Numpad7 Numpad8 Numpad9 NumpadPeriod NumpadDivide NumpadMultiply NumpadMinus NumpadPlus MouseLeft MouseRight
	MouseMiddle MouseBack MouseForward MouseWheelUp MouseWheelDown PadA PadB PadX PadY PadLeftBumper PadRightBumper PadBack
	PadStart PadGuide PadLeftThumb PadRightThumb PadUp PadRight PadDown PadLeft PadLeftTrigger PadRightTrigger
	PadLeftStickLeft PadLeftStickRight PadLeftStickUp PadLeftStickDown PadRightStickLeft PadRightStickRight PadRightStickUp
	PadRightStickDown`)

// String returns the key's name, which is that of its constant without "Key".
func (k Key) String() string {
	if k >= keyCount {
		k = KeyUnknown
	}
	return keyNames[k]
}

// OnMouse reports whether k is one of the mouse's.
func (k Key) OnMouse() bool { return k >= MouseLeft && k < PadA }

// OnGamepad reports whether k is one of a gamepad's.
func (k Key) OnGamepad() bool { return k >= PadA && k < keyCount }

// keyNamed takes a key's name or its constant's, in any letter case.
func keyNamed(name string) (Key, bool) {
	i := slices.IndexFunc(keyNames, func(known string) bool { return strings.EqualFold(name, known) || strings.EqualFold(name, "Key"+known) })
	return Key(max(i, 0)), i > 0
}

// plainLabel spells a key's name as words.
func (k Key) plainLabel() string {
	var label []rune
	for i, r := range k.String() {
		if i > 1 && (unicode.IsUpper(r) || unicode.IsDigit(r) && k >= KeyNumpad0) {
			label = append(label, ' ')
		}
		label = append(label, r)
	}
	if k >= PadLeftTrigger || k >= PadLeftBumper && k <= PadRightBumper {
		return strings.TrimPrefix(string(label), "Pad ")
	}
	return string(label)
}
