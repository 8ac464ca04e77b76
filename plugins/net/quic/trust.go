package quic

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/base32"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"
	"time"

	"rengine/internal/textfile"
	"rengine/plugins/net/internal/secret"
	"rengine/plugins/net/transport"
)

const (
	keyFile = "server.key"
	// fingerprintSize is 128 bits. To pass for a server takes a key with that same hash, and not any two that collide.
	fingerprintSize = 16
)

var fingerprints = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)

func fingerprint(certificate *x509.Certificate) string {
	sum := sha256.Sum256(certificate.RawSubjectPublicKeyInfo)
	return fingerprints.EncodeToString(sum[:fingerprintSize])
}

// address is where a server is, and how it is known.
type address struct {
	host, port  string
	fingerprint string // empty if an authority vouches for it
}

func (a address) hostPort() string { return net.JoinHostPort(a.host, a.port) }

// parseAddress takes an address as people paste it: with space around it, in either case, and perhaps with no port.
func parseAddress(text string) (address, error) {
	place, digits, pinned := strings.Cut(strings.Trim(text, " \t\r\n\ufeff\"'"), "#")
	a := address{fingerprint: strings.ToLower(digits)}
	var err error
	if a.host, a.port, err = net.SplitHostPort(place); err != nil {
		a.host, a.port = strings.Trim(place, "[]"), defaultPort
	}
	if _, err := strconv.ParseUint(a.port, 10, 16); err != nil || strings.ContainsAny(a.host, "/ @[]") {
		return a, fmt.Errorf("%.100q is not an address; write HOST:PORT, or all that the server printed", text)
	}
	if sum, err := fingerprints.DecodeString(a.fingerprint); pinned && (err != nil || len(sum) != fingerprintSize) {
		return a, fmt.Errorf("the part of %.100q after # is not a fingerprint, which has 26 letters and digits; copy the whole address", text)
	}
	return a, nil
}

var errFingerprint = errors.New("the server's key does not have the fingerprint in the address; ask for the address again")

func (t Transport) clientTLS(a address) *tls.Config {
	config := &tls.Config{NextProtos: []string{application}, ServerName: a.host, RootCAs: t.Authorities, MinVersion: tls.VersionTLS13}
	if a.fingerprint != "" {
		// This leaves out the authorities only. TLS still makes the server prove that it holds the key.
		config.InsecureSkipVerify = true
		config.VerifyConnection = func(state tls.ConnectionState) error {
			if len(state.PeerCertificates) == 0 || fingerprint(state.PeerCertificates[0]) != a.fingerprint {
				return errFingerprint
			}
			return nil
		}
	}
	return config
}

func (t Transport) certificate(options transport.ListenOptions) (tls.Certificate, error) {
	if options.CertificateFile != "" || options.KeyFile != "" {
		certificate, err := readKeyPair(options.CertificateFile, options.KeyFile)
		if err != nil {
			err = fmt.Errorf("the certificate %q with the key %q: %w", options.CertificateFile, options.KeyFile, err)
		}
		return certificate, err
	}
	seed, err := secret.Load(t.Folder, keyFile)
	if err != nil {
		return tls.Certificate{}, err
	}
	key := ed25519.NewKeyFromSeed(seed[:])
	template := &x509.Certificate{NotAfter: time.Date(9999, 12, 31, 0, 0, 0, 0, time.UTC)}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return tls.Certificate{}, err
	}
	leaf, err := x509.ParseCertificate(signed)
	return tls.Certificate{Certificate: [][]byte{signed}, PrivateKey: key, Leaf: leaf}, err
}

func readKeyPair(certificateFile, keyFile string) (tls.Certificate, error) {
	const maxSize = 1 << 20
	certificate, err := textfile.Read(certificateFile, maxSize)
	if err != nil {
		return tls.Certificate{}, err
	}
	key, err := textfile.Read(keyFile, maxSize)
	if err != nil {
		return tls.Certificate{}, err
	}
	return tls.X509KeyPair([]byte(certificate), []byte(key))
}
