package workbench

import (
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/internal/editor/space"
	"rengine/internal/storage"
)

const (
	// MarkerRadius is that of an icon in the viewport, in points.
	MarkerRadius = 13
	// mostMarked is how many entities of one component get an icon, or an outline.
	mostMarked = 100
)

// Marker is an icon in the viewport, for something that has no look of its own.
type Marker struct {
	Entity    engine.Entity
	Component string
	At        fmath.Vec2
}

// having returns the first few entities with a component.
func (w *Workbench) having(name string, most int) (entities []engine.Entity) {
	if c := (*storage.World)(w.App().World()).Lookup(name); c != nil {
		for table := range c.Columns {
			found := table.Entities()
			entities = append(entities, found[:min(len(found), most-len(entities))]...)
		}
	}
	return entities
}

func (v *Viewport) findMarkers() {
	if !v.w.Preferences.Icons {
		return
	}
	for _, outline := range v.w.Extensions.Outlines {
		for _, e := range v.w.having(outline.Component, mostMarked) {
			if outline.Component == colliderName || v.w.Has(e, "render.Model") || v.w.Has(e, "render.Shape") {
				continue
			}
			if at, visible := v.view.Project(space.InWorld(v.w.App().World(), e).Position); visible {
				v.Markers = append(v.Markers, Marker{e, outline.Component, at})
			}
		}
	}
}

func (v *Viewport) addLines() {
	w, world := v.w, v.w.App().World()
	if w.Preferences.Grid {
		v.lines.Grid(w.Preferences.Camera)
	}
	selected := w.Selection.Entities()
	selected = selected[:min(len(selected), mostMarked)]
	for _, outline := range w.Extensions.Outlines {
		entities := selected
		if w.Preferences.AllOutlines {
			entities = slices.Concat(selected, slices.DeleteFunc(w.having(outline.Component, 10*mostMarked), w.Selection.Has))
		}
		for _, e := range entities {
			if w.Has(e, outline.Component) {
				w.Guard("the outline of "+outline.Component, func() { outline.Draw(w.Session(), e, space.InWorld(world, e), &v.lines) })
			}
		}
	}
}

func (v *Viewport) choose() {
	const slack = 5 // points
	switch p := v.pointer; {
	case v.gesture == resting && p.Hovered && p.Left.Pressed:
		v.gesture, v.start = choosing, p.At
	case v.gesture == choosing && p.At.Distance(v.start) > slack*p.Scale:
		v.gesture = boxing
	}
	p, selection := v.pointer, &v.w.Selection
	switch adding := p.Shift || p.Control; {
	case p.Left.Down:
	case v.gesture == boxing && adding:
		selection.Set(slices.Concat(selection.Entities(), v.inBox())...)
	case v.gesture == boxing:
		selection.Set(v.inBox()...)
	case v.gesture == choosing && adding:
		selection.Toggle(v.EntityAt(p.At))
	case v.gesture == choosing:
		selection.Set(v.EntityAt(p.At))
	}
}

// EntityAt returns what a click at a place would select, or zero. That is a prefab's instance, and once that is selected the part itself.
func (v *Viewport) EntityAt(at fmath.Vec2) engine.Entity {
	for _, marker := range slices.Backward(v.Markers) {
		if marker.At.Distance(at) <= MarkerRadius*v.pointer.Scale {
			return marker.Entity
		}
	}
	ray := v.view.Ray(at)
	hit, _ := v.w.host.Worlds.Pick(v.w.App(), ray.Origin, ray.Direction)
	part, whole := v.owner(hit.Entity)
	if v.w.Selection.Has(whole) && !v.pointer.Shift && !v.pointer.Control {
		return part
	}
	return whole
}

// owner returns the scene's entity that something drawn is, or lies under, and the instance that holds that.
func (v *Viewport) owner(e engine.Entity) (part, whole engine.Entity) {
	if v.w.Game != nil {
		return e, e
	}
	for ; e != 0; e = v.w.App().World().Parent(e) {
		if instance, found := v.w.Stage.Instance(e); found {
			return e, instance.Scene.Entity(instance.Path)
		} else if _, found := v.w.Stage.Locate(e); found {
			return e, e
		}
	}
	return 0, 0
}

// inBox returns the entities whose middles lie in the box.
func (v *Viewport) inBox() (entities []engine.Entity) {
	from, to, _ := v.Box()
	add := func(e engine.Entity, at fmath.Vec2) {
		if at == at.Max(from).Min(to) {
			_, whole := v.owner(e)
			entities = append(entities, whole)
		}
	}
	for e, bounds := range v.w.host.Worlds.Bounds(v.w.App()) {
		if at, visible := v.view.Project(bounds.Center()); visible {
			add(e, at)
		}
	}
	for _, marker := range v.Markers {
		add(marker.Entity, marker.At)
	}
	return entities
}

// PointAt returns where something dropped at a place lands: on the surface there, on the ground, or else before the camera.
func (v *Viewport) PointAt(at fmath.Vec2) fmath.Vec3 {
	ray, distance := v.view.Ray(at), v.view.Eye.Distance(v.w.Preferences.Camera.Pivot)
	point, grounded := ray.Plane(fmath.Vec3{}, fmath.Up())
	if hit, found := v.w.host.Worlds.Pick(v.w.App(), ray.Origin, ray.Direction); found {
		point = hit.Point
	} else if !grounded || point.Distance(ray.Origin) > 5*distance {
		point = ray.Origin.Add(ray.Direction.Scale(distance))
	}
	return rounded(point)
}

func rounded(point fmath.Vec3) fmath.Vec3 {
	return fmath.V3(fmath.Round(point.X*100), fmath.Round(point.Y*100), fmath.Round(point.Z*100)).Scale(0.01)
}

// spawnPoint is where the camera looks.
func (v *Viewport) spawnPoint() fmath.Vec3 { return rounded(v.w.Preferences.Camera.Pivot) }
