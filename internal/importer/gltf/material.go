package gltf

import (
	"errors"
	"fmt"
	"slices"

	"rengine/engine/asset"
	"rengine/engine/fmath"
)

var alphaModes = map[string]asset.AlphaMode{"": asset.AlphaOpaque, "OPAQUE": asset.AlphaOpaque, "MASK": asset.AlphaMask, "BLEND": asset.AlphaBlend}

func (im *importer) materials() error {
	return each("materials", im.doc.Materials, func(_ int, m *material) error { return im.material(m) })
}

// defaultMaterial is one with no properties, as the specification says: a rough white metal.
func (im *importer) defaultMaterial() int {
	if im.plain < 0 {
		im.plain = len(im.Model.Materials)
		_ = im.material(&material{}) // it has nothing to be wrong
	}
	return im.plain
}

func (im *importer) material(m *material) error {
	if glossy := m.Extensions.Glossy; glossy != nil && m.PBR.BaseColorFactor == nil && m.PBR.BaseColorTexture == nil {
		im.Warn("specular-glossiness materials are approximated; export with metallic-roughness for the true look")
		m.PBR.BaseColorFactor, m.PBR.BaseColorTexture = glossy.DiffuseFactor, glossy.DiffuseTexture
		m.PBR.MetallicFactor, m.PBR.RoughnessFactor = new(float32(0)), new(1-or(glossy.GlossinessFactor, 1))
		if glossy.SpecularGlossinessTexture != nil {
			m.PBR.RoughnessFactor = new(max(*m.PBR.RoughnessFactor, 0.6))
		}
	}
	if m.Extensions.Unlit != nil { // exporters repeat the colour as emission, for viewers that lack the extension
		m.EmissiveFactor, m.EmissiveTexture = nil, nil
	}
	base, baseErr := vector("baseColorFactor", m.PBR.BaseColorFactor, 1, 1, 1, 1)
	emissive, emissiveErr := vector("emissiveFactor", m.EmissiveFactor, 0, 0, 0)
	if err := errors.Join(baseErr, emissiveErr); err != nil {
		return err
	}
	mode, known := alphaModes[m.AlphaMode]
	if !known {
		return fmt.Errorf("alphaMode is %q, and must be OPAQUE, MASK or BLEND", brief(m.AlphaMode))
	}
	glow := max(1, emissive[0], emissive[1], emissive[2]) // older files put the strength in the factor
	out := asset.Material{
		Name:              m.Name,
		BaseColor:         color(base[0], base[1], base[2], base[3]),
		Metallic:          fmath.Clamp(or(m.PBR.MetallicFactor, 1), 0, 1),
		Roughness:         fmath.Clamp(or(m.PBR.RoughnessFactor, 1), 0, 1),
		Emissive:          color(emissive[0]/glow, emissive[1]/glow, emissive[2]/glow, 1),
		EmissiveStrength:  max(or(m.Extensions.Emissive.EmissiveStrength, 1), 0) * glow,
		NormalScale:       or(or(m.NormalTexture, textureInfo{}).Scale, 1),
		OcclusionStrength: or(or(m.OcclusionTexture, textureInfo{}).Strength, 1),
		AlphaMode:         mode,
		AlphaCutoff:       or(m.AlphaCutoff, 0.5),
		DoubleSided:       m.DoubleSided,
		Unlit:             m.Extensions.Unlit != nil,
	}
	err := im.textureMaps(m, &out)
	im.Model.Materials = append(im.Model.Materials, out)
	return err
}

func color(r, g, b, a float32) fmath.Color {
	return fmath.ColorFromLinear(fmath.V4(r, g, b, a).Max(fmath.Vec4{}).Min(fmath.V4(1, 1, 1, 1)))
}

func (t *textureInfo) uvSet() int { return int(or(t.Extensions.Transform.TexCoord, t.TexCoord)) }

func (im *importer) textureMaps(m *material, out *asset.Material) error {
	names := [...]string{"baseColorTexture", "metallicRoughnessTexture", "normalTexture", "occlusionTexture", "emissiveTexture"}
	infos := [...]*textureInfo{m.PBR.BaseColorTexture, m.PBR.MetallicRoughnessTexture, m.NormalTexture, m.OcclusionTexture, m.EmissiveTexture}
	sets := chooseUVSets(infos[:])
	im.uvSets = append(im.uvSets, sets)
	for i, textureMap := range out.Maps() {
		if infos[i] == nil {
			continue
		}
		if err := im.textureMap(infos[i], textureMap); err != nil {
			return fmt.Errorf("%s: %w", names[i], err)
		}
		if set := slices.Index(sets[:], infos[i].uvSet()); set >= 0 {
			textureMap.UVSet = uint8(set)
		} else {
			im.Warn("material %q uses more than two sets of texture coordinates; its %s is laid out by the first", brief(m.Name), names[i])
		}
	}
	return nil
}

// chooseUVSets keeps sets 0 and 1 in their places, and gives a place that is unused to a higher set.
func chooseUVSets(infos []*textureInfo) [2]int {
	sets, used := [2]int{0, 1}, [2]bool{}
	infos = slices.DeleteFunc(slices.Clone(infos), func(info *textureInfo) bool { return info == nil })
	slices.SortStableFunc(infos, func(a, b *textureInfo) int { return min(a.uvSet(), 2) - min(b.uvSet(), 2) })
	for _, info := range infos {
		at := slices.Index(sets[:], info.uvSet())
		if at < 0 {
			at = slices.Index(used[:], false)
		}
		if at >= 0 {
			sets[at], used[at] = info.uvSet(), true
		}
	}
	return sets
}

func (im *importer) textureMap(info *textureInfo, out *asset.TextureMap) error {
	transform := info.Extensions.Transform
	offset, offsetErr := vector("offset", transform.Offset, 0, 0)
	scale, scaleErr := vector("scale", transform.Scale, 1, 1)
	if err := errors.Join(offsetErr, scaleErr); err != nil {
		return err
	}
	out.Offset, out.Scale, out.Rotation = fmath.V2(offset[0], offset[1]), fmath.V2(scale[0], scale[1]), transform.Rotation
	if out.Scale == (fmath.Vec2{}) {
		out.Scale.X = 1e-30 // a TextureMap takes the zero vector for no scaling
	}
	if info.Index == nil {
		return errors.New("it has no index")
	}
	t, err := item("textures", im.doc.Textures, *info.Index)
	if err != nil {
		return err
	}
	if t.Sampler != nil {
		s, err := item("samplers", im.doc.Samplers, *t.Sampler)
		if err != nil {
			return err
		}
		out.Sampler = s.convert()
	}
	source := t.Source
	if source == nil {
		source = t.Extensions.WebP.Source
	}
	if source != nil {
		out.Texture, err = im.image(*source)
	}
	return err
}

func (s *sampler) convert() asset.Sampler {
	const nearest, linear = 9728, 9729
	wraps := map[integer]asset.Wrap{33071: asset.WrapClamp, 33648: asset.WrapMirror}
	return asset.Sampler{
		WrapU: wraps[s.WrapS], WrapV: wraps[s.WrapT],
		Nearest: s.MagFilter == nearest, NoMipmaps: s.MinFilter == nearest || s.MinFilter == linear,
	}
}

func (im *importer) image(index integer) (handle asset.Handle[asset.Texture], err error) {
	source, err := item("images", im.doc.Images, index)
	if err != nil {
		return handle, err
	}
	if im.images[index].ID == 0 {
		if im.images[index], err = im.readImage(index, source); err != nil {
			return handle, fmt.Errorf("images[%d]: %w", index, err)
		}
	}
	return im.images[index], nil
}

func (im *importer) readImage(index integer, source *image) (handle asset.Handle[asset.Texture], err error) {
	var data []byte
	var found string
	switch {
	case source.BufferView != nil:
		data, _, err = im.view(*source.BufferView)
	case source.URI != "":
		data, found, err = im.open(source.URI)
	default:
		err = errors.New("it has neither a uri nor a bufferView")
	}
	if err == nil {
		err = im.Spend(len(data), 1) // many images may name one view
	}
	if err != nil {
		return handle, err
	}
	if found != "" {
		return im.TextureFile(found)
	}
	return im.Texture(fmt.Sprintf("images[%d]", index), data)
}
