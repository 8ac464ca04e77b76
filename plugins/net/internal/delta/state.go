// Package delta keeps a receiver's copy of many entities up to date over a lossy link. Each entity is written
// as its difference from the last state of it that the receiver acknowledged, carried forward at the speed
// that it then had, and the most urgent go first within a budget. An entity here is only lists of integers.
package delta

import "math/bits"

// The limits of the format.
const (
	// MaxLanes is the most integers in one entity.
	MaxLanes = 1 << 15
	// MaxKinds bounds the kinds of part.
	MaxKinds = 1 << 12
	// MaxTracks is the most entities that a receiver holds.
	MaxTracks = 1 << 17
	// MaxBody is the most bytes of a packet that goes as a datagram. It leaves room within QUIC's smallest packet.
	MaxBody = 1060

	// historyLength is how many states of each entity a receiver keeps.
	historyLength = 32
	// ackWindow is how far behind the latest a packet may arrive and still count.
	ackWindow = 64
	// longestTrend is the most ticks over which a change is measured, or carried forward.
	longestTrend = 45
)

// Part is one component of an entity.
type Part struct {
	Kind  int
	Lanes []int64
}

// State is an entity at one moment. It never changes, so receivers share it. Nil is an entity that is absent.
type State struct {
	Parts []Part // by kind
	Hash  uint64
	Size  int // in lanes, with one more for each part
}

// NewState returns the state made of parts, which it keeps.
func NewState(parts []Part) *State {
	s := &State{Parts: parts, Hash: 1}
	for _, part := range parts {
		s.Hash, s.Size = mix(s.Hash, uint64(part.Kind)<<32|uint64(len(part.Lanes))), s.Size+len(part.Lanes)+1
		for _, lane := range part.Lanes {
			s.Hash = mix(s.Hash, uint64(lane))
		}
	}
	return s
}

// mix is a hash that guards against accidents. TLS guards against attackers.
func mix(hash, value uint64) uint64 {
	return bits.RotateLeft64((hash^value)*0x9e3779b97f4a7c15, 29) + 0x2545f4914f6cdd1d
}

// Same reports whether two states, of which either may be nil, are equal.
func Same(a, b *State) bool { return a.hash() == b.hash() }

func (s *State) hash() uint64 {
	if s == nil {
		return 0
	}
	return s.Hash
}

// Lanes returns those of the part of one kind, and whether there is one. The state may be nil.
func (s *State) Lanes(kind int) ([]int64, bool) {
	if s != nil {
		for i := range s.Parts {
			if s.Parts[i].Kind == kind {
				return s.Parts[i].Lanes, true
			}
		}
	}
	return nil, false
}

// Version is a state as one packet carried it. Packets count from 1.
type Version struct {
	Sequence, Tick uint64
	State          *State
}

// Ack says which packets have arrived: Latest, and those before it whose bits are set, the lowest being Latest itself.
type Ack struct{ Latest, Bits uint64 }
