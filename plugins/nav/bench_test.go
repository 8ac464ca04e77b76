//go:build unix

package nav_test

import (
	"fmt"
	"slices"
	"testing"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/nav"
	"rengine/plugins/physics"
	"rengine/plugins/terrain"
)

// BenchmarkCarve gives the cost of the ticks in which a carve of 3 m radius is applied and support, collision
// and navigation catch up, on a map of 80 by 80 m and on one with ten times the area.
func BenchmarkCarve(b *testing.B) {
	const carves = 64
	cost := func(width float32) float64 {
		s := newStage(b)
		s.forget = true
		spawn(s, fmath.Vec3{}, terrain.Terrain{Size: v3(width, 64, width), Ground: terrain.Ground{Height: 24, Hills: 4, Soil: 1, Bedrock: 1, Seed: 1}})
		s.keep(nav.Profile{Drop: 3})
		volume, space := resource[terrain.Volume](s), resource[physics.Space](s)
		return cpu(func() {
			for i := range carves {
				at := v3(float32(i%8)*9-31.5, 60, float32(i/8)*9-31.5)
				at.Y, _ = volume.Floor(at)
				s.command(terrain.Carve(terrain.Sphere(at, 3)))
				s.catchUp()
				hit, _ := space.Raycast(at.Add(v3(0, 5, 0)), v3(0, -1, 0), 20, physics.Filter{})
				if _, walkable := s.nav().Nearest(nav.Profile{Drop: 3}, at, 0.5); walkable || hit.Distance < 7.5 {
					b.Fatalf("the ground is still there at %v", at)
				}
			}
		}) / carves
	}
	for b.Loop() {
		small, large := min(cost(80), cost(80)), min(cost(256), cost(256))
		b.ReportMetric(small, "ms/carve")
		b.ReportMetric(large, "large-ms/carve")
		b.ReportMetric(large/small, "ratio")
	}
}

// BenchmarkBattle gives whole ticks, terrain and physics included, with agents on a 192 m map that changes twice a second.
func BenchmarkBattle(b *testing.B) {
	for _, agents := range []int{150, 1000} {
		b.Run(fmt.Sprint(agents), func(b *testing.B) {
			for b.Loop() {
				s := newStageWith(b, engine.Config{Workers: 1, Seed: 1}, battle{width: 192, agents: agents, period: 30}.plugin)
				s.forget = true
				b.ReportMetric(cpu(func() { s.step(1) }), "first-tick-ms")
				times, total := make([]float64, 1800), 0.0
				for i := range times {
					times[i] = cpu(func() { s.step(1) })
					total += times[i]
				}
				slices.Sort(times)
				b.ReportMetric(total/float64(len(times)), "ms/tick")
				b.ReportMetric(times[len(times)*99/100], "p99-ms")
			}
		})
	}
}
