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
	task   *task  // nil if the result is there
	result Result
}

func (f *flight) wait() error {
	if f.task == nil {
		return nil
	}
	return f.task.wait()
}

// A Solver is a queue of ticks. It moves the bodies between the twin and a device
// whenever that suits it, which no result shows. The zero value uses the twin.
type Solver struct {
	twin     Twin
	remote   remote
	onDevice bool
	// start is the state, if neither the twin nor the device has it yet.
	start *State
	// kept is the device's state after the last tick, if keeping is set.
	kept    State
	keeping bool
	// watched is set if the state was asked for since the last tick, and so probably will be again.
	watched bool

	flights []*flight
	taken   *flight
	digest  uint64
}

// Use offers the solver a device, which it opens when it first has a batch.
func (s *Solver) Use(driver Driver, log *slog.Logger) { s.remote.Driver, s.remote.log = driver, log }

// Close waits for the device and releases it.
func (s *Solver) Close() error { return s.remote.close() }

// HasDriver reports whether a batch needs its shaders' Code.
func (s *Solver) HasDriver() bool { return s.remote.Open != nil }

// ForgetShaders has each shader probed again, as its twin may be new.
func (s *Solver) ForgetShaders() { clear(s.remote.shaders) }

// Ready reports whether the next Take would not wait. While a snapshot
// is taken at every tick, it also answers for the next snapshot.
func (s *Solver) Ready() bool {
	if s.onDevice && s.keeping {
		return s.remote.last.finished()
	}
	return len(s.flights) < Latency || s.flights[0].task == nil || s.flights[0].task.finished()
}

// Take returns the result of the batch given Latency calls of Give ago, or nil. It lasts until the next Give.
func (s *Solver) Take() (*Result, error) {
	if len(s.flights) < Latency {
		return nil, nil
	}
	s.taken = s.flights[0]
	s.flights = append(s.flights[:0], s.flights[1:]...)
	if err := s.taken.wait(); err != nil {
		return nil, err
	}
	s.digest = s.taken.result.Digest
	return &s.taken.result, nil
}

// Give starts a tick. The twin finishes it before returning.
func (s *Solver) Give(batch *Batch, parallel ParallelFor) error {
	if err := s.choose(batch); err != nil {
		return err
	}
	f := s.taken
	if f == nil {
		f = &flight{}
	}
	f.input, f.task = batch.hash(), nil
	batch.Start, s.keeping = s.start, s.watched
	s.flights, s.taken, s.start, s.watched = append(s.flights, f), nil, nil, false
	if !s.onDevice {
		s.twin.Run(batch, &f.result, parallel)
		return nil
	}
	keep := s.keeping
	f.task = s.remote.do(func() error {
		if err := s.remote.device.Run(batch, &f.result); err != nil || !keep {
			return err
		}
		return s.remote.device.State(&s.kept)
	})
	return nil
}

// choose decides where a batch runs, and takes the state from the other side if that has it.
func (s *Solver) choose(batch *Batch) error {
	if s.remote.Open == nil || s.onDevice && s.remote.knows(batch) {
		return nil
	}
	if s.onDevice {
		if err := s.handOver(); err != nil {
			return err
		}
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
	if s.onDevice {
		_ = s.remote.last.wait() // a tick that Restore forgot may still be writing to kept
	}
	state, err := s.state()
	if err != nil {
		return err
	}
	s.start, s.onDevice, s.keeping = &State{}, !s.onDevice, false
	s.start.Gather(state.Bodies, state.Memories)
	return nil
}

// state waits for every tick that was given, and returns what they left.
func (s *Solver) state() (*State, error) {
	for _, f := range s.flights {
		if err := f.wait(); err != nil {
			return nil, err
		}
	}
	switch {
	case s.start != nil:
		return s.start, nil
	case !s.onDevice:
		s.twin.State(&s.kept)
	case !s.keeping:
		s.keeping = true
		return &s.kept, s.remote.do(func() error { return s.remote.device.State(&s.kept) }).wait()
	}
	return &s.kept, nil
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
