package net

import (
	"time"

	"rengine/engine"
	"rengine/plugins/net/transport"
)

// Session is the presentation resource that tells how this machine stands, and changes it. Any goroutine may call
// its methods, on a copy too. They take effect before the next tick or frame, and a failure shows in Err.
type Session struct {
	State State
	// Player is the one at this machine. It is zero for a spectator and on a dedicated server.
	Player engine.Player
	// Address is all that a client needs to join: the server's own, or the one that was joined.
	Address string
	// Tick is the server's tick that this world shows.
	Tick uint64
	// Err is why the last Host or Join failed, or the connection was lost. Its text is fit to show a player.
	Err   *transport.Error
	Stats Stats

	peer *peer
}

// State is what a Session is doing.
type State uint8

// The states.
const (
	// Offline plays alone.
	Offline State = iota
	// Hosting is a server.
	Hosting
	// Draining is a server that takes no new players.
	Draining
	// Connecting lasts from Join until the server's world has arrived.
	Connecting
	// Connected is a client in play.
	Connected
	// Reconnecting is a client that tries to get back into its seat. Its world stands still.
	Reconnecting
	// Disconnected is a client that has given up or was sent away. Its world stands still until Leave or Join.
	Disconnected
)

// String names the state in lower case.
func (s State) String() string {
	return [...]string{"offline", "hosting", "draining", "connecting", "connected", "reconnecting", "disconnected", "unknown"}[min(s, Disconnected+1)]
}

// HostOptions sets up a server. The zero value is one that only this machine can reach.
type HostOptions struct {
	// Address is where to listen, such as ":7777" for every network. Empty is a free port on loopback.
	Address string
	// Name is that of the player who hosts.
	Name string
	// Token, if set, is what a client must give to get in.
	Token string
	// Dedicated leaves out the player at this machine.
	Dedicated bool
	// CertificateFile and KeyFile are PEM files from a certificate authority. Without them the server makes its own key.
	CertificateFile, KeyFile string
}

// JoinOptions sets up a client.
type JoinOptions struct {
	// Address is the server's Session.Address, or HOST:PORT if an authority vouches for it.
	Address string
	// Name is shown to the others. Whoever joins again from this machine under the same name gets their seat back.
	Name, Token string
	// Spectate watches without a seat in the roster.
	Spectate bool
	// RoundTrip, Jitter and Loss, from 0 to 1, make the network worse, to see how the game holds.
	RoundTrip, Jitter time.Duration
	Loss              float64
}

// Host makes this machine a server, with the world as it is. It leaves any session first.
func (s Session) Host(options HostOptions) { s.peer.post(func() error { return s.peer.host(options) }) }

// Join makes this machine a client. It leaves any session first. The world plays on offline until the server answers.
func (s Session) Join(options JoinOptions) { s.peer.post(func() error { return s.peer.join(options) }) }

// Leave goes offline. A server sends its clients away and keeps its world. A client gives up its seat, and
// its simulation goes back to how it was before the server answered.
func (s Session) Leave() { s.peer.post(s.peer.leave) }

// Drain makes a server refuse new clients. Those who hold a seat play on, and may reconnect.
func (s Session) Drain() { s.peer.onServer(func(server *server) { server.draining = true }) }

// Kick makes a server send a player away, with a reason that they are shown.
func (s Session) Kick(player engine.Player, reason string) {
	s.peer.onServer(func(server *server) { server.kick(player, reason) })
}

// ReportDesync makes a client report that its replica is wrong, and fetch all of it again. The plugin does so
// by itself for what it sends; a game calls it for what it works out, such as a team's vision.
func (s Session) ReportDesync(what string) {
	s.peer.post(func() error {
		if s.peer.client != nil {
			s.peer.client.reportDesync(what)
		}
		return nil
	})
}
