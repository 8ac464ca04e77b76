package physics

import (
	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/internal/swarm"
)

// debris is a second flock, which is presentation: it takes a step for each tick that it has time for.
type debris struct {
	flock
	// steps is its own clock, which never runs backwards, and shown is the simulation's tick at its last frame.
	steps, shown uint64
	refused      map[engine.Entity]bool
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
) error {
	d := &b.debris
	due := min(frame.Tick-min(d.shown, frame.Tick), maxDebrisSteps)
	d.shown = frame.Tick
	refusing := map[engine.Entity]bool{}
	around := surroundings{conditions, forces, func(entity engine.Entity, cause error) {
		if !d.refused[entity] && !refusing[entity] {
			b.app.Log().Error("physics: debris: entity " + entity.String() + ": " + cause.Error())
		}
		refusing[entity] = true //rengine:allow state only debris, which is presentation, is given this function
	}}
	if due > 0 && d.solver.Ready() {
		defer func() { d.refused = refusing }()
	}
	for ; due > 0 && d.solver.Ready(); due-- {
		d.steps++
		d.begin(d.steps, space.Gravity)
		for entity, row := range pieces.All() {
			piece := row.Debris
			m := member{entity: entity, body: &piece.Body, collider: &piece.Collider, settings: GPUBody{Profile: piece.Profile}, transform: (*engine.Transform)(row.Transform)}
			if err := d.admit(&m); err != nil {
				around.refuse(entity, d.mend(entity, err, m.body, m.transform))
			}
			clearPushes(&piece.Body)
		}
		if !d.dismiss() {
			return nil
		}
		d.scenery.survey(b.cpu, d.batch, around.refuse)
		d.watch(&around, b, true)
		result, err := d.solver.Take()
		if result != nil {
			d.scatter(result, pieces, func(event GPUEvent) { events.Send(GPUDebrisEvent(event)) })
		}
		if err == nil {
			err = d.solver.Give(d.batch, frame.ParallelFor)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *debris) scatter(result *swarm.Result, pieces engine.Query[debrisRow], send func(GPUEvent)) {
	for i := range result.Reports {
		report := &result.Reports[i]
		if seat := d.occupant(report); seat != nil {
			row, _ := pieces.Get(seat.Entity)
			seat.mirror(report, seat.mirrored(report, result.Tick), &row.Debris.Body, (*engine.Transform)(row.Transform), nil)
			d.announce(seat, report, result.Tick, send)
		}
	}
}
