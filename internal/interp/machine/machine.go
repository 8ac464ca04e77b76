// Package machine runs lowered scripts: Yaegi, and the compiled steps that do what Yaegi gets wrong.
//
// Yaegi is given, for each function, a program of labels, gotos, and single operations on variables
// of predeclared types. All else is a step, a compiled closure that this program calls: memory
// access, float32 arithmetic, calls, conversions, maps, interfaces, defer and the guards. Values keep the
// memory layout of native Go, so they pass to compiled code as they are.
//
// The package knows nothing of syntax, go/types or the engine. A Machine, with all its functions and
// values, may be used by one goroutine at a time.
package machine

import "math"

// Limits are the guards against endless loops and endless recursion.
type Limits struct {
	// Fuel is roughly how many operations one call from compiled code may take. Zero is no limit.
	Fuel int64
	// Depth is how deeply calls may nest.
	Depth int
}

// Machine is the state that the functions of one load share.
type Machine struct {
	// OutOfRange, if it is set before functions are built, is told once for each place where a float
	// becomes an integer that depends on the CPU. conversion is such as "int(NaN)".
	OutOfRange func(at Frame, conversion string)

	limits Limits
	fuel   int64
	frames []frame
	base   int // where the frames of the running coroutine begin
	sites  []place
	at     site // where the innermost function is; set only by steps that call or may fail

	aborted *raised // a guard's panic, to raise again if compiled code swallows it

	functions []*Function
	closures  closureTable
}

// site is an index into Machine.sites.
type site int32

// place is where an operation is. If its function was inlined, outer is the call.
type place struct {
	Frame
	outer site
}

// frame is one call in progress.
type frame struct {
	function *Function
	caller   site
	defers   *deferList
	handling *raised // the panic for which a deferred call is running now
}

// New returns a machine with no functions.
func New(limits Limits) *Machine {
	if limits.Fuel == 0 {
		limits.Fuel = math.MaxInt64
	}
	return &Machine{limits: limits, sites: []place{{}}}
}

// Compile hands the functions to Yaegi now. Without it each is compiled when it is first called.
func (m *Machine) Compile() error {
	for _, function := range m.functions {
		if function.body == nil && !function.Spare {
			if err := function.compile(); err != nil {
				return err
			}
		}
	}
	return nil
}

// Burn charges the fuel for one turn of a loop.
func (b *Builder) Burn(cost int) {
	m, at := b.m, b.site()
	b.step(func() {
		if m.fuel -= int64(cost); m.fuel < 0 {
			m.at = at
			m.outOfFuel()
		}
	})
}

func (m *Machine) outOfFuel() {
	m.abort("endless loop: the script ran far too long without returning")
}
