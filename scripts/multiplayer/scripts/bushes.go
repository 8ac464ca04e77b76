package game

import (
	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/plugins/net"
)

// Bush hides a hero from all who are not in it.
type Bush struct{ Radius float32 }

// Cover is the bush that a hero is in, if any.
type Cover struct{ Bush engine.Entity }

func addBushes(app *engine.App) {
	engine.Component[Bush](app)
	engine.Component[Cover](app)
	engine.Requires[Hero, Cover](app)
	app.AddSystem(engine.FixedUpdate, engine.Each3(takeCover))
	net.SetInterest(app, bushInterest{})
}

type bush struct {
	Bush Bush
	At   engine.Transform
}

func takeCover(_ *engine.Tick, cover *Cover, at engine.Transform, bushes engine.Query[bush]) {
	cover.Bush = 0
	for entity, each := range bushes.All() {
		if each.At.Position.Distance(at.Position) < each.Bush.Radius {
			cover.Bush = entity
		}
	}
}

// hides is the rule. The server holds to it in what it sends, and the host's own screen in what it draws.
func (c Cover) hides(viewer Cover) bool { return c.Bush != 0 && c != viewer }

// bushInterest keeps a hidden hero out of what a client is sent, so no cheat can show it.
type bushInterest struct{}

func (bushInterest) Rate(world *ecs.World, viewer engine.Player, entities []engine.Entity, relevance []float32) {
	if viewer == 0 {
		return // spectators see all
	}
	covers, _ := ecs.GetStore[Cover](world)
	owners, _ := ecs.GetStore[net.Owner](world)
	var own Cover
	for _, entity := range owners.Entities() {
		if owner, _ := owners.Read(entity); owner.Player == viewer {
			own, _ = covers.Read(entity)
		}
	}
	for i, entity := range entities {
		if cover, _ := covers.Read(entity); cover.hides(own) {
			relevance[i] = 0
		}
	}
}
