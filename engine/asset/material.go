package asset

import "rengine/engine/fmath"

// AlphaMode says what a material does with the alpha of its base colour.
type AlphaMode uint8

// The alpha modes.
const (
	AlphaOpaque AlphaMode = iota // ignores it
	AlphaMask                    // draws only where it is at least AlphaCutoff
	AlphaBlend                   // blends with what is behind
)

// Material is a metallic-roughness surface. Each factor multiplies its map.
// Start from [DefaultMaterial].
type Material struct {
	Name              string
	BaseColor         fmath.Color
	Metallic          float32
	Roughness         float32
	Emissive          fmath.Color
	EmissiveStrength  float32
	NormalScale       float32
	OcclusionStrength float32
	AlphaMode         AlphaMode
	AlphaCutoff       float32
	DoubleSided       bool
	Unlit             bool

	BaseColorMap         TextureMap // sRGB
	MetallicRoughnessMap TextureMap // linear: roughness in green, metallic in blue
	NormalMap            TextureMap // linear, in tangent space, green up
	OcclusionMap         TextureMap // linear, in red
	EmissiveMap          TextureMap // sRGB

	Shader Handle[Shader] // none for the standard one
	Params [4]fmath.Vec4  // for Shader to read
}

// DefaultMaterial returns a white, fairly rough surface that is not metal.
func DefaultMaterial() Material {
	return Material{
		BaseColor: fmath.RGB(1, 1, 1), Roughness: 0.8, Emissive: fmath.RGB(0, 0, 0),
		EmissiveStrength: 1, NormalScale: 1, OcclusionStrength: 1, AlphaCutoff: 0.5,
	}
}

// Maps returns the material's five maps, in the order in which they are declared.
func (m *Material) Maps() [5]*TextureMap {
	return [5]*TextureMap{&m.BaseColorMap, &m.MetallicRoughnessMap, &m.NormalMap, &m.OcclusionMap, &m.EmissiveMap}
}

// TextureMap lays a texture over a surface. With no texture it has no effect.
type TextureMap struct {
	Texture  Handle[Texture]
	Sampler  Sampler
	UVSet    uint8 // 0 for the mesh's UVs, 1 for its UVs2
	Offset   fmath.Vec2
	Scale    fmath.Vec2 // the zero vector acts as (1, 1)
	Rotation float32    // radians
}

// Transform returns the rows that take a vertex's (u, v, 1) to the texture's u and v.
func (m TextureMap) Transform() (u, v fmath.Vec3) {
	scale := m.Scale
	if scale == (fmath.Vec2{}) {
		scale = fmath.V2(1, 1)
	}
	sin, cos := fmath.Sin(m.Rotation), fmath.Cos(m.Rotation)
	return fmath.V3(cos*scale.X, sin*scale.Y, m.Offset.X), fmath.V3(-sin*scale.X, cos*scale.Y, m.Offset.Y)
}

// Sampler says how a texture is read. Its zero value repeats and filters smoothly, with mipmaps.
type Sampler struct {
	WrapU, WrapV Wrap
	Nearest      bool // shows texels as squares
	NoMipmaps    bool
}

// Wrap says what lies beyond a texture's edge.
type Wrap uint8

// The ways to wrap.
const (
	WrapRepeat Wrap = iota
	WrapClamp
	WrapMirror
)

// Texture is an image. Whether it is sRGB or linear depends on the map that uses it.
type Texture struct {
	Width, Height int
	Pixels        []byte // RGBA, a byte each, alpha not multiplied in, top row first
	// Fine has the low byte of each pixel's red, if the image had 16 bits. Only Level reads it.
	Fine []byte
}

// Level returns a pixel's red from 0 to 1, as finely as the image gave it, as for a heightmap.
func (t *Texture) Level(x, y int) float32 {
	at := y*t.Width + x
	low := t.Pixels[4*at]
	if at < len(t.Fine) {
		low = t.Fine[at]
	}
	return float32(int(t.Pixels[4*at])<<8|int(low)) / 0xffff
}

// Shader is a material shader.
type Shader struct {
	Data []byte // compiled, in a form that only the renderer reads
}
