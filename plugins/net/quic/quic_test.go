package quic

import (
	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"rengine/engine/userdir"
	"rengine/plugins/net/internal/relay"
	"rengine/plugins/net/transport"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var patient = Transport{Timeout: time.Minute}

func listen(t *testing.T, driver Transport, options transport.ListenOptions) transport.Listener {
	t.Helper()
	options.Address = "127.0.0.1:0"
	listener, err := driver.Listen(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	return listener
}

func await(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("still waiting until " + what)
		}
	}
}

func connect(t *testing.T, options transport.DialOptions) (server, client transport.Conn) {
	listener := listen(t, patient, transport.ListenOptions{})
	options.Address = listener.Address()
	client, err := patient.Dial(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	client.Send(transport.Control, []byte("hello"))
	await(t, "it is accepted", func() bool { server = listener.Accept(); return server != nil })
	await(t, "the hello arrives", func() bool { return server.Receive() != nil })
	t.Cleanup(func() {
		client.Close(&transport.Error{})
		server.Close(&transport.Error{})
	})
	return server, client
}

func TestAnAuthorityVouchesForAServerWithItsCertificate(t *testing.T) {
	public, private, _ := ed25519.GenerateKey(rand.Reader)
	template := &x509.Certificate{IPAddresses: []net.IP{{127, 0, 0, 1}}, NotAfter: time.Now().Add(time.Hour), IsCA: true, BasicConstraintsValid: true}
	signed, _ := x509.CreateCertificate(rand.Reader, template, template, public, private)
	key, _ := x509.MarshalPKCS8PrivateKey(private)
	text := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	file := filepath.Join(t.TempDir(), "sérver key.pem")
	if err := os.WriteFile(file, append([]byte("\ufeff"), bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))...), 0o600); err != nil {
		t.Fatal(err)
	}
	place, _, _ := strings.Cut(listen(t, patient, transport.ListenOptions{CertificateFile: file, KeyFile: file}).Address(), "#")

	trusting := Transport{Authorities: x509.NewCertPool(), Timeout: time.Minute}
	_, err := trusting.Dial(t.Context(), transport.DialOptions{Address: place})
	if why, _ := errors.AsType[*transport.Error](err); why == nil || why.Reason != transport.Untrusted {
		t.Errorf("with no authority, got %v", err)
	}
	trusting.Authorities.AppendCertsFromPEM(text)
	client, err := trusting.Dial(t.Context(), transport.DialOptions{Address: place})
	if err != nil {
		t.Fatal(err)
	}
	client.Close(&transport.Error{})
}

func TestAServersFingerprintOutlastsARestart(t *testing.T) {
	driver := Transport{Folder: userdir.Folder(t.TempDir())}
	fingerprintOf := func(driver Transport) string {
		_, digits, _ := strings.Cut(listen(t, driver, transport.ListenOptions{}).Address(), "#")
		return digits
	}
	if first := fingerprintOf(driver); first != fingerprintOf(driver) || first == fingerprintOf(Transport{}) {
		t.Error("the fingerprint does not follow the folder")
	}
	if err := driver.Folder.Write(keyFile, []byte("oops")); err != nil {
		t.Fatal(err)
	}
	if _, err := driver.Listen(transport.ListenOptions{Address: "127.0.0.1:0"}); err == nil || !strings.Contains(err.Error(), "server.key is damaged") {
		t.Errorf("got %v", err)
	}
}

func TestAClientThatNeverReadsCostsBoundedMemoryAndNeverBlocksTheServer(t *testing.T) {
	server, _ := connect(t, transport.DialOptions{})
	sent := 0
	for message := make([]byte, 8<<10); server.Err() == nil && sent < 64<<20; sent += len(message) {
		server.Send(transport.Control, message)
		server.Send(transport.Datagram, message[:transport.MaxDatagram])
	}
	if why := server.Err(); why == nil || why.Reason != transport.TooSlow || sent > 24<<20 {
		t.Errorf("after %d bytes, got %v", sent, why)
	}
}

func TestAFloodOfDatagramsEndsTheConnection(t *testing.T) {
	_, client := connect(t, transport.DialOptions{})
	await(t, "the client is told", func() bool {
		for range 16 {
			client.Send(transport.Datagram, make([]byte, 1000))
		}
		return client.Err() != nil
	})
	if why := client.Err(); why.Reason != transport.Flooding {
		t.Errorf("got %v", why)
	}
}

func TestTheLongestDatagramAndALargeMessageArriveOverAWorsenedNetwork(t *testing.T) {
	server, client := connect(t, transport.DialOptions{RoundTrip: 20 * time.Millisecond, Jitter: time.Millisecond, Loss: 0.02})
	server.Send(transport.Bulk, make([]byte, 100_000))
	sizes := map[int]bool{}
	await(t, "both have arrived", func() bool {
		if !sizes[transport.MaxDatagram] {
			server.Send(transport.Datagram, make([]byte, transport.MaxDatagram))
		}
		sizes[len(client.Receive())] = true
		return sizes[100_000] && sizes[transport.MaxDatagram]
	})
	if trip := client.Stats().RoundTrip; trip < 15*time.Millisecond {
		t.Errorf("the round trip is %v", trip)
	}
}

func TestAClientConnectsThroughATunnelOfTheLeastMTU(t *testing.T) {
	const mtu, headers = 1280, 48 // of IPv6 and UDP
	place, pin, _ := strings.Cut(listen(t, patient, transport.ListenOptions{}).Address(), "#")
	tunnel, err := relay.Start(place, relay.Options{Conditions: relay.Conditions{MaxPacket: mtu - headers}})
	if err != nil {
		t.Fatal(err)
	}
	defer tunnel.Close()
	client, err := patient.Dial(t.Context(), transport.DialOptions{Address: tunnel.Address() + "#" + pin})
	if err != nil {
		t.Fatal(err)
	}
	client.Close(&transport.Error{})
}

func FuzzReadMessage(f *testing.F) {
	f.Add([]byte{2, 0, 0, 0, 7, 8})
	f.Fuzz(func(t *testing.T, stream []byte) {
		if data, err := readMessage(bytes.NewReader(stream), 100); err == nil && (len(data) > 100 || !bytes.HasPrefix(stream[4:], data)) {
			t.Errorf("got %x", data)
		}
	})
}

func FuzzParseAddress(f *testing.F) {
	f.Add(" [::1]:7777#" + strings.Repeat("A", 26))
	f.Fuzz(func(t *testing.T, text string) {
		if a, err := parseAddress(text); err == nil && strings.Contains(text, "#") && a.fingerprint == "" {
			t.Errorf("%q loses its fingerprint", text)
		}
	})
}
