package nav

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/nav/internal/mesh"
)

// Debug is the presentation resource that chooses what navigation draws over the game.
type Debug struct {
	// Ground outlines walkable ground in cyan, or orange where it is dear. Drops are magenta, and tiles that wait to be rebuilt red.
	Ground bool
	// Paths are white, yellow while they wait for a search, and red if they end short of the goal or are stuck.
	Paths bool
	// Flow draws arrows towards the goal that most agents have: yellow near it, through red, to violet far away.
	Flow bool
	// Profile chooses the ground for Ground and Flow. If it is not in use, the first that is stands in.
	Profile Profile
}

// debugView keeps the last flow field that it drew.
type debugView struct {
	flow  Flow
	goal  fmath.Vec3
	frame *engine.Frame
	lines int
}

const mostDebugLines = 200_000

func (v *debugView) line(from, to fmath.Vec3, color fmath.Color) {
	const lift = 0.15 // clear of the ground, which lies up to that far from a cell's floor
	if v.lines++; v.lines <= mostDebugLines {
		from.Y, to.Y = from.Y+lift, to.Y+lift
		v.frame.Line(from, to, color)
	}
}

func (v *debugView) draw(f *engine.Frame, debug Debug, m Map, agents engine.Query[drawnAgent]) {
	if !debug.Ground && !debug.Paths && !debug.Flow || m.link.To == nil || len(m.simulation().layers) == 0 {
		*v = debugView{}
		return
	}
	s := m.simulation()
	l := m.layer(debug.Profile)
	if v.frame, v.lines = f, 0; l == nil {
		l = s.layers[0]
	}
	if debug.Paths {
		for _, agent := range agents.All() {
			v.drawPath(agent)
		}
	}
	if debug.Flow {
		v.drawFlow(l, commonGoal(agents))
	}
	if debug.Ground {
		for _, key := range l.mesh.Keys() {
			tile := l.mesh.Tile(key)
			for i := range tile.Rects {
				v.drawRect(&tile.Rects[i], s.dirty[key])
			}
		}
	}
	f.Budget("nav debug lines", v.lines, mostDebugLines)
}

type drawnAgent struct {
	Agent     Agent
	Transform engine.Transform
}

func (v *debugView) drawPath(row drawnAgent) {
	color := fmath.Hex(0xffffff)
	switch row.Agent.Status {
	case Planning:
		color = fmath.Hex(0xffe040)
	case Unreachable, Stuck:
		color = fmath.Hex(0xff4040)
	}
	from := row.Transform.Position.Sub(fmath.V3(0, row.Agent.Lift, 0))
	for _, to := range row.Agent.Path {
		v.line(from, to.Position, color)
		from = to.Position
	}
}

func (v *debugView) drawRect(r *mesh.Rect, stale bool) {
	wall, seam := fmath.Hex(0x30f0ff), fmath.Hex(0x207888)
	if stale {
		wall, seam = fmath.Hex(0xff4040), fmath.Hex(0x902828)
	} else if r.Cost > 1 {
		wall, seam = fmath.Hex(0xffa030), fmath.Hex(0xc07018)
	}
	r.Outline(func(from, to fmath.Vec2, open bool) {
		color := wall
		if open {
			color = seam
		}
		// In strides of a metre or two, so that it follows the ground.
		strides := fmath.ToInt(from.Distance(to)/1.5) + 1
		for i := range strides {
			v.line(r.On(from.Lerp(to, float32(i)/float32(strides))), r.On(from.Lerp(to, float32(i+1)/float32(strides))), color)
		}
	})
	for _, link := range r.Links {
		if across := fmath.Lerp(link.Low, link.High, 0.5); link.Passage == mesh.Drop {
			v.line(r.On(link.Side.Point(link.At, across)), link.To.On(link.Side.Point(link.Far, across)), fmath.Hex(0xff50ff))
		}
	}
}

// commonGoal returns the goal that most agents have, or nil.
func commonGoal(agents engine.Query[drawnAgent]) (goal *fmath.Vec3) {
	counts, most := map[fmath.Vec3]int{}, 0
	for _, row := range agents.All() {
		if own := row.Agent.Goal; row.Agent.Going && within(own, mostDistance) {
			if counts[own]++; counts[own] > most {
				goal, most = &own, counts[own]
			}
		}
	}
	return goal
}

func (v *debugView) drawFlow(l *layer, goal *fmath.Vec3) {
	if goal == nil {
		return
	}
	if v.flow.layer != l || v.flow.version != l.version || v.goal != *goal {
		v.flow, v.goal = l.flow(*goal), *goal
	}
	if v.flow.layer == nil {
		return
	}
	const spacing = 2
	for _, key := range l.mesh.Keys() {
		rects := l.mesh.Tile(key).Rects
		for i := range rects {
			r := &rects[i]
			for z := float32(fmath.Ceil(float32(r.Min.Y/spacing)) * spacing); z < r.Max.Y; z += spacing {
				for x := float32(fmath.Ceil(float32(r.Min.X/spacing)) * spacing); x < r.Max.X; x += spacing {
					v.drawArrow(mesh.Spot{Rect: r, Point: r.On(fmath.V2(x, z))})
				}
			}
		}
	}
}

func (v *debugView) drawArrow(spot mesh.Spot) {
	direction, cost, ok := v.flow.at(spot)
	if !ok {
		return
	}
	color := fmath.HSV(0.15-float32(0.5*cost)/(cost+50), 0.9, 1)
	tip, barb := spot.Point.Add(direction.Scale(0.6)), fmath.V3(direction.Z, 0, -direction.X).Scale(0.25)
	v.line(spot.Point.Sub(direction.Scale(0.6)), tip, color)
	v.line(tip, spot.Point.Add(direction.Scale(0.15)).Add(barb), color)
	v.line(tip, spot.Point.Add(direction.Scale(0.15)).Sub(barb), color)
}
