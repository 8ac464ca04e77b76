package gameplay

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
)

// response returns the share of an effect's push that something gets.
func (a *arena) response(r *running, entity engine.Entity, mover *moverRow) float32 {
	if !mover.isMovable() {
		return 0
	}
	mass, factor := mover.masses(entity, a.space)
	return min(positiveOr(r.effect.Lifts, 100)/mass, 1) / factor
}

func (a *arena) push(r *running, entity engine.Entity, change fmath.Vec3) {
	if mover, found := a.movers.Get(entity); found {
		mover.push(change.Scale(a.response(r, entity, &mover)))
	}
}

// ropeRate is the share of a rope's stretch that it takes up in a second, and ropeSpeed the fastest that it does, in metres a second.
const ropeRate, ropeSpeed = 8, 12

// pull keeps something within a tether's length of its holder.
func (a *arena) pull(r *running, entity engine.Entity) {
	anchor, anchorAt := r.holder(entity)
	at, found := a.places.Get(entity)
	if unit := a.census.find(entity); !found || unit != nil && unit.Dead {
		return
	}
	stretch := at.Position.Distance(anchorAt) - r.effect.Amount
	if stretch <= 0 {
		return
	}
	tied, _ := a.movers.Get(entity)
	holder, _ := a.movers.Get(anchor)
	inward := anchorAt.Sub(at.Position).Normalize()
	lacking := min(float32(stretch*ropeRate), ropeSpeed) - tied.velocity().Sub(holder.velocity()).Dot(inward)
	tiedShare, holderShare := a.response(r, entity, &tied), a.response(r, anchor, &holder)
	if tension := lacking / max(tiedShare+holderShare, 1); tension > 0 {
		tied.push(inward.Scale(float32(tension * tiedShare)))
		holder.push(inward.Scale(float32(-tension * holderShare)))
	}
}

// shift moves something up to the first wall, and on to the ground if that rises a little.
func (a *arena) shift(c catch, offset fmath.Vec3) {
	mover, found := a.movers.Get(c.entity)
	if !found || !mover.isMovable() || offset == (fmath.Vec3{}) {
		return
	}
	at, _ := a.places.Get(c.entity)
	var waist, radius float32
	if mover.Unit.Present {
		waist, radius = float32(mover.Unit.Value.height()/2), mover.Unit.Value.radius()
	}
	direction, distance := offset.Normalize(), offset.Length()
	if hit, blocked := a.space.Raycast(above(at.Position, waist), direction, distance+radius, physics.Filter{Exclude: c.entity}); blocked {
		distance = max(hit.Distance-radius, 0)
	}
	at.Position = at.Position.Add(direction.Scale(distance))
	if floor, found := a.volume.Floor(above(at.Position, waist)); found && floor > at.Position.Y && floor <= at.Position.Y+waist {
		at.Position.Y = floor
	}
}
