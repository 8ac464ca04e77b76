package swarm

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
)

// A Device runs batches as the Twin does, and waits for each. One goroutine uses it at a time.
type Device interface {
	Name() string
	Run(batch *Batch, result *Result) error
	// State copies the state as the last tick left it.
	State(into *State) error
	Close()
}

// Offer is the presentation resource of plugins/physics/gpu. Driver is for use after Start, outside systems.
type Offer struct{ Driver func() (Driver, error) }

// A Driver gives Devices.
type Driver struct {
	// Open may take seconds. It is nil if there is no device to use.
	Open func() (Device, error)
	// Insist has ticks wait for the device to open, and fail if it cannot be used.
	Insist bool
}

// A task is work for the device. Its error may be read once it has finished, and it may then be started again.
type task struct {
	work    func() error
	running sync.WaitGroup
	busy    atomic.Bool
	err     error
}

// finished does not wait.
//
//rengine:allow goroutine the answer decides only where and when a tick runs
func (t *task) finished() bool { return !t.busy.Load() }

//rengine:allow goroutine it waits for a result that is the same whenever it comes
func (t *task) wait() error {
	t.running.Wait()
	return t.err
}

// A remote is a device on a goroutine of its own. It is trusted with a tick only
// after it, and each of the tick's shaders, has given the twin's bits in a probe.
type remote struct {
	Driver
	log     *slog.Logger
	device  Device
	tasks   chan *task
	opened  *task
	shaders map[*byte]*task
	warned  string
	// broken is the device's first error in a tick. Only tasks use it.
	broken error
}

// start runs a task after all that were started before.
//
//rengine:allow goroutine tasks run one after another
func (r *remote) start(t *task) *task {
	const queue = 4 * Latency
	if r.tasks == nil {
		r.tasks = make(chan *task, queue)
		go func(tasks <-chan *task) {
			for t := range tasks {
				t.err = t.work()
				t.busy.Store(false)
				t.running.Done()
			}
		}(r.tasks)
	}
	t.running.Wait()
	t.running.Add(1)
	t.busy.Store(true)
	r.tasks <- t
	return t
}

func (r *remote) do(work func() error) *task { return r.start(&task{work: work}) }

// unlessBroken returns work that leaves the device alone once such work has failed.
func (r *remote) unlessBroken(work func() error) func() error {
	return func() error {
		if r.broken == nil {
			r.broken = work()
		}
		return r.broken
	}
}

func (r *remote) open() (err error) {
	if r.device, err = r.Open(); err != nil {
		return err
	}
	if err = deviceProbe().check(r.device, "arithmetic differs from the CPU's"); err == nil {
		r.log.Debug("GPU physics runs on " + r.device.Name())
	}
	return err
}

// knows reports whether all of a batch's shaders have passed their probes.
func (r *remote) knows(batch *Batch) bool {
	for _, shader := range batch.Shaders {
		if len(shader.Code) == 0 {
			return false
		}
		if t := r.shaders[&shader.Code[0]]; t == nil || !t.finished() || t.err != nil {
			return false
		}
	}
	return true
}

var errProbing = errors.New("the device is being probed")

// approve starts the probes that a batch needs, which overwrite the device's state.
// It returns nil once they have all passed.
func (r *remote) approve(batch *Batch) error {
	if r.opened == nil {
		r.opened, r.shaders = r.do(r.open), map[*byte]*task{}
	}
	if err := r.verdict(r.opened); err != nil {
		return err
	}
	for _, shader := range batch.Shaders {
		if len(shader.Code) == 0 {
			return cmp.Or(shader.Missing, fmt.Errorf("%s is empty", shader.Name))
		}
		if r.shaders[&shader.Code[0]] == nil {
			probe, complaint := shaderProbe(shader, batch.Tick), ""
			if shader.Twin != nil {
				complaint = shader.Name + " and its Go twin give different results"
			}
			r.shaders[&shader.Code[0]] = r.do(func() error { return probe.check(r.device, complaint) })
		}
		if err := r.verdict(r.shaders[&shader.Code[0]]); err != nil {
			return err
		}
	}
	return nil
}

func (r *remote) verdict(t *task) error {
	if !r.Insist && !t.finished() {
		return errProbing
	}
	return t.wait()
}

// warn logs why the twin stands in, once for each cause in a row.
func (r *remote) warn(err error) {
	if !errors.Is(err, errProbing) && r.warned != err.Error() {
		r.warned = err.Error()
		r.log.Warn("GPU physics runs on the CPU instead: " + err.Error())
	}
}

//rengine:allow goroutine it ends the one that start began
func (r *remote) close() error {
	if r.tasks == nil {
		return nil
	}
	err := r.do(func() error {
		if r.device != nil {
			r.device.Close()
		}
		return nil
	}).wait()
	close(r.tasks)
	r.tasks, r.device = nil, nil
	return err
}
