package device

import (
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"rengine/internal/vk"
)

const (
	swapchainExtension   = "VK_KHR_swapchain"
	portabilityExtension = "VK_KHR_portability_subset"
)

// An Adapter is a physical device and the queue family chosen on it.
type Adapter struct {
	Handle        vk.PhysicalDevice
	Name          string
	Properties    vk.PhysicalDeviceProperties
	Features      vk.PhysicalDeviceFeatures // those enabled
	FloatControls vk.PhysicalDeviceFloatControlsProperties
	Family        uint32
	TimestampBits uint32 // zero where the queue has no timestamps
	extensions    []string
	families      []queueFamily
}

type queueFamily struct {
	vk.QueueFamilyProperties
	presents bool // to the window, if there is one
}

var preference = map[vk.PhysicalDeviceType]int{
	vk.PhysicalDeviceTypeDiscreteGpu: 4, vk.PhysicalDeviceTypeIntegratedGpu: 3,
	vk.PhysicalDeviceTypeVirtualGpu: 2, vk.PhysicalDeviceTypeOther: 1,
}

func (d *Device) chooseAdapter(options Options) (err error) {
	handles, _ := vk.Enumerate(func(count *uint32, items *vk.PhysicalDevice) vk.Result {
		return vk.EnumeratePhysicalDevices(d.instance, count, items)
	})
	adapters := make([]Adapter, len(handles))
	for i, handle := range handles {
		adapters[i] = describe(handle, d.surface)
	}
	d.adapter, err = bestAdapter(adapters, options.Prefer)
	return err
}

// bestAdapter chooses among those that will do and have prefer in their names. Of equals it takes the first.
func bestAdapter(adapters []Adapter, prefer string) (Adapter, error) {
	var usable []Adapter
	var names, refusals []string
	for _, adapter := range adapters {
		if refusal := adapter.chooseFamily(); refusal != "" {
			refusals = append(refusals, adapter.Name+" "+refusal)
			continue
		}
		names = append(names, adapter.Name)
		if strings.Contains(strings.ToLower(adapter.Name), strings.ToLower(prefer)) {
			usable = append(usable, adapter)
		}
	}
	switch {
	case len(adapters) == 0:
		return Adapter{}, noDriver("the installed drivers found no device")
	case len(names) == 0:
		return Adapter{}, noDriver(strings.Join(refusals, ", "))
	case len(usable) == 0:
		return Adapter{}, fmt.Errorf("no graphics device has %q in its name; there are: %s", prefer, strings.Join(append(names, refusals...), ", "))
	}
	return slices.MaxFunc(usable, func(a, b Adapter) int {
		return preference[a.Properties.DeviceType] - preference[b.Properties.DeviceType]
	}), nil
}

// chooseFamily returns the reason if the adapter will not do.
func (a *Adapter) chooseFamily() (refusal string) {
	if a.Properties.ApiVersion < vk.Version13 {
		return "has only Vulkan " + a.Version()
	}
	const needed = vk.QueueGraphics | vk.QueueCompute
	for i, family := range a.families {
		if family.QueueFlags&needed == needed && family.presents {
			a.Family, a.TimestampBits = uint32(i), family.TimestampValidBits
			return ""
		}
	}
	return "cannot draw to this display"
}

func describe(handle vk.PhysicalDevice, surface vk.SurfaceKHR) Adapter {
	a := Adapter{Handle: handle}
	vk.GetPhysicalDeviceProperties(handle, &a.Properties)
	vk.GetPhysicalDeviceFeatures(handle, &a.Features)
	a.Name = vk.GoString(a.Properties.DeviceName[:])
	if a.Properties.ApiVersion < vk.Version13 {
		return a
	}
	a.FloatControls.SType = vk.StructureTypePhysicalDeviceFloatControlsProperties
	vk.GetPhysicalDeviceProperties2(handle, &vk.PhysicalDeviceProperties2{PNext: unsafe.Pointer(&a.FloatControls)})
	a.extensions = extensionNames(func(count *uint32, items *vk.ExtensionProperties) vk.Result {
		return vk.EnumerateDeviceExtensionProperties(handle, nil, count, items)
	})
	families, _ := vk.Enumerate(func(count *uint32, items *vk.QueueFamilyProperties) vk.Result {
		vk.GetPhysicalDeviceQueueFamilyProperties(handle, count, items)
		return vk.Success
	})
	for i, family := range families {
		a.families = append(a.families, queueFamily{family, surface == 0 || a.presents(uint32(i), surface)})
	}
	return a
}

func (a *Adapter) presents(family uint32, surface vk.SurfaceKHR) bool {
	var supported uint32
	result := vk.GetPhysicalDeviceSurfaceSupportKHR(a.Handle, family, surface, &supported)
	return result == vk.Success && supported != 0 && slices.Contains(a.extensions, swapchainExtension)
}

// Version returns the Vulkan version of the driver, such as 1.3.230.
func (a *Adapter) Version() string {
	v := a.Properties.ApiVersion
	return fmt.Sprintf("%d.%d.%d", v>>22&0x7f, v>>12&0x3ff, v&0xfff)
}

// Software reports whether the driver draws on the CPU.
func (a *Adapter) Software() bool { return a.Properties.DeviceType == vk.PhysicalDeviceTypeCpu }

// LongestSide returns the most pixels along a side of an image that is drawn to, which may be fewer than a texture's.
func (a *Adapter) LongestSide() uint32 {
	limits := &a.Properties.Limits
	return min(limits.MaxImageDimension2D, limits.MaxFramebufferWidth, limits.MaxFramebufferHeight)
}

// Supports reports whether optimally tiled images of a format have all the features.
func (a *Adapter) Supports(format vk.Format, features vk.FormatFeatureFlags) bool {
	var properties vk.FormatProperties
	vk.GetPhysicalDeviceFormatProperties(a.Handle, format, &properties)
	return properties.OptimalTilingFeatures&features == features
}
