package audio_test

import (
	"errors"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/cook"
	"rengine/internal/importer"
	"rengine/internal/testsound"
	"rengine/plugins/audio"
	"rengine/plugins/audio/view"
	"rengine/plugins/physics"
)

const (
	rate = audio.SampleRate
	// frameSamples is how much of each channel is heard in one of a test's frames, which last 10 ms.
	frameSamples = rate / 100
)

// A game plays into the test, from a project of its own.
type game struct {
	testing.TB
	app     *engine.App
	mixer   *audio.Mixer
	output  *audio.Output
	root    string
	folder  *cook.Folder
	log     strings.Builder
	pending []func(*engine.Commands)
}

func start(t testing.TB, config engine.Config, plugins ...engine.Plugin) *game {
	g := &game{TB: t, root: t.TempDir()}
	config.Log = slog.New(slog.NewTextHandler(&g.log, nil))
	g.must(os.Mkdir(filepath.Join(g.root, "assets"), 0o755))
	var err error
	g.folder, err = cook.Open(g.root, config.Log, importer.Cookers()...)
	g.must(err)
	g.app = engine.New(config)
	t.Cleanup(func() { g.must(errors.Join(g.app.Close(), g.folder.Close())) })
	g.app.AddPlugin(asset.Plugin(g.folder), physics.Plugin, view.Plugin)
	g.app.AddPlugin(plugins...)
	g.app.AddSystem(engine.Update, engine.Run(func(_ *engine.Frame, commands *engine.Commands) {
		for _, change := range g.pending {
			change(commands)
		}
		g.pending = nil
	}))
	g.must(g.app.Start())
	asset.From(g.app).SetBlocking(true)
	g.mixer, _ = engine.GetResource[audio.Mixer](g.app)
	g.output = audio.Open(g.app)
	return g
}

var checked = engine.Config{Checked: true}

func (g *game) must(err error) {
	g.Helper()
	if err != nil {
		g.Fatal(err)
	}
}

func (g *game) sound(rate int, channels ...[]float32) asset.Handle[audio.Sound] {
	sound, err := audio.NewSound(rate, channels...)
	g.must(err)
	handle, err := asset.Add(asset.From(g.app), sound)
	g.must(err)
	return handle
}

// tone is a second of sine, which loops if its frequency is whole.
func (g *game) tone(hertz, level float64) asset.Handle[audio.Sound] {
	return g.sound(rate, testsound.Tone(rate, rate, hertz, level))
}

func (g *game) write(name string, data []byte) asset.Handle[audio.Sound] {
	g.must(os.WriteFile(filepath.Join(g.root, name), data, 0o644))
	g.folder.Refresh()
	asset.From(g.app).Flush()
	return asset.Named[audio.Sound](name)
}

func (g *game) spawn(components ...any) engine.Entity {
	entity, err := g.app.World().CreatePresentationEntity()
	g.must(err)
	g.insert(entity, components...)
	return entity
}

func (g *game) insert(entity engine.Entity, components ...any) {
	g.pending = append(g.pending, func(c *engine.Commands) { c.Insert(entity, components...) })
}

func (g *game) destroy(entity engine.Entity) {
	g.pending = append(g.pending, func(c *engine.Commands) { c.Destroy(entity) })
}

// listen runs frames, and returns what is heard in them.
func (g *game) listen(frames int) (left, right []float32) {
	samples := make([]float32, 2*frames*frameSamples)
	for piece := range slices.Chunk(samples, 2*frameSamples) {
		g.must(g.app.Advance(10 * time.Millisecond))
		g.output.Read(piece)
	}
	return testsound.Split(samples)
}

func (g *game) left(frames int) []float32 {
	left, _ := g.listen(frames)
	return left
}

// settled lets every change glide in, and returns the next tenth of a second.
func (g *game) settled() (left, right []float32) {
	g.listen(25)
	return g.listen(10)
}

func (g *game) wantLevel(what string, hertz, want float64) {
	g.Helper()
	left, _ := g.settled()
	level, _ := testsound.Fit(left, rate, hertz)
	g.near(what, level, want, 0.02*want+1e-4)
}

func (g *game) near(what string, got, want, tolerance float64) {
	g.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		g.Errorf("%s is %.5g, want %.5g", what, got, want)
	}
}

func at(x, y, z float32) engine.ViewTransform {
	return engine.ViewTransform{Position: fmath.V3(x, y, z)}
}
