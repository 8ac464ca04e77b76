package system

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"rengine/internal/storage"
)

// Use is one type that a system reads or writes.
type Use struct {
	Component *storage.Component
	Access    storage.Access
	// Trusted is set if the system reads through memory that it could also write.
	Trusted bool
}

// Bound is a system made ready to run in one world.
type Bound struct {
	Definition
	Side storage.Side
	Uses []Use
	// Exclusive systems take the world, and run alone.
	Exclusive bool
	// Commands is nil unless the system takes them.
	Commands *storage.Commands
	// Since and Now are, for each side, the stamps of the system's last run and of this one.
	Since, Now [2]uint64
	// Predicting lists the entities for which a tick is only being tried, in which events are neither sent nor seen.
	Predicting []storage.Entity

	looping    bool
	world      *storage.World
	context    unsafe.Pointer
	call       *call
	conditions []*call
	plans      []*plan
	removed    []*storage.Component // whose removals it reads
}

// Bind checks a definition against a world. Context is the *Tick or *Frame that the system will get.
func Bind(d Definition, world *storage.World, side storage.Side, context unsafe.Pointer) (*Bound, error) {
	b := &Bound{Definition: d, Side: side, world: world, context: context}
	if err := b.bind(); err != nil {
		b.Close()
		return nil, fmt.Errorf("%v: %w", &d, err)
	}
	return b, nil
}

func (b *Bound) bind() (err error) {
	for i := range b.Conditions {
		condition, err := b.bindCall(&b.Conditions[i])
		if err != nil {
			return fmt.Errorf("condition %s: %w", b.Conditions[i].Name, err)
		}
		b.conditions = append(b.conditions, condition)
	}
	if b.Exclusive || b.Commands != nil || slices.ContainsFunc(b.Uses, func(u Use) bool { return u.Access == storage.WriteAccess }) {
		return errors.New("a condition may only read")
	}
	if b.call, err = b.bindCall(&b.Definition); err != nil {
		return err
	}
	if err := errors.Join(b.useKeys(b.Reads, storage.ReadAccess), b.useKeys(b.Writes, storage.WriteAccess)); err != nil {
		return err
	}
	for _, p := range b.plans {
		p.finish()
	}
	for _, c := range append(slices.Clip(b.conditions), b.call) {
		c.allocate()
	}
	return nil
}

func (b *Bound) useKeys(keys []storage.Key, access storage.Access) error {
	for _, key := range keys {
		c, err := b.world.Resolve(key)
		if err == nil {
			err = b.use(c, access, true)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// see refuses whatever would let presentation reach the simulation.
func (b *Bound) see(c *storage.Component) error {
	if c.Side() > b.Side {
		return fmt.Errorf("it is simulation, and cannot depend on the %s %s; move it to Update with *engine.Frame", c.Description(), c.Name())
	}
	return nil
}

func (b *Bound) use(c *storage.Component, access storage.Access, trusted bool) error {
	if err := b.see(c); err != nil {
		return err
	}
	if access == storage.WriteAccess && c.Side() < b.Side {
		return fmt.Errorf("it is presentation, and cannot write the %s %s; read it by value, or move the system to FixedUpdate with *engine.Tick",
			c.Description(), c.Name())
	}
	if access == storage.WriteAccess && c.Derived() {
		return fmt.Errorf("%s is worked out by the engine, and cannot be written; write Transform or ViewTransform", c.Name())
	}
	trusted = trusted || c.Layout().HasSlices()
	if i := slices.IndexFunc(b.Uses, func(u Use) bool { return u.Component == c }); i >= 0 {
		b.Uses[i] = Use{c, max(access, b.Uses[i].Access), trusted || b.Uses[i].Trusted}
	} else {
		b.Uses = append(b.Uses, Use{c, access, trusted})
	}
	return nil
}

// Access returns how the system uses c.
func (b *Bound) Access(c *storage.Component) storage.Access {
	for _, use := range b.Uses {
		if use.Component == c {
			return use.Access
		}
	}
	return storage.NoAccess
}

// Conflicts reports whether the result could depend on which of two systems runs first.
func (b *Bound) Conflicts(other *Bound) bool {
	// Commands hand out entity IDs, and an interpreter runs on one thread.
	if b.Exclusive || other.Exclusive || b.Commands != nil && other.Commands != nil || b.Interprets() && other.Interprets() {
		return true
	}
	return slices.ContainsFunc(b.Uses, func(use Use) bool {
		access := other.Access(use.Component)
		return access != storage.NoAccess && max(access, use.Access) == storage.WriteAccess
	})
}

// Interprets reports whether the system or one of its conditions is script code.
func (b *Bound) Interprets() bool {
	return b.Interpreted || slices.ContainsFunc(b.Conditions, func(d Definition) bool { return d.Interpreted })
}

// Run calls the system if its conditions hold. It reports whether it did, and the system's own error.
func (b *Bound) Run() (ran bool, err error) {
	for _, condition := range b.conditions {
		if _ = condition.run(); !condition.batch.Result {
			return false, nil
		}
	}
	return true, b.call.run()
}

// SetLooping says whether the system is in a parallel loop, where its commands and events would have no fixed order.
func (b *Bound) SetLooping(looping bool) {
	if b.looping = looping; b.Commands != nil {
		b.Commands.SetLooping(looping)
	}
}

// Close releases what the system holds in the world.
func (b *Bound) Close() {
	for _, p := range b.plans {
		if p.selection != nil {
			p.selection.Close()
		}
	}
}

var errorType = reflect.TypeFor[error]()
