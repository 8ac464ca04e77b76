package ui

import (
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/render"
)

// A painter draws a tree that is laid out, and notes what clipping leaves of each node.
type painter struct {
	*UI
	canvas *render.Canvas
}

func (p painter) run(t *tree) {
	window, previous := t.screen.area(), p.canvas.Clip(render.Rect{})
	for _, root := range t.roots {
		if root == t.menu {
			p.box(root, window, render.Paint{Color: root.backdrop})
		}
		p.paint(t, root, window)
	}
	p.canvas.Clip(previous)
}

func (p painter) paint(t *tree, n *node, clip render.Rect) {
	n.visible, t.painted = n.area().Intersect(clip), append(t.painted, n)
	seen := !n.area().Inset(-p.pixels(ringRoom)).Intersect(clip).Empty() && !clip.Empty() && n.opacity > 0
	if seen {
		p.canvas.Clip(clip)
		p.paintOwn(n)
	}
	inside := clip
	if n.clips || n.overflows() {
		inside = n.visible
	}
	for child := range n.flowing {
		p.paint(t, child, inside)
	}
	if seen && n.cooldown > 0 {
		p.canvas.Clip(clip)
		p.canvas.Wedge(n.area(), render.Paint{Color: fade(black, 0.62*n.opacity), Radius: p.pixels(n.radius)}, 1-n.cooldown, 1)
	}
	for child := range n.children {
		if child.floating {
			p.paint(t, child, inside)
		}
	}
	if seen && (n.overflows() || n.focusable) {
		p.canvas.Clip(clip)
		p.paintOver(n)
	}
}

func fade(color fmath.Color, opacity float32) fmath.Color { return color.WithAlpha(color.A * opacity) }

// shade mixes in white, or for a negative amount black, and keeps the opacity.
func shade(color fmath.Color, amount float32) fmath.Color {
	if amount < 0 {
		return color.Lerp(black, -amount).WithAlpha(color.A)
	}
	return color.Lerp(white, amount).WithAlpha(color.A)
}

// box takes its Radius and Blur in units.
func (p painter) box(n *node, area render.Rect, paint render.Paint) {
	if paint.Color = fade(paint.Color, n.opacity); paint.Color.A > 0 {
		paint.Bottom, paint.Radius, paint.Blur = fade(paint.Bottom, n.opacity), paint.Radius*p.scale, paint.Blur*p.scale
		p.canvas.Box(area, paint)
	}
}

func (p painter) outline(n *node, area render.Rect, color fmath.Color, radius, width float32) {
	p.box(n, area, render.Paint{Color: color, Radius: radius, Border: p.stroke(width)})
}

func (p painter) paintOwn(n *node) {
	switch n.kind {
	case labelKind:
		p.paintBox(n, 0)
		room := fmath.V2(n.inner(across), n.inner(down)).Sub(n.block.Size())
		align := n.align.vector()
		if !n.aligned && n.block.RightToLeft() {
			align.X = 1
		}
		p.text(n, n.block, n.contentCorner().vector().Add(room.Mul(align)), n.ink)
	case imageKind:
		p.box(n, n.area(), render.Paint{Color: n.color, Radius: n.radius, Texture: n.texture, Region: n.region, Nearest: n.nearest})
		p.paintBorder(n)
	case barKind:
		p.paintBar(n)
	case buttonKind, pickerKind:
		p.paintButton(n)
	case toggleKind, sliderKind, choiceKind, fieldKind:
		if p.paintBox(n, 0); n.first != n.part {
			p.box(n, n.area(), render.Paint{Color: fade(p.theme.Text, 0.07*p.glow(n)), Radius: n.radius})
		}
	case partKind:
		p.paintPart(n)
	case listKind:
		p.paintBox(n, 0)
		p.paintRows(n)
	default:
		p.paintBox(n, 0)
	}
}

// text gives light words that lie straight on the game a dark edge.
func (p painter) text(n *node, block render.TextBlock, corner fmath.Vec2, color fmath.Color) {
	color = fade(color, n.opacity)
	if !n.backed && max(color.R, color.G, color.B) > 0.5 {
		p.canvas.Halo(block, corner, fade(black, 0.7*color.A*color.A))
	}
	p.canvas.Text(block, corner, color)
}

// paintBox draws a node's shadow, its box or skin, and its border, made lighter by some amount.
func (p painter) paintBox(n *node, light float32) {
	area := n.area()
	if n.skin.Texture.ID != 0 {
		tint := white
		if n.tinted {
			tint = n.color
		}
		p.paintSkin(n, shade(tint, min(light-0.1*p.dimming(n), 0)))
		if n.selected {
			p.paintBorder(n)
		}
		return
	}
	if n.shadow {
		p.box(n, area.Move(fmath.V2(0, p.pixels(5))), render.Paint{Color: fade(black, 0.3*n.color.A), Radius: n.radius + 4, Blur: 14})
	}
	paint := render.Paint{Color: shade(n.color, light), Radius: n.radius}
	if n.shadow || n.kind == buttonKind || n.kind == pickerKind {
		paint.Color, paint.Bottom = shade(paint.Color, 0.025), shade(paint.Color, -0.08)
	}
	p.box(n, area, paint)
	p.paintBorder(n)
}

// dimming is 1 for a skinned button at rest, since a texture can only be darkened.
func (p painter) dimming(n *node) float32 {
	if !n.focusable {
		return 0
	}
	return 1 - p.remember(n).glow
}

func (p painter) paintBorder(n *node) {
	if n.selected && !n.flat {
		p.outline(n, n.area(), p.theme.Accent, n.radius, 2)
	} else {
		p.outline(n, n.area(), n.border, n.radius, 1)
	}
}

func (p painter) paintSkin(n *node, tint fmath.Color) {
	texture, _ := asset.Get(p.assets, n.skin.Texture)
	if texture == nil {
		return
	}
	area := n.area()
	xs, us := p.slices(area.Min.X, area.Max.X, n.skin.Left, n.skin.Right, texture.Width)
	ys, vs := p.slices(area.Min.Y, area.Max.Y, n.skin.Top, n.skin.Bottom, texture.Height)
	for y := range 3 {
		for x := range 3 {
			region := render.Rect{Min: fmath.V2(us[x], vs[y]), Max: fmath.V2(us[x+1], vs[y+1])}
			cell := render.Rect{Min: fmath.V2(xs[x], ys[y]), Max: fmath.V2(xs[x+1], ys[y+1])}
			p.box(n, cell, render.Paint{Color: tint, Texture: n.skin.Texture, Region: region, Nearest: n.nearest})
		}
	}
}

// slices returns the cuts of a nine-slice along one axis, on the screen and in the texture. Edges shrink where they would overlap.
func (p painter) slices(from, to, before, after float32, texels int) (cuts, shares [4]float32) {
	before, after = length(before), length(after)
	scale := min(p.scale, (to-from)/max(before+after, 1))
	return [4]float32{from, from + before*scale, to - after*scale, to}, [4]float32{0, before / float32(texels), 1 - after/float32(texels), 1}
}

func (p painter) paintBar(n *node) {
	p.box(n, n.area(), render.Paint{Color: p.theme.Groove, Radius: n.radius})
	if filled := n.area().Inset(p.stroke(1)); n.value > 0 {
		filled.Max.X = filled.Min.X + max(filled.Size().X*n.value, 1) // what is not empty never looks so
		p.box(n, filled, render.Paint{Color: shade(n.color, 0.18), Bottom: shade(n.color, -0.08), Radius: max(n.radius-1, 0)})
	}
	p.paintBorder(n)
}

// paintOver draws what lies over a node's children: its scrollbar and its focus ring.
func (p painter) paintOver(n *node) {
	if n.overflows() {
		_, thumb := n.scrollbar()
		p.box(n, thumb, render.Paint{Color: fade(p.theme.Muted, 0.6), Radius: 2})
	}
	switch {
	case n.id != p.focus || !p.keyed || n.kind == fieldKind:
	case n.primary || n.selected || n.skin.Texture.ID != 0:
		p.outline(n, n.area().Inset(-p.stroke(ringRoom)), p.theme.Text, n.radius+ringRoom, 2)
	default:
		p.outline(n, n.area(), p.theme.Text, n.radius, 2)
	}
}
