// Package gpu owns a game's one Vulkan device, which rendering and compute share.
// It needs cgo, and opens the Vulkan loader only when a device is first asked for.
//
// Two environment variables apply to every device. RENGINE_GPU picks the device
// with that text in its name. RENGINE_VALIDATE=1 turns on Vulkan's validation
// layer, synchronisation included: each message is logged as an error that
// starts "vulkan validation:", and Close then fails.
package gpu

import (
	"log/slog"
	"os"
	"path/filepath"

	"rengine/internal/vk/device"
)

var (
	// ErrNoDriver is wrapped by the error of a machine without Vulkan 1.3, which says how to install it.
	ErrNoDriver = device.ErrNoDriver
	// ErrDeviceLost is wrapped by the errors that follow a driver's crash or reset.
	ErrDeviceLost = device.ErrLost
)

// Device is an open Vulkan 1.3 device.
type Device device.Device

// Surface is a window as Vulkan sees it. A window driver registers one as a presentation resource.
type Surface struct {
	// Extensions are the instance extensions that Create needs.
	Extensions []string
	// Create returns a VkSurfaceKHR for a VkInstance. The device destroys it.
	Create func(instance uint64) (surface uint64, err error)
	// Size returns the window's size in pixels, or zero while it is minimised.
	Size func() (width, height int)
}

// Options choose a device. The zero value takes the fastest, for use offscreen.
type Options struct {
	// Surface is the window that the device must be able to draw to.
	Surface Surface
	// Log receives validation messages; nil means slog.Default().
	Log *slog.Logger
}

// Open returns a device of the caller's own. In a game, use [From].
func Open(options Options) (*Device, error) {
	validate := os.Getenv("RENGINE_VALIDATE")
	settings := device.Options{
		Extensions: options.Surface.Extensions, CreateSurface: options.Surface.Create, Log: options.Log,
		Validate: validate != "" && validate != "0", Prefer: os.Getenv("RENGINE_GPU"),
	}
	if settings.Log == nil {
		settings.Log = slog.Default()
	}
	if folder, err := os.UserCacheDir(); err == nil {
		settings.CacheFolder = filepath.Join(folder, "rengine", "pipelines")
	}
	opened, err := device.Open(settings)
	return (*Device)(opened), err
}

func (d *Device) core() *device.Device { return (*device.Device)(d) }

// Name returns the driver's name for the device.
func (d *Device) Name() string { return d.core().Adapter().Name }

// Software reports whether the driver draws on the CPU.
func (d *Device) Software() bool { return d.core().Adapter().Software() }

// Close destroys a device from Open. It fails if there was any validation message.
func (d *Device) Close() error { return d.core().Close() }
