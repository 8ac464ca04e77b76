package swarm

import (
	"fmt"
	"log/slog"

	"github.com/zeebo/xxh3"

	"rengine/internal/wire"
)

// Latency is the number of ticks between a batch and its result.
const Latency = 3

// A flight is a tick whose result has not been taken.
type flight struct {
	input  uint64 // the hash of its batch
	result Result
	// On a device, task runs batch.
	task  task
	batch *Batch
}

// A Solver is a queue of ticks. It moves the bodies between the twin and a device
// whenever that suits it, which no result shows. The zero value uses the twin.
type Solver struct {
	twin     Twin
	remote   remote
	onDevice bool
	journal  journal
	// start is the state, if neither the twin nor the device has it yet.
	start *State

	flights []*flight
	// A flight is used again two ticks after it was taken, when no Held has it.
	taken, spare *flight
	digest       uint64
	// lost is set once the device has failed.
	lost bool
}

// Use offers the solver a device, which it opens when it first has a batch.
func (s *Solver) Use(driver Driver, log *slog.Logger) { s.remote.Driver, s.remote.log = driver, log }

// Close waits for the device and releases it.
func (s *Solver) Close() error { return s.remote.close() }

// HasDriver reports whether a batch needs its shaders' Code.
func (s *Solver) HasDriver() bool { return s.remote.Open != nil && !s.lost }

// ForgetShaders has each shader probed again, as its twin may be new.
func (s *Solver) ForgetShaders() { clear(s.remote.shaders) }

// Ready reports whether the next Take would not wait.
func (s *Solver) Ready() bool { return len(s.flights) < Latency || s.flights[0].task.finished() }

// Take returns the result of the batch given Latency calls of Give ago, or nil. It lasts until the next Give.
func (s *Solver) Take() (*Result, error) {
	if len(s.flights) < Latency {
		return nil, nil
	}
	if err := s.await(&s.flights[0].task); err != nil {
		return nil, err
	}
	s.taken = s.flights[0]
	s.flights, s.digest = append(s.flights[:0], s.flights[1:]...), s.taken.result.Digest
	return &s.taken.result, nil
}

// Give starts a tick, which the twin finishes before returning. It keeps nothing of the batch but Fixed.
func (s *Solver) Give(batch *Batch, parallel Parallel) error {
	if err := s.choose(batch); err != nil {
		return err
	}
	f := s.spare
	if f == nil {
		f = &flight{}
		f.task.work = s.remote.unlessBroken(func() error { return s.remote.device.Run(f.batch, &f.result) })
	}
	f.input, f.batch, batch.Start = batch.hash(), nil, s.start
	s.flights, s.taken, s.spare, s.start = append(s.flights, f), nil, s.taken, nil
	if s.spare != nil && s.spare.task.work == nil {
		s.spare = nil // it came from a snapshot
	}
	if !s.onDevice {
		s.twin.Run(batch, &f.result, parallel)
		return nil
	}
	f.batch = s.journal.add(batch, &s.remote)
	s.remote.start(&f.task)
	return nil
}

// choose decides where a batch runs, and takes the state from the other side if that has it.
func (s *Solver) choose(batch *Batch) error {
	if s.onDevice && s.remote.knows(batch) {
		return nil
	}
	if s.onDevice {
		if err := s.handOver(); err != nil {
			return err
		}
	}
	if !s.HasDriver() {
		return nil
	}
	switch err := s.remote.approve(batch); {
	case err == nil:
		return s.handOver()
	case s.remote.Insist:
		return fmt.Errorf("GPU physics cannot use the device: %w", err)
	default:
		s.remote.warn(err)
	}
	return nil
}

func (s *Solver) handOver() error {
	switch {
	case s.start != nil:
	case s.onDevice:
		reading := s.journal.read(&s.remote)
		if err := s.await(&reading.task); err != nil || s.lost {
			return err
		}
		s.start = &reading.state
	default:
		s.start = &State{}
		s.twin.State(s.start)
	}
	s.onDevice, s.journal = !s.onDevice, journal{}
	return nil
}

// await waits for a tick or a reading. If the device fails, the twin does again all that it was given, and takes over.
func (s *Solver) await(t *task) error {
	err := t.wait()
	if err == nil || s.remote.Insist || s.lost {
		return err
	}
	_ = s.remote.do(func() error { return nil }).wait() // the tasks before it write to what is about to be filled in
	s.remote.warn(fmt.Errorf("the device failed: %w", err))
	s.journal.replay(&s.twin, s.flights)
	s.onDevice, s.lost, s.journal = false, true, journal{}
	return t.err
}

// Hash covers the bodies as of the last result taken, and every batch since. It never waits.
func (s *Solver) Hash() uint64 {
	var buffer [8 * (Latency + 1)]byte
	words := wire.AppendUint64(buffer[:0], s.digest)
	for _, f := range s.flights {
		words = wire.AppendUint64(words, f.input)
	}
	return xxh3.Hash(words)
}
