package effects

import (
	"cmp"
	"slices"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/render/internal/snapshot"
)

// DecalShape is the outline of a decal.
type DecalShape uint8

// The shapes. Each Scorch and each Cracks is different.
const (
	Disc DecalShape = iota
	Rectangle
	Scorch
	Cracks
)

// Decal is a picture that is cast down its entity's Y onto whatever is opaque there, however uneven.
// Give render.NoDecals to what should stand on it and not take it.
type Decal struct {
	Shape DecalShape `rengine:"enum=Disc|Rectangle|Scorch|Cracks"`
	// Size is along X and Z, in metres. The entity's scale multiplies it.
	Size fmath.Vec2 `rengine:"default=2 2,min=0"`
	// Depth is how many metres it reaches above and below its entity. It fades in the last fifth.
	Depth float32     `rengine:"default=2,min=0"`
	Color fmath.Color `rengine:"default=1 1 1 1"`
	// Texture multiplies Color, with its top toward -Z.
	Texture asset.Handle[asset.Texture]
	// Glow, Unlit and Additive are as an Emitter's.
	Glow     float32 `rengine:"min=0"`
	Unlit    bool
	Additive bool

	// Border, in metres, makes a Disc or a Rectangle a telegraph: a strong outline with a faint inside.
	Border float32 `rengine:"min=0"`
	// Fill is how much of a telegraph has filled up: outward for a Disc, and toward -Z for a Rectangle.
	Fill float32 `rengine:"min=0,max=1"`
	// Arc cuts a Disc to a fan of so many degrees about -Z. At 0 it is whole.
	Arc float32 `rengine:"min=0,max=360"`
	// Hole is the share of a Disc's radius that is left empty.
	Hole float32 `rengine:"min=0,max=1"`
	// Embers is a colour that glows in a Scorch or in Cracks. In a stamp it cools within three seconds.
	Embers fmath.Color

	// Order decides which lies on top: the highest, and of equals a component over a stamp, and a newer stamp over an older.
	Order  int32
	Hidden bool
}

type stamp struct {
	decal     Decal
	place     engine.Transform
	life, age float32 // seconds
	seed      float32
}

// A layer is a decal in this frame.
type layer struct {
	snapshot.Decal
	texture snapshot.Ref[asset.Texture]
	order   int32
}

type decals struct {
	clock
	assets *asset.Server
	random fmath.Rand
	stamps []stamp // oldest first
	layers []layer
}

func (d *decals) update(f *engine.Frame, world *snapshot.World, settings Settings, queue Queue, components engine.Query[placedRow[Decal]]) {
	d.layers = d.layers[:0]
	if len(d.stamps)+len(queue.stamps) > 0 {
		d.updateStamps(f, min(max(settings.Stamps, 0), mostStamps), queue.stamps)
	}
	for entity, row := range components.All() {
		d.add(&row.Value, engine.Transform(row.Place), float32(uint32(entity)%251)/4, 1, 1)
	}
	slices.SortStableFunc(d.layers, func(a, b layer) int { return cmp.Compare(a.order, b.order) })
	out := &world.Effects
	out.Decals, out.DecalTextures = out.Decals[:0], out.DecalTextures[:0]
	for i := range d.layers {
		out.Decals, out.DecalTextures = append(out.Decals, d.layers[i].Decal), append(out.DecalTextures, d.layers[i].texture)
	}
}

func (d *decals) updateStamps(f *engine.Frame, limit int, fresh []stamp) {
	const coolingTime = 3 // seconds
	for i := range d.stamps {
		d.stamps[i].age += d.step(f)
	}
	d.stamps = slices.DeleteFunc(d.stamps, func(s stamp) bool { return s.life > 0 && s.age >= s.life })
	for _, s := range fresh {
		s.seed = d.random.Range(0, 64)
		d.stamps = append(d.stamps, s)
	}
	f.Budget("stamped decals", len(d.stamps), limit)
	d.stamps = slices.Delete(d.stamps, 0, max(len(d.stamps)-limit, 0))
	for i := range d.stamps {
		s, opacity := &d.stamps[i], float32(1)
		if s.life > 0 {
			opacity = min(4*(1-s.age/s.life), 1)
		}
		d.add(&s.decal, s.place, s.seed, opacity, max(1-s.age/coolingTime, 0))
	}
}

func (d *decals) add(decal *Decal, place engine.Transform, seed, opacity, heat float32) {
	ref, ready := texture(d.assets, decal.Texture)
	if !ready || decal.Hidden {
		return
	}
	half := fmath.V3(positiveOr(decal.Size.X, 2)/2, positiveOr(decal.Depth, 2), positiveOr(decal.Size.Y, 2)/2)
	embers := linear(decal.Embers)
	out := snapshot.Decal{
		Center: place.Position, Rotation: cmp.Or(place.Rotation, fmath.QuatIdentity()).Normalize(),
		Half:  half.Mul(cmp.Or(place.Scale, fmath.V3(1, 1, 1)).Abs()),
		Shape: float32(min(decal.Shape, Cracks)), Seed: seed, Color: linear(cmp.Or(decal.Color, fmath.RGB(1, 1, 1))),
		Border: positiveOr(decal.Border, 0), Fill: within(decal.Fill, 0, 1), Hole: within(decal.Hole, 0, 1),
		HalfArc: fmath.Radians(min(positiveOr(decal.Arc, 360), 360) / 2),
		Embers:  embers.XYZ().Scale(embers.W * opacity), Heat: heat,
		Glow: positiveOr(decal.Glow, 0), Finish: finishOf(decal.Unlit, decal.Additive),
	}
	out.Color.W *= opacity
	if min(out.Half.X, out.Half.Y, out.Half.Z) > 0 {
		d.layers = append(d.layers, layer{out, ref, decal.Order})
	}
}
