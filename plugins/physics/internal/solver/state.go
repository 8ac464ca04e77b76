package solver

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/zeebo/xxh3"

	"rengine/internal/wire"
	"rengine/plugins/physics/internal/lanes"
	"rengine/plugins/physics/internal/shape"
)

// BytesOf returns the memory of values that have neither pointers nor padding.
func BytesOf[T any](values []T) []byte {
	var one T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), uintptr(len(values))*unsafe.Sizeof(one))
}

const manifoldHead = unsafe.Offsetof(lanes.Manifold{}.Points)

// manifoldBytes returns the memory of a manifold, up to its last point.
func manifoldBytes(m *lanes.Manifold) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(m)), manifoldHead+uintptr(m.Count)*unsafe.Sizeof(lanes.Point{}))
}

// Hash returns a hash of the state. Each manifold counts in the steps that solve it.
func (w *World) Hash() uint64 {
	hash := w.digest
	for _, part := range [...][]byte{BytesOf(w.bodies), BytesOf(w.status), BytesOf(w.tracks), BytesOf(w.pairs), BytesOf(w.joints), BytesOf(w.changes)} {
		hash = hash*31 + xxh3.Hash(part)
	}
	return hash
}

// AppendAll appends a list of values that have neither pointers nor padding.
func AppendAll[T any](b []byte, values []T) []byte {
	return append(wire.AppendCount(b, len(values)), BytesOf(values)...)
}

// ReadAll reads what AppendAll wrote.
func ReadAll[T any](r *wire.Reader) []T {
	var one T
	values := make([]T, r.Count(int(unsafe.Sizeof(one))))
	copy(BytesOf(values), r.Bytes(len(BytesOf(values))))
	return values
}

// Append appends the state. Geometry is left to the caller, by its Settings.Shape.
func (w *World) Append(b []byte) []byte {
	b = wire.AppendUint64(append(b, BytesOf([]vec{w.gravity})...), w.digest)
	b = AppendAll(AppendAll(AppendAll(AppendAll(AppendAll(b, w.bodies), w.status), w.tracks), w.pairs), w.joints)
	b = AppendAll(b, w.changes)
	for i := range w.pairs {
		for patch := range int(w.pairs[i].patches) {
			b = append(b, manifoldBytes(w.manifold(i, patch))...)
		}
	}
	return b
}

var errDamaged = errors.New("it is damaged")

// Read returns the world that Append wrote. geometry returns nil for a shape that it does not know.
func Read(r *wire.Reader, kernels lanes.Kernels, geometry func(shape uint64) *shape.Geometry) (*World, error) {
	w := New(kernels)
	fixed, gravity := w.bodies[0], BytesOf(unsafe.Slice(&w.gravity, 1))
	copy(gravity, r.Bytes(len(gravity)))
	w.digest = r.Uint64()
	w.bodies, w.status, w.tracks, w.pairs, w.joints = ReadAll[Body](r), ReadAll[status](r), ReadAll[track](r), ReadAll[pair](r), ReadAll[Joint](r)
	w.changes = ReadAll[Change](r)
	if len(w.bodies) == 0 || len(w.status) != len(w.bodies) || len(w.tracks) != len(w.bodies) || w.bodies[0] != fixed || w.status[0] != 0 {
		return nil, errDamaged
	}
	w.growBodies(len(w.bodies))
	w.growPairs(len(w.pairs))
	for i := range w.bodies {
		if !w.restoreBody(ID(i), geometry) {
			return nil, fmt.Errorf("%w at body %d", errDamaged, i)
		}
	}
	for i := range w.pairs {
		if !w.restorePair(i, r) {
			return nil, fmt.Errorf("%w at pair %d", errDamaged, i)
		}
	}
	for i := range w.joints {
		j := &w.joints[i]
		if !w.Has(j.Body) || j.Base != 0 && !w.Has(j.Base) || j.Kind > Spring {
			return nil, fmt.Errorf("%w at joint %d", errDamaged, i)
		}
		w.ignore(j, 1)
	}
	w.tidy()
	return w, nil
}

// Has reports whether a slot holds a body.
func (w *World) Has(id ID) bool {
	return id > 0 && int(id) < len(w.bodies) && w.status[id]&present != 0
}

func (w *World) restoreBody(id ID, geometry func(uint64) *shape.Geometry) bool {
	b, s := &w.bodies[id], &w.solids[id]
	if w.status[id]&present == 0 {
		return w.status[id] == 0
	}
	s.geometry, s.paired = geometry(b.Shape), w.tracks[id].padded
	if s.geometry == nil || b.Class > Static || w.status[id] >= queued || w.Asleep(id) && !w.Has(b.nextAsleep) || !(b.Position.Length() < 2*Range) {
		return false
	}
	w.derive(id)
	w.index(id)
	return true
}

func (w *World) restorePair(index int, r *wire.Reader) bool {
	p := &w.pairs[index]
	if *p == (pair{}) {
		w.holes++
		return true
	}
	if !w.Has(p.a) || !w.Has(p.b) || p.patches > maxPatches {
		return false
	}
	w.more[index] = make([]lanes.Manifold, max(p.patches, 1)-1)
	for patch := range int(p.patches) {
		m := w.manifold(index, patch)
		if copy(manifoldBytes(m), r.Bytes(int(manifoldHead))); m.Count < 1 || m.Count > 4 || patch == 0 && m.Count != int32(p.points) {
			return false
		}
		points := BytesOf(m.Points[:m.Count])
		copy(points, r.Bytes(len(points)))
	}
	return true
}
