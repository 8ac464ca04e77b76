package view

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/internal/editor/code"
	"rengine/internal/editor/workbench"
)

var codeColors = map[code.Kind]fmath.Color{
	code.Plain: colorText, code.Keyword: fmath.Hex(0xd29bf5), code.Builtin: fmath.Hex(0x5fd0c5), code.Call: fmath.Hex(0x7db8ff),
	code.String: fmath.Hex(0xa9d67c), code.Number: fmath.Hex(0xf5b26b), code.Comment: fmath.Hex(0x7b8598),
}

// page is where a script's text lies in this frame.
type page struct {
	*workbench.Script
	origin fmath.Vec2 // of its first column and line
	cell   fmath.Vec2
	gutter float32
}

func (p page) x(offset int) float32 { return p.origin.X + float32(p.Column(offset))*p.cell.X }

func (v *View) drawCode(script *workbench.Script, problems []workbench.Problem) {
	imgui.PushFont(v.fonts.mono, monoSize)
	defer imgui.PopFont()
	const sample = "00000000000000000000000000000000" // a width is rounded up, so one letter's would be too great
	p := page{Script: script, cell: fmath.V2(textWidth(sample)/float32(len(sample)), fmath.Round(imgui.FontSize()*1.32))}
	p.gutter = fmath.Round(p.cell.X * float32(max(len(strconv.Itoa(script.Lines())), 3)+3))
	p.origin = vec2(imgui.CursorScreenPos()).Add(fmath.V2(p.gutter, 0))
	if v.script.takeFocus {
		imgui.SetWindowFocus()
		v.script.takeFocus = false
	}
	v.script.focused = imgui.IsWindowFocused() && !v.dialogOpen()
	if v.script.focused && v.typeInto(script, int(imgui.WindowHeight()/p.cell.Y)-1) {
		script.Reveal = true
	}
	v.pointInto(p)
	matches := v.matches(script)
	rows(script.Lines(), p.cell.Y, func(line int, area rect) {
		area.Min.X, area.Max.X = imgui.WindowPos().X, imgui.WindowPos().X+imgui.WindowWidth()
		v.drawCodeBackground(p, line, area, matches)
		v.drawCodeLine(p, line, area)
		v.drawCodeMargin(p, line, area, problems)
	})
	imgui.Dummy(imgui.Vec2{X: p.gutter + float32(v.script.widest+2)*p.cell.X, Y: 2 * p.cell.Y})
	if script.Reveal && !imgui.IsWindowAppearing() {
		v.revealCursor(p)
	}
}

func (v *View) revealCursor(p page) {
	p.Reveal, v.owed = false, settleFrames
	line := p.LineOf(p.Cursor)
	if top := float32(line) * p.cell.Y; fmath.Abs(top-imgui.ScrollY()-imgui.WindowHeight()/2) > imgui.WindowHeight()/2+3*p.cell.Y {
		imgui.SetScrollYFloat(max(top-imgui.WindowHeight()/3, 0)) // a jump shows what is around
	} else {
		scrollTo(line, p.cell.Y)
	}
	x, room := float32(p.Column(p.Cursor))*p.cell.X, imgui.WindowWidth()-p.gutter-4*p.cell.X
	if x < imgui.ScrollX() || x > imgui.ScrollX()+room {
		imgui.SetScrollXFloat(max(x-room, 0))
	}
}

func (v *View) pointInto(p page) {
	bar := imgui.CurrentStyle().ScrollbarSize()
	text := rect{vec2(imgui.WindowPos()), vec2(imgui.WindowPos()).Add(vec2(imgui.WindowSize())).Sub(fmath.V2(bar, bar))}
	over := imgui.IsWindowHovered() && text.holds(v.cursor)
	if over {
		imgui.SetMouseCursor(imgui.MouseCursorTextInput)
	}
	from := v.cursor.Sub(p.origin)
	line := int(fmath.Floor(from.Y / p.cell.Y))
	switch offset := p.At(line, from.X/p.cell.X); {
	case over && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft):
		p.MoveTo(offset, false)
		p.SelectWord()
	case over && v.pressed(engine.MouseLeft):
		p.MoveTo(offset, v.modifiers().shift)
		v.script.selecting = true
	case v.script.selecting && v.held[engine.MouseLeft]:
		p.MoveTo(offset, true)
		p.Reveal = !text.holds(v.cursor)
	default:
		v.script.selecting = false
	}
}

func (v *View) drawCodeBackground(p page, line int, area rect, matches []int) {
	start, end := p.Line(line)
	span := func(from, to int, color fmath.Color) {
		right := p.x(min(to, end))
		if to > end {
			right += p.cell.X / 2 // for the end of the line
		}
		v.fill(rect{fmath.V2(p.x(max(from, start)), area.Min.Y), fmath.V2(right, area.Max.Y)}, color, 0)
	}
	if from, to := p.Selection(); from < to && from <= end && to > start {
		span(from, to, colorChosen)
	} else if from == to && p.LineOf(from) == line {
		v.fill(area, colorPanel, 0)
	}
	const mostShown = 100
	first, _ := slices.BinarySearch(matches, start)
	for i := first; i < min(len(matches), first+mostShown) && matches[i] < end; i++ {
		span(matches[i], matches[i]+len(v.script.find), colorWarning.WithAlpha(0.25))
	}
	if x := fmath.Round(p.x(p.Cursor)); v.script.focused && p.LineOf(p.Cursor) == line {
		v.fill(rect{fmath.V2(x, area.Min.Y), fmath.V2(x+v.points(1.6), area.Max.Y)}, colorAccent, 0)
	}
}

// drawCodeLine draws runs of one colour. Each starts at its own column, so a tab or a wide letter shifts nothing else.
func (v *View) drawCodeLine(p page, line int, area rect) {
	start, end := p.Line(line)
	text, kinds, list := p.Text(), p.Kinds(), imgui.WindowDrawList()
	y := fmath.Round(area.center().Y - imgui.FontSize()/2)
	run, runColumn, column := start, 0, 0
	flush := func(to int) {
		x := p.origin.X + float32(runColumn)*p.cell.X
		if to > run && text[run] != '\t' && x < area.Max.X && p.origin.X+float32(column)*p.cell.X > area.Min.X {
			list.AddTextVec2(imgui.Vec2{X: fmath.Round(x), Y: y}, packed(codeColors[kinds[run]]), text[run:to])
		}
		run, runColumn = to, column
	}
	for i, r := range text[start:end] {
		if at := start + i; kinds[at] != kinds[run] || r == '\t' || text[run] == '\t' || text[run] >= 0x80 || at-run > 64 {
			flush(at)
		}
		column = code.Advance(column, r)
	}
	flush(end)
	v.script.widest = max(v.script.widest, column)
}

// drawCodeMargin draws a line's number, and marks its error in place.
func (v *View) drawCodeMargin(p page, line int, area rect, problems []workbench.Problem) {
	gutter, color := rect{area.Min, fmath.V2(area.Min.X+p.gutter-p.cell.X, area.Max.Y)}, colorFaint.WithAlpha(0.6)
	if at := slices.IndexFunc(problems, func(problem workbench.Problem) bool { return problem.Line == line+1 }); at >= 0 {
		start, end := p.Line(line)
		from := p.x(min(start+max(problems[at].Column-1, 0), end))
		color = colorError
		v.fill(area, colorError.WithAlpha(0.13), 0)
		for x, list := from, imgui.WindowDrawList(); x < min(max(p.x(end), from+p.cell.X), area.Max.X); x += v.points(4) {
			list.PathLineTo(imgui.Vec2{X: x, Y: area.Max.Y - v.points(1)})
			list.PathLineTo(imgui.Vec2{X: x + v.points(2), Y: area.Max.Y - v.points(3)})
		}
		imgui.WindowDrawList().PathStrokeV(packed(colorError), 0, v.scale)
		write(rect{fmath.V2(p.x(end)+2*p.cell.X, area.Min.Y), area.Max}, problems[at].Message, colorError.WithAlpha(0.85))
		v.markArea(fmt.Sprintf("error on line %d", line+1), area)
		if imgui.IsWindowHovered() && area.holds(v.cursor) {
			v.showTooltip(problems[at].Message)
		}
	}
	v.fill(gutter, colorField, 0)
	number := strconv.Itoa(line + 1)
	write(gutter.from(gutter.size().X-textWidth(number)-p.cell.X), number, color)
}
