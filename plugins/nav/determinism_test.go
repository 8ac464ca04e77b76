package nav_test

import (
	"bytes"
	"strings"
	"testing"

	"rengine/engine"
	"rengine/plugins/nav"
)

// skirmish is a small battle whose budgets are so tight that tiles, searches and fields are all left half done.
func skirmish(t tester, config engine.Config) *stage {
	config.Seed = 2
	s := newStageWith(t, config, battle{width: 64, agents: 90, period: 7}.plugin)
	*resource[nav.Settings](s) = nav.Settings{TileBudget: 1, SearchBudget: 512}
	spawn(s, v3(0, 0, 5), nav.Zone{Size: v3(8, 20, 8), Cost: 3})
	return s
}

func (s *stage) hashes(ticks int) (hashes []uint64) {
	for range ticks {
		s.step(1)
		hashes = append(hashes, s.app.Hash())
	}
	return hashes
}

// follow steps through some hashes.
func (s *stage) follow(hashes []uint64) {
	s.Helper()
	for _, want := range hashes {
		if s.step(1); s.app.Hash() != want {
			s.Fatalf("at tick %d the hash is %016x, want %016x", s.app.Tick(), s.app.Hash(), want)
		}
	}
}

func TestSameHashForAnyWorkersAndWithChecksOn(t *testing.T) {
	hashes := skirmish(t, engine.Config{Workers: 1}).hashes(150)
	t.Logf("hash=%016x", hashes[len(hashes)-1])
	skirmish(t, engine.Config{Workers: 4}).follow(hashes)
	skirmish(t, engine.Config{Checked: true}).follow(hashes)
}

func TestASnapshotCarriesWorkThatIsHalfDone(t *testing.T) {
	const ticks, after = 260, 12
	original, other := skirmish(t, engine.Config{Workers: 1}), skirmish(t, engine.Config{Workers: 1})
	snapshots := map[int][]byte{}
	var hashes []uint64
	var searches, fields, queues int
	for tick := range ticks {
		hashes = append(hashes, original.hashes(1)...)
		halfDone, count := original.nav().Searching()
		if tick < ticks-after && (tick%20 == 0 || halfDone && (tick < 6 || tick%7 == 0)) {
			snapshots[tick] = original.app.Snapshot()
			searches, fields, queues = searches+flag(halfDone), fields+flag(halfDone && count > 0), queues+flag(original.nav().WaitingTiles > 0)
		}
	}
	if searches < 5 || fields < 3 || queues < 3 {
		t.Fatalf("the snapshots hold only %d searches, %d with fields, and %d queues", searches, fields, queues)
	}
	for tick, snapshot := range snapshots {
		other.must(other.app.Restore(snapshot))
		is(t, "the hash after restoring", other.app.Hash(), hashes[tick])
		other.follow(hashes[tick+1:][:after])
	}
}

func flag(set bool) int {
	if set {
		return 1
	}
	return 0
}

func TestQueriesAndDebugViewsChangeNothing(t *testing.T) {
	hashes := skirmish(t, engine.Config{Workers: 1}).hashes(20)
	s := skirmish(t, engine.Config{Workers: 1})
	for i, debug := range []nav.Debug{{Ground: true}, {Paths: true}, {Flow: true}, {}} {
		*resource[nav.Debug](s) = debug
		s.follow(hashes[5*i:][:5])
		s.nav().Path(nav.Profile{Drop: 3}, v3(-20, 0, 0), v3(20, 0, 0))
		s.must(s.app.Draw())
		if lines := len(s.app.Debug().Lines); (lines > 20) != (debug != nav.Debug{}) {
			t.Errorf("%+v draws %d lines", debug, lines)
		}
	}
}

func smallState(t tester) (s *stage, state []byte) {
	s = newStage(t)
	s.floor(14)
	s.block(v3(0, 0, -4), v3(3, 2, 4))
	spawn(s, v3(-3, 0, 0), nav.Zone{})
	for i := range 10 {
		s.send(v3(-6, 0, float32(i)-5), v3(5, 0, 0), nav.Agent{Profile: nav.Profile{Drop: 3}})
	}
	s.step(1)
	state, _ = s.nav().State()
	return s, state
}

func TestDamagedStateIsRefusedAndChangesNothing(t *testing.T) {
	s, state := smallState(t)
	_, prepare := s.nav().State()
	for size := 1; size < len(state); size += 7 {
		if _, err := prepare(state[:size]); err == nil {
			t.Fatalf("the first %d of %d bytes were taken", size, len(state))
		}
	}
	if _, err := prepare(append([]byte{9}, state[1:]...)); err == nil || !strings.Contains(err.Error(), "version 9") {
		t.Errorf("a newer version gives %v", err)
	}
	if now, _ := s.nav().State(); !bytes.Equal(now, state) {
		t.Error("the state has changed")
	}
}

func FuzzState(f *testing.F) {
	s, state := smallState(f)
	snapshot := s.app.Snapshot()
	f.Add(state)
	f.Fuzz(func(t *testing.T, data []byte) {
		s.tester = t
		_, prepare := s.nav().State()
		if restore, err := prepare(data); err == nil {
			s.must(s.app.Restore(snapshot))
			restore()
			s.nav().Path(nav.Profile{Drop: 3}, v3(1, 2, 0), v3(-6, 0, 0))
			s.step(3)
		}
	})
}
