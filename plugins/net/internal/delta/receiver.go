package delta

import (
	"errors"
	"slices"
)

// maxHeldLanes bounds a receiver's memory at half a gigabyte, whatever it is sent.
const maxHeldLanes = 1 << 26

// History is the latest versions of one entity, oldest first. There is at least one.
type History struct {
	ID       uint32
	Versions []Version
}

// Latest returns the newest version.
func (h *History) Latest() Version { return h.Versions[len(h.Versions)-1] }

// Around returns the last version up to a tick, and the one after it. Either may be zero.
func (h *History) Around(tick uint64) (current, next Version) {
	for _, version := range slices.Backward(h.Versions) {
		if version.Tick <= tick {
			return version, next
		}
		next = version
	}
	return Version{}, next
}

// Receiver is the client's end. Its zero value holds nothing.
type Receiver struct {
	// Histories lists the entities in the order in which they first arrived. It is only to be read.
	Histories []*History

	byID   map[uint32]*History
	ack    Ack
	lanes  int
	reader reader
	read   []update
}

type update struct {
	id    uint32
	state *State
}

// Ack returns what to tell the sender.
func (r *Receiver) Ack() Ack { return r.ack }

// Read takes in a packet, unless it is a repeat or too old. After an error nothing has changed, and the two ends must start afresh.
func (r *Receiver) Read(sequence, tick uint64, body []byte) (taken bool, err error) {
	behind, late := r.ack.Latest-sequence, sequence <= r.ack.Latest
	if sequence == 0 || late && (behind >= ackWindow || r.ack.Bits>>behind&1 != 0) {
		return false, nil
	}
	if err := r.decode(sequence, tick, body); late && errors.Is(err, errBaseline) {
		return false, nil // later packets have pushed its baseline out
	} else if err != nil {
		return false, err
	}
	for _, u := range r.read {
		r.insert(u.id, Version{sequence, tick, u.state})
	}
	if late {
		r.ack.Bits |= 1 << behind
	} else {
		r.ack = Ack{sequence, r.ack.Bits<<(sequence-r.ack.Latest) | 1}
	}
	return true, nil
}

func (r *Receiver) decode(sequence, tick uint64, body []byte) error {
	in := &r.reader
	in.reset()
	in.decoder, in.sequence, in.tick, in.lanesLeft = newDecoder(body), sequence, tick, maxPacketLanes
	for r.read = r.read[:0]; in.bit(&in.more); {
		id, state, err := in.entity(r.find)
		if err != nil {
			return err
		}
		r.read = append(r.read, update{id, state})
	}
	switch hash := in.plain(32); {
	case in.overrun || len(in.data) > 0:
		return errMalformed
	case uint32(hash) != uint32(in.hash):
		return errHash
	case len(r.Histories) > MaxTracks || r.lanes > maxHeldLanes:
		return errors.New("the server sends more than a client holds")
	}
	return nil
}

func (r *Receiver) find(id uint32, sequence uint64) Version {
	if h := r.byID[id]; h != nil {
		for _, version := range slices.Backward(h.Versions) {
			if version.Sequence == sequence {
				return version
			}
		}
	}
	return Version{}
}

func (r *Receiver) insert(id uint32, version Version) {
	h := r.byID[id]
	if h == nil {
		if h = (&History{ID: id}); r.byID == nil {
			r.byID = map[uint32]*History{}
		}
		r.byID[id], r.Histories = h, append(r.Histories, h)
	}
	at := len(h.Versions)
	for at > 0 && h.Versions[at-1].Sequence > version.Sequence {
		at--
	}
	h.Versions, r.lanes = slices.Insert(h.Versions, at, version), r.lanes+version.size()
	if len(h.Versions) > historyLength {
		r.lanes -= h.Versions[0].size()
		h.Versions = slices.Delete(h.Versions, 0, 1)
	}
}

func (v Version) size() int {
	if v.State == nil {
		return 0
	}
	return v.State.Size
}

// Forget drops the entities that were gone by a tick, once no late packet can bring them back.
func (r *Receiver) Forget(tick uint64) {
	r.Histories = slices.DeleteFunc(r.Histories, func(h *History) bool {
		if last := h.Latest(); last.State != nil || last.Tick > tick || r.ack.Latest-last.Sequence < ackWindow {
			return false
		}
		for _, version := range h.Versions {
			r.lanes -= version.size()
		}
		delete(r.byID, h.ID)
		return true
	})
}
