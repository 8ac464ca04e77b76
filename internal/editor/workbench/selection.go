package workbench

import (
	"slices"

	"rengine/engine"
	"rengine/engine/ecs"
)

// Selection is entities of the current world, in the order they were chosen, or else one file.
type Selection struct {
	// File is a path in the project, or empty.
	File string

	entities []engine.Entity // never changed in place
	chosen   map[engine.Entity]bool
	revision uint64
}

// Entities returns the selected entities. The caller must not change the slice.
func (s *Selection) Entities() []engine.Entity { return s.entities }

// Has reports whether an entity is selected.
func (s *Selection) Has(e engine.Entity) bool { return s.chosen[e] }

// Last returns the entity that was chosen last, or zero.
func (s *Selection) Last() engine.Entity {
	if len(s.entities) == 0 {
		return 0
	}
	return s.entities[len(s.entities)-1]
}

// Set selects these entities and nothing else.
func (s *Selection) Set(entities ...engine.Entity) {
	*s = Selection{chosen: make(map[engine.Entity]bool, len(entities)), revision: s.revision + 1}
	for _, e := range entities {
		if e != 0 && !s.chosen[e] {
			s.entities, s.chosen[e] = append(s.entities, e), true
		}
	}
}

// SetFile selects a file.
func (s *Selection) SetFile(path string) {
	s.Set()
	s.File = path
}

// Toggle adds an entity, or takes it out.
func (s *Selection) Toggle(e engine.Entity) {
	if s.chosen[e] {
		s.Set(slices.DeleteFunc(slices.Clone(s.entities), func(other engine.Entity) bool { return other == e })...)
	} else {
		s.Set(append(slices.Clip(s.entities), e)...)
	}
}

func (s *Selection) prune(world *ecs.World) {
	gone := func(e engine.Entity) bool { return !world.EntityExists(e) }
	if slices.ContainsFunc(s.entities, gone) {
		s.Set(slices.DeleteFunc(slices.Clone(s.entities), gone)...)
	}
}
