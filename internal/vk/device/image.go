package device

import "rengine/internal/vk"

// An ImageSpec describes a 2D image. Zero levels, layers and samples mean one.
type ImageSpec struct {
	Width, Height  uint32
	Format         vk.Format
	Usage          vk.ImageUsageFlags
	Levels, Layers uint32
	Samples        vk.SampleCountFlags
	Cube           bool
}

// An Image is a Vulkan image with a view of all of it.
type Image struct {
	ImageSpec
	Handle vk.Image
	View   vk.ImageView
	device *Device
	memory allocation
	parts  map[[2]uint32]vk.ImageView
}

// NewImage creates an image in device memory.
func (d *Device) NewImage(spec ImageSpec) (*Image, error) {
	image := d.describeImage(spec)
	info := vk.ImageCreateInfo{
		ImageType: vk.ImageType2D, Format: spec.Format, Usage: spec.Usage,
		Extent:    vk.Extent3D{Width: spec.Width, Height: spec.Height, Depth: 1},
		MipLevels: image.Levels, ArrayLayers: image.Layers, Samples: image.Samples,
	}
	if spec.Cube {
		info.Flags = vk.ImageCreateCubeCompatible
	}
	if err := Check(vk.CreateImage(d.handle, &info, &image.Handle), "creating an image"); err != nil {
		return nil, err
	}
	var needs vk.MemoryRequirements
	vk.GetImageMemoryRequirements(d.handle, image.Handle, &needs)
	var err error
	if image.memory, err = d.memory.allocate(needs, GPUOnly, true); err != nil {
		vk.DestroyImage(d.handle, image.Handle)
		return nil, err
	}
	err = Check(vk.BindImageMemory(d.handle, image.Handle, image.memory.block.memory, image.memory.offset), "binding an image")
	if err == nil {
		image.View, err = image.newView(image.viewType(), image.Range())
	}
	if err != nil {
		image.Destroy()
		return nil, err
	}
	return image, nil
}

// BorrowImage wraps an image that a swapchain owns.
func (d *Device) BorrowImage(handle vk.Image, spec ImageSpec) (*Image, error) {
	image := d.describeImage(spec)
	image.Handle = handle
	var err error
	image.View, err = image.newView(vk.ImageViewType2D, image.Range())
	return image, err
}

func (d *Device) describeImage(spec ImageSpec) *Image {
	spec.Levels, spec.Layers, spec.Samples = max(spec.Levels, 1), max(spec.Layers, 1), max(spec.Samples, 1)
	return &Image{ImageSpec: spec, device: d}
}

func (i *Image) viewType() vk.ImageViewType {
	if i.Cube {
		return vk.ImageViewTypeCube
	}
	return vk.ImageViewType2D
}

// Range covers the whole image.
func (i *Image) Range() vk.ImageSubresourceRange {
	aspect := vk.ImageAspectColor
	if i.Usage&vk.ImageUsageDepthStencilAttachment != 0 {
		aspect = vk.ImageAspectDepth
	}
	return vk.ImageSubresourceRange{AspectMask: aspect, LevelCount: i.Levels, LayerCount: i.Layers}
}

// Part returns a view of one level of one layer, which lasts as long as the image.
func (i *Image) Part(level, layer uint32) (vk.ImageView, error) {
	if i.Levels == 1 && i.Layers == 1 {
		return i.View, nil
	}
	key := [2]uint32{level, layer}
	if view, ok := i.parts[key]; ok {
		return view, nil
	}
	part := i.Range()
	part.BaseMipLevel, part.LevelCount, part.BaseArrayLayer, part.LayerCount = level, 1, layer, 1
	view, err := i.newView(vk.ImageViewType2D, part)
	if err != nil {
		return 0, err
	}
	if i.parts == nil {
		i.parts = map[[2]uint32]vk.ImageView{}
	}
	i.parts[key] = view
	return view, nil
}

func (i *Image) newView(kind vk.ImageViewType, part vk.ImageSubresourceRange) (vk.ImageView, error) {
	var view vk.ImageView
	info := vk.ImageViewCreateInfo{Image: i.Handle, ViewType: kind, Format: i.Format, SubresourceRange: part}
	result := vk.CreateImageView(i.device.handle, &info, &view)
	return view, Check(result, "creating an image view")
}

// Destroy frees an image that the GPU has finished with. A nil image is fine.
func (i *Image) Destroy() {
	if i == nil {
		return
	}
	for _, view := range i.parts {
		vk.DestroyImageView(i.device.handle, view)
	}
	vk.DestroyImageView(i.device.handle, i.View)
	if i.memory.block != nil {
		vk.DestroyImage(i.device.handle, i.Handle)
		i.device.memory.release(i.memory)
	}
}
