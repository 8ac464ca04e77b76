package ui

import (
	"rengine/engine/fmath"
	"rengine/plugins/render"
)

// Node is a box in this frame's interface. Its methods add children, set its place and looks, and ask
// what the player did to it. Those that set return the node, so they chain. It lasts until the frame ends.
type Node struct {
	node  *node
	frame uint64
	ui    *UI
}

func (n *node) handle() Node { return Node{n, n.ui.frame, n.ui} }

func (n Node) get() *node {
	if n.node == nil || n.frame != n.ui.frame {
		panic("ui: the Node is zero, or of an earlier frame; describe the interface anew in each frame, from the *ui.UI")
	}
	return n.node
}

func (u *UI) addRoot(k kind, l layer) *node {
	n := u.building.screen.add(k, "")
	n.root, n.layer, n.floating = n, l, true
	return n
}

// namedRoot returns the root that has a name in this frame, and whether it is new.
func (u *UI) namedRoot(k kind, l layer, name string) (n *node, fresh bool) {
	key := id(k).with(uint64(l)).withText(name, true)
	if n = u.building.named[key]; n != nil {
		return n, false
	}
	n = u.addRoot(k, l)
	n.id, u.building.named[key] = key, n
	return n, true
}

// Group returns an invisible column over the game, at the top left until [Node.At] says otherwise.
// All who ask for one name in a frame get the same root. Later roots lie over earlier ones.
func (u *UI) Group(name string) Node {
	n, _ := u.namedRoot(boxKind, hudLayer, name)
	return n.handle()
}

// Panel is Group with the theme's panel behind it. A click on it does not reach the game.
func (u *UI) Panel(name string) Node {
	n, fresh := u.namedRoot(panelKind, hudLayer, name)
	if fresh {
		n.dressAsPanel()
	}
	return n.handle()
}

// Menu returns a panel in the middle of the window, over a backdrop. While there is one, the last of them takes all
// input but F1 to F12, one of its controls has the focus, and the cursor is not captured. It scrolls if it does not fit.
func (u *UI) Menu(name string) Node {
	n, fresh := u.namedRoot(panelKind, menuLayer, name)
	if fresh {
		n.dressAsPanel()
		n.anchor, n.pivot, n.backdrop, n.scrolls = Center.shares(), Center.shares(), u.theme.Backdrop, true
		n.padding = pair{1.5 * u.theme.Padding, 1.5 * u.theme.Padding}
		if n != &u.building.discard {
			u.building.menu = n
		}
	}
	return n.handle()
}

// Over returns an invisible column that stands on a point of the world, as for a name and a health bar.
// It lies under the other roots, and is hidden while the point is out of view.
func (u *UI) Over(point fmath.Vec3) Node {
	n := u.addRoot(boxKind, worldLayer)
	n.point, n.pivot, n.align, n.aligned, n.gap = point, Bottom.shares(), Top.shares(), true, u.theme.Gap/4
	return n.handle()
}

func (n *node) dressAsPanel() {
	theme := &n.ui.theme
	n.color, n.border, n.skin, n.radius = theme.Panel, theme.Outline, theme.PanelSkin, 1.75*theme.Radius
	n.padding, n.shadow, n.watched = pair{theme.Padding, 0.75 * theme.Padding}, true, true
}

// MenuOpen reports whether a menu has the input.
func (u *UI) MenuOpen() bool { return u.shown.menu != nil }

// CursorOver reports whether a click would go to the interface, and not to the game.
func (u *UI) CursorOver() bool { return u.MenuOpen() || u.hot.closest((*node).takesClicks) != nil }

// Shown is a text of the last frame.
type Shown struct {
	Text string
	// Area is in pixels. It is empty if the text is scrolled out of sight.
	Area render.Rect
	// Focused is set if the text belongs to the control that has the focus.
	Focused bool
}

// Texts returns the texts of the last frame, in drawing order, as for a test or for reading aloud.
func (u *UI) Texts() (texts []Shown) {
	for _, n := range u.shown.painted {
		focused := u.focus != 0 && n.closest(func(n *node) bool { return n.id == u.focus }) != nil
		if n.text != "" {
			texts = append(texts, Shown{n.text, n.visible, focused})
		}
		for i, item := range n.items {
			texts = append(texts, Shown{item, n.rowArea(i).Intersect(n.visible), focused && i == n.chosen})
		}
	}
	return texts
}
