package engine

import (
	"errors"

	"rengine/internal/system"
)

// OnReplicas makes a simulation system run on replicas too, once a tick. It is for what every machine works
// out for itself from the state that it is sent, such as collision shapes or what a team can see.
func (s System) OnReplicas() System {
	return s.with(func(d *system.Definition) { d.Runs |= system.OnReplica })
}

// Predicted makes a simulation system run in App.Predict too, as often as a replica must go over a tick again.
// There its commands and events are dropped, it is handed no events, and the input has only one player.
func (s System) Predicted() System {
	return s.with(func(d *system.Definition) { d.Runs |= system.InPrediction })
}

// NotOnAuthority makes a system that is Predicted or OnReplicas run only there, in place of one that does more.
func (s System) NotOnAuthority() System {
	return s.with(func(d *system.Definition) { d.Runs |= system.NotOnAuthority })
}

// SetReplica says whether the world is a copy of one that is simulated elsewhere, as a network client's is.
// A replica's ticks run only the systems marked OnReplicas.
func (a *App) SetReplica(replica bool) { a.replica = replica }

// Replica reports what SetReplica set.
func (a *App) Replica() bool { return a.replica }

// Replica reports whether this world is a copy of one that is simulated elsewhere.
func (t *Tick) Replica() bool { return t.app.replica }

// prediction is the tick that Predict is running.
type prediction struct {
	active bool
	number uint64
}

// Predict runs the systems marked Predicted, as in the tick with that number and input, and counts no tick.
// It is for a replica's AmendInput function, so that what it writes belongs to the tick that then begins.
func (a *App) Predict(number uint64, input *Input) error {
	if !a.replica || a.busy || !a.startedUp {
		return errors.New("only a started replica predicts, and outside systems")
	}
	now, own := a.world.Now(Startup.side()), a.input.tick
	a.prediction, a.input.tick = prediction{true, number}, *input
	a.unpackValues(input)
	err := a.runStage(FixedUpdate)
	a.prediction, a.input.tick = prediction{}, own
	a.world.SetNow(Startup.side(), now)
	return err
}

// sitsOut reports whether a system has no part in the kind of tick that is running.
func (a *App) sitsOut(s *scheduled) bool {
	switch {
	case s.stage != FixedUpdate:
		return false
	case a.prediction.active:
		return s.Runs&system.InPrediction == 0
	case a.replica:
		return s.Runs&system.OnReplica == 0
	}
	return s.Runs&system.NotOnAuthority != 0
}
