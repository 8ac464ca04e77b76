package game

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
	"rengine/plugins/render"
)

const levels = 6 // try 15, and press R

func build(_ *engine.Tick, commands *engine.Commands) {
	stackPyramid(commands, fmath.V3(0, 0, -5.5))
	hangBall(commands, fmath.V3(-3.5, 6.5, 0))
}

func stackPyramid(commands *engine.Commands, center fmath.Vec3) {
	const side = 0.8
	size := fmath.V3(side, side, side)
	for level := range levels {
		across := levels - level
		color := fmath.Hex(0xff6b4a).Lerp(fmath.Hex(0xffd84a), float32(level)/levels)
		for i := range across * across {
			place := fmath.V3(float32(i%across)-float32(across-1)/2, 0, float32(i/across)-float32(across-1)/2).Scale(side + 0.05)
			place.Y = side * (float32(level) + 0.5)
			commands.Spawn(Block{}, Loose{}, engine.At(center.Add(place)),
				reporting(physics.Box(size)), physics.Body{Mass: 10}, render.Shape{Size: size, Color: color})
		}
	}
}

// hangBall joins each link to the one before it, and the first to the world.
func hangBall(commands *engine.Commands, hook fmath.Vec3) {
	const links, length, radius = 8, 0.6, 0.7
	steel := fmath.Hex(0xc8d0dc)
	var above engine.Entity
	for i := range links {
		above = commands.Spawn(Loose{}, engine.At(hook.Sub(fmath.V3(0, length*(float32(i)+0.5), 0))),
			physics.Capsule(0.08, length), physics.Body{Mass: 10},
			physics.Joint{Kind: physics.BallJoint, Base: above, Anchor: fmath.V3(0, length/2, 0)},
			render.Shape{Kind: render.CapsuleShape, Size: fmath.V3(0.16, length/2, 0.16), Color: steel})
	}
	commands.Spawn(Loose{}, engine.At(hook.Sub(fmath.V3(0, length*links+radius, 0))),
		physics.Sphere(radius), physics.Body{Mass: 100, Velocity: fmath.V3(2, 0, 0)},
		physics.Joint{Kind: physics.BallJoint, Base: above, Anchor: fmath.V3(0, radius, 0)},
		render.Shape{Kind: render.SphereShape, Size: fmath.V3(2, 2, 2).Scale(radius), Color: steel, Metallic: 1, Roughness: 0.3})
}
