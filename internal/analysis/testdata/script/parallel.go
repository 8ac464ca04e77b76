package script

import "rengine/engine"

func sums(t *engine.Tick, values []float32, commands *engine.Commands, out engine.Sender[Plain], all []engine.Entity) {
	var sum float32
	squares, byIndex := make([]float32, len(values)), map[int]float32{}
	stream := t.Random("sums")
	t.ParallelFor(len(values), 64, func(from, to int) {
		for i := from; i < to; i++ {
			sum += values[i]                        // want goroutine every worker
			byIndex[i] = 1                          // want goroutine every worker
			commands.Destroy(all[i])                // want goroutine commands.Destroy in another order
			out.Send(Plain{Target: all[i]})         // want goroutine out.Send
			squares[i] = stream.Range(0, values[i]) // want goroutine Fork
			own := stream.Fork(uint64(i))
			if t.Held("fire") && t.Exists(all[i]) {
				squares[i] = values[i] * own.Float32()
			}
		}
	})
	work := func(from, to int) { sum++ } // want goroutine every worker
	t.ParallelFor(len(values), 64, work)
}
