package render

import (
	"cmp"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/render/internal/snapshot"
)

// An appearance is a Model, Mesh or Shape in one form.
type appearance struct {
	size   fmath.Vec3
	margin float32
	recipe
	look   snapshot.Look
	lights float32
	hidden bool
}

var unitSize = fmath.V3(1, 1, 1)

func tinted(r recipe, color fmath.Color, glow, metallic, roughness float32) appearance {
	color = cmp.Or(color, white)
	r.blend = color.A < 1
	return appearance{recipe: r, look: snapshot.NewLook(color.Linear(), positiveOr(glow, 0), metallic, roughness), size: unitSize}
}

func (m Model) appearance() appearance {
	a := tinted(recipe{model: m.Asset, noShadow: m.NoShadow}, m.Tint, m.Glow, 1, 1)
	a.lights, a.hidden = m.Lights, m.Hidden
	return a
}

func (m Mesh) appearance() appearance {
	a := tinted(recipe{mesh: m.Asset, material: m.Material, noShadow: m.NoShadow}, m.Tint, m.Glow, 1, 1)
	a.hidden = m.Hidden
	return a
}

var (
	shapeMeshes = map[ShapeKind]asset.Handle[asset.Mesh]{
		BoxShape: asset.Named[asset.Mesh]("builtin/cube"), SphereShape: asset.Named[asset.Mesh]("builtin/sphere"),
		PlaneShape: asset.Named[asset.Mesh]("builtin/plane"), CylinderShape: asset.Named[asset.Mesh]("builtin/cylinder"),
		ConeShape: asset.Named[asset.Mesh]("builtin/cone"), CapsuleShape: asset.Named[asset.Mesh]("builtin/capsule"),
	}
	missingMesh = asset.Named[asset.Mesh]("builtin/missing")
)

func (s Shape) appearance() appearance {
	r := recipe{mesh: cmp.Or(shapeMeshes[s.Kind], missingMesh), shape: true, unlit: s.Unlit, noShadow: s.NoShadow}
	if s.Texture.ID != 0 {
		r.texture, r.tiling = s.Texture, fmath.V2(positiveOr(s.Tiling.X, 1), positiveOr(s.Tiling.Y, 1))
	}
	a := tinted(r, s.Color, s.Glow, s.Metallic, positiveOr(s.Roughness, 0.7))
	a.size, a.hidden = fmath.V3(cmp.Or(s.Size.X, 1), cmp.Or(s.Size.Y, 1), cmp.Or(s.Size.Z, 1)), s.Hidden
	return a
}

func (a appearance) with(shader Shader) appearance {
	a.shader, a.look.Params, a.margin = shader.Asset, shader.Params, positiveOr(shader.Margin, 0)
	a.blend = a.blend || shader.Transparent
	return a
}

// A visual is the instances of one Model, Mesh or Shape. What a move needs comes first, to share cache lines.
type visual struct {
	entity   engine.Entity
	template *template
	slots    []uint32 // one for each part; none while hidden
	slot     [1]uint32
	matrix   fmath.Mat4
	shown    appearance
	own      appearance // before the entity's Shader
	version  int        // of the template that slots were made for
	listed   bool       // in the extractor's live list
}

// rebuild makes the instances anew, for the template as it is now.
func (v *visual) rebuild(world *snapshot.World) {
	v.clear(world)
	v.version = v.template.version
	for i := 0; i < len(v.template.parts) && !v.shown.hidden; i++ {
		v.slots = append(v.slots, world.Add(&v.template.parts[i].key))
		world.Owners[v.slots[i]] = uint64(v.entity)
	}
}

func (v *visual) clear(world *snapshot.World) {
	for _, slot := range v.slots {
		world.Remove(slot)
	}
	v.slots = v.slot[:0]
}

// refresh writes everything about the instances. Those of an animated template are placed later in the frame.
func (v *visual) refresh(world *snapshot.World) {
	for _, slot := range v.slots {
		world.SetLook(slot, v.shown.look)
	}
	v.move(world)
}

func (v *visual) move(world *snapshot.World) {
	if !v.template.animated {
		v.place(world, v.template.rest, nil)
	}
}

// place puts each part where a pose has it. weights may be nil, as may each node's.
func (v *visual) place(world *snapshot.World, nodes []fmath.Mat4, weights [][]float32) {
	root := v.matrix
	if size := v.shown.size; size != unitSize {
		for row := range 3 {
			root[row], root[4+row], root[8+row] = root[row]*size.X, root[4+row]*size.Y, root[8+row]*size.Z
		}
	}
	for i, slot := range v.slots {
		p := &v.template.parts[i]
		matrix, bounds := root, p.bounds
		if p.node >= 0 && !p.key.Skinned {
			matrix = root.Mul(nodes[p.node])
		}
		if p.rig != nil {
			world.Deformation[slot] = uint32(len(world.Deformations))
			world.Deformations, bounds = p.rig.deform(world.Deformations, nodes, v.morphWeights(p, weights), &matrix)
		}
		world.Place(slot, &matrix, &bounds, v.shown.margin)
	}
}

func (v *visual) morphWeights(p *part, posed [][]float32) []float32 {
	switch {
	case p.node < 0:
		return nil
	case p.node < len(posed) && posed[p.node] != nil:
		return posed[p.node]
	}
	return v.template.source.Value.Nodes[p.node].Weights
}
