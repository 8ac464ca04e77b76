package view

import (
	"maps"
	"slices"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/render"
	"rengine/plugins/terrain"
)

type unplacedTerrain struct {
	_ engine.With[terrain.Terrain]
	_ engine.Without[engine.Transform]
}

// adopt hangs the chunks from the terrain's entity in the editor, so that a click on the ground selects it.
// One with a Transform would drag them away from the volume.
func (f frame) adopt(owners engine.Query[unplacedTerrain]) {
	var parent engine.Entity
	if f.authoring {
		for parent = range owners.All() {
			break
		}
	}
	if parent != f.parent {
		f.clearChunks()
		f.parent = parent
	}
}

func (f frame) clearChunks() {
	f.mesher.wait()
	for _, number := range slices.Sorted(maps.Keys(f.chunks)) {
		f.dropChunk(number)
	}
	f.mesher = mesher{}
}

func (f frame) dropChunk(number int) {
	if c, found := f.chunks[number]; found {
		f.commands.Destroy(c.entity)
		f.assets.Release(c.mesh.ID)
		delete(f.chunks, number)
	}
}

// updateChunks waits for meshes only where a frame without them would be wrong: the first, a screenshot, and in the editor, which may draw no other.
func (f frame) updateChunks(cutChanged bool) error {
	if cutChanged {
		for _, c := range f.chunks {
			engine.Insert(f.commands, c.entity, f.surface.shader)
		}
	}
	urgent, batch := f.mesher.last.grid == nil || f.authoring || f.assets.Blocking(), f.mesher.take()
	if urgent {
		batch = append(batch, f.mesher.wait()...)
	}
	if f.mesher.start(f.style, f.shown); urgent {
		batch = append(batch, f.mesher.wait()...)
	}
	f.Budget("terrain chunks remeshed", len(batch), 0)
	for _, made := range batch {
		if err := f.showChunk(made); err != nil {
			return err
		}
	}
	return nil
}

func (f frame) showChunk(made chunkMesh) (err error) {
	c, found := f.chunks[made.number]
	if len(made.mesh.Indices) == 0 {
		f.dropChunk(made.number)
		return nil
	} else if found {
		return asset.Set(f.assets, c.mesh, made.mesh)
	}
	if c.mesh, err = asset.Add(f.assets, made.mesh); err != nil {
		return err
	}
	c.entity = f.commands.Spawn(engine.ViewTransform(engine.At(fmath.Vec3{})), render.Mesh{Asset: c.mesh, Material: f.surface.ground}, f.surface.shader)
	if f.chunks[made.number] = c; f.parent != 0 {
		f.commands.SetParent(c.entity, f.parent)
	}
	return nil
}
