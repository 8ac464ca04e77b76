// Package workers spreads numbered pieces of work over a fixed set of goroutines.
// It decides only who does a piece, never what the pieces are.
package workers

import (
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Pool is a set of goroutines that help whoever calls Run.
type Pool struct {
	jobs    chan *Job
	idle    atomic.Int32
	stopped sync.WaitGroup
}

// New returns a pool with which up to threads goroutines work, the caller included.
func New(threads int) *Pool {
	helpers := max(threads-1, 0)
	p := &Pool{jobs: make(chan *Job, helpers)}
	p.idle.Store(int32(helpers))
	for range helpers {
		p.stopped.Go(p.help)
	}
	return p
}

func (p *Pool) help() {
	for job := range p.jobs {
		job.work()
		p.idle.Add(1) // before Done, so that the caller's next job finds this helper
		job.helping.Done()
	}
}

// Close ends the goroutines. Later jobs run on their caller alone.
func (p *Pool) Close() {
	p.idle.Store(0)
	close(p.jobs)
	p.stopped.Wait()
}

// Task is work in numbered pieces.
type Task interface{ Do(piece int) }

// Job is the bookkeeping for one Run at a time. Reusing it avoids allocation.
type Job struct {
	task    Task
	count   int
	next    atomic.Int64
	helping sync.WaitGroup
	mutex   sync.Mutex
	failure *Panic
}

// Panic is a panic in one piece, with the stack where it happened.
type Panic struct {
	Value any
	Stack []byte
	piece int
}

// Run does pieces 0 to count-1 of a task, and returns when all are done. A piece may
// itself call Run with another job. If pieces panic, the lowest one's panic is returned.
func (p *Pool) Run(job *Job, task Task, count int) *Panic {
	job.task, job.count, job.failure = task, count, nil
	job.next.Store(0)
	for invited := 1; invited < count && p.claim(); invited++ {
		job.helping.Add(1)
		p.jobs <- job
	}
	job.work()
	job.helping.Wait()
	return job.failure
}

func (p *Pool) claim() bool {
	for idle := p.idle.Load(); idle > 0; idle = p.idle.Load() {
		if p.idle.CompareAndSwap(idle, idle-1) {
			return true
		}
	}
	return false
}

func (j *Job) work() {
	piece := 0
	defer func() {
		if value := recover(); value != nil {
			j.fail(&Panic{value, debug.Stack(), piece})
		}
	}()
	for piece = int(j.next.Add(1) - 1); piece < j.count; piece = int(j.next.Add(1) - 1) {
		j.task.Do(piece)
	}
}

func (j *Job) fail(failure *Panic) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if j.failure == nil || failure.piece < j.failure.piece {
		j.failure = failure
	}
}
