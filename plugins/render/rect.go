package render

import (
	"image"

	"rengine/engine/fmath"
)

// Rect is a rectangle from its top left corner to its bottom right.
type Rect struct {
	Min, Max fmath.Vec2
}

// RectAt returns the rectangle of a size with its top left corner at a place.
func RectAt(corner, size fmath.Vec2) Rect { return Rect{corner, corner.Add(size)} }

// Size returns the width and the height.
func (r Rect) Size() fmath.Vec2 { return r.Max.Sub(r.Min) }

// Center returns the middle.
func (r Rect) Center() fmath.Vec2 { return r.Min.Add(r.Max).Scale(0.5) }

// Empty reports whether r has no area.
func (r Rect) Empty() bool { return !(r.Max.X > r.Min.X && r.Max.Y > r.Min.Y) }

// Contains reports whether a point is inside. The right and bottom edges are not.
func (r Rect) Contains(p fmath.Vec2) bool {
	return p.X >= r.Min.X && p.X < r.Max.X && p.Y >= r.Min.Y && p.Y < r.Max.Y
}

// Intersect returns the part that r and o share, which may be empty.
func (r Rect) Intersect(o Rect) Rect { return Rect{r.Min.Max(o.Min), r.Max.Min(o.Max)} }

// Inset moves every edge inward, or outward by a negative amount.
func (r Rect) Inset(amount float32) Rect {
	return Rect{r.Min.Add(fmath.V2(amount, amount)), r.Max.Sub(fmath.V2(amount, amount))}
}

// Move returns r at another place.
func (r Rect) Move(by fmath.Vec2) Rect { return Rect{r.Min.Add(by), r.Max.Add(by)} }

func (r Rect) at(share fmath.Vec2) fmath.Vec2 { return r.Min.Add(r.Size().Mul(share)) }

func (r Rect) pixels() image.Rectangle {
	return image.Rectangle{Min: nearestPixel(r.Min), Max: nearestPixel(r.Max)}
}

// nearestPixel stays within what the 16 bits of a vertex's box can span.
func nearestPixel(p fmath.Vec2) image.Point {
	const low, high = -8000, 24000
	return image.Pt(min(max(fmath.ToInt(fmath.Round(p.X)), low), high), min(max(fmath.ToInt(fmath.Round(p.Y)), low), high))
}

func vectorOf(p image.Point) fmath.Vec2 { return fmath.V2(float32(p.X), float32(p.Y)) }

func rectOf(r image.Rectangle) Rect { return Rect{vectorOf(r.Min), vectorOf(r.Max)} }
