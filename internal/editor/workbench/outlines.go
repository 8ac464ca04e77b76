package workbench

import (
	"cmp"
	"math"

	"rengine/editor"
	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/editor/space"
	"rengine/plugins/physics"
	"rengine/plugins/render"
)

const colliderName = "physics.Collider"

var (
	lightColor, cameraColor    = fmath.Hex(0xffd75e), fmath.Hex(0xf0f2f5)
	colliderColor, sensorColor = fmath.Hex(0x3df0b0), fmath.Hex(0xffe040)
)

func addOutlines(x *editor.Extensions) {
	addOutline(x, "render.Camera", outlineCamera)
	addOutline(x, "render.Sun", outlineSun)
	addOutline(x, "render.SpotLight", outlineSpot)
	addOutline(x, "render.PointLight", func(light *render.PointLight, at engine.Transform, lines *space.Lines) {
		lines.Sphere(at.Position, cmp.Or(light.Range, 10), lightColor)
	})
	x.AddOutline(editor.Outline{Component: colliderName, Draw: func(s editor.Session, e engine.Entity, at engine.Transform, lines editor.Lines) {
		collider, color := component[physics.Collider](s.App().World(), e, colliderName), colliderColor
		if collider.Sensor {
			color = sensorColor
		}
		for _, shape := range append([]physics.Shape{collider.Shape}, collider.Parts...) {
			placed := at.Mul(engine.Transform{Position: shape.Position, Rotation: shape.Rotation, Scale: fmath.V3(1, 1, 1)})
			outlineShape(shape, placed, asset.From(s.App()), color, lines.(*space.Lines))
		}
	}})
}

func addOutline[T any](x *editor.Extensions, name string, draw func(value *T, at engine.Transform, lines *space.Lines)) {
	x.AddOutline(editor.Outline{Component: name, Draw: func(s editor.Session, e engine.Entity, at engine.Transform, lines editor.Lines) {
		draw(component[T](s.App().World(), e, name), at, lines.(*space.Lines))
	}})
}

func outlineCamera(camera *render.Camera, at engine.Transform, lines *space.Lines) {
	const length, aspect = 2.5, 16.0 / 9
	var near, far [4]fmath.Vec3
	for i, corner := range [...]fmath.Vec2{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}} {
		origin, direction := camera.Ray(at.Matrix(), corner, aspect)
		near[i], far[i] = origin, origin.Add(direction.Scale(length))
	}
	for i := range 4 {
		lines.Line(near[i], far[i], cameraColor)
		lines.Line(near[i], near[(i+1)%4], cameraColor)
		lines.Line(far[i], far[(i+1)%4], cameraColor)
	}
}

func outlineSun(_ *render.Sun, at engine.Transform, lines *space.Lines) {
	lines.Circle(at.Position, at.Forward(), 0.4, lightColor)
	for i := range 8 {
		from := at.Position.Add(fmath.QuatAxisAngle(at.Forward(), float32(i)*math.Pi/4).Rotate(at.Right()).Scale(0.4))
		lines.Line(from, from.Add(at.Forward().Scale(2)), lightColor)
	}
}

func outlineSpot(light *render.SpotLight, at engine.Transform, lines *space.Lines) {
	reach, angle := cmp.Or(light.Range, 20), fmath.Radians(cmp.Or(light.Angle, 30))
	middle, radius := at.Position.Add(at.Forward().Scale(reach*fmath.Cos(angle))), reach*fmath.Sin(angle)
	lines.Circle(middle, at.Forward(), radius, lightColor)
	for i := range 4 {
		lines.Line(at.Position, middle.Add(fmath.QuatAxisAngle(at.Forward(), float32(i)*math.Pi/2).Rotate(at.Right()).Scale(radius)), lightColor)
	}
}

// outlineShape draws in the shape's own space, and then carries the lines into the world.
// A hull is shown by what it is made from.
func outlineShape(shape physics.Shape, at engine.Transform, assets *asset.Server, color fmath.Color, lines *space.Lines) {
	first := len(*lines)
	switch shape.Kind {
	case physics.BoxShape:
		lines.Box(fmath.Vec3{}, shape.Size, fmath.QuatIdentity(), color)
	case physics.SphereShape:
		lines.Sphere(fmath.Vec3{}, shape.Radius, color)
	case physics.CapsuleShape:
		outlineTube(shape.Radius, max(shape.Height/2-shape.Radius, 0), true, color, lines)
	case physics.CylinderShape:
		outlineTube(shape.Radius, shape.Height/2, false, color, lines)
	case physics.HullShape:
		for _, point := range shape.Points {
			lines.Box(point, fmath.V3(0.04, 0.04, 0.04), fmath.QuatIdentity(), color)
		}
		outlineModel(assets, shape.Model, color, lines)
	case physics.MeshShape:
		outlineTriangles(shape.Points, shape.Indices, fmath.Mat4Identity(), color, lines)
		outlineModel(assets, shape.Model, color, lines)
	}
	for i := first; i < len(*lines); i++ {
		line := &(*lines)[i]
		line.From, line.To = at.Point(line.From), at.Point(line.To)
	}
}

func outlineModel(assets *asset.Server, handle asset.Handle[asset.Model], color fmath.Color, lines *space.Lines) {
	model, _ := asset.Get(assets, handle)
	for i := 0; model != nil && i < len(model.Parts); i++ {
		if mesh, _ := asset.Get(assets, model.Parts[i].Mesh); mesh != nil && mesh.Topology == asset.Triangles {
			outlineTriangles(mesh.Positions, mesh.Indices, model.Nodes[model.Parts[i].Node].Matrix, color.WithAlpha(0.4), lines)
		}
	}
}

func outlineTriangles(points []fmath.Vec3, indices []uint32, placement fmath.Mat4, color fmath.Color, lines *space.Lines) {
	for i := 0; i < len(indices)/3*3 && len(*lines) < space.MaxLines; i++ {
		if from, to := int(indices[i]), int(indices[i/3*3+(i+1)%3]); max(from, to) < len(points) {
			lines.Line(placement.Point(points[from]), placement.Point(points[to]), color)
		}
	}
}

func outlineTube(radius, half float32, capped bool, color fmath.Color, lines *space.Lines) {
	for _, side := range []float32{1, -1} {
		end := fmath.V3(0, side*half, 0)
		lines.Circle(end, fmath.Up(), radius, color)
		for _, across := range []fmath.Vec3{{X: 1}, {Z: 1}} {
			spoke := across.Scale(side * radius)
			if lines.Line(spoke.Add(end), spoke.Sub(end), color); capped {
				lines.Arc(end, across.Cross(fmath.Up()), spoke, math.Pi, color)
			}
		}
	}
}
