package workbench

import (
	"slices"
	"time"

	"rengine/engine"
	"rengine/internal/editor/play"
	"rengine/plugins/render"
)

// ProfileLength is how many frames a graph holds.
const ProfileLength = 240

// Group is a kind of graph.
type Group uint8

// The groups.
const (
	Frames Group = iota
	Systems
	Passes
	Budgets // and the graphs of plugins
)

// Series is one graph.
type Series struct {
	Group      Group
	Name, Unit string
	// Note says more about it, such as a system's stage.
	Note string
	// Limit is zero if it has none.
	Limit float32
	// Values are oldest first, one for each frame since it began.
	Values []float32

	total   time.Duration // of a system, at the frame before
	sampled bool
}

// Mean returns the average and the greatest of the values.
func (s *Series) Mean() (mean, peak float32) {
	for _, value := range s.Values {
		mean, peak = mean+value/float32(len(s.Values)), max(peak, value)
	}
	return mean, peak
}

// Profile is the graphs of the running game, or of the last one.
type Profile struct {
	Series []*Series
	byKey  map[seriesKey]*Series
}

type seriesKey struct {
	group      Group
	name, note string
}

func (p *Profile) reset() { *p = Profile{byKey: map[seriesKey]*Series{}} }

func (p *Profile) series(group Group, name, note, unit string) *Series {
	key := seriesKey{group, name, note}
	if p.byKey[key] == nil {
		p.byKey[key] = &Series{Group: group, Name: name, Note: note, Unit: unit}
		p.Series = append(p.Series, p.byKey[key])
	}
	return p.byKey[key]
}

// add sums the values of one frame.
func (s *Series) add(value float32) {
	if !s.sampled {
		s.Values, s.sampled = append(s.Values[max(0, len(s.Values)+1-ProfileLength):], 0), true
	}
	s.Values[len(s.Values)-1] += value
}

func milliseconds(d time.Duration) float32 { return float32(d.Seconds() * 1000) }

func (p *Profile) sample(w *Workbench, elapsed, worked time.Duration) {
	app := w.Game.App()
	p.series(Frames, "Frame", "with the editor's own work", "ms").add(milliseconds(elapsed))
	p.series(Frames, "Game", "ticks and presentation", "ms").add(milliseconds(worked))
	p.sampleSystems(app.Timings())
	if stats, ok := engine.GetResource[render.Stats](app); ok {
		for _, pass := range stats.Passes {
			p.series(Passes, pass.Name, "GPU", "ms").add(milliseconds(pass.Time))
		}
		p.series(Passes, "draws", "", "").add(float32(stats.Draws))
		p.series(Passes, "triangles", "", "").add(float32(stats.Triangles))
	}
	for _, budget := range app.Budgets() {
		s := p.series(Budgets, budget.Name, "", "")
		s.Limit = float32(budget.Limit)
		s.add(float32(budget.Used))
	}
	timeline := p.series(Budgets, "editor's timeline, MiB", "", "")
	timeline.Limit = play.TimelineBytes >> 20
	timeline.add(float32(w.Game.Size()) / (1 << 20))
	for _, graph := range w.Extensions.Graphs {
		w.Guard("the graph "+graph.Name, func() {
			if value, ok := graph.Sample(app); ok {
				p.series(Budgets, graph.Name, "", graph.Unit).add(value)
			}
		})
	}
	for _, s := range p.Series {
		s.add(0)
		s.sampled = false
	}
}

func (p *Profile) sampleSystems(timings []engine.Timing) {
	totals := map[*Series]time.Duration{}
	for _, timing := range slices.DeleteFunc(timings, func(t engine.Timing) bool { return t.Stage == engine.Startup || t.Stage > engine.AfterFrame }) {
		note := timing.Stage.String()
		if timing.Interpreted {
			note += ", interpreted"
		}
		totals[p.series(Systems, timing.System, note, "ms")] += timing.Total
	}
	for s, total := range totals {
		if total < s.total { // a reload starts them again
			s.total = 0
		}
		s.add(milliseconds(total - s.total))
		s.total = total
	}
}
