package interp_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	yaegi "github.com/traefik/yaegi/interp"

	"rengine/engine"
	"rengine/internal/interp"
	move "rengine/internal/interp/testdata/move/scripts"
)

const entities = 10_000

// moveLoop is given as it is to both plain Yaegi and the loader.
const moveLoop = `
type Vec struct{ X, Y, Z float32 }

var positions, velocities = make([]Vec, 10000), make([]Vec, 10000)

func move(p, v []Vec, delta float32) {
	for i := range p {
		p[i].X += v[i].X * delta
		p[i].Y += v[i].Y * delta
		p[i].Z += v[i].Z * delta
	}
}

func Step() { move(positions, velocities, 1.0/60) }
`

func plainMoveLoop(b *testing.B) func() {
	plain := yaegi.New(yaegi.Options{})
	if _, err := plain.Eval("package main\n" + moveLoop); err != nil {
		b.Fatal(err)
	}
	return plain.Symbols("main")["main"]["Step"].Interface().(func())
}

// takeTurns returns the nanoseconds that each of two functions takes for an entity, and reports the first.
func takeTurns(b *testing.B, step, peer func()) (ours, theirs float64) {
	var first, second time.Duration
	for b.Loop() {
		start := time.Now()
		step()
		middle := time.Now()
		peer()
		first, second = first+middle.Sub(start), second+time.Since(middle)
	}
	ours, theirs = float64(first)/float64(b.N*entities), float64(second)/float64(b.N*entities)
	b.ReportMetric(ours, "ns/entity")
	return ours, theirs
}

// compareWithYaegi takes turns at running step and plain Yaegi's move loop.
func compareWithYaegi(b *testing.B, step func()) {
	ours, theirs := takeTurns(b, step, plainMoveLoop(b))
	b.ReportMetric(theirs, "yaegi-ns/entity")
	b.ReportMetric(ours/theirs, "x-yaegi")
}

// BenchmarkMoveLoop runs one loop lowered and on plain Yaegi.
func BenchmarkMoveLoop(b *testing.B) {
	loader, save := project(b, config())
	save(scriptHeader + moveLoop + "func Plugin(*engine.App) { Step() }")
	program := load(b, loader)
	compareWithYaegi(b, func() { program.Plugin(nil) })
}

// BenchmarkMoveSystem does the same work as users write it, a call for each entity, in a whole tick.
func BenchmarkMoveSystem(b *testing.B) {
	compareWithYaegi(b, stepper(b, (*engine.App).AddScript, load(b, interp.NewLoader("testdata/move", config())).Plugin))
}

// stepper starts an app of one worker, and returns what runs a tick of it.
func stepper(b *testing.B, add func(*engine.App, engine.Plugin), plugin engine.Plugin) func() {
	app := engine.New(engine.Config{Workers: 1})
	b.Cleanup(func() { app.Close() })
	add(app, plugin)
	if err := app.Start(); err != nil {
		b.Fatal(err)
	}
	return func() {
		if err := app.Step(); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkCompiledScript takes turns at ticks of the move system, compiled: added as a release adds its
// scripts, and added as a plugin. The code is the same, so it shows what the engine charges for being a script.
func BenchmarkCompiledScript(b *testing.B) {
	script := stepper(b, (*engine.App).AddScript, move.Plugin)
	plugin := stepper(b, func(app *engine.App, plugin engine.Plugin) { app.AddPlugin(plugin) }, move.Plugin)
	ours, theirs := takeTurns(b, script, plugin)
	b.ReportMetric(theirs, "plugin-ns/entity")
	b.ReportMetric(ours/theirs, "x-plugin")
}

// feature is 50 lines of typical gameplay. Each $ becomes a number.
const feature = `
type Unit$ struct {
	Health, Speed float32
	Target        engine.Entity
	Path          []fmath.Vec3
	Mode          int32
}

func (u *Unit$) hurt(amount float32) bool {
	u.Health = max(0, u.Health-amount)
	return u.Health == 0
}

func steer$(t *engine.Tick, u *Unit$, tr *engine.Transform) {
	if len(u.Path) == 0 {
		return
	}
	way := u.Path[0].Sub(tr.Position)
	switch distance := way.Length(); {
	case distance < 0.1:
		u.Path = u.Path[1:]
	case u.Mode == 1 && distance > 5:
		tr.Position = tr.Position.Add(way.Scale(2 * u.Speed * t.Delta / distance))
	default:
		tr.Position = tr.Position.Add(way.Scale(u.Speed * t.Delta / distance))
	}
}

func fight$(t *engine.Tick, units engine.Query[*Unit$], commands *engine.Commands) {
	fallen := 0
	for entity, unit := range units.All() {
		other, found := units.Get(unit.Target)
		if !found {
			continue
		}
		if other.hurt(t.Random("damage").Range(1, 3)) {
			commands.Destroy(unit.Target)
			commands.Spawn(Unit${Health: 10, Target: entity})
			fallen++
		}
	}
	if fallen > 0 {
		t.Text(fmt.Sprintf("%d have fallen", fallen))
	}
}

func feature$(app *engine.App) {
	engine.Component[Unit$](app)
	app.AddSystem(engine.FixedUpdate, engine.Each2(steer$), engine.Run(fight$))
}
`

func benchmarkReload(b *testing.B, loader *interp.Loader, budget time.Duration) {
	load(b, loader)
	for b.Loop() {
		load(b, loader)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(budget), "x-budget")
}

// BenchmarkLoad5000Lines reads, checks, lowers and compiles 100 features. Its budget is 500 ms.
func BenchmarkLoad5000Lines(b *testing.B) {
	var text, calls strings.Builder
	for i := range 100 {
		text.WriteString(strings.ReplaceAll(feature, "$", fmt.Sprint(i)))
		fmt.Fprintf(&calls, "feature%d(app)\n", i)
	}
	loader, save := project(b, config())
	save("package game\nimport (\"fmt\"; \"rengine/engine\"; \"rengine/engine/fmath\")\n" +
		text.String() + "func Plugin(app *engine.App) {\n" + calls.String() + "}")
	benchmarkReload(b, loader, 500*time.Millisecond)
}

// BenchmarkLoadStarter reloads the starter's scripts. Its budget, 150 ms, is for all from saving to running.
func BenchmarkLoadStarter(b *testing.B) {
	benchmarkReload(b, interp.NewLoader("../../scripts/starter", config()), 150*time.Millisecond)
}

// BenchmarkFirstLoad also reads the engine's and the standard library's source.
func BenchmarkFirstLoad(b *testing.B) {
	for b.Loop() {
		load(b, interp.NewLoader("../../scripts/starter", config()))
	}
}
