package space

import (
	"fmt"

	"rengine/engine"
	"rengine/engine/fmath"
)

// Steps are what a drag snaps to. Zero is no snapping.
type Steps struct {
	Metres, Degrees, Factor float32
}

// Drag is one pull on a handle.
type Drag struct {
	Gizmo  Gizmo // as it was at the start
	Handle Handle

	start, last fmath.Vec2
	swept       float32 // radians, which may be several turns
	move        fmath.Vec3
	angle       float32
	scale       fmath.Vec3
}

// Grab starts a drag at a place in the viewport.
func (g Gizmo) Grab(handle Handle, at fmath.Vec2) *Drag {
	return &Drag{Gizmo: g, Handle: handle, start: at, last: at, scale: fmath.V3(1, 1, 1)}
}

// To moves the pointer.
func (d *Drag) To(at fmath.Vec2, steps Steps) {
	switch d.Gizmo.Mode {
	case Move:
		d.slide(at, steps.Metres)
	case Rotate:
		d.turn(at, fmath.Radians(steps.Degrees))
	case Scale:
		d.stretch(at, steps.Factor)
	}
	d.last = at
}

func snap(x, step float32) float32 {
	if step <= 0 {
		return x
	}
	return fmath.Round(x/step) * step
}

// slide keeps the point that was grabbed under the pointer. It snaps the centre, so that things land on the grid.
func (d *Drag) slide(at fmath.Vec2, step float32) {
	g, i := d.Gizmo, d.Handle.Axis()
	normal, free := g.View.toward(g.Center), []int{0, 1, 2}
	switch {
	case d.Handle <= AxisZ:
		normal, free = normal.Sub(g.axis(i).Scale(normal.Dot(g.axis(i)))).Normalize(), []int{i}
	case d.Handle <= PlaneZ:
		normal, free = g.axis(i), []int{i + 1, i + 2}
	}
	from, fromMet := g.View.Ray(d.start).Plane(g.Center, normal)
	to, toMet := g.View.Ray(at).Plane(g.Center, normal)
	if !fromMet || !toMet {
		return
	}
	d.move = fmath.Vec3{}
	for _, j := range free {
		base := g.Center.Dot(g.axis(j))
		d.move = d.move.Add(g.axis(j).Scale(snap(base+to.Sub(from).Dot(g.axis(j)), step) - base))
	}
}

func (d *Drag) turningAxis() fmath.Vec3 {
	if d.Handle == Middle {
		return d.Gizmo.View.toward(d.Gizmo.Center)
	}
	return d.Gizmo.axis(d.Handle.Axis())
}

// turn follows the pointer round the ring's plane, or along the ring where that is seen edge on.
func (d *Drag) turn(at fmath.Vec2, step float32) {
	g, axis := d.Gizmo, d.turningAxis()
	sight := g.View.toward(g.Center)
	from, fromMet := g.View.Ray(d.last).Plane(g.Center, axis)
	to, toMet := g.View.Ray(at).Plane(g.Center, axis)
	if fmath.Abs(axis.Dot(sight)) < 0.2 {
		tangent := g.at(sight.Cross(axis)).Sub(g.at(fmath.Vec3{})).Normalize()
		d.swept += at.Sub(d.last).Dot(tangent) / g.Reach
	} else if fromMet && toMet {
		from, to = from.Sub(g.Center), to.Sub(g.Center)
		d.swept += fmath.Atan2(from.Cross(to).Dot(axis), from.Dot(to))
	}
	d.angle = snap(d.swept, step)
}

func (d *Drag) stretch(at fmath.Vec2, step float32) {
	const smallest = 0.01 // a scale of zero would be read as none
	g, pull := d.Gizmo, at.Sub(d.start)
	if d.Handle == Middle {
		factor := max(snap(fmath.Exp((pull.X-pull.Y)/(2*g.Reach)), step), smallest)
		d.scale = fmath.V3(factor, factor, factor)
		return
	}
	arm := g.at(g.axis(d.Handle.Axis())).Sub(g.at(fmath.Vec3{}))
	factor := max(snap(1+pull.Dot(arm)/arm.LengthSquared(), step), smallest)
	d.scale = fmath.V3(1, 1, 1).Add(Axes[d.Handle.Axis()].Scale(factor - 1))
}

// Apply returns where the drag takes something that began at a place in the world.
func (d *Drag) Apply(t engine.Transform) engine.Transform {
	g := d.Gizmo
	switch arm := t.Position.Sub(g.Center); g.Mode {
	case Move:
		t.Position = t.Position.Add(d.move)
	case Rotate:
		turn := fmath.QuatAxisAngle(d.turningAxis(), d.angle)
		t.Position, t.Rotation = g.Center.Add(turn.Rotate(arm)), turn.Mul(t.Rotation).Normalize()
	case Scale:
		t.Position, t.Scale = g.Center.Add(g.Rotation.Rotate(g.Rotation.Inverse().Rotate(arm).Mul(d.scale))), t.Scale.Mul(d.scale)
	}
	return t
}

// String says how far the drag has gone.
func (d *Drag) String() string {
	switch d.Gizmo.Mode {
	case Move:
		return fmt.Sprintf("%.2f m", d.move.Length())
	case Rotate:
		return fmt.Sprintf("%.1f°", fmath.Degrees(d.angle))
	}
	return fmt.Sprintf("× %.2f", d.scale.Dot(Axes[d.Handle.Axis()%3]))
}
