package storage

import (
	"cmp"
	"fmt"
	"reflect"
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

// SetOwner names the owner of the declarations that follow, and returns the one before.
func (w *World) SetOwner(owner Owner) Owner {
	previous := w.owner
	w.owner = owner
	return previous
}

// Declare registers a Go type, or returns its component if it is registered in the same way.
func (w *World) Declare(t *gotype.Type, role Role, side Side) (*Component, error) {
	if c := w.byType[t]; c != nil {
		if c.role != role || c.side != side {
			return nil, fmt.Errorf("%w: %s is already a %s", ErrSchemaConflict, t.Name, c.Description())
		}
		return c, nil
	}
	if t.Path == "" {
		return nil, fmt.Errorf("%w: %s has no name to be saved under; declare a type for it, and pass it by value",
			schema.ErrInvalidSchema, t.Name)
	}
	layout, err := schema.FromType(t, side == Simulation)
	if err != nil {
		return nil, err
	}
	return w.declare(identity{t.Name, role, side}, declaration{layout: layout, goType: t})
}

// MustDeclare is Declare for a component, in code that cannot go on without it.
func (w *World) MustDeclare(t *gotype.Type, side Side) *Component {
	if w == nil {
		panic("ecs: the world is nil; make one with NewWorld")
	}
	if w.Closed() {
		panic(ErrWorldClosed)
	}
	c, err := w.Declare(t, ComponentRole, side)
	if err != nil {
		panic(err)
	}
	return c
}

// DeclareResource registers a resource. Initial is its value if it is new.
func (w *World) DeclareResource(t *gotype.Type, side Side, initial gotype.Address) (*Component, error) {
	if w.byType[t] != nil {
		return w.Declare(t, ResourceRole, side)
	}
	// Dormant data is converted into the initial value, which must therefore be known first.
	layout, err := schema.FromType(t, side == Simulation)
	if err != nil || t.Path == "" {
		return w.Declare(t, ResourceRole, side)
	}
	value := layout.Allocate(1)
	layout.Copy(value, initial.Unsafe())
	layout.FillDefaults(value)
	return w.declare(identity{t.Name, ResourceRole, side}, declaration{layout: layout, goType: t, initial: value})
}

// DeclareSchema registers a component that has no Go type.
func (w *World) DeclareSchema(s schema.Schema, side Side) (*Component, error) {
	layout, err := schema.New(s)
	if err != nil {
		return nil, err
	}
	c := w.Lookup(s.Name)
	if c != nil && c.goType == nil && c.side == side && reflect.DeepEqual(c.layout.Schema, layout.Schema) {
		return c, nil
	}
	return w.declare(identity{s.Name, ComponentRole, side}, declaration{layout: layout})
}

// Description names the side and role, as in "presentation resource".
func (c *Component) Description() string {
	return [...]string{"simulation ", "presentation "}[c.side] + c.role.String()
}

func (w *World) declare(id identity, d declaration) (*Component, error) {
	if w.Closed() {
		return nil, ErrWorldClosed
	}
	if other := w.active(id.name); other != nil {
		return nil, conflict(other, d)
	}
	d.owner = w.owner
	c := w.byName[id]
	if c == nil {
		c = w.newComponent(id, d.layout)
		c.redeclare(d)
		c.resetResource()
		if w.revision != nil {
			w.revision.added = append(w.revision.added, c)
		}
		return c, nil
	}
	if w.revision != nil {
		w.revision.replace(c, d)
		return c, nil
	}
	revision := &Revision{world: w}
	revision.replace(c, d)
	_, err := revision.install()
	return c, err
}

func conflict(existing *Component, d declaration) error {
	if existing.goType != nil && d.goType != nil {
		return fmt.Errorf("%w: both %s and %s declare a %s; rename one type or package",
			ErrSchemaConflict, existing.goType.Path, d.goType.Path, existing.name)
	}
	return fmt.Errorf("%w: %s is already a %s, with other fields", ErrSchemaConflict, existing.name, existing.Description())
}

// newComponent adds a dormant component.
func (w *World) newComponent(id identity, layout *schema.Layout) *Component {
	c := &Component{identity: id, declaration: declaration{layout: layout, dormant: true}, id: len(w.components), world: w}
	c.self = c
	c.queues[Simulation].layout, c.queues[Presentation].layout = layout, layout
	w.components = append(w.components, c)
	w.byName[id] = c
	if id.role != ComponentRole && id.side == Simulation {
		at, _ := slices.BinarySearchFunc(w.singletons, c, byName)
		w.singletons = slices.Insert(w.singletons, at, c)
	}
	return c
}

func byName(a, b *Component) int { return compareIdentities(a.identity, b.identity) }

func compareIdentities(a, b identity) int {
	return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.role, b.role))
}

// redeclare replaces the declaration alone. The caller sees to the data.
func (c *Component) redeclare(d declaration) {
	if c.world.byType[c.goType] == c {
		delete(c.world.byType, c.goType)
	}
	c.declaration = d
	if d.goType != nil && !d.dormant {
		c.world.byType[d.goType] = c
	}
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

// Require makes adding the component of type t add the one of type needed too.
func (w *World) Require(t, needed *gotype.Type) error {
	for _, each := range []*gotype.Type{t, needed} {
		if c := w.byType[each]; c == nil || c.role != ComponentRole {
			return fmt.Errorf("%s is not a registered component", each.Name)
		}
	}
	c, other := w.byType[t], w.byType[needed]
	if c.side > other.side {
		return fmt.Errorf("%w: the presentation component %s cannot require %s", ErrPresentation, c.name, other.name)
	}
	if added := (requirement{other, w.owner}); !slices.Contains(c.requires, added) {
		w.revision.remember(c)
		c.requires = append(slices.Clip(c.requires), added)
	}
	return nil
}

// SetMigration gives the type t its own last step in conversions.
func (w *World) SetMigration(t *gotype.Type, migration Migration) error {
	c := w.byType[t]
	if c == nil {
		return fmt.Errorf("register %s before its migration", t.Name)
	}
	w.revision.remember(c)
	c.migration, c.migrator = migration, w.owner
	return nil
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
