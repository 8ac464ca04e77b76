package net

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"rengine/engine"
	"rengine/plugins/net/internal/delta"
	"rengine/plugins/net/internal/protocol"
	"rengine/plugins/net/transport"
)

const (
	// maxHeard is the most messages that are read in a tick, and maxWaiting the most events and changes of terrain that wait for theirs.
	maxHeard   = 1024
	maxWaiting = 1 << 14
)

// client keeps the world a replica of a server's. All of its work is done as a tick begins.
type client struct {
	*peer
	options JoinOptions
	hello   protocol.Hello
	state   State
	now     uint64 // its own ticks
	stats   Stats
	// offline is the world from before it became a replica.
	offline  []byte
	replica  *replica
	seat     protocol.Welcome
	giveUpAt uint64
	redialAt uint64
	// reloadOwed says that the server has changed to scripts that are still loading here.
	reloadOwed bool

	dialing    chan dialed
	cancelDial context.CancelFunc
	link
}

// link is all that lasts for one connection.
type link struct {
	conn       transport.Conn
	meter      meter
	deadline   uint64 // for the welcome, or for the server's code
	welcomed   bool
	epoch      protocol.Epoch
	desynced   bool // and it has said so
	receiver   *delta.Receiver
	latest     protocol.Snapshot
	clock      clock
	outbox     outbox
	prediction prediction
	events     []*protocol.Event
	ground     groundQueue
}

func newClient(p *peer, options JoinOptions, content string) *client {
	c := &client{peer: p, options: options, state: Connecting}
	c.hello = protocol.Hello{
		Version: protocol.Version, Game: p.settings().Version, Content: content,
		Token: options.Token, Name: p.name, Key: p.seatKey(options.Address), Process: rand.Uint64(), Spectate: options.Spectate,
	}
	c.dial()
	return c
}

func (c *client) tick(input *engine.Input) (err error) {
	c.now++
	why := c.connect()
	if why == nil && c.conn != nil {
		why = c.hear()
	}
	if why != nil {
		c.lose(why)
	} else if c.epoch.Number != 0 {
		err = c.play(input)
	}
	if c.now%engine.TickRate == 0 && c.conn != nil {
		c.stats.measure(func() { c.meter.read(c.conn, &c.stats) })
	}
	c.publish()
	return err
}

func (c *client) send(lane transport.Lane, message protocol.Message) transport.Lane {
	return send(c.conn, lane, message)
}

func (c *client) hear() *transport.Error {
	for range maxHeard {
		data := c.conn.Receive()
		if data == nil {
			break
		}
		message, err := protocol.Decode(data)
		if err == nil {
			err = c.obey(message)
		}
		if err != nil {
			return malformed(err)
		}
	}
	switch {
	case c.conn.Err() != nil:
		return c.conn.Err()
	case c.epoch.Number == 0 && c.now > c.deadline:
		return &transport.Error{Reason: transport.Unreachable, Text: "the server took the connection, but does not answer"}
	case !c.sameCode() && c.now > c.deadline:
		return &transport.Error{Reason: transport.WrongVersion, Text: "the server has changed to other code"}
	}
	return nil
}

func (c *client) sameCode() bool { return c.epoch.Schema == c.catalog.hash }

func (c *client) obey(message protocol.Message) error {
	switch m := message.(type) {
	case *protocol.Welcome:
		if c.welcomed {
			return errors.New("the server says welcome twice")
		}
		c.enter(m)
	case *protocol.Epoch:
		if !c.welcomed || m.Number <= c.epoch.Number {
			return errors.New("the server begins an epoch out of turn")
		}
		c.beginEpoch(m)
	case *protocol.Snapshot:
		c.takeSnapshot(m)
	case *protocol.Event:
		if c.sameCode() {
			c.events = append(c.events, m)
		}
	case *protocol.Terrain:
		c.ground.add(m)
	case *protocol.Notice:
		c.app.Log().Warn("the server refused an input", "detail", reportText(m.Text))
	default:
		return fmt.Errorf("a server may not send %T", message)
	}
	if len(c.events)+len(c.ground.waiting) > maxWaiting || c.ground.size > transport.MaxToClient*2 {
		return errors.New("the server sends more ahead of time than a client holds")
	}
	return nil
}

// enter turns the world into a replica, unless it is already that of this seat.
func (c *client) enter(welcome *protocol.Welcome) {
	if c.replica == nil {
		c.offline = c.app.Snapshot()
		c.app.SetReplica(true)
		c.replica = newReplica(c.peer)
	} else if welcome.Seat != c.seat.Seat {
		c.replica.keepOnly(nil)
	}
	c.welcomed, c.seat = true, *welcome
	c.app.Log().Info("joined", "player", int(welcome.Player))
}

func (c *client) beginEpoch(epoch *protocol.Epoch) {
	c.epoch, c.desynced, c.deadline, c.receiver, c.ground.arrived = *epoch, false, c.now+reloadPatience, new(delta.Receiver), !epoch.Terrain
	c.replica.keepOnly(epoch.Held)
	if epoch.Reloaded {
		c.events = nil
		c.followReload(epoch.Tick)
	}
}

func (c *client) takeSnapshot(m *protocol.Snapshot) {
	if m.Epoch != c.epoch.Number || c.receiver == nil || c.desynced {
		return
	}
	taken, err := c.receiver.Read(m.Sequence, m.Tick, m.Body)
	if err != nil {
		c.reportDesync(err.Error())
	}
	if taken && m.Tick > c.latest.Tick {
		c.stats.LateInputs += m.Late - min(m.Late, c.latest.Late)
		c.latest, c.latest.Body = *m, nil
		c.clock.observe(m, c.now)
	}
}

// reportDesync says what is wrong, once, and leaves the world alone until the server's new epoch.
func (c *client) reportDesync(what string) {
	if c.desynced || c.epoch.Number == 0 {
		return
	}
	c.desynced, c.stats.Desyncs = true, c.stats.Desyncs+1
	c.app.Log().Warn("desync; fetching the whole world again", "tick", c.session().Tick, "report", what)
	c.send(transport.Control, &protocol.Desync{Text: reportText(what)})
}

// play is one tick of a client that has a seat.
func (c *client) play(input *engine.Input) error {
	inStep := !c.desynced && c.sameCode() && c.latest.Tick != 0
	if inStep {
		c.clock.advance(c.now, c.latest.Tick)
		if err := c.show(); err != nil {
			c.reportDesync(err.Error())
		}
	}
	c.sendInput(input)
	if c.state != Connected && inStep && c.ground.arrived && c.clock.timed() && c.replica.resources.shown != nil {
		c.state, c.session().Err = Connected, nil
	}
	if !inStep || c.desynced {
		return nil
	}
	return c.predict()
}

// show brings all but the predicted entities to the moment that the clock says.
func (c *client) show() error {
	tick := uint64(c.clock.shown)
	if err := c.ground.apply(c.app, c.epoch.Number, tick); err != nil {
		return err
	}
	if err := c.replica.create(c.receiver, tick); err != nil {
		return err
	}
	if err := c.showEvents(tick); err != nil {
		return err
	}
	if c.now%engine.TickRate == 0 {
		c.receiver.Forget(tick - min(tick, 1))
	}
	return c.replica.update(c.receiver, c.clock.shown, c.now)
}

func (c *client) publish() {
	session := c.session()
	session.State, session.Address, session.Stats = c.state, c.options.Address, c.stats
	if c.replica != nil {
		session.Player, session.Stats.Entities = engine.Player(c.seat.Player), len(c.replica.byEntity)
	}
	if c.latest.Tick != 0 {
		session.Tick = uint64(int64(c.clock.shown) + c.latest.Skew)
	}
	if c.state == Offline {
		c.client = nil
	}
}
