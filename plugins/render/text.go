package render

import (
	"cmp"

	"rengine/engine/fmath"
	"rengine/plugins/render/internal/snapshot"
)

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

// Font is one of the built-in Go fonts.
type Font uint8

// The fonts. They cover Latin, Greek and Cyrillic.
const (
	Regular Font = iota
	Bold
	Mono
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
	// Background is a rounded panel behind the text. With none the text has a shadow.
	Background fmath.Color
	Hidden     bool
}

var (
	anchors = map[Anchor]fmath.Vec2{
		Top: {X: 0.5}, TopRight: {X: 1},
		Left: {Y: 0.5}, Center: {X: 0.5, Y: 0.5}, Right: {X: 1, Y: 0.5}, InWorld: {X: 0.5, Y: 0.5},
		BottomLeft: {Y: 1}, Bottom: {X: 0.5, Y: 1}, BottomRight: {X: 1, Y: 1},
	}
	fonts = map[Font]snapshot.Font{Bold: snapshot.Bold, Mono: snapshot.Mono}
)

func (t Text) extract(position fmath.Vec3) snapshot.Label {
	return snapshot.Label{
		Text: t.Value, Font: fonts[t.Font], Size: positiveOr(t.Size, 28), Color: cmp.Or(t.Color, white), Background: t.Background,
		Anchor: anchors[t.Anchor], Offset: t.Offset, InWorld: t.Anchor == InWorld, Position: position,
	}
}
