package gameplay_test

import (
	"strings"
	"testing"
	"time"

	"rengine/engine"
	"rengine/internal/interp"
	"rengine/plugins/gameplay"
	skirmish "rengine/plugins/gameplay/testdata/skirmish/scripts"
	"rengine/plugins/net"
	"rengine/plugins/net/quic"
	"rengine/plugins/terrain"
	"rengine/stdlib/symbols"
)

func TestABattleIsTheSameOnAnyWorkersAndAcrossASnapshot(t *testing.T) {
	one, many := start(t, engine.Config{Workers: 1, Checked: true}, skirmish.Plugin), start(t, engine.Config{Workers: 8}, skirmish.Plugin)
	for tick := range 20 * second {
		if tick%97 == 0 {
			many.must(many.Restore(one.Snapshot()))
		}
		one.step(1)
		if many.step(1); one.Hash() != many.Hash() {
			difference, _ := engine.DiffSnapshots(one.Snapshot(), many.Snapshot())
			t.Fatalf("tick %d: %v", tick, difference)
		}
	}
	if ledger := resource[terrain.Volume](one).Ledger(); len(one.died) < 3 || ledger.Carved == 0 || ledger.Filled == 0 {
		t.Errorf("too little happened: %d deaths, %+v", len(one.died), ledger)
	}
}

func TestABattleIsTheSameInterpreted(t *testing.T) {
	program, err := interp.NewLoader("testdata/skirmish", interp.Config{Bindings: symbols.All(), ModuleDir: "."}).Load()
	if err != nil {
		t.Fatal(err)
	}
	as := func(script engine.Plugin) *field {
		return start(t, engine.Config{Workers: 1}, func(app *engine.App) { app.AddScript(script) })
	}
	compiled, interpreted := as(skirmish.Plugin), as(program.Plugin)
	for tick := range 10 * second {
		compiled.step(1)
		if interpreted.step(1); compiled.Hash() != interpreted.Hash() {
			difference, _ := engine.DiffSnapshots(compiled.Snapshot(), interpreted.Snapshot())
			t.Fatalf("tick %d: %v", tick, difference)
		}
	}
	if heroes := store[skirmish.Mind](compiled).Entities(); read[skirmish.Mind](compiled, heroes[0]).Casts == 0 {
		t.Error("the bot cast nothing")
	}
}

// announceKinds has each unit cast an ability of its Kind's name, once a second.
func announceKinds(t *engine.Tick, units engine.Query[gameplay.Unit], began engine.Sender[gameplay.CastBegan], landed engine.Sender[gameplay.CastLanded]) {
	for entity, unit := range units.All() {
		if t.Number%second == 0 {
			began.Send(gameplay.CastBegan{Caster: entity, Ability: unit.Kind})
			landed.Send(gameplay.CastLanded{Caster: entity, Ability: unit.Kind})
		}
	}
}

func TestAClientHoldsOnlyWhatItsTeamSeesAndWorksOutTheSameFog(t *testing.T) {
	machine := func(role engine.Plugin) *field {
		return start(t, engine.Config{Workers: 1}, skirmish.Plugin, role, func(app *engine.App) { net.SetTransport(app, quic.Transport{Timeout: 2 * time.Minute}) })
	}
	heard := map[string]int{} // casts, by ability
	server := machine(func(app *engine.App) { app.AddSystem(engine.FixedUpdate, engine.Run(announceKinds)) })
	client := machine(func(app *engine.App) {
		app.AddSystem(engine.Update, engine.Run(func(_ *engine.Frame, began engine.Events[gameplay.CastBegan], landed engine.Events[gameplay.CastLanded]) {
			for _, cast := range began.All() {
				heard[cast.Ability]++
			}
			for _, cast := range landed.All() {
				heard[cast.Ability]++
			}
		}))
	})
	resource[net.Session](server).Host(net.HostOptions{Dedicated: true})
	server.must(server.Advance(engine.TickDuration))
	client.step(second) // as behind a title screen, where it works out the fog of both teams
	resource[net.Session](client).Join(net.JoinOptions{Address: resource[net.Session](server).Address})
	vision, mostEnemies := resource[gameplay.Vision](client), -1
	for deadline := time.Now().Add(3 * time.Minute); vision.Compared < 60 || mostEnemies < 3 || resource[terrain.Volume](client).Sequence() < 3; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%+v; %d rounds compared, %d enemies seen", resource[net.Session](client), vision.Compared, mostEnemies)
		}
		server.must(server.Advance(engine.TickDuration))
		client.must(client.Advance(engine.TickDuration))
		if resource[net.Session](client).State != net.Connected {
			continue
		}
		enemies := 0
		for _, entity := range store[gameplay.Unit](client).Entities() {
			if unit := read[gameplay.Unit](client, entity); unit.Team == blue && !unit.Landmark {
				enemies++
			}
			if read[gameplay.Unit](client, entity).Kind == "lurker" {
				t.Fatal("the client holds a unit that its team has never seen")
			}
		}
		mostEnemies = max(mostEnemies, enemies)
	}
	for _, entity := range store[gameplay.Stocks](client).Entities() {
		if read[gameplay.Stocks](client, entity).Team == blue {
			t.Error("the client holds the other team's stocks")
		}
	}
	if heard["lurker"] > 0 || heard["core"] == 0 {
		t.Errorf("the client was told of these casts: %v", heard)
	}
	if stats := resource[net.Session](client).Stats; vision.Differed != 0 || stats.Desyncs != 0 || client.cells(blue)[16*32+28] {
		t.Errorf("%d of %d rounds differed; %+v", vision.Differed, vision.Compared, stats)
	}

	resource[gameplay.Settings](client).VisionCell = 4
	for deadline := time.Now().Add(time.Minute); resource[net.Session](client).Stats.Desyncs == 0; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("a client with another fog reports nothing")
		}
		server.must(server.Advance(engine.TickDuration))
		client.must(client.Advance(engine.TickDuration))
	}
}

// BenchmarkSkirmish reports the plugin's share of a tick, with some hundred units in battle.
func BenchmarkSkirmish(b *testing.B) {
	f := start(b, engine.Config{Workers: 1}, skirmish.Plugin)
	resource[skirmish.Waves](f).Size = 25
	f.step(15 * second)
	snapshot := f.Snapshot()
	var own time.Duration
	for i := 0; b.Loop(); i++ {
		if i%(10*second) == 0 {
			f.must(f.Restore(snapshot))
		}
		f.step(1)
		for _, timing := range f.Timings() {
			if strings.HasPrefix(timing.System, "gameplay.") {
				own += timing.Last
			}
		}
	}
	b.ReportMetric(float64(own.Microseconds())/float64(b.N), "gameplay-µs/tick")
	b.ReportMetric(float64(store[gameplay.Unit](f).Len()), "units")
}
