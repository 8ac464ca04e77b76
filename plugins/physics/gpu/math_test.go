package gpu

import (
	"math"
	"testing"

	"rengine/engine/fmath"
	"rengine/internal/glsl"
	"rengine/internal/swarm"
	"rengine/internal/swarm/kernel"
	"rengine/internal/swarm/swarmtest"
	"rengine/internal/testenv"
)

// The shader returns the digits of each result. A mass of one tick's length turns them into a velocity unchanged.
const mathShader = `
float digits(float x) { return uintBitsToFloat(floatBitsToUint(x) & 0x80ffffffu | 0x3f000000u); }
vec3 force(Body body, vec4 params) {
	vec3 p = body.position;
	return vec3(digits(Divide(p.x, p.y)), digits(Sqrt(abs(p.z))), digits(p.x * p.y + p.z));
}`

func sameArithmetic(t *testing.T, solver swarm.Device) {
	testenv.Program(t, "glslangValidator")
	code, err := glsl.Compute("math.comp", []byte(mathShader))
	if err != nil {
		t.Fatal(err)
	}
	random := fmath.NewRand(1, "math")
	number := func() float32 {
		mantissa := [...]uint32{uint32(random.Uint64()), uint32(random.Uint64()), uint32(random.IntN(4)), ^uint32(random.IntN(4))}[random.IntN(4)]
		return math.Float32frombits(mantissa&0x7fffff | uint32(100+random.IntN(42))<<23 | uint32(random.IntN(2))<<31)
	}
	digits := func(x float32) float32 { return math.Float32frombits(math.Float32bits(x)&0x80ffffff | 0x3f000000) }
	scene := &swarmtest.Scene{}
	for range 30000 {
		scene.Add(fmath.V3(number(), number(), number()), fmath.V3(1, 1, 1), 1, kernel.SendsVelocity).Traits.InverseMass = 1 / float32(kernel.TickTime)
	}
	scene.Shaders = []swarm.Shader{{Code: code, IsForce: true, Layers: 1}}
	batch := scene.Next()
	batch.Start = &swarm.State{}
	var result swarm.Result
	if err := solver.Run(batch, &result); err != nil || len(result.Reports) != batch.Bodies {
		t.Fatal(err, len(result.Reports))
	}
	for i, report := range result.Reports {
		p := batch.Commands[i].Position
		if want := fmath.V3(digits(p.X/p.Y), digits(fmath.Sqrt(fmath.Abs(p.Z))), digits(float32(p.X*p.Y)+p.Z)); report.Velocity != want {
			t.Fatalf("for %v: got %v, want %v", p, report.Velocity, want)
		}
	}
}
