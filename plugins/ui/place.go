package ui

import (
	"rengine/engine/fmath"
	"rengine/plugins/render"
)

// place puts a node's children where they belong. Its own corner is known by now, unless it is a root.
func (l layouter) place(n *node, t *tree) {
	if n == n.root {
		if t.roots = append(t.roots, n); n.owner != nil {
			l.placeTip(n)
		} else {
			l.anchor(n)
		}
	}
	if n.first == nil && !n.scrolls {
		return
	}
	main, cross, extent := n.flow, 1-n.flow, l.extent(n)
	align := n.align
	if !n.aligned && main == across {
		align[down] = 0.5
	}
	start := n.contentCorner()
	if n.scrolls {
		l.scroll(n, extent)
		start[down] -= n.scrolled
	}
	pen := start[main] + fmath.Round(max(n.inner(main)-extent, 0)*align[main])
	for child := range n.children {
		if child.floating {
			l.anchor(child)
			continue
		}
		child.corner[main] = pen + l.pixels(child.offset[main])
		child.corner[cross] = start[cross] + fmath.Round((n.inner(cross)-child.size[cross])*align[cross]) + l.pixels(child.offset[cross])
		pen += child.size[main] + l.pixels(n.gap)
	}
}

func (n *node) contentCorner() (corner pair) {
	for axis := range corner {
		before, _ := n.inset(axis)
		corner[axis] = n.corner[axis] + before
	}
	return corner
}

func (l layouter) anchor(n *node) {
	p := n.parent
	corner, room := p.contentCorner(), pair{p.inner(across), p.inner(down)}
	if n.outer {
		corner, room = p.corner, p.size
	}
	for axis := range corner {
		n.corner[axis] = fmath.Round(corner[axis]+room[axis]*n.anchor[axis]-n.size[axis]*n.pivot[axis]) + l.pixels(n.offset[axis])
	}
}

// placeTip puts a tip above its owner, or below where there is no room, and keeps it in the window.
func (l layouter) placeTip(n *node) {
	owner, window, gap := n.owner.area(), n.parent.size, l.pixels(8)
	n.corner = pair{fmath.Round(owner.Center().X - n.size[across]/2), owner.Min.Y - gap - n.size[down]}
	if n.corner[down] < gap {
		n.corner[down] = owner.Max.Y + gap
	}
	for axis := range window {
		n.corner[axis] = max(min(n.corner[axis], window[axis]-gap-n.size[axis]), 0)
	}
}

func (l layouter) scroll(n *node, extent float32) {
	if n.kind == listKind {
		extent = float32(len(n.items)) * n.rowHeight()
	}
	memory := l.remember(n)
	n.overflow = max(extent-n.inner(down), 0)
	memory.scroll = fmath.Clamp(memory.scroll, 0, n.overflow)
	n.scrolled = fmath.Round(memory.scroll)
}

func (n *node) rowHeight() float32 { return n.ui.stroke(listRow * n.ui.theme.ControlHeight) }

// rowArea returns where an item of a list is, in sight or not.
func (n *node) rowArea(index int) render.Rect {
	corner := n.contentCorner()
	return render.RectAt(fmath.V2(corner[across], corner[down]-n.scrolled+float32(index)*n.rowHeight()), fmath.V2(n.inner(across), n.rowHeight()))
}

func (n *node) rowAt(y float32) int {
	return fmath.ToInt(fmath.Floor((y - n.rowArea(0).Min.Y) / n.rowHeight()))
}

// scrollbar returns the strip that takes the mouse, and the thumb in it.
func (n *node) scrollbar() (strip, thumb render.Rect) {
	u := n.ui
	strip = n.area()
	end := max(u.pixels(n.radius/2), u.pixels(ringRoom))
	strip.Min.X, strip.Min.Y, strip.Max.Y = strip.Max.X-u.pixels(scrollbarRoom), strip.Min.Y+end, strip.Max.Y-end
	room := strip.Size().Y
	height := min(max(room*n.size[down]/(n.size[down]+n.overflow), u.pixels(24)), room)
	corner := fmath.V2(strip.Center().X-u.stroke(4)/2, strip.Min.Y+(room-height)*n.scrolled/n.overflow)
	return strip, render.RectAt(corner, fmath.V2(u.stroke(4), height))
}

// reveal scrolls a node of the last frame until an area in it is in sight.
func (n *node) reveal(area render.Rect) {
	own, memory, margin := n.area(), n.ui.remember(n), n.ui.pixels(n.padding[down])
	memory.scroll = max(memory.scroll, n.scrolled+area.Max.Y+margin-own.Max.Y)
	memory.scroll = min(memory.scroll, n.scrolled+area.Min.Y-margin-own.Min.Y)
}

func (n *node) scrollBy(pixels float32) {
	memory := n.ui.remember(n)
	memory.scroll = fmath.Clamp(memory.scroll+pixels, 0, n.overflow)
}

func (n *node) overflows() bool { return n.overflow > 0 }
