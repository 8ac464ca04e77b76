package ui

import (
	"rengine/engine/fmath"
	"rengine/plugins/render"
)

// At takes the node out of its row or column, and puts it at an anchor of its parent, or for a root of the window.
func (n Node) At(anchor Anchor) Node {
	p := &n.get().placement
	p.floating, p.anchor, p.pivot = true, anchor.shares(), anchor.shares()
	return n
}

// Place is At for any point: it centres the node on shares of its parent's width and height, as a dot on a map.
func (n Node) Place(x, y float32) Node {
	p := &n.get().placement
	p.floating, p.outer, p.anchor, p.pivot = true, true, pair{sane(x, -9, 9, 0), sane(y, -9, 9, 0)}, Center.shares()
	return n
}

// Offset moves the node right and down from where it would be. Its siblings stay.
func (n Node) Offset(x, y float32) Node {
	n.get().offset = pair{sane(x, -1e5, 1e5, 0), sane(y, -1e5, 1e5, 0)}
	return n
}

// Width fixes the width. At 0 the node is as wide as its content, or as its column.
func (n Node) Width(width float32) Node { n.get().fixed[across] = length(width); return n }

// Height fixes the height. At 0 the node is as high as its content.
func (n Node) Height(height float32) Node { n.get().fixed[down] = length(height); return n }

// Size is Width and Height.
func (n Node) Size(width, height float32) Node { return n.Width(width).Height(height) }

// MaxWidth limits the width, so that text wraps there.
func (n Node) MaxWidth(width float32) Node { n.get().limit[across] = length(width); return n }

// MaxHeight limits the height.
func (n Node) MaxHeight(height float32) Node { n.get().limit[down] = length(height); return n }

// Grow gives the node the room that is left along its row or column. Several that grow end up as equal as they can.
func (n Node) Grow() Node { n.get().grows = true; return n }

// Fill stretches the node across its row or column, or over all of its parent if it is anchored.
func (n Node) Fill() Node { n.get().fills = true; return n }

// Align gathers the node's children, or its text, at an anchor. Children then keep their own widths.
func (n Node) Align(anchor Anchor) Node {
	p := &n.get().placement
	p.align, p.aligned = anchor.shares(), true
	return n
}

// Padding sets the room inside the left and right edges, and inside the top and bottom.
func (n Node) Padding(x, y float32) Node { n.get().padding = pair{length(x), length(y)}; return n }

// Gap sets the room between children.
func (n Node) Gap(gap float32) Node { n.get().gap = length(gap); return n }

// Color sets a label's text, a bar's filling, an image's or a skin's tint, or any other node's background.
func (n Node) Color(color fmath.Color) Node {
	if n.get().kind == labelKind {
		return n.TextColor(color)
	}
	n.node.color, n.node.tinted = color, true
	return n
}

// Border sets the colour of the thin line round the node.
func (n Node) Border(color fmath.Color) Node { n.get().border = color; return n }

// Radius rounds the corners. Half of a square's side makes it a circle.
func (n Node) Radius(radius float32) Node { n.get().radius = length(radius); return n }

// Skin draws a nine-slice in place of the node's box.
func (n Node) Skin(skin Skin) Node { n.get().skin = skin; return n }

// Plain takes away the box, the border and the shadow, as for a title menu over the scene.
func (n Node) Plain() Node {
	l := &n.get().looks
	l.color, l.border, l.skin, l.shadow = fmath.Color{}, fmath.Color{}, Skin{}, false
	return n
}

// Backdrop sets what a menu covers the game with.
func (n Node) Backdrop(color fmath.Color) Node { n.get().root.backdrop = color; return n }

// Opacity fades the node and all that is in it.
func (n Node) Opacity(opacity float32) Node { n.get().opacity = share(opacity); return n }

// Cooldown darkens a share of the node, from 0 to 1, as a clock's hand would. Anchored children lie over it.
func (n Node) Cooldown(left float32) Node { n.get().cooldown = share(left); return n }

// Clip cuts off whatever of the children lies outside the node.
func (n Node) Clip() Node { n.get().clips = true; return n }

// TextColor sets the colour of all text in the node.
func (n Node) TextColor(color fmath.Color) Node { n.get().ink = color; return n }

// TextSize sets the size of all text in the node.
func (n Node) TextSize(size float32) Node { n.get().textSize = length(size); return n }

// Font sets the font of all text in the node.
func (n Node) Font(font render.Font) Node {
	l := &n.get().looks
	l.font, l.ownFont = font, true
	return n
}

// OneLine ends a label that is too long with an ellipsis, as a player's name needs.
func (n Node) OneLine() Node { n.get().oneLine = true; return n }

// Region shows only a part of an image's texture, from (0, 0) at its top left to (1, 1).
func (n Node) Region(part render.Rect) Node { n.get().region = part; return n }

// Pixelated shows the texels of an image or a skin as squares.
func (n Node) Pixelated() Node { n.get().nearest = true; return n }

// Primary gives a button the accent colour, and its menu's first focus.
func (n Node) Primary() Node {
	n.get().primary = true
	return n.Color(n.ui.theme.Accent).TextColor(n.ui.theme.OnAccent).Font(render.Bold)
}

// Selected marks the node as the chosen one among others.
func (n Node) Selected(selected bool) Node { n.get().selected = selected; return n }

// Disabled dims the node and all that is in it, and stops it from being used. Its tip still shows.
func (n Node) Disabled(disabled bool) Node { n.get().disabled = disabled; return n }

// Key tells the node from its siblings by a name, and not by its text and place. The rows of a list that
// changes need it, to keep their focus and clicks. Call it before adding to the node or asking it anything.
func (n Node) Key(name string) Node {
	if own := n.get(); own.parent != nil {
		own.id = n.ui.building.distinct(own.parent.id.withText(name, true))
	}
	return n
}

// Allow lets the keys of an action through a menu, as the one that opened it should be, to close it again.
func (n Node) Allow(action string) Node {
	root := n.get().root
	root.allowed = append(root.allowed, action)
	return n
}
