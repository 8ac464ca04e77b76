// Package nav is navigation: where agents can walk, the ways there, and crowds that follow them.
//
// Nothing is authored. Walkable ground is derived from the terrain and from static colliders, for each
// size of agent, and is rebuilt where they change. Give an entity an [Agent] and call [Agent.GoTo];
// the system named [Step] moves its Transform. Ask about the ground through [Map].
//
// The package touches no window, renderer or network, and needs no cgo.
package nav
