package gpu

import (
	"errors"
	"log/slog"
	"os"
	"strings"
	"testing"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/cook"
	"rengine/internal/glsl"
	"rengine/internal/testenv"
	"rengine/plugins/physics"
)

const vortexShader, spinningShader = "assets/vortex.comp", "assets/spinning.comp"

func vortex(body physics.GPUState, params fmath.Vec4) fmath.Vec3 {
	inward := fmath.V3(-body.Position.X, 0, -body.Position.Z).Normalize()
	return inward.Scale(params.X).Add(fmath.Up().Cross(inward).Scale(params.Y)).Scale(1 / body.InverseMass)
}

func twins(app *engine.App) {
	physics.AddGPUForceTwin(app, vortexShader, vortex)
	physics.AddGPUConditionTwin(app, spinningShader, func(body physics.GPUState, params fmath.Vec4) bool {
		return body.AngularVelocity.Length() > params.X
	})
}

// Tally is what the game has heard.
type Tally struct{ Events, Spawned int32 }

// quarry rains bodies in two showers into a pit with a bumpy floor and a turning paddle. Those
// on the second layer feel the vortex, and those that spin fast are destroyed and made again.
func quarry(bodies int) engine.Plugin {
	side := fmath.ToInt(fmath.Sqrt(float32(bodies)/4)) + 1
	width := float32(side) * 0.7
	spawn := func(t *engine.Tick, commands *engine.Commands, tally *Tally) {
		random, i := t.Random("rain"), int(tally.Spawned)%bodies
		tally.Spawned++
		collider := physics.Sphere(random.Range(0.2, 0.28))
		if i%3 == 0 {
			collider = physics.Box(fmath.V3(random.Range(0.25, 0.4), random.Range(0.25, 0.4), random.Range(0.25, 0.4)))
		}
		collider.Restitution, collider.Layers = random.Range(0, 0.3), [...]uint32{2, 1}[min(i%16, 1)]
		at := engine.At(fmath.V3(float32(i%side)+random.Range(0.4, 0.6), float32(i/side/side)+3, float32(i/side%side)+random.Range(0.4, 0.6)).Scale(0.7).Sub(fmath.V3(width, 0, width).Scale(0.5)))
		at.Rotation = fmath.QuatEuler(fmath.V3(random.Range(-3, 3), random.Range(-3, 3), 0))
		commands.Spawn(at, collider, physics.Body{Class: physics.GPU, AngularDamping: 0.5}, physics.GPUBody{Sync: physics.SyncMode(i % 4), Pose: true})
	}
	return func(app *engine.App) {
		engine.Resource(app, Tally{})
		app.AddSystem(engine.Startup, engine.Run(func(_ *engine.Tick, commands *engine.Commands) { dig(commands, width) }))
		app.AddSystem(engine.FixedUpdate, engine.Run(func(t *engine.Tick, commands *engine.Commands, tally *Tally, events engine.Events[physics.GPUEvent]) {
			for i := 0; (t.Number == 1 || t.Number == 10) && i < bodies/2; i++ {
				spawn(t, commands, tally)
			}
			for _, event := range events.All() {
				tally.Events++
				commands.Destroy(event.Entity)
				spawn(t, commands, tally)
			}
		}), engine.Each3(lull))
	}
}

// lull stops the paddle and the vortex for a while, so that the pile falls asleep and is woken.
func lull(t *engine.Tick, paddle *physics.Body, force *physics.GPUForce, _ engine.With[physics.Collider]) {
	if t.Number == 200 || t.Number == 800 {
		paddle.AngularVelocity.Y, force.Params.W = force.Params.W, paddle.AngularVelocity.Y
		force.Layers ^= 2 | 4
	}
}

func dig(commands *engine.Commands, width float32) {
	cells := fmath.ToInt(width/2) + 2
	var points []fmath.Vec3
	var indices []uint32
	for i := range (cells + 1) * (cells + 1) {
		x, z := float32(2*(i%(cells+1))-cells), float32(2*(i/(cells+1))-cells)
		points = append(points, fmath.V3(x, 0.3*fmath.Sin(x)*fmath.Cos(z), z))
		if a, row := uint32(i), uint32(cells+1); i%(cells+1) < cells && i/(cells+1) < cells {
			indices = append(indices, a, a+row, a+row+1, a, a+row+1, a+1)
		}
	}
	commands.Spawn(physics.Mesh(points, indices))
	for _, out := range []fmath.Vec3{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}} {
		commands.Spawn(engine.At(out.Scale(width+1).Scale(0.5)), physics.Box(fmath.V3(width+2, 60, width+2).Sub(out.Abs().Scale(width+1))))
	}
	commands.Spawn(engine.At(fmath.V3(1, 0, 1)), physics.Capsule(0.4, 3))
	commands.Spawn(engine.At(fmath.V3(0, 0.9, 0)), physics.Box(fmath.V3(width/2, 0.6, 0.3)), physics.Body{Class: physics.Kinematic, AngularVelocity: fmath.V3(0, 6/width, 0)},
		physics.GPUForce{Shader: asset.Named[asset.Shader](vortexShader), Params: fmath.V4(2, 3, 0, 0), Layers: 2})
	commands.Spawn(physics.GPUCondition{}.Below(2).Passes(spinningShader, fmath.V4(12, 0, 0, 0)))
}

type game struct {
	*engine.App
	testing.TB
	log strings.Builder
}

func newGame(t testing.TB, plugins ...engine.Plugin) *game {
	testenv.Program(t, "glslangValidator")
	g, root := &game{TB: t}, t.TempDir()
	g.must(os.CopyFS(root, os.DirFS("testdata")))
	log := slog.New(slog.NewTextHandler(&g.log, nil))
	folder, err := cook.Open(root, log, glsl.ComputeCooker())
	g.must(err)
	g.App = engine.New(engine.Config{Seed: 5, Log: log})
	t.Cleanup(func() { g.must(errors.Join(g.Close(), folder.Close())) })
	g.AddPlugin(asset.Plugin(folder), physics.Plugin)
	g.AddPlugin(plugins...)
	g.must(g.Start())
	return g
}

func (g *game) must(err error) {
	if g.Helper(); err != nil {
		g.Fatal(err)
	}
}

func (g *game) hashes(ticks int) (hashes []uint64) {
	for range ticks {
		g.must(g.Step())
		hashes = append(hashes, g.Hash())
	}
	return hashes
}

// follow steps through some hashes.
func (g *game) follow(hashes []uint64) {
	g.Helper()
	for _, want := range hashes {
		if g.must(g.Step()); g.Hash() != want {
			g.Fatalf("at tick %d the hash is %016x, and the twin's is %016x", g.Tick(), g.Hash(), want)
		}
	}
}

// checkLively fails unless the quarry has bodies, contacts and events enough to mean something.
func (g *game) checkLively(bodies int) {
	stats, _ := engine.GetResource[physics.GPUStats](g.App)
	tally, _ := engine.GetResource[Tally](g.App)
	g.Logf("tick=%d hash=%016x %+v %+v", g.Tick(), g.Hash(), *stats, *tally)
	if int(stats.Bodies) < bodies*99/100 || int(stats.Contacts) < bodies || tally.Events == 0 || g.log.Len() > 0 {
		g.Errorf("too little has happened, or too much: %s", &g.log)
	}
}
