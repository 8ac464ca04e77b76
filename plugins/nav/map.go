package nav

import (
	"math"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/nav/internal/mesh"
	"rengine/plugins/nav/internal/route"
)

// Map is the resource through which systems ask about walkable ground, as the last Step left it.
// Taken by value it is a read, so any number of systems can ask at once, presentation included.
//
// It knows the profiles that agents or Settings.Profiles have, from the first tick on.
// A query with another profile, or with NaN, finds nothing. Queries are in no budget.
type Map struct {
	// WaitingTiles are out of date, and WaitingAgents want a search. A budget put both off to a later tick.
	WaitingTiles, WaitingAgents int
	link                        engine.Link
}

func (m Map) simulation() *simulation {
	found, ok := m.link.To.(*simulation)
	if !ok {
		panic("nav: this Map is not the app's; take it as a parameter")
	}
	return found
}

// layer returns nil unless the profile is ready and all the points can be used.
func (m Map) layer(profile Profile, points ...fmath.Vec3) *layer {
	s := m.simulation()
	for _, p := range points {
		if !within(p, mostDistance) {
			return nil
		}
	}
	if len(s.layers) == 0 || profile.check(s.grid.cell) != nil {
		return nil
	}
	if l := s.find(profile.shape(&s.grid)); l != nil && l.missing == 0 {
		return l
	}
	return nil
}

// Ready reports whether the ground of a profile has been derived.
func (m Map) Ready(profile Profile) bool { return m.layer(profile) != nil }

// Nearest returns the walkable point nearest to p, within a distance of up to 256 m. It may be cut off from others.
func (m Map) Nearest(profile Profile, p fmath.Vec3, distance float32) (fmath.Vec3, bool) {
	l := m.layer(profile, p)
	if l == nil || !(distance >= 0) {
		return fmath.Vec3{}, false
	}
	spot := l.mesh.Nearest(p, min(distance, 256))
	return spot.Point, spot.Rect != nil
}

// Straight reports whether an agent could walk from one point to another in a straight line.
func (m Map) Straight(profile Profile, from, to fmath.Vec3) bool {
	l := m.layer(profile, from, to)
	return l != nil && l.connects(from, Waypoint{Position: to})
}

// Path is a way over walkable ground.
type Path struct {
	// Waypoints run from the start to the reachable point nearest to the goal. There are none if the start is not near walkable ground.
	Waypoints []Waypoint
	Length    float32
	// Reached says that it ends at the goal, or as near as an agent's radius allows.
	Reached bool
}

// startDistance is how far from walkable ground a Path or a Flow may start, in metres.
const startDistance = 4

// Path finds the way that an agent would take.
func (m Map) Path(profile Profile, from, goal fmath.Vec3) (path Path) {
	l := m.layer(profile, from, goal)
	if l == nil {
		return path
	}
	start := l.mesh.Nearest(from, startDistance)
	if start.Rect == nil {
		return path
	}
	planner, _ := m.simulation().planners.Get().(*route.Planner)
	if planner == nil {
		planner = new(route.Planner)
	}
	defer m.simulation().planners.Put(planner)
	planner.Mesh = l.mesh
	planner.Start(route.Request{From: start.Point, Goal: goal})
	planner.Run(math.MaxInt)

	end := start.Point
	path.Waypoints = append(make([]Waypoint, 0, len(planner.Path)+1), Waypoint{Position: end})
	for _, corner := range planner.Path {
		path.Waypoints, path.Length = append(path.Waypoints, Waypoint{corner.Point, corner.Off}), path.Length+end.Distance(corner.Point)
		end = corner.Point
	}
	path.Reached = reaches(l.mesh, end, goal, 0)
	return path
}

// Flow is the way to one goal from everywhere. It is no state: use it in the system that made it.
// Agents need none, since those that have one Goal share a field by themselves.
type Flow struct {
	layer   *layer
	version int
	field   *route.Tree
}

// Flow works out a whole flow field, which costs as much as some tens of long paths.
func (m Map) Flow(profile Profile, goal fmath.Vec3) Flow {
	l := m.layer(profile, goal)
	if l == nil {
		return Flow{}
	}
	return l.flow(goal)
}

func (l *layer) flow(goal fmath.Vec3) Flow {
	end := l.mesh.Nearest(goal, startDistance)
	if end.Rect == nil {
		return Flow{}
	}
	field := new(route.Tree)
	for field.StartField(l.mesh, end); field.Grow(); {
	}
	return Flow{l, l.version, field}
}

// At returns the level direction to go from a point, and about what the rest of the way costs, in metres of plain ground.
// It returns false if no way leads from there, or if the ground has changed since the field was made.
func (f Flow) At(p fmath.Vec3) (direction fmath.Vec3, cost float32, ok bool) {
	if f.layer == nil || f.layer.version != f.version || !within(p, mostDistance) {
		return direction, 0, false
	}
	return f.at(f.layer.mesh.Nearest(p, startDistance))
}

func (f Flow) at(spot mesh.Spot) (direction fmath.Vec3, cost float32, ok bool) {
	if spot.Rect == nil || !f.field.Has(spot.Rect) {
		return direction, 0, false
	}
	level, cost := f.field.Flow(spot.Rect, spot.Point.XZ())
	return fmath.V3(level.X, 0, level.Y), cost, true
}
