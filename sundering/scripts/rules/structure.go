package rules

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/nav"
	"rengine/plugins/net"
	"rengine/plugins/physics"

	"sundering/scripts/arena"
	"sundering/scripts/heroes"
)

const (
	// DecaySeconds is when the Cores start to decay.
	DecaySeconds = 20 * 60
	decayRate    = 0.004 // of full health each second, and a quarter more for each tower that the team has lost

	towerHealth, coreHealth = 3400, 6500
	structureHeight         = 7
	// A structure is lost when it leans past about 30°, or has sunk by some metres.
	uprightCosine, fatalDrop = 0.86, 2.5

	mostMass, massRate = 500, 3.5 // tonnes, and tonnes a second
)

// Structure is the component of a tower or a Core. It is a body, and stands on the ground like any other.
type Structure struct {
	// Footing is the height that it was built at.
	Footing float32
	Lane    uint8
}

func addStructures(app *engine.App) {
	engine.Component[Structure](app)
	app.AddSystem(engine.FixedUpdate, engine.Run(wearStructures).If(engine.When(isPlaying)))
}

func fieldStructures(commands *engine.Commands, layout arena.Layout, team gameplay.Team) {
	for number, lane := range layout.Lanes {
		for _, point := range lane.Towers {
			tower := fieldStructure(commands, gameplay.Unit{Team: team, Kind: TowerUnit, Radius: 1.6}, point, number)
			commands.Insert(tower, gameplay.Health{Max: towerHealth, Linger: 3}, gameplay.Knowing(heroes.TowerAttack))
		}
	}
	core := fieldStructure(commands, gameplay.Unit{Team: team, Kind: CoreUnit, Radius: 2.5}, layout.Core, 0)
	commands.Insert(core, gameplay.Health{Max: coreHealth, Linger: -1}, gameplay.Knowing(heroes.CoreAttack), gameplay.Objective{})
	commands.Spawn(Fielded{}, net.Replicated{},
		gameplay.Stocks{Team: team, All: []gameplay.Stock{{Name: heroes.Mass, Amount: mostMass / 2, Max: mostMass, Rate: massRate}}})
}

func fieldStructure(commands *engine.Commands, unit gameplay.Unit, point fmath.Vec3, lane int) engine.Entity {
	unit.Height, unit.Sight, unit.Landmark = structureHeight, 20, true
	width := unit.Radius * 1.5
	shaft := physics.Box(fmath.V3(width, structureHeight, width)).Moved(fmath.V3(0, structureHeight/2.0, 0))
	footing := physics.Box(fmath.V3(width+2.4, 0.3, width+2.4)).Moved(fmath.V3(0, 0.15, 0)) // so that one crack does not fell it
	return commands.Spawn(standing(unit.Team, arena.For(unit.Team, point)), Fielded{}, net.Replicated{}, unit,
		Structure{Footing: point.Y, Lane: uint8(lane)}, physics.Compound(shaft, footing),
		physics.Body{Mass: 20000 * unit.Radius * unit.Radius, AngularDamping: 1.5}, // or it would rock on broken ground for minutes
		nav.Zone{Size: fmath.V3(width, 6, width), Blocked: true})
}

type structureRow struct {
	Structure Structure
	Unit      gameplay.Unit
	Health    gameplay.Health
	At        engine.Transform
}

// wearStructures ends those that have fallen, and late in a match decays the Cores.
func wearStructures(t *engine.Tick, match gameplay.Match, board Board, structures engine.Query[structureRow], damage engine.Sender[gameplay.Damage]) {
	const times = 4 // a second
	if !every(t, engine.TickRate/times) {
		return
	}
	for entity, row := range structures.All() {
		switch {
		case row.At.Rotation.Rotate(fmath.Up()).Y < uprightCosine || row.At.Position.Y < row.Structure.Footing-fatalDrop:
			damage.Send(gameplay.Damage{Target: entity, Amount: row.Health.Max, Cause: gameplay.Fall})
		case row.Unit.Kind == CoreUnit && match.Seconds() >= DecaySeconds:
			haste := 1 + float32(board.Side(row.Unit.Team).Breaches())/4
			damage.Send(gameplay.Damage{Target: entity, Amount: row.Health.Max * decayRate * haste / times})
		}
	}
}
