package gameplay

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/nav"
	"rengine/plugins/physics"
	"rengine/plugins/terrain"
)

// moverRow is anything that can be pushed, whichever plugin moves it.
type moverRow struct {
	Agent     engine.Optional[*nav.Agent]
	Character engine.Optional[*physics.Character]
	Body      engine.Optional[*physics.Body]
	Unit      engine.Optional[Unit]
	Piece     engine.Optional[terrain.Piece]
	Statuses  engine.Optional[Statuses]
	_         engine.With[engine.Transform]
}

func isLoose(body *physics.Body) bool {
	return body.Class == physics.Dynamic || body.Class == physics.GPU
}

// push adds to the velocity.
func (m *moverRow) push(change fmath.Vec3) {
	switch {
	case !isFinite(change):
	case m.Character.Present:
		character := m.Character.Value
		character.Shoved = character.Shoved.Add(fmath.V3(change.X, 0, change.Z))
		character.Velocity.Y += change.Y
	case m.Agent.Present:
		m.Agent.Value.Push(change)
	case m.Body.Present && isLoose(m.Body.Value):
		m.Body.Value.Velocity = m.Body.Value.Velocity.Add(change)
	}
}

func (m *moverRow) isMovable() bool {
	return m.Character.Present || m.Agent.Present || m.Body.Present && isLoose(m.Body.Value)
}

func (m *moverRow) velocity() fmath.Vec3 {
	switch {
	case m.Character.Present:
		return m.Character.Value.Velocity.Add(m.Character.Value.Shoved)
	case m.Agent.Present:
		return m.Agent.Value.Velocity.Add(m.Agent.Value.Shoved)
	case m.Body.Present:
		return m.Body.Value.Velocity
	}
	return fmath.Vec3{}
}

// masses returns the mass without statuses, and their factor on it.
func (m *moverRow) masses(entity engine.Entity, space physics.Space) (own, factor float32) {
	factor = m.Statuses.Value.sum().mass
	switch {
	case m.Statuses.Value.bodyMass > 0:
		return m.Statuses.Value.bodyMass, factor
	case m.Piece.Present:
		return max(float32(m.Piece.Value.Mass), 1), factor
	case m.Body.Present:
		return positiveOr(space.Mass(entity), positiveOr(m.Body.Value.Mass, 1)), factor
	}
	return m.Unit.Value.mass(), factor
}
