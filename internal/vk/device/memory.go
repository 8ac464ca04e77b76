package device

import (
	"math/bits"
	"slices"
	"sync"
	"unsafe"

	"rengine/internal/vk"
)

// blockSize is what the driver is asked for at a time. Drivers allow as few as
// 4,096 allocations, so resources share blocks; a larger one gets its own.
const blockSize = 32 << 20

// Access says who reads and writes a resource, which decides its memory.
type Access int

// Mapped memory is always coherent, so nothing needs flushing.
const (
	GPUOnly  Access = iota
	Upload          // mapped; the CPU writes it in order and never reads it
	Download        // mapped; the CPU reads it
)

// A pool is the blocks that may hold the same resources. Buffers and images
// never share one, which satisfies bufferImageGranularity.
type pool struct {
	memoryType     uint32
	images, mapped bool
}

type block struct {
	pool   pool
	memory vk.DeviceMemory
	size   uint64
	data   []byte
	free   freeList
}

type allocation struct {
	block *block
	span
}

type allocator struct {
	device     vk.Device
	properties vk.PhysicalDeviceMemoryProperties
	lock       sync.Mutex
	blocks     []*block
	used       uint64
}

// memoryTypes returns the types that will do, best first.
func memoryTypes(properties *vk.PhysicalDeviceMemoryProperties, allowed uint32, access Access) []uint32 {
	const (
		mapped   = vk.MemoryPropertyHostVisible | vk.MemoryPropertyHostCoherent
		ordinary = mapped | vk.MemoryPropertyDeviceLocal | vk.MemoryPropertyHostCached
	)
	required, wanted := mapped, mapped
	switch access {
	case GPUOnly:
		required, wanted = 0, vk.MemoryPropertyDeviceLocal
	case Download:
		wanted |= vk.MemoryPropertyHostCached
	case Upload:
	}
	var types []uint32
	for i, t := range properties.MemoryTypes[:properties.MemoryTypeCount] {
		if allowed&(1<<i) != 0 && t.PropertyFlags&required == required && t.PropertyFlags&^ordinary == 0 {
			types = append(types, uint32(i))
		}
	}
	cost := func(i uint32) int {
		flags := properties.MemoryTypes[i].PropertyFlags
		return 8*bits.OnesCount32(uint32(wanted&^flags)) + bits.OnesCount32(uint32(flags&^wanted))
	}
	slices.SortStableFunc(types, func(a, b uint32) int { return cost(a) - cost(b) })
	return types
}

// allocate falls back on worse memory when the best is full.
func (a *allocator) allocate(needs vk.MemoryRequirements, access Access, image bool) (allocation, error) {
	a.lock.Lock()
	defer a.lock.Unlock()
	result := vk.ErrorOutOfDeviceMemory
	for _, memoryType := range memoryTypes(&a.properties, needs.MemoryTypeBits, access) {
		var found allocation
		if found, result = a.allocateIn(pool{memoryType, image, access != GPUOnly}, needs); result == vk.Success {
			a.used += found.size
			return found, nil
		}
	}
	return allocation{}, Check(result, "allocating memory")
}

func (a *allocator) allocateIn(p pool, needs vk.MemoryRequirements) (allocation, vk.Result) {
	for _, b := range a.blocks {
		if b.pool != p {
			continue
		}
		if s, ok := b.free.take(needs.Size, needs.Alignment); ok {
			return allocation{b, s}, vk.Success
		}
	}
	b := &block{pool: p, size: max(blockSize, needs.Size)}
	// A driver need not refuse more than a heap holds, and a card's mapped one may have only 256 MiB.
	if heap := a.properties.MemoryTypes[p.memoryType].HeapIndex; b.size > a.properties.MemoryHeaps[heap].Size {
		return allocation{}, vk.ErrorOutOfDeviceMemory
	}
	info := vk.MemoryAllocateInfo{AllocationSize: b.size, MemoryTypeIndex: p.memoryType}
	if result := vk.AllocateMemory(a.device, &info, &b.memory); result != vk.Success {
		return allocation{}, result
	}
	if p.mapped {
		var address unsafe.Pointer
		if result := vk.MapMemory(a.device, b.memory, 0, vk.WholeSize, 0, &address); result != vk.Success {
			vk.FreeMemory(a.device, b.memory)
			return allocation{}, result
		}
		b.data = unsafe.Slice((*byte)(address), b.size)
	}
	b.free = freeList{{0, b.size}}
	a.blocks = append(a.blocks, b)
	s, _ := b.free.take(needs.Size, needs.Alignment)
	return allocation{b, s}, vk.Success
}

func (a *allocator) release(freed allocation) {
	b := freed.block
	if b == nil {
		return
	}
	a.lock.Lock()
	defer a.lock.Unlock()
	a.used -= freed.size
	b.free.give(freed.span)
	if b.free[0].size == b.size {
		vk.FreeMemory(a.device, b.memory)
		a.blocks = slices.DeleteFunc(a.blocks, func(other *block) bool { return other == b })
	}
}

func (a *allocator) destroy() {
	for _, b := range a.blocks {
		vk.FreeMemory(a.device, b.memory)
	}
	a.blocks = nil
}

// Memory returns the bytes that resources hold and the number of driver allocations behind them.
func (d *Device) Memory() (used uint64, blocks int) {
	d.memory.lock.Lock()
	defer d.memory.lock.Unlock()
	return d.memory.used, len(d.memory.blocks)
}
