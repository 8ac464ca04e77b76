package engine

import (
	"fmt"
	"slices"

	"rengine/internal/storage"
	"rengine/internal/system"
)

// guard is the checksum of something that a system could write but must not.
type guard struct {
	component *storage.Component
	checksum  uint64
}

// runChecked runs one system under the checks of a development build.
func (a *App) runChecked(s *scheduled) {
	a.check(s, s.Exclusive, s.Now[storage.Simulation], s.run)
}

// applyChecked applies commands that call a function, which has the whole world in its hands.
func (a *App) applyChecked(s *scheduled) {
	a.check(s, true, a.world.Now(storage.Simulation), func() { a.apply(s) })
}

// check fails s if run writes what it must not, or a NaN. Its writes have the given stamp.
func (a *App) check(s *scheduled, exclusive bool, stamp uint64, run func()) {
	a.guards = a.guards[:0]
	for c := range a.world.Simulated {
		if exclusive && s.Side == storage.Presentation || !exclusive && s.mustNotWrite(c) {
			a.guards = append(a.guards, guard{c, c.Checksum()})
		}
	}
	run()
	for _, g := range a.guards {
		if g.component.Checksum() != g.checksum {
			s.fail(s.wrongWrite(g.component), "")
		}
	}
	if s.Side == storage.Presentation {
		return
	}
	for c := range a.world.Simulated {
		if exclusive || s.Access(c) == storage.WriteAccess {
			if place, found := c.FindNaN(stamp); found {
				s.fail(fmt.Errorf("it put NaN in %s; look for 0/0, the square root of a negative number, or an infinity", place), "")
			}
		}
	}
}

// mustNotWrite reports whether the system may not write c, yet the compiler cannot stop it:
// through a slice or a store, or through a captured pointer to a resource.
func (s *scheduled) mustNotWrite(c *storage.Component) bool {
	for _, use := range s.Uses {
		if use.Component == c {
			return use.Access == storage.ReadAccess && (use.Trusted || c.Role() == storage.ResourceRole)
		}
	}
	return c.Role() == storage.ResourceRole || c.Layout().HasSlices() && slices.ContainsFunc(s.Uses, mayBorrowSlices)
}

// mayBorrowSlices reports whether a use is of presentation data in which an earlier system could have left one of the simulation's slices.
func mayBorrowSlices(use system.Use) bool {
	return use.Component.Side() == storage.Presentation && use.Component.Layout().HasSlices()
}

func (s *scheduled) wrongWrite(c *storage.Component) error {
	if s.Side == storage.Presentation {
		return fmt.Errorf("it is presentation, and changed the %s %s", c.Description(), c.Name())
	}
	return fmt.Errorf("it changed %s without declaring that it writes it; take it by pointer, or add Writes", c.Name())
}
