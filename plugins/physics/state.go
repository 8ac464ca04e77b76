package physics

import (
	"fmt"
	"maps"
	"slices"

	"github.com/zeebo/xxh3"

	"rengine/internal/wire"
	"rengine/plugins/physics/internal/lanes"
	"rengine/plugins/physics/internal/shape"
	"rengine/plugins/physics/internal/solver"
)

// The saved state is the version, the recipes in order of their keys, the records, and the solver's world.
const stateVersion = 1

// HashState leaves out the recipes, whose keys the bodies hold.
func (s *simulation) HashState() uint64 {
	return s.world.Hash()*31 + xxh3.Hash(solver.BytesOf(s.records))
}

func (s *simulation) AppendState(b []byte) []byte {
	b = wire.AppendCount(wire.AppendUint32(b, stateVersion), len(s.library.entries))
	for _, key := range slices.Sorted(maps.Keys(s.library.entries)) {
		b = wire.AppendText(b, s.library.entries[key].recipe)
	}
	return s.world.Append(solver.AppendAll(b, s.records))
}

func (s *simulation) PrepareRestore(data []byte) (restore func(), err error) {
	var records []record
	world, entries := solver.New(lanes.Fastest()), map[uint64]*libraryEntry{}
	if data != nil {
		if world, records, err = s.readState(&wire.Reader{Data: data}, entries); err != nil {
			return nil, err
		}
	}
	return func() {
		s.setWorld(world)
		s.records, s.counts, s.library.entries = records, census{}, entries
		for _, r := range records {
			s.counts.add(r, 1)
		}
	}, nil
}

func (s *simulation) readState(r *wire.Reader, entries map[uint64]*libraryEntry) (*solver.World, []record, error) {
	if version := r.Uint32(); version != stateVersion {
		return nil, nil, fmt.Errorf("it has version %d, and this engine reads version %d", version, stateVersion)
	}
	for range r.Count(4) {
		recipe := r.Text()
		geometry, err := s.library.recall(recipe)
		if err != nil {
			return nil, nil, fmt.Errorf("a collider cannot be made again: %w", err)
		}
		entries[xxh3.HashString(recipe)] = &libraryEntry{recipe: recipe, geometry: geometry}
	}
	records := solver.ReadAll[record](r)
	world, err := solver.Read(r, lanes.Fastest(), func(key uint64) *shape.Geometry {
		if entries[key] == nil {
			return nil
		}
		entries[key].users++
		return entries[key].geometry
	})
	if r.Fail(err); r.Err != nil {
		return nil, nil, r.Err
	}
	return world, records, checkRecords(records, world)
}

// checkRecords makes sure that records and bodies match one to one.
func checkRecords(records []record, world *solver.World) error {
	unmatched := 0
	for range world.All {
		unmatched++
	}
	for i, r := range records {
		if r.id == 0 {
			continue
		}
		if unmatched--; !world.Has(r.id) || world.Body(r.id).Tag != uint64(r.entity) || r.entity.Slot() != i {
			return fmt.Errorf("it is damaged at entity %v", r.entity)
		}
	}
	if unmatched != 0 {
		return fmt.Errorf("it is damaged: %d bodies have no entity", unmatched)
	}
	return nil
}

// recall returns the geometry for a recipe, and builds it only if the library lacks it.
func (l *library) recall(recipe string) (*shape.Geometry, error) {
	if entry := l.entries[xxh3.HashString(recipe)]; entry != nil {
		return entry.geometry, nil
	}
	a, err := readRecipe(recipe)
	if err != nil {
		return nil, err
	}
	return l.build(a)
}
