package quic

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"strconv"
	"sync"
	"sync/atomic"

	quicgo "github.com/quic-go/quic-go"

	"rengine/plugins/net/transport"
)

const (
	// Past calmHandshakes at once, a client must first show that it can receive at its address. Past maxHandshakes it is refused.
	calmHandshakes = 32
	maxHandshakes  = 256
	// serverWindow is the most bytes that a client has sent on its stream and the server has not read.
	serverWindow = 2 * transport.MaxToServer
)

type listener struct {
	socket     *quicgo.Transport
	address    string
	accepted   chan *conn
	handshakes atomic.Int32
	running    sync.WaitGroup
	stop       context.CancelFunc
}

// handshakeKey finds, in a connection's context, the function that stops counting its handshake.
type handshakeKey struct{}

// Listen opens a UDP port.
func (t Transport) Listen(options transport.ListenOptions) (transport.Listener, error) {
	at, err := parseAddress(options.Address)
	if err != nil {
		return nil, err
	}
	certificate, err := t.certificate(options)
	if err != nil {
		return nil, err
	}
	packets, err := net.ListenPacket("udp", at.hostPort())
	if err != nil {
		return nil, err
	}
	l := &listener{accepted: make(chan *conn, calmHandshakes), address: advertised(packets.LocalAddr().(*net.UDPAddr)) + "#" + fingerprint(certificate.Leaf)}
	l.socket = newSocket(packets)
	l.socket.ConnContext, l.socket.VerifySourceAddress = l.beginHandshake, func(net.Addr) bool { return l.handshakes.Load() > calmHandshakes }
	config := t.config()
	config.MaxIncomingStreams = 1
	config.InitialStreamReceiveWindow, config.MaxStreamReceiveWindow = serverWindow, serverWindow
	config.InitialConnectionReceiveWindow, config.MaxConnectionReceiveWindow = serverWindow, serverWindow
	incoming, err := l.socket.Listen(&tls.Config{Certificates: []tls.Certificate{certificate}, NextProtos: []string{application}, MinVersion: tls.VersionTLS13}, config)
	if err != nil {
		return nil, errors.Join(err, packets.Close())
	}
	var ctx context.Context
	ctx, l.stop = context.WithCancel(context.Background())
	l.running.Go(func() { l.accept(ctx, incoming) })
	return l, nil
}

// advertised returns an address that others can use: for a port on every interface, that of the first on a network.
func advertised(local *net.UDPAddr) string {
	host := local.IP
	if host.IsUnspecified() {
		host = net.IPv4(127, 0, 0, 1)
		interfaces, _ := net.InterfaceAddrs() // with none, loopback is all there is
		for _, each := range interfaces {
			if network, ok := each.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
				host = network.IP
				break
			}
		}
	}
	return net.JoinHostPort(host.String(), strconv.Itoa(local.Port))
}

func (l *listener) beginHandshake(ctx context.Context, _ *quicgo.ClientInfo) (context.Context, error) {
	if l.handshakes.Load() >= maxHandshakes {
		return nil, errors.New("too many handshakes")
	}
	l.handshakes.Add(1)
	end := sync.OnceFunc(func() { l.handshakes.Add(-1) })
	context.AfterFunc(ctx, end)
	return context.WithValue(ctx, handshakeKey{}, end), nil
}

func (l *listener) accept(ctx context.Context, incoming *quicgo.Listener) {
	for {
		q, err := incoming.Accept(ctx)
		if err != nil {
			return
		}
		q.Context().Value(handshakeKey{}).(func())()
		select {
		case l.accepted <- serve(q):
		case <-ctx.Done():
			return
		}
	}
}

func (l *listener) Accept() transport.Conn {
	select {
	case c := <-l.accepted:
		return c
	default:
		return nil
	}
}

func (l *listener) Address() string { return l.address }

func (l *listener) Close() error {
	l.stop()
	l.running.Wait()
	for c := l.Accept(); c != nil; c = l.Accept() {
		c.Close(&transport.Error{Reason: transport.ShuttingDown, Text: "the server is shutting down"})
	}
	return errors.Join(l.socket.Close(), l.socket.Conn.Close())
}
