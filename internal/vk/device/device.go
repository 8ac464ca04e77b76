// Package device owns a Vulkan device: its instance, queue, memory and pipeline
// cache. It knows nothing of scenes or windows. engine/gpu is its public face.
package device

import (
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"slices"
	"sync"
	"unsafe"

	"rengine/internal/vk"
)

// ErrNoDriver is wrapped by the error of Open on a machine without Vulkan 1.3.
var ErrNoDriver = errors.New("no Vulkan 1.3 driver")

// ErrLost is wrapped by every error that comes from a lost device.
var ErrLost = errors.New("the graphics device was lost (its driver crashed or was reset, or it was unplugged); start the game again")

// Options choose a device.
type Options struct {
	// Extensions and CreateSurface come from the window; both are nil offscreen.
	Extensions    []string
	CreateSurface func(instance uint64) (uint64, error)
	Validate      bool
	Prefer        string // part of a device's name
	CacheFolder   string // where pipelines are cached; empty for nowhere
	Log           *slog.Logger
}

// A Device is a logical device with one queue for graphics, compute and
// presentation. Its methods are safe for concurrent use, except Close.
type Device struct {
	log       *slog.Logger
	instance  vk.Instance
	messenger *vk.Messenger
	surface   vk.SurfaceKHR
	adapter   Adapter
	handle    vk.Device
	memory    allocator
	cache     vk.PipelineCache
	cacheFile string

	queueLock sync.Mutex
	queue     vk.Queue

	messageLock sync.Mutex
	messages    []string
}

// Open creates a device on the best adapter.
func Open(options Options) (*Device, error) {
	if err := vk.Load(); err != nil {
		return nil, noDriver(err.Error())
	}
	d := &Device{log: options.Log}
	for _, step := range []func(Options) error{d.createInstance, d.createSurface, d.chooseAdapter, d.createDevice, d.loadCache} {
		if err := step(options); err != nil {
			return nil, errors.Join(err, d.Close())
		}
	}
	return d, nil
}

func noDriver(cause string) error {
	fix := "install one: sudo apt install libvulkan1 mesa-vulkan-drivers (Fedora: vulkan-loader mesa-vulkan-drivers)"
	switch runtime.GOOS {
	case "windows":
		fix = "install the current driver from the maker of your graphics card (AMD, Intel or NVIDIA)"
	case "darwin":
		fix = "install MoltenVK 1.3 or later and the Vulkan loader: brew install molten-vk vulkan-loader"
	}
	return fmt.Errorf("%w: %s; %s", ErrNoDriver, cause, fix)
}

func (d *Device) createSurface(options Options) error {
	if options.CreateSurface == nil {
		return nil
	}
	surface, err := options.CreateSurface(uint64(d.instance))
	d.surface = vk.SurfaceKHR(surface)
	return err
}

func (d *Device) createDevice(Options) error {
	var extensions []string
	if d.surface != 0 {
		extensions = append(extensions, swapchainExtension)
	}
	d.adapter.Features = vk.PhysicalDeviceFeatures{
		SamplerAnisotropy:   d.adapter.Features.SamplerAnisotropy,
		DepthClamp:          d.adapter.Features.DepthClamp,
		FullDrawIndexUint32: d.adapter.Features.FullDrawIndexUint32,
	}
	// Vulkan 1.3 requires these of every driver.
	features := vk.PhysicalDeviceVulkan13Features{
		SType:            vk.StructureTypePhysicalDeviceVulkan13Features,
		DynamicRendering: 1, Synchronization2: 1,
	}
	if slices.Contains(d.adapter.extensions, portabilityExtension) {
		// On such a driver, as on MoltenVK, comparison samplers and a vertex stride of 0 are off until asked for.
		subset := &vk.PhysicalDevicePortabilitySubsetFeaturesKHR{SType: vk.StructureTypePhysicalDevicePortabilitySubsetFeaturesKHR}
		vk.GetPhysicalDeviceFeatures2(d.adapter.Handle, &vk.PhysicalDeviceFeatures2{PNext: unsafe.Pointer(subset)})
		extensions, features.PNext = append(extensions, portabilityExtension), unsafe.Pointer(subset)
	}
	priority := float32(1)
	info := vk.DeviceCreateInfo{
		PNext:                unsafe.Pointer(&features),
		QueueCreateInfoCount: 1,
		PQueueCreateInfos:    &vk.DeviceQueueCreateInfo{QueueFamilyIndex: d.adapter.Family, QueueCount: 1, PQueuePriorities: &priority},
		PEnabledFeatures:     &d.adapter.Features,
	}
	info.EnabledExtensionCount, info.PpEnabledExtensionNames = vk.CStrings(extensions)
	if err := Check(vk.CreateDevice(d.adapter.Handle, &info, &d.handle), "opening "+d.adapter.Name); err != nil {
		return err
	}
	vk.GetDeviceQueue(d.handle, d.adapter.Family, 0, &d.queue)
	d.memory.device = d.handle
	vk.GetPhysicalDeviceMemoryProperties(d.adapter.Handle, &d.memory.properties)
	return nil
}

// Check turns a failed result into an error that a player can act on.
func Check(result vk.Result, action string) error {
	switch result {
	case vk.ErrorDeviceLost:
		return fmt.Errorf("%s: %w", action, ErrLost)
	case vk.ErrorOutOfDeviceMemory:
		return fmt.Errorf("%s: the graphics device is out of memory; try a lower quality or a smaller window (%w)", action, result)
	default:
		return result.Err(action)
	}
}

// Handle returns the logical device.
func (d *Device) Handle() vk.Device { return d.handle }

// Adapter describes the physical device. Callers must not change it.
func (d *Device) Adapter() *Adapter { return &d.adapter }

// Surface returns the window's surface, or zero offscreen.
func (d *Device) Surface() vk.SurfaceKHR { return d.surface }

// Instance returns the instance that the device was made from.
func (d *Device) Instance() vk.Instance { return d.instance }

// WithQueue calls use while nobody else has the queue.
func (d *Device) WithQueue(use func(vk.Queue)) {
	d.queueLock.Lock()
	defer d.queueLock.Unlock()
	use(d.queue)
}

// Submit queues work that signals fence when it is done.
func (d *Device) Submit(info *vk.SubmitInfo2, fence vk.Fence) error {
	d.queueLock.Lock()
	result := vk.QueueSubmit2(d.queue, 1, info, fence)
	d.queueLock.Unlock()
	d.collectMessages()
	return Check(result, "submitting work")
}

// Present queues a swapchain image for display.
func (d *Device) Present(info *vk.PresentInfoKHR) vk.Result {
	d.queueLock.Lock()
	defer d.queueLock.Unlock()
	return vk.QueuePresentKHR(d.queue, info)
}

// WaitIdle waits for all submitted work. A steady frame never calls it.
func (d *Device) WaitIdle() error {
	d.queueLock.Lock()
	defer d.queueLock.Unlock()
	return Check(vk.DeviceWaitIdle(d.handle), "waiting for the device")
}

// Close destroys the device. It fails if validation had anything to say, so
// that no run with a mistake in it ends well.
func (d *Device) Close() error {
	if d.handle != 0 {
		if d.WaitIdle() == nil {
			d.saveCache()
		}
		vk.DestroyPipelineCache(d.handle, d.cache)
		d.memory.destroy()
		vk.DestroyDevice(d.handle)
	}
	if d.surface != 0 {
		vk.DestroySurfaceKHR(d.instance, d.surface)
	}
	messages := d.Messages()
	if d.messenger != nil {
		d.messenger.Destroy()
	}
	if d.instance != 0 {
		vk.DestroyInstance(d.instance)
	}
	d.handle, d.surface, d.messenger, d.instance = 0, 0, nil, 0
	if len(messages) > 0 {
		return fmt.Errorf("vulkan validation reported %d messages; the first: %s", len(messages), messages[0])
	}
	return nil
}
