// Package overlay lays out labels and notices as quads over an atlas of glyphs.
// It knows nothing of the GPU.
package overlay

import (
	"rengine/engine/fmath"
	"rengine/plugins/render/internal/snapshot"
)

const (
	referenceHeight = 720
	edgeMargin      = 22 // in reference pixels
	lineSpacing     = 1.3
	baseline        = 0.98 // from the top of a line, in font sizes
)

// A Quad is a glyph or a rounded panel, in pixels, as shaders/overlay.vert reads it.
type Quad struct {
	Corner, Size fmath.Vec2
	Atlas        fmath.Vec2
	Radius       float32 // 0 for a glyph
	Color        fmath.Color
}

// A Projector places a point of the world on the target.
type Projector interface {
	Project(point fmath.Vec3) (pixel fmath.Vec2, visible bool)
}

// A Layout turns a frame's text into quads. Its zero value is ready.
type Layout struct {
	Atlas Atlas
	Quads []Quad

	size  fmath.Vec2
	scale float32
	lines []line
}

// Build lays out the world's labels, with its notices on top, on a target of a size in pixels.
func (l *Layout) Build(world *snapshot.World, size fmath.Vec2, views []Projector) {
	l.size, l.scale = size, size.Y/referenceHeight
	if l.Atlas.Image == nil {
		l.Atlas.reset(firstAtlasSide)
	}
	// A full atlas is first emptied of old glyphs, and grows if that is not enough.
	for side := l.Atlas.Image.Rect.Dx(); ; side *= 2 {
		l.Quads = l.Quads[:0]
		for i := range world.Labels {
			l.label(&world.Labels[i], views)
		}
		l.notices(world.Notices)
		if !l.Atlas.full || side > maxAtlasSide {
			return
		}
		l.Atlas.reset(side)
	}
}

func pixelSize(size float32) int32 { return int32(min(max(fmath.ToInt(size+0.5), 6), maxPixelSize)) }

func (l *Layout) label(label *snapshot.Label, views []Projector) {
	s := style{label.Font, pixelSize(label.Size * l.scale)}
	var padding fmath.Vec2
	if label.Background.A > 0 {
		padding = fmath.V2(0.6, 0.25).Scale(float32(s.size))
	}
	margin := padding.Add(fmath.V2(edgeMargin, edgeMargin*0.75).Scale(l.scale))
	room := l.size.Sub(margin.Scale(2))
	block := l.wrap(label.Text, s, room.X)
	offset := label.Offset.Scale(l.scale)
	if !label.InWorld {
		l.paint(label, s, margin.Add(room.Sub(block).Mul(label.Anchor)).Add(offset), block, padding)
		return
	}
	for _, view := range views {
		if at, visible := view.Project(label.Position); visible {
			l.paint(label, s, at.Sub(block.Scale(0.5)).Add(offset), block, padding)
		}
	}
}

func (l *Layout) paint(label *snapshot.Label, s style, corner, block, padding fmath.Vec2) {
	if label.Background.A > 0 {
		l.panel(corner.Sub(padding), block.Add(padding.Scale(2)), float32(s.size)*0.4, label.Background)
	} else {
		drop := max(1, fmath.Round(float32(s.size)/20))
		l.write(s, corner.Add(fmath.V2(drop, drop)), block.X, label.Anchor.X, fmath.Color{A: 0.6 * label.Color.A})
	}
	l.write(s, corner, block.X, label.Anchor.X, label.Color)
}

func (l *Layout) panel(corner, size fmath.Vec2, radius float32, color fmath.Color) {
	radius = max(min(radius, size.X/2, size.Y/2), 0.5)
	l.Quads = append(l.Quads, Quad{Corner: snap(corner), Size: snap(size), Radius: radius, Color: color})
}

func snap(v fmath.Vec2) fmath.Vec2 { return fmath.V2(fmath.Round(v.X), fmath.Round(v.Y)) }

// notices stacks a panel for each notice from the top. What does not fit is cut, and says so.
func (l *Layout) notices(notices []string) {
	s := style{snapshot.Mono, pixelSize(max(17*l.scale, 12))}
	em := float32(s.size)
	top, width := em, l.size.X-2*em
	for i, notice := range notices {
		share := (l.size.Y*0.8-top)/float32(len(notices)-i) - 2*em
		l.wrap(notice, s, width-2.5*em)
		if fit := max(fmath.ToInt(share/lineHeight(s)), 2); len(l.lines) > fit {
			l.lines = append(l.lines[:fit-1], line{text: "… the terminal has the rest"})
		}
		height := float32(len(l.lines))*lineHeight(s) + 1.5*em
		l.panel(fmath.V2(em, top), fmath.V2(width, height), em/2, fmath.Hex(0x1b1418).WithAlpha(0.93))
		l.panel(fmath.V2(1.5*em, top+em/2), fmath.V2(em/4, height-em), em/8, fmath.Hex(0xff5f56))
		l.write(s, fmath.V2(2.5*em, top+0.75*em), width, 0, fmath.Hex(0xffe9e6))
		top += height + em/2
	}
}
