package rules

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/nav"
	"rengine/plugins/net"
	"rengine/plugins/terrain"

	"sundering/scripts/arena"
	"sundering/scripts/heroes"
)

const (
	// WaveSeconds is the time between waves of creeps.
	WaveSeconds = 30
	waveSize    = 4
	// mostCreeps is for each team. With that many afield, no wave comes.
	mostCreeps = 48

	creepHealth = 210
	creepGrowth = 0.05 // the share that each minute adds to health and damage
	breachBonus = 0.45 // and that each tower adds which the rival has lost on the lane
)

// Creep is the component of a soldier that walks a lane by itself.
type Creep struct {
	// Lane is in the Layout, and Next in that lane's Route.
	Lane, Next uint8
}

func addCreeps(app *engine.App) {
	engine.Component[Creep](app)
	app.AddSystem(engine.FixedUpdate, engine.Run(sendWaves).If(engine.When(isPlaying)), engine.Run(march).If(engine.When(isPlaying)))
}

type creepRow struct {
	Creep  *Creep
	Unit   gameplay.Unit
	Orders *gameplay.Orders
	Agent  nav.Agent
	At     engine.Transform
}

func sendWaves(_ *engine.Tick, match gameplay.Match, board Board, layouts engine.Query[arena.Layout], creeps engine.Query[creepRow], commands *engine.Commands) {
	if match.Ticks%(WaveSeconds*engine.TickRate) != 1 {
		return
	}
	var afield [3]int
	for _, row := range creeps.All() {
		afield[row.Unit.Team]++
	}
	for _, layout := range layouts.All() {
		for _, team := range arena.Teams() {
			for number, lane := range layout.Lanes {
				breaches := board.Side(arena.Rival(team)).TowersLost[layout.Facing(number)]
				power := (1 + creepGrowth*match.Seconds()/60) * (1 + breachBonus*float32(breaches))
				for i := 0; i < waveSize && afield[team] < mostCreeps; i++ {
					fieldCreep(commands, team, number, lane.Route[0].Add(fmath.V3(float32(i/2), 0, float32(i%2)-0.5)), power)
				}
			}
		}
	}
}

func fieldCreep(commands *engine.Commands, team gameplay.Team, lane int, point fmath.Vec3, power float32) {
	caster := gameplay.Knowing(heroes.CreepAttack)
	caster.Power = power
	commands.Spawn(standing(team, arena.For(team, point)), Fielded{}, net.Replicated{}, Creep{Lane: uint8(lane), Next: 1}, caster,
		gameplay.Unit{Team: team, Kind: CreepUnit, Radius: 0.4, Height: 1.3, Mass: 50, Speed: 4, Sight: 12},
		gameplay.Health{Max: creepHealth * power, Linger: 1}, gameplay.Orders{Alert: 8}, nav.Agent{Profile: walker()})
}

// march leads creeps from mark to mark. How they get to each is up to navigation, and one that cannot be reached is passed over.
func march(t *engine.Tick, layouts engine.Query[arena.Layout], volume terrain.Volume, creeps engine.Query[creepRow]) {
	if !every(t, engine.TickRate/2) {
		return
	}
	for _, layout := range layouts.All() {
		for _, row := range creeps.All() {
			// The map may have been edited since the creep set out.
			route, creep := layout.Lanes[min(int(row.Creep.Lane), len(layout.Lanes)-1)].Route, row.Creep
			creep.Next = uint8(min(int(creep.Next), len(route)-1))
			mark := arena.For(row.Unit.Team, route[creep.Next])
			lost := row.Agent.Status == nav.Unreachable && row.Orders.Prey == 0 && arena.Apart(row.Agent.Goal, mark) < 1
			if int(creep.Next) < len(route)-1 && (lost || arena.Apart(row.At.Position, mark) < 7) {
				creep.Next++
				mark = arena.For(row.Unit.Team, route[creep.Next])
			}
			if row.Orders.Current.Kind == gameplay.NoOrder || arena.Apart(row.Orders.Current.Point, mark) > 1 {
				row.Orders.Current = gameplay.Advance(OnGround(volume, mark))
			}
		}
	}
}

// OnGround returns a point of the map as it lies now: on top of what has buried it, or at the bottom of a hollow.
func OnGround(volume terrain.Volume, point fmath.Vec3) fmath.Vec3 {
	if floor, found := volume.Floor(point.Add(fmath.Up())); found && floor > point.Y-4 {
		point.Y = floor
	}
	return point
}
