package ui

import (
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
)

// hit returns the topmost node that the cursor can be over.
func (u *UI) hit() *node {
	if !u.hasCursor || u.captured {
		return nil
	}
	for _, n := range slices.Backward(u.shown.painted) {
		if n.watched && n.visible.Contains(u.cursor) && n.root.layer != tipLayer && (!u.MenuOpen() || n.root == u.shown.menu) {
			return n
		}
	}
	return nil
}

func (n *node) takesClicks() bool {
	return n.clickable || n.overflows() || n.kind == panelKind && n.root.layer != worldLayer
}

func (n *node) isClickable() bool { return n.clickable }

// point handles an event of the mouse, and reports whether it was the interface's.
func (u *UI) point(event engine.KeyEvent) bool {
	const rowsPerNotch = 1.5
	if event.Key == engine.KeyUnknown {
		u.hasCursor = true
	}
	u.cursor = event.Cursor
	u.hot = u.hit()
	switch {
	case event.Pressed:
		return u.pressDown(event.Key)
	case event.Released:
		u.letGo(event.Key)
	case event.Scroll != (fmath.Vec2{}):
		if scroller := u.hot.closest((*node).overflows); scroller != nil {
			scroller.scrollBy(-event.Scroll.Y * u.pixels(rowsPerNotch*u.theme.ControlHeight))
			return true
		}
	case event.Motion != (fmath.Vec2{}) && !u.captured:
		u.keyed = false
		u.drag()
		u.followCursor()
	}
	return false
}

// followCursor moves a menu's focus with the cursor, so that keys go on from there. It leaves a field alone.
func (u *UI) followCursor() {
	n := u.hot.closest((*node).isClickable)
	if n == nil || n.disabled || u.pressed != 0 || u.grabbed != 0 {
		return
	}
	if n.id != u.entered {
		u.entered = n.id
		u.cue(Moved)
	}
	if u.MenuOpen() && n.focusable && n.kind != fieldKind && u.editor.field == 0 {
		u.setFocus(n)
	}
}

func (u *UI) pressDown(button engine.Key) bool {
	if u.pressed != 0 || u.grabbed != 0 {
		return true
	}
	if scroller := u.hot.closest((*node).overflows); scroller != nil && button == engine.MouseLeft && u.grab(scroller) {
		return true
	}
	n := u.hot.closest((*node).isClickable)
	usable := n != nil && !n.disabled
	switch {
	case usable && n.focusable && (u.MenuOpen() || n.kind == fieldKind):
		u.setFocus(n)
	case !u.MenuOpen():
		u.setFocus(nil)
	}
	if usable {
		u.pressed, u.pressKey = n.id, button
		u.begin(n)
	}
	return u.hot.closest((*node).takesClicks) != nil
}

// begin does what a control does as the left button goes down on it.
func (u *UI) begin(n *node) {
	switch {
	case u.pressKey != engine.MouseLeft:
	case n.kind == listKind:
		if row := n.rowAt(u.cursor.Y); row >= 0 && row < len(n.items) {
			u.record(act{target: n.id, verb: chose, amount: float32(row)})
		}
	case n.kind == sliderKind && u.cursor.X < n.part.area().Min.X:
		u.pressed = 0 // a click on its label should not silence a volume
	case n.kind == fieldKind:
		u.editor.moveTo(u.offsetAtCursor(n), u.holds(engine.KeyLeftShift))
	default:
		u.drag()
	}
}

func (u *UI) grab(scroller *node) bool {
	strip, thumb := scroller.scrollbar()
	if !strip.Contains(u.cursor) {
		return false
	}
	if u.grabbed, u.grip = scroller.id, u.cursor.Y-thumb.Min.Y; u.grip < 0 || u.grip > thumb.Size().Y {
		u.grip = thumb.Size().Y / 2
	}
	u.drag()
	return true
}

func (u *UI) drag() {
	if scroller := u.shown.find(u.grabbed); scroller != nil && scroller.overflows() {
		strip, thumb := scroller.scrollbar()
		u.remember(scroller).scroll = scroller.overflow * share((u.cursor.Y-u.grip-strip.Min.Y)/(strip.Size().Y-thumb.Size().Y))
	}
	switch n := u.shown.find(u.pressed); {
	case n == nil || n.disabled || u.pressKey != engine.MouseLeft:
	case n.kind == sliderKind:
		u.record(act{target: n.id, verb: dragged, amount: share(sharesOf(n.track(), u.cursor).X)})
	case n.kind == fieldKind:
		u.editor.moveTo(u.offsetAtCursor(n), true)
	}
}

func (u *UI) letGo(button engine.Key) {
	if button == engine.MouseLeft {
		u.grabbed = 0
	}
	if button != u.pressKey {
		return
	}
	n, pressed := u.hot.closest((*node).isClickable), u.pressed
	if u.pressed = 0; n == nil || n.id != pressed || n.disabled {
		return
	}
	if n.kind == choiceKind && n.part.area().Contains(u.cursor) && sharesOf(n.part.area(), u.cursor).X < 1.0/3 {
		u.record(act{target: n.id, verb: nudged, amount: -1})
	} else {
		u.activate(n, button)
	}
}
