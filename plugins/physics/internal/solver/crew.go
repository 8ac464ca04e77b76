package solver

import (
	"sync"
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
	// These are the task's own output, which the caller reads in task order.
	found    []int32
	digest   uint64
	troubled bool
}

// crew runs stages of tasks. A step has hundreds of stages, too short to put threads to sleep between,
// so they take tasks in order and spin. None waits for work that is not yet taken, so any number will do.
type crew struct {
	world    *World
	tasks    []task
	stages   int
	scratch  []shape.Scratch
	work     func(first, end int)
	failed   atomic.Bool
	progress sync.Cond
	sleepers atomic.Int32
	_        [64]byte
	taken    atomic.Int64
	_        [64]byte
	done     atomic.Int64
	_        [64]byte
}

func (c *crew) hire(w *World) {
	const most = 16
	c.progress.L = new(sync.Mutex)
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
		*t = task{job, first, min(first+grain, end), after, t.found[:0], 0, false}
	}
}

// join has all tasks so far make one stage.
func (c *crew) join() {
	for i := range c.tasks {
		c.tasks[i].after = 0
	}
	c.stages = min(c.stages, 1)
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
	finished := false
	defer func() {
		if !finished { // a panic, in a user's surface perhaps, must not leave the others waiting
			c.failed.Store(true)
			c.rouse()
		}
	}()
	for next := c.taken.Add(1) - 1; next < int64(len(c.tasks)); next = c.taken.Add(1) - 1 {
		t := &c.tasks[next]
		if !c.await(t.after) {
			return
		}
		t.job(c.world, t, &c.scratch[worker])
		if c.done.Add(1); c.sleepers.Load() > 0 {
			c.rouse()
		}
	}
	finished = true
}

// await returns once so many tasks are done, or false if they never will be. A long wait
// means that another thread has lost its core, so this one then gives up its own.
func (c *crew) await(count int64) bool {
	const spins = 200_000 // about 0.1 ms
	for range spins {
		if c.done.Load() >= count {
			return true
		}
	}
	c.progress.L.Lock()
	defer c.progress.L.Unlock()
	for c.sleepers.Add(1); c.done.Load() < count && !c.failed.Load(); {
		c.progress.Wait()
	}
	c.sleepers.Add(-1)
	return !c.failed.Load()
}

func (c *crew) rouse() {
	c.progress.L.Lock()
	defer c.progress.L.Unlock()
	c.progress.Broadcast()
}
