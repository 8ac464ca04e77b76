package effects

import (
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/render/internal/snapshot"
)

// Trail draws a ribbon where its entity has been, which fades out after the entity has gone.
// Width and Color are curves from the head to the tail, and the other fields are as an Emitter's.
type Trail struct {
	// Life is how many seconds each part lasts.
	Life float32 `rengine:"default=0.5,min=0"`
	// Width is in metres. With no values it narrows from 0.2 to nothing.
	Width    []float32
	Color    []fmath.Color
	Glow     float32 `rengine:"min=0"`
	Unlit    bool
	Additive bool
	Disabled bool
}

// trailPoints is about how many points a trail has, whatever its life and the frame rate.
const trailPoints = 48

// A ribbon is one unbroken trail.
type ribbon struct {
	curves curves
	life   float32
	glow   float32
	finish snapshot.Finish
	points []trailPoint // oldest first; the last follows the entity
	seen   bool
}

type trailPoint struct {
	position fmath.Vec3
	age      float32 // from 0 to 1
}

type trails struct {
	clock
	ribbons  []*ribbon
	byEntity map[engine.Entity]*ribbon
}

func (t *trails) update(f *engine.Frame, world *snapshot.World, trails engine.Query[placedRow[Trail]]) {
	for _, r := range t.ribbons {
		r.age(t.step(f))
	}
	for entity, row := range trails.All() {
		if !row.Value.Disabled {
			t.follow(entity, &row.Value, row.Place.Position)
		}
	}
	for entity, r := range t.byEntity {
		if !r.seen {
			delete(t.byEntity, entity)
		}
	}
	t.ribbons = slices.DeleteFunc(t.ribbons, func(r *ribbon) bool { return !r.seen && len(r.points) < 2 })
	world.Effects.Ribbons = world.Effects.Ribbons[:0]
	for _, r := range t.ribbons {
		world.Effects.Ribbons = r.draw(world.Effects.Ribbons)
	}
}

func (t *trails) follow(entity engine.Entity, trail *Trail, position fmath.Vec3) {
	r := t.byEntity[entity]
	if r == nil || !(r.points[len(r.points)-1].position.Distance(position) < longestLeap) {
		r = &ribbon{points: make([]trailPoint, 0, trailPoints+4)}
		t.byEntity[entity], t.ribbons = r, append(t.ribbons, r)
	}
	r.curves.set(trail.Width, trail.Color, 0.2, 0)
	r.life, r.glow, r.finish, r.seen = positiveOr(trail.Life, 0.5), positiveOr(trail.Glow, 0), finishOf(trail.Unlit, trail.Additive), true
	// The head stays behind as a point once it is far enough in time from the one before.
	if n := len(r.points); n >= 2 && r.points[n-2].age-r.points[n-1].age < 1.0/trailPoints {
		r.points = r.points[:n-1]
	}
	r.points = append(r.points, trailPoint{position: position})
}

// age shortens the tail smoothly, and leaves at least the head.
func (r *ribbon) age(delta float32) {
	r.seen = false
	for i := range r.points {
		r.points[i].age += delta / r.life
	}
	for len(r.points) > 1 && r.points[1].age >= 1 {
		r.points = slices.Delete(r.points, 0, 1)
	}
	if tail := &r.points[0]; tail.age > 1 {
		if len(r.points) > 1 {
			tail.position = tail.position.Lerp(r.points[1].position, (tail.age-1)/(tail.age-r.points[1].age))
		}
		tail.age = 1
	}
}

func (r *ribbon) draw(to []snapshot.Ribbon) []snapshot.Ribbon {
	var last snapshot.RibbonEnd
	for i, point := range r.points {
		along := r.points[min(i+1, len(r.points)-1)].position.Sub(r.points[max(i-1, 0)].position)
		if along.LengthSquared() < 1e-10 { // it stood still
			along = last.Along
		}
		end := snapshot.RibbonEnd{Position: point.position, Radius: r.curves.radius(point.age), Along: along, Color: r.curves.color(point.age)}
		if i > 0 && end.Position != last.Position {
			to = append(to, snapshot.Ribbon{Ends: [2]snapshot.RibbonEnd{last, end}, Glow: r.glow, Finish: r.finish})
		}
		last = end
	}
	if length := last.Along.Length(); length > 0 { // a nose, so that the head is not cut square
		nose := last
		nose.Position, nose.Radius, nose.Color.W = last.Position.Add(last.Along.Scale(last.Radius/length)), last.Radius/2, 0
		to = append(to, snapshot.Ribbon{Ends: [2]snapshot.RibbonEnd{last, nose}, Glow: r.glow, Finish: r.finish})
	}
	return to
}
