package storage

import (
	"cmp"
	"fmt"
	"slices"
	"sync/atomic"
	"unsafe"

	"rengine/internal/gotype"
	"rengine/internal/schema"
)

// Role is what a declared type is used as.
type Role uint8

// The roles. The numbers are stored in snapshots.
const (
	ComponentRole Role = iota
	ResourceRole
	EventRole
)

func (r Role) String() string { return [...]string{"component", "resource", "event"}[r] }

// identity is what stays the same when a type is declared anew.
type identity struct {
	name string
	role Role
	side Side
}

// Owner says who declared a type. A revision replaces one owner's declarations.
type Owner uint32

// Migration finishes a value that was converted from another version of its schema.
type Migration func(previous map[string]any, next gotype.Address) error

// declaration is the part of a component that a revision may replace.
type declaration struct {
	layout *schema.Layout
	goType *gotype.Type // nil for a runtime schema
	owner  Owner
	// dormant marks data that no code declares at present. It is kept, hashed and
	// saved as it is, and comes back to life if its name is declared again.
	dormant   bool
	initial   unsafe.Pointer // of a resource
	requires  []requirement
	migration Migration
	migrator  Owner // who gave the migration
}

// requirement is a component that comes with another, and who asked for that.
type requirement struct {
	*Component
	by Owner
}

// Component is one declared type: a component, a resource or an event.
type Component struct {
	// self comes first, so that a typed handle can be laid over it.
	self *Component
	identity
	declaration
	id    int
	world *World
	// tables are those that have the component, in order.
	tables []*Table
	// managed components are changed only by the world itself.
	managed bool
	// derived components are worked out from others, and written by the engine alone.
	derived bool
	onSet   func(Entity, unsafe.Pointer)

	value    unsafe.Pointer // of a resource
	queues   [2]Queue       // of an event, by the side that reads it
	removals *Queue

	watched [2]bool // by the side that watches
	access  Access
	writer  uint64

	view       atomic.Pointer[view]
	referenced atomic.Bool
	replaced   []uint32 // by slot and side: how often an instance was removed or replaced
	leftovers  map[Entity][]schema.Leftover
}

// Key is an unforgeable reference to a component.
type Key struct{ component *Component }

// Key returns c's key.
func (c *Component) Key() Key { return Key{c} }

// Resolve returns the component that key stands for, which must be one of w's.
func (w *World) Resolve(key Key) (*Component, error) {
	if key.component == nil {
		return nil, ErrNilComponent
	}
	if key.component.world != w {
		return nil, fmt.Errorf("%w: %s", ErrForeignComponent, key.component.name)
	}
	return key.component, nil
}

// ComponentOf returns the component that key stands for, or nil.
func ComponentOf(key Key) *Component { return key.component }

// Handle returns the address of a pointer to c, which is the same for all calls.
func (c *Component) Handle() gotype.Address { return gotype.At(unsafe.Pointer(&c.self)) }

// Name returns the registered name.
func (c *Component) Name() string { return c.name }

// Role returns what the type is used as.
func (c *Component) Role() Role { return c.role }

// Side returns the side that c belongs to.
func (c *Component) Side() Side { return c.side }

// Layout returns the present layout.
func (c *Component) Layout() *schema.Layout { return c.layout }

// World returns the world that c was declared in.
func (c *Component) World() *World { return c.world }

// Description names the side and role, as in "presentation resource".
func (c *Component) Description() string {
	return [...]string{"simulation ", "presentation "}[c.side] + c.role.String()
}

func byName(a, b *Component) int { return compareIdentities(a.identity, b.identity) }

func compareIdentities(a, b identity) int {
	return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.role, b.role))
}

// resetResource gives a resource its initial value. A dormant one has none, and ceases to exist.
func (c *Component) resetResource() {
	if c.role != ResourceRole || c.dormant {
		c.value = nil
		return
	}
	if c.value == nil {
		c.value = c.layout.Allocate(1)
	}
	c.fresh(c.value)
}

// fresh writes the value that a new instance starts from.
func (c *Component) fresh(p unsafe.Pointer) {
	if c.initial != nil {
		c.layout.Copy(p, c.initial)
	} else {
		c.layout.Reset(p)
	}
}

// active finds the type declared under a name, whatever its role and side.
func (w *World) active(name string) *Component {
	for role := range EventRole + 1 {
		for side := range Side(2) {
			if c := w.byName[identity{name, role, side}]; c != nil && !c.dormant {
				return c
			}
		}
	}
	return nil
}

// Lookup finds a component that users may add and remove, or returns nil.
func (w *World) Lookup(name string) *Component {
	if c := w.active(name); c != nil && c.role == ComponentRole && !c.managed {
		return c
	}
	return nil
}

// Find returns the component, resource or event declared for t, or nil.
func (w *World) Find(t *gotype.Type) *Component { return w.byType[t] }

// Declared returns the declared types with one role, by name.
func (w *World) Declared(role Role) []*Component {
	var found []*Component
	for _, c := range w.components {
		if c.role == role && !c.dormant && !c.managed {
			found = append(found, c)
		}
	}
	slices.SortFunc(found, byName)
	return found
}

// Simulated yields each component, resource and event of the simulation.
func (w *World) Simulated(yield func(*Component) bool) {
	for _, c := range w.components {
		if c.side == Simulation && !yield(c) {
			return
		}
	}
}

// MarkDerived says that c is worked out from other components.
func (c *Component) MarkDerived() { c.derived = true }

// Derived reports whether MarkDerived was called.
func (c *Component) Derived() bool { return c.derived }

// OnSet has a function look at each value that is given to an entity. It may not change structure.
func (c *Component) OnSet(hook func(Entity, unsafe.Pointer)) { c.onSet = hook }

// Value returns the address of a resource's value.
func (c *Component) Value() gotype.Address { return gotype.At(c.value) }

// Resource returns the address of the resource of type t, which is nil if there is none.
func (w *World) Resource(t *gotype.Type) gotype.Address {
	c := w.byType[t]
	if c == nil || c.role != ResourceRole {
		return gotype.Address{}
	}
	if w.revision == nil {
		c.use()
	}
	return c.Value()
}
