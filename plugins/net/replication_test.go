package net_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/engine/replay"
	"rengine/plugins/net"
	"rengine/plugins/physics"
)

func TestAGameForSeveralPlaysOfflineWithOne(t *testing.T) {
	p := &party{TB: t, plugins: []engine.Plugin{game, floor}, memory: &memory{}}
	alone := p.start("")
	alone.keys["x"] = 1
	p.step(61)
	if seats := resource[net.Roster](alone).Seats; len(seats) != 1 || seats[0].Player != engine.FirstPlayer {
		t.Errorf("the roster is %v", seats)
	}
	if x := alone.position(alone.hero(engine.FirstPlayer)).X; fmath.Abs(x-walkSpeed) > 0.01 {
		t.Errorf("a second's walk ends at %v", x)
	}
}

func TestEachFieldGoesWhereItsTagSays(t *testing.T) {
	p := newParty(t, setup{Conditions: badNetwork(0.1)})
	ann, bob := p.join("Ann"), p.join("Bob")
	target := p.server.spawn(Unit{Mark: 1, Items: []int32{4, -5}}, v3(1.2345, 0, 0))
	*edit[Hero](p.server, p.server.hero(1)) = Hero{Health: 33.3, Target: target, Gold: 12, Plan: 5}
	p.step(60)
	if got, want := read[Hero](ann, ann.hero(1)), (Hero{Health: 33.3, Target: ann.unit(1), Gold: 12}); got != want {
		t.Errorf("its owner has %+v, want %+v", got, want)
	}
	if got, want := read[Hero](bob, bob.hero(1)), (Hero{Health: 33.5, Target: bob.unit(1)}); got != want || want.Target == 0 {
		t.Errorf("another has %+v, want %+v", got, want)
	}
	if got := read[Unit](bob, bob.unit(1)).Items; !slices.Equal(got, []int32{4, -5}) || fmath.Abs(bob.position(bob.unit(1)).X-1.2345) > 0.004 {
		t.Errorf("the unit has %v at %v", got, bob.position(bob.unit(1)))
	}
	if got, want := resource[net.Roster](bob).Seats, []net.Seat{{Player: 1, Name: "Ann"}, {Player: 2, Name: "Bob"}}; !slices.Equal(got, want) {
		t.Errorf("the roster is %v, want %v", got, want)
	}
	if store[physics.Character](bob).Has(bob.hero(1)) {
		t.Error("a component that is only for the owner has reached another")
	}

	store[Unit](p.server).Remove(target)
	p.until("the component is gone", func() bool { return store[Unit](bob).Len() == 0 })
	p.server.World().DestroyEntity(target)
	p.until("the entity is gone", func() bool { return store[net.Replicated](bob).Len() == 2 && read[Hero](bob, bob.hero(1)).Target == 0 })
	p.server.wantNoDesync()
}

func TestAChildKeepsItsPlaceWhetherOrNotItsParentIsSeen(t *testing.T) {
	p := newParty(t, setup{})
	ann, bob := p.join("Ann"), p.join("Bob")
	parent, child := p.server.spawn(Unit{Mark: 1}, v3(10, 0, 0)), p.server.spawn(Unit{Mark: 2}, v3(1, 0, 0))
	p.server.must(p.server.World().SetParent(child, parent))
	p.step(30)
	before := bob.unit(2)
	edit[Unit](p.server, parent).Only = 1
	p.step(30)
	if ann.World().Parent(ann.unit(2)) != ann.unit(1) || bob.unit(1) != 0 || bob.unit(2) != before {
		t.Error("the hierarchy is wrong")
	}
	for _, m := range []*machine{ann, bob} {
		if at := read[engine.GlobalTransform](m, m.unit(2)).Position; at != v3(11, 0, 0) {
			t.Errorf("the child is at %v", at)
		}
	}
	p.server.wantNoDesync()
}

func TestValuesAndPressesArriveOnceAndInOrderThroughHeavyLoss(t *testing.T) {
	p := newParty(t, setup{Conditions: badNetwork(0)})
	ann := p.join("Ann")
	p.memory.Loss = 0.4
	var want []int32
	for i := range int32(300) {
		order := Order{Number: i}
		if i%100 == 50 {
			order.Text = strings.Repeat("long ", 1500) // too much for a datagram
		}
		ann.must(ann.Submit(engine.FirstPlayer, order))
		ann.keys["jump"], want = float32(i%2), append(want, i)
		p.step(1)
	}
	p.step(120)
	if match := resource[Match](p.server); !slices.Equal(match.Log, want) {
		t.Errorf("the server got the orders %v", match.Log)
	}
	// Presses that come late may share a tick, so fewer are counted, and never more.
	if jumps := resource[Match](ann).Jumps; jumps > 150 || jumps < 120 || resource[Match](ann).Orders != 300 {
		t.Errorf("the client's copy of the match is %+v", *resource[Match](ann))
	}
}

func TestOwnMovementAnswersInTheNextFrameAndNeedsNoCorrection(t *testing.T) {
	p := newParty(t, setup{Conditions: badNetwork(0)})
	ann := p.join("Ann")
	p.step(180)
	hero, corrections := ann.hero(1), ann.session().Stats.Corrections
	ann.keys["x"] = 1
	if p.step(1); fmath.Abs(ann.position(hero).X-walkSpeed/60.0) > 1e-5 || p.server.position(p.server.hero(1)).X != 0 {
		t.Fatalf("after one frame the hero is at %v", ann.position(hero))
	}
	for i := range 300 { // into the wall, and along it, jumping
		ann.keys["z"], ann.keys["jump"] = fmath.Sin(float32(i)/20), float32(i/35%2)
		p.step(1)
	}
	clear(ann.keys)
	p.step(90)
	if got, want := ann.position(hero), p.server.position(p.server.hero(1)); got != want || want.X < 11 {
		t.Errorf("the hero is at %v, and on the server at %v", got, want)
	}
	if more := ann.session().Stats.Corrections - corrections; more > 0 {
		t.Errorf("there were %d corrections", more)
	}
}

func TestACorrectionIsSimulatedAtOnceAndDrawnGradually(t *testing.T) {
	p := newParty(t, setup{Conditions: badNetwork(0)})
	ann := p.join("Ann")
	hero := ann.hero(1)
	set(ann, hero, engine.ViewTransform{})
	p.step(60)
	edit[engine.Transform](p.server, p.server.hero(1)).Position.X += 2
	p.until("the client is corrected", func() bool { return ann.position(hero).X != 0 })
	if x, drawn := ann.position(hero).X, read[engine.DrawTransform](ann, hero).Position.X; x != 2 || drawn > 0.5 {
		t.Errorf("it is at %v, and drawn at %v", x, drawn)
	}
	if p.step(60); read[engine.DrawTransform](ann, hero).Position.X != 2 {
		t.Errorf("it ends up drawn at %v", read[engine.DrawTransform](ann, hero).Position)
	}
}

func TestOthersMoveSmoothlyAlongTheServersPath(t *testing.T) {
	p := newParty(t, setup{Conditions: badNetwork(0.02)})
	p.server.crowd(1)
	ann := p.join("Ann")
	p.step(120)
	path, last, uneven := map[uint64]fmath.Vec3{}, ann.position(ann.unit(1)), 0
	for range 600 {
		p.step(1)
		path[p.server.Tick()] = p.server.position(p.server.unit(1))
		at, tick := ann.position(ann.unit(1)), ann.session().Tick
		stride := path[tick].Distance(path[tick-1])
		if _, known := path[tick-1]; known && at.Distance(path[tick]) > 3*stride {
			t.Fatalf("at tick %d it is shown at %v, and was at %v", tick, at, path[tick])
		} else if known && fmath.Abs(at.Distance(last)-stride) > stride/3 {
			uneven++
		}
		last = at
	}
	if behind := p.server.Tick() - ann.session().Tick; uneven > 6 || behind > 18 {
		t.Errorf("%d of 600 steps are uneven, and it is %d ticks behind", uneven, behind)
	}
}

func TestASmallBudgetIsKeptAndSharedByPriority(t *testing.T) {
	p := newParty(t, setup{Conditions: badNetwork(0), settings: func(s *net.Settings) { s.Bandwidth = 7000 }})
	p.server.crowd(400)
	edit[net.Replicated](p.server, p.server.unit(400)).Priority = 20
	ann := p.join("Ann")
	p.until("all have arrived", func() bool { return store[Unit](ann).Len() == 400 })
	p.step(120)
	before, moves := p.server.session().Stats.BytesSent, map[uint64]int{}
	for range 180 {
		urgent, plain := ann.position(ann.unit(400)), ann.position(ann.unit(399))
		if p.step(1); ann.position(ann.unit(400)) != urgent {
			moves[400]++
		}
		if ann.position(ann.unit(399)) != plain {
			moves[399]++
		}
	}
	stats := p.server.session().Stats
	if rate := (stats.BytesSent - before) / 3; rate > 5000 || stats.Deferred == 0 {
		t.Errorf("%d bytes a second are sent, and %d entities wait", rate, stats.Deferred)
	}
	if moves[400] < 175 || moves[399] == 0 || moves[399] >= moves[400] {
		t.Errorf("the urgent one moved in %d of 180 frames, and a plain one in %d", moves[400], moves[399])
	}
}

func TestVisionSourcesTravelExactlyWithTheirTick(t *testing.T) {
	sources := func(tick uint64) (all []fmath.Vec3) {
		for i := range 20 + tick/100*60 { // in the end, too many for a datagram
			all = append(all, v3(fmath.Sin(float32(tick+i)), float32(i), 1/float32(tick)))
		}
		return all
	}
	p := newParty(t, setup{Conditions: badNetwork(0.1), plugins: []engine.Plugin{game, floor, func(app *engine.App) {
		app.AddSystem(engine.FixedUpdate, engine.Each1(func(t *engine.Tick, sight *Sight) { sight.Tick, sight.Sources = t.Number, sources(t.Number) }))
	}}})
	ann := p.join("Ann")
	set(p.server, p.server.spawn(Unit{Mark: 1, Only: 1}, v3(0, 0, 0)), Sight{})
	seen := map[uint64]bool{}
	for range 400 {
		p.step(1)
		if sight := read[Sight](ann, ann.unit(1)); sight.Tick != 0 && !slices.Equal(sight.Sources, sources(sight.Tick)) {
			t.Fatalf("the sources of tick %d differ", sight.Tick)
		} else {
			seen[sight.Tick] = true
		}
	}
	if last := read[Sight](ann, ann.unit(1)); len(seen) < 40 || len(last.Sources) < 200 {
		t.Errorf("%d versions arrived, the last with %d sources", len(seen), len(last.Sources))
	}
	p.server.wantNoDesync()
}

func TestEventsReachThoseWhomTheyConcern(t *testing.T) {
	heard := map[*engine.App][]Shot{}
	p := newParty(t, setup{Conditions: badNetwork(0.1), plugins: []engine.Plugin{game, floor, func(app *engine.App) {
		app.AddSystem(engine.Update, engine.Run(func(_ *engine.Frame, shots engine.Events[Shot]) { heard[app] = append(heard[app], shots.All()...) }))
		app.AddSystem(engine.FixedUpdate, engine.Each3(func(t *engine.Tick, e engine.Entity, unit Unit, shots engine.Sender[Shot]) {
			if t.Number == 400 {
				shots.Send(Shot{From: e, Number: 1})
				shots.Send(Shot{To: 2, Target: e, Number: 2})
				shots.Send(Shot{Number: 3})
			}
		}))
	}}})
	p.server.spawn(Unit{Mark: 1, Only: 1}, v3(0, 0, 0))
	ann, bob := p.join("Ann"), p.join("Bob")
	p.until("the shots are long past", func() bool { return p.server.Tick() > 450 })
	if got, want := heard[ann.App], []Shot{{From: ann.unit(1), Number: 1}, {Number: 3}}; !slices.Equal(got, want) {
		t.Errorf("Ann heard %v, want %v", got, want)
	}
	if got, want := heard[bob.App], []Shot{{To: 2, Number: 2}, {Number: 3}}; !slices.Equal(got, want) {
		t.Errorf("Bob heard %v, want %v", got, want)
	}
}

func TestAServersReplayIsAnOrdinaryReplay(t *testing.T) {
	p := newParty(t, setup{Conditions: badNetwork(0.1), listens: true})
	path := filepath.Join(t.TempDir(), "match.replay")
	recorder, err := replay.Record(p.server.App, path, replay.Options{})
	p.server.must(err)
	ann, bob := p.join("Ann"), p.join("Bob")
	p.server.keys["z"], ann.keys["x"], bob.keys["jump"] = -1, 0.3, 1
	ann.must(ann.Submit(engine.FirstPlayer, Order{Number: 4, Unit: ann.hero(2), Target: ann.hero(3)}))
	p.step(60)
	if got := read[Hero](p.server, p.server.hero(2)).Target; got != p.server.hero(3) {
		t.Errorf("the order's target is %v on the server", got)
	}
	bob.session().Leave()
	p.step(30)
	p.server.must(recorder.Close())

	recording, err := replay.Open(path)
	p.server.must(err)
	later := p.start("")
	if report, err := replay.Verify(later.App, recording, replay.Identity{}); err != nil || report.Divergence != nil || later.Hash() != p.server.Hash() {
		t.Fatal(report, err)
	}
	if later.hero(3) != 0 || later.position(later.hero(2)).X < 1 {
		t.Error("the replay lacks what the clients did")
	}
}

func TestBadTagsStopTheStartWithTheFieldAndTheFix(t *testing.T) {
	type (
		misspelt struct {
			Speed float32 `net:"al"`
		}
		coarse struct {
			Speed float32 `net:"step=0"`
		}
		inner struct {
			Outer struct {
				Secret int `net:"owner"`
			} `net:"all"`
		}
		addressed struct {
			Name string `net:"to"`
		}
	)
	for want, plugin := range map[string]engine.Plugin{
		`misspelt.Speed: unknown net tag "al"; here there is all, owner`: engine.Component[misspelt],
		"coarse.Speed: the net tag step=0 is not a size":                 engine.Component[coarse],
		"inner.Outer: Secret: a field within a field":                    engine.Component[inner],
		`addressed.Name: the net tag "to" is for an engine.Player`:       engine.Event[addressed],
	} {
		app := engine.New(engine.Config{})
		app.Require(net.Plugin, plugin)
		if err := app.Start(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		app.Close()
	}
}
