package view

import (
	"fmt"
	"log/slog"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"rengine/engine"
	"rengine/engine/fmath"
)

func (v *View) drawMenuBar() {
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, v.size(7, 6))
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, v.size(10, 7))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, v.size(10, 8))
	defer imgui.PopStyleVarV(3)
	if !imgui.BeginMainMenuBar() {
		return
	}
	defer imgui.EndMainMenuBar()
	last := ""
	for _, c := range v.commands {
		if top, _, _ := strings.Cut(c.menu, "/"); top != last {
			last = top
			v.menu(top, func() { v.drawMenu(top) })
		}
	}
}

func (v *View) drawMenu(name string) {
	if name == "Add" {
		v.addMenu(0)
		return
	}
	for _, c := range v.commands {
		if c.menu != name {
			continue
		}
		if c.gap {
			imgui.Separator()
		}
		if step := map[string]string{"Undo": v.undoer().UndoLabel(), "Redo": v.undoer().RedoLabel()}[c.name]; step != "" {
			c.name += " " + step
		}
		v.commandItem(c)
	}
}

// bar draws a strip along an edge of the window.
func (v *View) bar(name string, edge imgui.Dir, padding float32, color fmath.Color, body func()) {
	imgui.PushStyleColorVec4(imgui.ColWindowBg, vec4(color))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, v.size(8, padding))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowMinSize, imgui.Vec2{})
	height := imgui.FrameHeight() + 2*v.points(padding)
	shown := imgui.InternalBeginViewportSideBar(name, imgui.MainViewport(), edge, height, imgui.WindowFlagsNoScrollbar|imgui.WindowFlagsNoSavedSettings)
	imgui.PopStyleVarV(2)
	imgui.PopStyleColor()
	defer imgui.End()
	if shown {
		body()
	}
}

func (v *View) commandButton(i icon, name string, color fmath.Color) {
	c := v.command(name)
	imgui.BeginDisabledV(!c.enabled())
	defer imgui.EndDisabled()
	if v.tintedButton(i, name+" ("+c.shortcut()+")", c.checked != nil && c.checked(), color) {
		v.perform(c)
	}
	v.mark("button " + name)
}

func (v *View) drawToolbar() {
	color := colorDeep
	if v.bench.Game != nil {
		color = colorDeep.Lerp(colorPlaying, 0.14)
	}
	v.bar("##toolbar", imgui.DirUp, 4, color, func() {
		v.commandButton(iconSave, "Save All", colorText)
		v.closely()
		v.commandButton(iconUndo, "Undo", colorText)
		v.closely()
		v.commandButton(iconRedo, "Redo", colorText)
		imgui.SameLineV(max(imgui.WindowWidth()/2-v.points(48), v.points(110)), 0)
		if v.bench.Game == nil && !v.bench.Starting() {
			v.commandButton(iconPlay, "Play", colorPlaying)
		} else {
			v.commandButton(iconStop, "Stop", colorError)
		}
		v.closely()
		v.commandButton(iconPause, "Pause", colorText)
		v.closely()
		v.commandButton(iconStep, "Step", colorText)
		if imgui.SameLineV(0, v.points(16)); v.bench.Game != nil {
			v.drawTimeline()
		} else if v.bench.Starting() {
			caption("Starting…", colorFaint)
		} else {
			imgui.Dummy(imgui.Vec2{})
		}
	})
}

func (v *View) drawTimeline() {
	first, last := v.bench.Game.Range()
	tick, span := v.bench.App().Tick(), float32(max(last-first, 1))
	imgui.InvisibleButton("timeline", imgui.Vec2{X: max(imgui.ContentRegionAvail().X-v.points(170), v.points(40)), Y: imgui.FrameHeight()})
	track := itemRect().inset(v.points(9))
	v.markArea("timeline", track)
	v.tooltip("Drag back through the last minute. Playing on from there replaces what came after.")
	if imgui.IsItemActive() {
		sought := first + uint64(fmath.Round(span*fmath.Clamp(fmath.InverseLerp(track.Min.X, track.Max.X, v.cursor.X), 0, 1)))
		if sought != tick || !v.bench.App().Paused() {
			v.soon(func() { v.bench.Seek(sought) })
		}
	}
	knob := fmath.V2(fmath.Lerp(track.Min.X, track.Max.X, float32(tick-first)/span), track.center().Y)
	v.fill(track, colorHover, 3)
	v.fill(rect{track.Min, fmath.V2(knob.X, track.Max.Y)}, colorPlaying.WithAlpha(0.75), 3)
	imgui.WindowDrawList().AddCircleFilled(im(knob), v.points(6.5), packed(colorText))
	imgui.SameLine()
	text := fmt.Sprintf("%.1f s  ·  tick %d", float64(tick)/engine.TickRate, tick)
	if tick < last {
		text = fmt.Sprintf("−%.1f s  ·  tick %d", float64(last-tick)/engine.TickRate, tick)
	}
	caption(text, colorText)
}

func levelLook(level slog.Level) (icon, fmath.Color) {
	switch {
	case level >= slog.LevelError:
		return iconError, colorError
	case level >= slog.LevelWarn:
		return iconWarning, colorWarning
	}
	return iconInfo, colorFaint
}

// drawStatusBar shows why the scripts do not compile, or else the console's last message.
func (v *View) drawStatusBar() {
	v.console.follow(v.bench.Console)
	v.bar("##status", imgui.DirDown, 1, colorDeep, func() {
		clicked := imgui.InvisibleButton("status", imgui.Vec2{X: max(imgui.ContentRegionAvail().X, 1), Y: imgui.FrameHeight()})
		area, summary := itemRect(), v.summary()
		v.mark("status")
		write(area.from(area.size().X-textWidth(summary)-2), summary, colorFaint)
		area.Max.X -= textWidth(summary) + v.points(20)
		message, problems := v.console.latest, v.bench.Problems()
		if len(problems) > 0 {
			message.Level, message.Text = slog.LevelError, fmt.Sprintf("%s:%d: %s", problems[0].File, problems[0].Line, problems[0].Message)
		}
		if i, color := levelLook(message.Level); message.Text != "" {
			v.drawIcon(i, area.square(), 13, color)
			write(area.from(area.size().Y), message.Text, color)
		}
		if clicked && len(problems) > 0 {
			v.soon(func() { v.bench.Visit(problems[0].Place) })
		} else if clicked {
			v.show(consoleName)
		}
	})
}

func (v *View) summary() string {
	var parts []string
	if count := len(v.bench.Selection.Entities()); count > 0 {
		parts = append(parts, fmt.Sprintf("%d selected", count))
	}
	if count := len(v.bench.Store.Unsaved()); count > 0 {
		parts = append(parts, fmt.Sprintf("%d unsaved", count))
	}
	if v.bench.Release.Running() {
		parts = append(parts, "building")
	}
	return strings.Join(append(parts, "F1 for commands"), "   ·   ")
}
