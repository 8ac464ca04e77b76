package space

import (
	"math"

	"rengine/engine/fmath"
)

// Mode is what a gizmo does.
type Mode uint8

// The modes.
const (
	Move Mode = iota
	Rotate
	Scale
)

// Handle is a part of a gizmo.
type Handle uint8

// The handles. A plane is named by the axis across it.
const (
	NoHandle Handle = iota
	AxisX
	AxisY
	AxisZ
	PlaneX
	PlaneY
	PlaneZ
	Middle // moves in the view's plane, turns about the view's axis, or scales evenly
)

// Axis is 0, 1 or 2 for a handle that has one, and 3 for the middle.
func (h Handle) Axis() int {
	if h == Middle {
		return 3
	}
	return int(h-AxisX) % 3
}

// Axes are X, Y and Z.
var Axes = [3]fmath.Vec3{{X: 1}, {Y: 1}, {Z: 1}}

// AxisColors are those of X, Y, Z and the middle.
var AxisColors = [4]fmath.Color{fmath.Hex(0xf2545b), fmath.Hex(0x86d13f), fmath.Hex(0x4a95f5), fmath.Hex(0xe6e9ef)}

// Gizmo is handles about a point, as one view sees them.
type Gizmo struct {
	Mode     Mode
	View     View
	Center   fmath.Vec3
	Rotation fmath.Quat // of its axes
	// Reach is the length of an axis, in the viewport's units.
	Reach float32
}

// Shape is a part of a handle, in the viewport.
type Shape struct {
	Handle Handle
	Points []fmath.Vec2
	// Filled is true for a convex polygon, and false for a line through the points.
	Filled bool
}

func (g Gizmo) axis(i int) fmath.Vec3 { return g.Rotation.Rotate(Axes[i%3]) }

// at projects an offset from the centre, given in lengths of an axis.
func (g Gizmo) at(offset fmath.Vec3) fmath.Vec2 {
	place, _ := g.View.Project(g.Center.Add(offset.Scale(g.Reach * g.View.MetresPerUnit(g.Center))))
	return place
}

// Shapes returns what to draw, the topmost last. Handles that are seen end on or edge on are left out.
func (g Gizmo) Shapes() (shapes []Shape) {
	center, visible := g.View.Project(g.Center)
	if !visible {
		return nil
	}
	if g.Mode == Rotate {
		return g.rings(center)
	}
	sight := g.View.toward(g.Center)
	for i := range 3 {
		if u, v := g.axis(i+1), g.axis(i+2); g.Mode == Move && fmath.Abs(g.axis(i).Dot(sight)) > 0.2 {
			corner := func(a, b float32) fmath.Vec2 { return g.at(u.Scale(a).Add(v.Scale(b))) }
			shapes = append(shapes, Shape{PlaneX + Handle(i), []fmath.Vec2{corner(0.25, 0.25), corner(0.45, 0.25), corner(0.45, 0.45), corner(0.25, 0.45)}, true})
		}
	}
	for i := range 3 {
		if fmath.Abs(g.axis(i).Dot(sight)) > 0.985 {
			continue
		}
		handle, tip := AxisX+Handle(i), g.at(g.axis(i))
		along := tip.Sub(center).Normalize().Scale(g.Reach * 0.065)
		across := fmath.V2(-along.Y, along.X)
		head := []fmath.Vec2{tip.Add(along.Scale(2.6)), tip.Add(across), tip.Sub(across)}
		if g.Mode == Scale {
			head = polygon(tip, along.Add(across).Scale(0.85), 4)
		}
		shapes = append(shapes, Shape{handle, []fmath.Vec2{center, tip}, false}, Shape{handle, head, true})
	}
	return append(shapes, Shape{Middle, polygon(center, fmath.V2(g.Reach*0.07, 0), 12), true})
}

func polygon(center, spoke fmath.Vec2, sides int) (points []fmath.Vec2) {
	for i := range sides {
		points = append(points, center.Add(spoke.Rotate(2*math.Pi*float32(i)/float32(sides))))
	}
	return points
}

// rings gives the half of each ring that faces the camera, or all of one that is seen flat.
func (g Gizmo) rings(center fmath.Vec2) []Shape {
	const steps = 32
	outer := polygon(center, fmath.V2(g.Reach*1.1, 0), 2*steps)
	shapes, sight := []Shape{{Middle, append(outer, outer[0]), false}}, g.View.toward(g.Center)
	for i := range 3 {
		axis, ring := g.axis(i), Shape{Handle: AxisX + Handle(i)}
		start, sweep := sight.Cross(axis).Normalize(), float32(math.Pi)
		if fmath.Abs(axis.Dot(sight)) > 0.95 {
			start, sweep = g.axis(i+1), 2*math.Pi
		}
		for step := range steps + 1 {
			ring.Points = append(ring.Points, g.at(fmath.QuatAxisAngle(axis, -sweep*float32(step)/steps).Rotate(start).Scale(0.9)))
		}
		shapes = append(shapes, ring)
	}
	return shapes
}

// HandleAt returns the handle under a place in the viewport.
func (g Gizmo) HandleAt(at fmath.Vec2) Handle {
	found, closest := NoHandle, g.Reach*0.09
	for _, shape := range g.Shapes() {
		distance := shape.distance(at)
		if shape.Handle >= PlaneX && shape.Handle <= PlaneZ {
			distance += g.Reach * 0.03 // an axis that crosses it can still be taken
		}
		if distance <= closest {
			found, closest = shape.Handle, distance
		}
	}
	return found
}

func (s Shape) distance(to fmath.Vec2) float32 {
	closest, sides, edges := float32(math.MaxFloat32), float32(0), len(s.Points)-1
	if s.Filled {
		edges++
	}
	for i := range edges {
		from := s.Points[i]
		edge := s.Points[(i+1)%len(s.Points)].Sub(from)
		along := fmath.Clamp(to.Sub(from).Dot(edge)/max(edge.LengthSquared(), 1e-9), 0, 1)
		closest, sides = min(closest, to.Distance(from.Add(edge.Scale(along)))), sides+fmath.Sign(edge.Cross(to.Sub(from)))
	}
	if s.Filled && fmath.Abs(sides) == float32(edges) {
		return 0
	}
	return closest
}
