package net

import (
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/net/internal/delta"
	"rengine/plugins/net/internal/protocol"
)

const (
	// A correction of less than leastCorrection metres is rounding, and one of more than farthestSmoothed is shown as the jump that it is.
	leastCorrection  = 0.001
	farthestSmoothed = 4
	// outcomeCount covers all the ticks that can be ahead of the server.
	outcomeCount = 2 * protocol.MaxLead
)

// prediction runs the player's own entities ahead of the server. It keeps a hash of how each tick came out,
// and goes back only when the server's state for a tick differs.
type prediction struct {
	entities        []engine.Entity
	confirmed, tick uint64 // the last that the server has answered, and the last that was run
	outcomes        [outcomeCount]outcome
}

type outcome struct{ tick, hash uint64 }

func (c *client) predict() error {
	p, own := &c.prediction, c.replica.predicted
	if len(own) == 0 {
		p.entities, p.confirmed = nil, 0
		return nil
	}
	var entities []engine.Entity
	answered := own[0].history.Latest().Tick
	for _, each := range own {
		entities, answered = append(entities, each.entity), min(answered, each.history.Latest().Tick)
	}
	fresh := !slices.Equal(entities, p.entities) || slices.ContainsFunc(own, func(each *replicaEntity) bool { return each.shown == nil })
	p.entities = entities
	if fresh || answered > p.confirmed && p.outcomes[answered%outcomeCount] != (outcome{answered, answerHash(own, answered)}) {
		if err := c.reconcile(answered, fresh); err != nil || c.desynced {
			return err
		}
	}
	p.confirmed = answered
	return c.runTo(c.outbox.lastTick)
}

// answer returns the server's state of an entity at a tick, or the nearest that there is.
func (e *replicaEntity) answer(tick uint64) *delta.State {
	if current, _ := e.history.Around(tick); current.State != nil {
		return current.State
	}
	return e.history.Latest().State
}

func answerHash(own []*replicaEntity, tick uint64) (hash uint64) {
	for _, each := range own {
		hash = 31*hash + each.answer(tick).Hash
	}
	return hash
}

// reconcile puts the entities where the server had them, and runs the ticks since then again.
func (c *client) reconcile(answered uint64, fresh bool) error {
	p, r := &c.prediction, c.replica
	before, reached := make([]fmath.Vec3, len(r.predicted)), p.tick
	for i, each := range r.predicted {
		before[i] = r.position(each.entity)
		if err := r.write(each, each.answer(answered), true); err != nil {
			c.reportDesync(err.Error())
			return nil
		}
	}
	if p.tick = answered; fresh {
		return nil
	}
	if err := c.runTo(reached); err != nil {
		return err
	}
	for i, each := range r.predicted {
		if jump := r.position(each.entity).Sub(before[i]); jump.Length() > leastCorrection {
			if c.stats.Corrections++; jump.Length() < farthestSmoothed {
				c.app.SmoothJump(each.entity, jump)
			}
		}
	}
	return nil
}

func (c *client) runTo(last uint64) error {
	p := &c.prediction
	for last = min(last, p.tick+outcomeCount/2); p.tick < last; {
		p.tick++
		if err := c.app.Predict(uint64(int64(p.tick)+c.latest.Skew), c.inputAt(p.tick), p.entities...); err != nil {
			return err
		}
		var hash uint64
		for _, each := range c.replica.predicted {
			hash = 31*hash + c.replica.read(each).Hash
		}
		p.outcomes[p.tick%outcomeCount] = outcome{p.tick, hash}
	}
	return nil
}
