package quic

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"slices"

	"rengine/plugins/net/internal/relay"
	"rengine/plugins/net/transport"
)

// Dial connects to a server. Its error is a *transport.Error.
func (t Transport) Dial(ctx context.Context, options transport.DialOptions) (transport.Conn, error) {
	server, err := parseAddress(options.Address)
	if err == nil && server.host == "" {
		err = fmt.Errorf("the address %.100q names no host", options.Address)
	}
	if err != nil {
		return nil, &transport.Error{Reason: transport.Misconfigured, Text: err.Error()}
	}
	var opened closers
	c, err := t.dial(ctx, server, options, &opened)
	if err != nil {
		opened.close()
		return nil, dialError(server, err)
	}
	c.owned = opened
	return c, nil
}

// closers are what a client's connection needs beneath it.
type closers []func() error

func (c closers) close() {
	for _, each := range slices.Backward(c) {
		_ = each() // nothing waits on a socket that is done with
	}
}

func (t Transport) dial(ctx context.Context, server address, options transport.DialOptions, opened *closers) (*conn, error) {
	target := server.hostPort()
	if options.RoundTrip > 0 || options.Jitter > 0 || options.Loss > 0 {
		conditions := relay.Conditions{Delay: options.RoundTrip / 2, Jitter: options.Jitter, Loss: options.Loss}
		between, err := relay.Start(target, relay.Options{Conditions: conditions, Seed: rand.Uint64()})
		if err != nil {
			return nil, err
		}
		target, *opened = between.Address(), append(*opened, between.Close)
	}
	remote, err := net.ResolveUDPAddr("udp", target)
	if err != nil {
		return nil, err
	}
	local := &net.UDPAddr{}
	if remote.IP.IsLoopback() { // which spares a developer the firewall's question
		local.IP = remote.IP
	}
	packets, err := net.ListenUDP("udp", local)
	if err != nil {
		return nil, err
	}
	socket, config := newSocket(packets), t.config()
	*opened, config.MaxIncomingUniStreams = append(*opened, packets.Close, socket.Close), 1
	q, err := socket.Dial(ctx, remote, t.clientTLS(server), config)
	if err != nil {
		return nil, err
	}
	return attend(q), nil
}

func dialError(server address, err error) *transport.Error {
	_, unverified := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case errors.Is(err, errFingerprint):
		return &transport.Error{Reason: transport.Untrusted, Text: errFingerprint.Error()}
	case unverified:
		return &transport.Error{Reason: transport.Untrusted, Text: fmt.Sprintf(
			"no certificate authority vouches for %s; if it made its own key, use its whole address, with the part after # (%v)", server.host, err)}
	}
	why := explain(err)
	if why.Reason == transport.Unreachable {
		why.Text = fmt.Sprintf("cannot reach %s: %s", server.hostPort(), why.Text)
	}
	return why
}
