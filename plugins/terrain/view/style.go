package view

import (
	"slices"

	"rengine/engine/fmath"
	"rengine/plugins/terrain"
	"rengine/plugins/terrain/internal/voxel"
)

// A style is all that a mesh depends on besides voxels. Its colours never change, so other threads may read them.
type style struct {
	materials    []terrain.Material
	scar, frozen fmath.Color
	bounds       fmath.AABB
	voxelSize    float32
	// colors has the linear colour of each material with each pair of marks, and tops that of its level ground. Alpha is as the shader takes it.
	colors [4][256]fmath.Vec4
	tops   [256]fmath.Vec4
	// checked is the last map that it was found to suit.
	checked *voxel.Grid
}

// styleOf returns last, which may be nil, if that still holds.
func styleOf(volume terrain.Volume, settings terrain.View, base *voxel.Grid, last *style) *style {
	if last != nil && last.scar == settings.ScarColor && last.frozen == settings.FrozenColor &&
		(last.checked == base || last.bounds == volume.Bounds() && last.voxelSize == volume.VoxelSize() && slices.Equal(last.materials, volume.Materials())) {
		last.checked = base
		return last
	}
	s := &style{
		materials: volume.Materials(), scar: settings.ScarColor, frozen: settings.FrozenColor,
		bounds: volume.Bounds(), voxelSize: volume.VoxelSize(), checked: base,
	}
	for i, m := range s.materials {
		for marks := range s.colors {
			color, alpha := m.Color, m.Glow
			if marks&1 != 0 {
				if color = color.Lerp(s.scar, s.scar.A); m.Glow == 0 {
					alpha = -1
				}
			}
			if marks&2 != 0 {
				color, alpha = color.Lerp(s.frozen, s.frozen.A), max(alpha, 0.15)
			}
			s.colors[marks][i+1] = color.Linear().XYZ().Vec4(alpha)
		}
		if s.tops[i+1] = s.colors[0][i+1]; m.TopColor.A > 0 {
			s.tops[i+1] = m.TopColor.Linear().XYZ().Vec4(m.Glow)
		}
	}
	return s
}

// A paint is one flat colour: a voxel's material and marks, or the top of a material.
type paint uint16

const topPaint paint = 1 << 15

func paintOf(v voxel.Voxel) paint { return paint(v.WithDepth(voxel.Shallowest)) }

func (s *style) color(p paint) fmath.Vec4 {
	v := voxel.Voxel(p &^ topPaint)
	if p&topPaint != 0 {
		return s.tops[v.Material()]
	}
	return s.colors[v/voxel.Scar&3][v.Material()]
}
