package net

import (
	"errors"
	"slices"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/plugins/net/internal/protocol"
	"rengine/plugins/net/transport"
	"rengine/plugins/terrain"
)

// Terrain is public. A client gets its difference from the map once in an epoch, and from then on its ordered changes,
// on a lane of their own, so that neither holds up play. Each message has the hash that it must lead to.

// mapPatience is the ticks for which a client waits for the map that the server's terrain is on, which may be on its way as an entity.
const mapPatience = 10 * engine.TickRate

func volumeOf(app *engine.App) (*terrain.Volume, bool) {
	volume, found := engine.GetResource[terrain.Volume](app)
	return volume, found && volume.Exists()
}

func hasGround(app *engine.App) bool {
	_, has := volumeOf(app)
	return has
}

// groundCursor is how far one client has been sent the terrain.
type groundCursor struct {
	sent                    bool
	chart, sequence, sentAt uint64
}

// groundSource makes each message once, however many clients need it.
type groundSource struct {
	volume    *terrain.Volume   // nil if there is no terrain
	histories map[uint64][]byte // of this snapshot, by the sequence that they follow; nil if that is too long ago
	// A difference is compressed beside the game, one at a time, and serves all who need one for a second.
	making chan difference
	made   difference
	madeAt uint64
}

type difference struct {
	chart, sequence, hash uint64
	data                  []byte
}

func (g *groundSource) begin(app *engine.App, tick uint64) {
	g.volume, g.histories = nil, nil
	if volume, has := volumeOf(app); has {
		g.volume, g.histories = volume, map[uint64][]byte{}
	}
	select {
	case g.made = <-g.making:
		g.making, g.madeAt = nil, tick
	default:
		if tick > g.madeAt+engine.TickRate {
			g.made = difference{}
		}
	}
}

func (g *groundSource) since(sequence uint64) []byte {
	if _, made := g.histories[sequence]; !made {
		g.histories[sequence], _ = g.volume.AppendHistory(nil, sequence)
	}
	return g.histories[sequence]
}

// difference returns one that history leads on from, or starts to make one.
func (g *groundSource) difference() (d difference, ready bool) {
	if g.made.data != nil && g.made.chart == g.volume.MapHash() && g.since(g.made.sequence) != nil {
		return g.made, true
	}
	if g.making == nil {
		next, compress := difference{chart: g.volume.MapHash(), sequence: g.volume.Sequence(), hash: g.volume.Hash()}, g.volume.DifferenceLater()
		result := make(chan difference, 1)
		g.making = result
		go func() {
			next.data = compress()
			result <- next
		}()
	}
	return difference{}, false
}

func (s *server) sendGround(each *seat) {
	g, at := &s.ground, &each.view.ground
	if g.volume == nil {
		return
	}
	chart := g.volume.MapHash()
	if !at.sent || at.chart != chart || g.since(at.sequence) == nil {
		d, ready := g.difference()
		if !ready {
			return
		}
		each.send(transport.Bulk, &protocol.Terrain{Epoch: each.epoch, Tick: s.tick, Map: chart, Hash: d.hash, Whole: true, Data: d.data})
		*at = groundCursor{true, chart, d.sequence, s.tick}
	}
	if at.sequence != g.volume.Sequence() || s.tick >= at.sentAt+engine.TickRate { // with no news, the hash goes once a second
		each.send(transport.Bulk, &protocol.Terrain{Epoch: each.epoch, Tick: s.tick, Map: chart, Hash: g.volume.Hash(), Data: g.since(at.sequence)})
		at.sequence, at.sentAt = g.volume.Sequence(), s.tick
	}
}

// restored has the whole terrain sent again, since its history no longer leads to it.
func (s *server) restored() {
	s.ground = groundSource{}
	for _, each := range s.seats {
		each.view.ground = groundCursor{}
	}
}

// groundQueue holds a client's changes of terrain until the entities reach the same tick.
type groundQueue struct {
	waiting []*protocol.Terrain
	size    int
	arrived bool // the epoch's difference
	stalled int  // ticks spent waiting for the map

	// told gives the volume as the last message left it, at this sequence. When the server loads the same map
	// again, its entity may come after the first changes, and the client then makes a fresh volume over them.
	told     func() []byte
	sequence uint64
	holders  []engine.Entity // of a Terrain, as of the last message
	remade   bool            // they have changed, so a volume that has gone back is no desync
}

func (q *groundQueue) add(m *protocol.Terrain) {
	q.waiting, q.size = append(q.waiting, m), q.size+len(m.Data)
}

func (q *groundQueue) apply(app *engine.App, epoch, tick uint64) error {
	for len(q.waiting) > 0 {
		m := q.waiting[0]
		if m.Epoch > epoch || m.Epoch == epoch && m.Tick > tick {
			return nil
		}
		volume, has := volumeOf(app)
		if m.Epoch == epoch && (!has || volume.MapHash() != m.Map) {
			if q.stalled++; q.stalled < mapPatience {
				return nil
			}
			q.stalled = 0
			return errors.New("the server's terrain is on a map that this client does not have")
		}
		q.waiting[0], q.waiting, q.size, q.stalled = nil, q.waiting[1:], q.size-len(m.Data), 0
		if m.Epoch == epoch {
			q.noteHolders(app)
			if err := q.follow(volume, m); err != nil {
				return err
			}
			q.arrived = true
		}
	}
	return nil
}

func (q *groundQueue) noteHolders(app *engine.App) {
	maps, _ := ecs.GetStore[terrain.Terrain](app.World())
	now := maps.Entities()
	q.holders, q.remade = now, q.remade || q.holders != nil && !slices.Equal(now, q.holders)
}

func (q *groundQueue) follow(volume *terrain.Volume, m *protocol.Terrain) error {
	apply := volume.ApplyHistory
	if m.Whole {
		apply = volume.ApplyDifference
	} else if q.remade && volume.Sequence() < q.sequence {
		q.remade = false
		if err := volume.ApplyDifference(q.told()); err != nil {
			return err
		}
	}
	if err := apply(m.Data); err != nil {
		return err
	}
	if volume.Hash() != m.Hash {
		return errors.New("the terrain's hash differs from the server's")
	}
	if m.Whole || volume.Sequence() != q.sequence {
		q.told, q.sequence = volume.DifferenceLater(), volume.Sequence()
	}
	return nil
}
