package gpu_test

import (
	"testing"

	"github.com/ebitengine/purego"

	"rengine/engine"
	"rengine/engine/enginetest"
	"rengine/engine/gpu"
	"rengine/internal/testenv"
)

func TestAPluginWithItsOwnBindingSubmitsToTheSharedDevice(t *testing.T) {
	testenv.UseVulkanDriver(t, 0)
	var device *gpu.Device
	enginetest.Start(t, enginetest.Config{}, gpu.Plugin, func(app *engine.App) {
		app.OnStart(func() (err error) {
			device, err = gpu.From(app)
			return err
		})
	})
	loader, err := purego.Dlopen("libvulkan.so.1", purego.RTLD_NOW)
	if err != nil {
		t.Fatal(err)
	}
	type fenceInfo struct{ kind, _, _ uint64 } // with no pNext and no flags
	var (
		createFence  func(device uint64, info *fenceInfo, allocator uintptr, fence *uint64) int32
		submit       func(queue uint64, count uint32, batches uintptr, fence uint64) int32
		wait         func(device uint64, count uint32, fences *uint64, all uint32, nanoseconds uint64) int32
		destroyFence func(device, fence uint64, allocator uintptr)
	)
	for name, function := range map[string]any{"vkCreateFence": &createFence, "vkQueueSubmit": &submit, "vkWaitForFences": &wait, "vkDestroyFence": &destroyFence} {
		purego.RegisterLibFunc(function, loader, name)
	}

	const fenceCreateInfo, timedOut = 8, 2
	var fence uint64
	handle := device.Handles().Device
	if result := createFence(handle, &fenceInfo{kind: fenceCreateInfo}, 0, &fence); result != 0 {
		t.Fatalf("making a fence gave %d", result)
	}
	defer destroyFence(handle, fence, 0)
	before := wait(handle, 1, &fence, 1, 0)
	device.WithQueue(func(queue uint64) { submit(queue, 0, 0, fence) })
	if after := wait(handle, 1, &fence, 1, 60e9); before != timedOut || after != 0 {
		t.Errorf("waiting gave %d before the work, and %d after it", before, after)
	}
}
