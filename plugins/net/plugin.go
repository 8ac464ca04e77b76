package net

import (
	"errors"
	"fmt"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/plugins/net/transport"
)

// Plugin makes a game ready to host or join. Until it does, it plays offline with one player.
func Plugin(app *engine.App) {
	engine.Component[Replicated](app)
	engine.Component[Owner](app)
	engine.Requires[Owner, Replicated](app)
	engine.InputType[Joined](app)
	engine.InputType[Left](app)
	engine.InputType[Dropped](app)
	engine.InputType[Returned](app)
	engine.Resource(app, Roster{})
	engine.PresentationResource(app, Settings{})
	engine.PresentationResource(app, Session{Player: engine.FirstPlayer, peer: newPeer(app)})
	app.AddSystem(engine.FixedUpdate, engine.Run(keepRoster).Named("net.roster"))
	app.AddSystem(engine.AfterFrame, engine.Run(reportBudgets).Named("net.budgets"))
}

// Settings is the presentation resource that sets up a server. Set it in a plugin or in rengine.json, before hosting.
type Settings struct {
	// Version is the game's own. A client whose Version differs is refused.
	Version string
	// MaxPlayers counts the one who hosts, unless the server is dedicated.
	MaxPlayers int `rengine:"default=16,min=1,max=1024"`
	// MaxSpectators is none unless set, since a spectator may see what a player must not.
	MaxSpectators int `rengine:"min=0,max=1024"`
	// Bandwidth is the most bytes a second that entities take for one client, with all headers. Events and terrain come on top.
	Bandwidth int `rengine:"default=16000,min=5000,max=1000000"`
	// SeatSeconds is how long a seat is held for a player whose connection is lost.
	SeatSeconds int `rengine:"default=60,min=0"`
}

// Replicate makes a registered component travel as if it had a net tag, such as "all" or "owner,step=0.01".
// It is for another package's type, which may be a presentation component of plain data. Call it in a plugin.
func Replicate[T any](app *engine.App, tag string) {
	store, found := ecs.GetStore[T](app.World())
	if !found {
		app.Fail(errors.New("net.Replicate is given a type that is not a registered component"))
		return
	}
	ReplicateNamed(app, store.TypeName(), tag)
}

// ReplicateNamed is Replicate by the name of the component's schema, such as "render.Shape".
func ReplicateNamed(app *engine.App, component, tag string) {
	if p := peerOf(app); p != nil {
		p.tags[component] = tag
	}
}

// SetTransport gives the plugin its driver. Hosts do that; a test may.
func SetTransport(app *engine.App, driver transport.Transport) {
	if p := peerOf(app); p != nil {
		p.transport = driver
	}
}

// SetContent tells the plugin how to get a digest of the game's scenes and assets, which a server
// and a client must agree on. Hosts do that.
func SetContent(app *engine.App, digest func() (string, error)) {
	if p := peerOf(app); p != nil {
		p.digestContent = digest
	}
}

func peerOf(app *engine.App) *peer {
	session, found := engine.GetResource[Session](app)
	if !found {
		app.Fail(fmt.Errorf("package net is used before its plugin; call app.Require(net.Plugin) first"))
		return nil
	}
	return session.peer
}
