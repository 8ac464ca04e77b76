package view

import (
	"bytes"
	"errors"

	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/render"
	"rengine/plugins/terrain"
	"rengine/shaders"
)

// surface holds the assets that all of the terrain shares, and keeps them in step with terrain.View.
type surface struct {
	// shader carries the cut-away. That moves in most frames, and a component is cheaper to change than a material.
	shader render.Shader
	// ground is for chunks, and loose for pieces, which are never cut away.
	ground, loose asset.Handle[asset.Material]
	stone         asset.Handle[asset.Mesh]
	fog           asset.Handle[asset.Texture]

	material asset.Material
	levels   []uint8
	width    int
}

const mostFogSide = 4096

func (s *surface) create(assets *asset.Server) error {
	code, err := shaders.Compiled.ReadFile("spirv/terrain.glsl.spv")
	var failures [5]error
	s.shader.Asset, failures[0] = asset.Add(assets, &asset.Shader{Data: code})
	s.fog, failures[1] = asset.Add(assets, &asset.Texture{Width: 1, Height: 1, Pixels: make([]byte, 4)})
	s.ground, failures[2] = asset.Add(assets, new(asset.DefaultMaterial()))
	s.loose, failures[3] = asset.Add(assets, new(asset.DefaultMaterial()))
	s.stone, failures[4] = asset.Add(assets, stone())
	return errors.Join(append(failures[:], err)...)
}

func (s *surface) update(assets *asset.Server, volume terrain.Volume, settings terrain.View) (cutChanged bool, err error) {
	if s.ground.ID == 0 {
		if err := s.create(assets); err != nil {
			return false, err
		}
	}
	var cut fmath.Vec4
	if settings.CutawayRadius > 0 && fmath.IsFinite(settings.Cutaway.LengthSquared()+settings.CutawayRadius) {
		cut = settings.Cutaway.Vec4(settings.CutawayRadius)
	}
	cutChanged, s.shader.Params = cut != s.shader.Params, cut

	m := asset.DefaultMaterial()
	m.Roughness, m.OcclusionStrength, m.Shader, m.DoubleSided = 0.95, 0, s.shader.Asset, cut.W > 0
	if depth := settings.DeepTop - settings.DeepBottom; depth > 0 && fmath.IsFinite(depth) {
		m.Params[2], m.Params[1].Y, m.Params[1].Z = settings.DeepColor.Linear(), settings.DeepTop, 1/depth
	}
	if width := int(settings.FogWidth); width > 0 && len(settings.Fog) >= width && max(width, len(settings.Fog)/width) <= mostFogSide && settings.FogDimming > 0 {
		bounds := volume.Bounds()
		x, z := 1/bounds.Size().X, 1/bounds.Size().Z
		m.OcclusionMap = asset.TextureMap{Texture: s.fog, Sampler: asset.Sampler{WrapU: asset.WrapClamp, WrapV: asset.WrapClamp, NoMipmaps: true}}
		m.Params[0], m.Params[1].X = fmath.Vec4{X: x, Y: z, Z: -bounds.Min.X * x, W: -bounds.Min.Z * z}, min(settings.FogDimming, 1)
		err = s.updateFog(assets, settings.Fog[:len(settings.Fog)/width*width], width)
	}
	if m == s.material {
		return cutChanged, err
	}
	loose := m
	s.material, loose.DoubleSided = m, false
	return cutChanged, errors.Join(err, asset.Set(assets, s.ground, &m), asset.Set(assets, s.loose, &loose))
}

func (s *surface) updateFog(assets *asset.Server, levels []uint8, width int) error {
	if width == s.width && bytes.Equal(levels, s.levels) {
		return nil
	}
	s.levels, s.width = append(s.levels[:0], levels...), width
	pixels := make([]byte, 4*len(levels))
	for i, level := range levels {
		pixels[4*i] = level
	}
	return asset.Set(assets, s.fog, &asset.Texture{Width: width, Height: len(levels) / width, Pixels: pixels})
}

// stone returns the mesh of rubble: a cube 1 m across, with its corners knocked in and its sides knocked out.
func stone() *asset.Mesh {
	mesh, chance := new(asset.Mesh), fmath.NewRand(1, "stone")
	add := func(at fmath.Vec3) {
		mesh.Positions, mesh.Colors = append(mesh.Positions, at.Add(chance.Direction().Scale(0.11))), append(mesh.Colors, fmath.Vec4{X: 1, Y: 1, Z: 1, W: -1})
	}
	for i := range 8 {
		add(fmath.V3(float32(i&1)-0.5, float32(i>>1&1)-0.5, float32(i>>2)-0.5).Scale(0.88))
	}
	for _, side := range [6][4]uint32{{1, 3, 7, 5}, {0, 4, 6, 2}, {2, 6, 7, 3}, {0, 1, 5, 4}, {4, 5, 7, 6}, {0, 2, 3, 1}} {
		middle := uint32(len(mesh.Positions))
		add(mesh.Positions[side[0]].Add(mesh.Positions[side[2]]).Normalize().Scale(0.6))
		for i, corner := range side {
			mesh.Indices = append(mesh.Indices, corner, side[(i+1)%4], middle)
		}
	}
	return mesh
}
