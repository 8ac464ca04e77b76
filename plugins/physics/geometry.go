package physics

import (
	"errors"
	"fmt"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/physics/internal/shape"
)

// build turns an assembly's shapes into geometry.
func (l *library) build(a *assembly) (*shape.Geometry, error) {
	parts, err := l.appendParts(nil, &a.collider, a.scale)
	for i := 0; i < len(a.members) && err == nil; i++ {
		m, first := &a.members[i], len(parts)
		place := engine.Transform{Rotation: fmath.QuatIdentity(), Scale: a.scale}.Mul(m.place)
		if err = checkPose(place); err == nil {
			parts, err = l.appendParts(parts, &m.collider, place.Scale)
		}
		frame := shape.NewFrame(place.Position, place.Rotation.Normalize())
		for k := first; k < len(parts); k++ {
			parts[k].Frame = frame.Outer(&parts[k].Frame)
		}
	}
	if err != nil {
		return nil, err
	}
	if len(parts) == 0 {
		return nil, errNoParts
	}
	return shape.NewGeometry(parts), nil
}

func (l *library) appendParts(parts []shape.Part, c *Collider, scale fmath.Vec3) ([]shape.Part, error) {
	if count := len(parts) + len(c.Parts); count > mostParts {
		return nil, fmt.Errorf("its Collider has %d parts, and the most is %d", count, mostParts)
	}
	for i, s := range append([]Shape{c.Shape}, c.Parts...) {
		if s.Kind == CompoundShape {
			continue
		}
		part, err := l.buildPart(s, scale)
		if err != nil && i > 0 {
			return nil, fmt.Errorf("in Collider.Parts[%d], %w", i-1, err)
		} else if err != nil {
			return nil, fmt.Errorf("in Collider.Shape, %w", err)
		}
		parts = append(parts, part)
	}
	return parts, nil
}

// buildPrimitive is build for a lone box, sphere or capsule, in memory that is reused. It returns nil for an error.
func buildPrimitive(into *shape.Primitive, s Shape, scale fmath.Vec3) *shape.Geometry {
	if s.check(scale) != nil {
		return nil
	}
	s = s.scaled(scale)
	frame := shape.NewFrame(s.Position, s.Rotation.Normalize())
	switch s.Kind {
	case BoxShape:
		return into.Box(s.Size, frame)
	case SphereShape:
		return into.Capsule(s.Radius, 0, frame)
	}
	return into.Capsule(s.Radius, s.Height, frame)
}

func (l *library) buildPart(s Shape, scale fmath.Vec3) (part shape.Part, err error) {
	if err := s.check(scale); err != nil {
		return part, err
	}
	if s.Kind == HullShape || s.Kind == MeshShape {
		return l.buildFromPoints(s, scale)
	}
	s = s.scaled(scale)
	part.Frame = shape.NewFrame(s.Position, s.Rotation.Normalize())
	switch s.Kind {
	case BoxShape:
		part.Convex = shape.NewBox(s.Size)
	case SphereShape:
		part.Convex = shape.NewSphere(s.Radius)
	case CapsuleShape:
		part.Convex = shape.NewCapsule(s.Radius, s.Height)
	case CylinderShape:
		part.Convex = shape.NewCylinder(s.Radius, s.Height)
	case SurfaceShape:
		if l.surfaces[s.Name] == nil {
			return part, fmt.Errorf("no plugin has added a surface named %q", s.Name)
		}
		part.Source = l.surfaces[s.Name]
	default:
		err = fmt.Errorf("the Kind %d is unknown", s.Kind)
	}
	return part, err
}

func (l *library) buildFromPoints(s Shape, scale fmath.Vec3) (part shape.Part, err error) {
	points, indices, err := l.points(s, fmath.Mat4Compose(fmath.Vec3{}, fmath.QuatIdentity(), scale).Mul(fmath.Mat4Compose(s.Position, s.Rotation.Normalize(), fmath.V3(1, 1, 1))))
	if err != nil {
		return part, err
	}
	part.Frame = shape.NewFrame(fmath.Vec3{}, fmath.QuatIdentity())
	if s.Kind == HullShape {
		part.Convex, err = shape.NewHull(points)
		return part, err
	}
	triangles := make([][3]fmath.Vec3, len(indices)/3)
	for i, index := range indices {
		triangles[i/3][i%3] = points[index]
	}
	mesh := shape.NewMesh(triangles)
	if part.Source = mesh; mesh == nil {
		return part, errors.New("the mesh has no triangle with an area")
	}
	return part, nil
}

// soup gathers triangles from several lists.
type soup struct {
	points  []fmath.Vec3
	indices []uint32
}

// points returns the points and triangles of a shape and its model, moved by a matrix.
func (l *library) points(s Shape, matrix fmath.Mat4) ([]fmath.Vec3, []uint32, error) {
	var all soup
	if err := all.add(s.Points, s.Indices, matrix); err != nil || s.Model.ID == 0 {
		return all.points, all.indices, err
	}
	model, err := asset.Wait(l.assets, s.Model)
	if err != nil {
		return nil, nil, errNoModel // the asset server logs why, in words that differ from build to build
	}
	for _, part := range model.Parts {
		mesh, err := asset.Wait(l.assets, part.Mesh)
		if err != nil {
			return nil, nil, errNoModel
		}
		if mesh.Topology == asset.Triangles {
			if err := all.add(mesh.Positions, mesh.Indices, matrix.Mul(model.Nodes[part.Node].Matrix)); err != nil {
				return nil, nil, err
			}
		}
	}
	return all.points, all.indices, nil
}

var (
	errNoParts = errors.New("its Collider is a compound of no parts")
	errNoModel = errors.New("the Model cannot be loaded")
)

func (s *soup) add(points []fmath.Vec3, indices []uint32, matrix fmath.Mat4) error {
	first := len(s.points)
	if first+len(points) > mostPoints || len(s.indices)+len(indices) > 3*mostPoints {
		return fmt.Errorf("there are more than %d points or triangles", mostPoints)
	}
	if len(indices)%3 != 0 {
		return fmt.Errorf("there are %d Indices, which is not three for each triangle", len(indices))
	}
	for i, p := range points {
		if s.points = append(s.points, matrix.Point(p)); !within(s.points[first+i], mostSize) {
			return checkVector(fmt.Sprint("point ", i), s.points[first+i], mostSize)
		}
	}
	mirrored := matrix.Direction(fmath.Right()).Cross(matrix.Direction(fmath.Up())).Dot(matrix.Direction(fmath.Forward())) > 0
	for i, index := range indices {
		if int(index) >= len(points) {
			return fmt.Errorf("index %d is %d, and there are %d Points", i, index, len(points))
		}
		if s.indices = append(s.indices, uint32(first)+index); mirrored && i%3 == 2 {
			last := s.indices[len(s.indices)-2:]
			last[0], last[1] = last[1], last[0]
		}
	}
	return nil
}
