package ui_test

import (
	"testing"
	"time"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/ui"
)

// BenchmarkHealthBars describes, lays out and turns into triangles a name and a bar over each of many units.
// It reports how much more each costs among 5,000 than among 500, which is 1 if the cost is linear.
func BenchmarkHealthBars(b *testing.B) {
	units := 0
	g := game{b, drawing(b, 1280, 720, func(u *ui.UI) {
		for i := range units {
			over := u.Over(fmath.V3(float32(i%100)/10-5, float32(i/100)/10-3, 0))
			over.Label("Creep").TextSize(12)
			over.Bar(0.5).Size(40, 5)
		}
	})}
	each := func(count int) float64 {
		units = count
		g.frames(3)
		started, frames := time.Now(), 50_000/count
		g.frames(frames)
		return float64(time.Since(started).Nanoseconds()) / float64(frames*count)
	}
	var few, many float64
	for b.Loop() {
		few, many = few+each(500), many+each(5000)
	}
	b.ReportMetric(few/float64(b.N), "ns/unit")
	b.ReportMetric(many/few, "x-per-unit-at-5000")
}

// BenchmarkBattleHUD reports the share of a 60 Hz frame that the CPU spends on the golden images' HUD and menu.
func BenchmarkBattleHUD(b *testing.B) {
	g := game{b, drawing(b, 1920, 1080, func(u *ui.UI) { battle(u); lobby(u) })}
	g.frames(3)
	for b.Loop() {
		g.frames(1)
	}
	b.ReportMetric(100*b.Elapsed().Seconds()/float64(b.N)/engine.TickDuration.Seconds(), "%-of-frame")
}
