package swarm

import (
	"fmt"

	"rengine/internal/swarm/kernel"
)

// Over says what a pass runs once for.
type Over int

// What passes run over.
const (
	OverBodies Over = iota
	OverCommands
	OverPairs
	OverContacts
)

// GLSL returns the expression for how many there are.
func (o Over) GLSL() string {
	counter := func(index int) string { return fmt.Sprintf("world_Counters[%d]", index) }
	return [...]string{"world_Step.Bodies", "world_Step.Commands", counter(kernel.CountPairs), counter(kernel.CountContacts)}[o]
}

func (o Over) count(w *kernel.World) int {
	return int([...]uint32{w.Step.Bodies, w.Step.Commands, w.Counters[kernel.CountPairs], w.Counters[kernel.CountContacts]}[o])
}

// A Pass is a method of the kernel, and the shader of the same name.
type Pass struct {
	Name string
	Over Over
	run  func(*kernel.World, uint32)
	// shared is set if the twin gains from several threads, and is safe on them.
	shared bool
}

// Indexes of Passes.
const (
	apply = iota
	prepare
	follow
	pair
	place
	collide
	warm
	advance
	solve
	finish
	report
)

// Passes lists the built-in passes.
var Passes = [...]Pass{
	apply:   {"Apply", OverCommands, (*kernel.World).Apply, false},
	prepare: {"Prepare", OverBodies, (*kernel.World).Prepare, false},
	follow:  {"Follow", OverCommands, (*kernel.World).Follow, false},
	pair:    {"Pair", OverBodies, (*kernel.World).Pair, true},
	place:   {"Place", OverBodies, (*kernel.World).Place, false},
	collide: {"Collide", OverPairs, (*kernel.World).Collide, true},
	warm:    {"Warm", OverContacts, (*kernel.World).Warm, false},
	advance: {"Advance", OverBodies, (*kernel.World).Advance, false},
	solve:   {"Solve", OverContacts, (*kernel.World).Solve, false},
	finish:  {"Finish", OverBodies, (*kernel.World).Finish, false},
	report:  {"Report", OverBodies, (*kernel.World).Report, false},
}

// Plan calls pass and shader for each stage of the tick in order, with step set for it.
// It leaves out the passes that none of the bodies' profiles needs.
func (b *Batch) Plan(step *kernel.Step, pass func(index int), shader func(*Shader)) {
	contacts := b.Flags&(kernel.HitsParts|kernel.HitsBodies) != 0
	run := func(index int, phase uint32, needed bool) {
		if step.Phase = phase; needed {
			pass(index)
		}
	}
	shaders := func(forces bool) {
		for i := range b.Shaders {
			if s := &b.Shaders[i]; s.IsForce == forces {
				step.Params, step.Layers, step.Bit = s.Params, s.Layers, s.Bit
				shader(s)
			}
		}
	}
	run(apply, 0, len(b.Commands) > 0)
	shaders(true)
	run(prepare, 0, true)
	run(follow, 0, len(b.Commands) > 0)
	run(pair, 0, contacts)
	run(pair, 1, b.Flags&kernel.HitsBodies != 0)
	run(place, 0, contacts)
	run(collide, 0, contacts)
	run(warm, 0, contacts)
	for substep := range uint32(kernel.Substeps) {
		run(advance, substep, true)
		run(solve, substep, contacts)
	}
	run(advance, kernel.Substeps, true)
	run(finish, 0, true)
	shaders(false)
	run(report, 0, true)
}
