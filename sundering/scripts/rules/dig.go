package rules

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/nav"
	"rengine/plugins/terrain"

	"sundering/scripts/arena"
)

// crystalYield is the tonnes of mass that a tonne of crystal gives, of which one pays for the carving.
const crystalYield = 6

func addDigging(app *engine.App) {
	app.AddSystem(engine.FixedUpdate, engine.Run(dig).If(engine.When(isPlaying)), engine.Run(mine).If(engine.When(isPlaying)))
}

type diggerRow struct {
	Agent  *nav.Agent
	Health gameplay.Health
	At     engine.Transform
}

// dig lets any walker that has no way left make one by hand. That costs no mass, but is slow, and stops once a way is open.
func dig(t *engine.Tick, volume terrain.Volume, census gameplay.Census, diggers engine.Query[diggerRow], ground engine.Sender[terrain.Command]) {
	const strokeTicks = 2 * engine.TickRate
	if !every(t, strokeTicks) {
		return
	}
	var strokes []fmath.Vec3
next:
	for _, row := range diggers.All() {
		agent, feet := row.Agent, row.At.Position
		if agent.Status != nav.Unreachable || agent.Remaining > 2 || row.Health.Dead || isBeside(census, feet, agent.Goal) {
			continue
		}
		for _, other := range strokes {
			if other.Distance(feet) < 4 {
				continue next
			}
		}
		strokes = append(strokes, feet)
		ahead := fmath.V3(agent.Goal.X-feet.X, 0, agent.Goal.Z-feet.Z).Normalize()
		if floor, found := volume.Floor(feet.Add(ahead.Scale(2.5)).Add(fmath.Up())); found && floor < feet.Y-walker().Drop {
			agent.Push(ahead.Scale(4).Add(fmath.V3(0, 3, 0))) // A pit is in the way, and the way on is from its bottom.
			continue
		}
		ahead.Y = fmath.Clamp(agent.Goal.Y-feet.Y, -0.3, 0.45)
		turn := fmath.QuatLookAt(ahead.Normalize(), fmath.Up())
		ground.Send(terrain.Carve(terrain.Box(feet.Add(turn.Rotate(fmath.V3(0, 1.8, -1.2))), fmath.V3(3, 3.6, 4.4)).Rotated(turn)))
	}
}

// isBeside reports whether a walker is as near to its goal as it needs to be: at it, or by the structure that stands on it.
func isBeside(census gameplay.Census, feet, goal fmath.Vec3) bool {
	for unit := range census.Near(goal, 0) {
		if unit.Kind == TowerUnit || unit.Kind == CoreUnit {
			return feet.Distance(unit.Position) < unit.Radius+1.5
		}
	}
	return arena.Apart(feet, goal) < 2.5
}

type minerRow struct {
	Health gameplay.Health
	At     engine.Transform
	_      engine.With[Hero]
}

// mine has a hero chip at any crystal within reach, for its team's mass.
func mine(t *engine.Tick, volume terrain.Volume, miners engine.Query[minerRow], ground engine.Sender[terrain.Command]) {
	const reach, ways = 3.5, 8
	if t.Number%engine.TickRate != 7 {
		return
	}
	for entity, row := range miners.All() {
		for way := 0; way < ways && !row.Health.Dead; way++ {
			sin, cos := fmath.SinCos(fmath.Tau * float32(way) / ways)
			direction := fmath.V3(sin, 0, cos)
			if hit, found := volume.Raycast(row.At.Position.Add(fmath.V3(0, 1.1, 0)), direction, reach); found && hit.Voxel.Material == terrain.Crystal {
				ground.Send(terrain.Carve(terrain.Sphere(hit.Point.Add(direction.Scale(0.3)), 0.8)).By(entity))
				break
			}
		}
	}
}
