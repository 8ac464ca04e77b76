package physics

import (
	"errors"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/internal/swarm"
	"rengine/internal/swarm/kernel"
	"rengine/internal/wire"
)

// The stored form is a version, the refused entities and the seats; and if there are any
// seats, the watches, the scenery's poses and gravity, and the solver.
const bridgeVersion = 1

// HashState is that of engine.State.
func (b *bridge) HashState() uint64 {
	hash := xxh3.Hash(swarm.Bytes(b.refused))
	if len(b.seats) > 0 {
		for _, data := range [...][]byte{swarm.Bytes(b.seats), swarm.Bytes(b.watches[:]), swarm.Bytes(b.scenery.poses)} {
			hash = xxh3.HashSeed(data, hash)
		}
		hash ^= b.solver.Hash()
	}
	return hash
}

// AppendState is that of engine.State. It waits for the GPU.
func (b *bridge) AppendState(data []byte) []byte { return b.appended.take(b)(data) }

// HoldState is that of engine.SlowState.
func (b *bridge) HoldState() func([]byte) []byte { return b.held.take(b) }

// heldState is the bridge's state as it was between two ticks.
type heldState struct {
	head   []byte
	solver swarm.Held
	bodies bool
	write  func([]byte) []byte
}

func (h *heldState) take(b *bridge) func([]byte) []byte {
	h.head = swarm.AppendRecords(swarm.AppendRecords(wire.AppendUint32(h.head[:0], bridgeVersion), b.refused), b.seats)
	if h.bodies = len(b.seats) > 0; h.bodies {
		h.head = swarm.AppendRecords(swarm.AppendRecords(h.head, b.watches[:]), b.scenery.poses)
		h.head = swarm.AppendRecords(h.head, []fmath.Vec3{b.scenery.gravity})
		b.solver.Hold(&h.solver)
	}
	if h.write == nil {
		h.write = func(data []byte) []byte {
			if data = append(data, h.head...); !h.bodies {
				return data
			}
			data, err := h.solver.Append(data)
			b.app.Fail(err) // the data is then cut off, and will be refused
			return data
		}
	}
	return h.write
}

// PrepareRestore is that of engine.State.
func (b *bridge) PrepareRestore(data []byte) (func(), error) {
	var (
		refused []engine.Entity
		next    flock
		saved   = &swarm.Saved{}
	)
	if r := (&wire.Reader{Data: data}); data != nil {
		if version := r.Uint32(); version != bridgeVersion && r.Err == nil {
			return nil, fmt.Errorf("it has version %d, and this engine reads %d", version, bridgeVersion)
		}
		if refused, next.seats = swarm.ReadRecords[engine.Entity](r), swarm.ReadRecords[seat](r); len(next.seats) > 0 {
			saved = next.read(r)
		}
		if len(r.Data) > 0 || !slices.IsSorted(refused) {
			r.Fail(errors.New("it is malformed"))
		}
		if r.Err != nil {
			return nil, r.Err
		}
	}
	return func() {
		b.refused, b.seats, b.slots, b.watches = refused, next.seats, next.slots, next.watches
		b.scenery.rest()
		b.scenery.gravity, b.scenery.poses = next.scenery.gravity, next.scenery.poses
		b.scenery.forgetAll()
		b.debris.scenery.forgetAll()
		b.debris.scenery.wakeAll = true
		b.solver.Restore(saved)
	}, nil
}

// read reads what follows the seats, and checks them against it.
func (f *flock) read(r *wire.Reader) *swarm.Saved {
	copy(f.watches[:], swarm.ReadRecords[watch](r))
	f.scenery.poses = swarm.ReadRecords[lastPose](r)
	for _, gravity := range swarm.ReadRecords[fmath.Vec3](r) {
		f.scenery.gravity = gravity
	}
	saved := swarm.Read(r)
	if len(saved.Bodies) != len(f.seats) || len(f.seats) > kernel.MaxBodies {
		r.Fail(errors.New("it has a different number of bodies in two places"))
		return nil
	}
	f.slots = make(map[engine.Entity]uint32, len(f.seats))
	for slot, s := range f.seats {
		_, twice := f.slots[s.Entity]
		if body := &saved.Bodies[slot]; twice || (s.Entity != 0) != (body.Generation != 0) || s.Entity != 0 && (s.Generation != body.Generation || s.Traits != body.Traits || !s.Region.InRange()) {
			r.Fail(fmt.Errorf("body %d is not that of entity %v", slot, s.Entity))
		}
		if s.Entity != 0 {
			f.slots[s.Entity] = uint32(slot)
		}
	}
	return saved
}
