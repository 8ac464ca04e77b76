// Package net makes a game multiplayer. One machine, the server, runs the simulation. Clients send it
// their input and nothing else, and hold a replica of the part of the world that they may see.
//
// To the simulation the network is only input: each player's actions, the values of engine.InputType, and
// [Joined] and [Left]. So the same systems run offline, on a player's machine and on a dedicated server,
// and a server's replay is an ordinary one.
//
// An entity travels if it has [Replicated], and with it each component that has a net tag:
//
//	type Hero struct {
//		Health float32 `net:"all,step=0.1"` // to all who see the entity, in tenths
//		Gold   int     `net:"owner"`        // only to its Owner
//		Plan   int     // stays on the server
//	}
//
// Resources and events travel by the same tag. [Session] hosts, joins and reports. docs/networking.md is the manual.
//
// The package opens no socket: a driver such as package quic does. It counts time in ticks, and reads no clock.
package net
