package net_test

import (
	"fmt"
	"testing"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/net"
	"rengine/plugins/terrain"
)

// playMatch has clients run about, give orders and wreck the ground, over real QUIC at a round trip of 200 ms.
// It checks that all arrived and that all agree, and returns the share of inputs that were late.
func playMatch(t *testing.T, players, seconds int, loss float64) (late float64) {
	p := newParty(t, setup{Conditions: badNetwork(loss), quic: overQUIC(), plugins: []engine.Plugin{game, hills}})
	var clients []*machine
	for i := range players {
		clients = append(clients, p.dial(net.JoinOptions{Name: fmt.Sprint(i)}))
	}
	for _, m := range clients {
		p.until("all play", m.playing)
	}
	random, orders, before := fmath.NewRand(1, "match"), 0, p.server.session().Stats
	for frame := range seconds * engine.TickRate {
		for i, m := range clients {
			if turn := frame + 13*i; turn%40 == 0 {
				at := m.position(m.hero(m.session().Player))
				m.keys["x"], m.keys["z"], m.keys["jump"] = random.Range(-1, 1)-at.X/25, random.Range(-1, 1)-at.Z/25, float32(turn/40%2)
				m.must(m.Submit(engine.FirstPlayer, Order{Number: int32(frame)}))
				if orders++; turn%120 == 0 {
					m.must(m.Submit(engine.FirstPlayer, Dig{At: v3(at.X+random.Range(-4, 4), 3.5, at.Z+random.Range(-4, 4)), Raise: random.Range(0, 1) < 0.35}))
				}
			}
		}
		p.step(1)
	}
	stats, ground := p.server.session().Stats, resource[terrain.Volume](p.server)
	late = float64(stats.LateInputs-before.LateInputs) / float64(stats.Inputs-before.Inputs)
	var corrections uint64
	for _, m := range clients {
		clear(m.keys)
	}
	p.until("every order has arrived", func() bool { return resource[Match](p.server).Orders >= orders })
	for _, m := range clients {
		p.until("the client agrees with the server", func() bool {
			player := m.session().Player
			return resource[terrain.Volume](m).Hash() == ground.Hash() && resource[Match](m).Orders == orders &&
				m.position(m.hero(player)).Distance(p.server.position(p.server.hero(player))) < 0.001
		})
		m.wantNoDesync()
		corrections += m.session().Stats.Corrections
	}
	if after := p.server.session().Stats; after.Desyncs > 0 || after.Ended != before.Ended || ground.Sequence() < uint64(players*seconds/4) {
		t.Errorf("after %d changes of terrain, the server has %+v", ground.Sequence(), after)
	}
	t.Logf("%d clients, %d s, %.0f%% loss: %.3f%% of %d inputs late, %d changes of terrain, %d corrections, %d packets lost, no desync",
		players, seconds, 100*loss, 100*late, stats.Inputs-before.Inputs, ground.Sequence(), corrections, stats.PacketsLost)
	return late
}

func TestAMatchStillPlaysAtTenPercentLoss(t *testing.T) {
	t.Parallel()
	if late := playMatch(t, 3, 6, 0.1); late > 0.05 {
		t.Errorf("%.1f%% of inputs were late", 100*late)
	}
}
