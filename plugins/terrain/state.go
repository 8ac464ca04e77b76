package terrain

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"unsafe"

	"github.com/zeebo/xxh3"

	"rengine/engine"
	"rengine/internal/wire"
	"rengine/plugins/terrain/internal/support"
	"rengine/plugins/terrain/internal/voxel"
)

// simulation is the plugin. All that affects results is in its state.
type simulation struct {
	state
	history history
	shown   voxel.Shown

	// authoring is set on the editor's stage, where the map follows its assets. Play keeps those that it was made from.
	authoring bool
	log       *slog.Logger
	builder   builder
	editor    voxel.Editor
	solver    support.Solver
	scratch   coder
}

type state struct {
	// land has no grid while there is no terrain.
	land
	chart *chart
	// owner has the Terrain, and terrains counts the entities that had one at the last look.
	owner, collider engine.Entity
	terrains        int
	// sequence counts the changes to the volume.
	sequence                     uint64
	filled, carved, lost, flying int64

	waiting []Command
	doubts  []doubt
	holds   []hold
	pouring []voxel.Cell
	// news are the changes that have not been announced yet.
	news []news
}

// The saved state is the version, all that code covers, and with a terrain its
// recipe, its hash, the volume's difference from it, and the cells to be poured.
const stateVersion = 1

func (s *state) code(c *coder) {
	c.entity(&s.owner)
	c.entity(&s.collider)
	codeNumber(c, &s.terrains)
	codeNumber(c, &s.sequence)
	for _, mass := range [...]*int64{&s.filled, &s.carved, &s.lost, &s.flying} {
		codeNumber(c, mass)
	}
	codeSlice(c, &s.waiting, (*Command).code)
	codeSlice(c, &s.doubts, (*doubt).code)
	codeSlice(c, &s.holds, (*hold).code)
	codeSlice(c, &s.news, (*news).code)
}

func (s *simulation) HashState() uint64 {
	if s.grid == nil {
		return uint64(s.terrains) + uint64(s.owner)
	}
	s.scratch.out = s.scratch.out[:0]
	s.code(&s.scratch)
	pouring := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s.pouring))), 8*len(s.pouring))
	return xxh3.HashSeed(s.scratch.out, voxel.Mix(s.chart.hash)+s.grid.Hash()+xxh3.Hash(pouring))
}

func (s *simulation) AppendState(b []byte) []byte {
	c := coder{out: wire.AppendUint32(b, stateVersion)}
	if s.code(&c); s.grid == nil {
		return wire.AppendCount(c.out, 0)
	}
	b = wire.AppendUint64(append(wire.AppendCount(c.out, len(s.chart.recipe)), s.chart.recipe...), s.chart.hash)
	b = wire.AppendCount(s.chart.difference.Append(b, s.grid), len(s.pouring))
	for _, cell := range s.pouring {
		b = wire.AppendUint64(b, uint64(cell))
	}
	return b
}

func (s *simulation) PrepareRestore(data []byte) (restore func(), err error) {
	var next state
	if data != nil {
		if next, err = s.readState(&wire.Reader{Data: data}); err != nil {
			return nil, err
		}
	}
	return func() {
		s.state, s.history = next, history{}
		s.show()
	}, nil
}

func (s *simulation) readState(r *wire.Reader) (next state, err error) {
	if version := r.Uint32(); version != stateVersion {
		return next, fmt.Errorf("it has version %d, and this engine reads version %d", version, stateVersion)
	}
	next.code(&coder{in: r})
	recipe := r.Bytes(r.Count(1))
	if len(recipe) == 0 {
		return state{owner: next.owner, terrains: next.terrains}, r.Err
	}
	if next.chart, err = s.recall(recipe, r.Uint64()); err != nil {
		return next, err
	}
	next.land = next.chart.land
	next.grid = next.chart.difference.Read(r, len(next.materials))
	for range r.Count(8) {
		cell := voxel.Cell(r.Uint64())
		if next.pouring = append(next.pouring, cell); !next.chart.fits(cell) {
			r.Fail(voxel.ErrCorrupt)
		}
	}
	for _, h := range next.holds {
		r.Fail(h.shape.check())
	}
	if r.Err != nil {
		return next, fmt.Errorf("the volume is damaged: %w", r.Err)
	}
	return next, nil
}

// fits reports whether a cell is solid ground that could be in the land.
func (l *land) fits(c voxel.Cell) bool {
	return c.Voxel() != voxel.Air && c.Voxel().Valid(len(l.materials)) && l.grid.Box().Contains(c.Point())
}

// recall returns the chart of a recipe, and builds it only if it is not the one in use.
func (s *simulation) recall(recipe []byte, hash uint64) (*chart, error) {
	if s.chart != nil && s.chart.hash == hash && bytes.Equal(s.chart.recipe, recipe) {
		return s.chart, nil
	}
	var t Terrain
	r := &wire.Reader{Data: recipe}
	if t.code(&coder{in: r}); r.Err != nil {
		return nil, fmt.Errorf("the map is damaged: %w", r.Err)
	}
	t = t.filled()
	c, err := s.builder.build(&t)
	if err != nil {
		return nil, fmt.Errorf("the map cannot be made again: %w", err)
	} else if c.hash != hash {
		return nil, errors.New("the map's heightmap or models have changed since it was saved")
	}
	return c, nil
}
