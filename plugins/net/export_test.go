package net

import (
	"runtime"

	"rengine/engine"
	"rengine/plugins/net/internal/protocol"
)

// AwaitGoroutines waits for a client's dialling and a server's compressing, so that a test does not outrun them.
func AwaitGoroutines(app *engine.App) {
	for s := peerOf(app).server; s != nil && s.ground.making != nil && len(s.ground.making) == 0; {
		runtime.Gosched()
	}
	for c := peerOf(app).client; c != nil && c.dialing != nil && len(c.dialing) == 0; {
		runtime.Gosched()
	}
}

// Greeting returns the hello that an app would send, and its hash of what travels.
func Greeting(app *engine.App) (hello *protocol.Hello, schema uint16) {
	catalog := peerOf(app).catalog
	return &protocol.Hello{Version: protocol.Version, Name: "raw", Types: catalog.digests}, uint16(catalog.hash)
}
