package net

import (
	"runtime"

	"rengine/engine"
	"rengine/plugins/net/internal/protocol"
)

// AwaitDial waits until a client's dialling has an answer, so that a test knows the tick in which it connects.
func AwaitDial(app *engine.App) {
	for c := peerOf(app).client; c != nil && c.dialing != nil && len(c.dialing) == 0; {
		runtime.Gosched()
	}
}

// Greeting returns the hello that an app would send, and its hash of what travels.
func Greeting(app *engine.App) (hello *protocol.Hello, schema uint16) {
	catalog := peerOf(app).catalog
	return &protocol.Hello{Version: protocol.Version, Name: "raw", Types: catalog.digests}, uint16(catalog.hash)
}
