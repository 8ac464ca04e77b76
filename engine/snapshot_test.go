package engine_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/zeebo/xxh3"

	"rengine/engine"
	"rengine/engine/fmath"
)

// counter is a plugin's own state.
type counter struct{ count byte }

func (c *counter) HashState() uint64           { return uint64(c.count) }
func (c *counter) AppendState(b []byte) []byte { return append(b, c.count) }

func (c *counter) PrepareRestore(data []byte) (func(), error) {
	if len(data) != 1 || data[0] == 13 {
		return nil, errors.New("unlucky")
	}
	count := data[0]
	return func() { c.count = count }, nil
}

func (c *counter) plugin(app *engine.App) {
	app.AddState("test.counter", c)
	app.AddSystem(engine.FixedUpdate, engine.Run(func(tick) { c.count++ }))
}

// seal gives tampered bytes a right checksum.
func seal(data []byte) []byte {
	if len(data) < 24 {
		return data
	}
	binary.LittleEndian.PutUint64(data[8:], uint64(len(data)))
	return binary.LittleEndian.AppendUint64(data[:len(data)-8], xxh3.Hash(data[:len(data)-8]))
}

func TestBadSnapshotsAreRefusedAndTheWorldIsUntouched(t *testing.T) {
	state := &counter{}
	app := swarmApp(t, engine.Config{}, state.plugin)
	step(t, app, 13)
	unlucky := app.Snapshot()
	step(t, app, 1)
	good := app.Snapshot()
	step(t, app, 1)
	edited := func(at int, value byte) []byte {
		data := slices.Clone(good)
		data[at] ^= value
		return data
	}
	before := app.Snapshot()
	for cause, data := range map[string][]byte{
		"cut off after 0": nil, "cut off after 100": good[:100], "checksum": edited(200, 1), "not a snapshot": []byte("PNG...."),
		"format version 3": edited(4, 2), "over the limit": edited(14, 1), "test.counter: unlucky": unlucky,
		"corrupt: the data ends": seal(slices.Clone(good[:300])),
	} {
		wantError(t, app.Restore(data), cause)
	}
	wantError(t, swarmApp(t, engine.Config{}).Restore(good), `"test.counter" of a plugin that this build lacks`)
	if !bytes.Equal(app.Snapshot(), before) {
		t.Error("a refused snapshot changed the world")
	}
	check(t, app.Restore(good))
	want(t, "the plugin's state", state.count, 14)
}

func restoreAnything(t *testing.T, app *engine.App, data []byte) {
	before := app.Snapshot()
	if err := app.Restore(seal(data)); err != nil {
		if !bytes.Equal(app.Snapshot(), before) {
			t.Fatalf("the world changed despite %v", err)
		}
		return
	}
	hash := app.Hash()
	check(t, app.Restore(app.Snapshot()))
	want(t, "hash after a second round", app.Hash(), hash)
	check(t, errors.Join(app.Step(), app.Draw()))
}

func smallSnapshot(t testing.TB) []byte {
	app := swarmApp(t, engine.Config{Seed: 3}, meddle)
	for range 12 {
		check(t, app.Advance(engine.TickDuration))
	}
	engine.Send(app, Hit{})
	return app.Snapshot()
}

func TestTamperedSnapshotsNeverCrash(t *testing.T) {
	good, random := smallSnapshot(t), rand.New(rand.NewPCG(1, 1))
	app := started(t, engine.Config{Workers: 1})
	for range 2000 {
		data := slices.Clone(good)
		data[16+random.IntN(len(data)-16)] = []byte{0, 1, 2, 255, byte(random.Uint32())}[random.IntN(5)]
		restoreAnything(t, app, data)
	}
}

func FuzzRestore(f *testing.F) {
	f.Add(smallSnapshot(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		restoreAnything(t, started(t, engine.Config{Workers: 1}), slices.Clone(data))
	})
}

func TestRestoreBringsBackWhatHangsOnTheSimulation(t *testing.T) {
	type Voice struct{ Stop func() }
	app := started(t, engine.Config{}, func(app *engine.App) { engine.PresentationComponent[Voice](app) })
	world := app.World()
	coin, player := set(app, set(app, 0, engine.At(fmath.V3(5, 0, 0))), Glow{1}), set(app, 0, Voice{func() {}})
	views := must(world.CreatePresentationBatch(3, store[engine.ViewTransform](app)))
	halo, camera, menu := views[0], views[1], views[2]
	check(t, errors.Join(world.SetParent(halo, coin), world.SetParent(camera, player), app.Draw()))
	snapshot := app.Snapshot()
	world.DestroyEntity(coin)
	set(app, menu, Glow{3})
	check(t, world.SetParent(must(world.CreatePresentationEntity()), set(app, 0, Glow{4})))

	check(t, errors.Join(app.Restore(snapshot), app.Draw()))
	want(t, "glows", fmt.Sprint(read[Glow](app, coin), read[Glow](app, menu), store[Glow](app).Len()), "{1} {3} 2")
	want(t, "presentation entities", len(world.PresentationEntities()), 3)
	want(t, "the camera's parent", world.Parent(camera), player)
	want(t, "the voice", read[Voice](app, player).Stop != nil, true)
	wantNear(t, "the halo", read[engine.DrawTransform](app, world.PresentationChildren(coin)[0]).Position, fmath.V3(5, 0, 0))
}

func TestSharedAndEmptySlicesReplayExactly(t *testing.T) {
	share := in(engine.FixedUpdate, engine.Run(func(t tick, bags engine.Query[*Bag], score *Score) {
		a, _ := bags.Get(1)
		b, _ := bags.Get(2)
		empty, _ := bags.Get(3)
		if t.Number == 1 {
			b.Items, empty.Items = a.Items[1:], a.Items[:0]
			return
		}
		if a.Items[1]++; empty.Items != nil {
			score.Points += b.Items[0]
		}
	}))
	live, restored := started(t, engine.Config{}, share), started(t, engine.Config{}, share)
	for range 3 {
		set(live, 0, Bag{Items: []int64{1, 2}})
	}
	step(t, live, 1)
	check(t, restored.Restore(live.Snapshot()))
	want(t, "hashes", fmt.Sprint(hashes(t, restored, 2)), fmt.Sprint(hashes(t, live, 2)))
	want(t, "score", resource[Score](live).Points, 4)
}

func TestASaveOpensUnderLaterCodeAndLosesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "slot één.save")
	first := func(app *engine.App) {
		type Hero struct{ Gold, Mana int16 }
		type Pet struct{ Name string }
		engine.Component[Hero](app)
		engine.Component[Pet](app)
		app.OnStart(func() error { set(app, set(app, 0, Hero{250, 3}), Pet{"Rex"}); return nil })
	}
	check(t, started(t, engine.Config{}, first).Save(path))

	type Hero struct {
		Coins float64 `rengine:"was=Gold"`
		Level int     `rengine:"default=1"`
		Spell string
	}
	var log strings.Builder
	later := started(t, engine.Config{Log: slog.New(slog.NewTextHandler(&log, nil))}, func(app *engine.App) {
		engine.Component[Hero](app)
		engine.Migrate(app, func(previous map[string]any, next *Hero) error {
			next.Spell = fmt.Sprint("mana ", previous["Mana"])
			return nil
		})
	})
	check(t, later.Load(path))
	want(t, "hero", read[Hero](later, 1), Hero{250, 1, "mana 3"})
	wantError(t, errors.New(log.String()), "engine_test.Pet is no longer a simulation component: 1 value kept aside")
	want(t, "the pet is still in the save", bytes.Contains(later.Snapshot(), []byte("Rex")), true)
	wantError(t, later.Load(path+".missing"), "save.missing")
}

func TestAKillDuringASaveLeavesAWholeSave(t *testing.T) {
	app := started(t, engine.Config{})
	if path := os.Getenv("SAVE_FOR_EVER"); path != "" {
		must(app.World().CreateBatch(100000, store[Velocity](app)))
		for {
			check(t, errors.Join(app.Step(), app.Save(path)))
			fmt.Print(".")
		}
	}
	for delay := range 5 {
		path := filepath.Join(t.TempDir(), "game.save")
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "SAVE_FOR_EVER="+path)
		saved := must(child.StdoutPipe())
		check(t, child.Start())
		must(saved.Read(make([]byte, 1)))
		time.Sleep(time.Duration(delay) * 1700 * time.Microsecond)
		check(t, child.Process.Kill())
		_ = child.Wait() // it was killed
		check(t, app.Load(path))
		want(t, "entities", store[Velocity](app).Len(), 100000)
	}
}

func TestDiffNamesOneFlippedBit(t *testing.T) {
	a, b := swarmApp(t, engine.Config{}), swarmApp(t, engine.Config{})
	step(t, a, 50)
	step(t, b, 50)
	diff := func() string { return fmt.Sprint(must(engine.DiffSnapshots(a.Snapshot(), b.Snapshot()))) }
	want(t, "equal worlds", diff(), "<nil>")
	global, _ := store[engine.GlobalTransform](b).Get(store[Velocity](b).Entities()[0])
	global.Position.X++ // an effect, which any cause must outrank
	wantError(t, errors.New(diff()), "engine.GlobalTransform.Position.X: ")
	resource[Score](b).Points ^= 1
	wantError(t, errors.New(diff()), "engine_test.Score.Points: ")
	entity := store[Velocity](b).Entities()[7]
	velocity, _ := store[Velocity](b).Get(entity)
	velocity.Value.Z = math.Float32frombits(math.Float32bits(velocity.Value.Z) ^ 1)
	wantError(t, errors.New(diff()), fmt.Sprintf("entity %v, engine_test.Velocity.Value.Z: ", entity))
	store[Health](b).Remove(entity)
	want(t, "a missing component", diff(), fmt.Sprintf("entity %v, engine_test.Health: present against absent", entity))
}
