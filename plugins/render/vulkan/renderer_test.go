package vulkan

import (
	"errors"
	"image"
	"slices"
	"strings"
	"testing"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/engine/gpu"
	"rengine/internal/vk"
	"rengine/plugins/render"
)

func TestOnlyWhatIsInSightIsDrawnAndOnlyWhatChangedIsUploaded(t *testing.T) {
	s := newStage(t, render.Lowest)
	s.spawn(render.Camera{Orthographic: true, Height: 9}, at(0, 0, 4)) // 16 m wide
	stats := resource[render.Stats](s)
	var boxes []engine.Entity
	for _, count := range []int{100, 5000} { // the second outgrows the buffers
		for i := len(boxes); i < count; i++ {
			boxes = append(boxes, s.spawn(flat(uint32(0xc00000+i)), at(float32(i)*3, 0, 0)))
		}
		s.frame()
		if stats.Instances != count || stats.Visible != 3 || stats.Draws != 1 || stats.Triangles != 36 {
			t.Errorf("got %+v, want 3 of %d boxes in one draw", *stats, count)
		}
	}
	if s.frame(); stats.Uploaded != 0 {
		t.Errorf("a still frame uploaded %d bytes", stats.Uploaded)
	}
	s.insert(boxes[70], at(-6, 0, 0))
	s.insert(boxes[4000], flat(0x123456))
	if s.frame(); stats.Uploaded != 2*int(instanceSize) || stats.Visible != 4 {
		t.Errorf("after two changes got %+v", *stats)
	}
	s.wantCentre("the box that was uploaded first", 0xc10000)
}

func TestMemoryComesBackAfterItsFrames(t *testing.T) {
	s := newStage(t, render.Lowest)
	stats := resource[render.Stats](s)
	settled := func() int {
		for range 2 * (idleFrames + framesInFlight + 1) { // a material goes, then its textures
			s.frame()
		}
		return stats.Memory
	}
	s.spawn(render.Shape{})
	before := settled()
	big := texture(s, 512, 512, func(u, v float32) fmath.Color { return fmath.RGB(u, v, 0) })
	textured := s.spawn(render.Shape{Kind: render.SphereShape, Texture: big})
	if with := settled(); with < before+512*512*4 {
		t.Fatalf("memory went from %d to only %d", before, with)
	}
	s.do(func(c *engine.Commands) { c.Destroy(textured) })
	if after := settled(); after != before {
		t.Errorf("memory is %d, and was %d", after, before)
	}
}

func busyScene(s *stage) {
	daylightScene(s)
	s.spawn(render.Model{Asset: armModel(s)}, render.PointLight{}, render.Text{Value: "Score 12\nLives 3"})
	s.app.SetNotice("test", "a notice")
}

func spin(app *engine.App) {
	app.AddSystem(engine.Update, engine.Each2(func(frame *engine.Frame, _ render.Shape, transform *engine.ViewTransform) {
		transform.RotateY(frame.Delta)
	}))
}

func TestASteadyFrameAllocatesNothingAndTimesItsPasses(t *testing.T) {
	s := newStage(t, render.Medium, debugLines, spin)
	busyScene(s)
	for range 4 {
		s.frame()
	}
	if allocations := testing.AllocsPerRun(5, s.frame); allocations != 0 {
		t.Errorf("%v allocations in a frame", allocations)
	}
	var names []string
	for _, pass := range resource[render.Stats](s).Passes {
		if names = append(names, pass.Name); pass.Time <= 0 {
			t.Errorf("the pass %s took %v", pass.Name, pass.Time)
		}
	}
	if want := []string{"shadows", "scene", "bloom", "composite", "canvas"}; !slices.Equal(names, want) {
		t.Errorf("the passes are %q, want %q", names, want)
	}
}

// No software driver can be made to lose its device, so the wait for a frame reports it.
func TestALostDeviceEndsTheGameWithAMessage(t *testing.T) {
	s := newStage(t, render.Lowest)
	t.Cleanup(func() { waitForFences = vk.WaitForFences })
	waitForFences = func(device vk.Device, count uint32, fences *vk.Fence, all uint32, timeout uint64) vk.Result {
		s.must(vk.WaitForFences(device, count, fences, all, timeout).Err("waiting"))
		return vk.ErrorDeviceLost
	}
	if _, err := Screenshot(s.app); !errors.Is(err, gpu.ErrDeviceLost) || !strings.Contains(err.Error(), "start the game again") {
		t.Errorf("got %v", err)
	}
	if err := s.app.Draw(); !errors.Is(err, gpu.ErrDeviceLost) {
		t.Errorf("the next frame gave %v", err)
	}
}

func TestStartNamesWhatIsWrong(t *testing.T) {
	for _, c := range []struct{ variable, value, want string }{
		{"VK_ICD_FILENAMES", "none.json", "apt install libvulkan1 mesa-vulkan-drivers"},
		{"RENGINE_GPU", "Voodoo", `no graphics device has "Voodoo" in its name; there are: `},
		{"RENGINE_QUALITY", "best", "use auto, lowest, low, medium or high"},
	} {
		t.Run(c.variable, func(t *testing.T) {
			t.Setenv(c.variable, c.value)
			app := engine.New(engine.Config{})
			app.AddPlugin(Plugin(Options{}))
			if err := errors.Join(app.Start(), app.Close()); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
}

func TestScatteredChangesGiveThePictureOfAFreshUpload(t *testing.T) {
	const count = 400
	place := func(i int, moved bool) (engine.ViewTransform, render.Shape) {
		if moved && i%5 < 2 {
			return at(float32(i%20)-9.7, float32(i/20)-10, 0), flat(0x00c000)
		}
		return at(float32(i%20)-10, float32(i/20)-10, -1), flat(0xc00000)
	}
	var pictures [2]*image.RGBA
	for version := range pictures {
		s := newStage(t, render.Lowest)
		s.spawn(render.Camera{Orthographic: true, Height: 22}, at(0, 0, 4))
		var boxes []engine.Entity
		for i := range count {
			boxes = append(boxes, s.spawn(place(i, version == 0)))
		}
		s.frame()
		for i, box := range boxes {
			transform, shape := place(i, true)
			s.insert(box, transform, shape)
		}
		pictures[version] = s.shot()
		if sent := resource[render.Stats](s).Uploaded / int(instanceSize); sent != version*count*2/5 || version == 1 && !worthScattering(count/5, sent) {
			t.Errorf("%d instances were sent", sent)
		}
	}
	if wrong := differing(pictures[0], pictures[1], 0); wrong > 0 {
		t.Errorf("%.1f%% of the pixels differ", 100*wrong)
	}
}
