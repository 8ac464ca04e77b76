package gpu

import (
	"strings"
	"testing"
	"time"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/internal/swarm"
	"rengine/plugins/physics"
)

// Slab marks a static collider that comes and goes.
type Slab struct{}

// rebuilding changes the level in every tick, so that tiles are replaced and their buffers grow.
func rebuilding(app *engine.App) {
	engine.Component[Slab](app)
	app.AddSystem(engine.FixedUpdate, engine.Run(func(t *engine.Tick, commands *engine.Commands, slabs engine.Query[Slab]) {
		random := t.Random("slabs")
		commands.Spawn(Slab{}, physics.Cylinder(0.4, 0.2), engine.At(fmath.V3(random.Range(-6, 6), 0.3, random.Range(-6, 6))))
		for slab := range slabs.All() {
			if random.IntN(12) == 0 {
				commands.Destroy(slab)
			}
		}
	}))
}

func TestDriversGiveTheTwinsHashesAndSnapshots(t *testing.T) {
	const bodies = 400
	twin := newGame(t, twins, quarry(bodies), rebuilding)
	before := twin.hashes(50)
	middle := twin.Snapshot()
	after := twin.hashes(30)
	twin.checkLively(bodies)
	onEachDriver(t, func(t *testing.T) {
		g := newGame(t, Plugin, twins, quarry(bodies), rebuilding)
		g.follow(before)
		if difference, err := engine.DiffSnapshots(g.Snapshot(), middle); difference != nil || err != nil {
			t.Fatalf("the snapshots differ: %v, %v", difference, err)
		}
		g.follow(after[:10])
		g.must(g.Restore(middle))
		for i := range after {
			g.follow(after[i:][:1])
			middle := g.Snapshot() // as a development run does
			if i == 20 {
				g.must(g.Restore(middle))
			}
		}
	})
}

func wrongTwin(app *engine.App) {
	app.Require(twins)
	physics.AddGPUForceTwin(app, vortexShader, func(body physics.GPUState, params fmath.Vec4) fmath.Vec3 {
		return vortex(body, params).Scale(1.0000002)
	})
}

func TestATwinThatIsWrongInTheLastBitsIsNamed(t *testing.T) {
	useDriver(t, 0)
	g := newGame(t, Plugin, wrongTwin, quarry(10))
	g.must(g.Step())
	if err := g.Step(); err == nil || !strings.Contains(err.Error(), "assets/vortex.comp and its Go twin give different results") {
		t.Fatalf("got %v", err)
	}
}

func TestAShaderWithoutATwinMovesDebrisAlone(t *testing.T) {
	useDriver(t, 0)
	var piece engine.Entity
	scene := func(app *engine.App) {
		app.AddSystem(engine.Startup, engine.Run(func(_ *engine.Tick, c *engine.Commands) {
			c.Spawn(physics.GPUForce{Shader: asset.Named[asset.Shader](vortexShader), Params: fmath.V4(2, 0, 0, 0)})
			c.Spawn(engine.At(fmath.V3(9, 0, 0)), physics.Sphere(1), physics.Body{Class: physics.GPU})
		}), engine.Run(func(_ *engine.Frame, c *engine.Commands) {
			piece = c.Spawn(engine.ViewTransform(engine.At(fmath.V3(9, 0, 0))), physics.GPUDebris{Collider: physics.Sphere(1)})
		}))
	}
	twin := newGame(t, scene)
	g := newGame(t, Plugin, scene)
	views, _ := ecs.GetStore[engine.ViewTransform](g.World())
	for view, _ := views.Read(piece); view.Position.X > 8.99; view, _ = views.Read(piece) {
		g.must(g.Advance(engine.TickDuration))
		if time.Sleep(time.Millisecond); view.Position.Y < -1 {
			t.Fatal("the debris falls straight down")
		}
	}
	if twin.hashes(int(g.Tick())); twin.Hash() != g.Hash() {
		t.Error("the shader changed the hash")
	}
}

// A stalled device is the real one, but runs nothing while its gate is held.
type stalled struct {
	swarm.Device
	gate chan struct{}
	runs *int
}

func (s stalled) Run(batch *swarm.Batch, result *swarm.Result) error {
	s.gate <- struct{}{}
	defer func() { <-s.gate }()
	*s.runs++
	return s.Device.Run(batch, result)
}

func stalling(gate chan struct{}, runs *int, insist bool) engine.Plugin {
	return func(app *engine.App) {
		app.Require(Plugin)
		offer, _ := engine.GetResource[swarm.Offer](app)
		offer.Driver = func() (swarm.Driver, error) {
			real, err := driver(app)
			return swarm.Driver{Insist: insist, Open: func() (swarm.Device, error) {
				device, err := real.Open()
				return stalled{device, gate, runs}, err
			}}, err
		}
	}
}

func TestALateGPUHoldsUpTicksButNoFrame(t *testing.T) {
	useDriver(t, 0)
	var checkpoint engine.Checkpoint // at every tick, as in a development run
	gate := make(chan struct{}, 1)
	g := newGame(t, stalling(gate, new(int), true), twins, quarry(20))
	g.BeforeTick(func() error { g.Checkpoint(&checkpoint); return nil })
	g.hashes(10)
	g.Snapshot() // which leaves the device idle
	gate <- struct{}{}
	for range 50 {
		g.must(g.Advance(engine.TickDuration))
	}
	if g.Tick() != 10+physics.GPULatency {
		t.Errorf("the game reached tick %d without results", g.Tick())
	}
	<-gate
	twin := newGame(t, twins, quarry(20))
	twin.hashes(int(g.Tick()) - 1)
	if difference, err := engine.DiffSnapshots(checkpoint.Snapshot(), twin.Snapshot()); difference != nil || err != nil {
		t.Errorf("the checkpoint is not the world before the last tick: %v, %v", difference, err)
	}
	g.follow(twin.hashes(20)[1:])
}

func TestTheTwinRunsUntilTheDeviceIsReady(t *testing.T) {
	useDriver(t, 0)
	gate, runs := make(chan struct{}, 1), 0
	gate <- struct{}{}
	g, twin := newGame(t, stalling(gate, &runs, false), twins, quarry(20)), newGame(t, twins, quarry(20))
	g.follow(twin.hashes(40))
	for done := 0; done < 30; gate <- struct{}{} {
		done = runs
		<-gate
		g.follow(twin.hashes(1))
		if time.Sleep(10 * time.Millisecond); g.log.Len() > 0 {
			t.Fatal(g.log.String())
		}
	}
	<-gate
}

func TestWithoutVulkanTheTwinRunsUnlessTheGPUIsInsistedOn(t *testing.T) {
	t.Setenv("VK_ICD_FILENAMES", t.TempDir()+"/none.json")
	t.Setenv(setting, "")
	newGame(t, Plugin, twins, quarry(20)).follow(newGame(t, twins, quarry(20)).hashes(10))
	for choice, want := range map[string]string{"on": "no Vulkan 1.3 driver", "yes": "it may be on or off"} {
		t.Setenv(setting, choice)
		if err := newGame(t, Plugin).Step(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", choice, err)
		}
	}
}
