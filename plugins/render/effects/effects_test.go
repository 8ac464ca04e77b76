package effects_test

import (
	"math"
	"slices"
	"testing"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/plugins/render"
	"rengine/plugins/render/effects"
	"rengine/plugins/render/internal/snapshot"
)

// A game has a snapshot and no driver.
type game struct {
	*testing.T
	app      *engine.App
	world    *snapshot.World
	queue    *effects.Queue
	settings *effects.Settings
	pending  []func(*engine.Commands)
}

func start(t *testing.T, config engine.Config) *game {
	g := &game{T: t, app: engine.New(config)}
	t.Cleanup(func() { g.must(g.app.Close()) })
	g.app.Require(render.Plugin)
	g.app.AddSystem(engine.Update, engine.Run(func(_ *engine.Frame, commands *engine.Commands) {
		for _, change := range g.pending {
			change(commands)
		}
		g.pending = nil
	}))
	g.must(g.app.Start())
	g.world, _ = engine.GetResource[snapshot.World](g.app)
	g.queue, _ = engine.GetResource[effects.Queue](g.app)
	g.settings, _ = engine.GetResource[effects.Settings](g.app)
	g.world.Wanted = true
	return g
}

var checked = engine.Config{Checked: true}

func (g *game) must(err error) {
	g.Helper()
	if err != nil {
		g.Fatal(err)
	}
}

func (g *game) spawn(components ...any) ecs.Entity {
	entity, err := g.app.World().CreatePresentationEntity()
	g.must(err)
	g.insert(entity, components...)
	return entity
}

func (g *game) insert(entity ecs.Entity, components ...any) {
	g.pending = append(g.pending, func(c *engine.Commands) { c.Insert(entity, components...) })
}

func (g *game) destroy(entity ecs.Entity) {
	g.pending = append(g.pending, func(c *engine.Commands) { c.Destroy(entity) })
}

// pass runs frames of a sixtieth of a second.
func (g *game) pass(frames int) {
	for range frames {
		g.must(g.app.Draw())
	}
}

func (g *game) particles() []snapshot.Particle {
	if len(g.world.Effects.Clouds) == 0 {
		return nil
	}
	return g.world.Effects.Clouds[0].Particles
}

func (g *game) near(what string, got, want, tolerance float32) {
	g.Helper()
	if !(fmath.Abs(got-want) <= tolerance) {
		g.Errorf("%s is %v, want %v", what, got, want)
	}
}

func (g *game) budget(name string) engine.Budget {
	budgets := g.app.Budgets()
	return budgets[slices.IndexFunc(budgets, func(b engine.Budget) bool { return b.Name == name })]
}

func at(x, y, z float32) engine.ViewTransform {
	return engine.ViewTransform{Position: fmath.V3(x, y, z)}
}

func TestParticlesMoveAsTheClosedFormsSay(t *testing.T) {
	for name, c := range map[string]struct {
		emitter effects.Emitter
		want    fmath.Vec3
	}{
		"thrown":  {effects.Emitter{Speed: 8, Gravity: 1}, fmath.V3(0, 8-9.81/2, 0)},
		"dragged": {effects.Emitter{Speed: 6, Drag: 2}, fmath.V3(0, 3*(1-fmath.Exp(-2)), 0)},
		"blown":   {effects.Emitter{Wind: fmath.V3(4, 0, 0), Drag: 1}, fmath.V3(4*fmath.Exp(-1), 0, 0)},
		"inward":  {effects.Emitter{Speed: -3}, fmath.V3(0, 3, 0)},
		"resting": {effects.Emitter{Gravity: 5, Bounce: 0.1, Floor: 1}, fmath.V3(0, -1, 0)},
	} {
		t.Run(name, func(t *testing.T) {
			g := start(t, checked)
			c.emitter.Count, c.emitter.Life = 1, 2
			g.queue.Burst(c.emitter, fmath.Vec3{}, fmath.Vec3{})
			g.pass(61)
			g.near("the miss after a second", g.particles()[0].Position.Distance(c.want), 0, 0.01)
		})
	}
}

func TestBurstKeepsWithinItsAngles(t *testing.T) {
	g := start(t, checked)
	g.queue.Burst(effects.Emitter{Count: 500, Speed: 1, Hollow: 30, Spread: 50}, fmath.Vec3{}, fmath.V3(3, 0, 0))
	g.pass(30)
	var angles []float32
	for _, p := range g.particles() {
		angles = append(angles, fmath.Degrees(p.Position.AngleTo(fmath.Right())))
	}
	g.near("the least angle", slices.Min(angles), 30, 0.5)
	g.near("the largest angle", slices.Max(angles), 50, 0.5)
}

func TestCurvesAreSpreadOverALife(t *testing.T) {
	g := start(t, checked)
	g.spawn(effects.Emitter{Count: 1, Life: 2, Size: []float32{0, 4, 2}, Color: []fmath.Color{{R: 1, A: 1}, {B: 1}}})
	g.pass(31)
	g.near("the radius a quarter through", g.particles()[0].Radius, 1, 0.01)
	g.pass(60)
	g.near("the radius three quarters through", g.particles()[0].Radius, 1.5, 0.01)
	g.near("the blue then", g.particles()[0].Color.Z, 0.75, 0.01)
	g.pass(31)
	g.near("the count after its life", float32(len(g.particles())), 0, 0)
}

func TestParticlesOutliveTheirEmitterAndHoldWhilePaused(t *testing.T) {
	g := start(t, checked)
	emitter := g.spawn(effects.Emitter{Rate: 90, Life: 1, Speed: 1})
	g.pass(120)
	g.near("the steady count", float32(len(g.particles())), 90, 2)
	g.app.SetPaused(true)
	before := slices.Clone(g.particles())
	if g.pass(10); !slices.Equal(before, g.particles()) {
		t.Error("particles change while the app is paused")
	}
	g.app.SetPaused(false)
	g.destroy(emitter)
	g.pass(30)
	g.near("the count half a life later", float32(len(g.particles())), 45, 2)
}

func TestMovingEmitterLeavesAnEvenLineUnlessLocal(t *testing.T) {
	g := start(t, checked)
	emitter := g.spawn(effects.Emitter{Rate: 600})
	g.pass(1)
	g.insert(emitter, at(5, 0, 0))
	g.pass(1)
	for i, p := range g.particles()[10:] {
		g.near("a place on the way", p.Position.X, 4.75-0.5*float32(i), 0.01)
	}
	g.insert(emitter, at(105, 0, 0), effects.Emitter{Local: true})
	g.pass(1)
	g.near("a carried particle", g.particles()[0].Position.X, 100, 0.01)
}

func TestBudgetRefusesBirthsAndReportsThem(t *testing.T) {
	g := start(t, checked)
	g.settings.Particles = 100
	g.spawn(effects.Emitter{Count: math.MaxInt32})
	g.queue.Burst(effects.Emitter{Count: 70}, fmath.V3(9, 0, 0), fmath.Vec3{})
	g.pass(1)
	if got := g.particles(); len(got) != 100 || got[69].Position.X != 9 {
		t.Errorf("%d particles live, want 100 with all of the burst", len(got))
	}
	if got := g.budget("particles"); got.Used != 70+math.MaxInt32 || got.Limit != 100 {
		t.Errorf("the report is %+v", got)
	}
}

func TestBurstRepeatsOnlyInTheEditor(t *testing.T) {
	for authoring, want := range map[bool]float32{false: 0, true: 5} {
		g := start(t, engine.Config{Authoring: authoring})
		g.spawn(effects.Emitter{Count: 5, Life: 0.1})
		g.pass(20)
		g.near("the count", float32(len(g.particles())), want, 0)
	}
}

func TestOddNumbersGiveFiniteEffects(t *testing.T) {
	for _, odd := range []float32{float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1)), -3, 1e38, 1e-38} {
		g := start(t, checked)
		g.settings.Particles = 50
		all, color := fmath.V3(odd, odd, odd), fmath.Color{R: odd, G: odd, B: odd, A: odd}
		g.spawn(effects.Emitter{
			Rate: odd, Count: 5, Life: odd, Vary: odd, Extent: all, Speed: odd, Spread: odd, Hollow: odd, Gravity: odd, Drag: odd, Wind: all,
			Turbulence: odd, Swirl: odd, Spin: odd, Bounce: odd, Floor: odd, Sprite: 200, Frames: -1, Glow: odd, Stretch: odd,
			Size: slices.Repeat([]float32{odd}, 40), Color: slices.Repeat([]fmath.Color{color}, 40),
		}, effects.Trail{Life: odd, Width: []float32{odd}, Glow: odd}, effects.Decal{Shape: 200, Size: all.XZ(), Depth: odd, Fill: odd, Arc: odd})
		for range 5 {
			g.queue.Shake(odd)
			g.queue.ShakeAt(1, all, odd)
			g.pass(1)
			for _, p := range g.particles() {
				if sum := p.Position.X + p.Position.Y + p.Angle + p.Color.X + p.Streak.Y; !fmath.IsFinite(sum) {
					t.Fatalf("with %v a particle is %+v", odd, p)
				}
			}
			if swing := g.world.Effects.Swings; len(swing) > 0 && !fmath.IsFinite(swing[0].Up) {
				t.Fatalf("with %v the camera swings by %v", odd, swing)
			}
		}
	}
}

func TestTrailIsAsLongAsItsLifeAndBreaksAtALeap(t *testing.T) {
	g := start(t, checked)
	bolt := g.spawn(effects.Trail{Life: 0.5, Width: []float32{0}})
	length := func() (sum float32) {
		for _, r := range g.world.Effects.Ribbons {
			sum += r.Ends[0].Position.Distance(r.Ends[1].Position)
		}
		return sum
	}
	for frame := range 90 {
		g.insert(bolt, at(float32(frame)/10, 0, 0))
		g.pass(1)
	}
	g.near("the length at 6 m/s", length(), 3, 0.01)
	g.insert(bolt, at(100, 0, 0))
	g.pass(1)
	g.near("the length after a leap", length(), 2.9, 0.01)
	g.destroy(bolt)
	g.pass(31)
	g.near("the length after its life", length(), 0, 0)
}

func TestStampsFadeAndTheOldestMakeRoom(t *testing.T) {
	g := start(t, checked)
	g.settings.Stamps = 3
	g.spawn(effects.Decal{Order: -1}, at(-1, 0, 0))
	for x := range 4 {
		g.queue.Stamp(effects.Decal{}, engine.At(fmath.V3(float32(x), 0, 0)), float32(x/3))
	}
	places := func() (xs []float32) {
		for _, decal := range g.world.Effects.Decals {
			xs = append(xs, decal.Center.X)
		}
		return xs
	}
	if g.pass(55); !slices.Equal(places(), []float32{-1, 1, 2, 3}) {
		t.Fatalf("the decals are at %v", places())
	}
	g.near("the opacity with a tenth of its time left", g.world.Effects.Decals[3].Color.W, 0.4, 0.01)
	if g.pass(10); !slices.Equal(places(), []float32{-1, 1, 2}) {
		t.Errorf("later the decals are at %v", places())
	}
}

func TestShakeWeakensWithDistanceAndSparesInsets(t *testing.T) {
	g := start(t, checked)
	g.spawn(render.Camera{}, at(0, 0, 0))
	g.spawn(render.Camera{Order: 1}, at(10, 0, 0))
	g.spawn(render.Camera{Order: 2, Viewport: render.Viewport{Width: 0.2, Height: 0.2}}, at(0, 0, 0))
	g.pass(1)
	g.queue.ShakeAt(1, fmath.Vec3{}, 20)
	g.pass(1)
	swings := g.world.Effects.Swings
	g.near("the swing at half the reach over that at none", swings[1].Up/swings[0].Up, 0.25, 0.001)
	g.near("the inset's swing", swings[2].Up, 0, 0)
	g.settings.Shake = 0
	g.pass(1)
	g.near("the swing with shake turned off", g.world.Effects.Swings[0].Up, 0, 0)
}

func TestSteadyEffectsAllocateNoMoreThanAnEmptyFrame(t *testing.T) {
	g := start(t, engine.Config{Workers: 1})
	g.pass(2)
	empty := testing.AllocsPerRun(20, func() { g.pass(1) })
	g.spawn(effects.Fire(1), effects.Trail{}, effects.Telegraph(1, fmath.RGB(1, 0, 0)))
	sparks := effects.Sparks(1)
	frame := func() {
		g.queue.Burst(sparks, fmath.Vec3{}, fmath.Vec3{})
		g.pass(1)
	}
	for range 200 {
		frame()
	}
	if got := testing.AllocsPerRun(50, frame); got > empty {
		t.Errorf("a frame allocates %v times, and an empty one %v", got, empty)
	}
}
