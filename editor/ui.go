package editor

import (
	"image"

	"rengine/engine/fmath"
)

// UI draws widgets in immediate mode, from the top down. A widget that edits a value returns
// true in each frame in which it changed it. Labels are shown as they are, and must differ within one Section.
type UI interface {
	// Text shows a paragraph, and Hint a faint one.
	Text(text string)
	Hint(text string)
	// Value shows a figure beside a label.
	Value(label, text string)
	// Button returns true when it is clicked.
	Button(label string) bool
	Checkbox(label string, value *bool) bool
	// Number and Integer are sliders from low to high, or unbounded if the two are equal.
	Number(label string, value *float32, low, high float32) bool
	Integer(label string, value *int, low, high int) bool
	Vec3(label string, value *fmath.Vec3) bool
	Color(label string, value *fmath.Color) bool
	Input(label string, value *string) bool
	// Choice edits an index into options.
	Choice(label string, value *int, options ...string) bool
	// Plot draws values as a line, oldest first, from zero to the greatest.
	Plot(label string, values []float32)
	// Progress shows a bar that is filled from 0 to 1.
	Progress(fraction float32, text string)
	// Image shows a picture, no wider than the panel. It is sent to the GPU once: give a new one to change it.
	Image(picture *image.RGBA)
	// Section shows a heading that folds, and calls body while it is open.
	Section(label string, body func())
	// SameLine puts the next button or text beside the last.
	SameLine()
	// Tooltip explains the last widget.
	Tooltip(text string)
}

// Lines draws in the viewport for one frame, in world space.
type Lines interface {
	Line(from, to fmath.Vec3, color fmath.Color)
	Circle(center, normal fmath.Vec3, radius float32, color fmath.Color)
	Sphere(center fmath.Vec3, radius float32, color fmath.Color)
	Box(center, size fmath.Vec3, rotation fmath.Quat, color fmath.Color)
}
