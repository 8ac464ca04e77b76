// Package swarmtest builds scenes for the tests and benchmarks of the GPU class.
package swarmtest

import (
	"rengine/engine/fmath"
	"rengine/internal/swarm"
	"rengine/internal/swarm/kernel"
)

// Full is the flags of a body that meets everything and reports everything.
const Full = kernel.HitsParts | kernel.HitsBodies | kernel.SendsEvents | kernel.SendsPose | kernel.SendsVelocity

// A Scene makes batches.
type Scene struct {
	swarm.Batch
	Parts []kernel.Part
	tiled int
}

// New returns a scene with gravity.
func New() *Scene { return &Scene{Batch: swarm.Batch{Gravity: fmath.V3(0, -9.81, 0)}} }

// Part returns a part with ordinary settings and no shape.
func (s *Scene) Part() kernel.Part {
	return kernel.Part{Friction: 0.5, Layer: 1, Mask: ^uint32(0), Key: swarm.PartKey(uint64(len(s.Parts))), Rotation: fmath.QuatIdentity()}
}

// Wall adds a static box.
func (s *Scene) Wall(center, half fmath.Vec3) *kernel.Part {
	part := s.Part()
	part.Kind, part.A, part.B = kernel.Box, center, half
	s.Parts = append(s.Parts, part)
	return &s.Parts[len(s.Parts)-1]
}

// Terrain adds a square of triangles round the origin.
func (s *Scene) Terrain(cells int, size float32, height func(x, z float32) float32) {
	corner := func(i, j int) fmath.Vec3 {
		x, z := float32(float32(i-cells/2)*size), float32(float32(j-cells/2)*size)
		return fmath.V3(x, height(x, z), z)
	}
	var triangles [][3]fmath.Vec3
	for i := range cells {
		for j := range cells {
			a, b, c, d := corner(i, j), corner(i, j+1), corner(i+1, j+1), corner(i+1, j)
			triangles = append(triangles, [3]fmath.Vec3{a, b, c}, [3]fmath.Vec3{a, c, d})
		}
	}
	s.Parts = swarm.AppendTriangles(s.Parts, s.Part(), triangles)
}

// Add creates a body in the next batch. The command may be changed until the next Add.
func (s *Scene) Add(position, half fmath.Vec3, mass float32, flags uint32) *kernel.Command {
	traits := swarm.Solid(half, mass, flags)
	s.Count(&traits)
	s.Commands = append(s.Commands, kernel.Command{
		Slot: uint32(s.Bodies), Generation: 1, Actions: swarm.Create, Traits: traits, Position: position, Rotation: fmath.QuatIdentity(),
	})
	s.Bodies++
	return &s.Commands[len(s.Commands)-1]
}

// Next returns the next tick's batch.
func (s *Scene) Next() *swarm.Batch {
	if s.Tick++; s.tiled != len(s.Parts) {
		s.Fixed, s.tiled = swarm.NewScenery(s.Parts), len(s.Parts)
	}
	batch := s.Batch
	s.Commands = nil
	return &batch
}

// Pile returns a pit with a bumpy floor, and spheres and boxes about to fall into it, in some layers.
// The walls are at the returned distance from the origin.
func Pile(bodies, layers int, flags uint32) (*Scene, float32) {
	s, random, side := New(), fmath.NewRand(7, "pile"), 1
	for side*side*layers < bodies {
		side++
	}
	const spacing = 0.7
	edge := float32(float32(side) * spacing / 2)
	s.Terrain(2*(side*7/40+2), 2, func(x, z float32) float32 { return float32(0.3 * fmath.Sin(x) * fmath.Cos(z)) })
	for _, out := range []fmath.Vec3{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}} {
		s.Wall(out.Scale(edge+0.5), fmath.V3(edge+1, 50, edge+1).Sub(out.Abs().Scale(edge+0.5)))
	}
	for i := range bodies {
		cell := fmath.V3(float32(i%side)+random.Range(0.4, 0.6), float32(i/side/side)+2, float32(i/side%side)+random.Range(0.4, 0.6))
		radius := random.Range(0.2, 0.28)
		half := fmath.V3(radius, radius, radius)
		if i%3 == 0 {
			half = fmath.V3(random.Range(0.12, 0.2), random.Range(0.12, 0.2), random.Range(0.12, 0.2))
		}
		c := s.Add(cell.Scale(spacing).Sub(fmath.V3(edge, 0, edge)), half, random.Range(30, 90), flags)
		if i%3 == 0 {
			c.Traits = swarm.Solid(half, 50, flags|kernel.IsBox)
			s.Count(&c.Traits)
		}
		c.Rotation, c.Traits.KeepSpin = fmath.QuatEuler(fmath.V3(random.Range(-3, 3), random.Range(-3, 3), 0)), 0.98
	}
	return s, edge
}
