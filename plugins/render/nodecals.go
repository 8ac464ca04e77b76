package render

import (
	"rengine/engine"
	"rengine/internal/storage"
	"rengine/plugins/render/internal/snapshot"
)

// NoDecals keeps the decals of package effects off an entity and its descendants,
// so that a hero stands on a mark and is not painted with it.
type NoDecals struct{}

func (e *extractor) extractSpared(_ *engine.Frame, world *snapshot.World, marked engine.Query[NoDecals]) {
	world.Effects.Spared = world.Effects.Spared[:0]
	var pending []engine.Entity
	for entity := range marked.All() {
		pending = append(pending, entity)
	}
	core := (*storage.World)(e.app.World())
	for len(pending) > 0 {
		entity := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for kind := range e.visuals {
			if v := e.visuals[kind].find(entity); v != nil {
				world.Effects.Spared = append(world.Effects.Spared, v.slots...)
			}
		}
		for side := range storage.Side(2) {
			for _, child := range core.Children(entity, side) {
				if !marked.Has(child) {
					pending = append(pending, child)
				}
			}
		}
	}
}
