package terrain

import (
	"cmp"
	"fmt"

	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/terrain/internal/voxel"
)

// stamp puts a model's voxels in an edit, and returns the materials with those that its colours add.
func (l *land) stamp(e *voxel.Editor, m Model, source *asset.Voxels, materials []Material) []Material {
	base := min(cmp.Or(m.Material, Rock), MaterialID(len(l.materials)))
	size := voxel.Point{X: int(source.Size[0]), Y: int(source.Size[1]), Z: int(source.Size[2])}
	turns, placed := int(m.Turns&3), size
	if turns&1 != 0 {
		placed.X, placed.Z = size.Z, size.X
	}
	corner := voxel.PointAt(l.toGrid(m.Position).Sub(placed.Vec().Mul(fmath.V3(0.5, 0, 0.5))).Add(fmath.V3(0.5, 0.5, 0.5)))
	var ids [256]MaterialID
	for _, cell := range source.Cells {
		p, width, depth := voxel.Point{X: int(cell.X), Y: int(cell.Y), Z: int(cell.Z)}, size.X, size.Z
		for range turns {
			p.X, p.Z, width, depth = p.Z, width-1-p.X, depth, width
		}
		color := uint8(cell.Color)
		if ids[color] == Air {
			if ids[color] = base; !m.Plain && int(color) < len(source.Palette) {
				ids[color], materials = tinted(materials, materials[base-1], source.Palette[color])
			}
		}
		e.Set(corner.Add(p), voxel.Make(uint8(ids[color]), voxel.Half))
	}
	return materials
}

// tinted finds or adds a material like base in another colour. With no room, it finds the one of nearest colour that behaves alike.
func tinted(materials []Material, base Material, color fmath.Color) (MaterialID, []Material) {
	nearest, least := Air, float32(fmath.MaxFloat)
	for i, m := range materials {
		apart := fmath.V3(m.Color.R-color.R, m.Color.G-color.G, m.Color.B-color.B).LengthSquared() + m.TopColor.A
		if apart < least && m.Density == base.Density && m.Strength == base.Strength && m.Unbreakable == base.Unbreakable && m.Glow == base.Glow {
			nearest, least = MaterialID(i+1), apart
		}
	}
	if least == 0 || len(materials) == mostMaterials {
		return nearest, materials
	}
	base.Name, base.Color, base.TopColor = fmt.Sprint(base.Name, " ", len(materials)+1), color.WithAlpha(1), fmath.Color{}
	return MaterialID(len(materials) + 1), append(materials, base)
}
