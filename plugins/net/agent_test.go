package net_test

import (
	"testing"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/plugins/nav"
	"rengine/plugins/net"
)

// marching gives each player an agent on the hills, which "jump" sends to the far side of a pillar.
func marching(app *engine.App) {
	app.Require(nav.Plugin, net.Plugin)
	engine.InputType[Dig](app)
	app.BindAxis("x", engine.KeyA, engine.KeyD)
	app.BindAxis("z", engine.KeyW, engine.KeyS)
	app.BindButton("jump", engine.KeySpace)
	app.AddSystem(engine.FixedUpdate, engine.Run(func(t *engine.Tick, commands *engine.Commands) {
		for player := range engine.Inputs[net.Joined](t) {
			commands.Spawn(engine.At(v3(-13, 3, 6)), nav.Agent{}, net.Owner{Player: player, Predicted: true})
		}
	}), engine.Each2(func(t *engine.Tick, owner net.Owner, agent *nav.Agent) {
		if t.Player(owner.Player).Held("jump") {
			agent.GoTo(v3(0, 3, 6))
		}
	}).Predicted().Before(nav.Step))
}

func TestAClientPredictsItsAgentRoundTerrain(t *testing.T) {
	p := newParty(t, setup{Conditions: badNetwork(0), plugins: []engine.Plugin{marching, hills}})
	ann := p.dial(net.JoinOptions{Name: "Ann"})
	agents, _ := ecs.GetStore[nav.Agent](ann.World())
	places, _ := ecs.GetStore[engine.Transform](ann.World())
	p.until("the client has its agent and its ground", func() bool { return agents.Len() == 1 && resource[nav.Map](ann).Ready(nav.Profile{}) })
	p.step(60)
	hero, corrections := agents.Entities()[0], ann.session().Stats.Corrections
	ann.keys["jump"] = 1
	p.step(2)
	if agent, _ := agents.Read(hero); agent.Status != nav.Moving || len(agent.Path) < 2 || agent.Velocity == (fmath.Vec3{}) {
		t.Fatalf("two frames after the order, and long before the server's answer, the agent is %+v", agent)
	}
	p.until("the agent arrives", func() bool { agent, _ := agents.Read(hero); return agent.Status == nav.Arrived })
	p.step(30)
	place, _ := places.Read(hero)
	if more := ann.session().Stats.Corrections - corrections; more > 0 || place.Position.Distance(v3(0, 3, 6)) > 0.3 {
		t.Errorf("it is at %v, after %d corrections", place.Position, more)
	}
}
