package view

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"rengine/engine/fmath"
	"rengine/internal/editor/workbench"
)

func (v *View) drawProfiler() {
	all := v.bench.Profile.Series
	if len(all) == 0 {
		v.placeholder(iconPlay, "Press Play to measure the game.")
		return
	}
	columns := []struct {
		title  string
		groups []workbench.Group
	}{
		{"Frame and passes", []workbench.Group{workbench.Frames, workbench.Passes}},
		{"Systems, slowest first", []workbench.Group{workbench.Systems}},
		{"Budgets", []workbench.Group{workbench.Budgets}},
	}
	// Side by side in a wide panel, and one below another in a tall one.
	room, gap := imgui.ContentRegionAvail(), imgui.CurrentStyle().ItemSpacing()
	wide, size := room.X > v.points(720), imgui.Vec2{Y: (room.Y - 2*gap.Y) / 3}
	if wide {
		size = imgui.Vec2{X: (room.X - 2*gap.X) / 3}
	}
	for i, column := range columns {
		if i > 0 && wide {
			imgui.SameLine()
		}
		series := slices.DeleteFunc(slices.Clone(all), func(s *workbench.Series) bool { return !slices.Contains(column.groups, s.Group) })
		if column.groups[0] == workbench.Systems {
			sortByMean(series)
		}
		child(column.title, size, 0, func() {
			v.heading(column.title)
			rows(len(series), imgui.FrameHeight()+v.points(2), func(i int, area rect) { v.drawSeries(series[i], area) })
		})
	}
}

func sortByMean(series []*workbench.Series) {
	means := map[*workbench.Series]float32{}
	for _, s := range series {
		means[s], _ = s.Mean()
	}
	slices.SortStableFunc(series, func(a, b *workbench.Series) int { return cmp.Compare(means[b], means[a]) })
}

func figure(value float32, unit string) string {
	if unit == "ms" {
		return fmt.Sprintf("%.2f ms", value)
	} else if value == fmath.Round(value) || value >= 1000 {
		return fmt.Sprintf("%.0f %s", value, unit)
	}
	return fmt.Sprintf("%.3g %s", value, unit)
}

func (v *View) drawSeries(s *workbench.Series, area rect) {
	mean, peak := s.Mean()
	imgui.InvisibleButton(s.Name+"\n"+s.Note, im(area.size()))
	v.mark("series " + s.Name)
	v.tooltip(fmt.Sprintf("%s   %s\nOver the last %d frames: mean %s, peak %s", s.Name, s.Note, len(s.Values), figure(mean, s.Unit), figure(peak, s.Unit)))
	text, top, color := figure(mean, s.Unit), peak, colorAccent
	if s.Group == workbench.Budgets {
		text, color = figure(s.Values[len(s.Values)-1], s.Unit), colorPlaying
	}
	if s.Limit > 0 {
		if text, top = fmt.Sprintf("%.0f of %.0f", s.Values[len(s.Values)-1], s.Limit), max(peak, s.Limit); peak > s.Limit {
			color = colorError
		}
	}
	split := area.size().X * 0.64
	numbers := area.from(split - textWidth(text) - v.points(8))
	write(rect{area.Min, fmath.V2(numbers.Min.X-v.points(6), area.Max.Y)}, s.Name, colorText)
	write(numbers, text, colorFaint)
	v.graph(area.from(split).inset(v.points(2)), s.Values, max(len(s.Values), workbench.ProfileLength/8), top, color)
}
