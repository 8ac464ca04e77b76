package net

import (
	"cmp"
	"fmt"
	"log/slog"
	"slices"

	"rengine/engine"
	"rengine/plugins/net/internal/protocol"
	"rengine/plugins/net/transport"
)

const (
	// maxMessages is the most that are read from one client in a tick.
	maxMessages = 32
	// maxSilence is the ticks after which a client that acknowledges nothing is disconnected.
	maxSilence = 30 * engine.TickRate
	// A client gets a resync at most once a second, and is sent away if it needs maxResyncs without a calm of resyncMemory ticks.
	maxResyncs   = 10
	resyncMemory = 60 * engine.TickRate
)

// server feeds the simulation its clients' input before each tick, and sends them the world after it.
type server struct {
	*peer
	listener transport.Listener
	options  HostOptions
	limits   Settings
	content  content
	// tick counts the completed ticks. Unlike the app's, it never goes back.
	tick     uint64
	arrivals []*arrival
	seats    []*seat
	present  []Seat // scratch
	draining bool
	reloadBy uint64
	stats    Stats

	survey    *survey
	relevance []float32 // scratch
	events    []event   // since the last snapshot
	ground    groundSource
}

// seat is a player or a spectator. A player's outlasts the connection.
type seat struct {
	Seat
	id      uint64
	key     string
	process uint64

	conn    transport.Conn // nil while away
	meter   meter
	heardAt uint64
	ready   bool // for a reload

	epoch                         uint64
	resyncAt, resyncedAt, resyncs uint64
	noticedAt                     uint64

	input inbox
	view  view
}

func newServer(p *peer, listener transport.Listener, options HostOptions, digest string) *server {
	return &server{peer: p, listener: listener, options: options, limits: p.settings(), content: content{digest: digest}, tick: p.app.Tick(), survey: newSurvey(p.app)}
}

func (s *server) log(each *seat) *slog.Logger {
	return s.app.Log().With("player", int(each.Player), "name", each.Name)
}

func (s *server) beginTick(input *engine.Input) {
	for _, each := range slices.Clone(s.seats) {
		s.hear(each)
	}
	s.admitArrivals()
	s.present = s.present[:0]
	if !s.options.Dedicated {
		s.present = append(s.present, Seat{Player: engine.FirstPlayer, Name: s.name})
	}
	for _, each := range s.seats {
		if each.Player != 0 {
			s.present = append(s.present, each.Seat)
		}
	}
	s.restActions(input)
	announce(input, s.roster(), s.present)
	for _, each := range s.seats {
		if each.Player != 0 && each.conn != nil {
			s.give(each, input)
		}
	}
}

// restActions clears what the tick before left of each remote player's actions, and on a dedicated server what the devices gave.
func (s *server) restActions(input *engine.Input) {
	if s.options.Dedicated {
		s.rest(input, engine.FirstPlayer)
	}
	for _, listed := range s.roster().Seats {
		if listed.Player != engine.FirstPlayer {
			s.rest(input, listed.Player)
		}
	}
}

// hear deals with all that one client has sent, or with its absence.
func (s *server) hear(each *seat) {
	if each.conn == nil {
		if s.tick-each.heardAt > uint64(s.limits.SeatSeconds*engine.TickRate) {
			s.log(each).Info("a seat is given up")
			s.free(each)
		}
		return
	}
	why := each.conn.Err()
	for i := 0; i < maxMessages && why == nil; i++ {
		data := each.conn.Receive()
		if data == nil {
			break
		}
		why = s.obey(each, data)
	}
	if why == nil && s.tick > max(each.view.sender.AckedTick(), each.view.startedAt)+maxSilence {
		why = &transport.Error{Reason: transport.TooSlow, Text: fmt.Sprintf("the client has acknowledged nothing for %d seconds", maxSilence/engine.TickRate)}
	}
	if why != nil {
		s.disconnect(each, why)
	}
}

func malformed(err error) *transport.Error {
	return &transport.Error{Reason: transport.Malformed, Text: err.Error()}
}

func (s *server) obey(each *seat, data []byte) *transport.Error {
	message, err := protocol.Decode(data)
	if err != nil {
		return malformed(err)
	}
	each.heardAt = s.tick
	switch m := message.(type) {
	case *protocol.Input:
		return s.receive(each, m)
	case *protocol.Desync:
		return s.planResync(each, m.Text)
	case *protocol.Ready:
		each.ready = true
		return nil
	}
	return malformed(fmt.Errorf("a client may not send %T here", message))
}

func (s *server) planResync(each *seat, report string) *transport.Error {
	if each.resyncAt != 0 {
		return nil
	}
	s.stats.Desyncs++
	s.log(each).Warn("desync", "tick", s.app.Tick(), "report", reportText(report))
	if s.tick > each.resyncedAt+resyncMemory {
		each.resyncs = 0
	}
	if each.resyncs++; each.resyncs > maxResyncs {
		return &transport.Error{Reason: transport.Desynced, Text: "the replica goes wrong again and again: " + reportText(report)}
	}
	each.resyncAt = max(s.tick, 1)
	if each.resyncs > 1 {
		each.resyncAt = max(s.tick, each.resyncedAt+engine.TickRate)
	}
	return nil
}

// disconnect holds a player's seat if the cause may pass.
func (s *server) disconnect(each *seat, why *transport.Error) {
	each.meter.read(each.conn, &s.stats)
	s.end(each.conn, why, s.log(each))
	each.conn, each.Away, each.heardAt = nil, true, s.tick
	if !passing(why.Reason) && why.Reason != transport.Replaced || each.Player == 0 {
		s.free(each)
	}
}

// passing reports whether a connection that ended for a reason is worth trying again.
func passing(reason transport.Reason) bool {
	return reason == transport.Unreachable || reason == transport.TooSlow
}

func (s *server) end(conn transport.Conn, why *transport.Error, log *slog.Logger) {
	conn.Close(why)
	s.stats.Ended[min(why.Reason, transport.Misconfigured)]++
	log.Info("a connection ends", "peer", conn.Peer(), "reason", why.Reason.String(), "detail", reportText(why.Text))
}

func (s *server) free(each *seat) {
	s.seats = slices.DeleteFunc(s.seats, func(other *seat) bool { return other == each })
}

func (s *server) kick(player engine.Player, reason string) {
	i := slices.IndexFunc(s.seats, func(each *seat) bool { return each.Player == player })
	if i >= 0 && s.seats[i].conn != nil {
		s.disconnect(s.seats[i], &transport.Error{Reason: transport.Kicked, Text: cmp.Or(reason, "the server sent you away")})
	} else if i >= 0 {
		s.free(s.seats[i])
	}
}

func (s *server) endTick() {
	s.tick++
	connected := slices.ContainsFunc(s.seats, func(each *seat) bool { return each.conn != nil })
	if connected {
		s.gatherEvents()
	} else {
		s.events = nil
	}
	if s.tick%snapshotTicks == 0 && connected {
		s.sendSnapshots()
	}
	if s.tick%engine.TickRate == 0 {
		s.stats.measure(func() {
			for each := range s.connected {
				each.meter.read(each.conn, &s.stats)
			}
		})
	}
	if s.heldReload != nil && s.tick%snapshotTicks == 0 {
		s.considerReload()
	}
	s.publish()
}

func (s *server) connected(yield func(*seat) bool) {
	for _, each := range s.seats {
		if each.conn != nil && !yield(each) {
			return
		}
	}
}

func (s *server) publish() {
	s.stats.Players, s.stats.Spectators = 0, 0
	for each := range s.connected {
		if each.Player != 0 {
			s.stats.Players++
		} else {
			s.stats.Spectators++
		}
	}
	session := s.session()
	session.State, session.Player, session.Address, session.Stats = Hosting, engine.FirstPlayer, s.listener.Address(), s.stats
	if s.draining {
		session.State = Draining
	}
	if s.options.Dedicated {
		session.Player = 0
	}
}

func (s *server) close() error {
	why := &transport.Error{Reason: transport.ShuttingDown, Text: "the server has shut down"}
	for each := range s.connected {
		s.end(each.conn, why, s.log(each))
	}
	for _, a := range s.arrivals {
		a.conn.Close(why)
	}
	return s.listener.Close()
}
