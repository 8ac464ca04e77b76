package swarm

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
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

// A task is work for the device. Its error may be read once done is closed.
type task struct {
	done chan struct{}
	err  error
}

// finished does not wait.
//
//rengine:allow goroutine the answer decides only where and when a tick runs
func (t *task) finished() bool {
	select {
	case <-t.done:
		return true
	default:
		return false
	}
}

//rengine:allow goroutine it waits for a result that is the same whenever it comes
func (t *task) wait() error {
	<-t.done
	return t.err
}

// A remote is a device on a goroutine of its own. It is trusted with a tick only
// after it, and each of the tick's shaders, has given the twin's bits in a probe.
type remote struct {
	Driver
	log     *slog.Logger
	device  Device
	last    *task
	opened  *task
	shaders map[*byte]*task
	warned  error
}

// do runs work after all that was asked for before.
//
//rengine:allow goroutine tasks run one after another
func (r *remote) do(work func() error) *task {
	before, t := r.last, &task{done: make(chan struct{})}
	r.last = t
	go func() {
		defer close(t.done)
		if before != nil {
			<-before.done
		}
		t.err = work()
	}()
	return t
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
	if !errors.Is(err, errProbing) && (r.warned == nil || r.warned.Error() != err.Error()) {
		r.warned = err
		r.log.Warn("GPU physics runs on the CPU instead: " + err.Error())
	}
}

func (r *remote) close() error {
	if r.opened == nil {
		return nil
	}
	return r.do(func() error {
		if r.device != nil {
			r.device.Close()
		}
		return nil
	}).wait()
}
