// Package space is the editor's geometry: where entities are, its camera, its gizmos and the lines
// that it draws. It reads worlds and changes none.
package space

import (
	"math"
	"slices"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/internal/storage"
)

// The components that place an entity. A scene calls both by the first name.
const (
	TransformName     = "engine.Transform"
	ViewTransformName = "engine.ViewTransform"
)

// TransformOf names the component that places an entity.
func TransformOf(e ecs.Entity) string {
	if e.Presentation() {
		return ViewTransformName
	}
	return TransformName
}

func read(world *ecs.World, e ecs.Entity, component string) engine.Transform {
	if at := (*storage.World)(world).Lookup(component).Read(e); !at.Nil() {
		return *(*engine.Transform)(at.Unsafe())
	}
	return engine.At(fmath.Vec3{})
}

// InWorld returns where an entity is, from the transforms as they are now.
func InWorld(world *ecs.World, e ecs.Entity) engine.Transform {
	return frameOf(world, world.Parent(e), e.Presentation()).Mul(read(world, e, TransformOf(e)))
}

// frameOf returns the space that a parent gives its children. Presentation also follows the offset that is only drawn.
func frameOf(world *ecs.World, parent ecs.Entity, presentation bool) engine.Transform {
	if parent == 0 {
		return engine.At(fmath.Vec3{})
	}
	frame := InWorld(world, parent)
	if presentation && !parent.Presentation() {
		frame = frame.Mul(read(world, parent, ViewTransformName))
	}
	return frame
}

// Fields returns the fields of an entity's transform that must change for it to lie somewhere in the
// world, under a parent. They are rounded to what is worth keeping in a file.
func Fields(world *ecs.World, e, parent ecs.Entity, at engine.Transform) map[string]any {
	const still = 2e-5 // of a metre, a factor or a quaternion
	frame, now, fields := frameOf(world, parent, e.Presentation()), read(world, e, TransformOf(e)), map[string]any{}
	back := frame.Rotation.Inverse()
	if position := divide(back.Rotate(at.Position.Sub(frame.Position)), frame.Scale); position.Distance(now.Position) > still {
		fields["Position"] = tidy(position, 1e4)
	}
	if scale := divide(at.Scale, frame.Scale); scale.Distance(now.Scale) > still {
		fields["Scale"] = tidy(scale, 1e4)
	}
	if rotation := back.Mul(at.Rotation).Normalize(); apart(rotation, now.Rotation) > still {
		if fields["Rotation"] = rotation; apart(FromDegrees(ToDegrees(rotation)), rotation) < 5e-4 {
			fields["Rotation"] = FromDegrees(ToDegrees(rotation))
		}
	}
	return fields
}

// apart is about half the angle between two rotations, and precise for small ones.
func apart(a, b fmath.Quat) float32 {
	between := a.Inverse().Mul(b)
	return fmath.V3(between.X, between.Y, between.Z).Length()
}

// divide leaves an axis that a parent has flattened as it is.
func divide(v, by fmath.Vec3) fmath.Vec3 {
	over := func(a, b float32) float32 {
		if b == 0 {
			return a
		}
		return a / b
	}
	return fmath.V3(over(v.X, by.X), over(v.Y, by.Y), over(v.Z, by.Z))
}

func tidy(v fmath.Vec3, parts float64) fmath.Vec3 {
	round := func(x float32) float32 { return float32(math.Round(float64(x)*parts)/parts) + 0 } // + 0 clears a minus zero
	return fmath.V3(round(v.X), round(v.Y), round(v.Z))
}

// ToDegrees returns a rotation's pitch, yaw and roll, to a hundredth.
func ToDegrees(q fmath.Quat) fmath.Vec3 {
	angles := q.Euler()
	return tidy(fmath.V3(fmath.Degrees(angles.X), fmath.Degrees(angles.Y), fmath.Degrees(angles.Z)), 100)
}

// FromDegrees gives the very bits that a scene reads for the same numbers.
func FromDegrees(angles fmath.Vec3) fmath.Quat {
	return fmath.QuatEuler(fmath.V3(fmath.Radians(angles.X), fmath.Radians(angles.Y), fmath.Radians(angles.Z)))
}

// Roots returns the living entities that lie under no other of them, in the order given.
func Roots(world *ecs.World, entities []ecs.Entity) []ecs.Entity {
	chosen := make(map[ecs.Entity]bool, len(entities))
	for _, e := range entities {
		chosen[e] = true
	}
	return slices.DeleteFunc(slices.Clone(entities), func(e ecs.Entity) bool {
		for above := world.Parent(e); above != 0; above = world.Parent(above) {
			if chosen[above] {
				return true
			}
		}
		return !world.EntityExists(e)
	})
}

// Family returns entities and all their descendants, parents first.
func Family(world *ecs.World, roots ...ecs.Entity) []ecs.Entity {
	family, core := slices.Clone(roots), (*storage.World)(world)
	for i := 0; i < len(family); i++ {
		for side := range storage.Side(2) {
			if core.HasHierarchy(side) {
				family = append(family, core.Children(family[i], side)...)
			}
		}
	}
	return family
}
