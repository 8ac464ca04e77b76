package gpu

import "rengine/internal/vk"

// Handles are a device's Vulkan objects, for a plugin that brings a binding of its own. The device has dynamic
// rendering and synchronization2 on. The plugin destroys none of these, and all that it makes before the device closes.
type Handles struct {
	Instance, PhysicalDevice, Device uint64
	// Surface is zero offscreen.
	Surface uint64
	// QueueFamily is that of the one queue, which draws, computes and presents.
	QueueFamily uint32
}

// Handles returns the device's.
func (d *Device) Handles() Handles {
	core := d.core()
	return Handles{uint64(core.Instance()), uint64(core.Adapter().Handle), uint64(core.Handle()), uint64(core.Surface()), core.Adapter().Family}
}

// WithQueue lends the VkQueue to use, which nobody else touches until that returns. Any goroutine may call it.
func (d *Device) WithQueue(use func(queue uint64)) {
	d.core().WithQueue(func(queue vk.Queue) { use(uint64(queue)) })
}
