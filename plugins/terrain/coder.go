package terrain

import (
	"math"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/internal/wire"
	"rengine/plugins/terrain/internal/voxel"
)

// A coder reads values if it has a reader, and otherwise writes them, so that one function gives each stored form both ways.
type coder struct {
	in  *wire.Reader
	out []byte
}

type integer interface {
	~uint8 | ~int32 | ~uint32 | ~int | ~int64 | ~uint64
}

func codeNumber[T integer](c *coder, value *T) {
	if c.in != nil {
		*value = T(voxel.ReadUint64(c.in))
	} else {
		c.out = voxel.AppendUint64(c.out, uint64(*value))
	}
}

func codeSlice[T any](c *coder, values *[]T, code func(*T, *coder)) {
	if count := len(*values); c.in == nil {
		codeNumber(c, &count)
		for i := range *values {
			code(&(*values)[i], c)
		}
		return
	}
	*values = nil
	for count := voxel.ReadNumber(c.in, len(c.in.Data)); count > 0 && c.in.Err == nil; count-- {
		*values = append(*values, *new(T))
		code(&(*values)[len(*values)-1], c)
	}
}

// floats swaps the halves of each one's bits, so that zero and round numbers are short.
func (c *coder) floats(values ...*float32) {
	for _, value := range values {
		bits := math.Float32bits(*value)
		bits = bits<<16 | bits>>16
		if codeNumber(c, &bits); c.in != nil {
			*value = math.Float32frombits(bits<<16 | bits>>16)
		}
	}
}

func (c *coder) vectors(values ...*fmath.Vec3) {
	for _, v := range values {
		c.floats(&v.X, &v.Y, &v.Z)
	}
}

func (c *coder) flag(value *bool) {
	var number uint8
	if *value {
		number = 1
	}
	if codeNumber(c, &number); c.in != nil {
		*value = number != 0
	}
}

func (c *coder) text(value *string) {
	if c.in != nil {
		*value = c.in.Text()
	} else {
		c.out = wire.AppendText(c.out, *value)
	}
}

func (c *coder) entity(value *engine.Entity) { codeNumber(c, value) }

func (c *coder) box(b *voxel.Box) {
	for _, n := range [...]*int{&b.Min.X, &b.Min.Y, &b.Min.Z, &b.Max.X, &b.Max.Y, &b.Max.Z} {
		if codeNumber(c, n); c.in != nil && (*n < 0 || *n > voxel.MaxWidth) {
			c.in.Fail(voxel.ErrCorrupt)
		}
	}
}

func codeHandle[T any](c *coder, h *asset.Handle[T]) { codeNumber[ecs.AssetID](c, &h.ID) }

func (s *Shape) code(c *coder) {
	codeNumber(c, &s.Kind)
	c.vectors(&s.Position, &s.End, &s.Size)
	c.floats(&s.Radius, &s.Roughness, &s.Rotation.X, &s.Rotation.Y, &s.Rotation.Z, &s.Rotation.W)
}

func (m *Command) code(c *coder) {
	codeNumber(c, &m.Kind)
	m.Shape.code(c)
	codeNumber(c, &m.Material)
	c.vectors(&m.Offset, &m.Velocity)
	c.floats(&m.Amount, &m.Power)
	codeNumber(c, &m.MaxMass)
	c.entity(&m.Source)
}

func (m *Material) code(c *coder) {
	c.text(&m.Name)
	c.floats(&m.Density, &m.Strength, &m.Glow, &m.Color.R, &m.Color.G, &m.Color.B, &m.Color.A, &m.TopColor.R, &m.TopColor.G, &m.TopColor.B, &m.TopColor.A)
	c.flag(&m.Unbreakable)
}

func (g *Ground) code(c *coder) {
	c.floats(&g.Height, &g.Hills, &g.HillWidth, &g.Ridges, &g.HeightmapScale, &g.Terraces, &g.Soil, &g.Bedrock, &g.Caves, &g.Crystal)
	codeHandle(c, &g.Heightmap)
	codeSlice(c, &g.Heights, func(height *float32, c *coder) { c.floats(height) })
	codeNumber(c, &g.HeightsWidth)
	codeNumber(c, &g.Seed)
	c.flag(&g.Mirror)
}

func (m *Model) code(c *coder) {
	codeHandle(c, &m.Asset)
	c.vectors(&m.Position)
	codeNumber(c, &m.Turns)
	codeNumber(c, &m.Material)
	c.flag(&m.Plain)
}

// codeStart covers all that comes before the Edits.
func (t *Terrain) codeStart(c *coder) {
	c.vectors(&t.Position, &t.Size)
	c.floats(&t.VoxelSize, &t.Friction)
	codeNumber(c, &t.Layers)
	codeSlice(c, &t.Materials, (*Material).code)
	t.Ground.code(c)
	codeSlice(c, &t.Models, (*Model).code)
}

func (t *Terrain) code(c *coder) {
	t.codeStart(c)
	codeSlice(c, &t.Edits, (*Command).code)
}

func encode(code func(*coder)) []byte {
	var c coder
	code(&c)
	return c.out
}
