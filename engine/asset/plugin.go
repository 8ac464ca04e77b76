package asset

import (
	"fmt"
	"strings"

	"rengine/engine"
)

// installed is the resource in which an app keeps its server.
type installed struct{ server *Server }

// Plugin returns the plugin that gives an app's server its source. A host adds it before any other.
func Plugin(source Source) engine.Plugin {
	return func(app *engine.App) { From(app).store().SetSource(source) }
}

// From returns the app's server, which is made if it has none. Call it in a
// plugin, and let the plugin's systems capture the result.
func From(app *engine.App) *Server {
	if _, ok := engine.GetResource[installed](app); !ok {
		app.Require(install)
	}
	if found, ok := engine.GetResource[installed](app); ok {
		return found.server
	}
	return NewServer(nil, app.Log()) // Require has failed the app
}

func install(app *engine.App) {
	server := NewServer(nil, app.Log())
	engine.PresentationResource(app, installed{server})
	var shown uint64
	app.AddSystem(engine.BeforeFrame, engine.Run(func(*engine.Frame) {
		server.Update()
		if revision := server.Revision(); revision != shown {
			shown = revision
			app.SetNotice("assets", notice(server.Problems()))
		}
	}).Named("asset.update").MainThread())
	app.OnShutdown(func() error {
		server.Close()
		return nil
	})
}

func notice(problems []error) string {
	const most = 4
	var lines []string
	for _, problem := range problems[:min(len(problems), most)] {
		lines = append(lines, problem.Error())
	}
	if len(problems) > most {
		lines = append(lines, fmt.Sprintf("and %d more assets, which the log names", len(problems)-most))
	}
	return strings.Join(lines, "\n")
}
