package swarm

import (
	"errors"
	"fmt"
	"slices"

	"rengine/engine/fmath"
	"rengine/internal/swarm/kernel"
	"rengine/internal/wire"
)

// Records are stored as they lie in memory, which the shaders fix: little-endian words with no
// padding. A change to Body, Memory, Totals or Report is thus a new version of the stored form.

// AppendRecords appends a count and values that hold no pointers and no padding.
func AppendRecords[T any](b []byte, values []T) []byte {
	return append(wire.AppendCount(b, len(values)), Bytes(values)...)
}

// ReadRecords reads what AppendRecords wrote.
func ReadRecords[T any](r *wire.Reader) []T {
	values := make([]T, r.Count(len(Bytes(make([]T, 1)))))
	copy(Bytes(values), r.Bytes(len(Bytes(values))))
	return values
}

// A Held is a solver's state as it was between two ticks. It lasts until the end of the next tick.
type Held struct {
	solver  *Solver
	digest  uint64
	flights []*flight
	state   *State
	twins   State
	reading *reading // which fills in state, or nil
}

// Hold notes the solver's state and the results not yet taken, without waiting for the device.
func (s *Solver) Hold(h *Held) {
	*h = Held{solver: s, digest: s.digest, flights: append(h.flights[:0], s.flights...), state: s.start, twins: h.twins}
	switch {
	case s.start != nil:
	case s.onDevice:
		h.reading = s.journal.read(&s.remote)
		h.state = &h.reading.state
	default:
		s.twin.State(&h.twins)
		h.state = &h.twins
	}
}

// Append appends what was held. It waits for the device.
func (h *Held) Append(b []byte) ([]byte, error) {
	if h.reading != nil {
		if err := h.solver.await(&h.reading.task); err != nil {
			return b, err
		}
	}
	b = AppendRecords(AppendRecords(wire.AppendUint64(b, h.digest), h.state.Bodies), h.state.Memories)
	b = wire.AppendCount(b, len(h.flights))
	for _, f := range h.flights {
		b = AppendRecords(AppendRecords(wire.AppendUint64(b, f.input), []Totals{f.result.Totals}), f.result.Reports)
	}
	return b, nil
}

// Saved is a solver as Held.Append stored it. The zero value is one that has never run.
type Saved struct {
	State
	digest  uint64
	flights []*flight
}

// Read reads what Held.Append wrote, and checks all that the kernel relies on.
func Read(r *wire.Reader) *Saved {
	saved := &Saved{digest: r.Uint64(), State: State{ReadRecords[kernel.Body](r), ReadRecords[kernel.Memory](r)}}
	r.Fail(saved.check())
	for range r.Count(16) {
		f := &flight{input: r.Uint64()}
		totals := ReadRecords[Totals](r)
		if f.result.Reports = ReadRecords[Report](r); len(totals) != 1 || len(saved.flights) == Latency {
			r.Fail(errors.New("the results on their way are malformed"))
			break
		}
		if totals[0].Version != kernel.ReportVersion {
			r.Fail(versionError(totals[0].Version))
		}
		for _, report := range f.result.Reports {
			if int(report.Slot) >= len(saved.Bodies) || !moderate(kernel.MaxDistance, report.Position, report.Velocity, report.Spin) || !small(report.Rotation) {
				r.Fail(errors.New("a result on its way is out of range"))
			}
		}
		f.result.Totals, saved.flights = totals[0], append(saved.flights, f)
	}
	return saved
}

// Restore forgets the ticks under way, and takes the saved ones.
func (s *Solver) Restore(saved *Saved) {
	s.start, s.flights, s.digest, s.taken = &saved.State, saved.flights, saved.digest, nil
	s.journal = journal{} // nothing in it is reused, as the device may still be at work on it
}

func moderate(limit float32, vectors ...fmath.Vec3) bool {
	for _, v := range vectors {
		if v = v.Abs(); !(v.X <= limit && v.Y <= limit && v.Z <= limit) {
			return false
		}
	}
	return true
}

func small(q fmath.Quat) bool { return fmath.Vec4(q).LengthSquared() < 1.01 }

func between(x, low, high float32) bool { return x >= low && x <= high }

// Limits on traits: half a size in metres, and a mass in kilograms.
const (
	MinHalf, MaxHalf = 0.005, 16
	MinMass, MaxMass = 1e-5, 1e8
	MaxFactor        = 100 // of friction and of gravity
)

func sound(t *kernel.Traits) bool {
	return between(min(t.Half.X, t.Half.Y, t.Half.Z), MinHalf, MaxHalf) && moderate(MaxHalf, t.Half) && between(t.Radius, MinHalf, 2*MaxHalf) &&
		between(t.InverseMass, 0.5/MaxMass, 2/MinMass) && isSolid(t) &&
		between(t.Friction, 0, MaxFactor) && between(t.GravityScale, -MaxFactor, MaxFactor) &&
		between(t.Restitution, 0, 1) && between(t.Keep, 0, 1) && between(t.KeepSpin, 0, 1)
}

// isSolid reports whether the inertia is that of the shape and mass. With axes further apart than
// any shape's, it is no longer positive once rotated in float32, and the solver divides by zero.
func isSolid(t *kernel.Traits) bool {
	got, want := t.InverseInertia, Solid(t.Half, 1/t.InverseMass, t.Flags).InverseInertia
	return (t.Flags&kernel.IsBox != 0 || t.Half.X == t.Half.Y && t.Half.X == t.Half.Z) &&
		between(got.X/want.X, 0.99, 1.01) && between(got.Y/want.Y, 0.99, 1.01) && between(got.Z/want.Z, 0.99, 1.01)
}

func (s *State) check() error {
	if len(s.Bodies) > kernel.MaxBodies || len(s.Memories) > Pool(len(s.Bodies)) {
		return errors.New("there are more bodies or contacts than the limit")
	}
	for i := range s.Bodies {
		b := &s.Bodies[i]
		if b.Owned > kernel.MaxPairs || b.Still > kernel.SleepTicks || uint64(b.First)+uint64(b.Owned) > uint64(len(s.Memories)) ||
			b.Generation != 0 && !(sound(&b.Traits) && moderate(kernel.MaxDistance, b.Position, b.Anchor) &&
				moderate(2*kernel.MaxSpeed, b.Velocity, b.Spin) && small(b.Rotation) && fmath.Vec4(b.Rotation).LengthSquared() > 0.99 && small(b.AnchorRotation)) {
			return fmt.Errorf("body %d is out of range", i)
		}
	}
	for _, m := range s.Memories {
		if !moderate(1e15, m.Friction, fmath.V3(m.Twist, m.Impulses[0], m.Impulses[1]), fmath.V3(m.Impulses[2], m.Impulses[3], 0)) ||
			slices.Min(m.Impulses[:]) < 0 {
			return errors.New("a contact is out of range")
		}
	}
	return nil
}
