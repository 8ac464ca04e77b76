package render

import (
	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/plugins/render/internal/snapshot"
)

// A recipe is the assets and switches of something drawn: all that its batches depend on.
type recipe struct {
	model                         asset.Handle[asset.Model]
	mesh                          asset.Handle[asset.Mesh]
	material                      asset.Handle[asset.Material]
	texture                       asset.Handle[asset.Texture]
	shader                        asset.Handle[asset.Shader]
	tiling                        fmath.Vec2
	shape, unlit, blend, noShadow bool
}

func (r *recipe) assets() [5]ecs.AssetID {
	return [...]ecs.AssetID{r.model.ID, r.mesh.ID, r.material.ID, r.texture.ID, r.shader.ID}
}

// A template is a recipe with its assets found. Entities that look alike share one.
type template struct {
	recipe
	source   snapshot.Ref[asset.Model]
	parts    []part
	rest     []fmath.Mat4 // the matrices of the model's nodes
	users    int
	version  int  // grows when parts change
	animated bool // its parts are placed in every frame
}

// A part is one instance of each entity that uses the template.
type part struct {
	key    snapshot.BatchKey
	bounds snapshot.Box
	node   int // -1 where the part sits at the entity's own origin, and never moves
	rig    *rig
}

// A shape's metallic and roughness come with its instance, so its material's are 1.
var plainMaterial, shapeMaterial, unlitShapeMaterial = func() (plain, shape, unlit asset.Material) {
	plain = asset.DefaultMaterial()
	shape = plain
	shape.Metallic, shape.Roughness = 1, 1
	unlit = shape
	unlit.Unlit = true
	return plain, shape, unlit
}()

func find[T any](assets *asset.Server, handle asset.Handle[T]) (ref snapshot.Ref[T]) {
	if handle.ID != 0 {
		if value, revision := asset.Get(assets, handle); value != nil {
			ref = snapshot.Ref[T]{Value: value, Revision: revision, Handle: handle}
		}
	}
	return ref
}

// resolve looks the assets up again. A part whose mesh or material is still loading is left out.
func (t *template) resolve(assets *asset.Server) {
	source := find(assets, t.model)
	placed := []asset.Part{{Mesh: t.mesh, Material: t.material}}
	if source.Value != nil {
		placed = source.Value.Parts
	}
	var parts []part
	var origins []asset.Part
	same := source == t.source
	for _, p := range placed {
		key := snapshot.BatchKey{Mesh: find(assets, p.Mesh), Material: t.findMaterial(assets, p.Material), NoShadow: t.noShadow}
		if key.Mesh.Value == nil || key.Material.Base.Value == nil {
			continue
		}
		key.Skinned = source.Value != nil && p.Skin >= 0 && len(key.Mesh.Value.Joints) > 0
		same = same && len(parts) < len(t.parts) && t.parts[len(parts)].key == key
		parts = append(parts, part{key: key, bounds: snapshot.BoxOf(key.Mesh.Value.Bounds), node: -1})
		origins = append(origins, p)
	}
	if same && len(parts) == len(t.parts) {
		return
	}
	t.source, t.parts, t.version = source, parts, t.version+1
	t.rest, t.animated = nil, false
	if source.Value != nil {
		t.animated = len(source.Value.Clips) > 0
		for _, node := range source.Value.Nodes {
			t.rest = append(t.rest, node.Matrix)
		}
	}
	for i := range parts {
		t.attach(&parts[i], origins[i])
	}
}

func (t *template) attach(p *part, origin asset.Part) {
	var skin *asset.Skin
	if model := t.source.Value; model != nil {
		p.node = origin.Node
		if p.key.Skinned {
			skin = &model.Skins[origin.Skin]
		}
	}
	if mesh := p.key.Mesh.Value; skin != nil || len(mesh.Targets) > 0 {
		p.rig, t.animated = newRig(mesh, skin), true
	}
}

func (t *template) findMaterial(assets *asset.Server, handle asset.Handle[asset.Material]) snapshot.Material {
	m := snapshot.Material{Base: find(assets, handle), Tiling: fmath.V2(1, 1), Blend: t.blend}
	switch {
	case t.unlit:
		m.Base.Value = &unlitShapeMaterial
	case t.shape:
		m.Base.Value = &shapeMaterial
	case handle.ID == 0:
		m.Base.Value = &plainMaterial
	case m.Base.Value == nil:
		return m
	}
	for i, textureMap := range m.Base.Value.Maps() {
		m.Textures[i] = find(assets, textureMap.Texture)
	}
	if t.texture.ID != 0 {
		m.Textures[0], m.Tiling = find(assets, t.texture), t.tiling
	}
	if m.Shader = find(assets, t.shader); t.shader.ID == 0 {
		m.Shader = find(assets, m.Base.Value.Shader)
	}
	return m
}

// templates keeps the templates in use, and their assets loaded.
type templates struct {
	assets   *asset.Server
	byRecipe map[recipe]*template
	revision uint64 // of the server, when all were last resolved
	orphans  bool
}

func (ts *templates) hold(r recipe) *template {
	t := ts.byRecipe[r]
	if t == nil {
		t = &template{recipe: r}
		for _, id := range r.assets() {
			if id != 0 {
				ts.assets.Retain(id)
			}
		}
		t.resolve(ts.assets)
		ts.byRecipe[r] = t
	}
	t.users++
	return t
}

func (ts *templates) release(t *template) {
	t.users--
	ts.orphans = ts.orphans || t.users == 0
}

// update drops unused templates, follows loads and reloads, and reports whether any template changed.
func (ts *templates) update() (changed bool) {
	revision := ts.assets.Revision()
	if revision == ts.revision && !ts.orphans {
		return false
	}
	for r, t := range ts.byRecipe {
		if t.users == 0 {
			delete(ts.byRecipe, r)
			for _, id := range r.assets() {
				if id != 0 {
					ts.assets.Release(id)
				}
			}
		} else if revision != ts.revision {
			before := t.version
			t.resolve(ts.assets)
			changed = changed || t.version != before
		}
	}
	ts.revision, ts.orphans = revision, false
	return changed
}
