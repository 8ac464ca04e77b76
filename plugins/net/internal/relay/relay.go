// Package relay passes UDP packets between clients on this machine and one server, and delays, drops,
// reorders and duplicates them on the way. Tests and development runs put it under real QUIC.
package relay

import (
	"errors"
	"math/rand/v2"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"
)

const (
	maxClients = 256
	maxWaiting = 1 << 14 // packets; more are dropped, as by a router
)

// Conditions is how bad each direction is.
type Conditions struct {
	// Each packet takes Delay and up to Jitter more, which reorders them.
	Delay, Jitter time.Duration
	// Loss and Duplication are chances from 0 to 1.
	Loss, Duplication float64
	// MaxPacket is the most bytes of UDP payload that pass, as through a tunnel. Zero is no limit.
	MaxPacket int
}

// Options sets up a relay.
type Options struct {
	Conditions
	Seed uint64
	// Stepped makes time pass only in Advance, so that a pause of the whole process is no delay of the network's.
	Stepped bool
}

// Relay listens on a loopback port of its own.
type Relay struct {
	front   *net.UDPConn
	server  *net.UDPAddr
	running sync.WaitGroup
	timer   *time.Timer // nil if stepped

	mutex      sync.Mutex
	conditions Conditions
	random     *rand.Rand
	started    time.Time
	now        time.Duration
	waiting    []packet // by due
	backs      map[netip.AddrPort]*net.UDPConn
	closed     bool
	toClients  int
}

type packet struct {
	due    time.Duration
	data   []byte
	socket *net.UDPConn
	to     netip.AddrPort // none if the socket is connected
}

// Start relays to the server at a host and port.
func Start(server string, options Options) (*Relay, error) {
	target, err := net.ResolveUDPAddr("udp", server)
	if err != nil {
		return nil, err
	}
	front, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, err
	}
	r := &Relay{
		front: front, server: target, conditions: options.Conditions, started: time.Now(),
		random: rand.New(rand.NewPCG(options.Seed, 0)), backs: map[netip.AddrPort]*net.UDPConn{},
	}
	if !options.Stepped {
		r.timer = time.AfterFunc(time.Hour, func() { r.Advance(0) })
	}
	r.running.Go(func() { r.read(front, r.fromClient) })
	return r, nil
}

// Address returns the host and port for clients.
func (r *Relay) Address() string { return r.front.LocalAddr().String() }

// Set changes the conditions for packets to come.
func (r *Relay) Set(conditions Conditions) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.conditions = conditions
}

// BytesToClients returns all that the server has sent, with the headers of IPv4 and UDP.
func (r *Relay) BytesToClients() int {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.toClients
}

// read calls handle, with the mutex held, for each packet until the socket closes.
func (r *Relay) read(socket *net.UDPConn, handle func(data []byte, from netip.AddrPort)) {
	for buffer := make([]byte, 2048); ; {
		size, from, err := socket.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err == nil { // otherwise the far end's port is shut, for now
			r.mutex.Lock()
			handle(slices.Clone(buffer[:size]), from)
			r.mutex.Unlock()
		}
	}
}

func (r *Relay) fromClient(data []byte, client netip.AddrPort) {
	back := r.backs[client]
	if back == nil {
		if r.closed || len(r.backs) == maxClients {
			return
		}
		var err error
		if back, err = net.DialUDP("udp", nil, r.server); err != nil {
			return
		}
		r.backs[client] = back
		r.running.Go(func() {
			r.read(back, func(data []byte, _ netip.AddrPort) {
				r.toClients += len(data) + 28
				r.hold(packet{data: data, socket: r.front, to: client})
			})
		})
	}
	r.hold(packet{data: data, socket: back})
}

func (r *Relay) hold(p packet) {
	if r.conditions.MaxPacket > 0 && len(p.data) > r.conditions.MaxPacket {
		return
	}
	copies := 1
	if r.random.Float64() < r.conditions.Loss || len(r.waiting) >= maxWaiting {
		return
	} else if r.random.Float64() < r.conditions.Duplication {
		copies = 2
	}
	for r.readClock(); copies > 0; copies-- {
		p.due = r.now + r.conditions.Delay + time.Duration(r.random.Float64()*float64(r.conditions.Jitter))
		at := len(r.waiting)
		for at > 0 && r.waiting[at-1].due > p.due {
			at--
		}
		r.waiting = slices.Insert(r.waiting, at, p)
	}
	r.release()
}

func (r *Relay) readClock() {
	if r.timer != nil {
		r.now = time.Since(r.started)
	}
}

// Advance lets time pass in a stepped relay, and sends what is then due.
func (r *Relay) Advance(elapsed time.Duration) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.now += elapsed
	r.readClock()
	r.release()
}

func (r *Relay) release() {
	due := 0
	for ; due < len(r.waiting) && r.waiting[due].due <= r.now; due++ {
		// A packet that cannot be sent is one more that is lost.
		if p := r.waiting[due]; p.to.IsValid() {
			_, _ = p.socket.WriteToUDPAddrPort(p.data, p.to)
		} else {
			_, _ = p.socket.Write(p.data)
		}
	}
	if r.waiting = slices.Delete(r.waiting, 0, due); r.timer != nil && len(r.waiting) > 0 && !r.closed {
		r.timer.Reset(r.waiting[0].due - r.now)
	}
}

// Close sends what still waits, such as a goodbye, and frees the ports.
func (r *Relay) Close() error {
	r.mutex.Lock()
	r.closed, r.now = true, r.now+time.Hour
	if r.release(); r.timer != nil {
		r.timer.Stop()
	}
	err := r.front.Close()
	for _, back := range r.backs {
		err = errors.Join(err, back.Close())
	}
	r.mutex.Unlock()
	r.running.Wait()
	return err
}
