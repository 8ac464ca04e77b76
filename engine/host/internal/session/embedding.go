package session

import (
	"log/slog"

	"rengine/engine"
)

// Embedding says how an app runs inside the editor. The zero value is an ordinary run.
type Embedding struct {
	// Authoring makes it the stage: it loads no scene, and gets the plugins' edit parts.
	Authoring bool
	// Scene replaces the project's first scene, if it is set.
	Scene string
	Log   *slog.Logger
	// Device is added before all other plugins, to give the app the editor's graphics device.
	Device engine.Plugin
}
