package glfw

import (
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"rengine/engine"
)

var buttons = map[glfw.MouseButton]engine.Key{
	glfw.MouseButtonLeft: engine.MouseLeft, glfw.MouseButtonRight: engine.MouseRight, glfw.MouseButtonMiddle: engine.MouseMiddle,
	glfw.MouseButton4: engine.MouseBack, glfw.MouseButton5: engine.MouseForward,
}

var namedKeys = map[glfw.Key]engine.Key{
	glfw.KeySpace: engine.KeySpace, glfw.KeyEnter: engine.KeyEnter, glfw.KeyEscape: engine.KeyEscape,
	glfw.KeyTab: engine.KeyTab, glfw.KeyBackspace: engine.KeyBackspace, glfw.KeyInsert: engine.KeyInsert,
	glfw.KeyDelete: engine.KeyDelete, glfw.KeyHome: engine.KeyHome, glfw.KeyEnd: engine.KeyEnd,
	glfw.KeyPageUp: engine.KeyPageUp, glfw.KeyPageDown: engine.KeyPageDown, glfw.KeyLeft: engine.KeyLeft,
	glfw.KeyRight: engine.KeyRight, glfw.KeyUp: engine.KeyUp, glfw.KeyDown: engine.KeyDown,
	glfw.KeyLeftShift: engine.KeyLeftShift, glfw.KeyRightShift: engine.KeyRightShift, glfw.KeyLeftControl: engine.KeyLeftControl,
	glfw.KeyRightControl: engine.KeyRightControl, glfw.KeyLeftAlt: engine.KeyLeftAlt, glfw.KeyRightAlt: engine.KeyRightAlt,
	glfw.KeyLeftSuper: engine.KeyLeftSuper, glfw.KeyRightSuper: engine.KeyRightSuper, glfw.KeyMinus: engine.KeyMinus,
	glfw.KeyEqual: engine.KeyEqual, glfw.KeyLeftBracket: engine.KeyLeftBracket, glfw.KeyRightBracket: engine.KeyRightBracket,
	glfw.KeyBackslash: engine.KeyBackslash, glfw.KeySemicolon: engine.KeySemicolon, glfw.KeyApostrophe: engine.KeyApostrophe,
	glfw.KeyComma: engine.KeyComma, glfw.KeyPeriod: engine.KeyPeriod, glfw.KeySlash: engine.KeySlash,
	glfw.KeyGraveAccent: engine.KeyGrave, glfw.KeyKPEnter: engine.KeyEnter, glfw.KeyCapsLock: engine.KeyCapsLock,
	glfw.KeyPause: engine.KeyPause, glfw.KeyPrintScreen: engine.KeyPrintScreen, glfw.KeyMenu: engine.KeyMenu,
	glfw.KeyKPDecimal: engine.KeyNumpadPeriod, glfw.KeyKPDivide: engine.KeyNumpadDivide, glfw.KeyKPMultiply: engine.KeyNumpadMultiply,
	glfw.KeyKPSubtract: engine.KeyNumpadMinus, glfw.KeyKPAdd: engine.KeyNumpadPlus,
}

func translate(key glfw.Key) engine.Key {
	switch {
	case key >= glfw.KeyA && key <= glfw.KeyZ:
		return engine.KeyA + engine.Key(key-glfw.KeyA)
	case key >= glfw.Key0 && key <= glfw.Key9:
		return engine.Key0 + engine.Key(key-glfw.Key0)
	case key >= glfw.KeyF1 && key <= glfw.KeyF12:
		return engine.KeyF1 + engine.Key(key-glfw.KeyF1)
	case key >= glfw.KeyKP0 && key <= glfw.KeyKP9:
		return engine.KeyNumpad0 + engine.Key(key-glfw.KeyKP0)
	}
	return namedKeys[key]
}

// readLabels asks what the layout prints on each key. Digits keep their names, which every layout prints too.
func readLabels(keys *engine.Keys) {
	for key := glfw.KeyApostrophe; key <= glfw.KeyGraveAccent; key++ {
		if ours := translate(key); ours != engine.KeyUnknown && (key < glfw.Key0 || key > glfw.Key9) {
			keys.SetLabel(ours, strings.ToUpper(glfw.GetKeyName(key, 0)))
		}
	}
}
