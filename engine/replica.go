package engine

import (
	"errors"
	"slices"

	"rengine/internal/storage"
	"rengine/internal/system"
)

// OnReplicas makes a simulation system run on replicas too, once a tick. It is for what every machine works
// out for itself from the state that it is sent, such as collision shapes or what a team can see.
func (s System) OnReplicas() System {
	return s.with(func(d *system.Definition) { d.Runs |= system.OnReplica })
}

// Predicted makes a simulation system run in App.Predict too, as often as a replica must go over a tick again.
// There an Each system visits only the predicted entities, and the input has only the replica's player.
// Its commands and the events that it sends are dropped, and it is handed no events.
func (s System) Predicted() System {
	return s.with(func(d *system.Definition) { d.Runs |= system.InPrediction })
}

// SetReplica says whether the world is a copy of one that is simulated elsewhere, as a network client's is.
// A replica's ticks run only the systems marked OnReplicas.
func (a *App) SetReplica(replica bool) { a.replica = replica }

// Replica reports what SetReplica set.
func (a *App) Replica() bool { return a.replica }

// Replica reports whether this world is a copy of one that is simulated elsewhere.
func (t *Tick) Replica() bool { return t.app.replica }

// Predicting returns the entities that App.Predict is running this tick for, and nil in a real tick.
// A Predicted system that writes through a Query or Columns keeps to them. The slice is only to be read.
func (t *Tick) Predicting() []Entity { return t.app.prediction.entities }

// prediction is the tick that Predict is running.
type prediction struct {
	entities []Entity // nil in a real tick
	number   uint64
}

// Predict runs the systems marked Predicted for some entities, as in the tick with that number and input, and counts no tick.
// It is for a replica's AmendInput function, so that what it writes belongs to the tick that then begins.
func (a *App) Predict(number uint64, input *Input, entities ...Entity) error {
	if !a.replica || a.busy || !a.startedUp {
		return errors.New("only a started replica predicts, and outside systems")
	}
	if len(entities) == 0 {
		return nil
	}
	now, own := a.world.Now(storage.Simulation), a.input.tick
	a.prediction, a.input.tick = prediction{entities, number}, *input
	a.unpackValues(input)
	err := a.runStage(FixedUpdate)
	a.prediction, a.input.tick = prediction{}, own
	a.world.SetNow(storage.Simulation, now)
	if failure := failedSystem(err); failure != nil && a.hooks.failure != nil && a.hooks.failure(failure) {
		return errTickUndone
	}
	return err
}

// errTickUndone ends a tick whose failure OnFailure has dealt with.
var errTickUndone = errors.New("the tick failed, and was undone")

// sitsOut reports whether a system has no part in the kind of tick that is running.
func (a *App) sitsOut(s *scheduled) bool {
	switch {
	case !a.replica || s.stage != FixedUpdate:
		return false
	case a.prediction.entities != nil:
		return s.Runs&system.InPrediction == 0
	}
	return s.Runs&system.OnReplica == 0
}

func (a *App) waveSitsOut(w *wave) bool {
	return a.replica && !slices.ContainsFunc(w.systems, func(s *scheduled) bool { return !a.sitsOut(s) })
}

// PostReload is Post for a function that reloads the scripts. Any goroutine may call it.
func (a *App) PostReload(reload func()) {
	a.Post(func() {
		if a.holdReload == nil {
			reload()
		} else {
			a.holdReload(reload)
		}
	})
}

// HoldReloads hands each function of PostReload to hold, which calls or posts it once the time is right,
// as a network does so that all its machines change code at one tick. A later one replaces an earlier.
func (a *App) HoldReloads(hold func(reload func())) { a.holdReload = hold }
