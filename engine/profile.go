package engine

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
)

// Timing is how long one system takes.
type Timing struct {
	System      string
	Stage       Stage
	Interpreted bool
	// Last is its latest run, and Total all of them since the last reload.
	Last, Total time.Duration
	Runs        uint64
}

// Budget is the latest report on some bounded work. A Limit of zero is none.
type Budget struct {
	Name        string
	Used, Limit int
}

// traceLength is how many of the latest spans and budget reports a trace holds.
const traceLength = 1 << 15

// traceEntry is a span, or with a negative duration a budget report.
type traceEntry struct {
	name        string
	start       time.Time
	duration    time.Duration
	used, limit int
}

type profile struct {
	budgets []Budget
	trace   []traceEntry // a ring
	written int
}

func (p *profile) add(entry traceEntry) {
	if p.trace == nil {
		p.trace = make([]traceEntry, traceLength)
	}
	p.trace[p.written%traceLength] = entry
	p.written++
}

func (p *profile) span(name string, start time.Time, duration time.Duration) {
	p.add(traceEntry{name: name, start: start, duration: duration})
}

func (p *profile) count(budget Budget) {
	if i := slices.IndexFunc(p.budgets, func(b Budget) bool { return b.Name == budget.Name }); i >= 0 {
		p.budgets[i] = budget
	} else {
		p.budgets = append(p.budgets, budget)
	}
	p.add(traceEntry{budget.Name, time.Now(), -1, budget.Used, budget.Limit})
}

func (p *profile) record(s *scheduled) {
	s.timing.Total += s.timing.Last
	s.timing.Runs++
	p.span(s.Name, s.started, s.timing.Last)
	for _, budget := range s.context.budgets {
		p.count(budget)
	}
	s.context.budgets = s.context.budgets[:0]
}

// Timings returns each system's time, by stage and in order.
func (a *App) Timings() []Timing {
	if a.schedule == nil {
		return nil
	}
	var timings []Timing
	for _, stage := range a.schedule.stages {
		for _, s := range stage.systems {
			timings = append(timings, s.timing)
		}
	}
	return timings
}

// Budgets returns the latest report on each budget.
func (a *App) Budgets() []Budget { return slices.Clone(a.profile.budgets) }

// WriteTrace writes the latest ticks, frames, systems and budgets in the JSON
// trace format that Perfetto opens. Spans that overlap are put on separate tracks.
func (a *App) WriteTrace(w io.Writer) error {
	entries := slices.Clone(a.profile.trace[:min(a.profile.written, traceLength)])
	slices.SortStableFunc(entries, func(x, y traceEntry) int { return x.start.Compare(y.start) })
	out := bufio.NewWriter(w)
	fmt.Fprint(out, `{"displayTimeUnit":"ms","traceEvents":[`)
	var busyUntil []time.Time // by track
	for i, entry := range entries {
		if i > 0 {
			fmt.Fprint(out, ",")
		}
		microseconds := func(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }
		fmt.Fprintf(out, "\n{\"name\":%s,\"pid\":1,\"ts\":%.3f,", quoteJSON(entry.name), microseconds(entry.start.Sub(entries[0].start)))
		if entry.duration < 0 {
			fmt.Fprintf(out, `"ph":"C","args":{"used":%d,"limit":%d}}`, entry.used, entry.limit)
			continue
		}
		track := slices.IndexFunc(busyUntil, func(end time.Time) bool { return !end.After(entry.start) })
		if track < 0 {
			track, busyUntil = len(busyUntil), append(busyUntil, time.Time{})
		}
		busyUntil[track] = entry.start.Add(entry.duration)
		fmt.Fprintf(out, `"ph":"X","tid":%d,"dur":%.3f}`, track+1, microseconds(entry.duration))
	}
	fmt.Fprint(out, "\n]}\n")
	return out.Flush()
}

// quoteJSON spares releases a JSON package for the sake of one string.
func quoteJSON(text string) string {
	var quoted strings.Builder
	for _, r := range text {
		if r < ' ' || r == '"' || r == '\\' {
			fmt.Fprintf(&quoted, `\u%04x`, r)
		} else {
			quoted.WriteRune(r)
		}
	}
	return `"` + quoted.String() + `"`
}
