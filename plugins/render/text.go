package render

import (
	"cmp"
	"strings"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
)

// ReferenceHeight is the height of the window in whose pixels [Text] is measured.
const ReferenceHeight = 720

// Anchor is where a Text is placed.
type Anchor uint8

// The anchors. Text keeps a margin from the window's edge, and its lines are
// aligned to the side that it is anchored to.
const (
	TopLeft Anchor = iota
	Top
	TopRight
	Left
	Center
	Right
	BottomLeft
	Bottom
	BottomRight
	// InWorld centres the text on its entity, as a name tag.
	InWorld
)

// Text draws words over the picture, as for a score. It wraps at the window's edge.
// Size and Offset are in pixels of a window 720 high, and scale with the window.
type Text struct {
	Value  string
	Anchor Anchor      `rengine:"enum=TopLeft|Top|TopRight|Left|Center|Right|BottomLeft|Bottom|BottomRight|InWorld"`
	Offset fmath.Vec2  // right and down from the anchor
	Size   float32     `rengine:"default=28,min=0"`
	Color  fmath.Color `rengine:"default=1 1 1 1"`
	Font   Font        `rengine:"enum=Regular|Bold|Mono"`
	// Typeface is a font of the project, in place of Font.
	Typeface asset.Handle[Typeface]
	// Background is a rounded panel behind the text. With none the text has a shadow.
	Background fmath.Color
	Hidden     bool
}

var anchors = map[Anchor]fmath.Vec2{
	Top: {X: 0.5}, TopRight: {X: 1},
	Left: {Y: 0.5}, Center: {X: 0.5, Y: 0.5}, Right: {X: 1, Y: 0.5}, InWorld: {X: 0.5, Y: 0.5},
	BottomLeft: {Y: 1}, Bottom: {X: 0.5, Y: 1}, BottomRight: {X: 1, Y: 1},
}

func drawTexts(_ *engine.Frame, canvas *Canvas, screen Screen, texts engine.Query[placedRow[Text]]) {
	for _, row := range texts.All() {
		if !row.Value.Hidden && row.Value.Value != "" {
			row.Value.draw(canvas, screen, row.Transform.Position)
		}
	}
}

func (t Text) draw(canvas *Canvas, screen Screen, position fmath.Vec3) {
	const edgeMargin, smallest = 22, 6
	scale := screen.Size().Y / ReferenceHeight
	size, anchor := fmath.Round(max(positiveOr(t.Size, 28)*scale, smallest)), anchors[t.Anchor]
	margin := t.padding(size).Add(fmath.V2(edgeMargin, edgeMargin*0.75).Scale(scale))
	room := screen.Size().Sub(margin.Scale(2))
	block := canvas.Layout(strings.TrimRight(t.Value, "\r\n"), TextStyle{Typeface: t.Typeface, Font: t.Font, Size: size, Width: max(room.X, size), Align: anchor.X})
	offset := t.Offset.Scale(scale)
	if t.Anchor != InWorld {
		t.paint(canvas, block, margin.Add(room.Sub(block.Size()).Mul(anchor)).Add(offset), size)
		return
	}
	for camera := range screen.world.Cameras {
		if at, visible := screen.project(camera, position); visible {
			t.paint(canvas, block, at.Sub(block.Size().Scale(0.5)).Add(offset), size)
		}
	}
}

func (t Text) padding(size float32) fmath.Vec2 {
	if t.Background.A > 0 {
		return fmath.V2(0.6, 0.25).Scale(size)
	}
	return fmath.Vec2{}
}

func (t Text) paint(canvas *Canvas, block TextBlock, corner fmath.Vec2, size float32) {
	color := cmp.Or(t.Color, white)
	if padding := t.padding(size); t.Background.A > 0 {
		canvas.Box(RectAt(corner.Sub(padding), block.Size().Add(padding.Scale(2))), Paint{Color: t.Background, Radius: size * 0.4})
	} else {
		drop := max(1, fmath.Round(size/20))
		canvas.Text(block, corner.Add(fmath.V2(drop, drop)), fmath.Color{A: 0.6 * color.A})
	}
	canvas.Text(block, corner, color)
}
