package lanes

import (
	"golang.org/x/sys/cpu"

	"rengine/engine/fmath"
)

// Fastest returns the best kernels that this CPU runs.
func Fastest() Kernels {
	if !cpu.X86.HasAVX2 {
		return Portable()
	}
	return Kernels{prepareAVX2, solveAVX2, relaxAVX2, bounceAVX2, storeAVX2}
}

// Overlapping returns a bit for each box that overlaps one.
func (b *Boxes) Overlapping(box *fmath.AABB) uint32 {
	if cpu.X86.HasAVX2 {
		return overlappingAVX2(b, box)
	}
	return overlappingGo(b, box)
}

func prepareAVX2(b *Batch, t *Tuning)
func solveAVX2(b *Batch, t *Tuning)
func relaxAVX2(b *Batch, t *Tuning)
func bounceAVX2(b *Batch, t *Tuning)
func storeAVX2(b *Batch, t *Tuning)

// Prefetch starts bringing a manifold into the cache.
//
//go:noescape
func Prefetch(m *Manifold)

//go:noescape
func overlappingAVX2(b *Boxes, box *fmath.AABB) uint32
