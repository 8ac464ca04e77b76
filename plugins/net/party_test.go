package net_test

import (
	"bytes"
	"log/slog"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/engine/userdir"
	"rengine/plugins/net"
	"rengine/plugins/net/internal/relay"
	"rengine/plugins/net/quic"
	"rengine/plugins/net/transport"
)

// badNetwork has a round trip of 200 ms and up to 34 ms more, and reorders and repeats packets.
func badNetwork(loss float64) relay.Conditions {
	return relay.Conditions{Delay: 100 * time.Millisecond, Jitter: engine.TickDuration, Loss: loss, Duplication: 0.01}
}

// patience is a QUIC timeout that no pause of a loaded machine reaches.
const patience = 2 * time.Minute

// party is a server and its clients, which one goroutine runs frame by frame. The network's time passes with the
// frames and not with the clock, so when the whole process is held up, no packet is the later for it.
type party struct {
	testing.TB
	driver  transport.Transport
	memory  *memory        // or else
	relay   *relay.Relay   // under real QUIC
	relays  []*relay.Relay // that one, and any more
	pace    time.Duration
	address string
	plugins []engine.Plugin
	server  *machine
	running []*machine
}

// machine is one app.
type machine struct {
	testing.TB
	*engine.App
	log  bytes.Buffer
	keys map[string]float32
	tap  *tapped
	busy time.Duration // in its frames
}

type setup struct {
	relay.Conditions
	net.HostOptions
	quic     *quic.Transport // nil plays in memory
	plugins  []engine.Plugin
	settings func(*net.Settings)
	listens  bool // the server has a player of its own
}

func overQUIC() *quic.Transport { return &quic.Transport{Timeout: patience} }

func newParty(t testing.TB, s setup) *party {
	p := &party{TB: t, plugins: s.plugins}
	if p.plugins == nil {
		p.plugins = []engine.Plugin{game, floor}
	}
	if s.quic == nil {
		p.memory = &memory{Conditions: s.Conditions, random: rand.New(rand.NewPCG(1, 2))}
		p.driver = p.memory
	} else {
		p.driver, p.pace = *s.quic, engine.TickDuration
	}
	p.server = p.start("")
	if s.settings != nil {
		s.settings(resource[net.Settings](p.server))
	}
	s.Dedicated = !s.listens
	p.server.session().Host(s.HostOptions)
	if p.step(1); p.server.session().State != net.Hosting {
		t.Fatal("cannot host: ", p.server.session().Err)
	}
	if p.address = p.server.session().Address; s.quic != nil {
		p.relay, p.address = p.startRelay(s.Conditions)
	}
	return p
}

func (p *party) startRelay(conditions relay.Conditions) (*relay.Relay, string) {
	place, fingerprint, _ := strings.Cut(p.server.session().Address, "#")
	between, err := relay.Start(place, relay.Options{Conditions: conditions, Stepped: true, Seed: 1})
	if err != nil {
		p.Fatal(err)
	}
	p.Cleanup(func() { between.Close() })
	p.relays = append(p.relays, between)
	return between, between.Address() + "#" + fingerprint
}

// start adds an offline machine, whose user's files are in dir.
func (p *party) start(dir string, plugins ...engine.Plugin) *machine {
	m := &machine{TB: p.TB, keys: map[string]float32{}, tap: &tapped{Transport: p.driver}}
	_, benchmark := p.TB.(*testing.B)
	m.App = engine.New(engine.Config{Workers: 1, Checked: !benchmark && p.memory != nil, Log: slog.New(slog.NewTextHandler(&m.log, nil))})
	if m.Require(userdir.Plugin); dir != "" {
		*resource[userdir.Folders](m) = userdir.In(dir)
	}
	m.Require(p.plugins...)
	m.Require(plugins...)
	net.SetTransport(m.App, m.tap)
	m.SetInputSource(func(_ uint64, input *engine.Input) error {
		for _, action := range []string{"x", "z", "jump"} {
			input.Set(action, m.keys[action])
		}
		return nil
	})
	p.Cleanup(func() {
		if m.must(m.Close()); p.Failed() && m.log.Len() > 0 {
			p.Logf("a machine's log:\n%s", m.log.String()[:min(m.log.Len(), 3000)])
		}
	})
	m.must(m.Start())
	p.running = append(p.running, m)
	return m
}

// dial starts a machine that joins, and does not wait.
func (p *party) dial(options net.JoinOptions, plugins ...engine.Plugin) *machine {
	m := p.start("", plugins...)
	if options.Address == "" {
		options.Address = p.address
	}
	m.session().Join(options)
	return m
}

// join returns a client that plays, with its hero on the ground.
func (p *party) join(name string) *machine {
	p.Helper()
	m := p.dial(net.JoinOptions{Name: name})
	p.until("a client has its hero", m.playing)
	p.step(30)
	return m
}

func (m *machine) playing() bool {
	return m.session().State == net.Connected && m.hero(m.session().Player) != 0
}

// freeze stops running a machine, which says nothing of it to anybody.
func (p *party) freeze(m *machine) {
	for i, each := range p.running {
		if each == m {
			p.running = append(p.running[:i:i], p.running[i+1:]...)
		}
	}
}

func (p *party) step(frames int) {
	p.Helper()
	for range frames {
		began := time.Now()
		if p.memory != nil {
			p.memory.now++
		}
		for _, m := range p.running {
			started := time.Now()
			if p.memory != nil {
				p.memory.frame.Lock()
			}
			err := m.Advance(engine.TickDuration)
			if m.busy += time.Since(started); p.memory != nil {
				p.memory.frame.Unlock()
				net.AwaitGoroutines(m.App)
			}
			m.must(err)
		}
		if p.relay != nil {
			// Before and after packets move, QUIC's goroutines get the processor, however long the frame took.
			rest := max(p.pace-time.Since(began), p.pace/2) / 2
			time.Sleep(rest)
			for _, each := range p.relays {
				each.Advance(engine.TickDuration)
			}
			time.Sleep(rest)
		}
	}
}

// until runs frames until a condition holds, for at most a minute of the game.
func (p *party) until(what string, holds func() bool) (frames int) {
	p.Helper()
	for ; !holds(); frames++ {
		if frames > 60*engine.TickRate {
			p.Fatalf("still waiting until %s", what)
		}
		p.step(1)
	}
	return frames
}

// refused waits until a client has failed, and checks why.
func (p *party) refused(m *machine, reason transport.Reason, text string) {
	p.Helper()
	p.until("the client is refused", func() bool { return m.session().Err != nil })
	if err := m.session().Err; err.Reason != reason || !strings.Contains(err.Text, text) {
		p.Errorf("got %v: %s; want %v: %s", err.Reason, err.Text, reason, text)
	}
}

func (m *machine) must(err error) {
	if err != nil {
		m.Helper()
		m.Fatal(err)
	}
}

func (m *machine) session() net.Session { return *resource[net.Session](m) }

func resource[T any](m *machine) *T {
	found, _ := engine.GetResource[T](m.App)
	return found
}

func store[T any](m *machine) *ecs.Store[T] {
	found, _ := ecs.GetStore[T](m.World())
	return found
}

func read[T any](m *machine, e engine.Entity) T {
	value, _ := store[T](m).Read(e)
	return value
}

func edit[T any](m *machine, e engine.Entity) *T {
	value, _ := store[T](m).Get(e)
	return value
}

func set[T any](m *machine, e engine.Entity, value T) {
	_, err := store[T](m).Set(e, value)
	m.must(err)
}

func (m *machine) hero(player engine.Player) engine.Entity {
	for _, e := range store[Hero](m).Entities() {
		if read[net.Owner](m, e).Player == player {
			return e
		}
	}
	return 0
}

func (m *machine) position(e engine.Entity) fmath.Vec3 { return read[engine.Transform](m, e).Position }

func (m *machine) spawn(unit Unit, at fmath.Vec3) engine.Entity {
	e := m.World().MustCreateEntity()
	set(m, e, net.Replicated{})
	set(m, e, engine.At(at))
	set(m, e, unit)
	return e
}

// unit finds one by its mark.
func (m *machine) unit(mark uint64) engine.Entity {
	for _, e := range store[Unit](m).Entities() {
		if read[Unit](m, e).Mark == mark {
			return e
		}
	}
	return 0
}

// crowd adds units that never stop moving, marked from 1.
func (m *machine) crowd(count int) {
	random := fmath.NewRand(5, "crowd")
	for i := range count {
		e := m.spawn(Unit{Mark: uint64(i + 1)}, v3(random.Range(-60, 60), 6, random.Range(-60, 60)))
		set(m, e, Orbit{Heading: random.Range(0, fmath.Tau), Phase: random.Range(0, 100), Speed: random.Range(2, 6)})
	}
}

func (m *machine) wantLog(text string) {
	m.Helper()
	if !strings.Contains(m.log.String(), text) {
		m.Errorf("the log lacks %q", text)
	}
}

func (m *machine) wantNoDesync() {
	m.Helper()
	if count := m.session().Stats.Desyncs; count > 0 {
		m.Errorf("there were %d desyncs", count)
	}
}
