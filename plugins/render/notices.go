package render

import (
	"slices"
	"strings"

	"rengine/engine"
	"rengine/engine/fmath"
)

// drawTools draws debug text and notices, over all that the game draws.
func (e *extractor) drawTools(_ *engine.Frame, canvas *Canvas, screen Screen) {
	game, clip := canvas.layer, canvas.Clip(Rect{})
	canvas.layer = &canvas.world.Canvas.Tools
	// Debug texts stack up from the bottom left, which games use least.
	const debugSize, debugLine = 17, 23
	var rise float32
	for _, text := range slices.Backward(e.app.Debug().Texts) {
		Text{Value: text, Anchor: BottomLeft, Font: Mono, Size: debugSize, Offset: fmath.Vec2{Y: -rise}}.draw(canvas, screen, fmath.Vec3{})
		rise += debugLine * float32(1+strings.Count(strings.TrimRight(text, "\n"), "\n"))
	}
	drawNotices(canvas, screen.Size(), e.app.Notices())
	canvas.layer, canvas.clip = game, clip
}

// drawNotices stacks a panel for each notice from the top. What does not fit is cut, and says so.
func drawNotices(canvas *Canvas, size fmath.Vec2, notices []engine.Notice) {
	em := fmath.Round(max(17*size.Y/ReferenceHeight, 12))
	top, width := em, size.X-2*em
	style := TextStyle{Font: Mono, Size: em, Width: max(width-2.5*em, em)}
	for i, notice := range notices {
		text := strings.TrimRight(notice.Text, "\r\n")
		block := canvas.Layout(text, style)
		line := block.block.LineHeight
		if room := max((size.Y*0.8-top)/float32(len(notices)-i)-2*em, 2*line); block.Size().Y > room {
			shown := strings.TrimRight(text[:block.Offset(fmath.Vec2{Y: room - line})], "\r\n")
			block = canvas.Layout(shown+"\n… the terminal has the rest", style)
		}
		height := block.Size().Y + 1.5*em
		canvas.Box(RectAt(fmath.V2(em, top), fmath.V2(width, height)), Paint{Color: fmath.Hex(0x1b1418).WithAlpha(0.93), Radius: em / 2})
		canvas.Box(RectAt(fmath.V2(1.5*em, top+em/2), fmath.V2(em/4, height-em)), Paint{Color: fmath.Hex(0xff5f56), Radius: em / 8})
		canvas.Text(block, fmath.V2(2.5*em, top+0.75*em), fmath.Hex(0xffe9e6))
		top += height + em/2
	}
}
