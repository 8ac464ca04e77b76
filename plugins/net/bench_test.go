package net_test

import (
	"fmt"
	"testing"
	"time"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/net"
	"rengine/plugins/terrain"
)

// These run on real QUIC through the relay, at a round trip of 200 ms and 2% loss. Each takes some seconds, whatever b.N is.

const crowdSize = 300

// fullRate is the bytes a second of snapshots that hold each unit's Transform as it lies in memory, and an ID, with no headers.
const fullRate = crowdSize * (40 + 4) * 20

// downstream returns the bytes a second that reach the relay for clients, with all headers, and the share of entities that had to wait.
func (p *party) downstream(seconds int) (rate, deferred float64) {
	before := p.relay.BytesToClients()
	for range seconds * engine.TickRate {
		p.step(1)
		deferred += float64(p.server.session().Stats.Deferred) / crowdSize / float64(seconds*engine.TickRate)
	}
	return float64(p.relay.BytesToClients()-before) / float64(seconds), deferred
}

func (p *party) watchCrowd() *machine {
	p.server.crowd(crowdSize)
	m := p.join("Ann")
	p.until("all are in view", func() bool { return store[Unit](m).Len() == crowdSize })
	p.step(2 * engine.TickRate)
	return m
}

func BenchmarkBandwidthOf300MovingEntities(b *testing.B) {
	for name, limit := range map[string]int{"default": 16000, "unlimited": 1000000} {
		b.Run(name, func(b *testing.B) {
			p := newParty(b, setup{Conditions: badNetwork(0.02), quic: overQUIC(), settings: func(s *net.Settings) { s.Bandwidth = limit }})
			p.watchCrowd()
			rate, deferred := p.downstream(4)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(rate/1000, "KB/s")
			b.ReportMetric(fullRate/rate, "x-less-than-full")
			b.ReportMetric(100*deferred, "%-deferred")
		})
	}
}

func BenchmarkBandwidthOnAWreckedMap(b *testing.B) {
	p := newParty(b, setup{Conditions: badNetwork(0.02), quic: overQUIC(), listens: true, plugins: []engine.Plugin{game, hills},
		settings: func(s *net.Settings) { s.Bandwidth = 1000000 }}) // so that the budget hides no growth
	ann := p.watchCrowd()
	whole, _ := p.downstream(3)
	random, ground := fmath.NewRand(1, "wreck"), resource[terrain.Volume](p.server)
	for i := range 1000 {
		p.server.must(p.server.Submit(1, Dig{At: v3(random.Range(-31, 31), 3.5, random.Range(-31, 31)), Raise: i%5 == 0}))
		p.step(i % 10 / 9)
	}
	p.until("all has settled", func() bool {
		return resource[terrain.Stats](p.server).AtRest() && resource[terrain.Volume](ann).Hash() == ground.Hash()
	})
	wrecked, _ := p.downstream(3)
	began := time.Now()
	compress := ground.DifferenceLater()
	b.ReportMetric(float64(time.Since(began).Microseconds())/1000, "ms-of-a-tick-for-a-late-joiner")
	b.ReportMetric(float64(len(compress()))/1000, "KB-for-a-late-joiner")
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(wrecked/whole, "wrecked/whole")
}

// costPerClient returns the microseconds that each client adds to a tick of the server, outside the game's systems and
// QUIC's own goroutines. It takes the best of twenty snapshots, since the clients share the machine.
func costPerClient(b *testing.B, count int) (microseconds float64) {
	p := newParty(b, setup{Conditions: badNetwork(0.02), quic: overQUIC(), settings: func(s *net.Settings) { s.MaxPlayers = count }})
	p.server.crowd(crowdSize)
	var clients []*machine
	for i := range count {
		clients = append(clients, p.dial(net.JoinOptions{Name: fmt.Sprint(i)}))
	}
	for _, m := range clients {
		p.until("all is in view", func() bool { return m.playing() && store[Unit](m).Len() == crowdSize })
	}
	p.step(engine.TickRate)
	const cycle = 3 // ticks, of which one has a snapshot
	least := time.Hour
	for round := range 20 {
		for i, m := range clients {
			m.keys["x"] = float32((round+i)/10%2*2 - 1)
		}
		before := p.server.busy - p.server.inSystems()
		p.step(cycle)
		least = min(least, p.server.busy-p.server.inSystems()-before)
	}
	if stats := p.server.session().Stats; stats.Players != count || stats.Desyncs > 0 {
		b.Fatalf("the server has %+v", stats)
	}
	return float64(least.Microseconds()) / cycle / float64(count)
}

func (m *machine) inSystems() (total time.Duration) {
	for _, timing := range m.Timings() {
		total += timing.Total
	}
	return total
}

func BenchmarkServerCostPerClient(b *testing.B) {
	var ten float64
	for _, count := range []int{10, 100} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			cost := costPerClient(b, count)
			if count == 10 {
				ten = cost
			}
			b.ReportMetric(0, "ns/op")
			if b.ReportMetric(cost, "µs/client/tick"); ten > 0 {
				b.ReportMetric(cost/ten, "x-of-10")
			}
		})
	}
}
