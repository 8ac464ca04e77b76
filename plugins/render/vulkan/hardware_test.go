package vulkan

// These tests cover what graphics cards report or demand, and software drivers do not.

import (
	"math"
	"slices"
	"testing"

	"rengine/internal/testenv"
	"rengine/internal/vk"
	"rengine/plugins/render"
)

func TestSwapchainsFitTheirSurface(t *testing.T) {
	window := vk.Extent2D{Width: 5000, Height: 600}
	fixed := describeSwapchain(&vk.SurfaceCapabilitiesKHR{
		MinImageCount: 2, MaxImageCount: 2, CurrentExtent: vk.Extent2D{Width: 640, Height: 480},
		SupportedCompositeAlpha: vk.CompositeAlphaOpaqueKHR | vk.CompositeAlphaInheritKHR,
	}, window)
	if fixed.MinImageCount != 2 || fixed.ImageExtent.Width != 640 || fixed.CompositeAlpha != vk.CompositeAlphaOpaqueKHR {
		t.Errorf("got %+v", fixed)
	}
	free := describeSwapchain(&vk.SurfaceCapabilitiesKHR{
		MinImageCount: 4, CurrentExtent: vk.Extent2D{Width: math.MaxUint32}, MaxImageExtent: vk.Extent2D{Width: 4096, Height: 4096},
		SupportedCompositeAlpha: vk.CompositeAlphaInheritKHR,
	}, window)
	if free.MinImageCount != 4 || free.ImageExtent != (vk.Extent2D{Width: 4096, Height: 600}) || free.CompositeAlpha != vk.CompositeAlphaInheritKHR {
		t.Errorf("got %+v", free)
	}
	turned := describeSwapchain(&vk.SurfaceCapabilitiesKHR{
		CurrentTransform: vk.SurfaceTransformRotate90KHR, SupportedTransforms: vk.SurfaceTransformIdentityKHR | vk.SurfaceTransformRotate90KHR,
	}, window)
	if turned.PreTransform != vk.SurfaceTransformIdentityKHR {
		t.Errorf("a turned display gets the transform %d", turned.PreTransform)
	}
}

func TestASwapchainIsRemadeOnlyIfAnotherCouldBeBetter(t *testing.T) {
	for _, c := range []struct {
		presents []vk.Result
		stale    bool
	}{
		{[]vk.Result{vk.SuboptimalKHR, vk.SuboptimalKHR}, false},
		{[]vk.Result{vk.Success, vk.SuboptimalKHR}, true},
		{[]vk.Result{vk.SuboptimalKHR, vk.ErrorOutOfDateKHR}, true},
	} {
		s := swapchain{suited: true}
		s.destroy() // as before each new one
		for _, result := range c.presents {
			s.presented(result)
		}
		if s.stale != c.stale {
			t.Errorf("after %v, stale is %v", c.presents, s.stale)
		}
	}
}

func TestTheRendererKeepsToTheLeastLimitsOfADriver(t *testing.T) {
	s := newStage(t, render.High)
	r := resource[driver](s).renderer
	for _, stage := range []vk.ShaderStageFlags{vk.ShaderStageVertex, vk.ShaderStageFragment} {
		seen := slices.DeleteFunc(slices.Concat(r.layouts.view.inputs, r.layouts.material.inputs, r.layouts.morphs.inputs), func(in input) bool {
			return in.kind != storageBuffer || in.stages&stage == 0
		})
		if len(seen) > 4 {
			t.Errorf("stage %d has %d storage buffers", stage, len(seen))
		}
	}
	limits := &r.device.Adapter().Properties.Limits
	limits.MaxImageDimension2D, limits.MaxFramebufferWidth, r.preset = 8192, 7680, presets[render.High]
	if width := r.cascadeSide() * uint32(r.preset.cascades); width != 7680 {
		t.Errorf("the shadows are %d wide", width)
	}
}

func TestAWindowGetsAFormatThatDoesNotEncodeAgain(t *testing.T) {
	const hdr10 vk.ColorSpaceKHR = 1000104008
	for _, c := range []struct {
		what    string
		offered []vk.SurfaceFormatKHR
		want    vk.Format
	}{
		{"sRGB first", []vk.SurfaceFormatKHR{{Format: vk.FormatB8G8R8A8Srgb}, {Format: vk.FormatB8G8R8A8Unorm}}, vk.FormatB8G8R8A8Unorm},
		{"a 30-bit desktop", []vk.SurfaceFormatKHR{{Format: vk.FormatA2R10G10B10UnormPACK32}}, vk.FormatA2R10G10B10UnormPACK32},
		{"both 30-bit orders", []vk.SurfaceFormatKHR{
			{Format: vk.FormatA2R10G10B10UnormPACK32}, {Format: vk.FormatA2B10G10R10UnormPACK32},
		}, vk.FormatA2B10G10R10UnormPACK32},
		{"an HDR display", []vk.SurfaceFormatKHR{
			{Format: vk.FormatR16G16B16A16Sfloat}, {Format: vk.FormatB8G8R8A8Unorm, ColorSpace: hdr10}, {Format: vk.FormatR8G8B8A8Unorm},
		}, vk.FormatR8G8B8A8Unorm},
		{"a 16-bit desktop", []vk.SurfaceFormatKHR{{Format: vk.FormatR5G6B5UnormPACK16}}, vk.FormatUndefined},
	} {
		if got, err := chooseFormat(c.offered); got != c.want || (err != nil) != (c.want == vk.FormatUndefined) {
			t.Errorf("%s: got %d, %v; want %d", c.what, got, err, c.want)
		}
	}
}

func TestPointsKeepTheirSizeWhereOnlyDepthIsDrawn(t *testing.T) {
	points := batch{mesh: &mesh{topology: vk.PrimitiveTopologyPointList}, features: isPoints | isUnlit}
	if !points.variant(depthOnly).features.has(isPoints) {
		t.Error("the shader leaves the size of a point undefined")
	}
}

// A card gets anisotropy and the light loop with no lights, and may want buffers 256 bytes apart.
func TestTheChoicesMadeForAGraphicsCardDrawTheSamePicture(t *testing.T) {
	s := newStage(t, render.High)
	r := resource[driver](s).renderer
	r.device.Adapter().Properties.DeviceType = vk.PhysicalDeviceTypeDiscreteGpu
	for i := range r.frames {
		r.frames[i].staging.alignment, r.frames[i].data.alignment = 256, 256
	}
	daylightScene(s)
	testenv.Golden(t, "daylight-high", s.shot(), false, 6, 0.002)
	if len(r.world.Lights) > 0 || !r.features.has(hasLights) {
		t.Error("the light loop did not run idle")
	}
}
