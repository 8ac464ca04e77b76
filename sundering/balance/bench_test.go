package balance

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"rengine/engine"
	"rengine/engine/enginetest"
	"rengine/plugins/gameplay"

	"sundering/scripts/rules"
)

// BenchmarkFullMatch plays a whole 5v5 on one core, garbage collection included. The baseline is real time.
func BenchmarkFullMatch(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var ticks []time.Duration
	for b.Loop() {
		game := Start(b, Setup{Seed: 1, TeamSize: rules.MaxTeamSize})
		for match := enginetest.Resource[gameplay.Match](game); match.Phase != gameplay.Over; {
			began := time.Now()
			game.Step(1)
			ticks = append(ticks, time.Since(began))
		}
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	slices.Sort(ticks)
	b.ReportMetric(float64(len(ticks))*engine.TickDuration.Seconds()/b.Elapsed().Seconds(), "x-real-time")
	b.ReportMetric(1000*ticks[len(ticks)*99/100].Seconds(), "ms-p99-tick")
	b.ReportMetric(1000*ticks[len(ticks)*9999/10000].Seconds(), "ms-p99.99-tick")
	b.ReportMetric(float64(memory.Sys)/1e6, "MB")
}
