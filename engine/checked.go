package engine

import (
	"fmt"

	"rengine/internal/storage"
)

// guard is the checksum of something that a system could write but must not.
type guard struct {
	component *storage.Component
	checksum  uint64
}

// runChecked runs one system under the checks of a development build.
func (a *App) runChecked(s *scheduled) {
	a.guards = a.guards[:0]
	for c := range a.world.Simulated {
		if s.mustNotWrite(c) {
			a.guards = append(a.guards, guard{c, c.Checksum()})
		}
	}
	s.run()
	for _, g := range a.guards {
		if g.component.Checksum() != g.checksum {
			s.fail(s.wrongWrite(g.component), "")
		}
	}
	if s.Side == storage.Presentation {
		return
	}
	for c := range a.world.Simulated {
		if s.Exclusive || s.Access(c) == storage.WriteAccess {
			if place, found := c.FindNaN(s.Now[storage.Simulation]); found {
				s.fail(fmt.Errorf("it put NaN in %s; look for 0/0, the square root of a negative number, or an infinity", place), "")
			}
		}
	}
}

// mustNotWrite reports whether the system may not write c, yet the compiler cannot stop it:
// through a slice or a store, or through a captured pointer to a resource.
func (s *scheduled) mustNotWrite(c *storage.Component) bool {
	if s.Exclusive {
		return s.Side == storage.Presentation
	}
	for _, use := range s.Uses {
		if use.Component == c {
			return use.Access == storage.ReadAccess && (use.Trusted || c.Role() == storage.ResourceRole)
		}
	}
	return c.Role() == storage.ResourceRole
}

func (s *scheduled) wrongWrite(c *storage.Component) error {
	if s.Side == storage.Presentation {
		return fmt.Errorf("it is presentation, and changed the %s %s", c.Description(), c.Name())
	}
	return fmt.Errorf("it changed %s without declaring that it writes it; take it by pointer, or add Writes", c.Name())
}
