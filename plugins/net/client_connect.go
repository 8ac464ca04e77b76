package net

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"rengine/engine"
	"rengine/plugins/net/internal/secret"
	"rengine/plugins/net/transport"
)

// This file makes, ends and remakes a client's connection.

const (
	// secretFile is what a player's keys are made from, in the folder for settings.
	secretFile = "player.key"
	// welcomePatience is the ticks for which a server that has taken the connection may leave it unanswered.
	welcomePatience = 10 * engine.TickRate
)

type dialed struct {
	conn transport.Conn
	err  error
}

// seatKey is the same in each run on this machine, and differs for each name and server, so that no server can use it on another.
func (p *peer) seatKey(address string) string {
	key, err := secret.Load(p.folder, secretFile)
	if err != nil {
		p.app.Log().Warn(err.Error())
	}
	server := strings.ToLower(strings.TrimSpace(address))
	if _, fingerprint, pinned := strings.Cut(server, "#"); pinned {
		server = fingerprint
	}
	mac := hmac.New(sha256.New, key[:])
	fmt.Fprintf(mac, "%q %q", p.name, server)
	return hex.EncodeToString(mac.Sum(nil)[:16])
}

func (c *client) dial() {
	ctx, cancel := context.WithCancel(context.Background())
	result, driver := make(chan dialed, 1), c.transport
	c.dialing, c.cancelDial = result, cancel
	options := transport.DialOptions{Address: c.options.Address, RoundTrip: c.options.RoundTrip, Jitter: c.options.Jitter, Loss: c.options.Loss}
	go func() {
		conn, err := driver.Dial(ctx, options)
		result <- dialed{conn, err}
	}()
}

func (c *client) connect() *transport.Error {
	if c.state == Reconnecting && c.conn == nil && c.dialing == nil && c.now >= c.redialAt {
		c.dial()
	}
	select {
	case result := <-c.dialing:
		c.cancelDial()
		if c.dialing = nil; result.err != nil {
			if why, ok := errors.AsType[*transport.Error](result.err); ok {
				return why
			}
			return &transport.Error{Reason: transport.Unreachable, Text: result.err.Error()}
		}
		c.conn, c.deadline, c.hello.Types = result.conn, c.now+welcomePatience, c.catalog.digests
		c.send(transport.Control, &c.hello)
	default:
	}
	return nil
}

func (c *client) hangUp(why *transport.Error) {
	if result := c.dialing; result != nil {
		c.cancelDial()
		c.dialing = nil
		go func() {
			if late := <-result; late.err == nil {
				late.conn.Close(why)
			}
		}()
	}
	if c.conn != nil {
		c.meter.read(c.conn, &c.stats)
		c.conn.Close(why)
	}
	c.link = link{}
}

// lose ends the connection, and settles whether to try again.
func (c *client) lose(why *transport.Error) {
	why = &transport.Error{Reason: why.Reason, Text: reportText(why.Text)}
	if c.welcomed && c.state != Reconnecting {
		c.giveUpAt = c.now + c.seat.HeldFor
	}
	c.hangUp(why)
	c.releaseReload()
	switch {
	case c.replica == nil:
		c.state = Offline
	case passing(why.Reason) && c.now < c.giveUpAt:
		if c.state != Reconnecting {
			c.app.Log().Warn("the connection is lost; trying to get back in", "detail", why.Text)
		}
		c.state, c.redialAt, c.session().Err = Reconnecting, c.now+engine.TickRate/2, why
		return
	default:
		c.state = Disconnected
	}
	c.fail(why)
}
