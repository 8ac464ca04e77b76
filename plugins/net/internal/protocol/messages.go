package protocol

import "math"

// The limits of messages.
const (
	// MaxText is the most bytes of a name, a token, a version or a report.
	MaxText = 512
	// MaxTypes is the most types and actions that a game sends.
	MaxTypes = 1024
	// MaxEvent is the most bytes of one event.
	MaxEvent = 1 << 20
	// maxBulk is the most bytes of terrain in one message.
	maxBulk = 1 << 25
	maxHeld = 1 << 17
)

// Hello is a client's first message.
type Hello struct {
	// Version is the client's protocol. If that is not this one, no other field is read.
	Version uint64
	// Game and Content are the versions of the game and of its scenes and assets.
	Game, Content string
	Types         []Digest
	Token, Name   string
	// Key is the secret by which a player gets their seat back. Process tells one run of a client from another.
	Key      string
	Process  uint64
	Spectate bool
}

// Digest stands for a type or an action that travels.
type Digest struct {
	Name string
	Hash uint64
}

func (*Hello) kind() byte { return helloKind }

func (m *Hello) fields(c *coder) {
	if c.word(&m.Version); c.reading && m.Version != Version {
		c.in.Data = nil
		return
	}
	for _, text := range []*string{&m.Game, &m.Content, &m.Token, &m.Name, &m.Key} {
		c.text(text, MaxText)
	}
	list(c, &m.Types, MaxTypes, func(d *Digest) {
		c.text(&d.Name, MaxText)
		c.word(&d.Hash)
	})
	c.word(&m.Process)
	c.flags(&m.Spectate)
}

// Welcome answers Hello. A refusal closes the connection instead.
type Welcome struct {
	// Player is zero for a spectator.
	Player uint16
	// Seat tells this seat from every other, on this server or another.
	Seat uint64
	// HeldFor is the ticks for which the seat outlasts a lost connection.
	HeldFor uint64
}

func (*Welcome) kind() byte { return welcomeKind }

func (m *Welcome) fields(c *coder) {
	number(c, &m.Player, math.MaxUint16)
	c.word(&m.Seat)
	c.tick(&m.HeldFor)
}

// Epoch says that the server sends everything afresh. One follows Welcome, Desync and a reload.
type Epoch struct {
	Number uint64
	// Tick is the game's last tick before it.
	Tick   uint64
	Schema uint64
	// Reloaded says that scripts changed after Tick, and Terrain that the ground follows.
	Reloaded, Terrain bool
	// Held lists the entities that the client may keep until they arrive.
	Held []uint32
}

func (*Epoch) kind() byte { return epochKind }

func (m *Epoch) fields(c *coder) {
	c.tick(&m.Number)
	c.tick(&m.Tick)
	c.word(&m.Schema)
	c.flags(&m.Reloaded, &m.Terrain)
	list(c, &m.Held, maxHeld, func(id *uint32) { number(c, id, math.MaxUint32) })
}

// Snapshot is one packet of entities, and the server's news of the client's input.
type Snapshot struct {
	Epoch, Sequence uint64
	// Tick is the server's own count, which never goes back. The game's is Skew more, as after loading a save.
	Tick uint64
	Skew int64
	// Received is the number of input frames that have arrived, and Late that of the ticks which had none in time.
	Received, Late uint64
	// Transit, if Timed, is the most by which a tick that an Input arrived for exceeded its Clock.
	Timed   bool
	Transit int64
	Body    []byte
}

func (*Snapshot) kind() byte { return snapshotKind }

func (m *Snapshot) fields(c *coder) {
	for _, count := range []*uint64{&m.Epoch, &m.Sequence, &m.Tick, &m.Received, &m.Late} {
		c.tick(count)
	}
	c.signed(&m.Skew, maxTick)
	c.flags(&m.Timed)
	c.signed(&m.Transit, maxTick)
	c.bytes(&m.Body, MaxEvent)
}

// Event is one of the simulation's events, sent with the snapshot of Tick.
type Event struct {
	Tick  uint64
	Value Value
}

func (*Event) kind() byte { return eventKind }

func (m *Event) fields(c *coder) {
	c.tick(&m.Tick)
	m.Value.fields(c, MaxEvent)
}

// Terrain is what happened to the ground up to Tick, or if Whole its difference from the map.
type Terrain struct {
	Epoch, Tick uint64
	// Map is the hash of the map, and Hash that of the volume that Data leads to.
	Map, Hash uint64
	Whole     bool
	Data      []byte
}

func (*Terrain) kind() byte { return terrainKind }

func (m *Terrain) fields(c *coder) {
	c.tick(&m.Epoch)
	c.tick(&m.Tick)
	c.word(&m.Map)
	c.word(&m.Hash)
	c.flags(&m.Whole)
	c.bytes(&m.Data, maxBulk)
}

// Notice tells a client why some input of its was refused.
type Notice struct{ Text string }

func (*Notice) kind() byte        { return noticeKind }
func (m *Notice) fields(c *coder) { c.text(&m.Text, MaxText) }

// Desync is a client's report that its replica is wrong, which asks for a new Epoch.
type Desync struct{ Text string }

func (*Desync) kind() byte        { return desyncKind }
func (m *Desync) fields(c *coder) { c.text(&m.Text, MaxText) }

// Ready says that a client has loaded new scripts, and waits for the server to change to them.
type Ready struct{}

func (*Ready) kind() byte    { return readyKind }
func (*Ready) fields(*coder) {}
