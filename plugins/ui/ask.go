package ui

import (
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/render"
)

// An act is something that the player did to a node of the last frame. The node finds it in this one.
type act struct {
	target id
	verb   verb
	amount float32
	key    engine.Key
	text   string
}

type verb uint8

const (
	clicked verb = iota // with key
	nudged              // by amount, which is 1 or -1
	dragged             // to amount, which is a share
	chose               // the item at amount
	picked              // key
	typed               // the field now holds text
	submitted
	wentBack
	paged // by amount, in a menu
)

func (u *UI) record(a act) {
	u.acts = append(u.acts, a)
	switch a.verb {
	case dragged:
	case wentBack:
		u.cue(Cancelled)
	default:
		u.cue(Accepted)
	}
	if a.verb == clicked || a.verb == wentBack || a.verb == paged || a.verb == submitted {
		u.settling = settleFrames
	}
}

func (u *UI) cue(kind CueKind) {
	if !slices.Contains(u.cues, Cue{kind}) {
		u.cues = append(u.cues, Cue{kind})
	}
}

func (n *node) acts(yield func(act) bool) {
	for _, a := range n.ui.acts {
		if a.target == n.id && !yield(a) {
			return
		}
	}
}

func (n *node) had(v verb, key engine.Key) bool {
	return slices.Contains(n.ui.acts, act{target: n.id, verb: v, key: key})
}

// Clicked reports a left click, or Enter, Space or PadA while the node has the focus.
// Asking makes any node clickable, but only controls take the focus.
func (n Node) Clicked() bool { return n.ClickedWith(engine.MouseLeft) }

// ClickedWith is Clicked for any button of the mouse.
func (n Node) ClickedWith(button engine.Key) bool {
	own := n.get()
	own.watched, own.clickable = true, true
	return own.had(clicked, button)
}

// Changed reports whether the player changed a control's value in this frame.
func (n Node) Changed() bool { return n.get().changed }

// Submitted reports Enter in a field, or in a list.
func (n Node) Submitted() bool { return n.get().had(submitted, engine.KeyUnknown) }

// Back reports Escape, PadB or PadStart in the node's root. They go there while it is the top menu, or has the focus.
func (n Node) Back() bool { return n.get().root.had(wentBack, engine.KeyUnknown) }

// Hovered reports whether the cursor is over the node.
func (n Node) Hovered() bool {
	n.get().watched = true
	return n.node.hovered()
}

func (n *node) hovered() bool {
	return n.ui.hot.closest(func(hot *node) bool { return hot.id == n.id }) != nil
}

// Held reports whether a button of the mouse went down on the node, and is still down.
func (n Node) Held() bool {
	own := n.get()
	own.watched, own.clickable = true, true
	return n.ui.pressed == own.id
}

// Focused reports whether keys go to the node.
func (n Node) Focused() bool { return n.ui.focus == n.get().id }

// Focus gives a control the focus, as a chat field needs when it opens. Outside a menu,
// Escape or a click elsewhere takes it away again.
func (n Node) Focus() Node { n.ui.requested = n.get().id; return n }

// Area returns the pixels that the node had in the last frame, for drawing there on the render.Canvas.
func (n Node) Area() render.Rect {
	if last := n.ui.shown.find(n.get().id); last != nil {
		return last.area()
	}
	return render.Rect{}
}

// Cursor returns where the cursor is in the node, from (0, 0) at its top left to (1, 1), as for a click on a map.
func (n Node) Cursor() fmath.Vec2 { return sharesOf(n.Area(), n.ui.cursor) }

func sharesOf(area render.Rect, point fmath.Vec2) fmath.Vec2 {
	size, from := area.Size().Max(fmath.V2(1, 1)), point.Sub(area.Min)
	return fmath.V2(from.X/size.X, from.Y/size.Y)
}
