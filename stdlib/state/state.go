// Package state is a small state machine. It holds no callbacks, so it is plain data,
// fit for a component: the behaviour is a switch in a system, and reloads with it.
//
//rengine:simulation
package state

// Machine is in one state at a time. S is usually a named integer with constants.
// The zero value is about to enter the zero state.
type Machine[S comparable] struct {
	Current  S
	Previous S
	Steps    uint32  // calls of Advance since Current was set
	Seconds  float64 // spent in Current; 0 during its first step
}

// Advance is called once a tick, with the tick's Delta. It returns the state to switch on.
func (m *Machine[S]) Advance(delta float32) S {
	if m.Steps > 0 {
		m.Seconds += float64(delta)
	}
	m.Steps++
	return m.Current
}

// Entered reports whether this step is the first in the current state.
func (m Machine[S]) Entered() bool { return m.Steps == 1 }

// Go changes the state, which the next Advance enters. Going to the current state does nothing,
// so it is safe to ask for one on every tick.
func (m *Machine[S]) Go(next S) {
	if next != m.Current {
		*m = Machine[S]{Current: next, Previous: m.Current}
	}
}
