//go:build long

package net_test

import (
	"testing"

	"rengine/engine"
)

// It runs in real time, and sleeps for most of it.
func TestLongTenClientsPlayTenMinutes(t *testing.T) {
	t.Parallel()
	if late := playMatch(t, 10, 600, 0.02); late >= 0.01 {
		t.Errorf("%.2f%% of inputs were late, want under 1%%", 100*late)
	}
}

func TestLongTenClientsPlayAtTenPercentLoss(t *testing.T) {
	t.Parallel()
	if late := playMatch(t, 10, 20, 0.1); late >= 0.05 {
		t.Errorf("%.2f%% of inputs were late", 100*late)
	}
}

func TestLongMoreEntitiesThanAClientHoldsAreReported(t *testing.T) {
	p := newParty(t, setup{plugins: []engine.Plugin{game, floor}})
	ann := p.join("Ann")
	for mark := range uint64(1 << 16) {
		p.server.spawn(Unit{Mark: mark + 1}, v3(0, 0, 0))
	}
	p.step(30)
	p.server.wantLog("limit=65536")
	if !ann.playing() || ann.unit(1) == 0 {
		t.Errorf("the client is %v, and has %d units", ann.session().State, store[Unit](ann).Len())
	}
}
