package script

import (
	"fmt"
	"time"

	"rengine/engine"
)

// overrun notices scripts that cannot keep up with the tick. It speaks once for each load.
type overrun struct {
	ticks  int
	totals []time.Duration // of each system, at the last look
	warned bool
}

// overrunTicks is how many ticks are averaged, so that one slow tick says nothing.
const overrunTicks = engine.TickRate / 2

func (r *reloader) checkOverrun() error {
	o := &r.overrun
	if o.ticks++; o.warned || o.ticks%overrunTicks != 0 {
		return nil
	}
	timings := r.app.Timings()
	o.totals = append(o.totals, make([]time.Duration, len(timings)-len(o.totals))...)
	var all, most time.Duration
	var slowest string
	for i, timing := range timings {
		spent := (timing.Total - o.totals[i]) / overrunTicks
		if o.totals[i] = timing.Total; !timing.Interpreted || timing.Stage != engine.FixedUpdate {
			continue
		}
		if all += spent; spent > most {
			most, slowest = spent, timing.System
		}
	}
	if o.warned = all > engine.TickDuration; o.warned {
		r.warn(fmt.Sprintf("scripts take %.1f ms a tick, and a tick lasts %.1f ms; %s takes %.1f ms.\n"+
			"Run with `rengine run --native`, or move that loop into a plugin.",
			milliseconds(all), milliseconds(engine.TickDuration), slowest, milliseconds(most)))
	}
	return nil
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
