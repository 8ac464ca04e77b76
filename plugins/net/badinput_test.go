package net_test

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"rengine/engine"
	"rengine/plugins/net"
	"rengine/plugins/net/internal/protocol"
	"rengine/plugins/net/internal/relay"
	"rengine/plugins/net/transport"
)

// rawClient says whatever a test tells it to, to the test's own server.
type rawClient struct {
	transport.Conn
	party  *party
	schema uint16
}

func (p *party) rawConnection() *rawClient {
	p.Helper()
	place := p.server.session().Address // past the relay, whose time stands still while this dials
	conn, err := p.driver.Dial(context.Background(), transport.DialOptions{Address: place})
	if err != nil {
		p.Fatal(err)
	}
	p.Cleanup(func() { conn.Close(&transport.Error{}) })
	return &rawClient{Conn: conn, party: p}
}

func (p *party) rawPlayer() *rawClient {
	p.Helper()
	raw := p.rawConnection()
	hello, schema := net.Greeting(p.server.App)
	raw.schema = schema
	raw.Send(transport.Control, protocol.Encode(hello))
	p.until("it is welcome", func() bool { return raw.Receive() != nil })
	return raw
}

func (r *rawClient) input(skipped uint64, frames ...protocol.Frame) {
	r.Send(transport.Control, protocol.Encode(&protocol.Input{Schema: r.schema, Skipped: skipped, Frames: frames}))
}

func (r *rawClient) wantEnd(reason transport.Reason, text string) {
	r.party.Helper()
	r.party.until("the connection ends: "+text, func() bool { return r.Err() != nil })
	if err := r.Err(); err.Reason != reason || !strings.Contains(err.Text, text) {
		r.party.Errorf("got %v: %s; want %v: %s", err.Reason, err.Text, reason, text)
	}
}

const orderType = 1 // after Dig

func order(number, unit, target int64, text ...int64) protocol.Value {
	return protocol.Value{Type: orderType, Data: protocol.AppendLanes(nil, append([]int64{number, unit, target, int64(len(text))}, text...))}
}

func TestABadClientIsToldWhyAndOthersPlayOn(t *testing.T) {
	t.Parallel()
	p := newParty(t, setup{Conditions: relay.Conditions{Delay: 2 * engine.TickDuration}, quic: overQUIC()})
	ann := p.join("Ann")
	silent := p.rawConnection()
	soon := func() uint64 { return p.server.Tick() + 5 }
	for _, bad := range []struct {
		reason transport.Reason
		text   string
		do     func(*rawClient)
	}{
		{transport.Malformed, "unknown kind 200", func(r *rawClient) { r.Send(transport.Control, []byte{200}) }},
		{transport.Malformed, "ends too soon", func(r *rawClient) { r.Send(transport.Datagram, protocol.Encode(&protocol.Input{})[:3]) }},
		{transport.Malformed, "may not send *protocol.Snapshot", func(r *rawClient) { r.Send(transport.Control, protocol.Encode(&protocol.Snapshot{})) }},
		{transport.Malformed, "has 70000 bytes", func(r *rawClient) { r.Send(transport.Control, make([]byte, 70000)) }},
		{transport.Malformed, "far from the server's", func(r *rawClient) { r.input(0, protocol.Frame{Tick: 1 << 30}) }},
		{transport.Malformed, "follows one for", func(r *rawClient) { r.input(0, protocol.Frame{Tick: 9}, protocol.Frame{Tick: 9}) }},
		{transport.Malformed, "that the game lacks", func(r *rawClient) { r.input(0, protocol.Frame{Tick: soon(), Values: []protocol.Value{{Type: 2}}}) }},
		{transport.Flooding, "allowance", func(r *rawClient) {
			r.input(0, protocol.Frame{Tick: soon(), Values: slices.Repeat([]protocol.Value{order(1, 0, 0)}, 1000)})
		}},
		{transport.Flooding, "KiB a second", func(r *rawClient) {
			big := protocol.Frame{Tick: 1, Values: slices.Repeat([]protocol.Value{{Data: make([]byte, 15000)}}, 4)}
			for range 64 {
				r.input(99, big)
			}
		}},
	} {
		raw := p.rawPlayer()
		bad.do(raw)
		raw.wantEnd(bad.reason, bad.text)
	}
	future := p.rawConnection()
	future.Send(transport.Control, append(protocol.Encode(&protocol.Hello{Version: 99}), "whatever that version adds"...))
	future.wantEnd(transport.WrongVersion, "and the client 99")
	silent.wantEnd(transport.TooSlow, "did not finish the handshake")

	ann.keys["x"] = 1
	p.until("the good client moves", func() bool { return p.server.position(p.server.hero(1)).X > 1 })
	if stats := ann.session().Stats; stats.Desyncs > 0 || stats.LateInputs > stats.Inputs/20 || len(resource[net.Roster](p.server).Seats) != 1 {
		t.Errorf("the good client has %+v", stats)
	}
}

func TestTheServerChecksEveryValueAndTakesARepeatOnce(t *testing.T) {
	p := newParty(t, setup{})
	p.join("Ann")
	p.server.spawn(Unit{Mark: 1, Only: 1}, v3(0, 0, 0))
	raw := p.rawPlayer()
	p.step(10)
	const anns, own, unseen = 2, 3, 4 // IDs, as this client knows them
	notANumber := protocol.Value{Data: protocol.AppendLanes(nil, []int64{int64(math.Float32bits(float32(math.NaN()))), 0, 0, 0})}
	for i, bad := range []struct {
		value  protocol.Value
		notice string
	}{
		{order(1, anns, 0), "for an entity that the player does not own"},
		{order(-2, own, 0), "Order.Number: ecs: invalid component field value: -2 is below the minimum"},
		{order(3, own, 0, 0xff), "not UTF-8"},
		{protocol.Value{Type: orderType, Data: []byte{2}}, "does not have the fields"},
		{notANumber, "NaN"},
	} {
		raw.input(uint64(i), protocol.Frame{Tick: p.server.Tick() + 2, Values: []protocol.Value{bad.value}})
		p.until("it is told: "+bad.notice, func() bool {
			message, _ := protocol.Decode(raw.Receive())
			notice, told := message.(*protocol.Notice)
			return told && strings.Contains(notice.Text, bad.notice)
		})
		for p.step(engine.TickRate); raw.Receive() != nil; {
		}
	}
	good := protocol.Frame{Tick: p.server.Tick() + 2, Values: []protocol.Value{order(7, own, unseen)}}
	edit[Hero](p.server, p.server.hero(2)).Target = p.server.hero(1)
	for range 5 {
		raw.input(5, good)
		p.step(3)
	}
	if log, hero := resource[Match](p.server).Log, read[Hero](p.server, p.server.hero(2)); !slices.Equal(log, []int32{7}) || hero.Target != 0 || raw.Err() != nil {
		t.Errorf("the simulation got %v, and the hero is %+v", log, hero)
	}
}

func TestSilentConnectionsCannotKeepAPlayerOut(t *testing.T) {
	p := newParty(t, setup{})
	var silent []*rawClient
	for range 200 {
		silent = append(silent, p.rawConnection())
	}
	p.join("Ann")
	if open := slices.DeleteFunc(silent, func(r *rawClient) bool { return r.Err() != nil }); len(open) > 64 || p.server.Tick() > 100 {
		t.Errorf("%d are still open, and joining took until tick %d", len(open), p.server.Tick())
	}
}

func TestAClientThatKeepsReportingDesyncsIsSentAway(t *testing.T) {
	p := newParty(t, setup{})
	ann := p.join("Ann")
	frames := p.until("it is sent away", func() bool {
		ann.session().ReportDesync("the vision differs")
		return ann.session().State == net.Disconnected
	})
	if p.refused(ann, transport.Desynced, "the vision differs"); frames < 9*engine.TickRate {
		t.Errorf("it got ten resyncs in %d ticks", frames)
	}
}

// FuzzServer gives a server any two messages from a client that has a seat.
func FuzzServer(f *testing.F) {
	f.Add(protocol.Encode(&protocol.Input{Frames: []protocol.Frame{{Tick: 9, Actions: []protocol.Action{{Index: 1, Value: 5}}, Values: []protocol.Value{order(1, 2, 3, 4)}}}}),
		protocol.Encode(&protocol.Desync{Text: "x"}))
	f.Fuzz(func(t *testing.T, first, second []byte) {
		p := newParty(t, setup{})
		raw := p.rawPlayer()
		for _, data := range [][]byte{first, second} {
			if message, _ := protocol.Decode(data); message != nil {
				if input, ok := message.(*protocol.Input); ok {
					input.Schema = raw.schema
					data = protocol.Encode(input)
				}
			}
			raw.Send(transport.Control, data)
			p.step(5)
		}
	})
}
