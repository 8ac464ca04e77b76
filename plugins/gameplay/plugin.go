package gameplay

import (
	"rengine/engine"
	"rengine/plugins/nav"
	"rengine/plugins/net"
	"rengine/plugins/physics"
	"rengine/plugins/terrain"
)

// Step names the first of the plugin's systems, which follow nav.Step. Scripts run after them all,
// unless they are Before(Step).
const Step = "gameplay.step"

// Plugin adds the machinery to an app.
func Plugin(app *engine.App) {
	app.Require(physics.Plugin, terrain.Plugin, nav.Plugin, net.Plugin)
	addComponents(app)
	addEvents(app)
	engine.InputType[Order](app)
	engine.Resource(app, DefaultSettings())
	engine.Resource(app, Match{})
	engine.Resource(app, Catalog{})
	engine.Resource(app, Census{})
	engine.Resource(app, Effects{})
	engine.Resource(app, Vision{})
	engine.PresentationResource(app, Viewer{})
	engine.PresentationResource(app, viewerState{})
	net.SetInterest(app, interest{})

	app.AddSystem(engine.FixedUpdate,
		engine.Run(takeCensus).Named(Step).After(nav.Step).OnReplicas(),
		engine.Run(spotUnits), engine.Run(lookAround).OnReplicas(),
		engine.Run(chargeForGround), engine.Each1(refillStocks),
		engine.Run(takeOrders), engine.Run(followOrders), engine.Run(runEffects),
		engine.Run(sufferImpacts), engine.Run(inflictStatuses), engine.Run(wearStatuses),
		engine.Run(applyDamage), engine.Run(tendHealth), engine.Run(judgeMatch))
	app.AddSystem(engine.Update, engine.Run(followViewer), engine.Run(drawFog), engine.Run(reportVision))
}

func addComponents(app *engine.App) {
	engine.Component[Unit](app)
	engine.Component[Health](app)
	engine.Component[Respawn](app)
	engine.Component[Statuses](app)
	engine.Component[Stocks](app)
	engine.Component[Orders](app)
	engine.Component[Caster](app)
	engine.Component[Objective](app)
	engine.Component[Thrown](app)
	engine.Component[teamEyes](app)
	engine.Requires[Unit, engine.Transform](app)
	engine.Requires[Unit, Statuses](app)
	engine.Requires[Health, Unit](app)
	engine.Requires[Orders, Unit](app)
	engine.Requires[Caster, Orders](app)
	engine.Requires[Respawn, Health](app)
	engine.Requires[Objective, Health](app)
}

func addEvents(app *engine.App) {
	engine.Event[Command](app)
	engine.Event[Refused](app)
	engine.Event[Damage](app)
	engine.Event[Damaged](app)
	engine.Event[Died](app)
	engine.Event[Respawned](app)
	engine.Event[Inflict](app)
	engine.Event[CastBegan](app)
	engine.Event[CastLanded](app)
	engine.Event[CastBroken](app)
	engine.Event[Tied](app)
	engine.Event[PhaseChanged](app)
}

// countDown takes a tick off a time, and reports whether that is over. A whole number of ticks takes exactly that many.
func countDown(seconds *float32, t *engine.Tick) bool {
	if *seconds -= t.Delta; *seconds > float32(t.Delta/2) {
		return false
	}
	*seconds = 0
	return true
}

// isDue spreads work that each entity needs once in some ticks over those ticks.
func isDue(t *engine.Tick, entity engine.Entity, ticks uint64) bool {
	return (t.Number+uint64(entity))%ticks == 0
}

// positiveOr returns a setting, or its default if it is zero, negative or NaN.
func positiveOr(setting, otherwise float32) float32 {
	if setting > 0 {
		return setting
	}
	return otherwise
}
