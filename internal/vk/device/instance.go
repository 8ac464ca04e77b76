package device

import (
	"errors"
	"slices"
	"unsafe"

	"rengine/internal/vk"
)

const (
	validationLayer = "VK_LAYER_KHRONOS_validation"
	// maxMessages bounds what is kept of a mistake that recurs in every frame. All are logged.
	maxMessages = 1000
)

func (d *Device) createInstance(options Options) error {
	info := vk.InstanceCreateInfo{
		PApplicationInfo: &vk.ApplicationInfo{PEngineName: vk.CString("rengine"), ApiVersion: vk.Version13},
	}
	extensions := slices.Clone(options.Extensions)
	available := extensionNames(func(count *uint32, items *vk.ExtensionProperties) vk.Result {
		return vk.EnumerateInstanceExtensionProperties(nil, count, items)
	})
	if slices.Contains(available, "VK_KHR_portability_enumeration") {
		extensions = append(extensions, "VK_KHR_portability_enumeration")
		info.Flags = vk.InstanceCreateEnumeratePortabilityKHR
	}
	if options.Validate {
		if !hasLayer(validationLayer) {
			return errors.New("validation was asked for, but its layer is missing; install it: sudo apt install vulkan-validationlayers")
		}
		extensions = append(extensions, "VK_EXT_debug_utils", "VK_EXT_validation_features")
		info.EnabledLayerCount, info.PpEnabledLayerNames = vk.CStrings([]string{validationLayer})
		synchronisation := vk.ValidationFeatureEnableSynchronizationValidationEXT
		info.PNext = unsafe.Pointer(&vk.ValidationFeaturesEXT{
			SType:                         vk.StructureTypeValidationFeaturesEXT,
			EnabledValidationFeatureCount: 1, PEnabledValidationFeatures: &synchronisation,
		})
	}
	info.EnabledExtensionCount, info.PpEnabledExtensionNames = vk.CStrings(extensions)
	result := vk.CreateInstance(&info, &d.instance)
	if result == vk.ErrorIncompatibleDriver {
		return noDriver("the Vulkan loader found no driver")
	}
	err := Check(result, "starting Vulkan")
	if err == nil && options.Validate {
		d.messenger, err = vk.NewMessenger(d.instance)
	}
	return err
}

func hasLayer(name string) bool {
	layers, _ := vk.Enumerate(vk.EnumerateInstanceLayerProperties)
	return slices.ContainsFunc(layers, func(l vk.LayerProperties) bool { return vk.GoString(l.LayerName[:]) == name })
}

func extensionNames(call func(*uint32, *vk.ExtensionProperties) vk.Result) []string {
	extensions, _ := vk.Enumerate(call)
	names := make([]string, len(extensions))
	for i := range extensions {
		names[i] = vk.GoString(extensions[i].ExtensionName[:])
	}
	return names
}

func (d *Device) collectMessages() {
	if d.messenger == nil {
		return
	}
	d.messageLock.Lock()
	defer d.messageLock.Unlock()
	for _, message := range d.messenger.Take() {
		if d.log != nil {
			d.log.Error("vulkan validation: " + message)
		}
		if len(d.messages) < maxMessages {
			d.messages = append(d.messages, message)
		}
	}
}

// Messages returns what validation has reported so far.
func (d *Device) Messages() []string {
	d.collectMessages()
	d.messageLock.Lock()
	defer d.messageLock.Unlock()
	return slices.Clone(d.messages)
}
