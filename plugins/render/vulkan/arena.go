package vulkan

import (
	"rengine/internal/vk"
	"rengine/internal/vk/device"
)

const firstArenaSize = 256 << 10

// A slice is a part of a buffer.
type slice = vk.DescriptorBufferInfo

func whole(buffer *device.Buffer) slice { return slice{Buffer: buffer.Handle, Range: vk.WholeSize} }

// An arena hands out bytes that last for one frame, and doubles when it is full.
// A mirrored one copies them to device memory, so that shaders do not read
// across the bus.
type arena struct {
	frame        *frame
	mirrored     bool
	alignment    uint64
	host, mirror *device.Buffer
	used         uint64
}

// take returns where the GPU will find size bytes, and the bytes to fill before submit.
func (a *arena) take(size int) (slice, []byte) {
	length := uint64(max(size, 16)) // a descriptor may not be empty
	start := (a.used + a.alignment - 1) &^ (a.alignment - 1)
	if a.host == nil || start+length > a.host.Size {
		a.grow(start + length)
		start = 0
	}
	a.used = start + length
	buffer := a.host
	if a.mirrored {
		buffer = a.mirror
	}
	return slice{Buffer: buffer.Handle, Offset: start, Range: length}, a.host.Data[start:][:size]
}

func put[T any](a *arena, values []T) slice {
	source := vk.Bytes(values)
	where, bytes := a.take(len(source))
	copy(bytes, source)
	return where
}

func (a *arena) grow(needed uint64) {
	a.flush()
	a.frame.retire(a.host)
	a.frame.retire(a.mirror)
	a.host, a.mirror = nil, nil
	size := uint64(firstArenaSize)
	for size < needed {
		size *= 2
	}
	a.host = must(a.frame.device.NewBuffer(size, vk.BufferUsageTransferSrc|vk.BufferUsageStorageBuffer, device.Upload))
	if a.mirrored {
		const usage = vk.BufferUsageTransferDst | vk.BufferUsageVertexBuffer | vk.BufferUsageUniformBuffer | vk.BufferUsageStorageBuffer
		a.mirror = must(a.frame.device.NewBuffer(size, usage, device.GPUOnly))
	}
}

func (a *arena) flush() {
	if a.mirrored && a.used > 0 {
		vk.CmdCopyBuffer(a.frame.commands, a.host.Handle, a.mirror.Handle, 1, &vk.BufferCopy{Size: a.used})
	}
}

func (a *arena) destroy() {
	a.host.Destroy()
	a.mirror.Destroy()
}
