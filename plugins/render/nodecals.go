package render

import (
	"rengine/engine"
	"rengine/plugins/render/internal/snapshot"
)

// NoDecals keeps the decals of package effects off an entity and its descendants,
// so that a hero stands on a mark and is not painted with it.
type NoDecals struct{}

func (e *extractor) extractSpared(f *engine.Frame, world *snapshot.World, marked engine.Query[NoDecals]) {
	world.Effects.Spared = world.Effects.Spared[:0]
	var pending []engine.Entity
	for entity := range marked.All() {
		pending = append(pending, entity)
	}
	for len(pending) > 0 {
		entity := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for kind := range e.visuals {
			if v := e.visuals[kind].find(entity); v != nil {
				world.Effects.Spared = append(world.Effects.Spared, v.slots...)
			}
		}
		children := [2][]engine.Entity{f.PresentationChildren(entity)}
		if !entity.Presentation() {
			children[1] = f.Children(entity)
		}
		for _, side := range children {
			for _, child := range side {
				if !marked.Has(child) {
					pending = append(pending, child)
				}
			}
		}
	}
}
