package solver

import (
	"runtime"
	"sync/atomic"

	"rengine/plugins/physics/internal/shape"
)

// Parallel runs ranges of work on several threads, as engine.Tick does. It may be nil.
type Parallel interface {
	ParallelFor(count, grain int, body func(first, end int))
}

// job is one kind of work, over a range of bodies, pairs or batches.
type job func(w *World, t *task, s *shape.Scratch)

type task struct {
	job        job
	first, end int
	// after is how many tasks must be done before this one starts: all those of earlier stages.
	after int64
	// found and digest are the task's own output, which the caller reads in task order.
	found  []int32
	digest uint64
}

// crew runs stages of tasks. A step has hundreds of stages, too short to put threads to sleep between,
// so they take tasks in order and spin. None waits for work that is not yet taken, so any number will do.
type crew struct {
	world   *World
	tasks   []task
	stages  int
	scratch []shape.Scratch
	work    func(first, end int)
	failed  atomic.Bool
	_       [64]byte
	taken   atomic.Int64
	_       [64]byte
	done    atomic.Int64
	_       [64]byte
}

func (c *crew) hire(w *World) {
	const most = 16
	//rengine:allow state the crew is scratch, within a World that is hashed
	c.world, c.work, c.scratch = w, c.takeTasks, make([]shape.Scratch, most)
}

func (c *crew) reset() { c.tasks, c.stages = c.tasks[:0], 0 }

// stage adds tasks that start once all before them are done.
func (c *crew) stage(job job, first, end, grain int) {
	if first < end {
		c.stages++
	}
	for after := int64(len(c.tasks)); first < end; first += grain {
		c.tasks = grow(c.tasks, len(c.tasks)+1)
		t := &c.tasks[len(c.tasks)-1]
		*t = task{job, first, min(first+grain, end), after, t.found[:0], 0}
	}
}

func (c *crew) run(parallel Parallel) {
	c.taken.Store(0)
	c.done.Store(0)
	c.failed.Store(false)
	if parallel != nil && len(c.tasks) > c.stages+c.stages/4 {
		parallel.ParallelFor(min(len(c.scratch), len(c.tasks)/c.stages+1), 1, c.work)
		return
	}
	for i := range c.tasks {
		c.tasks[i].job(c.world, &c.tasks[i], &c.scratch[0])
	}
}

func (c *crew) takeTasks(worker, _ int) {
	const spinsBeforeYield = 2000
	finished := false
	defer func() {
		if !finished { // a panic, in a user's surface perhaps, must not leave the others spinning
			c.failed.Store(true)
		}
	}()
	for next := c.taken.Add(1) - 1; next < int64(len(c.tasks)); next = c.taken.Add(1) - 1 {
		t := &c.tasks[next]
		for spins := 0; c.done.Load() < t.after; spins++ {
			if spins > spinsBeforeYield {
				if c.failed.Load() {
					return
				}
				runtime.Gosched()
			}
		}
		t.job(c.world, t, &c.scratch[worker])
		c.done.Add(1)
	}
	finished = true
}
