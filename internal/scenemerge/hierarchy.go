package scenemerge

import (
	"fmt"

	"rengine/internal/scenedoc"
)

// hierarchyConflicts finds what two sound changes to different entities break together:
// a child whose parent the other side deleted, and parents that now form a cycle.
func hierarchyConflicts(merged, ours, theirs *scenedoc.Document) (conflicts []string) {
	for entity := range merged.Entities() {
		parent := entity.ParentID()
		if parent != "" && merged.Entity(parent) == nil && !orphan(ours, entity.ID) && !orphan(theirs, entity.ID) {
			conflicts = append(conflicts, fmt.Sprintf("entity %q, parent: one side put it under %q, which the other deleted", entity.ID, parent))
		}
	}
	if id := cycle(merged); id != "" && cycle(ours) == "" && cycle(theirs) == "" {
		conflicts = append(conflicts, fmt.Sprintf("entity %q, parent: the two sides' changes together make it its own ancestor", id))
	}
	return conflicts
}

func orphan(doc *scenedoc.Document, id string) bool {
	entity := doc.Entity(id)
	return entity != nil && entity.Parent != "" && doc.Entity(entity.ParentID()) == nil
}

// cycle returns the ID of an entity that is its own ancestor, if there is one.
func cycle(doc *scenedoc.Document) string {
	reachedFrom := make(map[*scenedoc.Entity]*scenedoc.Entity, doc.Len())
	for start := range doc.Entities() {
		entity := start
		for entity != nil && reachedFrom[entity] == nil {
			reachedFrom[entity] = start
			entity = doc.Entity(entity.ParentID())
		}
		if entity != nil && reachedFrom[entity] == start {
			return entity.ID
		}
	}
	return ""
}
