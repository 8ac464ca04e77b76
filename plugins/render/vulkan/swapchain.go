package vulkan

import (
	"errors"
	"math"
	"slices"
	"time"

	"rengine/internal/vk"
	"rengine/internal/vk/device"
	"rengine/plugins/render"
)

// acquireTimeout lets the game go on while a compositor holds back a hidden window's images.
const acquireTimeout = 100 * time.Millisecond

// A swapchain is a window's images. It is remade whenever it stops fitting the window.
type swapchain struct {
	device *device.Device
	handle vk.SwapchainKHR
	images []*target
	drawn  []vk.Semaphore // one for each image, since presenting gives no fence
	size   vk.Extent2D    // of its images
	stale  bool
	suited bool // it has once been presented without being called suboptimal
	index  uint32
}

// acquire returns the next image, or nil if the window cannot show one now.
func (s *swapchain) acquire(size vk.Extent2D, acquired vk.Semaphore) *target {
	if (s.stale || size != s.size) && !s.remake(size) {
		return nil
	}
	result := vk.AcquireNextImageKHR(s.device.Handle(), s.handle, uint64(acquireTimeout), acquired, 0, &s.index)
	if !s.accept(result) || result == vk.Timeout || result == vk.NotReady {
		return nil
	}
	image := s.images[s.index]
	image.last = asAcquired
	return image
}

func (s *swapchain) present() {
	s.presented(s.device.Present(&vk.PresentInfoKHR{
		WaitSemaphoreCount: 1, PWaitSemaphores: &s.drawn[s.index], SwapchainCount: 1, PSwapchains: &s.handle, PImageIndices: &s.index,
	}))
}

func (s *swapchain) presented(result vk.Result) {
	s.accept(result)
	s.suited = s.suited || result == vk.Success
}

// accept puts up with a swapchain that was suboptimal from the start, as on a
// turned display: another would be the same, and each costs a wait for the device.
func (s *swapchain) accept(result vk.Result) bool {
	s.stale = s.stale || result == vk.SuboptimalKHR && s.suited || result == vk.ErrorOutOfDateKHR
	if result == vk.ErrorOutOfDateKHR {
		return false
	}
	checkResult(result, "showing a frame")
	return true
}

func (s *swapchain) remake(size vk.Extent2D) bool {
	var can vk.SurfaceCapabilitiesKHR
	checkResult(vk.GetPhysicalDeviceSurfaceCapabilitiesKHR(s.device.Adapter().Handle, s.device.Surface(), &can), "measuring the window")
	info := describeSwapchain(&can, size)
	if info.ImageExtent.Width == 0 || info.ImageExtent.Height == 0 {
		return false
	}
	// While a window is being resized, its surface may be ahead of the size that it last reported.
	if !s.stale && info.ImageExtent == s.size {
		return true
	}
	info.Surface, info.OldSwapchain, info.ImageFormat = s.device.Surface(), s.handle, must(chooseFormat(s.formats()))
	check(s.device.WaitIdle())
	var handle vk.SwapchainKHR
	result := vk.CreateSwapchainKHR(s.device.Handle(), &info, &handle)
	s.destroy()
	if s.stale = true; !s.accept(result) {
		return false
	}
	s.handle, s.size, s.stale = handle, info.ImageExtent, false
	images, result := vk.Enumerate(func(count *uint32, items *vk.Image) vk.Result {
		return vk.GetSwapchainImagesKHR(s.device.Handle(), handle, count, items)
	})
	checkResult(result, "listing the window's images")
	spec := device.ImageSpec{Width: info.ImageExtent.Width, Height: info.ImageExtent.Height, Format: info.ImageFormat, Usage: info.ImageUsage}
	for _, image := range images {
		s.images = append(s.images, &target{Image: must(s.device.BorrowImage(image, spec))})
		s.drawn = append(s.drawn, newSemaphore(s.device))
	}
	return true
}

func describeSwapchain(can *vk.SurfaceCapabilitiesKHR, size vk.Extent2D) vk.SwapchainCreateInfoKHR {
	info := vk.SwapchainCreateInfoKHR{
		MinImageCount: max(can.MinImageCount, framesInFlight+1), ImageExtent: can.CurrentExtent, ImageArrayLayers: 1,
		ImageUsage: vk.ImageUsageColorAttachment, PreTransform: can.CurrentTransform, PresentMode: vk.PresentModeFifoKHR, Clipped: 1,
		CompositeAlpha: can.SupportedCompositeAlpha & -can.SupportedCompositeAlpha, // the lowest bit: opaque if it is there
	}
	// Asking for the display's own transform would be a promise to draw turned.
	if can.SupportedTransforms&vk.SurfaceTransformIdentityKHR != 0 {
		info.PreTransform = vk.SurfaceTransformIdentityKHR
	}
	if can.MaxImageCount > 0 {
		info.MinImageCount = min(info.MinImageCount, can.MaxImageCount)
	}
	if can.CurrentExtent.Width == math.MaxUint32 { // the window takes its size from us
		info.ImageExtent.Width = min(max(size.Width, can.MinImageExtent.Width), can.MaxImageExtent.Width)
		info.ImageExtent.Height = min(max(size.Height, can.MinImageExtent.Height), can.MaxImageExtent.Height)
	}
	return info
}

func (s *swapchain) formats() []vk.SurfaceFormatKHR {
	offered, result := vk.Enumerate(func(count *uint32, items *vk.SurfaceFormatKHR) vk.Result {
		return vk.GetPhysicalDeviceSurfaceFormatsKHR(s.device.Adapter().Handle, s.device.Surface(), count, items)
	})
	checkResult(result, "listing the window's formats")
	return offered
}

// chooseFormat takes one that stores what it is given: the shaders encode sRGB themselves.
func chooseFormat(offered []vk.SurfaceFormatKHR) (vk.Format, error) {
	for _, format := range []vk.Format{
		vk.FormatB8G8R8A8Unorm, vk.FormatR8G8B8A8Unorm, vk.FormatA2B10G10R10UnormPACK32,
		vk.FormatA2R10G10B10UnormPACK32, // last, as the only one that a driver need not be able to blend into
	} {
		if slices.Contains(offered, vk.SurfaceFormatKHR{Format: format, ColorSpace: vk.ColorSpaceSrgbNonlinearKHR}) {
			return format, nil
		}
	}
	return 0, errors.New("the display has no 24-bit or 30-bit colour")
}

func (s *swapchain) destroy() {
	for _, image := range s.images {
		image.Destroy()
	}
	for _, semaphore := range s.drawn {
		vk.DestroySemaphore(s.device.Handle(), semaphore)
	}
	if s.handle != 0 {
		vk.DestroySwapchainKHR(s.device.Handle(), s.handle)
	}
	s.handle, s.images, s.drawn, s.suited = 0, nil, nil, false
}

// present draws the world into a window of a size.
func (r *renderer) present(s *swapchain, size vk.Extent2D, settings render.Settings) (err error) {
	defer catch(&err)
	f := r.nextFrame()
	if output := s.acquire(size, f.acquired); output != nil {
		r.record(output, settings)
		output.become(f.commands, asPresented)
		f.submit(s.drawn[s.index])
		s.present()
	}
	return nil
}
