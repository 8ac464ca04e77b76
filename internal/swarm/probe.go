package swarm

import (
	"fmt"

	"rengine/engine/fmath"
	"rengine/internal/swarm/kernel"
)

// A probe is some ticks with the digest that the twin gives after them.
type probe struct {
	first  Batch
	ticks  int
	digest uint64
}

func (p *probe) play(run func(*Batch, *Result) error) (uint64, error) {
	var result Result
	batch := p.first
	for range p.ticks {
		if err := run(&batch, &result); err != nil {
			return 0, err
		}
		batch.Start, batch.Commands = nil, nil
	}
	return result.Digest, nil
}

func (p *probe) onTwin() *probe {
	var twin Twin
	p.digest, _ = p.play(func(batch *Batch, result *Result) error {
		twin.Run(batch, result, nil)
		return nil
	})
	return p
}

// scatter returns a batch that creates spheres and boxes within some distance of the origin.
func scatter(count int, distance float32, flags uint32) Batch {
	random := fmath.NewRand(1, "probe")
	vector := func(size float32) fmath.Vec3 {
		return fmath.V3(random.Range(-size, size), random.Range(-size, size), random.Range(-size, size))
	}
	batch := Batch{Bodies: count, Start: &State{}}
	for i := range uint32(count) {
		traits := Solid(fmath.V3(0.3, 0.3, 0.3), random.Range(1, 9), flags|i%2*kernel.IsBox)
		traits.Restitution, traits.Layer = 0.2, ^uint32(0)
		batch.Count(&traits)
		batch.Commands = append(batch.Commands, kernel.Command{
			Slot: i, Generation: 1, Actions: Create, Traits: traits,
			Position: vector(distance), Rotation: fmath.QuatEuler(vector(3)), Velocity: vector(float32(i % 3 * 3)), Spin: vector(3),
		})
	}
	return batch
}

// deviceProbe has every kind of contact.
func deviceProbe() *probe {
	batch := scatter(96, 1.5, kernel.HitsParts|kernel.HitsBodies)
	like := kernel.Part{Friction: 0.5, Layer: 1, Mask: 1, Key: PartKey(0)}
	box, capsule := like, like
	box.Kind, box.A, box.B, box.Rotation, box.Key = kernel.Box, fmath.V3(2, 0, 0), fmath.V3(0.5, 3, 3), fmath.QuatIdentity(), PartKey(1)
	capsule.A, capsule.B, capsule.Radius, capsule.Key = fmath.V3(-1, -2, 0), fmath.V3(-1, 2, 1), 0.3, PartKey(2)
	floor := [][3]fmath.Vec3{{fmath.V3(-2, -1.5, -2), fmath.V3(-1, -1.4, 2), fmath.V3(2, -1.5, 0)}}
	batch.Fixed, batch.Gravity = NewScenery(AppendTriangles([]kernel.Part{box}, like, floor)), fmath.V3(0, -10, 0)
	batch.Moving.Parts = []kernel.Part{capsule}
	new(Builder).Build(&batch.Moving)
	return (&probe{first: batch, ticks: 8}).onTwin()
}

// shaderProbe shows a project's shader bodies all over a level.
func shaderProbe(shader Shader, tick uint64) *probe {
	batch := scatter(256, 20, kernel.SendsEvents)
	shader.Layers, shader.Bit = 1, 0
	far := fmath.V3(kernel.MaxDistance, kernel.MaxDistance, kernel.MaxDistance)
	batch.Tick, batch.Shaders = tick, []Shader{shader}
	batch.Conditions = []kernel.Condition{{Min: far.Neg(), Max: far, Layers: 1, Needs: kernel.NeedsShader, MaxSpeed: 2 * kernel.MaxSpeed}}
	return (&probe{first: batch, ticks: 1}).onTwin()
}

// check fails with the complaint, if there is one, unless the device agrees with the twin.
func (p *probe) check(device Device, complaint string) error {
	digest, err := p.play(device.Run)
	if err == nil && digest != p.digest && complaint != "" {
		return fmt.Errorf("%s on %s", complaint, device.Name())
	}
	return err
}
