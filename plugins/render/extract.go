package render

import (
	"slices"

	"rengine/engine"
	"rengine/engine/animation"
	"rengine/engine/asset"
	"rengine/plugins/render/internal/snapshot"
)

// An entity may have one visual of each kind.
const (
	modelKind = iota
	meshKind
	shapeKind
	kindCount
)

// An extractor keeps the snapshot in step with the world. It visits only the
// entities that changed, and those that are animated.
type extractor struct {
	app       *engine.App
	world     *snapshot.World
	templates templates
	visuals   [kindCount]visualTable
	shaders   map[engine.Entity]Shader
	// live lists the visuals that need work in every frame. It may hold some that no longer do.
	live     []*visual
	overview overviewCache
}

func newExtractor(app *engine.App) *extractor {
	e := &extractor{app: app, shaders: map[engine.Entity]Shader{}}
	e.templates = templates{assets: asset.From(app), byRecipe: map[recipe]*template{}}
	return e
}

// placedRow is a component and where its entity is drawn.
type placedRow[T any] struct {
	Value     T
	Transform engine.DrawTransform
}

type changedRow[T any] struct {
	Value     T
	Transform engine.DrawTransform
	Changed   engine.Changed[T]
}

type movedRow struct {
	Transform engine.DrawTransform
	Changed   engine.Changed[engine.DrawTransform]
}

type shaderRow struct {
	Value   Shader
	Changed engine.Changed[Shader]
}

// removeVisuals runs first, so that a component that was removed and added again ends up there.
func (e *extractor) removeVisuals(_ *engine.Frame, world *snapshot.World,
	models engine.Removed[Model], meshes engine.Removed[Mesh], shapes engine.Removed[Shape], shaders engine.Removed[Shader],
) {
	e.world = world
	for kind, removed := range [kindCount][]engine.Entity{models.All(), meshes.All(), shapes.All()} {
		for _, entity := range removed {
			if v := e.visuals[kind].find(entity); v != nil {
				e.drop(v)
			}
		}
	}
	for _, entity := range shaders.All() {
		delete(e.shaders, entity)
		e.reshow(entity)
	}
}

func (e *extractor) updateVisuals(_ *engine.Frame, world *snapshot.World, moved engine.Query[movedRow], shaders engine.Query[shaderRow],
	models engine.Query[changedRow[Model]], meshes engine.Query[changedRow[Mesh]], shapes engine.Query[changedRow[Shape]],
) {
	for entity, row := range moved.All() {
		for kind := range e.visuals {
			if v := e.visuals[kind].find(entity); v != nil {
				v.matrix = row.Transform.Matrix()
				v.move(world)
			}
		}
	}
	for entity, row := range shaders.All() {
		e.shaders[entity] = row.Value
		e.reshow(entity)
	}
	for entity, row := range models.All() {
		e.set(modelKind, entity, row.Value.appearance(), &row.Transform)
	}
	for entity, row := range meshes.All() {
		e.set(meshKind, entity, row.Value.appearance(), &row.Transform)
	}
	for entity, row := range shapes.All() {
		e.set(shapeKind, entity, row.Value.appearance(), &row.Transform)
	}
	if e.templates.update() {
		e.followTemplates()
	}
}

func (e *extractor) set(kind int, entity engine.Entity, own appearance, transform *engine.DrawTransform) {
	v := e.visuals[kind].cell(entity)
	if v.entity != entity {
		e.drop(v)
		v.entity, v.matrix = entity, transform.Matrix()
	}
	v.own = own
	e.show(v)
}

// drop empties a visual, which may be empty already.
func (e *extractor) drop(v *visual) {
	if v.template != nil {
		v.clear(e.world)
		e.templates.release(v.template)
		*v = visual{listed: v.listed}
	}
}

func (e *extractor) reshow(entity engine.Entity) {
	for kind := range e.visuals {
		if v := e.visuals[kind].find(entity); v != nil {
			e.show(v)
		}
	}
}

// show brings a visual's instances in line with its components, changing no more than it must.
func (e *extractor) show(v *visual) {
	last, next := v.shown, v.own.with(e.shaders[v.entity])
	if v.template != nil && last == next && v.version == v.template.version {
		return
	}
	v.shown = next
	if v.template == nil || last.recipe != next.recipe {
		if v.template != nil {
			e.templates.release(v.template)
		}
		v.template = e.templates.hold(next.recipe)
		v.rebuild(e.world)
	} else if last.hidden != next.hidden || v.version != v.template.version {
		v.rebuild(e.world)
	}
	v.refresh(e.world)
	if v.lively() && !v.listed {
		v.listed, e.live = true, append(e.live, v)
	}
}

// followTemplates remakes the visuals whose assets have loaded or changed.
func (e *extractor) followTemplates() {
	for kind := range e.visuals {
		for v := range e.visuals[kind].all() {
			if v.version != v.template.version {
				e.show(v)
			}
		}
	}
}

func (v *visual) lively() bool {
	return v.template != nil && !v.shown.hidden && (v.template.animated || v.hasLights())
}

func (v *visual) hasLights() bool { return v.shown.lights > 0 && v.template.source.Value != nil }

func (e *extractor) poseVisuals(_ *engine.Frame, world *snapshot.World, poses engine.Query[animation.Pose]) {
	e.live = slices.DeleteFunc(e.live, func(v *visual) bool {
		v.listed = v.lively()
		return !v.listed
	})
	world.Deformations = world.Deformations[:0]
	for _, v := range e.live {
		nodes, weights := v.template.rest, [][]float32(nil)
		if pose, ok := poses.Get(v.entity); ok && pose.Model == v.template.model && len(pose.Nodes) == len(nodes) {
			nodes, weights = pose.Nodes, pose.Weights
		}
		if v.template.animated {
			v.place(world, nodes, weights)
		}
		if v.hasLights() {
			v.addModelLights(world, nodes)
		}
	}
	world.Compact()
}
