package device

import "rengine/internal/vk"

// A Buffer is a Vulkan buffer in suballocated memory.
type Buffer struct {
	Handle vk.Buffer
	Size   uint64
	Data   []byte // nil for GPUOnly
	device *Device
	memory allocation
}

// NewBuffer creates a buffer of at least one byte.
func (d *Device) NewBuffer(size uint64, usage vk.BufferUsageFlags, access Access) (*Buffer, error) {
	b := &Buffer{Size: size, device: d}
	if err := Check(vk.CreateBuffer(d.handle, &vk.BufferCreateInfo{Size: size, Usage: usage}, &b.Handle), "creating a buffer"); err != nil {
		return nil, err
	}
	var needs vk.MemoryRequirements
	vk.GetBufferMemoryRequirements(d.handle, b.Handle, &needs)
	var err error
	if b.memory, err = d.memory.allocate(needs, access, false); err == nil {
		err = Check(vk.BindBufferMemory(d.handle, b.Handle, b.memory.block.memory, b.memory.offset), "binding a buffer")
	}
	if err != nil {
		b.Destroy()
		return nil, err
	}
	if access != GPUOnly {
		b.Data = b.memory.block.data[b.memory.offset:][:size:size]
	}
	return b, nil
}

// Destroy frees a buffer that the GPU has finished with. A nil buffer is fine.
func (b *Buffer) Destroy() {
	if b != nil {
		vk.DestroyBuffer(b.device.handle, b.Handle)
		b.device.memory.release(b.memory)
	}
}
