// Package system turns a function's signature into what it reads and writes,
// and feeds it its arguments. It is the non-generic core beneath the system
// parameters of package engine. It does not decide when a system runs.
package system

import (
	"fmt"
	"reflect"

	"rengine/internal/gotype"
	"rengine/internal/storage"
)

// Form is how a function is called.
type Form uint8

// The forms.
const (
	// Once is one call for each run.
	Once Form = iota
	// PerEntity is one call for each matching entity.
	PerEntity
	// Condition is one call that says whether a system runs.
	Condition
	// Barrier is no call: it applies the commands queued before it.
	Barrier
)

// Runs says in which kinds of tick a simulation system runs. Zero is the authority's alone.
type Runs uint8

// The flags of Runs.
const (
	OnReplica Runs = 1 << iota
	InPrediction
)

// Definition is a system as its author gave it.
type Definition struct {
	Form        Form
	Name        string
	File        string
	Line        int
	Interpreted bool

	After, Before []string
	Conditions    []Definition
	Reads, Writes []storage.Key
	MainThread    bool
	Authoring     bool // it runs on the editor's stage too
	Idle          bool // it keeps its place in the order, and never runs
	Runs          Runs

	signature *gotype.Type
	function  reflect.Value
	loop      func(*Batch)
}

// Spec hides a definition from the users of package engine.
type Spec struct{ definition Definition }

// Wrap hides a definition.
func Wrap(d Definition) Spec { return Spec{d} }

// Unwrap returns the definition in a spec.
func Unwrap(s Spec) Definition { return s.definition }

// Define describes the function fn, whose type is signature. Loop calls it for
// each row of a batch; it is nil for Once, which calls it by reflection.
func Define(form Form, fn any, signature *gotype.Type, loop func(*Batch)) Spec {
	d := Definition{Form: form, signature: signature, loop: loop}
	_, d.function = gotype.Of(fn)
	_, d.Interpreted = fn.(gotype.Carrier)
	d.Name, d.File, d.Line = gotype.Func(fn)
	return Spec{d}
}

// String names the system, with its place in the source if that is known.
func (d *Definition) String() string {
	if d.File == "" {
		return "system " + d.Name
	}
	return fmt.Sprintf("%s:%d: system %s", d.File, d.Line, d.Name)
}

const enginePath = "rengine/engine."

func pointsTo(t *gotype.Type, origin string) bool {
	return t.Reflect.Kind() == reflect.Pointer && t.Elem != nil && t.Elem.Origin() == origin
}

// contextSide returns the side whose context t is, if it is one.
func contextSide(t *gotype.Type) (side storage.Side, ok bool) {
	if pointsTo(t, enginePath+"Frame") {
		return storage.Presentation, true
	}
	return storage.Simulation, pointsTo(t, enginePath+"Tick")
}

// Side says from the first parameter whether the system is simulation or presentation.
func (d *Definition) Side() (storage.Side, error) {
	if d.function.Kind() != reflect.Func || d.function.IsNil() {
		return 0, fmt.Errorf("a system must be a function, made with engine.Run or engine.Each1 to Each8")
	}
	if len(d.signature.Params) > 0 {
		if side, ok := contextSide(d.signature.Params[0]); ok {
			return side, nil
		}
	}
	return 0, fmt.Errorf("%v: the first parameter must be *engine.Tick, or *engine.Frame for presentation", d)
}
