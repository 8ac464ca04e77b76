package script

import (
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"rengine/engine"
)

type unit struct {
	health     int
	path, seen []int
}

var (
	orc     = unit{path: []int{1}}
	horde   = []unit{orc}
	pointed = []*unit{{}}
	errNone = errors.New("none")
)

func (u unit) clone() unit {
	u.path = slices.Clone(u.path)
	return u
}

func reversed(list []int) []int {
	list = slices.Clone(list)
	slices.Reverse(list)
	return list
}

func leader() (found *unit) {
	found = pointed[0]
	return
}

func recruit(ok bool) (*unit, error) {
	if !ok {
		return nil, errNone
	}
	return &unit{}, nil
}

func pair() (*unit, *unit) { return &unit{}, &orc }

func changesThroughCopies(t *engine.Tick, own *unit) {
	shallow := slices.Clone(pointed)
	shallow[0].health-- // want state pointed
	for u := range slices.Values(pointed) {
		u.health-- // want state pointed
	}
	var chosen []*unit
	chosen = append(chosen, pointed[0])
	chosen[0].health-- // want state pointed
	search := &unit{path: table, seen: make([]int, 3)}
	search.path[0] = 1 // want state table
	leader().health--  // want state pointed
	_, second := pair()
	second.health-- // want state orc
	maybe := table
	if t.Number > 1 {
		maybe = slices.Clone(maybe)
	}
	maybe[0]++ // want state table
	own.path = table
	own.path[0]++          // want state table
	fmt.Sscan("1", &score) // want state score
}

func changesOnlyCopies(t *engine.Tick, own *unit) {
	*own = orc
	own.health--
	search := &unit{path: table, seen: make([]int, 3)}
	search.health, search.seen[0] = 1, 1
	shallow := slices.Clone(pointed)
	shallow[0] = nil
	mine := table
	mine = slices.Clone(mine)
	mine[0]++
	recruited := orc
	recruited.path = slices.Clone(recruited.path)
	recruited.path[0]++
	twin := orc.clone()
	twin.path[0]++
	reversed(table)[0]++
	army := slices.Clone(horde)
	for i := range army {
		army[i].path = slices.Clone(army[i].path)
	}
	army[0].health, army[0].path[0] = 1, 1
	fresh, _ := recruit(true)
	fresh.health--
	first, _ := pair()
	first.health--
	crc32.Checksum(nil, crc32.IEEETable)
}
