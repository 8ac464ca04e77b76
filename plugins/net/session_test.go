package net_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/engine/replay"
	"rengine/plugins/net"
	"rengine/plugins/net/internal/relay"
	"rengine/plugins/net/quic"
	"rengine/plugins/net/transport"
	"rengine/plugins/terrain"
)

func TestACorruptedReplicaIsDetectedAndMended(t *testing.T) {
	t.Parallel()
	p := newParty(t, setup{Conditions: badNetwork(0.02), quic: overQUIC(), plugins: []engine.Plugin{game, hills}})
	p.server.spawn(Unit{Mark: 1, Items: []int32{3}}, v3(2, 9, 0))
	ann := p.join("Ann")
	ground := resource[terrain.Volume](ann)
	pristine := ground.AppendDifference(nil)
	ann.must(ann.Submit(engine.FirstPlayer, Dig{At: v3(9, 3, 9)}))
	mended := func() bool {
		unit := ann.unit(1)
		return slices.Equal(read[Unit](ann, unit).Items, []int32{3}) && ann.position(unit) == v3(2, 9, 0) && store[net.Replicated](ann).Len() == 2 &&
			resource[Match](ann).Orders == 0 && ground.Sequence() > 0 && ground.Hash() == resource[terrain.Volume](p.server).Hash()
	}
	p.until("the hole is dug", mended)
	for i, damage := range []struct {
		report string
		do     func()
	}{
		{"net_test.Unit.Items of entity", func() { edit[Unit](ann, ann.unit(1)).Items[0] = 4 }},
		{"engine.Transform of entity", func() { edit[engine.Transform](ann, ann.unit(1)).Position.X++ }},
		{"net_test.Match.Orders differs", func() { resource[Match](ann).Orders = 99 }},
		{"has 1 replicated entities, and the server sent 2", func() { ann.World().DestroyEntity(ann.unit(1)) }},
		{"terrain's history", func() { ann.must(ground.ApplyDifference(pristine)) }},
	} {
		damage.do()
		p.until("the server hears of "+damage.report, func() bool { return p.server.session().Stats.Desyncs == uint64(i+1) })
		p.until("it is mended", mended)
		ann.wantLog(damage.report)
		p.server.wantLog(damage.report)
	}
	if p.step(40); ann.session().Stats.Desyncs != 5 || ann.session().State != net.Connected {
		t.Errorf("the client ends as %+v", ann.session())
	}
}

func TestAKilledClientRejoinsIntoItsSeat(t *testing.T) {
	t.Parallel()
	p, home := newParty(t, setup{Conditions: badNetwork(0.02), quic: overQUIC()}), t.TempDir()
	wire, address := p.startRelay(relay.Conditions{})
	start := func(address string) *machine {
		m := p.start(home)
		m.session().Join(net.JoinOptions{Address: address, Name: "Ann"})
		p.until("the client plays", m.playing)
		return m
	}
	first := start(address)
	hero := p.server.hero(1)
	edit[Hero](p.server, hero).Gold = 41
	wire.Set(relay.Conditions{Loss: 1})
	p.freeze(first)

	again := start(p.address)
	if again.session().Player != 1 || p.server.hero(1) != hero || read[Hero](again, again.hero(1)).Gold != 41 {
		t.Fatalf("it is back as player %d, with %+v", again.session().Player, read[Hero](again, again.hero(1)))
	}
	again.keys["x"] = 1
	p.until("it moves its old hero", func() bool { return p.server.position(hero).X > 1 })
	if second := start(p.address); second.session().Player != 2 || again.session().State != net.Connected {
		t.Errorf("a second window on that machine is player %d, and the first is %v", second.session().Player, again.session().State)
	}
}

func TestAClientNoticesADeadServerAndGetsBackInIfItAnswersAgain(t *testing.T) {
	t.Parallel()
	p := newParty(t, setup{quic: &quic.Transport{Timeout: 2 * time.Second}, settings: func(s *net.Settings) { s.SeatSeconds = 3600 }})
	ann := p.dial(net.JoinOptions{})
	p.until("it plays", func() bool {
		if ann.session().State == net.Offline { // this machine was too busy for so short a timeout
			ann.session().Join(net.JoinOptions{Address: p.address})
		}
		return ann.playing()
	})
	hero := ann.hero(1)
	p.relay.Set(relay.Conditions{Loss: 1})
	p.until("both notice", func() bool {
		seat, _ := resource[net.Roster](p.server).Seat(1)
		return ann.session().State == net.Reconnecting && seat.Away
	})
	if err := ann.session().Err; err.Reason != transport.Unreachable {
		t.Errorf("the client says %v", err)
	}
	p.relay.Set(relay.Conditions{})
	p.until("it is back", ann.playing)
	if seat, _ := resource[net.Roster](p.server).Seat(1); seat.Away || ann.hero(1) != hero || ann.session().Err != nil {
		t.Errorf("the seat is %+v, and the session %+v", seat, ann.session())
	}
	p.server.session().Leave()
	p.refused(ann, transport.ShuttingDown, "shut down")
}

func TestASeatIsGivenUpAfterItsTime(t *testing.T) {
	p := newParty(t, setup{settings: func(s *net.Settings) { s.SeatSeconds = 1 }})
	ann := p.join("Ann")
	ann.keys["x"] = -1
	p.step(10)
	p.freeze(ann)
	p.step(60)
	stopped := p.server.position(p.server.hero(1))
	if p.step(10); p.server.position(p.server.hero(1)) != stopped {
		t.Error("a silent player's keys stay held")
	}
	p.until("the hero is gone", func() bool { return p.server.hero(1) == 0 })
	p.server.wantLog("the client has acknowledged nothing for 30 seconds")
	if bob := p.join("Bob"); bob.session().Player != 1 {
		t.Errorf("the next player is number %d", bob.session().Player)
	}
}

func TestEachRefusalHasItsReason(t *testing.T) {
	t.Parallel()
	p := newParty(t, setup{quic: overQUIC(), HostOptions: net.HostOptions{Token: "sesame"}, settings: func(s *net.Settings) { s.MaxPlayers = 1 }})
	right := net.JoinOptions{Token: "sesame"}
	place, _, _ := strings.Cut(p.address, "#")
	type extra struct {
		Value int `net:"all"`
	}
	p.refused(p.dial(net.JoinOptions{Token: "barley"}), transport.WrongToken, "token")
	p.refused(p.dial(right, engine.Component[extra]), transport.WrongVersion, "the server lacks net_test.extra")
	p.refused(p.dial(right, func(app *engine.App) { net.Replicate[Hero](app, "all") }), transport.WrongVersion, "net_test.Hero has other fields or tags")
	p.refused(p.dial(right, func(app *engine.App) { net.SetContent(app, func() (string, error) { return "x", nil }) }), transport.WrongVersion, "other scenes or assets")
	p.refused(p.dial(right, func(app *engine.App) {
		settings, _ := engine.GetResource[net.Settings](app)
		settings.Version = "1.1"
	}), transport.WrongVersion, `and the client "1.1"`)
	p.refused(p.dial(net.JoinOptions{Token: "sesame", Spectate: true}), transport.Full, "takes 0 spectators")
	p.refused(p.dial(net.JoinOptions{Address: place + "#" + strings.Repeat("a", 26)}), transport.Untrusted, "fingerprint")
	p.refused(p.dial(net.JoinOptions{Address: place + "#abc"}), transport.Misconfigured, "copy the whole address")
	p.refused(p.dial(net.JoinOptions{Address: place}), transport.Untrusted, "no certificate authority")

	ann := p.dial(net.JoinOptions{Address: " " + strings.ToUpper(p.address) + "\r\n", Token: "sesame", Name: "Zoë\x1b[2J\n"})
	p.until("the right one plays", ann.playing)
	if name := resource[net.Roster](p.server).Seats[0].Name; name != "Zoë[2J" {
		t.Errorf("the name is %q", name)
	}
	late := p.dial(right)
	if p.refused(late, transport.Full, "takes 1 players"); late.session().State != net.Offline || late.hero(1) == 0 {
		t.Error("a refused client does not play on offline")
	}
	p.server.session().Kick(1, "be nice")
	p.refused(ann, transport.Kicked, "be nice")
	p.server.session().Drain()
	p.refused(p.dial(right), transport.ShuttingDown, "takes nobody new")
}

func TestASpectatorWatchesWithoutASeat(t *testing.T) {
	p := newParty(t, setup{listens: true, settings: func(s *net.Settings) { s.MaxSpectators = 1 }})
	p.server.spawn(Unit{Mark: 1, Only: 1}, v3(0, 0, 0))
	watcher := p.dial(net.JoinOptions{Spectate: true})
	watcher.keys["jump"], p.server.keys["x"] = 1, 1
	p.until("it sees the host move", func() bool { return watcher.Replica() && watcher.position(watcher.hero(1)).X > 5 })
	if watcher.session().Player != 0 || len(resource[net.Roster](p.server).Seats) != 1 || resource[Match](p.server).Jumps != 0 || watcher.unit(1) != 0 {
		t.Errorf("the spectator is %+v", watcher.session())
	}
}

func TestLeavingBringsBackTheOfflineWorld(t *testing.T) {
	p := newParty(t, setup{listens: true})
	ann := p.start("")
	ann.keys["z"] = 1
	p.step(30)
	clear(ann.keys)
	p.step(5)
	before := ann.position(ann.hero(1))
	ann.session().Join(net.JoinOptions{Address: p.address})
	p.until("it plays", ann.playing)
	ann.session().Leave()
	ann.keys["x"] = 1
	p.step(10)
	if got := ann.position(ann.hero(1)); got.Distance(before.Add(v3(1, 0, 0))) > 0.01 || ann.hero(2) != 0 || p.server.hero(2) != 0 {
		t.Errorf("the hero was at %v, and is at %v", before, got)
	}
}

func TestAHostWhoLeavesPlaysOnAlone(t *testing.T) {
	p := newParty(t, setup{listens: true})
	ann := p.join("Ann")
	p.server.session().Leave()
	p.refused(ann, transport.ShuttingDown, "shut down")
	if p.step(1); p.server.hero(1) == 0 || p.server.hero(2) != 0 || ann.session().State != net.Disconnected {
		t.Errorf("the roster is %v, and the client is %v", resource[net.Roster](p.server).Seats, ann.session().State)
	}
}

func TestAHostWhoPlaysAReplayLeaves(t *testing.T) {
	p := newParty(t, setup{listens: true})
	path := filepath.Join(t.TempDir(), "match.replay")
	recorder, err := replay.Record(p.server.App, path, replay.Options{})
	p.server.must(err)
	ann := p.join("Ann")
	p.server.must(recorder.Close())
	recording, err := replay.Open(path)
	p.server.must(err)
	p.server.must(recording.Play(p.server.App, recording.First()))
	p.refused(ann, transport.ShuttingDown, "shut down")
	p.until("the replay shows the guest", func() bool { return p.server.hero(2) != 0 })
	if hash, _ := recording.Hash(p.server.Tick()); hash != p.server.Hash() || p.server.session().State != net.Offline {
		t.Errorf("the host is %v, and the replay differs: %v", p.server.session().State, hash != p.server.Hash())
	}
}

func TestALateJoinerGetsTheWreckedGroundAndSoDoAllAfterALoad(t *testing.T) {
	p := newParty(t, setup{Conditions: badNetwork(0.02), listens: true, plugins: []engine.Plugin{game, hills}})
	saved, random := p.server.Snapshot(), fmath.NewRand(1, "holes")
	for range 60 {
		p.server.must(p.server.Submit(1, Dig{At: v3(random.Range(-30, 30), 3.5, random.Range(-30, 30))}))
		p.step(1)
	}
	ann := p.join("Ann")
	same := func() bool { return resource[terrain.Volume](ann).Hash() == resource[terrain.Volume](p.server).Hash() }
	p.until("the ground is the same", same)
	p.server.must(p.server.Restore(saved))
	p.until("the ground is whole again, and the player in the loaded game", func() bool { return same() && p.server.hero(2) != 0 && ann.playing() })
	if p.step(120); p.server.Tick()-ann.session().Tick > 20 {
		t.Errorf("the client shows tick %d of %d", ann.session().Tick, p.server.Tick())
	}
	p.server.wantNoDesync()
}

// A map that is loaded again travels as an entity, which can come after the new ground's first changes.
func TestAClientThatMakesTheSameMapAnewKeepsTheServersGround(t *testing.T) {
	p := newParty(t, setup{listens: true, plugins: []engine.Plugin{game, hills}})
	ann := p.join("Ann")
	dig := func(x float32) {
		p.server.must(p.server.Submit(1, Dig{At: v3(x, 3.5, 25)}))
		p.step(10)
		p.until("the ground is the same", func() bool { return resource[terrain.Volume](ann).Hash() == resource[terrain.Volume](p.server).Hash() })
	}
	dig(0)
	maps, _ := ecs.GetStore[terrain.Terrain](ann.World())
	old := maps.Entities()[0]
	land, _ := maps.Read(old)
	_, err := maps.Set(ann.World().MustCreateEntity(), land)
	ann.must(err)
	ann.World().DestroyEntity(old)
	dig(10)
	p.server.wantNoDesync()
}

func TestInputIsOnTimeAgainSoonAfterEitherEndOrTheRouteStalls(t *testing.T) {
	p := newParty(t, setup{Conditions: badNetwork(0)})
	ann := p.join("Ann")
	stall := func(m *machine, frames int) {
		p.freeze(m)
		p.step(frames)
		p.running = append(p.running, m)
	}
	for what, upset := range []func(){
		func() { stall(ann, 45) },
		func() { stall(p.server, 400) },
		func() { p.memory.Delay *= 3 },
		func() { p.memory.Delay /= 6 },
	} {
		upset()
		p.step(480)
		late, from := p.server.session().Stats.LateInputs, p.server.position(p.server.hero(1))
		ann.keys["z"] = 1
		wait := p.until("the server moves the hero", func() bool { return p.server.position(p.server.hero(1)) != from })
		clear(ann.keys)
		if p.step(60); p.server.session().Stats.LateInputs != late || wait > int(p.memory.Delay/engine.TickDuration)+9 || p.server.Tick()-ann.session().Tick > 32 {
			t.Errorf("after upset %d, a key takes %d ticks, and %d more inputs are late", what, wait, p.server.session().Stats.LateInputs-late)
		}
	}
}
