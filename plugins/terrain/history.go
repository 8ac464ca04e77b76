package terrain

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/zeebo/xxh3"

	"rengine/internal/wire"
	"rengine/plugins/terrain/internal/voxel"
)

// history keeps the latest changes in their stored form. It affects no result, so it is in no hash or snapshot.
type history struct {
	records [][]byte
	size    int
}

const (
	historySize = 1 << 20
	// mostHistoryWork bounds the voxels that the commands of one message may cover.
	mostHistoryWork = 1 << 28
	// mostDifference is the most bytes that a difference may have, packed or not.
	mostDifference = 1 << 26
	mostFallen     = 1 << 14
	mostNews       = 256
)

func (h *history) add(c change) {
	record := slices.Clone(c.appendTo(nil))
	h.records, h.size = append(h.records, record), h.size+len(record)
	for h.size > historySize {
		h.size -= len(h.records[0])
		h.records[0], h.records = nil, h.records[1:]
	}
}

// A message is a kind, a version, the map's hash, the sequence and the volume's hash that
// it leads to, a body, and a checksum. A history's body is a count and that many changes.
// A difference's is that of voxel.Difference, deflated.
const (
	historyMessage    = 'H'
	differenceMessage = 'D'
	messageVersion    = 1
)

type message struct {
	sequence, hash uint64
	body           *wire.Reader
}

func (s *simulation) appendMessage(b []byte, kind byte, body func([]byte) []byte) []byte {
	start := len(b)
	b = wire.AppendUint64(append(b, kind, messageVersion), s.chart.hash)
	b = body(wire.AppendUint64(voxel.AppendUint64(b, s.sequence), s.grid.Hash()))
	return wire.AppendUint64(b, xxh3.Hash(b[start:]))
}

func (s *simulation) readMessage(data []byte, kind byte, limit int) (m message, err error) {
	end := len(data) - 8
	switch {
	case s.grid == nil:
		return m, errNoTerrain
	case len(data) > limit:
		return m, fmt.Errorf("it is over the limit of %d bytes", limit)
	case end < 2 || data[0] != kind:
		return m, errors.New("it is cut off, or is something else")
	case data[1] != messageVersion:
		return m, fmt.Errorf("it has version %d, and this engine reads version %d", data[1], messageVersion)
	case binary.LittleEndian.Uint64(data[end:]) != xxh3.Hash(data[:end]):
		return m, errors.New("it is corrupt: the checksum does not match")
	}
	r := &wire.Reader{Data: data[2:end]}
	if r.Uint64() != s.chart.hash {
		return m, errors.New("it is for another map")
	}
	return message{voxel.ReadUint64(r), r.Uint64(), r}, r.Err
}

// MapHash tells maps apart. Two volumes can exchange history only if theirs are equal.
func (v Volume) MapHash() uint64 {
	if s := v.simulation(); s.grid != nil {
		return s.chart.hash
	}
	return 0
}

// Sequence counts the changes since the map was made: commands, detaching and settling.
func (v Volume) Sequence() uint64 { return v.simulation().sequence }

// AppendHistory appends the changes that came after a Sequence, in order, for ApplyHistory. The last MiB of them
// is kept, and none from before a snapshot was restored. If some are missing it returns false: use AppendDifference.
//
// So its answer is no simulation state, and a game's rules must not depend on it.
func (v Volume) AppendHistory(b []byte, since uint64) (_ []byte, whole bool) {
	s := v.simulation()
	records := s.history.records
	if s.grid == nil || since > s.sequence || s.sequence-since > uint64(len(records)) {
		return b, false
	}
	records = records[len(records)-int(s.sequence-since):]
	return s.appendMessage(b, historyMessage, func(b []byte) []byte {
		b = voxel.AppendNumber(b, len(records))
		for _, record := range records {
			b = append(b, record...)
		}
		return b
	}), true
}

// ApplyHistory makes the changes that AppendHistory gave, apart from those that this volume has already. The next Step
// announces them. If any are missing before them, or the result is not the sender's, it fails and changes nothing.
func (v *Volume) ApplyHistory(data []byte) error {
	if err := v.simulation().applyHistory(data); err != nil {
		return fmt.Errorf("cannot apply the terrain's history: %w", err)
	}
	return nil
}

func (s *simulation) applyHistory(data []byte) error {
	m, err := s.readMessage(data, historyMessage, 2*historySize)
	if err != nil || m.sequence < s.sequence {
		return err
	}
	changes, err := s.readChanges(m)
	if err != nil {
		return err
	}
	next, shown := s.land, s.shown.Fallen
	next.grid = s.grid.Clone()
	var all []news
	for _, c := range changes {
		n, p, _ := next.perform(&s.editor, c)
		if all = append(all, n); n.fallen > 0 {
			shown = append(shown, p.taken[:min(len(p.taken), mostFallen-len(shown))]...)
		}
	}
	if next.grid.Hash() != m.hash {
		return fmt.Errorf("after change %d the volume is not the sender's", m.sequence)
	}
	for _, c := range changes {
		s.history.add(c)
	}
	s.follow(next.grid, m.sequence, all)
	s.shown.Fallen = shown
	return nil
}

// readChanges returns those of a message that the volume lacks.
func (s *simulation) readChanges(m message) (changes []change, err error) {
	count, work := voxel.ReadNumber(m.body, len(m.body.Data)), 0
	lacking := m.sequence - s.sequence
	if lacking > uint64(count) {
		return nil, fmt.Errorf("it starts after change %d, and this volume is at %d", m.sequence-uint64(count), s.sequence)
	}
	for i := 0; i < count && m.body.Err == nil; i++ {
		c := s.readChange(m.body)
		if work += 4096; c.kind == commanded && m.body.Err == nil {
			work += s.cost(c.command)
		}
		if work > mostHistoryWork {
			return nil, fmt.Errorf("its changes cover over %d voxels", mostHistoryWork)
		} else if uint64(count-i) <= lacking {
			changes = append(changes, c)
		}
	}
	return changes, m.body.Err
}

// follow takes on a grid from elsewhere. Too much news between two steps is told as one item.
func (s *simulation) follow(grid *voxel.Grid, sequence uint64, all []news) {
	s.grid, s.shown.Grid, s.sequence = grid, grid, sequence
	for _, n := range all {
		if last := len(s.news) - 1; last >= mostNews {
			s.news[last].box = s.news[last].box.Union(n.box)
		} else if !n.box.Empty() {
			s.news = append(s.news, n)
		}
	}
}

// AppendDifference appends how the volume differs from its map, compressed, for ApplyDifference. With no terrain it appends nothing.
// It must not run at the same time as another call of it, or a snapshot.
func (v Volume) AppendDifference(b []byte) []byte { return v.simulation().appendDifference(b) }

func (s *simulation) appendDifference(b []byte) []byte {
	if s.grid == nil {
		return b
	}
	return s.appendMessage(b, differenceMessage, func(b []byte) []byte {
		out := bytes.NewBuffer(b)
		packer, _ := flate.NewWriter(out, flate.BestSpeed) // only a level or the writer can fail, and a buffer does not
		_, _ = packer.Write(s.chart.difference.Append(nil, s.grid))
		_ = packer.Close()
		return out.Bytes()
	})
}

// DifferenceLater returns a function that gives what AppendDifference would give now. It costs a pointer for
// each chunk, and any goroutine may call the function while the game runs on. With no terrain it returns nil.
func (v Volume) DifferenceLater() func() []byte {
	s := v.simulation()
	if s.grid == nil {
		return nil
	}
	still := &simulation{}
	still.grid, still.sequence, still.chart = s.grid.Clone(), s.sequence, &chart{hash: s.chart.hash, difference: s.chart.difference.Fork()}
	return func() []byte { return still.appendDifference(nil) }
}

// ApplyDifference makes the volume the one that AppendDifference described, whatever it was, with that one's Sequence.
// The next Step announces what changed. After an error nothing has.
func (v *Volume) ApplyDifference(data []byte) error {
	if err := v.simulation().applyDifference(data); err != nil {
		return fmt.Errorf("cannot apply the terrain's difference: %w", err)
	}
	return nil
}

func (s *simulation) applyDifference(data []byte) error {
	m, err := s.readMessage(data, differenceMessage, mostDifference)
	if err != nil {
		return err
	}
	plain, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(m.body.Data)), mostDifference+1))
	if err != nil {
		return fmt.Errorf("it is corrupt: %w", err)
	} else if len(plain) > mostDifference {
		return fmt.Errorf("it unpacks to over %d bytes", mostDifference)
	}
	r := &wire.Reader{Data: plain}
	grid := s.chart.difference.Read(r, len(s.materials))
	if r.Err != nil {
		return r.Err
	} else if grid.Hash() != m.hash {
		return errors.New("the result is not the sender's volume")
	}
	var all []news
	grid.Differences(s.grid, func(box voxel.Box) { all = append(all, news{box: box}) })
	s.history = history{}
	s.follow(grid, m.sequence, all)
	return nil
}
