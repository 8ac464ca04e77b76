package terrain

import (
	"fmt"
	"math"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/terrain/internal/support"
)

// Debug is the presentation resource that draws the terrain's workings over the game.
type Debug struct {
	// Support marks each overhang, from green where it has strength to spare to red where it has none,
	// or magenta if it is about to fall. It also shows the Stats.
	Support bool
	// Center and Radius limit the marks to a part of the map. With no Radius they cover all of it.
	Center fmath.Vec3
	Radius float32 `rengine:"min=0"`
}

// supportView keeps its lines until the volume or the place changes.
type supportView struct {
	solver support.Solver
	hash   uint64
	shape  Shape
	lines  []engine.DebugLine
}

//rengine:allow frame it is presentation
//rengine:allow state it is presentation
func (v *supportView) draw(f *engine.Frame, debug Debug, volume Volume, stats Stats) {
	s, shape := volume.simulation(), Sphere(fmath.Vec3{}, farthest)
	if debug.Radius > 0 {
		shape = Sphere(debug.Center, min(debug.Radius, farthest))
	}
	if s.grid == nil || shape.check() != nil {
		return
	}
	if v.hash != s.grid.Hash() || v.shape != shape {
		v.hash, v.shape, v.lines = s.grid.Hash(), shape, v.lines[:0]
		box := s.around(shape)
		box.Min.Y, box.Max.Y = 0, s.grid.Size.Y
		hanging, _, _ := v.solver.Check(s.grid, &s.rules, box, math.MaxInt)
		for _, run := range hanging {
			v.lines = append(v.lines, s.supportLine(run))
		}
	}
	for _, line := range v.lines {
		f.Line(line.From, line.To, line.Color)
	}
	f.Text(fmt.Sprintf("terrain: %d overhangs, %d pieces, %d rubble; waiting: %d commands, %d checks, %d voxels",
		len(v.lines), stats.Pieces, stats.Rubble, stats.Commands, stats.Checks, stats.Voxels))
}

// supportLine runs through an overhang, and stands out above and below it.
func (l *land) supportLine(run support.Hanging) engine.DebugLine {
	const plenty = 10 // more runs like it that it could bear
	share := fmath.Clamp(float32(run.Spare)/float32(plenty*run.Weight), 0, 1)
	color := fmath.HSV(share/3, 1, 1)
	if run.Spare < 0 {
		color = fmath.RGB(1, 0, 1)
	}
	x, z := float32(run.X)+0.5, float32(run.Z)+0.5
	return engine.DebugLine{
		From: l.toWorld(fmath.V3(x, float32(run.Bottom)-1, z)), To: l.toWorld(fmath.V3(x, float32(run.Top)+1.2, z)),
		Color: color,
	}
}
