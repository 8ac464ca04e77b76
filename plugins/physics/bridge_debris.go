package physics

import (
	"slices"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/internal/swarm"
)

// debris is a second flock, which is presentation: it takes a step for each tick that it has time for.
type debris struct {
	flock
	// steps is its own clock, which never runs backwards, and shown is the simulation's tick at its last frame.
	steps, shown uint64
	// refused is as the bridge's.
	refused, refusing []engine.Entity
}

// maxDebrisSteps is the most steps in a frame. Beyond them debris slows down.
const maxDebrisSteps = swarm.Latency

type debrisRow struct {
	Debris    *GPUDebris
	Transform *engine.ViewTransform
}

func (d *debris) needed(pieces engine.Query[engine.With[GPUDebris]]) bool {
	return len(d.seats) > 0 || pieces.Count() > 0
}

// stepDebris takes the world for the reason that step does.
//
//rengine:allow frame it shares code with step, and no state
func (b *bridge) stepDebris(frame *engine.Frame, _ *ecs.World, space Space, pieces engine.Query[debrisRow], events engine.Sender[GPUDebrisEvent],
	conditions engine.Query[GPUCondition], forces engine.Query[GPUForce],
) {
	d := &b.debris
	due := min(frame.Tick-min(d.shown, frame.Tick), maxDebrisSteps)
	d.shown = frame.Tick
	around := &d.around
	around.conditions, around.forces, around.parallel = conditions, forces, frame
	for ; due > 0 && d.solver.Ready(); due-- {
		d.steps++
		slices.Sort(d.refusing)
		d.refused, d.refusing = d.refusing, d.refused[:0]
		d.begin(d.steps, space.Gravity)
		for entity, row := range pieces.All() {
			piece := row.Debris
			m := applicant{entity: entity, body: &piece.Body, collider: &piece.Collider, settings: GPUBody{Profile: piece.Profile}, transform: (*engine.Transform)(row.Transform)}
			if err := d.admit(&m); err != nil {
				around.refuse(entity, d.mend(entity, err, m.body, m.transform))
			}
			clearPushes(&piece.Body)
		}
		if !d.dismiss() {
			return
		}
		d.watch(around, b, true)
		result, err := d.solver.Take()
		if result != nil {
			d.scatter(result, pieces, func(event GPUEvent) { events.Send(GPUDebrisEvent(event)) })
		}
		if err == nil {
			d.survey(around)
			err = d.solver.Give(&d.batch, frame)
		}
		if err != nil {
			b.app.Fail(err)
			return
		}
	}
}

func (b *bridge) refuseDebris(entity engine.Entity, cause error) {
	if _, known := slices.BinarySearch(b.debris.refused, entity); !known {
		b.app.Log().Error("physics: debris: entity " + entity.String() + ": " + cause.Error())
	}
	b.debris.refusing = append(b.debris.refusing, entity)
}

func (d *debris) scatter(result *swarm.Result, pieces engine.Query[debrisRow], send func(GPUEvent)) {
	for i := range result.Reports {
		report := &result.Reports[i]
		if seat := d.receive(report, result.Tick); seat != nil {
			row, _ := pieces.Get(seat.Entity)
			seat.mirror(report, seat.mirrored(report, result.Tick), &row.Debris.Body, (*engine.Transform)(row.Transform), nil)
			d.announce(seat, report, result.Tick, send)
		}
	}
}
