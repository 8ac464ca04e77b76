package terrain_test

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"

	"rengine/plugins/terrain"
)

func wrecked(t tester) *stage {
	s := newStageWith(t, unchecked, cavern(1))
	withoutBodies(s)
	s.do(terrain.Fracture(terrain.Sphere(v3(0, 5, 0), 2), 1))
	s.do(terrain.Freeze(terrain.Sphere(v3(3, 5, 0), 2), 9))
	s.do(terrain.Carve(terrain.Box(v3(0, 2, 4), v3(20, 4, 4))))
	return s
}

// sealed gives a message the right checksum, as a peer that is wrong in good faith would.
func sealed(body []byte) []byte {
	return binary.LittleEndian.AppendUint64(slices.Clip(body), xxh3.Hash(body))
}

func TestAReplicaAnnouncesWhatItIsSentAndDoesNothingElse(t *testing.T) {
	s, replica := newStage(t, boulder(4)), replicaOf(t, boulder(4))
	replica.send(stalk(4))
	replica.step(1)
	if replica.Hash() != s.Hash() {
		t.Fatal("a replica obeyed a command")
	}
	s.do(stalk(4).By(s.owner))
	replica.catchUp(s)
	replica.step(1)
	if replica.fallen() != s.fallen() || replica.detached[0].Source != 0 || len(store[terrain.Piece](replica).Entities()) != 0 {
		t.Errorf("the replica announced %+v, or has pieces", replica.detached)
	}
	s.rest()
	all, _ := s.AppendHistory(nil, 0)
	replica.must(replica.ApplyHistory(all)) // what it has already is skipped
	if replica.step(1); replica.Hash() != s.Hash() || len(replica.settled) != len(s.settled) || len(all) > 1500 {
		t.Errorf("after %d bytes it has announced %d of %d settlings", len(all), len(replica.settled), len(s.settled))
	}
	s.must(s.app.Restore(s.app.Snapshot()))
	if _, whole := s.AppendHistory(nil, s.Sequence()-1); whole {
		t.Error("history from before a restore is offered")
	}
}

func TestBadMessagesChangeNothing(t *testing.T) {
	s := wrecked(t)
	history, _ := s.AppendHistory(nil, 0)
	gap, _ := s.AppendHistory(nil, 2)
	other, _ := newStage(t, cavern(2)).AppendHistory(nil, 0)
	altered := func(at int, value byte) []byte {
		body := slices.Clone(history[:len(history)-8])
		body[at] ^= value
		return sealed(body)
	}
	replica := replicaOf(t, cavern(1))
	before := replica.Hash()
	for want, data := range map[string][]byte{
		"cut off":                nil,
		"is something else":      s.AppendDifference(nil),
		"checksum":               history[:len(history)-1],
		"version 3":              altered(1, 2),
		"another map":            other,
		"starts after change 2":  gap,
		"is not the sender's":    altered(12, 1),
		"the data ends too soon": sealed(history[:len(history)-30]),
		"over the limit":         make([]byte, 3<<20),
	} {
		if err := replica.ApplyHistory(data); err == nil || !strings.Contains(err.Error(), want) || replica.Hash() != before || replica.Sequence() != 0 {
			t.Errorf("got %v, want %q and no change", err, want)
		}
	}
}

// FuzzMessages also tries each input as saved state. Whatever is accepted must leave a volume that plays on.
func FuzzMessages(f *testing.F) {
	s := wrecked(f)
	history, _ := s.AppendHistory(nil, 0)
	difference, state := s.AppendDifference(nil), terrain.State(*s.Volume)
	f.Add(history[:len(history)-8])
	f.Add(difference[:len(difference)-8])
	f.Add(state.AppendState(nil))
	start, fresh := s.app.Snapshot(), replicaOf(f, cavern(1)).AppendDifference(nil)
	f.Fuzz(func(t *testing.T, data []byte) {
		s.tester = t
		s.must(s.app.Restore(start))
		s.must(s.ApplyDifference(fresh))
		before := s.Hash()
		if s.ApplyHistory(sealed(data)) != nil && s.ApplyDifference(sealed(data)) != nil && s.Hash() != before {
			t.Fatal("a refused message changed the volume")
		}
		if restore, err := state.PrepareRestore(data); err == nil {
			restore()
		}
		s.must(s.app.Step())
	})
}
