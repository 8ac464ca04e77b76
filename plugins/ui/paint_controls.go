package ui

import (
	"cmp"

	"rengine/engine/fmath"
	"rengine/plugins/render"
)

const (
	easing     = 9 // whole changes a second
	knobRadius = 9
	fieldInset = 10
)

// glow returns how far a control is lit by the cursor or the focus, and moves that on by a frame.
func (p painter) glow(n *node) float32 {
	memory, goal := p.remember(n), float32(0)
	if !n.disabled && (n.id == p.focus && p.keyed || n.id == p.pressed || !p.keyed && n.hovered()) {
		goal = 1
	}
	memory.glow = fmath.MoveToward(memory.glow, goal, easing*p.delta)
	return memory.glow
}

func (p painter) paintButton(n *node) {
	light := 0.12 * p.glow(n)
	if n.id == p.pressed && n.hovered() {
		light = -0.15
	}
	if n.flat && !n.selected {
		p.box(n, n.area(), render.Paint{Color: fade(p.theme.Text, light/2), Radius: n.radius})
		return
	}
	if n.border == (fmath.Color{}) && n.color.A > 0 {
		n.border = fade(p.theme.Outline, 0.7)
	}
	p.paintBox(n, light)
}

func (p painter) paintPart(part *node) {
	switch row := part.parent; row.kind {
	case toggleKind:
		p.paintSwitch(row, part.area())
	case sliderKind:
		p.paintSlider(row)
	case choiceKind:
		p.paintChoice(part)
	case fieldKind:
		p.paintField(row, part)
	}
}

func (p painter) knob(n *node, center fmath.Vec2) {
	area := render.Rect{Min: center, Max: center}.Inset(-p.stroke(knobRadius))
	p.box(n, area.Move(fmath.V2(0, p.stroke(1))), render.Paint{Color: fade(black, 0.4), Radius: knobRadius + 1, Blur: 2})
	p.box(n, area, render.Paint{Color: p.theme.Text, Radius: 2 * knobRadius})
}

func (p painter) paintSwitch(n *node, area render.Rect) {
	memory, half := p.remember(n), area.Size().Y/2
	memory.lit = fmath.MoveToward(memory.lit, n.value, easing*p.delta)
	p.box(n, area, render.Paint{Color: shade(p.theme.Control, 0.06).Lerp(p.theme.Accent, memory.lit), Radius: 99})
	p.knob(n, fmath.V2(fmath.Lerp(area.Min.X+half, area.Max.X-half, memory.lit), area.Min.Y+half))
}

// track returns the line along which a slider's knob moves.
func (n *node) track() render.Rect {
	area, knob, thickness := n.part.area(), n.ui.stroke(knobRadius), n.ui.stroke(3)
	middle := fmath.Round(area.Center().Y)
	return render.Rect{Min: fmath.V2(area.Min.X+knob, middle-thickness), Max: fmath.V2(area.Max.X-knob, middle+thickness)}
}

func (p painter) paintSlider(n *node) {
	track := n.track()
	knob := fmath.V2(fmath.Round(fmath.Lerp(track.Min.X, track.Max.X, n.value)), track.Center().Y)
	track.Min.X, track.Max.X = n.part.area().Min.X, n.part.area().Max.X
	p.box(n, track, render.Paint{Color: shade(p.theme.Control, 0.06), Radius: 3})
	track.Max.X = knob.X
	p.box(n, track, render.Paint{Color: p.theme.Accent, Radius: 3})
	p.knob(n, knob)
}

func (p painter) paintChoice(part *node) {
	area, arrow := part.area(), p.pixels(16)
	p.box(part, area, render.Paint{Color: p.theme.Control, Radius: part.parent.radius})
	color, width, reach := fade(p.theme.Accent, part.opacity), p.stroke(2), p.stroke(5)
	for _, side := range [...]float32{-1, 1} {
		tip := area.Center().Add(fmath.V2(side*(area.Size().X/2-arrow+reach/2), 0))
		for _, arm := range [...]fmath.Vec2{{X: -side, Y: -1}, {X: -side, Y: 1}} {
			p.canvas.Line(tip.Sub(arm.Scale(width/3)), tip.Add(arm.Scale(reach)), width, color)
		}
	}
	block := p.canvas.Layout(part.text, p.textStyle(part, max(area.Size().X-3.5*arrow, 1)))
	p.canvas.Text(block, area.Center().Sub(block.Size().Scale(0.5)), fade(part.ink, part.opacity))
}

func (p painter) paintRows(n *node) {
	if n.visible.Empty() {
		return
	}
	p.canvas.Clip(n.visible)
	inset, hovered := p.pixels(fieldInset), -1
	if !p.keyed && !n.disabled && n.hovered() {
		hovered = n.rowAt(p.cursor.Y)
	}
	for i := max(n.rowAt(n.visible.Min.Y), 0); i <= min(n.rowAt(n.visible.Max.Y), len(n.items)-1); i++ {
		area, ink := n.rowArea(i), n.ink
		switch i {
		case n.chosen:
			ink = p.theme.Accent
			p.box(n, area, render.Paint{Color: p.theme.Control, Radius: max(n.radius-2, 0)})
		case hovered:
			p.box(n, area, render.Paint{Color: fade(p.theme.Text, 0.07), Radius: max(n.radius-2, 0)})
		}
		block := p.canvas.Layout(n.items[i], p.textStyle(n, max(area.Size().X-2*inset, 1)))
		p.canvas.Text(block, fmath.V2(area.Min.X+inset, area.Center().Y-block.Size().Y/2), fade(ink, n.opacity))
	}
}

// textArea returns the room for a field's text.
func (n *node) textArea() render.Rect {
	area, inset := n.part.area(), n.ui.pixels(fieldInset)
	area.Min.X, area.Max.X = area.Min.X+inset, area.Max.X-inset
	return area
}

func (p painter) paintField(row, part *node) {
	const blink = 1.1 // seconds
	e, room := &p.editor, row.textArea()
	editing := e.field == row.id
	p.box(part, part.area(), render.Paint{Color: p.theme.Groove, Radius: row.radius})
	if editing {
		p.outline(part, part.area(), p.theme.Accent, row.radius, 2)
	} else {
		p.outline(part, part.area(), p.theme.Outline, row.radius, 1)
	}
	block, ink := p.canvas.Layout(cmp.Or(part.text, row.placeholder), p.textStyle(part, 0)), part.ink
	if part.text == "" {
		ink = fade(p.theme.Muted, 0.7)
	}
	clip := room.Inset(-p.stroke(2)).Intersect(part.visible)
	if clip.Empty() {
		return
	}
	p.canvas.Clip(clip)
	corner := fmath.V2(room.Min.X, fmath.Round(room.Center().Y-block.Size().Y/2))
	if editing {
		typed := p.canvas.Layout(part.text, p.textStyle(part, 0))
		corner.X -= e.follow(typed, room.Size().X)
		caret, anchor := corner.Add(typed.Caret(e.caret)), corner.Add(typed.Caret(e.anchor))
		selection := render.Rect{Min: caret.Min(anchor), Max: caret.Max(anchor).Add(fmath.V2(0, typed.Size().Y))}
		p.box(part, selection, render.Paint{Color: fade(p.theme.Accent, 0.35)})
		if e.idle += p.delta; fmath.Mod(e.idle, blink) < 0.6*blink {
			p.box(part, render.RectAt(caret, fmath.V2(p.stroke(1.5), typed.Size().Y)), render.Paint{Color: p.theme.Accent})
		}
	}
	p.canvas.Text(block, corner, fade(ink, part.opacity))
}
