package net

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"rengine/engine"
	"rengine/plugins/net/internal/protocol"
	"rengine/plugins/net/transport"
)

const (
	// maxArrivals is the most connections that have yet to say who they are. One more pushes out the oldest.
	maxArrivals = 64
	// maxAccepted is the most new connections in a tick.
	maxAccepted = 8
	// helloPatience is the ticks that a connection has to say it in.
	helloPatience = 5 * engine.TickRate
	// rivalPatience is the ticks for which a client that claims a taken seat waits to see whether its holder has died.
	rivalPatience = engine.TickRate
)

// arrival is a connection without a seat.
type arrival struct {
	conn  transport.Conn
	since uint64
	hello *protocol.Hello
}

// content is the digest of the server's scenes and assets, which in development change while it runs.
type content struct {
	digest    string
	recheckAt uint64
}

func (s *server) admitArrivals() {
	for range maxAccepted {
		conn := s.listener.Accept()
		if conn == nil {
			break
		}
		s.arrivals = append(s.arrivals, &arrival{conn: conn, since: s.tick})
	}
	excess := len(s.arrivals) - maxArrivals
	s.arrivals = slices.DeleteFunc(s.arrivals, func(a *arrival) bool {
		seated, why := s.consider(a)
		if !seated && why == nil && (excess > 0 || s.tick-a.since > helloPatience) {
			why = &transport.Error{Reason: transport.TooSlow, Text: "the client did not finish the handshake in time"}
		}
		if why != nil {
			s.end(a.conn, why, s.app.Log())
		}
		excess--
		return seated || why != nil
	})
}

func (s *server) consider(a *arrival) (seated bool, why *transport.Error) {
	if why := a.conn.Err(); why != nil {
		return false, why
	}
	if a.hello == nil {
		data := a.conn.Receive()
		if data == nil {
			return false, nil
		}
		if a.hello, why = s.readHello(data); why != nil {
			return false, why
		}
		a.since = s.tick
	}
	each, wait := s.claimedSeat(a)
	if wait {
		return false, nil
	}
	if each == nil {
		if each, why = s.newSeat(a.hello); why != nil {
			return false, why
		}
	}
	s.welcome(each, a)
	return true, nil
}

func (s *server) readHello(data []byte) (*protocol.Hello, *transport.Error) {
	message, err := protocol.Decode(data)
	hello, isHello := message.(*protocol.Hello)
	if err == nil && !isHello {
		err = errors.New("a client must start with its hello")
	}
	if err != nil {
		return nil, malformed(err)
	}
	differs := func(format string, args ...any) (*protocol.Hello, *transport.Error) {
		return nil, &transport.Error{Reason: transport.WrongVersion, Text: fmt.Sprintf(format, args...)}
	}
	switch {
	case hello.Version != protocol.Version:
		return differs("the server speaks protocol %d, and the client %d; use the same build of the game", protocol.Version, hello.Version)
	case s.options.Token != "" && !sameSecret(hello.Token, s.options.Token):
		return nil, &transport.Error{Reason: transport.WrongToken, Text: "the join token is missing or wrong"}
	case hello.Game != s.limits.Version:
		return differs("the server has version %q of the game, and the client %q", s.limits.Version, printable(hello.Game, 80))
	case !s.hasContent(hello.Content):
		return differs("the server has other scenes or assets; use the same build of the game")
	}
	if difference := s.catalog.difference(hello.Types); difference != "" {
		return differs("the server runs other code: %s", difference)
	}
	return hello, nil
}

func sameSecret(a, b string) bool {
	x, y := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
	return subtle.ConstantTimeCompare(x[:], y[:]) == 1
}

func (s *server) hasContent(digest string) bool {
	if digest != s.content.digest && s.digestContent != nil && s.tick >= s.content.recheckAt {
		s.content.recheckAt = s.tick + helloPatience
		if now, err := s.digestContent(); err == nil {
			s.content.digest = now
		}
	}
	return digest == s.content.digest
}

// claimedSeat finds the seat that a player had. Two windows on one machine have the same key, and a client that
// was killed still looks connected, so a seat in use is taken only from a holder who has fallen silent.
func (s *server) claimedSeat(a *arrival) (claimed *seat, wait bool) {
	for _, each := range s.seats {
		if each.Player == 0 || a.hello.Spectate || a.hello.Key == "" || !sameSecret(each.key, a.hello.Key) {
			continue
		}
		silent := each.heardAt <= a.since+rivalPatience/2
		switch {
		case each.process == a.hello.Process:
			return each, false
		case each.conn == nil || silent && s.tick >= a.since+rivalPatience:
			claimed = each
		case silent:
			wait = true
		}
	}
	return claimed, wait && claimed == nil
}

func (s *server) newSeat(hello *protocol.Hello) (*seat, *transport.Error) {
	taken, limit, what := 0, s.limits.MaxPlayers, "players"
	if hello.Spectate {
		limit, what = s.limits.MaxSpectators, "spectators"
	} else if !s.options.Dedicated {
		taken++
	}
	for _, each := range s.seats {
		if (each.Player == 0) == hello.Spectate {
			taken++
		}
	}
	switch {
	case s.draining:
		return nil, &transport.Error{Reason: transport.ShuttingDown, Text: "the server is shutting down, and takes nobody new"}
	case taken >= limit:
		return nil, &transport.Error{Reason: transport.Full, Text: fmt.Sprintf("the server is full: it takes %d %s", limit, what)}
	}
	each := &seat{Seat: Seat{Name: playerName(hello.Name)}, id: rand.Uint64(), key: hello.Key}
	if !hello.Spectate {
		each.Player = s.freePlayer()
	}
	s.seats = append(s.seats, each)
	return each, nil
}

// freePlayer returns the lowest number that is neither in use nor still in the simulation's roster.
func (s *server) freePlayer() engine.Player {
	for player := engine.FirstPlayer; ; player++ {
		_, listed := s.roster().Seat(player)
		hosts := player == engine.FirstPlayer && !s.options.Dedicated
		if !listed && !hosts && !slices.ContainsFunc(s.seats, func(each *seat) bool { return each.Player == player }) {
			return player
		}
	}
}

func (s *server) welcome(each *seat, a *arrival) {
	if each.conn != nil {
		s.disconnect(each, &transport.Error{Reason: transport.Replaced, Text: "the same player has joined again"})
	}
	s.log(each).Info("a client joins", "peer", a.conn.Peer(), "returning", each.Away)
	each.conn, each.meter, each.process, each.Away, each.heardAt = a.conn, meter{}, a.hello.Process, false, s.tick
	each.input, each.ready = inbox{}, false
	each.send(transport.Control, &protocol.Welcome{Player: uint16(each.Player), Seat: each.id, HeldFor: uint64(s.limits.SeatSeconds * engine.TickRate)})
	s.beginEpoch(each, false)
}

// send uses the lane Control for what does not fit a datagram.
func (each *seat) send(lane transport.Lane, message protocol.Message) { send(each.conn, lane, message) }

func send(conn transport.Conn, lane transport.Lane, message protocol.Message) (used transport.Lane) {
	data := protocol.Encode(message)
	if lane == transport.Datagram && len(data) > transport.MaxDatagram {
		lane = transport.Control
	}
	conn.Send(lane, data)
	return lane
}
