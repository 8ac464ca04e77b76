package heroes

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/net"
	"rengine/plugins/physics"
	"rengine/plugins/terrain"
)

const (
	hurl = "breaker.boulder"

	// BoulderRadius is in metres.
	BoulderRadius = 0.8
	burstRadius   = 3
	burstPoints   = 80
	flightSeconds = 1
)

// Boulder is the rock that Breaker throws. It is a real body, so a wall or a low roof stops it short.
type Boulder struct {
	Team gameplay.Team `net:"all"`
	// Points is the damage of its burst.
	Points, Age float32
}

// Burst says that a boulder has met something solid.
type Burst struct {
	Point fmath.Vec3 `net:"all"`
}

func addBoulders(app *engine.App) {
	engine.Component[Boulder](app)
	engine.Event[Burst](app)
	app.AddSystem(engine.FixedUpdate, engine.Run(hurlBoulders), engine.Run(burstBoulders), engine.Each3(loseBoulder))
}

type thrower struct {
	Unit   gameplay.Unit
	Caster gameplay.Caster
}

func hurlBoulders(_ *engine.Tick, casts engine.Events[gameplay.CastLanded], throwers engine.Query[thrower], space physics.Space, commands *engine.Commands) {
	for _, cast := range casts.All() {
		if cast.Ability != hurl {
			continue
		}
		by, _ := throwers.Get(cast.Caster)
		from, rock := cast.From.Add(fmath.V3(0, 2.2, 0)), physics.Sphere(BoulderRadius)
		rock.Events = true
		velocity := cast.Point.Add(fmath.V3(0, BoulderRadius, 0)).Sub(from).Scale(1.0 / flightSeconds).Sub(space.Gravity.Scale(flightSeconds / 2.0))
		commands.Spawn(engine.At(from), Boulder{Team: by.Unit.Team, Points: burstPoints * by.Caster.Power}, gameplay.Thrown{By: cast.Caster},
			rock, physics.Body{Mass: 150, Velocity: velocity, AngularVelocity: cast.Forward.Cross(fmath.Up()).Scale(-5)}, net.Replicated{Priority: 2})
	}
}

type flying struct {
	Boulder *Boulder
	Thrown  gameplay.Thrown
}

func burstBoulders(_ *engine.Tick, contacts engine.Events[physics.ContactBegan], boulders engine.Query[flying], census gameplay.Census,
	damage engine.Sender[gameplay.Damage], ground engine.Sender[terrain.Command], bursts engine.Sender[Burst], commands *engine.Commands,
) {
	for _, contact := range contacts.All() {
		for _, entity := range [2]engine.Entity{contact.A, contact.B} {
			rock, found := boulders.Get(entity)
			if !found || rock.Boulder.Points == 0 {
				continue
			}
			for unit := range census.Near(contact.Point, burstRadius) {
				if unit.Team != rock.Boulder.Team && fmath.Abs(unit.Position.Y-contact.Point.Y) < burstRadius+unit.Height {
					damage.Send(gameplay.Damage{Target: unit.Entity, Source: rock.Thrown.By, Amount: rock.Boulder.Points})
				}
			}
			rock.Boulder.Points = 0 // It may have met two things at once.
			middle := contact.Point.Add(fmath.V3(0, 1.5, 0))
			ground.Send(terrain.Fill(terrain.Sphere(contact.Point, BoulderRadius), terrain.Rock))
			ground.Send(terrain.Fracture(terrain.Sphere(middle, 2), 3).By(rock.Thrown.By))
			bursts.Send(Burst{contact.Point})
			commands.Destroy(entity)
		}
	}
}

// loseBoulder ends one that has flown off the map.
func loseBoulder(t *engine.Tick, entity engine.Entity, boulder *Boulder, commands *engine.Commands) {
	if boulder.Age += t.Delta; boulder.Age > 5 {
		commands.Destroy(entity)
	}
}
