package engine

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"github.com/zeebo/xxh3"

	"rengine/internal/gotype"
	"rengine/internal/storage"
)

// Difference is the first place where two snapshots part: an Entity (or zero), the name
// of a Component, resource, event or state, the path of a Field in it, and both values as text, A and B.
type Difference = storage.Difference

// DiffSnapshots returns the first difference in the simulation, or nil. It needs no app and none of the game's code.
func DiffSnapshots(a, b []byte) (*Difference, error) {
	x, err := readSnapshot(a)
	if err != nil {
		return nil, fmt.Errorf("the first snapshot: %w", err)
	}
	y, err := readSnapshot(b)
	if err != nil {
		return nil, fmt.Errorf("the second snapshot: %w", err)
	}
	switch {
	case x.tick != y.tick:
		return &Difference{Component: "tick", A: fmt.Sprint(x.tick), B: fmt.Sprint(y.tick)}, nil
	case x.seed != y.seed:
		return &Difference{Component: "seed", A: fmt.Sprint(x.seed), B: fmt.Sprint(y.seed)}, nil
	}
	if d := storage.Diff(x.image, y.image, gotype.For[GlobalTransform]().Name); d != nil {
		return d, nil
	}
	describe := func(state []byte) string {
		return fmt.Sprintf("%d bytes with hash %016x", len(state), xxh3.Hash(state))
	}
	for _, name := range append(sortedNames(x.states), sortedNames(y.states)...) {
		if !bytes.Equal(x.states[name], y.states[name]) {
			return &Difference{Component: name, A: describe(x.states[name]), B: describe(y.states[name])}, nil
		}
	}
	return nil, nil
}

func sortedNames(states map[string][]byte) []string { return slices.Sorted(maps.Keys(states)) }
