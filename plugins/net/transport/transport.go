// Package transport is what package net asks of a driver: connections that carry whole messages and never block.
// Package quic is the driver that there is. Games have no need of this package.
package transport

import (
	"context"
	"time"
)

// The limits that a driver keeps.
const (
	// MaxDatagram is the most bytes that are sent on the lane Datagram.
	MaxDatagram = 1120
	// MaxToServer and MaxToClient are the most bytes of a message that is received. A longer one ends the connection.
	MaxToServer = 64 << 10
	MaxToClient = 32<<20 + 64
)

// Lane is one way for a message to travel.
type Lane uint8

// The lanes.
const (
	// Datagram may lose, repeat and reorder messages.
	Datagram Lane = iota
	// Control delivers each once, in order.
	Control
	// Bulk is as Control, from the server only, and neither holds up the other.
	Bulk
)

// Transport makes connections, which are private, and on which the client knows who the server is.
type Transport interface {
	Listen(options ListenOptions) (Listener, error)
	// Dial blocks until there is a connection. Any goroutine may call it.
	Dial(ctx context.Context, options DialOptions) (Conn, error)
}

// ListenOptions sets up a server.
type ListenOptions struct {
	Address string
	// CertificateFile and KeyFile are PEM files. If they are empty, the driver makes its own.
	CertificateFile, KeyFile string
}

// DialOptions sets up a client.
type DialOptions struct {
	Address string
	// RoundTrip, Jitter and Loss make the network worse, for development.
	RoundTrip, Jitter time.Duration
	Loss              float64
}

// Listener is a server's socket.
type Listener interface {
	// Accept returns a new connection, or nil if none waits.
	Accept() Conn
	// Address returns all that a client needs to dial it.
	Address() string
	Close() error
}

// Conn is one connection. Its methods are for one goroutine.
type Conn interface {
	// Send queues data, and keeps it. A peer that lets too much pile up is disconnected.
	Send(lane Lane, data []byte)
	// Receive returns a message from any lane, or nil if none waits.
	Receive() []byte
	// Err returns why the connection has ended, or nil.
	Err() *Error
	// Close ends the connection and tells the peer why. A second call does nothing.
	Close(why *Error)
	// Peer names the other end, for logs.
	Peer() string
	Stats() Stats
}

// Stats is a connection's totals, with the transport's own overhead.
type Stats struct {
	RoundTrip                time.Duration
	BytesSent, BytesReceived uint64
	PacketsSent, PacketsLost uint64
}

// Error is why a connection ended, or never began.
type Error struct {
	Reason Reason
	Text   string
}

// Error returns the text.
func (e *Error) Error() string { return e.Text }

// Reason is a kind of Error. The numbers travel.
type Reason uint8

// The reasons.
const (
	Goodbye      Reason = iota // the peer left in good order
	Unreachable                // nothing answers
	Untrusted                  // the server is not who the address says
	WrongVersion               // of the protocol, the game, its types or its content
	WrongToken
	Full
	ShuttingDown
	Kicked
	Replaced // the same player joined again
	Malformed
	Flooding
	TooSlow // it does not finish the handshake, read or answer
	Desynced
	Misconfigured // this machine cannot host or dial as it was told to
	reasonCount
)

// String gives a name for logs and metrics.
func (r Reason) String() string {
	if r >= reasonCount {
		return "unknown"
	}
	return [...]string{
		"goodbye", "unreachable", "untrusted", "wrong_version", "wrong_token", "full", "shutting_down",
		"kicked", "replaced", "malformed", "flooding", "too_slow", "desynced", "misconfigured",
	}[r]
}
