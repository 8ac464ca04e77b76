package vulkan

import (
	"errors"
	"image"
	"image/color"
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/engine/gpu"
	"rengine/internal/cook"
	"rengine/internal/glsl"
	"rengine/internal/importer"
	"rengine/internal/testenv"
	"rengine/plugins/render"
)

const stageWidth, stageHeight = 256, 144

// A stage is an offscreen game in an empty project. A test on it fails on any validation message.
type stage struct {
	testing.TB
	app     *engine.App
	root    string
	folder  *cook.Folder
	pending []func(*engine.Commands)
	output  *target
}

func newStage(t testing.TB, quality render.Quality, plugins ...engine.Plugin) *stage {
	t.Setenv("RENGINE_VALIDATE", "1")
	return openStage(t, quality, Options{stageWidth, stageHeight}, plugins...)
}

func useSoftwareDriver(t testing.TB) {
	if os.Getenv("RENGINE_GPU") == "" {
		t.Setenv("RENGINE_GPU", "llvmpipe")
	}
	t.Setenv("RENGINE_QUALITY", "")
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
}

func openStage(t testing.TB, quality render.Quality, options Options, plugins ...engine.Plugin) *stage {
	useSoftwareDriver(t)
	s := &stage{TB: t, root: t.TempDir()}
	log := slog.New(slog.NewTextHandler(t.Output(), nil))
	s.must(os.Mkdir(filepath.Join(s.root, "assets"), 0o755))
	var err error
	s.folder, err = cook.Open(s.root, log, append(importer.Cookers(), glsl.Cooker())...)
	s.must(err)
	s.app = engine.New(engine.Config{Workers: 1, Log: log})
	t.Cleanup(func() { s.must(errors.Join(s.app.Close(), s.folder.Close())) })
	s.app.AddPlugin(asset.Plugin(s.folder), Plugin(options))
	s.app.AddPlugin(plugins...)
	s.app.AddSystem(engine.Update, engine.Run(func(_ *engine.Frame, commands *engine.Commands) {
		for _, change := range s.pending {
			change(commands)
		}
		s.pending = nil
	}))
	if err = s.app.Start(); errors.Is(err, gpu.ErrNoDriver) {
		testenv.Missing(t, "a Vulkan driver")
	}
	s.must(err)
	s.setQuality(quality)
	return s
}

func (s *stage) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func resource[T any](s *stage) *T {
	value, _ := engine.GetResource[T](s.app)
	return value
}

func (s *stage) setQuality(quality render.Quality) { resource[render.Settings](s).Quality = quality }

// do changes the world in the next frame.
func (s *stage) do(change func(*engine.Commands)) { s.pending = append(s.pending, change) }

// spawn makes a presentation entity, which gets its components in the next frame.
func (s *stage) spawn(components ...any) engine.Entity {
	entity, err := s.app.World().CreatePresentationEntity()
	s.must(err)
	s.insert(entity, components...)
	return entity
}

func (s *stage) insert(entity engine.Entity, components ...any) {
	s.do(func(commands *engine.Commands) { commands.Insert(entity, components...) })
}

func (s *stage) write(name string, content []byte) {
	s.must(os.WriteFile(filepath.Join(s.root, name), content, 0o644))
	s.folder.Refresh()
}

func (s *stage) shot() *image.RGBA {
	s.Helper()
	picture, err := Screenshot(s.app)
	s.must(err)
	return picture
}

// frame runs a frame and submits it as a window's would be, without waiting.
func (s *stage) frame() { s.record().submit(0) }

func (s *stage) record() *frame {
	s.must(s.app.Draw())
	d := resource[driver](s)
	r := d.renderer
	if s.output == nil {
		s.output = r.newPicture(d.size.X, d.size.Y)
		s.Cleanup(func() { s.must(r.device.WaitIdle()); s.output.Destroy() })
	}
	f := r.nextFrame()
	r.record(s.output, d.settle(*resource[render.Settings](s), 0))
	return f
}

func add[T any](s *stage, value *T) asset.Handle[T] {
	s.Helper()
	handle, err := asset.Add(asset.From(s.app), value)
	s.must(err)
	return handle
}

func at(x, y, z float32) engine.ViewTransform {
	return engine.ViewTransform(engine.At(fmath.V3(x, y, z)))
}

func looking(from, target fmath.Vec3) engine.ViewTransform {
	transform := engine.ViewTransform(engine.At(from))
	transform.LookAt(target)
	return transform
}

// wantCentre checks the middle pixel, give or take dither and rounding.
func (s *stage) wantCentre(what string, rgb uint32) {
	s.Helper()
	want := color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255}
	if got := s.shot().RGBAAt(stageWidth/2, stageHeight/2); difference(got, want) > 2 {
		s.Errorf("%s: the middle pixel is %v, want %v", what, got, want)
	}
}

func difference(a, b color.RGBA) int {
	gap := func(x, y uint8) int { return int(max(x, y) - min(x, y)) }
	return max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B), gap(a.A, b.A))
}

var differing = testenv.Differing
