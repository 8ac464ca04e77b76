package script

import "rengine/engine"

func sums(t *engine.Tick, values []float32) {
	var sum float32
	squares := make([]float32, len(values))
	t.ParallelFor(len(values), 64, func(from, to int) {
		for i := from; i < to; i++ {
			sum += values[i] // want goroutine every worker
			squares[i] = values[i] * values[i]
		}
	})
}
