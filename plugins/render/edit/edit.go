// Package edit is effects in the editor: presets and curves for emitters and decals, and their outlines.
// The effects themselves run in the viewport. Only the editor links it.
package edit

import (
	"rengine/editor"
	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/plugins/render"
)

const emitterName, decalName = "effects.Emitter", "effects.Decal"

// Plugin adds it all to the editor.
func Plugin(app *engine.App) {
	app.Require(render.Plugin)
	x := editor.From(app)
	x.AddInspector(editor.Inspector{Component: emitterName, Draw: new(emitterInspector).draw})
	x.AddInspector(editor.Inspector{Component: decalName, Draw: func(ui editor.UI, s editor.Session, entity engine.Entity) {
		offer(ui, s, entity, decalName, decalPresets)
	}})
	x.AddOutline(editor.Outline{Component: emitterName, Draw: outlineEmitter})
	x.AddOutline(editor.Outline{Component: decalName, Draw: outlineDecal})
}

func read[T any](s editor.Session, entity engine.Entity) (value T, found bool) {
	if store, ok := ecs.GetStore[T](s.App().World()); ok {
		return store.Read(entity)
	}
	return value, false
}
