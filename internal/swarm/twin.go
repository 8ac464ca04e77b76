package swarm

import (
	"slices"

	"rengine/internal/swarm/kernel"
)

// ParallelFor is the method of engine.Tick.
type ParallelFor func(count, grain int, body func(first, end int))

// A Twin runs the kernel on the CPU. The zero value has no bodies.
type Twin struct {
	world kernel.World
	// latest is where the last tick's Memories start: at zero or halfway.
	latest int
	bodies int
	fixed  *Tree
	// Backwards runs each pass from its last item to its first, which must change nothing.
	Backwards bool
}

// State copies the state as the last tick left it.
func (t *Twin) State(into *State) {
	into.Gather(t.world.Bodies[:t.bodies], t.world.Memories[t.latest:])
}

func (t *Twin) load(state *State, bodies int) {
	capacity, w := Capacity(max(bodies, len(state.Bodies))), &t.world
	if capacity != len(w.Bodies) {
		w.Bodies, w.Movers, w.Bounds = make([]kernel.Body, capacity), make([]kernel.Mover, capacity), make([]kernel.Bounds, capacity)
		w.Memories, w.Contacts = make([]kernel.Memory, 2*Pool(capacity)), make([]kernel.Contact, Pool(capacity))
		w.Candidates, w.Reports = make([]uint32, capacity*kernel.MaxPairs), make([]uint32, capacity*kernel.MaxReportWords)
	}
	if w.Cells == nil {
		w.Cells, w.Counters = make([]kernel.Cell, kernel.GridCells), make([]uint32, kernel.Counters)
	}
	clear(w.Cells) // a project's twin may have panicked in the middle of a tick
	clear(w.Bodies[copy(w.Bodies, state.Bodies):])
	copy(w.Memories, state.Memories)
	t.latest, t.bodies = 0, len(state.Bodies)
}

// Run does one tick. Parallel may be nil.
func (t *Twin) Run(batch *Batch, result *Result, parallel ParallelFor) {
	w := &t.world
	if batch.Start != nil {
		t.load(batch.Start, batch.Bodies)
	} else if batch.Bodies > len(w.Bodies) || w.Cells == nil {
		var state State
		t.State(&state)
		t.load(&state, batch.Bodies)
	}
	if t.fixed != batch.Fixed {
		w.Parts, w.Nodes = batch.Fixed.AppendAfter(nil, w.Parts[:0], w.Nodes[:0])
		t.fixed = batch.Fixed
	}
	w.Parts, w.Nodes = batch.Moving.AppendAfter(t.fixed, w.Parts[:t.fixed.PartCount()], w.Nodes[:t.fixed.NodeCount()])
	w.Commands, w.Conditions = append(w.Commands[:0], batch.Commands...), slices.Clip(batch.Conditions)
	w.Step = batch.Step(t.latest, len(w.Memories)/2-t.latest)
	t.latest, t.bodies = int(w.Step.Current), batch.Bodies
	clear(w.Counters)
	batch.Plan(&w.Step, func(index int) { t.pass(&Passes[index], parallel) }, t.shader)
	result.Read(batch.Tick, w.Counters, w.Reports)
}

func (t *Twin) pass(pass *Pass, parallel ParallelFor) {
	const grain = 256
	count := pass.Over.count(&t.world)
	if pass.shared && parallel != nil && count > grain {
		parallel(count, grain, func(first, end int) { t.span(pass, first, end) })
	} else {
		t.span(pass, 0, count)
	}
}

func (t *Twin) span(pass *Pass, first, end int) {
	for i := first; i < end; i++ {
		if t.Backwards {
			pass.run(&t.world, uint32(first+end-1-i))
		} else {
			pass.run(&t.world, uint32(i))
		}
	}
}

func (t *Twin) shader(shader *Shader) {
	for i := range t.world.Step.Bodies {
		if shader.Twin != nil && t.world.Selects(i) {
			shader.Twin(&t.world, i)
		}
	}
}
