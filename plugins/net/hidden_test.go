package net_test

import (
	"bytes"
	"slices"
	"testing"

	"rengine/engine"
	"rengine/plugins/net"
	"rengine/plugins/net/internal/delta"
	"rengine/plugins/net/internal/protocol"
)

const (
	plainMark  = 0x1111_2222_3333
	secretMark = 0x5ec2_e75e_c2e7
)

// watchHidden returns all that a client receives while units that only another may see come, move, shoot, are aimed at, and go.
func watchHidden(t *testing.T, s setup, hidden bool) (received [][]byte) {
	s.Conditions = badNetwork(0.02)
	s.plugins = []engine.Plugin{game, floor, func(app *engine.App) {
		app.AddSystem(engine.FixedUpdate, engine.Each3(func(t *engine.Tick, e engine.Entity, unit Unit, shots engine.Sender[Shot]) {
			if t.Number%10 == 0 {
				shots.Send(Shot{From: e, Number: unit.Mark})
			}
		}))
	}}
	p := newParty(t, s)
	ann := p.dial(net.JoinOptions{})
	ann.tap.record = true
	p.until("it plays", ann.playing)
	for round := range 4 {
		var secret engine.Entity
		if hidden {
			secret = p.server.spawn(Unit{Mark: secretMark, Only: 2}, v3(3, 6, 3))
			set(p.server, secret, Orbit{Speed: 3})
			edit[Hero](p.server, p.server.hero(1)).Target = secret
		}
		plain := p.server.spawn(Unit{Mark: plainMark}, v3(float32(round), 6, 0))
		p.step(20)
		p.server.World().DestroyEntity(secret)
		p.step(10)
		p.server.World().DestroyEntity(plain)
	}
	return ann.tap.received
}

func TestAllThatAClientDecodesHasNoTraceOfAHiddenEntity(t *testing.T) {
	t.Parallel()
	var lanes []int64
	var receiver delta.Receiver
	ids := map[uint32]bool{}
	for _, data := range watchHidden(t, setup{quic: overQUIC()}, true) {
		message, err := protocol.Decode(data)
		switch m := message.(type) {
		case *protocol.Event:
			values, _ := protocol.Lanes(m.Value.Data)
			lanes = append(lanes, values...)
		case *protocol.Snapshot:
			_, err = receiver.Read(m.Sequence, m.Tick, m.Body)
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, history := range receiver.Histories {
			if ids[history.ID] = true; history.Latest().State != nil {
				for _, part := range history.Latest().State.Parts {
					lanes = append(lanes, part.Lanes...)
				}
			}
		}
	}
	if slices.Contains(lanes, secretMark) || !slices.Contains(lanes, plainMark) {
		t.Errorf("the hidden mark is in the capture: %v; the plain one: %v", slices.Contains(lanes, secretMark), slices.Contains(lanes, plainMark))
	}
	for id := range ids {
		if id > 6 { // the resources, the hero, and four plain units
			t.Errorf("the ID %d gives away that there were more entities", id)
		}
	}
}

// This is the stronger claim, which needs a network that repeats exactly.
func TestAClientGetsTheSameBytesWithHiddenEntitiesAsWithout(t *testing.T) {
	with, without := watchHidden(t, setup{}, true), watchHidden(t, setup{}, false)
	if len(with) < 40 || !slices.EqualFunc(with[1:], without[1:], bytes.Equal) { // the welcome has a random number
		t.Errorf("the %d messages differ from the %d", len(with), len(without))
	}
}
