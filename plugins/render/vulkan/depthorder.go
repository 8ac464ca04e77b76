package vulkan

import (
	"math"
	"slices"
	"unsafe"

	"rengine/plugins/render/internal/snapshot"
)

const (
	particleSize = int(unsafe.Sizeof(snapshot.Particle{}))
	radixBits    = 11
)

// A depthOrder sorts particles from back to front, in time that grows only as their number does.
type depthOrder struct {
	// Each entry has an index in its low half, and above that two digits of depth.
	entries, spare []uint64
}

// sort returns how many of the particles may be in sight.
func (o *depthOrder) sort(particles []snapshot.Particle, v *view) int {
	var starts [2][1 << radixBits]uint32
	const digit = 1<<radixBits - 1
	forward := v.plane(v.Forward)
	o.entries = o.entries[:0]
	for i := range particles {
		p := &particles[i]
		depth := p.Position.X*forward.X + p.Position.Y*forward.Y + p.Position.Z*forward.Z + forward.W
		if !(depth+p.Radius > 0 && depth < v.Far) {
			continue
		}
		// The bits of a positive float rise with it. Those left out tell apart only 1 part in 16,000.
		key := ^math.Float32bits(max(depth, 1e-3)) >> (31 - 2*radixBits)
		starts[0][key&digit]++
		starts[1][key>>radixBits&digit]++
		o.entries = append(o.entries, uint64(key)<<32|uint64(i))
	}
	o.spare = slices.Grow(o.spare[:0], len(o.entries))[:len(o.entries)]
	for place := range starts {
		next, total := &starts[place], uint32(0)
		for i, count := range next {
			next[i], total = total, total+count
		}
		for _, entry := range o.entries {
			at := &next[entry>>(32+place*radixBits)&digit]
			o.spare[*at] = entry
			*at++
		}
		o.entries, o.spare = o.spare, o.entries
	}
	return len(o.entries)
}

// write copies the sorted particles.
func (o *depthOrder) write(to []byte, particles []snapshot.Particle) {
	out := unsafe.Slice((*snapshot.Particle)(unsafe.Pointer(unsafe.SliceData(to))), len(to)/particleSize)
	for i, entry := range o.entries {
		out[i] = particles[uint32(entry)]
	}
}
