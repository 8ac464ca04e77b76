package ui

import (
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/render"
)

// Theme is a presentation resource that gives every node its looks. It starts as DefaultTheme, and a
// change shows in the next frame. A node's own methods override it.
type Theme struct {
	// Typeface and BoldTypeface replace the built-in fonts.
	Typeface, BoldTypeface asset.Handle[render.Typeface]
	TextSize               float32 `rengine:"min=1"`

	Text, Muted fmath.Color
	// Accent marks what is chosen, filled or focused, and OnAccent is text on it.
	Accent, OnAccent fmath.Color
	Panel, Control   fmath.Color
	// Groove lies under bars, sliders, lists and fields.
	Groove  fmath.Color
	Outline fmath.Color
	// Backdrop covers the game behind a menu.
	Backdrop fmath.Color

	Radius        float32 `rengine:"min=0"` // of a control's corners; a panel's are rounder
	Padding       float32 `rengine:"min=0"` // inside a panel
	Gap           float32 `rengine:"min=0"` // between the things in a row or column
	Margin        float32 `rengine:"min=0"` // between the window's edge and what is anchored to it
	ControlHeight float32 `rengine:"min=0"`
	ControlWidth  float32 `rengine:"min=0"` // of a slider, choice or field beside its label

	// PanelSkin and ButtonSkin, where they have a texture, replace the plain boxes.
	PanelSkin, ButtonSkin Skin
}

// Skin is a nine-slice: a picture whose corners keep their size while its edges and middle stretch.
type Skin struct {
	Texture asset.Handle[asset.Texture]
	// The widths of the four edges, in texels. A texel is one unit of length.
	Left, Top, Right, Bottom float32
}

// DefaultTheme returns dark glass with an amber accent.
func DefaultTheme() Theme {
	return Theme{
		TextSize: 18,
		Text:     fmath.Hex(0xf1f3f9), Muted: fmath.Hex(0x9ba4bd),
		Accent: fmath.Hex(0xffc24d), OnAccent: fmath.Hex(0x261a04),
		Panel: fmath.Hex(0x171b2a).WithAlpha(0.94), Control: fmath.Hex(0x2d3550),
		Groove: fmath.Hex(0x0a0c15).WithAlpha(0.8), Outline: white.WithAlpha(0.1),
		Backdrop: fmath.Hex(0x080a14).WithAlpha(0.55),
		Radius:   8, Padding: 16, Gap: 8, Margin: 20, ControlHeight: 40, ControlWidth: 240,
	}
}

var (
	white = fmath.RGB(1, 1, 1)
	black = fmath.RGB(0, 0, 0)
)

// Anchor is a place in a box: its middle, a corner, or the middle of a side.
type Anchor uint8

// The anchors.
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
)

func (a Anchor) shares() pair {
	a = min(a, BottomRight)
	return pair{float32(a%3) / 2, float32(a/3) / 2}
}
