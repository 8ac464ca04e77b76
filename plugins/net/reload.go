package net

import (
	"fmt"

	"rengine/engine"
	"rengine/plugins/net/internal/protocol"
	"rengine/plugins/net/transport"
)

// In development every machine loads saved scripts by itself, and holds them. Clients say when they are ready. The server
// then changes code after one tick and begins an epoch, and each client changes when that epoch reaches it.

// reloadPatience is the ticks for which a server waits for its clients to load, and a client for the server's code.
const reloadPatience = 10 * engine.TickRate

func (p *peer) holdReload(reload func()) {
	p.heldReload = reload
	switch c := p.client; {
	case p.app.Paused(): // by a failure that this code may mend, and there is no tick to wait for
		p.releaseReload()
	case p.server != nil:
		p.server.reloadBy = p.server.tick + reloadPatience
	case c != nil && c.welcomed && !c.reloadOwed:
		c.send(transport.Control, &protocol.Ready{})
	default:
		p.releaseReload()
	}
}

func (p *peer) releaseReload() {
	if p.heldReload != nil {
		p.app.Post(p.heldReload)
		p.heldReload = nil
	}
}

func (p *peer) reloaded() error {
	err := p.adoptCode()
	if err != nil { // the old catalog no longer fits the world
		_ = p.leave()
		p.fail(&transport.Error{Reason: transport.Misconfigured, Text: "the game is offline until this is mended: " + err.Error()})
	}
	if p.broken = err; p.server != nil {
		p.server.reloaded()
	} else if p.client != nil {
		p.client.reloaded()
	}
	return nil
}

func (s *server) considerReload() {
	for _, each := range s.seats {
		if each.conn != nil && !each.ready && s.tick < s.reloadBy {
			return
		}
	}
	s.releaseReload()
}

func (s *server) reloaded() {
	s.survey, s.events = newSurvey(s.app), nil
	for _, each := range s.seats {
		if each.ready = false; each.conn != nil {
			each.input.forgetActions()
			s.beginEpoch(each, true)
		}
	}
}

// followReload is called when the server says that it changed code after a tick.
func (c *client) followReload(tick uint64) {
	c.app.Log().Info(fmt.Sprintf("the server's scripts changed at its tick %d", tick))
	c.reloadOwed = c.heldReload == nil
	c.releaseReload()
}

func (c *client) reloaded() {
	c.reloadOwed, c.deadline = false, c.now+reloadPatience
	c.outbox.blank()
	c.events = nil
	if c.replica != nil {
		c.replica.distrust()
	}
}
