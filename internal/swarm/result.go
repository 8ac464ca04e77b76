package swarm

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"rengine/engine/fmath"
	"rengine/internal/swarm/kernel"
)

// A Report is what the CPU hears of one body. Contents says which vectors it has.
type Report struct {
	Slot, Generation, Fired, Touched, Contents uint32

	Position       fmath.Vec3
	Rotation       fmath.Quat
	Velocity, Spin fmath.Vec3
}

// Totals sums up a tick.
type Totals struct {
	Tick uint64
	// Digest is a hash of every body and remembered impulse.
	Digest          uint64
	Awake, Contacts uint32
	// Dropped counts the pairs, and the bodies' searches, that a limit cut off.
	Dropped uint32
	// Words is the size of the reports as they were read back.
	Words uint32
	// Version is the kernel.ReportVersion of the shaders that wrote them.
	Version, Spare uint32
}

// A Result is what a tick gave.
type Result struct {
	Totals
	// Reports are in order of slot.
	Reports []Report
}

// Read fills the result from the kernel's counters and the stream of reports.
func (r *Result) Read(tick uint64, counters, stream []uint32) error {
	r.Totals = Totals{
		Tick: tick, Digest: uint64(counters[kernel.CountDigestHigh])<<32 | uint64(counters[kernel.CountDigestLow]),
		Awake: counters[kernel.CountAwake], Contacts: counters[kernel.CountContacts],
		Dropped: counters[kernel.CountDropped], Words: counters[kernel.CountReportWords], Version: counters[kernel.CountVersion],
	}
	if r.Reports = r.Reports[:0]; r.Words > 0 && r.Version != kernel.ReportVersion {
		return versionError(r.Version)
	}
	stream = stream[:r.Words]
	vector := func() (v fmath.Vec3) {
		v, stream = fmath.V3(math.Float32frombits(stream[0]), math.Float32frombits(stream[1]), math.Float32frombits(stream[2])), stream[3:]
		return v
	}
	for len(stream) > 0 {
		report := Report{Slot: stream[0], Generation: stream[1], Fired: stream[2], Touched: stream[3], Contents: stream[4]}
		stream = stream[kernel.ReportHead:]
		if report.Contents&kernel.HasPose != 0 {
			report.Position = vector()
			axis := vector()
			report.Rotation, stream = fmath.Quat(axis.Vec4(math.Float32frombits(stream[0]))), stream[1:]
		}
		if report.Contents&kernel.HasVelocity != 0 {
			report.Velocity, report.Spin = vector(), vector()
		}
		r.Reports = append(r.Reports, report)
	}
	slices.SortFunc(r.Reports, func(a, b Report) int { return cmp.Compare(a.Slot, b.Slot) })
	return nil
}

func versionError(version uint32) error {
	return fmt.Errorf("the GPU's reports have version %d, and this engine reads %d", version, kernel.ReportVersion)
}

// State is all that outlasts a tick. The Memories are in the order of their owners.
type State struct {
	Bodies   []kernel.Body
	Memories []kernel.Memory
}

// Gather copies into the state from buffers, in which the Memories may lie in any order.
func (s *State) Gather(bodies []kernel.Body, memories []kernel.Memory) {
	s.Bodies, s.Memories = append(s.Bodies[:0], bodies...), s.Memories[:0]
	for i := range s.Bodies {
		b := &s.Bodies[i]
		owned := memories[b.First:][:b.Owned]
		b.First, s.Memories = uint32(len(s.Memories)), append(s.Memories, owned...)
	}
	for i := range s.Memories {
		s.Memories[i].Other = min(s.Memories[i].Other, kernel.PartBit) // where a part lay is no state
	}
}
