package net

import (
	"time"

	"rengine/engine"
	"rengine/plugins/net/transport"
)

// Stats is a session's figures. A server's are over all its clients.
type Stats struct {
	// Players and Spectators count a server's connections.
	Players, Spectators int
	// RoundTrip is a client's, or the longest that a server has.
	RoundTrip time.Duration
	// SendRate and ReceiveRate are bytes in the last second, with all headers.
	SendRate, ReceiveRate int
	// Entities counts those that a client holds, or a server replicates. Deferred counts
	// those that had news for some client in the last snapshot, and had to wait for bandwidth.
	Entities, Deferred int

	// The rest are totals since Host or Join.

	BytesSent, BytesReceived, PacketsSent, PacketsLost uint64
	// Inputs counts the ticks that a player's input was due for, and LateInputs those for which it had not arrived.
	Inputs, LateInputs uint64
	// RefusedInputs counts the values that a server dropped.
	RefusedInputs uint64
	// Corrections counts the times that a predicted entity was not where the server had it.
	Corrections uint64
	Desyncs     uint64
	// Ended counts a server's connections that ended or were refused, by transport.Reason.
	Ended [transport.Misconfigured + 1]uint64
}

// meter adds what a connection has done since it was last read to a session's totals.
type meter struct{ last transport.Stats }

func (m *meter) read(conn transport.Conn, stats *Stats) {
	now := conn.Stats()
	stats.BytesSent += now.BytesSent - m.last.BytesSent
	stats.BytesReceived += now.BytesReceived - m.last.BytesReceived
	stats.PacketsSent += now.PacketsSent - m.last.PacketsSent
	now.PacketsLost = max(now.PacketsLost, m.last.PacketsLost) // a transport may take back a loss
	stats.PacketsLost += now.PacketsLost - m.last.PacketsLost
	stats.RoundTrip, m.last = max(stats.RoundTrip, now.RoundTrip), now
}

// measure calls read, which reads each connection's meter, and works out the rates. It is called once a second.
func (s *Stats) measure(read func()) {
	sent, received := s.BytesSent, s.BytesReceived
	s.RoundTrip = 0
	read()
	s.SendRate, s.ReceiveRate = int(s.BytesSent-sent), int(s.BytesReceived-received)
}

// reportBudgets feeds the profiler's graphs and traces.
func reportBudgets(f *engine.Frame, session Session, settings Settings) {
	if session.State == Offline {
		return
	}
	stats, sendLimit, receiveLimit := session.Stats, 0, settings.Bandwidth
	if session.State == Hosting || session.State == Draining {
		sendLimit, receiveLimit = settings.Bandwidth*(stats.Players+stats.Spectators), 0
		f.Budget("net entities deferred", stats.Deferred, 0)
	} else {
		f.Budget("net corrections", int(stats.Corrections), 0)
	}
	f.Budget("net bytes sent a second", stats.SendRate, sendLimit)
	f.Budget("net bytes received a second", stats.ReceiveRate, receiveLimit)
	f.Budget("net round trip in ms", int(stats.RoundTrip.Milliseconds()), 0)
	f.Budget("net packets lost", int(stats.PacketsLost), 0)
	f.Budget("net late inputs", int(stats.LateInputs), 0)
	f.Budget("net entities", stats.Entities, 0)
}
