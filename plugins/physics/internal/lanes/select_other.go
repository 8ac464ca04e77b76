//go:build !amd64

package lanes

import "rengine/engine/fmath"

// Fastest returns the best kernels that this CPU runs.
func Fastest() Kernels { return Portable() }

// Prefetch starts bringing a manifold into the cache, on some CPUs.
func Prefetch(*Manifold) {}

// Overlapping returns a bit for each box that overlaps one.
func (b *Boxes) Overlapping(box *fmath.AABB) uint32 { return overlappingGo(b, box) }
