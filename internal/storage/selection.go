package storage

import (
	"iter"
	"slices"
)

// Filter chooses entities by the components they have.
type Filter struct{ All, Any, None []*Component }

// Selection keeps the tables that may hold a filter's entities.
//
// A filter that names no presentation component in All or Any selects only
// simulation entities. One with a presentation component in All walks the
// presentation tables, and looks up each entity's simulation components.
type Selection struct {
	world  *World
	filter Filter
	walks  [2]bool
	// mixed is set if rows must be checked one by one, as the filter spans both sides.
	mixed  bool
	tables []*Table
}

func hasSide(components []*Component, side Side) bool {
	return slices.ContainsFunc(components, func(c *Component) bool { return c.side == side })
}

// Select starts following a filter, until Close.
func (w *World) Select(filter Filter) *Selection {
	s := &Selection{world: w, filter: filter}
	all := slices.Concat(filter.All, filter.Any, filter.None)
	s.walks[Simulation] = !hasSide(filter.All, Presentation)
	s.walks[Presentation] = !s.walks[Simulation] || len(filter.All) == 0 && hasSide(filter.Any, Presentation)
	s.mixed = s.walks[Simulation] && hasSide(all, Presentation) || s.walks[Presentation] && hasSide(all, Simulation)
	for _, t := range w.tables[1:] {
		s.consider(t)
	}
	w.selections = append(w.selections, s)
	return s
}

// Close stops following the filter.
func (s *Selection) Close() {
	s.world.selections = slices.DeleteFunc(s.world.selections, func(other *Selection) bool { return other == s })
	s.tables = nil
}

func (s *Selection) consider(t *Table) {
	has := func(c *Component) bool { return t.Column(c) != nil }
	mayHave := func(c *Component) bool { return c.side != t.side || has(c) }
	lacks := func(c *Component) bool { return !mayHave(c) }
	if s.walks[t.side] && !slices.ContainsFunc(s.filter.All, lacks) && !slices.ContainsFunc(s.filter.None, has) &&
		(len(s.filter.Any) == 0 || slices.ContainsFunc(s.filter.Any, mayHave)) {
		s.tables = insertTable(s.tables, t)
	}
}

// Tables returns the tables to walk, in order.
func (s *Selection) Tables() []*Table { return s.tables }

// Mixed reports whether each row of the tables must also pass Accepts.
func (s *Selection) Mixed() bool { return s.mixed }

// Accepts reports whether an entity met in one of the tables is selected there.
func (s *Selection) Accepts(t *Table, e Entity) bool {
	if s.walks[Simulation] && SideOf(e) != t.side {
		return false // it is met in its simulation table
	}
	return s.Matches(e)
}

// Matches reports whether e is selected.
func (s *Selection) Matches(e Entity) bool {
	w := s.world
	if !w.Alive(e) || e.Presentation() && !s.walks[Presentation] {
		return false
	}
	for _, c := range s.filter.All {
		if !c.Has(e) {
			return false
		}
	}
	has := func(c *Component) bool { return c.Has(e) }
	return !slices.ContainsFunc(s.filter.None, has) && (len(s.filter.Any) == 0 || slices.ContainsFunc(s.filter.Any, has))
}

// Runs yields the selected entities, less those in except, in table order.
func (s *Selection) Runs(except map[Entity]bool) iter.Seq[Run] {
	return func(yield func(Run) bool) {
		if s.mixed || s.walks[Presentation] {
			s.world.See(Presentation, "in a subscription")
		}
		for _, t := range s.tables {
			first := 0
			if s.mixed || len(except) > 0 {
				for row, e := range t.entities {
					if !except[e] && s.Accepts(t, e) {
						continue
					}
					if first < row && !yield(Run{t, first, row}) {
						return
					}
					first = row + 1
				}
			}
			if first < len(t.entities) && !yield(Run{t, first, len(t.entities)}) {
				return
			}
		}
	}
}
