//go:build !amd64

package lanes

import "rengine/engine/fmath"

// Fastest returns the best kernels that this CPU runs.
func Fastest() Kernels { return Portable() }

// Overlapping returns a bit for each box that overlaps one.
func (b *Boxes) Overlapping(box *fmath.AABB) uint32 { return overlappingGo(b, box) }
