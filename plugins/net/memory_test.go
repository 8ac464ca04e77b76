package net_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"rengine/plugins/net/internal/relay"
	"rengine/plugins/net/transport"

	"rengine/engine"
)

// memory is a transport without sockets, whose time is the test's ticks. It makes tests of the game's side quick and repeatable.
type memory struct {
	relay.Conditions
	random   *rand.Rand
	now      int
	frame    sync.Mutex // held during a machine's frame, so that a dial never ends in the one that began it
	mutex    sync.Mutex
	accepted []*memoryConn
}

type memoryConn struct {
	network *memory
	other   *memoryConn
	inbox   []parcel
	lastDue [3]int
	ended   *transport.Error
	stats   transport.Stats
}

type parcel struct {
	due  int
	data []byte
}

func (m *memory) Listen(transport.ListenOptions) (transport.Listener, error) { return m, nil }
func (m *memory) Address() string                                            { return "memory" }
func (m *memory) Close() error                                               { return nil }

func (m *memory) Dial(context.Context, transport.DialOptions) (transport.Conn, error) {
	m.frame.Lock()
	defer m.frame.Unlock()
	m.mutex.Lock()
	defer m.mutex.Unlock()
	client := &memoryConn{network: m}
	client.other = &memoryConn{network: m, other: client}
	m.accepted = append(m.accepted, client.other)
	return client, nil
}

func (m *memory) Accept() transport.Conn {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if len(m.accepted) == 0 {
		return nil
	}
	conn := m.accepted[0]
	m.accepted = m.accepted[1:]
	return conn
}

func (c *memoryConn) Send(lane transport.Lane, data []byte) {
	m := c.network
	c.stats.BytesSent += uint64(len(data))
	due := m.now + int((m.Delay+engine.TickDuration/2)/engine.TickDuration)
	if lane == transport.Datagram {
		if len(data) > transport.MaxDatagram {
			panic("a datagram is too long")
		}
		if m.Loss > 0 && m.random.Float64() < m.Loss {
			return
		}
		due += m.random.IntN(1 + int(m.Jitter/engine.TickDuration))
	} else {
		due = max(due, c.lastDue[lane])
		c.lastDue[lane] = due
	}
	c.other.inbox = append(c.other.inbox, parcel{due, data})
	if lane == transport.Datagram && m.Duplication > 0 && m.random.Float64() < m.Duplication {
		c.other.inbox = append(c.other.inbox, parcel{due + 1, data})
	}
}

func (c *memoryConn) Receive() []byte {
	i := slices.IndexFunc(c.inbox, func(p parcel) bool { return p.due <= c.network.now })
	if i < 0 {
		return nil
	}
	data := c.inbox[i].data
	c.inbox = slices.Delete(c.inbox, i, i+1)
	return data
}

func (c *memoryConn) Close(why *transport.Error) {
	if c.ended == nil {
		c.ended, c.other.ended = why, why
	}
}

func (c *memoryConn) Err() *transport.Error  { return c.ended }
func (c *memoryConn) Peer() string           { return "memory" }
func (c *memoryConn) Stats() transport.Stats { return c.stats }

// tapped lists the connections of a client, and can record all that they receive.
type tapped struct {
	transport.Transport
	mutex    sync.Mutex
	conns    []*tappedConn
	received [][]byte
	record   bool
}

type tappedConn struct {
	transport.Conn
	tap *tapped
}

func (t *tapped) Dial(ctx context.Context, options transport.DialOptions) (transport.Conn, error) {
	conn, err := t.Transport.Dial(ctx, options)
	if err != nil {
		return nil, err
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.conns = append(t.conns, &tappedConn{conn, t})
	return t.conns[len(t.conns)-1], nil
}

func (c *tappedConn) Receive() []byte {
	data := c.Conn.Receive()
	if data != nil && c.tap.record {
		c.tap.received = append(c.tap.received, data)
	}
	return data
}
