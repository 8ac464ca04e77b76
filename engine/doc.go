// Package engine runs a game: an App holds a world, the plugins that fill it,
// and the schedule of their systems.
//
// The simulation advances in ticks of 1/60 s. Its systems take a *Tick, and for
// the same inputs it gives the same world, bit for bit, on any machine and any
// number of threads. Presentation runs once a frame. Its systems take a *Frame,
// and can read the simulation but not change it.
//
// A system's signature says what it touches: a component or resource taken by
// value is read, and one taken by pointer is written. Systems that do not
// conflict run at the same time, with the result of running them in order.
// All state lives in components and resources, never in package or captured variables.
//
// The package touches no window, GPU, network or asset; plugins do.
package engine

//go:generate go run ./internal/generate
