package nav

import (
	"cmp"
	"fmt"

	"rengine/engine/fmath"
	"rengine/plugins/nav/internal/mesh"
)

// Profile is all about an agent that decides where it can walk. Ground is derived for each profile in use,
// of which there may be eight, so share a few among your agents. A field of zero counts as its default.
type Profile struct {
	// Radius is how far it keeps from walls, edges and others. For walls and edges it is rounded to whole cells.
	Radius float32 `rengine:"default=0.5,min=0"`
	Height float32 `rengine:"default=2,min=0"`
	// Step is the tallest step that it walks up or down. It is at most half of Height.
	Step float32 `rengine:"default=0.6,min=0"`
	// Slope is the steepest ground that it walks on, in radians. The default is 46 degrees.
	Slope float32 `rengine:"default=0.8,min=0,max=1.5"`
	// Drop is the furthest that it jumps down by choice. The default is not at all.
	Drop float32 `rengine:"min=0"`
}

const (
	mostProfiles    = 8
	mostRadiusCells = 16
	mostHeight      = 100
)

func (p Profile) radius() float32 { return cmp.Or(p.Radius, 0.5) }

func (p Profile) check(cell float32) error {
	return checkRanges(
		limit{"Profile.Radius", p.Radius, 0, float32(mostRadiusCells * cell)}, limit{"Profile.Height", p.Height, 0, mostHeight},
		limit{"Profile.Step", p.Step, 0, mostHeight}, limit{"Profile.Slope", p.Slope, 0, 1.5}, limit{"Profile.Drop", p.Drop, 0, mostDistance})
}

// shape is for a profile that passes check.
func (p Profile) shape(g *grid) mesh.Shape {
	const tolerance = 1.0 / 256 // so that a step of exactly the limit, less rounding, is within it
	height := cmp.Or(p.Height, 2)
	shape := mesh.Shape{
		Cell: g.cell, Baseline: g.baseline, Rise: fmath.Tan(cmp.Or(p.Slope, 0.8)),
		Height: max(height-tolerance, tolerance), Step: min(cmp.Or(p.Step, 0.6), float32(height*0.5)) + tolerance,
		Radius: int32(max(fmath.ToInt(fmath.Ceil(p.radius()/g.cell-0.25)), 1)),
	}
	if p.Drop > shape.Step {
		shape.Drop = p.Drop + tolerance
	}
	return shape
}

// limit is a field's value, and the range that it must be in.
type limit struct {
	field            string
	value, low, high float32
}

func checkRanges(limits ...limit) error {
	for _, l := range limits {
		if !(l.value >= l.low && l.value <= l.high) {
			return fmt.Errorf("%s is %v, and must be from %v to %v", l.field, l.value, l.low, l.high)
		}
	}
	return nil
}
