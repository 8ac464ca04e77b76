package engine

import (
	"slices"

	"rengine/engine/fmath"
	"rengine/internal/storage"
)

const (
	// lagKept is the share of a lag that outlasts a tick, so that nine tenths are gone in a quarter of a second.
	lagKept = 0.85
	// leastLag is the lag, in metres, that nobody would see.
	leastLag = 0.001
)

// lag is how far from its place an entity is drawn, at the start of the last tick and at its end.
type lag struct {
	entity   Entity
	from, to fmath.Vec3
	pending  fmath.Vec3 // of the jumps since that tick
}

// SmoothJump says that an entity was moved by jump since the last tick, as when a prediction is corrected,
// and has it and its descendants drawn as if they got there gradually. The simulation is not affected.
func (a *App) SmoothJump(entity Entity, jump fmath.Vec3) {
	t := &a.transforms
	i := slices.IndexFunc(t.lags, func(l lag) bool { return l.entity == entity })
	if i < 0 {
		i, t.lags = len(t.lags), append(t.lags, lag{entity: entity})
	}
	t.lags[i].pending = t.lags[i].pending.Sub(jump)
}

// shrinkLags ends a tick. A lag stays listed for one tick at zero, so that its entity is drawn in its place again.
func (t *transforms) shrinkLags() {
	t.lags = slices.DeleteFunc(t.lags, func(l lag) bool {
		return l == lag{entity: l.entity} || !t.world.Alive(l.entity)
	})
	for i := range t.lags {
		l := &t.lags[i]
		if l.from, l.to, l.pending = l.to, l.to.Add(l.pending).Scale(lagKept), (fmath.Vec3{}); l.to.Length() < leastLag {
			l.to = fmath.Vec3{}
		}
	}
}

// lagged moves a drawn transform by the lag of e or of its nearest ancestor that has one.
func (t *transforms) lagged(e Entity, drawn Transform) Transform {
	for ; len(t.lags) > 0 && e != 0; e = t.world.Parent(e) {
		if i := slices.IndexFunc(t.lags, func(l lag) bool { return l.entity == e }); i >= 0 {
			drawn.Position = drawn.Position.Add(t.lags[i].from.Lerp(t.lags[i].to, t.alpha))
			break
		}
	}
	return drawn
}

func (t *transforms) refreshLagging(e Entity, stamp uint64) {
	t.refresh(e, stamp)
	t.blended = append(t.blended, e)
	for _, child := range t.children(e, storage.Simulation) {
		t.refreshLagging(child, stamp)
	}
}
