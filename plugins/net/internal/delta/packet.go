package delta

import (
	"errors"
	"slices"
)

// A packet's body is range coded. For each entity it has:
//
//	that there is one more; its ID, from the one before; whether it is present, and if so:
//	how many packets back its baseline is, or zero; how many more back the state before that is, or zero
//	whether it has the baseline's parts and lengths, and if not, those
//	for each part, whether it changed; for each of its lanes, whether that did, and how far it is from the trend
//
// Then come 32 bits of a hash of all the resulting states.

// modelledLanes is how many lanes of a part have chances of their own. Later ones share them, in a cycle that fits lists of small structs.
const modelledLanes = 24

type laneModel struct {
	changed [2]chance      // by whether it had a trend
	number  [3]numberModel // the same, and where there is no baseline
}

type partModel struct {
	changed chance
	length  numberModel
	lanes   [modelledLanes]laneModel
}

// model is all that the two ends learn in the course of one packet.
type model struct {
	more, present, reshaped      chance
	id, back, older, count, kind numberModel
	lastID, lastBack, lastOlder  int64
	hash                         uint64
	parts                        []*partModel // by kind
	spare                        []*partModel
}

func (m *model) reset() {
	for _, part := range m.parts {
		if part != nil {
			*part, m.spare = partModel{}, append(m.spare, part)
		}
	}
	*m = model{parts: m.parts[:0], spare: m.spare}
}

func (m *model) part(kind int) *partModel {
	if kind >= len(m.parts) {
		m.parts = append(m.parts, make([]*partModel, kind+1-len(m.parts))...)
	}
	if last := len(m.spare) - 1; m.parts[kind] == nil && last >= 0 {
		m.parts[kind], m.spare = m.spare[last], m.spare[:last]
	} else if m.parts[kind] == nil {
		m.parts[kind] = new(partModel)
	}
	return m.parts[kind]
}

// basis is what an entity is written against: an acknowledged version, and one before it that gives a trend. Either may be zero.
type basis struct {
	base, older Version
	tick        uint64 // of the packet
}

// guess carries a lane forward, and says whether it had a trend.
func (b *basis) guess(base int64, older []int64, lane int) (value int64, trend int) {
	if lane >= len(older) || older[lane] == base {
		return base, 0
	}
	span, change := int64(b.base.Tick-b.older.Tick), (base-older[lane])*int64(b.tick-b.base.Tick)
	return base + (change+(change>>63|1)*(span/2))/span, 1
}

func sameShape(a, b *State) bool {
	return slices.EqualFunc(a.Parts, b.Parts, func(x, y Part) bool { return x.Kind == y.Kind && len(x.Lanes) == len(y.Lanes) })
}

func distance(from uint64, to Version) int64 {
	if to.State == nil {
		return 0
	}
	return int64(from - to.Sequence)
}

type writer struct {
	encoder
	model
	sequence uint64
}

func (w *writer) begin(sequence uint64) {
	w.reset()
	w.encoder, w.sequence = newEncoder(w.out), sequence
}

func (w *writer) entity(id uint32, state *State, b *basis) {
	w.bit(&w.more, true)
	w.signed(&w.id, int64(id)-w.lastID-1)
	w.lastID, w.hash = int64(id), mix(mix(w.hash, uint64(id)), state.hash())
	if !w.bit(&w.present, state != nil) {
		return
	}
	back, older := distance(w.sequence, b.base), distance(b.base.Sequence, b.older)
	w.signed(&w.back, back-w.lastBack)
	if w.lastBack = back; back != 0 {
		w.signed(&w.older, older-w.lastOlder)
		w.lastOlder = older
	}
	if back == 0 || w.bit(&w.reshaped, !sameShape(state, b.base.State)) {
		w.shape(state)
	}
	for _, part := range state.Parts {
		w.lanes(part, b)
	}
}

func (w *writer) shape(state *State) {
	w.unsigned(&w.count, uint64(len(state.Parts)))
	next := 0
	for _, part := range state.Parts {
		w.unsigned(&w.kind, uint64(part.Kind-next))
		w.unsigned(&w.part(part.Kind).length, uint64(len(part.Lanes)))
		next = part.Kind + 1
	}
}

func (w *writer) lanes(part Part, b *basis) {
	m := w.part(part.Kind)
	base, _ := b.base.State.Lanes(part.Kind)
	if len(base) == len(part.Lanes) && !w.bit(&m.changed, !slices.Equal(base, part.Lanes)) {
		return
	}
	older, _ := b.older.State.Lanes(part.Kind)
	for i, value := range part.Lanes {
		lane := &m.lanes[i%modelledLanes]
		if i >= len(base) {
			w.signed(&lane.number[2], value)
		} else if guess, trend := b.guess(base[i], older, i); w.bit(&lane.changed[trend], value != base[i]) {
			w.signed(&lane.number[trend], value-guess)
		}
	}
}

// end returns the body, which lasts until the next begin.
func (w *writer) end() []byte {
	w.bit(&w.more, false)
	w.plain(w.hash, 32)
	return w.finish()
}

// The ways in which a packet is unusable. Each means that the two ends no longer agree.
var (
	errMalformed = errors.New("a snapshot is malformed")
	errBaseline  = errors.New("a snapshot builds on a state that is not held here")
	errHash      = errors.New("a snapshot does not lead to the hash that the server has")
)

// maxPacketLanes bounds the work of reading one packet, in which a lane can cost far less than a bit.
const maxPacketLanes = 1 << 20

type reader struct {
	decoder
	model
	sequence, tick uint64
	lanesLeft      int
}

// entity reads the next one. Find returns the version of an entity that one packet carried.
func (r *reader) entity(find func(id uint32, sequence uint64) Version) (id uint32, state *State, err error) {
	r.lastID += r.signed(&r.id) + 1
	if id = uint32(r.lastID); int64(id) != r.lastID || id == 0 {
		return 0, nil, errMalformed
	}
	if r.bit(&r.present) {
		b, err := r.basis(id, find)
		if err != nil {
			return 0, nil, err
		}
		if state, err = r.state(&b); err != nil {
			return 0, nil, err
		}
	}
	if r.hash, r.lanesLeft = mix(mix(r.hash, uint64(id)), state.hash()), r.lanesLeft-8; r.overrun || r.lanesLeft < 0 {
		return 0, nil, errMalformed
	}
	return id, state, nil
}

func (r *reader) basis(id uint32, find func(uint32, uint64) Version) (basis, error) {
	b := basis{tick: r.tick}
	if r.lastBack += r.signed(&r.back); r.lastBack == 0 {
		return b, nil
	}
	if b.base = find(id, r.sequence-uint64(r.lastBack)); b.base.State == nil {
		return b, errBaseline
	}
	if r.lastOlder += r.signed(&r.older); r.lastOlder == 0 {
		return b, nil
	}
	if b.older = find(id, b.base.Sequence-uint64(r.lastOlder)); b.older.State == nil || b.base.Tick-b.older.Tick-1 >= longestTrend {
		return b, errBaseline
	}
	return b, nil
}

func (r *reader) state(b *basis) (*State, error) {
	var parts []Part
	reshaped := b.base.State == nil || r.bit(&r.reshaped)
	if !reshaped {
		parts = slices.Clone(b.base.State.Parts)
	} else if parts = r.shape(); parts == nil {
		return nil, errMalformed
	}
	for i := range parts {
		r.lanes(&parts[i], b)
	}
	state := NewState(parts)
	r.lanesLeft -= state.Size
	return state, nil
}

// zeroes stands for the lanes of a part of which only the length is known yet.
var zeroes [MaxLanes]int64

// shape returns parts with the right lengths, or nil if they are past a limit.
func (r *reader) shape() []Part {
	parts, next, size := []Part{}, uint64(0), uint64(0)
	for count := r.unsigned(&r.count); count > 0; count-- {
		gap := r.unsigned(&r.kind)
		if gap >= MaxKinds || next+gap >= MaxKinds {
			return nil
		}
		kind := int(next + gap)
		length := r.unsigned(&r.part(kind).length)
		if size += min(length, MaxLanes) + 1; size > MaxLanes {
			return nil
		}
		parts, next = append(parts, Part{kind, zeroes[:length]}), next+gap+1
	}
	return parts
}

func (r *reader) lanes(part *Part, b *basis) {
	m := r.part(part.Kind)
	base, _ := b.base.State.Lanes(part.Kind)
	if len(base) == len(part.Lanes) && !r.bit(&m.changed) {
		part.Lanes = base
		return
	}
	older, _ := b.older.State.Lanes(part.Kind)
	part.Lanes = make([]int64, len(part.Lanes))
	for i := range part.Lanes {
		lane := &m.lanes[i%modelledLanes]
		if i >= len(base) {
			part.Lanes[i] = r.signed(&lane.number[2])
		} else if guess, trend := b.guess(base[i], older, i); r.bit(&lane.changed[trend]) {
			part.Lanes[i] = guess + r.signed(&lane.number[trend])
		} else {
			part.Lanes[i] = base[i]
		}
	}
}
