package quic

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"

	quicgo "github.com/quic-go/quic-go"

	"rengine/plugins/net/transport"
)

// A connection has datagrams, a stream that the client opens for the lane Control, and one that the
// server opens for Bulk. On a stream, each message follows its length in four bytes.

const (
	// maxBacklog is the most bytes that wait for one stream.
	maxBacklog = 4 << 20
	// maxControl is the longest message that a client takes on the lane Control.
	maxControl = 2 << 20
	// A client sends 60 messages a second. It may send messageRate, and floodSeconds of that at once.
	messageRate  = 300
	byteRate     = 256 << 10
	floodSeconds = 3
)

type conn struct {
	quic      *quicgo.Conn
	inboxes   [3]chan []byte // by lane
	datagrams chan []byte    // to send
	outboxes  [3]outbox      // by lane, for the streams
	limit     *rateLimit     // nil on a client
	ended     atomic.Pointer[transport.Error]
	owned     closers
}

func newConn(q *quicgo.Conn, waiting int) *conn {
	c := &conn{quic: q, datagrams: make(chan []byte, 16)}
	c.inboxes = [3]chan []byte{transport.Datagram: make(chan []byte, 128), transport.Control: make(chan []byte, waiting), transport.Bulk: make(chan []byte, 8)}
	for lane := range c.outboxes {
		c.outboxes[lane].filled = make(chan struct{}, 1)
	}
	return c
}

// serve starts the server's end. All goroutines of a connection end with it.
func serve(q *quicgo.Conn) *conn {
	c := newConn(q, 16)
	c.limit = &rateLimit{at: time.Now()}
	c.startDatagrams()
	go func() {
		if stream, err := q.AcceptStream(q.Context()); err == nil {
			go c.write(stream, transport.Control)
			c.read(stream, transport.Control, transport.MaxToServer)
		}
	}()
	go func() {
		if stream, err := q.OpenUniStreamSync(q.Context()); err == nil {
			c.write(stream, transport.Bulk)
		}
	}()
	return c
}

// attend starts the client's end.
func attend(q *quicgo.Conn) *conn {
	c := newConn(q, 256)
	c.startDatagrams()
	go func() {
		if stream, err := q.OpenStreamSync(q.Context()); err == nil {
			go c.write(stream, transport.Control)
			c.read(stream, transport.Control, maxControl)
		}
	}()
	go func() {
		if stream, err := q.AcceptUniStream(q.Context()); err == nil {
			c.read(stream, transport.Bulk, transport.MaxToClient)
		}
	}()
	return c
}

func (c *conn) startDatagrams() {
	go func() {
		for {
			data, err := c.quic.ReceiveDatagram(c.quic.Context())
			if err != nil || !c.admit(len(data)) {
				return
			}
			offer(c.inboxes[transport.Datagram], data)
		}
	}()
	go func() {
		for {
			select {
			case data := <-c.datagrams:
				_ = c.quic.SendDatagram(data) // it blocks while the link is congested; one that fails is lost
			case <-c.quic.Context().Done():
				return
			}
		}
	}()
}

// offer drops a datagram for which there is no room.
func offer(queue chan<- []byte, data []byte) {
	select {
	case queue <- data:
	default:
	}
}

func (c *conn) admit(size int) bool {
	if c.limit != nil && !c.limit.allow(size) {
		c.end(transport.Flooding, fmt.Sprintf("the client sends more than %d messages or %d KiB a second", messageRate, byteRate>>10))
		return false
	}
	return true
}

func (c *conn) read(stream io.Reader, lane transport.Lane, limit int) {
	for {
		data, err := readMessage(stream, limit)
		if c.quic.Context().Err() != nil || isClosure(err) {
			return
		} else if err != nil {
			c.end(transport.Malformed, err.Error())
			return
		}
		if !c.admit(len(data)) {
			return
		}
		select {
		case c.inboxes[lane] <- data:
		case <-c.quic.Context().Done():
			return
		}
	}
}

// isClosure reports whether an error says that the whole connection has ended.
func isClosure(err error) bool { return errors.Is(err, net.ErrClosed) }

// readMessage allocates as bytes arrive, and not as the length promises.
func readMessage(stream io.Reader, limit int) ([]byte, error) {
	var length [4]byte
	if _, err := io.ReadFull(stream, length[:]); err != nil {
		return nil, fmt.Errorf("a stream ends: %w", err)
	}
	size := int(binary.LittleEndian.Uint32(length[:]))
	if size > limit || size == 0 {
		return nil, fmt.Errorf("a message has %d bytes; the limits are 1 and %d", size, limit)
	}
	data, err := io.ReadAll(io.LimitReader(stream, int64(size)))
	if err == nil && len(data) < size {
		err = errors.New("a stream ends within a message")
	}
	return data, err
}

// outbox is the bytes that wait for a stream.
type outbox struct {
	mutex  sync.Mutex
	data   []byte
	filled chan struct{}
}

func (o *outbox) add(message []byte) (fits bool) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if len(o.data) > maxBacklog {
		return false
	}
	if len(o.data) == 0 {
		o.filled <- struct{}{}
	}
	o.data = append(binary.LittleEndian.AppendUint32(o.data, uint32(len(message))), message...)
	return true
}

func (o *outbox) take() (data []byte) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	data, o.data = o.data, nil
	return data
}

func (c *conn) write(stream io.Writer, lane transport.Lane) {
	for {
		select {
		case <-c.outboxes[lane].filled:
			if _, err := stream.Write(c.outboxes[lane].take()); err != nil {
				if !isClosure(err) {
					c.end(transport.TooSlow, "the peer has stopped reading")
				}
				return
			}
		case <-c.quic.Context().Done():
			return
		}
	}
}

func (c *conn) Send(lane transport.Lane, data []byte) {
	if lane == transport.Datagram {
		offer(c.datagrams, data)
	} else if !c.outboxes[lane].add(data) {
		c.end(transport.TooSlow, fmt.Sprintf("over %d MiB wait for a peer that does not read them", maxBacklog>>20))
	}
}

func (c *conn) Receive() []byte {
	for _, lane := range [...]transport.Lane{transport.Control, transport.Bulk, transport.Datagram} {
		for len(c.inboxes[lane]) > 0 {
			if data := <-c.inboxes[lane]; len(data) > 0 {
				return data
			}
		}
	}
	return nil
}

func (c *conn) end(reason transport.Reason, text string) {
	if c.quic.Context().Err() == nil && c.ended.CompareAndSwap(nil, &transport.Error{Reason: reason, Text: text}) {
		_ = c.quic.CloseWithError(quicgo.ApplicationErrorCode(reason), text[:min(len(text), maxReason)]) // it cannot fail
	}
}

// maxReason keeps the reason within one packet.
const maxReason = 700

func (c *conn) Close(why *transport.Error) {
	c.end(why.Reason, why.Text)
	c.owned.close()
	c.owned = nil
}

func (c *conn) Err() *transport.Error {
	if ctx := c.quic.Context(); c.ended.Load() == nil && ctx.Err() != nil {
		c.ended.CompareAndSwap(nil, explain(context.Cause(ctx)))
	}
	return c.ended.Load()
}

func explain(err error) *transport.Error {
	if closed, ok := errors.AsType[*quicgo.ApplicationError](err); ok {
		return &transport.Error{Reason: transport.Reason(min(closed.ErrorCode, 255)), Text: closed.ErrorMessage}
	}
	if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
		return &transport.Error{Reason: transport.Unreachable, Text: "there is no answer"}
	}
	return &transport.Error{Reason: transport.Unreachable, Text: err.Error()}
}

func (c *conn) Peer() string { return c.quic.RemoteAddr().String() }

func (c *conn) Stats() transport.Stats {
	const headers = 28 // of IPv4 and UDP
	s := c.quic.ConnectionStats()
	return transport.Stats{
		RoundTrip: s.SmoothedRTT, PacketsSent: s.PacketsSent, PacketsLost: s.PacketsLost,
		BytesSent: s.BytesSent + headers*s.PacketsSent, BytesReceived: s.BytesReceived + headers*s.PacketsReceived,
	}
}

// rateLimit is a leaky bucket for messages and one for bytes, each in seconds of its rate.
type rateLimit struct {
	mutex           sync.Mutex
	at              time.Time
	messages, bytes float64
}

func (r *rateLimit) allow(size int) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	now := time.Now()
	elapsed := now.Sub(r.at).Seconds()
	r.at, r.messages, r.bytes = now, max(r.messages-elapsed, 0)+1.0/messageRate, max(r.bytes-elapsed, 0)+float64(size)/byteRate
	return max(r.messages, r.bytes) <= floodSeconds
}
