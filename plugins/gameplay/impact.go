package gameplay

import (
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/nav"
	"rengine/plugins/physics"
	"rengine/plugins/terrain"
)

// Thrown says whose doing a moving body is, so that its blows count as that unit's damage. It never strikes
// that unit. A terrain.Piece has its own Source, and strikes all.
type Thrown struct{ By engine.Entity }

const (
	// blowTicks is how long a body that has struck a unit cannot strike it again.
	blowTicks = engine.TickRate / 2
	// lookAhead is in ticks. A blow is found before the solver stops the body, or lets it through a unit with no collider.
	lookAhead = 1.5
)

type missileRow struct {
	Body   physics.Body
	Piece  engine.Optional[terrain.Piece]
	Thrown engine.Optional[Thrown]
}

type exposedRow struct {
	Health    *Health
	Unit      Unit
	Statuses  Statuses
	At        engine.Transform
	Character engine.Optional[physics.Character]
	Body      engine.Optional[physics.Body]
}

// sufferImpacts has one rule for blows and falls: a sudden change of speed hurts.
func sufferImpacts(t *engine.Tick, settings Settings, space physics.Space, landings engine.Events[nav.Landed],
	units engine.Query[exposedRow], missiles engine.Query[missileRow], agents engine.Query[*nav.Agent], damage engine.Sender[Damage],
) {
	jolt := func(unit, source engine.Entity, speed float32, cause Cause) {
		if speed > settings.SafeSpeed {
			damage.Send(Damage{unit, source, float32((speed - settings.SafeSpeed) * settings.ImpactDamage), cause})
		}
	}
	for _, landed := range landings.All() {
		if row, found := units.Get(landed.Entity); found && !row.Character.Present {
			jolt(landed.Entity, 0, landed.Speed, Fall)
		}
	}
	fastest := fastestSpeed(missiles)
	for entity, row := range units.All() {
		if row.Health.Dead {
			continue
		}
		jolt(entity, 0, row.landing(), Fall)
		if fastest <= settings.SafeSpeed {
			continue
		}
		if source, change, struck := row.findBlow(t, entity, space, missiles, fastest, settings.SafeSpeed); struck {
			jolt(entity, source, change.Length(), Blow)
			if agent, found := agents.Get(entity); found && !row.Character.Present {
				agent.Push(fmath.V3(change.X, 0, change.Z))
			}
		}
	}
}

func fastestSpeed(missiles engine.Query[missileRow]) float32 {
	var squared float32
	for _, row := range missiles.All() {
		if row.Body.Class == physics.Dynamic {
			squared = max(squared, row.Body.Velocity.LengthSquared())
		}
	}
	return fmath.Sqrt(squared)
}

// landing returns how much of its downward speed a character or a body has lost in this tick.
func (r *exposedRow) landing() float32 {
	falling := -r.Health.velocity.Y
	if r.Health.velocity = r.Body.Value.Velocity; r.Character.Present {
		r.Health.velocity = r.Character.Value.Velocity.Add(r.Character.Value.Shoved)
	}
	return falling + min(r.Health.velocity.Y, 0)
}

// findBlow looks for a body that is about to strike the unit, and returns the velocity that it would give it.
func (r *exposedRow) findBlow(t *engine.Tick, unit engine.Entity, space physics.Space, missiles engine.Query[missileRow], fastest, safe float32,
) (source engine.Entity, change fmath.Vec3, struck bool) {
	var near, touched [16]engine.Entity
	radius, seconds := r.Unit.radius(), float32(lookAhead*t.Delta)
	height := max(r.Unit.height(), float32(2*radius))
	middle, filter := above(r.At.Position, float32(height/2)), physics.Filter{Exclude: unit, OnlyDynamic: true}
	for _, entity := range space.AppendOverlap(near[:0], physics.Sphere(float32(height/2)+float32(fastest*seconds)), engine.At(middle), filter) {
		missile, found := missiles.Get(entity)
		if !found || missile.Thrown.Value.By == unit || r.Health.struckBy == entity && t.Number < r.Health.struckAt+blowTicks {
			continue
		}
		mass, closing := space.Mass(entity), missile.Body.Velocity.Sub(r.Health.velocity)
		change = closing.Scale(mass / (mass + float32(r.Unit.mass()*r.Statuses.sum().mass)))
		if missile.Body.Velocity.Length() <= safe || change.Length() <= safe {
			continue
		}
		ahead := engine.At(middle.Sub(closing.Scale(seconds)))
		if slices.Contains(space.AppendOverlap(touched[:0], physics.Capsule(radius, height), ahead, filter), entity) {
			r.Health.struckBy, r.Health.struckAt = entity, t.Number
			if missile.Thrown.Present {
				return missile.Thrown.Value.By, change, true
			}
			return missile.Piece.Value.Source, change, true
		}
	}
	return 0, fmath.Vec3{}, false
}
