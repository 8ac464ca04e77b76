package machine

import (
	"fmt"
	"unsafe"
)

// Function is one function of a script, or one instance of a generic function.
type Function struct {
	// Declared is its name and where it is.
	Declared Frame
	// Captures are the pointers to the variables that a closure shares with its maker.
	Captures, Params, Results []*Var
	// Defers says that it has a list of deferred calls.
	Defers bool
	// Wrapper says that it only forwards its call, so that recover looks through it.
	Wrapper bool
	// Spare says that it is unlikely to be called, and so can wait to be compiled.
	Spare bool
	// Cost is the fuel that one call takes.
	Cost int

	machine  *Machine
	vars     []*Var
	named    []*Var // those that live in Yaegi
	text     string
	batches  [][]func()
	computes bool // text holds more than steps
	resumes  bool

	body, resume func()
	kept         []*Var
	running      int       // calls in progress
	aside        [][]*Cell // the kept variables of each call but the innermost
	staging      []*Cell   // arguments and then results, on their way
}

// NewFunction declares a function. Its body is to be written with Build before anything runs.
func (m *Machine) NewFunction(declared Frame, captures, params, results []*Type) *Function {
	f := &Function{Declared: declared, machine: m}
	declare := func(types []*Type) []*Var {
		vars := make([]*Var, len(types))
		for i, t := range types {
			vars[i] = f.newVar(t)
		}
		return vars
	}
	f.Captures, f.Params, f.Results = declare(captures), declare(params), declare(results)
	m.functions = append(m.functions, f)
	return f
}

func (f *Function) newVar(t *Type) *Var {
	v := &Var{Type: t}
	f.vars = append(f.vars, v)
	return v
}

// relayEvery is the number of frames after which a panic is caught and raised anew. Yaegi raises it
// again in each frame without unwinding, and each time the runtime walks all that lies above.
const relayEvery = 32

// call runs the function.
func (f *Function) call(captures []unsafe.Pointer, args, results []*Cell) {
	m := f.machine
	if m.fuel -= int64(f.Cost); m.fuel < 0 {
		m.outOfFuel()
	}
	if len(m.frames) >= m.limits.Depth {
		m.abort(fmt.Sprintf("endless recursion: calls are nested more than %d deep", m.limits.Depth))
	}
	if f.body == nil {
		if err := f.compile(); err != nil {
			m.abort(err.Error())
		}
	}
	if f.running > 0 {
		f.putAside()
		args = f.staged(args)
	}
	for i, param := range f.Params {
		param.Type.copy(param.pointer, args[i].pointer)
	}
	for i, capture := range f.Captures {
		*in[unsafe.Pointer](capture) = captures[i]
	}
	f.running++
	m.frames = append(m.frames, frame{function: f, caller: m.at})
	switch {
	case f.Defers:
		f.runWithDefers()
	case len(m.frames)%relayEvery == 0:
		if p := m.try(f.body); p != nil {
			panic(p)
		}
	default:
		f.body()
	}
	m.leave() // Results are never among the kept variables.
	for i, result := range results {
		f.Results[i].Type.copy(result.pointer, f.Results[i].pointer)
	}
}

// stage returns cells that are free between any two calls.
func (f *Function) stage() (args, results []*Cell) {
	if f.staging == nil {
		f.staging = append(cellsLike(f.Params), cellsLike(f.Results)...)
	}
	return f.staging[:len(f.Params)], f.staging[len(f.Params):]
}

func cellsLike(vars []*Var) []*Cell {
	cells := make([]*Cell, len(vars))
	for i, v := range vars {
		cells[i] = newCell(v.Type.Reflect)
	}
	return cells
}

// putAside saves the variables of the call in progress.
func (f *Function) putAside() {
	if len(f.aside) < f.running {
		f.aside = append(f.aside, cellsLike(f.kept))
	}
	f.saveKept(f.aside[f.running-1])
}

func (f *Function) saveKept(cells []*Cell) {
	for i, v := range f.kept {
		v.Type.copy(cells[i].pointer, v.pointer)
	}
}

func (f *Function) restoreKept(cells []*Cell) {
	for i, v := range f.kept {
		v.Type.copy(v.pointer, cells[i].pointer)
	}
}

// staged copies arguments, which may be among the very parameters that they are about to overwrite.
func (f *Function) staged(args []*Cell) []*Cell {
	copies, _ := f.stage()
	for i, cell := range copies {
		f.Params[i].Type.copy(cell.pointer, args[i].pointer)
	}
	return copies
}

// leave ends the innermost call.
func (m *Machine) leave() {
	f := m.top().function
	m.at = m.top().caller
	m.frames = m.frames[:len(m.frames)-1]
	if f.running--; f.running > 0 {
		f.restoreKept(f.aside[f.running-1])
	}
}
