package physics_test

import (
	"slices"
	"testing"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
)

// A polytope is a shape as corners, and a radius around their hull. It knows nothing of the plugin.
type polytope struct {
	corners []fmath.Vec3
	radius  float32
}

func boxCorners(half fmath.Vec3) (corners []fmath.Vec3) {
	for i := range 8 {
		corners = append(corners, half.Mul(v3(float32(i&1*2-1), float32(i&2-1), float32(i&4/2-1))))
	}
	return corners
}

// randomShape returns a collider of each convex kind in turn, or a compound, and its convex pieces.
func randomShape(r *fmath.Rand, kind int) (physics.Collider, []polytope) {
	half := v3(r.Range(0.2, 1), r.Range(0.2, 1), r.Range(0.2, 1))
	var corners []fmath.Vec3
	switch kind % 6 {
	case 0:
		return physics.Sphere(half.X), []polytope{{[]fmath.Vec3{{}}, half.X}}
	case 1:
		return physics.Capsule(half.X, 2*(half.X+half.Y)), []polytope{{[]fmath.Vec3{{Y: half.Y}, {Y: -half.Y}}, half.X}}
	case 2:
		return physics.Box(half.Scale(2)), []polytope{{boxCorners(half), 0}}
	case 3:
		for i := range 48 {
			sin, cos := fmath.SinCos(float32(i/2) * fmath.Tau / 24)
			corners = append(corners, v3(sin*half.X, half.Y*float32(i%2*2-1), cos*half.X))
		}
		return physics.Cylinder(half.X, 2*half.Y), []polytope{{corners, 0}}
	case 4:
		for range 12 {
			corners = append(corners, randomPoint(r, 1))
		}
		return physics.Hull(corners...), []polytope{{corners, 0}}
	}
	return physics.Compound(physics.Box(half.Scale(2)), physics.Sphere(0.4).Moved(v3(1, 0, 0))), []polytope{{boxCorners(half), 0}, {[]fmath.Vec3{{X: 1}}, 0.4}}
}

func placed(pieces []polytope, at engine.Transform) (moved []polytope) {
	for _, p := range pieces {
		corners := slices.Clone(p.corners)
		for i := range corners {
			corners[i] = at.Point(corners[i])
		}
		moved = append(moved, polytope{corners, p.radius})
	}
	return moved
}

func (p polytope) support(direction fmath.Vec3) fmath.Vec3 {
	best := p.corners[0]
	for _, corner := range p.corners {
		if corner.Dot(direction) > best.Dot(direction) {
			best = corner
		}
	}
	return best
}

// apart bounds the distance of two shapes from both sides, by Gilbert's line searches. A plane
// between them proves the lower bound, and a point in each the upper.
func apart(as, bs []polytope) (least, most float32) {
	least, most = fmath.MaxFloat, fmath.MaxFloat
	for _, a := range as {
		for _, b := range bs {
			gap, low := a.corners[0].Sub(b.corners[0]), float32(0)
			for i := 0; i < 3000 && gap.Length()-low > min(2e-3, low+1e-6) && low < a.radius+b.radius+0.1; i++ {
				far := a.support(gap.Neg()).Sub(b.support(gap))
				step := far.Sub(gap)
				low = max(low, far.Dot(gap.Normalize()))
				gap = gap.Add(step.Scale(fmath.Clamp(-gap.Dot(step)/max(step.LengthSquared(), 1e-12), 0, 1)))
			}
			least, most = min(least, low-a.radius-b.radius), min(most, gap.Length()-a.radius-b.radius)
		}
	}
	return least, most
}

func TestEveryPairOfShapesAgreesWithBruteForce(t *testing.T) {
	s, r := newStage(t), fmath.NewRand(4, "brute")
	pose := func() engine.Transform {
		return engine.Transform{Position: randomPoint(&r, 5), Rotation: fmath.QuatEuler(randomPoint(&r, 3)), Scale: v3(1, 1, 1)}
	}
	var entities []engine.Entity
	var level [][]polytope
	for i := range 36 {
		collider, pieces := randomShape(&r, i)
		e, at := s.fixed(collider, fmath.Vec3{}), pose()
		set(s, e, at)
		entities, level = append(entities, e), append(level, placed(pieces, at))
	}
	s.step(1)
	var overlaps, hits int
	for i := range 240 {
		collider, pieces := randomShape(&r, i)
		at, direction := pose(), randomPoint(&r, 1).Normalize()
		found := s.space().Overlap(collider, at, physics.Filter{})
		for k, e := range entities {
			if least, most := apart(placed(pieces, at), level[k]); slices.Contains(found, e) && least > 1e-3 || !slices.Contains(found, e) && most < 1e-5 {
				t.Errorf("shape %d is from %v to %v from shape %d, and overlaps %v", i, least, most, k, found)
			}
		}
		if overlaps += len(found); len(found) > 0 {
			continue
		}
		// The space that a cast sweeps is the hull of its two ends, and must be clear. At its end it must touch.
		hit, struck := s.space().ShapeCast(collider, at, direction, 6, physics.Filter{})
		if !struck {
			hit.Distance = 6
		}
		start := placed(pieces, at)
		at.Position = at.Position.Add(direction.Scale(hit.Distance))
		end, swept := placed(pieces, at), placed(pieces, at)
		for k := range swept {
			swept[k].corners = append(swept[k].corners, start[k].corners...)
		}
		for k, e := range entities {
			if _, most := apart(swept, level[k]); most < 1e-5 {
				t.Errorf("shape %d passed through shape %d", i, k)
			}
			if least, _ := apart(end, level[k]); e == hit.Entity && least > 2e-3 {
				t.Errorf("shape %d stopped %v short of shape %d", i, least, k)
			}
		}
		if struck {
			hits++
		}
	}
	if overlaps < 100 || hits < 30 {
		t.Errorf("only %d overlaps and %d hits", overlaps, hits)
	}
}
