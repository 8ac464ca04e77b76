// Package quic carries package net over QUIC. Hosts link it into games whose scripts import that package.
//
// TLS is always verified. An address such as "example.com:7777" is checked against the system's certificate
// authorities, and one such as "192.0.2.7:7777#fingerprint" against the fingerprint of the server's key.
package quic

import (
	"cmp"
	"crypto/x509"
	stdnet "net"
	"os"
	"time"

	quicgo "github.com/quic-go/quic-go"

	"rengine/engine"
	"rengine/engine/userdir"
	"rengine/plugins/net"
)

const (
	application    = "rengine" // the name that TLS agrees on
	defaultPort    = "7777"
	defaultTimeout = 5 * time.Second
	// packetSize is the least that QUIC allows. It leaves 1,163 bytes for a datagram, which covers transport.MaxDatagram.
	packetSize = 1200
)

// Plugin gives an app's net plugin this transport.
func Plugin(app *engine.App) {
	app.Require(net.Plugin)
	net.SetTransport(app, Transport{Folder: userdir.From(app).Settings})
}

// Transport is a transport.Transport. Its zero value works.
type Transport struct {
	// Folder keeps the key that a server makes for itself, so that its address outlasts a restart. With none, each run has a new key.
	Folder userdir.Folder
	// Authorities replaces the system's certificate authorities.
	Authorities *x509.CertPool
	// Timeout is the silence after which a peer counts as gone. Zero is five seconds.
	Timeout time.Duration
}

// newSocket keeps quic-go from warning that it did not get buffers of 7 MiB, which stock Linux gives only to root.
// A game's traffic does not need them, and the warning would be a line of plain text in a server's JSON log.
func newSocket(packets stdnet.PacketConn) *quicgo.Transport {
	const quiet = "QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING"
	if os.Getenv(quiet) == "" {
		_ = os.Setenv(quiet, "true") // at worst the warning shows
	}
	return &quicgo.Transport{Conn: packets}
}

func (t Transport) config() *quicgo.Config {
	timeout := cmp.Or(t.Timeout, defaultTimeout)
	return &quicgo.Config{
		EnableDatagrams: true, HandshakeIdleTimeout: timeout, MaxIdleTimeout: timeout, KeepAlivePeriod: min(timeout/5, time.Second),
		MaxIncomingStreams: -1, MaxIncomingUniStreams: -1,
		// No message needs a larger packet, and a lost probe for one would count as loss.
		DisablePathMTUDiscovery: true,
		// quic-go's own 1,280 bytes do not pass a tunnel of that MTU, and it falls back only if this machine refuses them.
		InitialPacketSize: packetSize,
	}
}
