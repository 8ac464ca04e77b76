package net_test

import (
	"fmt"
	"testing"

	"rengine/engine"
	"rengine/plugins/net"
	"rengine/plugins/net/transport"
)

type addedByEdit struct {
	Value int `net:"all"`
}

func beforeEdit(*engine.App) {}

func afterEdit(app *engine.App) {
	engine.Resource(app, addedByEdit{})
	app.BindButton("added", engine.KeyQ)
	app.AddSystem(engine.FixedUpdate, engine.Run(func(t *engine.Tick, added *addedByEdit) { added.Value = 8 }))
}

func editedParty(t *testing.T) (p *party, save func(*machine), reloaded map[*machine]uint64) {
	p = newParty(t, setup{Conditions: badNetwork(0.02), plugins: []engine.Plugin{game, floor, func(app *engine.App) { app.AddScript(beforeEdit) }}})
	reloaded = map[*machine]uint64{}
	return p, func(m *machine) {
		m.PostReload(func() {
			_, err := m.ReloadScript(afterEdit)
			m.must(err)
			reloaded[m] = m.Tick()
		})
	}, reloaded
}

func TestScriptsReloadEverywhereAtOneTick(t *testing.T) {
	p, save, reloaded := editedParty(t)
	ann, bob := p.join("Ann"), p.join("Bob")
	hero := ann.hero(1)
	save(p.server)
	save(ann)
	if p.step(60); len(reloaded) > 0 {
		t.Fatal("some changed code while one was still loading")
	}
	save(bob)
	ann.keys["x"] = 1
	p.until("all have changed", func() bool { return len(reloaded) == 3 })
	p.step(60)
	for _, m := range []*machine{ann, bob} {
		if m.wantLog("the server's scripts changed at its tick " + fmt.Sprint(reloaded[p.server])); resource[addedByEdit](m).Value != 8 {
			t.Error("the new resource does not travel")
		}
	}
	if p.server.wantNoDesync(); ann.hero(1) != hero || p.server.position(p.server.hero(1)).X < 4 {
		t.Error("play has not gone on")
	}
}

func TestAClientThatLoadsLateCatchesUpAndOneThatNeverDoesIsTold(t *testing.T) {
	p, save, reloaded := editedParty(t)
	ann, bob := p.join("Ann"), p.join("Bob")
	save(p.server)
	p.until("the server stops waiting", func() bool { return len(reloaded) == 1 })
	p.step(120)
	save(ann)
	p.refused(bob, transport.WrongVersion, "changed to other code")
	if ann.wantNoDesync(); ann.session().State != net.Connected || resource[addedByEdit](ann).Value != 8 {
		t.Errorf("the late client is %+v", ann.session())
	}
}
