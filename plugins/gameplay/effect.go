package gameplay

import (
	"rengine/engine/fmath"
	"rengine/plugins/terrain"
)

// EffectKind is what an Effect does. The function of the same name says more.
type EffectKind uint8

// The kinds of effect.
const (
	HurtEffect EffectKind = iota
	AfflictEffect
	ImpulseEffect
	ForceEffect
	TetherEffect
	ShiftEffect
	ReshapeEffect
)

// Targets is a set of the things that an effect can catch.
type Targets uint8

// What an effect can catch.
const (
	Enemies Targets = 1 << iota // living units of other teams
	Allies                      // living units of the caster's team, but for the caster
	Self                        // the caster
	Bodies                      // loose physics bodies that are no units, such as falling ground

	Everything = Enemies | Allies | Bodies
)

// Push is a level direction and an upward part, in the terms of a cast.
type Push struct {
	// Forward is the direction of the cast, and Outward is away from the area's middle line. Around is anticlockwise about it, from above.
	Forward, Outward, Around, Up float32
}

// Effect is one thing that an ability does. Make one with a function such as Hurt, and place it with In and On.
// Without those it acts once, on the ability's target.
type Effect struct {
	Kind EffectKind `rengine:"enum=Hurt|Afflict|Impulse|Force|Tether|Shift|Reshape"`
	Area Area
	// Targets of zero are Enemies in an area with a Radius, and otherwise whoever it is anchored to.
	Targets Targets
	// Limit, unless zero, is how many it catches at a time, the nearest first.
	Limit int32
	// Delay passes before it starts. It then acts every Interval, or with none every tick, for Seconds.
	Delay, Seconds, Interval float32
	// Channeled makes it end if the caster dies or is stunned.
	Channeled bool

	// Amount is the points of Hurt, and the length of a Tether.
	Amount float32
	Push   Push
	// Lifts is the most kilograms that get all of an Impulse, a Force or a Tether. What is heavier gets less. Zero counts as 100.
	Lifts   float32
	Status  Status
	Command terrain.Command
}

// Hurt takes points from units. Negative ones heal.
func Hurt(points float32) Effect { return Effect{Kind: HurtEffect, Amount: points} }

// Afflict puts units and bodies under a status. One with a Mass makes them heavy or light.
func Afflict(status Status) Effect { return Effect{Kind: AfflictEffect, Status: status} }

// Impulse adds to velocities, in metres a second. What a status has made heavy gets less, and what it has made light more.
func Impulse(push Push) Effect { return Effect{Kind: ImpulseEffect, Push: push} }

// Force is an Impulse in each second, spread over the ticks.
func Force(push Push, seconds float32) Effect {
	return Effect{Kind: ForceEffect, Push: push, Seconds: seconds}
}

// Tether ties what it first catches to its anchor, with a rope. If the anchor is a unit, that is pulled too.
func Tether(length, seconds float32) Effect {
	return Effect{Kind: TetherEffect, Amount: length, Seconds: seconds}
}

// Shift moves things at once, in metres, as far as no wall is in the way. Repeated, it is a dash.
func Shift(push Push) Effect { return Effect{Kind: ShiftEffect, Push: push} }

// Reshape gives the terrain a command, as far as Settings.GroundStock can pay. Its places and directions are
// relative to the area's anchor, with -Z the direction of the cast.
func Reshape(command terrain.Command) Effect { return Effect{Kind: ReshapeEffect, Command: command} }

// In returns the effect with an area.
func (e Effect) In(area Area) Effect {
	e.Area = area
	return e
}

// On returns the effect with targets. On(Self) alone needs no area.
func (e Effect) On(targets Targets) Effect {
	if e.Targets = targets; targets == Self && e.Area.Radius == 0 {
		e.Area.Anchor = AtCaster
	}
	return e
}

// Nearest returns the effect with a Limit.
func (e Effect) Nearest(count int32) Effect {
	e.Limit = count
	return e
}

// After returns the effect with a Delay.
func (e Effect) After(seconds float32) Effect {
	e.Delay = seconds
	return e
}

// Every returns the effect repeated at an interval, for some seconds.
func (e Effect) Every(interval, seconds float32) Effect {
	e.Interval, e.Seconds = interval, seconds
	return e
}

// Lifting returns the effect with Lifts.
func (e Effect) Lifting(kilograms float32) Effect {
	e.Lifts = kilograms
	return e
}

func (e *Effect) mistake(aim Aim) string {
	anchoredToUnit := e.Area.Anchor == AtCaster || e.Area.Anchor == AtAim && (aim.needsTarget() || aim == AimSelf)
	switch push, status := e.Push, e.Status; {
	case !areMeasures(e.Area.Radius, e.Area.Length, e.Delay, e.Seconds, e.Interval, e.Lifts, status.Seconds, status.Mass) || e.Limit < 0:
		return "has a size, a time or a mass that is negative or not finite"
	case !fmath.IsFinite(e.Amount + push.Forward + push.Outward + push.Around + push.Up + status.Slow + status.Armor + status.Damage):
		return "has a number that is not finite"
	case e.Kind != ReshapeEffect && e.Area.Radius == 0 && !anchoredToUnit:
		return "can catch nothing: give it an area with In, or aim the ability at a unit"
	case e.Kind == AfflictEffect && (status.Name == "" || status.Seconds == 0):
		return "needs a Name and Seconds in its status"
	}
	return ""
}
