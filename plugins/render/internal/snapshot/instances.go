package snapshot

import (
	"iter"
	"math"
	"math/bits"
	"slices"

	"rengine/engine/asset"
	"rengine/engine/fmath"
)

// Material is a material with its assets found and an entity's overrides applied.
type Material struct {
	Base     Ref[asset.Material]
	Textures [5]Ref[asset.Texture] // in the order of Maps
	Shader   Ref[asset.Shader]
	Tiling   fmath.Vec2 // multiplies the coordinates of every map
	Blend    bool
}

// Outdated reports whether any of its assets is.
func (m Material) Outdated(assets *asset.Server) bool {
	for _, texture := range m.Textures {
		if texture.Outdated(assets) {
			return true
		}
	}
	return m.Base.Outdated(assets) || m.Shader.Outdated(assets)
}

// BatchKey is what instances must share to be drawn in one call.
type BatchKey struct {
	Mesh                        Ref[asset.Mesh]
	Material                    Material
	Skinned, Mirrored, NoShadow bool
}

// A Batch is the instances of one key.
type Batch struct {
	BatchKey
	Slots []uint32
}

// Instance is laid out as shaders/mesh.vert reads it.
type Instance struct {
	Rows [3]fmath.Vec4
	Look
}

// Look is what instances of one material may differ in.
type Look struct {
	Color               [4]uint16 // half floats, linear
	Glow                float32
	Metallic, Roughness uint8 // multiply the material's
	_                   [2]uint8
	Params              fmath.Vec4
}

// NewLook packs a look.
func NewLook(color fmath.Vec4, glow, metallic, roughness float32) Look {
	unit := func(x float32) uint8 { return uint8(fmath.ToInt(fmath.Clamp(x, 0, 1)*255 + 0.5)) }
	return Look{
		Color: [4]uint16{half(color.X), half(color.Y), half(color.Z), half(color.W)},
		Glow:  glow, Metallic: unit(metallic), Roughness: unit(roughness),
	}
}

// half converts to a half float. What is negative, tiny or not a number becomes 0.
func half(x float32) uint16 {
	const smallest, largest, biasDifference = 1.0 / (1 << 14), 65504, 112
	if !(x >= smallest) {
		return 0
	}
	return uint16((math.Float32bits(min(x, largest)) - biasDifference<<23 + 1<<12) >> 13)
}

// A Box is a bound whose faces follow the axes.
type Box struct{ Center, Half fmath.Vec3 }

// BoxOf converts from corners.
func BoxOf(b fmath.AABB) Box { return Box{b.Center(), b.Size().Scale(0.5)} }

// Along returns the middle and half the length of the box's shadow on a
// plane's normal, measured from the plane.
func (b *Box) Along(plane *fmath.Vec4) (middle, reach float32) {
	return b.Center.X*plane.X + b.Center.Y*plane.Y + b.Center.Z*plane.Z + plane.W,
		b.Half.X*abs(plane.X) + b.Half.Y*abs(plane.Y) + b.Half.Z*abs(plane.Z)
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Instances keeps each instance in one slot for as long as it lives, so that
// the GPU's copy needs only the slots that changed.
type Instances struct {
	Data        []Instance
	Bounds      []Box    // in the world, by slot
	Deformation []uint32 // where each deformed slot's data starts in World.Deformations
	Owners      []uint64 // the entity of each slot, which only the editor asks for
	Batches     []*Batch // oldest first; may hold empty ones until Compact

	members  []member
	byKey    map[BatchKey]*Batch
	free     []uint32
	dirty    []uint64 // a bit for each slot
	mirrored []uint64 // likewise; it spares a move the look at the slot's batch
	emptied  bool
}

type member struct {
	batch *Batch
	index int
}

// Count returns the number of live instances.
func (s *Instances) Count() int { return len(s.Data) - len(s.free) }

// Add returns the slot of a new instance, which needs Place and SetLook.
func (s *Instances) Add(key *BatchKey) uint32 {
	var slot uint32
	if last := len(s.free) - 1; last >= 0 {
		slot, s.free = s.free[last], s.free[:last]
	} else {
		slot = uint32(len(s.Data))
		s.Data, s.Bounds = append(s.Data, Instance{}), append(s.Bounds, Box{})
		s.Deformation, s.members = append(s.Deformation, 0), append(s.members, member{})
		s.Owners = append(s.Owners, 0)
		if slot%64 == 0 {
			s.dirty, s.mirrored = append(s.dirty, 0), append(s.mirrored, 0)
		}
	}
	s.join(slot, key)
	s.touch(slot)
	return slot
}

// Remove frees a slot.
func (s *Instances) Remove(slot uint32) {
	s.leave(slot)
	s.free = append(s.free, slot)
}

// BatchOf returns the batch of a slot that is in use.
func (s *Instances) BatchOf(slot uint32) *Batch { return s.members[slot].batch }

func (s *Instances) join(slot uint32, key *BatchKey) {
	batch := s.byKey[*key]
	if batch == nil {
		if s.byKey == nil {
			s.byKey = map[BatchKey]*Batch{}
		}
		batch = &Batch{BatchKey: *key}
		s.byKey[*key] = batch
		s.Batches = append(s.Batches, batch)
	}
	if s.mirrored[slot/64] &^= 1 << (slot % 64); key.Mirrored {
		s.mirrored[slot/64] |= 1 << (slot % 64)
	}
	s.members[slot] = member{batch, len(batch.Slots)}
	batch.Slots = append(batch.Slots, slot)
}

func (s *Instances) leave(slot uint32) {
	m := s.members[slot]
	last := len(m.batch.Slots) - 1
	moved := m.batch.Slots[last]
	m.batch.Slots[m.index], s.members[moved].index = moved, m.index
	m.batch.Slots = m.batch.Slots[:last]
	s.members[slot] = member{}
	s.emptied = s.emptied || last == 0
}

// Compact forgets the batches that have no instance, and so lets their assets go.
func (s *Instances) Compact() {
	if !s.emptied {
		return
	}
	s.emptied = false
	s.Batches = slices.DeleteFunc(s.Batches, func(b *Batch) bool {
		if len(b.Slots) == 0 {
			delete(s.byKey, b.BatchKey)
		}
		return len(b.Slots) == 0
	})
}

// Place moves an instance whose mesh lies within local, give or take a margin in metres.
func (s *Instances) Place(slot uint32, m *fmath.Mat4, local *Box, margin float32) {
	rows, bounds := &s.Data[slot].Rows, &s.Bounds[slot]
	rows[0] = fmath.Vec4{X: m[0], Y: m[4], Z: m[8], W: m[12]}
	rows[1] = fmath.Vec4{X: m[1], Y: m[5], Z: m[9], W: m[13]}
	rows[2] = fmath.Vec4{X: m[2], Y: m[6], Z: m[10], W: m[14]}
	var x, y, z float32
	bounds.Center.X, x = local.Along(&rows[0])
	bounds.Center.Y, y = local.Along(&rows[1])
	bounds.Center.Z, z = local.Along(&rows[2])
	bounds.Half = fmath.Vec3{X: x + margin, Y: y + margin, Z: z + margin}
	s.touch(slot)

	determinant := m[0]*(m[5]*m[10]-m[9]*m[6]) - m[4]*(m[1]*m[10]-m[9]*m[2]) + m[8]*(m[1]*m[6]-m[5]*m[2])
	if mirrored := s.mirrored[slot/64]>>(slot%64)&1 != 0; mirrored != (determinant < 0) {
		key := s.members[slot].batch.BatchKey
		key.Mirrored = !key.Mirrored
		s.leave(slot)
		s.join(slot, &key)
	}
}

// SetLook changes an instance's look.
func (s *Instances) SetLook(slot uint32, look Look) {
	if s.Data[slot].Look != look {
		s.Data[slot].Look = look
		s.touch(slot)
	}
}

func (s *Instances) touch(slot uint32) { s.dirty[slot/64] |= 1 << (slot % 64) }

// TakeDirty yields the start and end of each run of slots that changed since the last call.
func (s *Instances) TakeDirty() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		start, end := 0, 0
		for i, word := range s.dirty {
			s.dirty[i] = 0
			for word != 0 {
				first := bits.TrailingZeros64(word)
				length := bits.TrailingZeros64(^(word >> first))
				word &^= (1<<length - 1) << first
				if first += 64 * i; first != end {
					if end > start && !yield(start, end) {
						return
					}
					start = first
				}
				end = first + length
			}
		}
		if end > start {
			yield(start, end)
		}
	}
}

// Extent returns the bounds of all instances.
func (s *Instances) Extent() fmath.AABB {
	extent := fmath.EmptyAABB()
	for _, batch := range s.Batches {
		for _, slot := range batch.Slots {
			if b := s.Bounds[slot]; fmath.IsFinite(b.Center.Dot(b.Half)) {
				extent = extent.Include(b.Center.Sub(b.Half)).Include(b.Center.Add(b.Half))
			}
		}
	}
	return extent
}
