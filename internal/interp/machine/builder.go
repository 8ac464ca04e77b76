package machine

import (
	"fmt"
	"go/token"
	"reflect"
	"strings"
)

// Var is a variable of one function. Its storage is allocated once, not on every call: a call
// that enters the function while it is running puts the variables aside and later back.
type Var struct {
	Cell
	Type *Type

	name     string        // in Yaegi's program, if that uses it
	constant reflect.Value // if valid, the value it always has
	fixed    bool          // never written
	kept     bool          // its value may have to outlast a call
	epoch    int           // of its latest use
	batch    int           // of the statement that writes it
}

// Label is a place to jump to.
type Label int

// Builder writes the body of one function. Each method appends one operation.
//
// Steps and statements are gathered in batches, the steps first, so that Yaegi calls out once for
// many steps. A statement cannot fail, so it may wait until something needs its result.
type Builder struct {
	m        *Machine
	function *Function
	position Frame
	at       site // of position, once a step has asked for it
	outer    site // the call being inlined

	text       strings.Builder
	steps      []func()
	statements []string
	batch      int
	epoch      int // changes at each call and label
	labels     Label
}

// Build begins the function's body.
func (f *Function) Build() *Builder {
	b := &Builder{m: f.machine, function: f, batch: 1, epoch: 1}
	b.touch(f.Params)
	b.touch(f.Captures)
	b.text.WriteString("func Body() {\n")
	return b
}

// Resume begins the code that runs once a deferred call has recovered from a panic.
func (b *Builder) Resume() {
	b.flush()
	b.epoch++
	b.function.resumes = true
	b.text.WriteString("}\nfunc Resume() {\n")
}

// Finish ends the function.
func (b *Builder) Finish() {
	b.flush()
	b.text.WriteString("}\n")
	b.function.text = b.text.String()
}

// At says where in the user's source the following operations are.
func (b *Builder) At(position Frame) {
	if position != b.position {
		b.position, b.at = position, 0
	}
}

// Within runs write, which appends the body of a function that is called at the current position.
func (b *Builder) Within(write func()) {
	position, call, outer := b.position, b.site(), b.outer
	b.position, b.at, b.outer = Frame{}, 0, call
	write()
	b.position, b.at, b.outer = position, call, outer
}

func (b *Builder) site() site {
	if b.at == 0 {
		b.at = site(len(b.m.sites))
		b.m.sites = append(b.m.sites, place{b.position, b.outer})
	}
	return b.at
}

// Var declares a variable.
func (b *Builder) Var(t *Type) *Var { return b.function.newVar(t) }

// Constant declares a variable that always holds value, or zero if value is not valid.
// Yaegi is shown no literals, since it folds them wrongly.
func (b *Builder) Constant(t *Type, value reflect.Value) *Var {
	v := b.Var(t)
	v.fixed, v.constant = true, value
	return v
}

// touch notes that the current operation uses the variables.
func (b *Builder) touch(vars []*Var) {
	for _, v := range vars {
		if v == nil || v.fixed {
			continue
		}
		if v.epoch != 0 && v.epoch != b.epoch {
			v.kept = true
		}
		v.epoch = b.epoch
	}
}

// step appends compiled code that reads or writes the given variables, of which some may be nil.
func (b *Builder) step(run func(), uses ...*Var) {
	for _, v := range uses {
		if v != nil && v.batch == b.batch {
			b.flush()
		}
	}
	b.touch(uses)
	b.steps = append(b.steps, run)
}

// failingStep appends a step that may panic without saying where it is.
func (b *Builder) failingStep(run func(), uses ...*Var) {
	m, at := b.m, b.site()
	b.step(func() { m.at = at; run() }, uses...)
}

// settle ends the batch if statements are waiting, which may read what the next step overwrites.
func (b *Builder) settle() {
	if len(b.statements) > 0 {
		b.flush()
	}
}

func (b *Builder) flush() {
	if len(b.steps) > 0 {
		fmt.Fprintf(&b.text, "Do(S%d)\n", len(b.function.batches))
		b.function.batches = append(b.function.batches, b.steps)
		b.steps = nil
	}
	for _, statement := range b.statements {
		b.text.WriteString(statement)
	}
	b.statements = b.statements[:0]
	b.batch++
}

// flushAfterLabel makes sure that a statement stands between a label and what follows. Yaegi does not
// find a label on a label, and recurses for ever on a return that two jumps lead to.
func (b *Builder) flushAfterLabel() {
	if len(b.steps)+len(b.statements) == 0 && strings.HasSuffix(b.text.String(), ":\n") {
		b.step(func() {})
	}
	b.flush()
}

// name makes v one of Yaegi's variables.
func (b *Builder) name(v *Var) string {
	b.touch([]*Var{v})
	if v.name == "" {
		v.name = fmt.Sprint("v", len(b.function.named))
		b.function.named = append(b.function.named, v)
	}
	return v.name
}

func (b *Builder) assign(dst *Var, expression string) {
	b.statements = append(b.statements, b.name(dst)+" = "+expression+"\n")
	b.function.computes = true
	dst.batch = b.batch
}

// NewLabel returns a label that is yet to be placed.
func (b *Builder) NewLabel() Label {
	b.labels++
	return b.labels
}

// Place puts a label here.
func (b *Builder) Place(label Label) {
	b.flushAfterLabel()
	b.epoch++
	b.function.computes = true
	fmt.Fprintf(&b.text, "L%d:\n", label)
}

// Goto jumps.
func (b *Builder) Goto(label Label) {
	b.flush()
	fmt.Fprintf(&b.text, "goto L%d\n", label)
}

// Condition is X Op Y on operands that are Scalar, or the boolean X if Y is nil.
type Condition struct {
	X  *Var
	Op token.Token
	Y  *Var
}

// If runs what then appends if the condition holds. That must end in a jump or a return.
func (b *Builder) If(condition Condition, then func()) {
	b.flush()
	b.function.computes = true
	b.text.WriteString("if " + b.name(condition.X))
	if condition.Y != nil {
		b.text.WriteString(" " + condition.Op.String() + " " + b.name(condition.Y))
	}
	b.text.WriteString(" {\n")
	then()
	b.flush()
	b.text.WriteString("}\n")
}

// Return leaves the function.
func (b *Builder) Return(results []*Var) {
	for i, result := range results {
		b.function.Results[i].epoch = 0 // Each return writes it anew.
		b.Move(b.function.Results[i], result)
	}
	b.flushAfterLabel()
	b.text.WriteString("return\n")
}
