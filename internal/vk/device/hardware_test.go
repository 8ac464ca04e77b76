package device

// The tables here are modelled on what each maker's drivers report. None was read from a real device.

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"rengine/internal/vk"
)

func TestMemoryIsChosenWellOnEachKindOfDevice(t *testing.T) {
	const (
		local    = vk.MemoryPropertyDeviceLocal
		visible  = vk.MemoryPropertyHostVisible
		mapped   = visible | vk.MemoryPropertyHostCoherent
		cached   = vk.MemoryPropertyHostCached
		uncached = vk.MemoryPropertyFlags(0xc0) // AMD's, which may not be allocated without a feature
	)
	type flags = []vk.MemoryPropertyFlags
	for _, c := range []struct {
		what                      string
		types                     flags
		gpuOnly, upload, download []uint32 // best first
	}{
		{"NVIDIA", flags{0, local, mapped, mapped | cached, local | mapped}, []uint32{1, 4, 0, 2, 3}, []uint32{2, 3, 4}, []uint32{3, 2, 4}},
		{"AMD", flags{local, mapped, local | mapped, mapped | cached, local | uncached, mapped | uncached}, []uint32{0, 2, 1, 3}, []uint32{1, 2, 3}, []uint32{3, 1, 2}},
		{"Intel", flags{local, local | mapped, local | mapped | cached, local | vk.MemoryPropertyProtected}, []uint32{0, 1, 2}, []uint32{1, 2}, []uint32{2, 1}},
		{"Intel with no shared cache", flags{local | visible | cached, local | mapped}, []uint32{0, 1}, []uint32{1}, []uint32{1}},
		{"a tiler", flags{local | vk.MemoryPropertyLazilyAllocated, local, local | mapped | cached}, []uint32{1, 2}, []uint32{2}, []uint32{2}},
	} {
		properties := vk.PhysicalDeviceMemoryProperties{MemoryTypeCount: uint32(len(c.types))}
		for i, flags := range c.types {
			properties.MemoryTypes[i].PropertyFlags = flags
		}
		for access, want := range map[Access][]uint32{GPUOnly: c.gpuOnly, Upload: c.upload, Download: c.download} {
			if got := memoryTypes(&properties, ^uint32(0), access); !slices.Equal(got, want) {
				t.Errorf("%s, access %d: got types %v, want %v", c.what, access, got, want)
			}
			if got := memoryTypes(&properties, ^(uint32(1) << want[0]), access); !slices.Equal(got, want[1:]) {
				t.Errorf("%s, access %d, for a resource that cannot have type %d: got %v", c.what, access, want[0], got)
			}
		}
	}
}

func TestTheFastestDeviceThatCanShowTheWindowIsChosen(t *testing.T) {
	const all = vk.QueueGraphics | vk.QueueCompute | vk.QueueTransfer
	family := func(flags vk.QueueFlags, presents bool) queueFamily {
		return queueFamily{vk.QueueFamilyProperties{QueueFlags: flags}, presents}
	}
	adapter := func(name string, kind vk.PhysicalDeviceType, families ...queueFamily) Adapter {
		return Adapter{Name: name, Properties: vk.PhysicalDeviceProperties{ApiVersion: vk.Version13, DeviceType: kind}, families: families}
	}
	software := adapter("llvmpipe", vk.PhysicalDeviceTypeCpu, family(all, true))
	intel := adapter("Intel", vk.PhysicalDeviceTypeIntegratedGpu, family(all, true))
	nvidia := adapter("NVIDIA", vk.PhysicalDeviceTypeDiscreteGpu, family(all, true), family(vk.QueueTransfer, false), family(vk.QueueCompute, true))
	amd := adapter("AMD", vk.PhysicalDeviceTypeDiscreteGpu, family(vk.QueueCompute, true), family(all, true))
	unplugged := adapter("Tesla", vk.PhysicalDeviceTypeDiscreteGpu, family(all, false))
	old := nvidia
	old.Properties.ApiVersion = 1<<22 | 2<<12 | 175
	for _, c := range []struct {
		adapters     []Adapter
		prefer, want string
		family       uint32
		refusal      string
	}{
		{[]Adapter{software, intel, nvidia}, "", "NVIDIA", 0, ""},
		{[]Adapter{software, intel, nvidia}, "intel", "Intel", 0, ""},
		{[]Adapter{amd, nvidia}, "", "AMD", 1, ""},
		{[]Adapter{software, unplugged, intel}, "", "Intel", 0, ""},
		{[]Adapter{old, software}, "", "llvmpipe", 0, ""},
		{[]Adapter{old, unplugged}, "", "", 0, "NVIDIA has only Vulkan 1.2.175, Tesla cannot draw to this display"},
		{[]Adapter{old, intel}, "nvidia", "", 0, "there are: Intel, NVIDIA has only Vulkan 1.2.175"},
	} {
		got, err := bestAdapter(c.adapters, c.prefer)
		if got.Name != c.want || got.Family != c.family || !strings.Contains(fmt.Sprint(err), c.refusal) {
			t.Errorf("got family %d of %q and the error %v; want %d of %q, or %q", got.Family, got.Name, err, c.family, c.want, c.refusal)
		}
	}
}

func TestNoHeapIsAskedForMoreThanItHolds(t *testing.T) {
	d := open(t, Options{})
	defer d.Close()
	for i := range d.memory.properties.MemoryHeaps {
		d.memory.properties.MemoryHeaps[i].Size = blockSize
	}
	if _, err := d.NewBuffer(2*blockSize, vk.BufferUsageStorageBuffer, GPUOnly); !strings.Contains(fmt.Sprint(err), "out of memory") {
		t.Errorf("got %v", err)
	}
}
