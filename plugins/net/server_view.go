package net

import (
	"slices"

	"rengine/engine"
	"rengine/plugins/net/internal/codec"
	"rengine/plugins/net/internal/delta"
	"rengine/plugins/net/internal/protocol"
	"rengine/plugins/net/transport"
)

const (
	// resourcesID is the ID under which the resources travel.
	resourcesID = 1
	// packetOverhead is the bytes of IP, UDP, QUIC and Snapshot around a body.
	packetOverhead = 80
	// ackOverhead is the bytes a second in which the transport acknowledges a client's input.
	ackOverhead = 2000
	// congestedLag is the ticks by which acknowledgements may fall behind their best before the rate is cut.
	congestedLag = 15
	leastShare   = 0.1
	// mostSeen leaves a client room for as many again that have gone, and whose going is on its way.
	mostSeen = delta.MaxTracks / 2
)

// view is what one client has been shown.
type view struct {
	sender    *delta.Sender
	resources *delta.Track
	// sightings are the living entities that it has ever seen, ascending. The two maps also have the gone.
	sightings, spare, gone []*sighting
	byEntity               map[engine.Entity]*sighting
	byID                   map[int64]*sighting

	startedAt uint64  // the tick at which the epoch began
	credit    float64 // bytes that it may be sent
	share     float64 // of the bandwidth that its link takes at present
	bestLag   float64
	ground    groundCursor
	full      bool // it has been denied an entity for want of room
}

type sighting struct {
	*delta.Track
	entity  engine.Entity
	subject *subject
	weight  float32 // zero while it is hidden
}

// idOf returns zero for an entity that the client cannot see.
func (v *view) idOf(e engine.Entity) int64 {
	if seen := v.byEntity[e]; seen != nil && seen.weight > 0 {
		return int64(seen.ID)
	}
	return 0
}

// entityOf returns zero for an ID that the client cannot see.
func (v *view) entityOf(id int64) engine.Entity {
	if seen := v.byID[id]; seen != nil && seen.weight > 0 {
		return seen.entity
	}
	return 0
}

// beginEpoch has everything sent afresh.
func (s *server) beginEpoch(each *seat, reloaded bool) {
	v := &each.view
	if v.sender == nil {
		v.sender, v.byEntity, v.byID = new(delta.Sender), map[engine.Entity]*sighting{}, map[int64]*sighting{}
		v.resources = v.sender.Open()
	}
	v.startedAt, v.credit, v.share, v.bestLag, v.ground = s.tick, 0, 1, protocol.MaxLead, groundCursor{}
	each.epoch, each.resyncAt = each.epoch+1, 0
	each.send(transport.Control, &protocol.Epoch{
		Number: each.epoch, Tick: s.app.Tick(), Schema: s.catalog.hash, Reloaded: reloaded, Terrain: hasGround(s.app), Held: v.sender.Restart(),
	})
}

func (s *server) sendSnapshots() {
	s.survey.update(s.catalog)
	s.ground.begin(s.app, s.tick)
	s.stats.Entities, s.stats.Deferred = len(s.survey.entities), 0
	for each := range s.connected {
		if each.resyncAt != 0 && s.tick >= each.resyncAt {
			each.resyncedAt = s.tick
			s.beginEpoch(each, false)
		}
		each.view.look(s.survey, each.Player, s.rate(each.Player))
		s.sendEvents(each)
		s.sendGround(each)
		each.view.offer(s.survey, each.Player)
		s.sendEntities(each)
	}
	s.events = nil
}

func (s *server) rate(viewer engine.Player) []float32 {
	s.relevance = slices.Grow(s.relevance[:0], len(s.survey.entities))[:len(s.survey.entities)]
	for i := range s.relevance {
		s.relevance[i] = 1
	}
	if s.interest != nil {
		s.interest.Rate(s.app.World(), viewer, s.survey.entities, s.relevance)
	}
	return s.relevance
}

// look settles what the client can see. An entity gets its ID when it is first seen, and keeps it for life.
func (v *view) look(world *survey, viewer engine.Player, relevance []float32) {
	const heaviest = 1e6
	known, sightings := v.sightings, v.spare[:0]
	for i, sub := range world.subjects {
		for ; len(known) > 0 && known[0].entity < sub.entity; known = known[1:] {
			v.gone = append(v.gone, known[0])
		}
		var weight float32
		if relevance[i] > 0 {
			weight = min(relevance[i]*sub.priority, heaviest)
		} else if viewer != 0 && sub.owner.Player == viewer {
			weight = min(sub.priority, heaviest)
		}
		var seen *sighting
		if len(known) > 0 && known[0].entity == sub.entity {
			seen, known = known[0], known[1:]
		} else if weight > 0 && len(v.byID) < mostSeen {
			seen = &sighting{Track: v.sender.Open(), entity: sub.entity}
			v.byEntity[seen.entity], v.byID[int64(seen.ID)] = seen, seen
		} else {
			if weight > 0 && !v.full {
				v.full = true
				world.app.Log().Error("a client has seen as many entities as it can hold, and gets no new one until others are destroyed", "player", viewer, "limit", mostSeen)
			}
			continue
		}
		seen.subject, seen.weight, sightings = sub, weight, append(sightings, seen)
	}
	v.gone = append(v.gone, known...)
	v.sightings, v.spare = sightings, v.sightings
}

// offer tells the sender of each entity's state. Until now, events could still name the entities that are gone.
func (v *view) offer(world *survey, viewer engine.Player) {
	for _, seen := range v.gone {
		seen.Close()
		delete(v.byEntity, seen.entity)
		delete(v.byID, int64(seen.ID))
	}
	v.gone = nil
	idOf := v.idOf
	v.resources.Offer(world.stateOf(&world.resources, codec.Public, idOf), 4, false)
	for _, seen := range v.sightings {
		switch owner := seen.subject.owner; {
		case seen.weight == 0:
			seen.Offer(nil, 0, false)
		case viewer == 0 || owner.Player != viewer:
			seen.Offer(world.stateOf(seen.subject, codec.Public, idOf), seen.weight, false)
		case owner.Predicted:
			seen.Offer(world.stateOf(seen.subject, codec.Exact, idOf), seen.weight, true)
		default:
			seen.Offer(world.stateOf(seen.subject, codec.Owner, idOf), seen.weight, false)
		}
	}
}

func (s *server) sendEntities(each *seat) {
	v, in := &each.view, &each.input
	v.followCongestion(s.tick)
	allowance := v.share * float64(s.limits.Bandwidth-ackOverhead) * snapshotTicks / engine.TickRate
	v.credit = min(v.credit+allowance, 1.5*allowance)
	header := protocol.Snapshot{
		Epoch: each.epoch, Tick: s.tick, Skew: int64(s.app.Tick() - s.tick),
		Received: in.received, Late: in.late, Timed: in.timed, Transit: in.transit,
	}
	_, deferred := v.sender.Write(s.tick, int(v.credit)-packetOverhead, func(sequence uint64, body []byte) {
		lane := transport.Datagram
		if header.Sequence, header.Body = sequence, body; len(body) > delta.MaxBody {
			lane = transport.Control
		}
		each.send(lane, &header)
		v.credit -= float64(len(body) + packetOverhead)
	})
	in.timed, in.transit, s.stats.Deferred = false, 0, s.stats.Deferred+deferred
}

// followCongestion sends less while snapshots queue up on the way, since a late one is worth little.
func (v *view) followCongestion(tick uint64) {
	const creep = 0.05 // ticks a snapshot, so that a longer route is accepted in the end
	if v.sender.AckedTick() <= v.startedAt {
		return
	}
	lag := float64(tick - v.sender.AckedTick())
	if v.bestLag = min(v.bestLag+creep, lag); lag > v.bestLag+congestedLag {
		v.share = max(v.share*0.9, leastShare)
	} else {
		v.share = min(v.share+0.02, 1)
	}
}
