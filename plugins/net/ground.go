package net

import (
	"errors"

	"rengine/engine"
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

// groundSource makes each message of one snapshot once, however many clients need it.
type groundSource struct {
	volume     *terrain.Volume // nil if there is no terrain
	difference []byte
	histories  map[uint64][]byte // by the sequence that they follow; nil if that is too long ago
}

func (g *groundSource) begin(app *engine.App) {
	*g = groundSource{}
	if volume, has := volumeOf(app); has {
		g.volume, g.histories = volume, map[uint64][]byte{}
	}
}

func (g *groundSource) since(sequence uint64) []byte {
	if _, made := g.histories[sequence]; !made {
		g.histories[sequence], _ = g.volume.AppendHistory(nil, sequence)
	}
	return g.histories[sequence]
}

func (s *server) sendGround(each *seat) {
	g, at := &s.ground, &each.view.ground
	if g.volume == nil {
		return
	}
	m := protocol.Terrain{Epoch: each.epoch, Tick: s.tick, Map: g.volume.MapHash(), Hash: g.volume.Hash()}
	if at.sent && at.chart == m.Map {
		if at.sequence == g.volume.Sequence() && s.tick < at.sentAt+engine.TickRate { // with no news, the hash goes once a second
			return
		}
		m.Data = g.since(at.sequence)
	}
	if m.Data == nil {
		if g.difference == nil {
			g.difference = g.volume.AppendDifference(nil)
		}
		m.Whole, m.Data = true, g.difference
	}
	*at = groundCursor{true, m.Map, g.volume.Sequence(), s.tick}
	each.send(transport.Bulk, &m)
}

// restored has the whole terrain sent again, since its history no longer leads to it.
func (s *server) restored() {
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
			if err := applyGround(volume, m); err != nil {
				return err
			}
			q.arrived = true
		}
	}
	return nil
}

func applyGround(volume *terrain.Volume, m *protocol.Terrain) error {
	apply := volume.ApplyHistory
	if m.Whole {
		apply = volume.ApplyDifference
	}
	if err := apply(m.Data); err != nil || volume.Hash() == m.Hash {
		return err
	}
	return errors.New("the terrain's hash differs from the server's")
}
