// Package view draws the terrain and what falls from it. It is presentation: it makes meshes
// from the volume on other threads, and changes no hash. Hosts add it; games set terrain.View.
package view

import (
	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/plugins/physics"
	"rengine/plugins/render"
	"rengine/plugins/terrain"
	"rengine/plugins/terrain/internal/voxel"
)

// Plugin adds the terrain's view to an app.
func Plugin(app *engine.App) {
	app.Require(terrain.Plugin, render.Plugin)
	assets := asset.From(app)
	v := &view{assets: assets, authoring: app.Authoring(), chunks: map[int]drawn{}, pieces: map[engine.Entity]*shownPiece{}}
	app.AddSystem(engine.Update, engine.Run(v.update).Named("terrain.view").If(engine.When(v.needed)))
	app.AfterRestore(func() error {
		v.restored = true
		return nil
	})
	app.OnShutdown(func() error {
		v.mesher.wait()
		return nil
	})
}

type view struct {
	assets              *asset.Server
	authoring, restored bool

	style   *style
	surface surface
	mesher  mesher
	// chunks are by their numbers, and are the children of parent.
	chunks map[int]drawn
	parent engine.Entity
	pieces map[engine.Entity]*shownPiece
	ghosts []ghost
	frames uint64
}

// drawn is an entity with a mesh of its own.
type drawn struct {
	entity engine.Entity
	mesh   asset.Handle[asset.Mesh]
}

// frame is what one update works with.
type frame struct {
	*view
	*engine.Frame
	commands *engine.Commands
	shown    *voxel.Shown
}

func (v *view) needed(window voxel.Window) bool { return window.Grid != nil || v.style != nil }

func (v *view) update(f *engine.Frame, commands *engine.Commands, window *voxel.Window, volume terrain.Volume, settings terrain.View,
	owners engine.Query[unplacedTerrain], pieces engine.Query[pieceRow], places engine.Query[*engine.ViewTransform], debris engine.Query[engine.With[physics.GPUDebris]],
) error {
	now := frame{v, f, commands, window.Shown}
	v.frames++
	if window.Grid == nil || settings.Hidden {
		now.clear()
		return nil
	}
	if style := styleOf(volume, settings, window.Map, v.style); style != v.style {
		now.clear()
		v.style = style
	}
	cutChanged, err := v.surface.update(v.assets, volume, settings)
	if err != nil {
		return err
	}
	now.adopt(owners)
	if err := now.updateChunks(cutChanged); err != nil {
		return err
	}
	now.updateGhosts(places, debris)
	return now.updatePieces(pieces)
}

// clear takes away all that is drawn.
func (f frame) clear() {
	f.clearChunks()
	for entity, p := range f.pieces {
		engine.Remove[render.Mesh](f.commands, entity)
		f.release(p.mesh.Asset.ID)
	}
	for _, g := range f.ghosts {
		f.commands.Destroy(g.entity)
		f.release(g.mesh.ID)
	}
	clear(f.pieces)
	f.ghosts, f.style, f.shown.Fallen = nil, nil, nil
}

// release lets go of a mesh, unless it is the one that all rubble shares.
func (v *view) release(mesh ecs.AssetID) {
	if mesh != v.surface.stone.ID {
		v.assets.Release(mesh)
	}
}
