package swarm

import (
	"slices"

	"rengine/internal/swarm/kernel"
)

// Parallel runs ranges of work on several threads, as engine.Tick does.
type Parallel interface {
	ParallelFor(count, grain int, body func(first, end int))
}

// A Twin runs the kernel on the CPU. The zero value has no bodies.
type Twin struct {
	world kernel.World
	// latest is where the last tick's Memories start: at zero or halfway.
	latest int
	bodies int
	atlas  Atlas
	// current is the pass that span, which is made once, runs.
	current *Pass
	span    func(first, end int)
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
		w.Candidates, w.Reports = make([]kernel.Candidate, capacity*kernel.MaxPairs), make([]uint32, capacity*kernel.MaxReportWords)
	}
	if w.Cells == nil {
		w.Cells, w.Counters = make([]kernel.Cell, kernel.GridCells), make([]uint32, kernel.Counters)
		t.span = t.runSpan
	}
	clear(w.Cells) // a project's twin may have panicked in the middle of a tick
	clear(w.Bodies[copy(w.Bodies, state.Bodies):])
	copy(w.Memories, state.Memories)
	t.latest, t.bodies = 0, len(state.Bodies)
}

// Run does one tick. Parallel may be nil.
func (t *Twin) Run(batch *Batch, result *Result, parallel Parallel) {
	w := &t.world
	if batch.Start != nil {
		t.load(batch.Start, batch.Bodies)
	} else if batch.Bodies > len(w.Bodies) || w.Cells == nil {
		var state State
		t.State(&state)
		t.load(&state, batch.Bodies)
	}
	t.place(batch)
	w.Commands, w.Conditions = append(w.Commands[:0], batch.Commands...), slices.Clip(batch.Conditions)
	w.Step = batch.Step(&t.atlas, t.latest, len(w.Memories)/2-t.latest)
	t.latest, t.bodies = int(w.Step.Current), batch.Bodies
	clear(w.Counters)
	batch.Plan(&w.Step, func(index int) { t.pass(&Passes[index], parallel) }, t.shader)
	_ = result.Read(batch.Tick, w.Counters, w.Reports) // the version is its own
}

func (t *Twin) place(batch *Batch) {
	w := &t.world
	t.atlas.Update(batch)
	w.Parts, w.Nodes = lengthened(w.Parts, t.atlas.Size), lengthened(w.Nodes, 2*t.atlas.Size)
	for _, p := range t.atlas.New {
		copy(w.Parts[p.First:], p.Tree.Parts)
		copy(w.Nodes[2*p.First:], p.Tree.Nodes)
	}
	w.Tiles = t.atlas.Table
}

// lengthened doubles where append would add a quarter, since these slices are large to copy.
func lengthened[T any](s []T, length int) []T {
	if length > cap(s) {
		s = append(make([]T, 0, max(length+length/8, 2*cap(s))), s...)
	}
	return s[:length]
}

func (t *Twin) pass(pass *Pass, parallel Parallel) {
	const grain = 256
	t.current = pass
	if count := pass.Over.count(&t.world); pass.shared && parallel != nil && count > grain {
		parallel.ParallelFor(count, grain, t.span)
	} else {
		t.runSpan(0, count)
	}
}

func (t *Twin) runSpan(first, end int) {
	run := t.current.run
	for i := first; i < end; i++ {
		if t.Backwards {
			run(&t.world, uint32(first+end-1-i))
		} else {
			run(&t.world, uint32(i))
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
