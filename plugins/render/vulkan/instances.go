package vulkan

import (
	"fmt"
	"unsafe"

	"rengine/internal/vk"
	"rengine/internal/vk/device"
	"rengine/plugins/render/internal/snapshot"
)

const instanceSize = uint64(unsafe.Sizeof(snapshot.Instance{}))

// An instanceBuffer is the GPU's copy of the snapshot's instances.
type instanceBuffer struct {
	buffer  *device.Buffer
	copies  []vk.BufferCopy
	scatter scatter
}

// update uploads the slots that changed, or all of them into a larger buffer. It returns the bytes sent.
func (b *instanceBuffer) update(f *frame, instances *snapshot.Instances) int {
	source := vk.Bytes(instances.Data)
	b.copies = b.copies[:0]
	for start, end := range instances.TakeDirty() {
		b.copies = append(b.copies, vk.BufferCopy{DstOffset: uint64(start) * instanceSize, Size: uint64(end-start) * instanceSize})
	}
	if size := uint64(len(source)); b.buffer == nil || size > b.buffer.Size {
		b.grow(f, size)
		b.copies = append(b.copies[:0], vk.BufferCopy{Size: size})
	}
	total := 0
	for _, c := range b.copies {
		total += int(c.Size)
	}
	if total == 0 {
		return 0
	}
	if worthScattering(len(b.copies), total/int(instanceSize)) {
		b.scatter.record(f, b.buffer, instances.Data, b.copies, total/int(instanceSize))
		return total
	}
	staged, bytes := f.staging.take(total)
	var at uint64
	for i := range b.copies {
		c := &b.copies[i]
		c.SrcOffset = staged.Offset + at
		at += uint64(copy(bytes[at:], source[c.DstOffset:][:c.Size]))
	}
	vk.CmdCopyBuffer(f.commands, staged.Buffer, b.buffer.Handle, uint32(len(b.copies)), &b.copies[0])
	return total
}

func (b *instanceBuffer) grow(f *frame, needed uint64) {
	limit := uint64(f.device.Adapter().Properties.Limits.MaxStorageBufferRange)
	if needed > limit {
		check(fmt.Errorf("the world has %d instances to draw, and this device allows %d", needed/instanceSize, limit/instanceSize))
	}
	f.retire(b.buffer)
	b.buffer = nil
	size := min(max(needed+needed/2, 256*instanceSize), limit)
	b.buffer = must(f.device.NewBuffer(size, vk.BufferUsageStorageBuffer|vk.BufferUsageTransferDst, device.GPUOnly))
}
