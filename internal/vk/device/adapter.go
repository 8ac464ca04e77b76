package device

import (
	"fmt"
	"slices"
	"strings"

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
	Family        uint32
	TimestampBits uint32 // zero where the queue has no timestamps
	extensions    []string
}

var preference = map[vk.PhysicalDeviceType]int{
	vk.PhysicalDeviceTypeDiscreteGpu: 4, vk.PhysicalDeviceTypeIntegratedGpu: 3,
	vk.PhysicalDeviceTypeVirtualGpu: 2, vk.PhysicalDeviceTypeOther: 1,
}

func (d *Device) chooseAdapter(options Options) error {
	handles, _ := vk.Enumerate(func(count *uint32, items *vk.PhysicalDevice) vk.Result {
		return vk.EnumeratePhysicalDevices(d.instance, count, items)
	})
	var usable []Adapter
	var names, refusals []string
	for _, handle := range handles {
		adapter, refusal := describe(handle, d.surface)
		if refusal != "" {
			refusals = append(refusals, adapter.Name+" "+refusal)
			continue
		}
		names = append(names, adapter.Name)
		if strings.Contains(strings.ToLower(adapter.Name), strings.ToLower(options.Prefer)) {
			usable = append(usable, adapter)
		}
	}
	switch {
	case len(handles) == 0:
		return noDriver("the installed drivers found no device")
	case len(names) == 0:
		return noDriver(strings.Join(refusals, ", "))
	case len(usable) == 0:
		return fmt.Errorf("no graphics device has %q in its name; there are: %s", options.Prefer, strings.Join(names, ", "))
	}
	d.adapter = slices.MaxFunc(usable, func(a, b Adapter) int {
		return preference[a.Properties.DeviceType] - preference[b.Properties.DeviceType]
	})
	return nil
}

// describe returns an adapter, and the reason if it will not do.
func describe(handle vk.PhysicalDevice, surface vk.SurfaceKHR) (a Adapter, refusal string) {
	a.Handle = handle
	vk.GetPhysicalDeviceProperties(handle, &a.Properties)
	vk.GetPhysicalDeviceFeatures(handle, &a.Features)
	a.Name = vk.GoString(a.Properties.DeviceName[:])
	if a.Properties.ApiVersion < vk.Version13 {
		return a, "has only Vulkan " + a.Version()
	}
	a.extensions = extensionNames(func(count *uint32, items *vk.ExtensionProperties) vk.Result {
		return vk.EnumerateDeviceExtensionProperties(handle, nil, count, items)
	})
	families, _ := vk.Enumerate(func(count *uint32, items *vk.QueueFamilyProperties) vk.Result {
		vk.GetPhysicalDeviceQueueFamilyProperties(handle, count, items)
		return vk.Success
	})
	const needed = vk.QueueGraphics | vk.QueueCompute
	for i, family := range families {
		if family.QueueFlags&needed == needed && (surface == 0 || a.presents(uint32(i), surface)) {
			a.Family, a.TimestampBits = uint32(i), family.TimestampValidBits
			return a, ""
		}
	}
	return a, "cannot draw to this display"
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

// Supports reports whether optimally tiled images of a format have all the features.
func (a *Adapter) Supports(format vk.Format, features vk.FormatFeatureFlags) bool {
	var properties vk.FormatProperties
	vk.GetPhysicalDeviceFormatProperties(a.Handle, format, &properties)
	return properties.OptimalTilingFeatures&features == features
}
