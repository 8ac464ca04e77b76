package ui

import (
	"cmp"
	"slices"

	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/render"
)

const (
	// ringRoom is the room that a focus ring needs round a control, in units.
	ringRoom = 4
	// scrollbarRoom is taken from the padding, or else from the children, of a node that scrolls.
	scrollbarRoom = 12
	listRow       = 0.85 // of a control's height
	dimmed        = 0.45
)

// A layouter sizes a tree one axis at a time: what each node wants goes up, and what it gets comes down.
// Widths come first, since they decide where text wraps. Each pass is linear in the nodes.
type layouter struct {
	*UI
	canvas *render.Canvas
	screen render.Screen
}

func (l layouter) run(t *tree) {
	s := &t.screen
	s.size, s.padding = pair{l.screen.Size().X, l.screen.Size().Y}, pair{l.theme.Margin, l.theme.Margin}
	s.opacity, s.ink, s.textSize = 1, l.theme.Text, l.theme.TextSize
	for _, n := range t.nodes {
		l.inherit(n)
	}
	for axis := range 2 {
		for _, n := range slices.Backward(t.nodes) {
			if !n.hidden {
				l.measure(n, axis)
			}
		}
		l.divide(s, axis)
		for _, n := range t.nodes {
			if !n.hidden && n.first != nil {
				l.divide(n, axis)
			}
		}
	}
	for _, n := range t.nodes {
		if !n.hidden {
			l.place(n, t)
		}
	}
	slices.SortStableFunc(t.roots, func(a, b *node) int {
		if a.layer == worldLayer && b.layer == worldLayer { // what is lower in the picture is mostly nearer
			return cmp.Compare(a.corner[down]+a.size[down], b.corner[down]+b.size[down])
		}
		return cmp.Compare(a.layer, b.layer)
	})
}

func (l layouter) inherit(n *node) {
	p := n.parent
	if n.disabled && !p.disabled {
		n.opacity *= dimmed
	}
	n.opacity, n.disabled = n.opacity*p.opacity, n.disabled || p.disabled
	n.ink, n.textSize = cmp.Or(n.ink, p.ink), cmp.Or(n.textSize, p.textSize)
	if !n.ownFont {
		n.font = p.font
	}
	n.backed = p.backed || n.kind != imageKind && n.kind != barKind && (n.color.A > 0.5 || n.skin.Texture.ID != 0)
	if n.floating && (p.kind == imageKind || p.kind == barKind || p.cooldown > 0) {
		n.backed = n.color.A > 0.5
	}
	n.hidden = p.hidden || n.owner != nil && n.owner.hidden
	if n == n.root && n.layer == worldLayer {
		pixel, visible := l.screen.Project(n.point)
		n.anchor, n.outer, n.hidden = pair{pixel.X / p.size[across], pixel.Y / p.size[down]}, true, !visible
	}
}

func (u *UI) textStyle(n *node, width float32) render.TextStyle {
	style := render.TextStyle{Font: n.font, Size: max(u.pixels(n.textSize), 4), Width: width, OneLine: n.oneLine, Align: n.align[across]}
	switch n.font {
	case render.Regular:
		style.Typeface = u.theme.Typeface
	case render.Bold:
		style.Typeface = cmp.Or(u.theme.BoldTypeface, u.theme.Typeface)
	}
	return style
}

// inset returns the padding before and after a node's content, in pixels.
func (n *node) inset(axis int) (before, after float32) {
	before = n.ui.pixels(n.padding[axis])
	if n.scrolls && axis == across {
		return before, max(before, n.ui.pixels(scrollbarRoom))
	}
	return before, before
}

func (n *node) edges(axis int) float32 {
	before, after := n.inset(axis)
	return before + after
}

func (n *node) inner(axis int) float32 { return max(n.size[axis]-n.edges(axis), 0) }

// measure finds the size that a node wants, and the least that it can be squeezed to.
func (l layouter) measure(n *node, axis int) {
	wanted, least := l.measureOwn(n, axis)
	var sum, sumLeast, gaps float32
	for child := range n.flowing {
		if axis == n.flow {
			sum, sumLeast = sum+gaps+child.wanted[axis], sumLeast+gaps+child.least[axis]
			gaps = l.pixels(n.gap)
		} else {
			sum, sumLeast = max(sum, child.wanted[axis]), max(sumLeast, child.least[axis])
		}
	}
	wanted, least = max(wanted, sum)+n.edges(axis), max(least, sumLeast)+n.edges(axis)
	if control := l.pixels(l.theme.ControlHeight); axis == down && n.scrolls {
		least = min(least, 2*control)
	} else if axis == down && n.focusable {
		wanted, least = max(wanted, control), max(least, control)
	}
	if n.fixed[axis] > 0 {
		if wanted = l.stroke(n.fixed[axis]); axis == across || !n.scrolls {
			least = wanted
		}
	}
	n.wanted[axis] = n.limited(wanted, axis)
	n.least[axis] = min(least, n.wanted[axis])
}

func (n *node) limited(size float32, axis int) float32 {
	if n.limit[axis] > 0 {
		return min(size, n.ui.pixels(n.limit[axis]))
	}
	return size
}

func (l layouter) measureOwn(n *node, axis int) (wanted, least float32) {
	const barWidth, leastLetters = 64, 3
	wanted = l.pixels(n.natural[axis])
	switch {
	case n.kind == labelKind && axis == across:
		style := l.textStyle(n, 0)
		n.block = l.canvas.Layout(n.text, style)
		return n.block.Size().X, min(n.block.Size().X, leastLetters*style.Size)
	case n.kind == labelKind:
		if room := n.inner(across); n.block.Size().X > room {
			n.block = l.canvas.Layout(n.text, l.textStyle(n, max(room, 1)))
		}
		wanted = n.block.Size().Y
	case n.kind == imageKind && n.fixed[axis] == 0:
		wanted = l.imageLength(n, axis)
	case n.kind == barKind && axis == across:
		return l.pixels(barWidth), 0
	case axis == across && n.parent.kind != toggleKind:
		return wanted, fmath.Round(wanted / 2)
	}
	return wanted, wanted
}

func (l layouter) imageLength(n *node, axis int) float32 {
	texture, _ := asset.Get(l.assets, n.texture)
	if texture == nil {
		return 0
	}
	part := cmp.Or(n.region.Size().Abs(), fmath.V2(1, 1))
	texels := pair{max(float32(texture.Width)*part.X, 1), max(float32(texture.Height)*part.Y, 1)}
	switch {
	case axis == down:
		return fmath.Round(n.size[across] * texels[down] / texels[across])
	case n.fixed[down] > 0:
		return l.pixels(n.fixed[down] * texels[across] / texels[down])
	}
	return l.pixels(texels[across])
}

// divide gives a node's children their sizes along an axis.
func (l layouter) divide(n *node, axis int) {
	room := n.inner(axis)
	for child := range n.children {
		size := child.wanted[axis]
		stretches := axis == across && !n.aligned && !child.floating && child.kind != imageKind
		switch {
		case axis == n.flow && !child.floating:
		case child.fixed[axis] == 0 && (child.fills || stretches):
			size = child.limited(room, axis)
		case !child.floating && (axis == across || child.least[axis] < size) || child == child.root:
			size = min(size, room)
		}
		child.size[axis] = size
	}
	if axis != n.flow {
		return
	}
	if spare := room - l.extent(n); spare < 0 {
		squeeze(n, -spare)
	} else if spare > 0 {
		spread(n, spare)
	}
}

// extent is the length of a node's children along its flow, gaps included.
func (l layouter) extent(n *node) (total float32) {
	var gap float32
	for child := range n.flowing {
		total, gap = total+gap+child.size[n.flow], l.pixels(n.gap)
	}
	return total
}

// squeeze takes from each child in proportion to what it can give.
func squeeze(n *node, excess float32) {
	var slack float32
	for child := range n.flowing {
		slack += child.size[n.flow] - child.least[n.flow]
	}
	for child := range n.flowing {
		if own := child.size[n.flow] - child.least[n.flow]; own > 0 {
			taken := min(fmath.Round(excess*own/slack), own)
			child.size[n.flow], excess, slack = child.size[n.flow]-taken, excess-taken, slack-own
		}
	}
}

// spread raises the children that grow to one level, as water would. One that is larger already stays as it is.
func spread(n *node, spare float32) {
	const rounds = 8
	level := float32(1e9)
	var pool, count float32
	for range rounds {
		pool, count = spare, 0
		for child := range n.flowing {
			if child.grows && child.size[n.flow] <= level {
				pool, count = pool+child.size[n.flow], count+1
			}
		}
		if count == 0 || pool/count >= level {
			break
		}
		level = pool / count
	}
	for child := range n.flowing {
		if size := &child.size[n.flow]; child.grows && *size <= level && count > 0 {
			given := min(max(child.limited(fmath.Round(pool/count), n.flow)-*size, 0), spare)
			*size, spare = *size+given, spare-given
			pool, count = pool-*size, count-1
		}
	}
}
