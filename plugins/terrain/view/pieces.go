package view

import (
	"slices"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
	"rengine/plugins/render"
	"rengine/plugins/terrain"
	"rengine/plugins/terrain/internal/voxel"
)

type pieceRow struct {
	Piece terrain.Piece
	Lump  voxel.Lump
	Place engine.Transform
}

type shownPiece struct {
	mesh render.Mesh
	// last is where it was in the frame that it was seen in.
	last engine.Transform
	seen uint64
}

// A ghost is only drawn. It shrinks away at the end of its life, so that nothing vanishes between two frames.
type ghost struct {
	entity engine.Entity
	mesh   asset.Handle[asset.Mesh]
	size   float32
	// left is in seconds.
	left float32
}

const (
	shrinkTime = 0.3
	debrisTime = 3
	mostGhosts = 1024
)

func (f frame) updatePieces(pieces engine.Query[pieceRow]) error {
	if f.restored { // the same IDs may now be other pieces
		for _, p := range f.pieces {
			f.release(p.mesh.Asset.ID)
		}
		clear(f.pieces)
		f.restored = false
	}
	var l loom
	var editor *voxel.Editor
	for entity, row := range pieces.All() {
		p := f.pieces[entity]
		if p == nil && len(row.Lump.Cells) > 0 {
			p = &shownPiece{last: engine.At(fmath.Vec3{})}
			if row.Piece.Rubble {
				p.mesh, p.last.Scale = f.rubble(row.Lump.Cells)
			} else {
				if editor == nil {
					editor = new(voxel.Editor)
				}
				mesh, err := asset.Add(f.assets, lumpMesh(source{style: f.style, base: f.shown.Map}, row.Lump, &l, editor))
				if p.mesh = (render.Mesh{Asset: mesh, Material: f.surface.loose}); err != nil {
					return err
				}
			}
			f.pieces[entity] = p
			f.commands.Insert(entity, p.mesh, engine.ViewTransform(p.last))
		}
		if p != nil {
			p.last.Position, p.last.Rotation, p.seen = row.Place.Position, row.Place.Rotation, f.frames
		}
	}
	f.haunt()
	f.scatterFallen()
	return nil
}

// rubble returns how a few cells are drawn, and at what scale.
func (f frame) rubble(cells []voxel.Cell) (render.Mesh, fmath.Vec3) {
	own := f.style.color(paintOf(cells[0].Voxel()))
	color := own.Lerp(f.style.color(paintOf(cells[0].Voxel()|voxel.Scar)), 0.2).XYZ().Scale(0.75 + float32(voxel.Mix(uint64(cells[0]))&7)*0.04)
	side := f.style.voxelSize * 0.85 * fmath.Pow(float32(len(cells)), 1.0/3)
	return render.Mesh{Asset: f.surface.stone, Material: f.surface.loose, Tint: fmath.ColorFromLinear(color.Vec4(1))}, fmath.V3(side, side, side)
}

// haunt leaves a ghost where each piece was that is gone.
func (f frame) haunt() {
	for entity, p := range f.pieces {
		if p.seen == f.frames {
			continue
		}
		if delete(f.pieces, entity); len(f.ghosts) < mostGhosts {
			f.ghosts = append(f.ghosts, ghost{f.commands.Spawn(engine.ViewTransform(p.last), p.mesh), p.mesh.Asset, p.last.Scale.X, shrinkTime})
		} else {
			f.release(p.mesh.Asset.ID)
		}
	}
}

// scatterFallen shows what came loose in a replica, which has no pieces, as debris.
func (f frame) scatterFallen() {
	if len(f.shown.Fallen) == 0 {
		return
	}
	crumbs, room := voxel.Crumbs(f.shown.Fallen), mostGhosts/2-len(f.ghosts)
	f.shown.Fallen = nil
	for i := 0; room > 0 && i < len(crumbs); i += 1 + len(crumbs)/room {
		mesh, scale := f.rubble(crumbs[i])
		chance := fmath.NewRand(uint64(crumbs[i][0]), "debris")
		place := engine.At(crumbs[i][0].Point().Center().Scale(f.style.voxelSize).Add(f.style.bounds.Min))
		place.Scale = scale
		body := physics.Body{Velocity: chance.Direction().Scale(1.5), AngularVelocity: chance.Direction().Scale(2), AngularDamping: 0.6}
		entity := f.commands.Spawn(engine.ViewTransform(place), mesh, physics.GPUDebris{Body: body, Collider: physics.Box(fmath.V3(0.9, 0.9, 0.9))})
		f.ghosts = append(f.ghosts, ghost{entity, mesh.Asset, scale.X, debrisTime + chance.Float32()})
	}
}

func (f frame) updateGhosts(places engine.Query[*engine.ViewTransform], debris engine.Query[engine.With[physics.GPUDebris]]) {
	for i := range f.ghosts {
		g := &f.ghosts[i]
		if g.left -= f.Delta; g.left <= 0 {
			f.commands.Destroy(g.entity)
			f.release(g.mesh.ID)
		} else if g.left >= shrinkTime {
			continue
		} else if debris.Has(g.entity) {
			engine.Remove[physics.GPUDebris](f.commands, g.entity)
		} else if place, found := places.Get(g.entity); found {
			place.Scale = fmath.V3(1, 1, 1).Scale(g.size * fmath.Smoothstep(0, shrinkTime, g.left))
		}
	}
	f.ghosts = slices.DeleteFunc(f.ghosts, func(g ghost) bool { return g.left <= 0 })
}
