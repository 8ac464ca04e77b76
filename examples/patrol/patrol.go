// Package patrol walks entities along routes: guards, lifts, moving platforms.
// It is also the example of docs/plugins.md, with each part that a plugin can have but a driver.
package patrol

import (
	"rengine/engine"
	"rengine/engine/fmath"
)

// Mode is what a walker does at the end of its route.
type Mode uint8

// The modes.
const (
	Loop     Mode = iota // goes on to the first point
	PingPong             // turns back
	Once                 // stays there
)

// Route moves its entity from point to point, in the space of its parent.
type Route struct {
	Points []fmath.Vec3
	Speed  float32 `rengine:"default=2,min=0"` // metres a second
	Pause  float32 `rengine:"min=0"`           // seconds at each point
	Mode   Mode    `rengine:"enum=Loop|PingPong|Once"`
	Face   bool    // turn towards the next point

	Leg     int32   // how many points it has reached; all three follow from play
	Waiting float32 // seconds left of a pause
	Done    bool
}

// Arrived is sent when a walker reaches a point.
type Arrived struct {
	Walker engine.Entity
	Point  int32
}

// Settings is a resource, which a project sets in rengine.json.
type Settings struct {
	TurnRate   float32 `rengine:"default=360,min=0"` // degrees a second
	ShowRoutes bool
}

// Walk names the system that moves walkers, for those that must run before it.
const Walk = "patrol.walk"

// Plugin adds patrols to a game.
func Plugin(app *engine.App) {
	engine.Component[Route](app)
	engine.Requires[Route, engine.Transform](app)
	engine.Event[Arrived](app)
	engine.Resource(app, Settings{})
	app.AddSystem(engine.FixedUpdate, engine.Run(walk).Named(Walk))
}

// Target returns the index of the point that the walker is heading for. The route has points.
func (r Route) Target() int32 {
	count, leg := int32(len(r.Points)), max(r.Leg, 0)
	switch {
	case r.Mode == Once:
		return min(leg, count-1)
	case r.Mode == PingPong && count > 1:
		leg %= 2 * (count - 1)
		return min(leg, 2*(count-1)-leg)
	}
	return leg % count
}

// Through returns a route through the places of some things.
func Through[T any](things []T, place func(T) fmath.Vec3) Route {
	route := Route{Speed: 2}
	for _, thing := range things {
		route.Points = append(route.Points, place(thing))
	}
	return route
}

type walker struct {
	Route *Route
	At    *engine.Transform
}

func walk(t *engine.Tick, walkers engine.Query[walker], settings Settings, arrivals engine.Sender[Arrived]) {
	for entity, w := range walkers.All() {
		route := w.Route
		if route.Waiting = max(route.Waiting-t.Delta, 0); route.Waiting > 0 || route.Done || len(route.Points) == 0 {
			continue
		}
		target := route.Points[route.Target()]
		if ahead := target.Sub(w.At.Position); route.Face && ahead.XZ().Length() > 0 {
			ahead.Y = 0
			w.At.Rotation = w.At.Rotation.RotateToward(fmath.QuatLookAt(ahead, fmath.Up()), fmath.Radians(settings.TurnRate)*t.Delta)
		}
		if w.At.Position = w.At.Position.MoveToward(target, route.Speed*t.Delta); w.At.Position == target {
			arrivals.Send(Arrived{entity, route.Target()})
			route.Leg++
			route.Waiting, route.Done = route.Pause, route.Mode == Once && int(route.Leg) >= len(route.Points)
		}
	}
}
