package game

import (
	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/nav"
	"rengine/plugins/render"
	"rengine/plugins/terrain"
)

// The crowd walks from bank to bank. Nobody has drawn its way: it takes the bridge because that is shortest.
const (
	walkers   = 40
	walkSpeed = 4 // metres a second
)

// Walker goes to one camp, and then to the other.
type Walker struct {
	East bool
	// Trips counts the camps that it has reached.
	Trips int
}

func camp(east bool) fmath.Vec3 {
	if east {
		return fmath.V3(24, 10, 6)
	}
	return fmath.V3(-22, 10, 10)
}

func addCrowd(app *engine.App) {
	app.Require(nav.Plugin)
	engine.Component[Walker](app)
	app.AddSystem(engine.Startup, engine.Run(spawnCrowd))
	app.AddSystem(engine.FixedUpdate, engine.Each6(wander), engine.Run(scatter))
	app.AddSystem(engine.Update, engine.Each2(showMood))
}

func spawnCrowd(t *engine.Tick, commands *engine.Commands) {
	random := t.Random("crowd")
	for i := range walkers {
		at := camp(false).Add(fmath.V3(float32(i%8)*1.6-6, 0, float32(i/8)*1.6-3))
		commands.Spawn(engine.At(at), Walker{East: true},
			nav.Agent{Profile: nav.Profile{Radius: 0.4, Height: 1.4, Drop: 2}, Speed: walkSpeed * random.Range(0.9, 1.1), Reach: 4, Lift: 0.7},
			render.Shape{Kind: render.CapsuleShape, Size: fmath.V3(0.75, 0.7, 0.75)})
	}
}

func wander(t *engine.Tick, e engine.Entity, walker *Walker, agent *nav.Agent, at *engine.Transform, volume terrain.Volume, ground engine.Sender[terrain.Command]) {
	if agent.Status == nav.Arrived {
		walker.East, walker.Trips = !walker.East, walker.Trips+1
	}
	goal := camp(walker.East)
	if floor, found := volume.Floor(goal); found { // the camp may have been dug into, or built on
		goal.Y = floor
	}
	agent.GoTo(goal)

	// With no way left, it has walked as near as it can. Now and then it digs a ramp from there.
	if agent.Status == nav.Unreachable && agent.Remaining < 0.5 && (t.Number+7*uint64(e))%120 == 0 {
		ahead := goal.Sub(at.Position).Mul(fmath.V3(1, 0, 1)).Normalize()
		start := at.Position.Add(fmath.V3(0, 1.1, 0))
		ground.Send(terrain.Carve(terrain.Capsule(start, start.Add(ahead.Scale(3)).Add(fmath.V3(0, 1.2, 0)), 1.7)).By(e))
	}
	if at.Position.Y < -20 { // thrown off the map
		at.Position, agent.Velocity = camp(!walker.East).Add(fmath.V3(0, 5, 0)), fmath.Vec3{}
	}
}

type bystander struct {
	Agent *nav.Agent
	At    engine.Transform
}

// scatter throws those who stand near ground that is blasted.
func scatter(_ *engine.Tick, answers engine.Events[terrain.Applied], bystanders engine.Query[bystander]) {
	for _, applied := range answers.All() {
		if blast := applied.Command; blast.Kind == terrain.FractureCommand && blast.Velocity.Y > 0 {
			for _, near := range bystanders.All() {
				if away := near.At.Position.Sub(blast.Shape.Position); away.Length() < 2*blastRadius {
					near.Agent.Push(away.Normalize().Scale(4).Add(blast.Velocity))
				}
			}
		}
	}
}

func showMood(_ *engine.Frame, agent nav.Agent, shape *render.Shape) {
	switch agent.Status {
	case nav.Unreachable, nav.Buried:
		shape.Color = fmath.Hex(0xf0403a)
	case nav.Falling:
		shape.Color = fmath.Hex(0xffd84a)
	default:
		shape.Color = fmath.Hex(0x3a7bf0)
	}
}
