package physics

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics/internal/solver"
)

// Debug is the presentation resource that chooses what physics draws over the game.
type Debug struct {
	// Colliders are green if awake, grey asleep, blue if kinematic, white if static, and yellow for sensors.
	// GPU bodies are cyan if awake, and are drawn where their mirrors are.
	Colliders bool
	// Contacts are red, along their normals. Joints are magenta.
	Contacts, Joints bool
}

func drawDebug(f *engine.Frame, space Space, debug Debug, mirrors engine.Query[drawnRow]) {
	const mostLines = 200_000
	if debug == (Debug{}) || space.link.To == nil {
		return
	}
	w, count := space.simulation().world, 0
	line := func(from, to fmath.Vec3, color fmath.Color) {
		if count++; count <= mostLines {
			f.Line(from, to, color)
		}
	}
	if debug.Joints {
		for i := range w.Joints() {
			drawJoint(w, &w.Joints()[i], line)
		}
	}
	if debug.Contacts {
		w.EachContact(func(point, normal fmath.Vec3) { line(point, point.Sub(normal.Scale(0.2)), fmath.Hex(0xff4040)) })
	}
	if debug.Colliders {
		for id := range w.All {
			geometry, frame := w.Solid(id)
			color := debugColor(w, id)
			geometry.Outline(frame, func(from, to fmath.Vec3) { line(from, to, color) })
		}
		drawMirrors(space.simulation(), mirrors, line)
	}
	f.Budget("physics debug lines", count, mostLines)
}

type drawnRow struct {
	Body     Body
	Collider Collider
	Place    engine.GlobalTransform
}

func drawMirrors(s *simulation, mirrors engine.Query[drawnRow], line func(from, to fmath.Vec3, color fmath.Color)) {
	p := s.probe(Filter{})
	defer p.done()
	for entity, row := range mirrors.All() {
		if _, seated := s.bridge.slots[entity]; !seated {
			continue
		}
		color := fmath.Hex(0x40e0e0)
		if row.Body.Asleep {
			color = fmath.Hex(0x808080)
		}
		if geometry := p.place(&row.Collider, engine.Transform(row.Place)); geometry != nil {
			geometry.Outline(&p.frame, func(from, to fmath.Vec3) { line(from, to, color) })
		}
	}
}

func drawJoint(w *solver.World, j *solver.Joint, line func(from, to fmath.Vec3, color fmath.Color)) {
	color := fmath.Hex(0xff50ff)
	base, anchor := w.Anchors(j)
	_, frame := w.Solid(j.Body)
	axis := frame.Direction(j.Axis).Scale(0.25)
	line(base, anchor, color)
	line(anchor, frame.Origin, color)
	if j.Kind == solver.Hinge || j.Kind == solver.Slider {
		line(anchor.Sub(axis), anchor.Add(axis), color)
	}
}

func debugColor(w *solver.World, id solver.ID) fmath.Color {
	switch b := w.Body(id); {
	case b.Flags&solver.Sensor != 0:
		return fmath.Hex(0xffe040)
	case b.Class == solver.Static:
		return fmath.Hex(0xffffff)
	case b.Class == solver.Kinematic:
		return fmath.Hex(0x50a0ff)
	case w.Asleep(id):
		return fmath.Hex(0x808080)
	}
	return fmath.Hex(0x40ff70)
}
