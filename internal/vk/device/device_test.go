package device

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rengine/internal/testenv"
	"rengine/internal/vk"
)

func open(t *testing.T, options Options) *Device {
	t.Helper()
	d, err := Open(options)
	if errors.Is(err, ErrNoDriver) {
		testenv.Missing(t, "a Vulkan driver")
	}
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestNoDriverNamesTheInstallCommand(t *testing.T) {
	t.Setenv("VK_ICD_FILENAMES", t.TempDir()+"/none.json")
	_, err := Open(Options{})
	if !errors.Is(err, ErrNoDriver) || !strings.Contains(err.Error(), "apt install") {
		t.Fatalf("got %v", err)
	}
}

func TestValidationCatchesALeakAndFailsClose(t *testing.T) {
	d := open(t, Options{Validate: true})
	if _, err := d.NewBuffer(16, vk.BufferUsageTransferSrc, Upload); err != nil {
		t.Fatal(err)
	}
	if err := d.Close(); err == nil || !strings.Contains(err.Error(), "has not been destroyed") {
		t.Fatalf("got %v, want a report of the leaked buffer", err)
	}
}

func TestBuffersShareABlockThatIsFreedWithTheLast(t *testing.T) {
	d := open(t, Options{Validate: true})
	var buffers []*Buffer
	for i := range 500 {
		b, err := d.NewBuffer(1000, vk.BufferUsageUniformBuffer, Upload)
		if err != nil {
			t.Fatal(err)
		}
		copy(b.Data, bytes.Repeat([]byte{byte(i)}, 1000))
		buffers = append(buffers, b)
	}
	if _, blocks := d.Memory(); blocks != 1 {
		t.Errorf("500 small buffers took %d blocks", blocks)
	}
	for i, b := range buffers {
		if bytes.Count(b.Data, []byte{byte(i)}) != 1000 {
			t.Errorf("buffer %d was overwritten", i)
		}
		b.Destroy()
	}
	if used, blocks := d.Memory(); used != 0 || blocks != 0 {
		t.Errorf("%d bytes in %d blocks remain", used, blocks)
	}
	if err := d.Close(); err != nil {
		t.Fatal(err)
	}
}

func TestPipelineCacheIsSavedAndADamagedOneReplaced(t *testing.T) {
	options := Options{CacheFolder: t.TempDir()}
	for range 2 {
		d := open(t, options)
		if err := d.Close(); err != nil {
			t.Fatal(err)
		}
		file, err := os.ReadFile(d.cacheFile)
		if err != nil || unsealCache(file) == nil {
			t.Fatalf("no whole cache was saved: %v", err)
		}
		file[len(file)-1]++
		if unsealCache(file) != nil {
			t.Fatal("a damaged cache passed the check")
		}
		if err := os.WriteFile(d.cacheFile, file, 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func FuzzUnsealCache(f *testing.F) {
	f.Add(sealCache([]byte("data")))
	f.Fuzz(func(t *testing.T, file []byte) {
		if data := unsealCache(file); data != nil && !bytes.Equal(sealCache(data), file) {
			t.Fatal("accepted a file that sealCache would not write")
		}
	})
}

func TestSpansNeverOverlapAndAllComeBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const size = 4096
		free := freeList{{0, size}}
		var taken []span
		for range 100 {
			if len(taken) > 0 && rapid.Bool().Draw(t, "give") {
				i := rapid.IntRange(0, len(taken)-1).Draw(t, "which")
				free.give(taken[i])
				taken = append(taken[:i], taken[i+1:]...)
				continue
			}
			alignment := uint64(1) << rapid.IntRange(0, 8).Draw(t, "alignment")
			s, ok := free.take(rapid.Uint64Range(1, 600).Draw(t, "size"), alignment)
			if !ok {
				continue
			}
			for _, other := range taken {
				if s.offset < other.offset+other.size && other.offset < s.offset+s.size {
					t.Fatalf("%v overlaps %v", s, other)
				}
			}
			if s.offset%alignment != 0 || s.offset+s.size > size {
				t.Fatalf("%v is misplaced", s)
			}
			taken = append(taken, s)
		}
		for _, s := range taken {
			free.give(s)
		}
		if len(free) != 1 || free[0] != (span{0, size}) {
			t.Fatalf("free list is %v", free)
		}
	})
}

func TestValidationCatchesAMissingBarrier(t *testing.T) {
	d := open(t, Options{Validate: true})
	buffer, err := d.NewBuffer(32, vk.BufferUsageTransferSrc|vk.BufferUsageTransferDst, GPUOnly)
	if err != nil {
		t.Fatal(err)
	}
	var pool vk.CommandPool
	var commands vk.CommandBuffer
	if result := min(
		vk.CreateCommandPool(d.handle, &vk.CommandPoolCreateInfo{QueueFamilyIndex: d.adapter.Family}, &pool),
		vk.AllocateCommandBuffers(d.handle, &vk.CommandBufferAllocateInfo{CommandPool: pool, CommandBufferCount: 1}, &commands),
		vk.BeginCommandBuffer(commands, &vk.CommandBufferBeginInfo{}),
	); result != vk.Success {
		t.Fatal(result)
	}
	for range 2 {
		vk.CmdCopyBuffer(commands, buffer.Handle, buffer.Handle, 1, &vk.BufferCopy{DstOffset: 16, Size: 16})
	}
	vk.DestroyCommandPool(d.handle, pool)
	buffer.Destroy()
	if err := d.Close(); err == nil || !strings.Contains(err.Error(), "WRITE_AFTER_WRITE") {
		t.Fatalf("got %v, want a report of the hazard", err)
	}
}
