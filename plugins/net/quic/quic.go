// Package quic carries package net over QUIC. Hosts link it into games whose scripts import that package.
//
// TLS is always verified. An address such as "example.com:7777" is checked against the system's certificate
// authorities, and one such as "192.0.2.7:7777#fingerprint" against the fingerprint of the server's key.
package quic

import (
	"cmp"
	"crypto/x509"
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

func (t Transport) config() *quicgo.Config {
	timeout := cmp.Or(t.Timeout, defaultTimeout)
	return &quicgo.Config{
		EnableDatagrams: true, HandshakeIdleTimeout: timeout, MaxIdleTimeout: timeout, KeepAlivePeriod: min(timeout/5, time.Second),
		MaxIncomingStreams: -1, MaxIncomingUniStreams: -1,
		// No message needs a larger packet, and a lost probe for one would count as loss.
		DisablePathMTUDiscovery: true,
	}
}
