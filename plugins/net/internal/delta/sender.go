package delta

import (
	"math"
	"slices"
)

const (
	// flights is how many of the latest packets can still be acknowledged.
	flights = 256
	// repeatWeight is the urgency of a state that is on its way, against one that is news.
	repeatWeight = 0.25
	// removalWeight makes an entity vanish promptly, which is cheap to say.
	removalWeight = 8
	// streamPatience is the ticks for which a packet that went by stream may stay unanswered.
	streamPatience = 240
)

// Track is one entity as one receiver knows it. Its ID is the receiver's own, and so says nothing of entities that it never saw.
type Track struct {
	ID uint32

	state            *State
	weight, priority float32
	urgent, closed   bool
	cost             int // in bits, when it was last written

	sent         *State
	sentSince    uint64 // the first packet that carried sent
	streamedAt   uint64 // the tick at which it last went by stream, until that is acknowledged
	sends        int
	floor        uint64 // packets before this one cannot be a baseline
	acked, older delivery
}

type delivery struct {
	Version
	track *Track
	send  int // the track's count of sends
}

// Offer says what the receiver should now have, which is nothing if state is nil. Of two entities that
// compete for the budget, one of twice the weight is sent twice as often. An urgent one is in every snapshot.
func (t *Track) Offer(state *State, weight float32, urgent bool) {
	if !Same(state, t.state) {
		t.state = state
	}
	t.weight, t.urgent = weight, urgent
}

// Present reports whether the last offer was a state.
func (t *Track) Present() bool { return t.state != nil }

// Close removes the entity for good.
func (t *Track) Close() { t.state, t.urgent, t.closed = nil, false, true }

func (t *Track) settled() bool { return Same(t.state, t.sent) && t.acked.Sequence >= t.sentSince }

func (t *Track) basis(tick uint64) basis {
	b := basis{tick: tick}
	if t.acked.State != nil && t.sends-t.acked.send < historyLength {
		b.base = t.acked.Version
		if t.older.State != nil && t.sends-t.older.send < historyLength && tick-b.base.Tick <= longestTrend && b.base.Tick-t.older.Tick-1 < longestTrend {
			b.older = t.older.Version
		}
	}
	return b
}

type flight struct {
	sequence, tick uint64
	deliveries     []delivery
}

// Sender is the server's end for one receiver.
type Sender struct {
	tracks     []*Track // by ID
	lastID     uint32
	sequence   uint64 // of the last packet
	flights    [flights]flight
	ackedTick  uint64
	audit      int // the place in tracks of the next to be repeated
	candidates []*Track
	ranks      []uint64
	writer     writer
}

// Open starts to track an entity. IDs count from 1, and never recur.
func (s *Sender) Open() *Track {
	s.lastID++
	s.tracks = append(s.tracks, &Track{ID: s.lastID})
	return s.tracks[len(s.tracks)-1]
}

// Len returns the number of tracks, the absent included.
func (s *Sender) Len() int { return len(s.tracks) }

// AckedTick returns the tick of the latest packet that is known to have arrived.
func (s *Sender) AckedTick() uint64 { return s.ackedTick }

// Restart forgets all that the receiver has acknowledged, for one that starts afresh, and returns the IDs that are present.
func (s *Sender) Restart() (present []uint32) {
	for _, t := range s.tracks {
		t.sent, t.sentSince, t.floor, t.streamedAt, t.cost, t.acked, t.older = t.state, 0, s.sequence+1, 0, 0, delivery{}, delivery{}
		if t.state != nil {
			t.sentSince, present = t.floor, append(present, t.ID)
		}
	}
	return present
}

// Acknowledge makes the states of packets that arrived the baselines. It ignores what it has seen, or never sent.
func (s *Sender) Acknowledge(ack Ack) {
	for back := uint64(ackWindow - 1); back < ackWindow; back-- {
		f := &s.flights[(ack.Latest-back)%flights]
		if ack.Bits>>back&1 == 0 || f.sequence != ack.Latest-back || f.sequence == 0 {
			continue
		}
		for _, d := range f.deliveries {
			if t := d.track; d.Sequence >= t.floor && d.Sequence > t.acked.Sequence {
				t.older, t.acked, t.streamedAt = t.acked, d, 0
			}
		}
		clear(f.deliveries)
		s.ackedTick, f.sequence, f.deliveries = max(s.ackedTick, f.tick), 0, f.deliveries[:0]
	}
}

// Emit takes a packet, whose body lasts until it returns. One over MaxBody must go by stream.
type Emit func(sequence uint64, body []byte)

// Write emits the snapshot of a tick, as one packet or more, in about budget bytes.
// It returns how many entities had news, and how many of those must wait.
func (s *Sender) Write(tick uint64, budget int, emit Emit) (due, deferred int) {
	chosen, due := s.choose(tick, 8*budget)
	deferred = due - len(chosen)
	chosen = s.addAudit(chosen)
	for first := true; first || len(chosen) > 0; first = false {
		chosen = s.writePacket(tick, chosen, emit)
	}
	return due, deferred
}

func (s *Sender) choose(tick uint64, budget int) (chosen []*Track, due int) {
	s.tracks = slices.DeleteFunc(s.tracks, func(t *Track) bool { return t.closed && t.settled() })
	chosen, total := s.candidates[:0], 0
	for _, t := range s.tracks {
		if t.settled() && !t.urgent || t.streamedAt != 0 && tick < t.streamedAt+streamPatience && t.state != nil {
			continue
		}
		t.gainPriority()
		chosen, total = append(chosen, t), total+t.cost
	}
	if s.candidates, due = chosen, len(chosen); total <= budget {
		return chosen, due
	}
	return s.mostUrgent(chosen, budget), due
}

// mostUrgent keeps the tracks of the highest priority that fill the budget, in their order.
func (s *Sender) mostUrgent(tracks []*Track, budget int) []*Track {
	s.ranks = s.ranks[:0]
	for i, t := range tracks { // the bits of a positive float sort as it does, and plain integers sort fastest
		s.ranks = append(s.ranks, uint64(^math.Float32bits(t.priority))<<32|uint64(i))
	}
	slices.Sort(s.ranks)
	for _, rank := range s.ranks {
		if t := tracks[uint32(rank)]; budget > 0 || t.urgent {
			budget -= t.cost
		} else {
			tracks[uint32(rank)] = nil
		}
	}
	return slices.DeleteFunc(tracks, func(t *Track) bool { return t == nil })
}

func (t *Track) gainPriority() {
	const first, bitsInANewLane = 1e30, 8
	switch {
	case t.urgent:
		t.priority = first
	case t.state == nil:
		t.priority, t.cost = t.priority+removalWeight, bitsInANewLane
	case Same(t.state, t.sent):
		t.priority += t.weight * repeatWeight
	default:
		t.priority += t.weight
	}
	if t.cost == 0 {
		t.cost = bitsInANewLane * t.state.Size
	}
}

// addAudit adds one entity that has no news, each in its turn, so that the hash covers all that the receiver holds.
func (s *Sender) addAudit(chosen []*Track) []*Track {
	if s.audit++; s.audit >= len(s.tracks) {
		s.audit = 0
	}
	if len(s.tracks) > 0 {
		if t := s.tracks[s.audit]; t.state != nil && !t.urgent && t.settled() && t.sends-t.acked.send < historyLength {
			return append(chosen, t)
		}
	}
	return chosen
}

// writePacket writes as many as fit, and at least one, and returns the rest.
func (s *Sender) writePacket(tick uint64, tracks []*Track, emit Emit) []*Track {
	const ending = 10 * 8 // bits
	s.sequence++
	w, f := &s.writer, &s.flights[s.sequence%flights]
	clear(f.deliveries)
	*f = flight{s.sequence, tick, f.deliveries[:0]}
	for w.begin(s.sequence); len(tracks) > 0 && w.size()+ending <= 8*MaxBody; tracks = tracks[1:] {
		t, before, more, hash := tracks[0], w.encoder, w.more, w.hash
		b := t.basis(tick)
		w.entity(t.ID, t.state, &b)
		t.cost = max(w.size()-before.size(), 1)
		if w.size()+ending > 8*MaxBody && len(f.deliveries) > 0 {
			w.encoder, w.more, w.hash = before, more, hash // all that the ending depends on
			break
		}
		f.deliveries = append(f.deliveries, t.noteSent(s.sequence, tick))
	}
	body := w.end()
	if len(body) > MaxBody {
		f.deliveries[0].track.streamedAt = tick
	}
	emit(s.sequence, body)
	return tracks
}

func (t *Track) noteSent(sequence, tick uint64) delivery {
	if !Same(t.state, t.sent) {
		t.sent, t.sentSince = t.state, sequence
		if t.state == nil { // the receiver may forget it from here on
			t.floor, t.acked, t.older = sequence, delivery{}, delivery{}
		}
	}
	t.sends, t.priority = t.sends+1, 0
	return delivery{Version{sequence, tick, t.state}, t, t.sends}
}
