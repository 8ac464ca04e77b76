package physics

import (
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/internal/swarm/kernel"
)

// GPUCondition is a test that the solver makes of every GPU body at every tick. Put one on any
// entity, and a GPUEvent is sent each time it begins to hold for a body. It holds when all of its
// parts do, so the zero value holds at once. At most 32 exist at a time.
//
// The methods build one: GPUCondition{}.Below(0).FasterThan(5).
type GPUCondition struct {
	// Region must hold the body's centre, if Bounded is set.
	Region  fmath.AABB
	Bounded bool
	// Sleeping needs the body to be asleep.
	Sleeping bool
	// MinSpeed and MaxSpeed are in metres a second. A MaxSpeed of zero is no limit.
	MinSpeed, MaxSpeed float32
	// Layers are those of the bodies to test; zero is all.
	Layers uint32
	// TouchingLayers, unless zero, needs the body to be pushed by a collider on one of them.
	TouchingLayers uint32
	// Shader, if there is one, is a .comp file whose function `condition` must return true. See AddGPUConditionTwin.
	Shader asset.Handle[asset.Shader]
	Params fmath.Vec4
}

func everywhere() fmath.AABB {
	far := fmath.V3(kernel.MaxDistance, kernel.MaxDistance, kernel.MaxDistance)
	return fmath.AABB{Min: far.Neg(), Max: far}
}

func (c GPUCondition) region() fmath.AABB {
	if c.Bounded {
		return c.Region
	}
	return everywhere()
}

// Inside adds that the body's centre is in a box.
func (c GPUCondition) Inside(box fmath.AABB) GPUCondition {
	region := c.region()
	c.Region, c.Bounded = fmath.AABB{Min: region.Min.Max(box.Min), Max: region.Max.Min(box.Max)}, true
	return c
}

// Below adds that the body's centre is no higher than y.
func (c GPUCondition) Below(y float32) GPUCondition {
	box := everywhere()
	box.Max.Y = y
	return c.Inside(box)
}

// Above adds that the body's centre is no lower than y.
func (c GPUCondition) Above(y float32) GPUCondition {
	box := everywhere()
	box.Min.Y = y
	return c.Inside(box)
}

// FasterThan sets MinSpeed.
func (c GPUCondition) FasterThan(speed float32) GPUCondition {
	c.MinSpeed = speed
	return c
}

// SlowerThan sets MaxSpeed.
func (c GPUCondition) SlowerThan(speed float32) GPUCondition {
	c.MaxSpeed = speed
	return c
}

// Asleep adds that the body has come to rest.
func (c GPUCondition) Asleep() GPUCondition {
	c.Sleeping = true
	return c
}

// Touching sets TouchingLayers.
func (c GPUCondition) Touching(layers uint32) GPUCondition {
	c.TouchingLayers = layers
	return c
}

// OnLayers sets Layers.
func (c GPUCondition) OnLayers(layers uint32) GPUCondition {
	c.Layers = layers
	return c
}

// Passes adds a shader, by its path in the project, and the values that it is given.
func (c GPUCondition) Passes(shader string, params fmath.Vec4) GPUCondition {
	c.Shader, c.Params = asset.Named[asset.Shader](shader), params
	return c
}

func allIfNone(layers uint32) uint32 {
	if layers == 0 {
		return ^uint32(0)
	}
	return layers
}

func (c *GPUCondition) compiled() kernel.Condition {
	// A driver may take a subnormal bound for zero, so none is left that small.
	clean := func(v fmath.Vec3) fmath.Vec3 { return fmath.V3(notTiny(v.X), notTiny(v.Y), notTiny(v.Z)) }
	region := c.region()
	test := kernel.Condition{
		Min: clean(region.Min), Max: clean(region.Max), Layers: allIfNone(c.Layers), Touching: c.TouchingLayers,
		MinSpeed: c.MinSpeed, MaxSpeed: c.MaxSpeed,
	}
	if c.MaxSpeed == 0 {
		test.MaxSpeed = 2 * kernel.MaxSpeed
	}
	if c.Sleeping {
		test.Needs |= kernel.NeedsSleep
	}
	if c.Shader.ID != 0 {
		test.Needs |= kernel.NeedsShader
	}
	return test
}

func notTiny(x float32) float32 {
	if fmath.Abs(x) < 1e-12 {
		return 0
	}
	return x
}
