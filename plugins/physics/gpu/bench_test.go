package gpu

import (
	"testing"
	"time"

	"rengine/internal/swarm"
	"rengine/internal/swarm/kernel"
	"rengine/internal/swarm/swarmtest"
)

// BenchmarkDevicePile times the best device on 10,000 bodies that are awake, against the twin on one thread.
func BenchmarkDevicePile(b *testing.B) {
	solver := openSolver(b)
	scene, _ := swarmtest.Pile(10000, 6, swarmtest.Full|kernel.NeverSleeps)
	var (
		twin   swarm.Twin
		result swarm.Result
		start  swarm.State
	)
	for range 70 {
		twin.Run(scene.Next(), &result, nil)
	}
	twin.State(&start)
	batch := scene.Next()
	batch.Start = &start
	var onTwin, onDevice time.Duration
	for warm := false; !warm || b.Loop(); warm = true {
		began := time.Now()
		twin.Run(batch, &result, nil)
		between := time.Now()
		if err := solver.Run(batch, &result); err != nil {
			b.Fatal(err)
		}
		if batch = scene.Next(); warm {
			onTwin, onDevice = onTwin+between.Sub(began), onDevice+time.Since(between)
		}
	}
	b.ReportMetric(float64(onDevice)/float64(b.N), "ns/op")
	b.ReportMetric(float64(onDevice)/float64(onTwin), "device/twin")
}
