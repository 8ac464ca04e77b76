package ui

import (
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/render"
)

// A direction is one way along an axis.
type direction struct {
	axis int
	sign float32
}

var directions = map[engine.Key]direction{
	engine.KeyLeft: {across, -1}, engine.PadLeft: {across, -1}, engine.PadLeftStickLeft: {across, -1},
	engine.KeyRight: {across, 1}, engine.PadRight: {across, 1}, engine.PadLeftStickRight: {across, 1},
	engine.KeyUp: {down, -1}, engine.PadUp: {down, -1}, engine.PadLeftStickUp: {down, -1},
	engine.KeyDown: {down, 1}, engine.PadDown: {down, 1}, engine.PadLeftStickDown: {down, 1},
}

// controls lists what can take the focus in a root, in drawing order. The list lasts until the next call.
func (u *UI) controls(root *node) []*node {
	u.found = u.found[:0]
	for _, n := range u.shown.painted {
		if n.root == root && n.focusable && !n.disabled {
			u.found = append(u.found, n)
		}
	}
	return u.found
}

// setFocus takes nil for none.
func (u *UI) setFocus(n *node) {
	if n == nil {
		u.focus, u.editor.field, u.repeating = 0, 0, engine.KeyUnknown
		return
	}
	u.focus, u.focusRoot, u.focusPlace = n.id, n.root.id, slices.Index(u.controls(n.root), n)
	if n.root == u.shown.menu {
		if u.lastFocus == nil {
			u.lastFocus = map[id]id{}
		}
		u.lastFocus[n.root.id] = n.id
	}
	if n.kind != fieldKind {
		u.editor.field = 0
	} else if u.editor.field != n.id {
		u.editor.open(n)
	}
}

// moveFocus is setFocus for keys, which also scrolls to the control.
func (u *UI) moveFocus(n *node) {
	if n.id != u.focus {
		u.cue(Moved)
	}
	u.setFocus(n)
	if scroller := n.parent.closest((*node).overflows); scroller != nil {
		scroller.reveal(n.area())
	}
}

// settleFocus keeps the focus on something that is shown, and in the top menu if there is one.
func (u *UI) settleFocus() {
	menu := u.shown.menu
	usable := func(wanted id) *node {
		if n := u.shown.find(wanted); n != nil && n.focusable && !n.disabled && (menu == nil || n.root == menu) {
			return n
		}
		return nil
	}
	if menu == nil {
		clear(u.lastFocus)
	}
	requested := usable(u.requested)
	if u.requested = 0; requested != nil {
		u.moveFocus(requested)
	} else if n := usable(u.focus); n != nil || menu == nil {
		u.setFocus(n)
	} else if n := usable(u.lastFocus[menu.id]); n != nil {
		u.setFocus(n)
	} else {
		u.setFocus(u.firstFocus(menu))
	}
}

// firstFocus returns the control in the place of one that went, or else the primary one, or else the first.
func (u *UI) firstFocus(menu *node) *node {
	controls := u.controls(menu)
	if len(controls) == 0 {
		return nil
	}
	if u.focus != 0 && u.focusRoot == menu.id {
		return controls[min(u.focusPlace, len(controls)-1)]
	}
	return controls[max(slices.IndexFunc(controls, func(n *node) bool { return n.primary }), 0)]
}

// press handles a key of the keyboard or a gamepad, and reports whether it meant anything.
func (u *UI) press(event engine.KeyEvent) bool {
	n, root := u.shown.find(u.focus), u.shown.menu
	if n != nil {
		root = n.root
	}
	switch {
	case root == nil:
		return false
	case n != nil && n.kind == fieldKind && u.edit(n, event.Key):
		return true
	case n != nil && u.pressOn(n, event):
		return true
	}
	switch event.Key {
	case engine.KeyPageUp, engine.PadRightStickUp:
		u.page(root, n, -1)
	case engine.KeyPageDown, engine.PadRightStickDown:
		u.page(root, n, 1)
	case engine.PadLeftBumper:
		u.record(act{target: root.id, verb: paged, amount: -1})
	case engine.PadRightBumper:
		u.record(act{target: root.id, verb: paged, amount: 1})
	case engine.KeyEscape, engine.PadB, engine.PadStart:
		if event.Repeated {
			break
		}
		if u.record(act{target: root.id, verb: wentBack}); !u.MenuOpen() {
			u.setFocus(nil)
		}
	default:
		return false
	}
	return true
}

func (u *UI) pressOn(n *node, event engine.KeyEvent) bool {
	if d, ok := directions[event.Key]; ok {
		u.steer(n, d)
		return true
	}
	switch key := event.Key; {
	case key == engine.KeyTab:
		controls, step := u.controls(n.root), 1
		if u.holds(engine.KeyLeftShift) {
			step = len(controls) - 1
		}
		u.moveFocus(controls[(slices.Index(controls, n)+step)%len(controls)])
	case key != engine.KeyEnter && key != engine.PadA && (key != engine.KeySpace || n.kind == fieldKind):
		return false
	case event.Repeated:
	case n.kind == fieldKind || n.kind == listKind:
		u.record(act{target: n.id, verb: submitted})
	default:
		u.activate(n, engine.MouseLeft)
	}
	return true
}

// steer changes the control if it takes that direction, and otherwise moves the focus.
func (u *UI) steer(n *node, d direction) {
	if d.axis == across && (n.kind == sliderKind || n.kind == choiceKind || n.kind == toggleKind && n.parent.flow == down) {
		u.record(act{target: n.id, verb: nudged, amount: d.sign})
		return
	}
	if row := max(n.chosen, -1) + fmath.ToInt(d.sign); n.kind == listKind && d.axis == down && row >= 0 && row < len(n.items) {
		n.chosen = row // for the next event of this frame
		n.reveal(n.rowArea(row))
		u.record(act{target: n.id, verb: chose, amount: float32(row)})
		return
	}
	if next := u.neighbour(n, d); next != nil {
		u.moveFocus(next)
	}
}

func (u *UI) page(root, focused *node, sign float32) {
	scroller := focused.closest((*node).overflows)
	for _, n := range u.shown.painted {
		if scroller == nil && n.root == root && n.overflows() {
			scroller = n
		}
	}
	if scroller != nil {
		scroller.scrollBy(sign * 0.8 * scroller.size[down])
	}
}

// neighbour returns the nearest control in a direction. It looks first in the same scrolling column,
// whose rows may be out of sight, and goes round from the bottom to the top.
func (u *UI) neighbour(n *node, d direction) *node {
	column, area, controls := n.parent.closest((*node).overflows), n.area(), u.controls(n.root)
	if n.flat && d.axis == down { // every tab leads to the start of its page
		area = n.parent.area()
	}
	inColumn := func(other *node) bool { return other.parent.closest((*node).overflows) == column }
	inReach := func(other *node) bool { return !other.visible.Empty() || inColumn(other) }
	if column != nil {
		if next := nearest(controls, area, d, inColumn); next != nil {
			return next
		}
	}
	if next := nearest(controls, area, d, inReach); next != nil || d.axis == across {
		return next
	}
	const far = 1e6
	return nearest(controls, area.Move(fmath.V2(0, -d.sign*far)), d, inReach)
}

func span(area render.Rect, axis int) (from, to float32) {
	if axis == across {
		return area.Min.X, area.Max.X
	}
	return area.Min.Y, area.Max.Y
}

// nearest goes by rows: across it stays in one, and down it takes the next, at its open tab or else at the control most in line.
func nearest(controls []*node, from render.Rect, d direction, allowed func(*node) bool) (best *node) {
	start, end := span(from, d.axis)
	low, high := span(from, 1-d.axis)
	var least float64
	for _, n := range controls {
		otherStart, otherEnd := span(n.area(), d.axis)
		otherLow, otherHigh := span(n.area(), 1-d.axis)
		ahead, aside := otherStart-end, max(otherLow-high, low-otherHigh)
		if d.sign < 0 {
			ahead = start - otherEnd
		}
		if ahead < -1 || !allowed(n) || d.axis == across && aside > 0 {
			continue
		}
		score := float64(ahead) + 0.1*float64(max(aside, 0))
		if !n.selected || !n.flat {
			score += 1e-4 * float64(1+fmath.Abs(otherLow-low))
		} else {
			score = float64(ahead)
		}
		if best == nil || score < least {
			best, least = n, score
		}
	}
	return best
}
