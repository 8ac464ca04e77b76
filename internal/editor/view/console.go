package view

import (
	"fmt"
	"log/slog"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"rengine/internal/editor/console"
)

type consolePanel struct {
	revision uint64
	lines    []console.Line
	latest   console.Line
	counts   [3]int  // of messages, by severity
	muted    [3]bool // likewise
	search   string
	shown    []console.Line
	filtered string // the search and the muting that shown was made for
}

func severity(level slog.Level) int { return min(max(int(level/slog.LevelWarn), 0), 2) }

func (p *consolePanel) follow(source *console.Console) {
	if p.revision == source.Revision() {
		return
	}
	p.revision, p.lines, p.counts, p.latest, p.filtered = source.Revision(), source.Lines(), [3]int{}, console.Line{}, ""
	for _, line := range p.lines {
		if !line.Continues {
			p.latest = line
			p.counts[severity(line.Level)]++
		}
	}
}

func (p *consolePanel) filter() {
	if key := fmt.Sprint(p.muted, p.search); key != p.filtered {
		p.filtered, p.shown = key, p.shown[:0]
		for _, line := range p.lines {
			if !p.muted[severity(line.Level)] && (p.search == "" || strings.Contains(strings.ToLower(line.Text), strings.ToLower(p.search))) {
				p.shown = append(p.shown, line)
			}
		}
	}
}

func (v *View) drawConsole() {
	p := &v.console
	if v.button("Clear") {
		v.bench.Console.Clear()
	}
	v.divider()
	for i, name := range []string{"Messages", "Warnings", "Errors"} {
		if v.toggle(fmt.Sprintf("%s  %d", name, p.counts[i]), !p.muted[i]) {
			p.muted[i] = !p.muted[i]
		}
		imgui.SameLineV(0, v.points(3))
	}
	imgui.Dummy(imgui.Vec2{})
	atRight(v.points(200))
	v.search("Search messages", &p.search, -1)
	p.filter()
	child("lines", imgui.Vec2{}, 0, func() {
		imgui.PushFont(v.fonts.mono, monoSize-1)
		defer imgui.PopFont()
		atEnd := imgui.ScrollY() >= imgui.ScrollMaxY()
		rows(len(p.shown), imgui.FontSize()+v.points(7), v.drawConsoleLine)
		if atEnd {
			imgui.SetScrollHereYV(1)
		}
	})
}

func (v *View) drawConsoleLine(index int, area rect) {
	line := v.console.shown[index]
	imgui.PushIDInt(int32(index))
	defer imgui.PopID()
	linked := line.Place.File != ""
	if v.row("line", area, false) && linked {
		v.soon(func() { v.bench.Visit(line.Place) })
	}
	if linked {
		v.mark(fmt.Sprintf("link %s:%d", line.Place.File, line.Place.Line))
	}
	hovered := imgui.IsItemHovered()
	v.contextMenu("menu", func() {
		imgui.PushFont(v.fonts.regular, fontSize)
		defer imgui.PopFont()
		if v.menuItem("Copy", "", false, true) {
			v.clipboard.Write(line.Text)
		}
	})
	i, color := levelLook(line.Level)
	if !line.Continues {
		v.drawIcon(i, area.square(), 13, color)
		write(area.from(area.size().Y+v.points(2)), line.Time.Format("15:04:05"), colorFaint)
	}
	if line.Level < slog.LevelWarn {
		color = colorText
	}
	if line.Count > 1 {
		line.Text += fmt.Sprintf("  (%d times)", line.Count)
	}
	area = area.from(area.size().Y + textWidth("00:00:00  "))
	width := write(area, line.Text, color)
	if hovered && textWidth(line.Text) > area.size().X {
		v.showTooltip(line.Text)
	}
	if hovered && linked {
		imgui.SetMouseCursor(imgui.MouseCursorHand)
		area.Min.Y, area.Max.X = area.Max.Y-v.points(3), area.Min.X+width
		area.Max.Y = area.Min.Y + 1
		v.fill(area, color, 0)
	}
}
