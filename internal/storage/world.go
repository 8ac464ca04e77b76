// Package storage keeps a world's entities, components, resources and events
// in archetype columns, and hashes, snapshots and migrates them.
//
// It is the non-generic core beneath engine/ecs and engine. It has no locks:
// the schedule keeps threads apart. It knows nothing of systems or ticks.
package storage

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"rengine/internal/gotype"
	"rengine/internal/schema"
)

// Entity identifies an entity.
type Entity = schema.Entity

// The errors of engine/ecs, which documents them.
var (
	ErrWorldClosed       = errors.New("ecs: world is closed")
	ErrWorldLocked       = errors.New("ecs: the world's structure cannot change here")
	ErrEntityNotFound    = errors.New("ecs: entity does not exist")
	ErrEntityExists      = errors.New("ecs: entity already exists")
	ErrEntityIDExhausted = errors.New("ecs: entity ID space exhausted")
	ErrForeignComponent  = errors.New("ecs: component belongs to another world")
	ErrNilComponent      = errors.New("ecs: component handle is nil")
	ErrSchemaConflict    = errors.New("ecs: component schema conflicts with existing registration")
	ErrSchemaVersion     = errors.New("ecs: schema version must increase")
	ErrPresentation      = errors.New("ecs: simulation and presentation must stay apart")
	ErrHierarchyCycle    = errors.New("ecs: an entity cannot be its own ancestor")
)

// MaxEntities is the most entities that a world holds on each side.
const MaxEntities = 1 << 26

// Side is simulation or presentation.
type Side uint8

// The two sides, usable as indexes.
const (
	Simulation Side = iota
	Presentation
)

// SideOf returns the side that an entity belongs to.
func SideOf(e Entity) Side { return Side(e >> 63) }

// record says where an entity's components on one side are.
type record struct {
	generation uint32
	table      uint32 // index into World.tables; 0 if there is no entity
	row        uint32 // without an entity: its place in the free list, or unlisted
}

const unlisted = ^uint32(0)

// space is one side's entity IDs.
type space struct {
	records []record // by slot; slot 0 is never used
	free    []Entity // the IDs to give out next, last first
	alive   int
	// ahead counts the slots past records that were reserved while other systems may be reading records.
	ahead int
}

// catchUp adds the records of the slots that were reserved ahead.
func (s *space) catchUp() {
	for ; s.ahead > 0; s.ahead-- {
		s.records = append(s.records, record{row: unlisted})
	}
}

// World holds everything that the package stores.
type World struct {
	spaces [2]space
	// attached locates the presentation components of simulation entities, by slot.
	attached []record

	tables      []*Table    // by index; tables[0] is nil
	ordered     [2][]*Table // by key
	tableByKey  [2]map[string]*Table
	selections  []*Selection
	components  []*Component // by ID
	byName      map[identity]*Component
	byType      map[*gotype.Type]*Component
	singletons  []*Component // simulation resources and events, by name
	hierarchies [2]hierarchy
	onReparent  func(Entity)
	doomed      []Entity   // scratch
	siblings    [][]Entity // scratch

	scope   Scope
	checked bool
	// simulating is set while simulation systems and their commands run.
	simulating bool
	// logsRemovals is set if any component has a log of removals.
	logsRemovals bool
	now          [2]uint64
	epoch        uint64
	owner        Owner
	revision     *Revision
	digest       digest
	sharing      schema.Sharing

	closed    atomic.Bool
	done      chan struct{}
	extension sync.Map
}

// New returns an empty world.
func New() *World {
	w := &World{
		tables: []*Table{nil},
		byName: map[identity]*Component{},
		byType: map[*gotype.Type]*Component{},
		now:    [2]uint64{BetweenTicks, oldest},
		done:   make(chan struct{}),
	}
	for side := range Side(2) {
		w.spaces[side].records = make([]record, 1)
		w.tableByKey[side] = map[string]*Table{}
		w.table(side, nil)
	}
	w.declareHierarchies()
	return w
}

// Close refuses all later changes.
func (w *World) Close() {
	if w.closed.CompareAndSwap(false, true) {
		close(w.done)
	}
}

// Closed reports whether Close was called.
func (w *World) Closed() bool { return w.closed.Load() }

// Done is closed with the world.
func (w *World) Done() <-chan struct{} { return w.done }

// Extension returns the world's one T, in which a higher layer keeps its own state.
func Extension[T any](w *World) *T {
	value, ok := w.extension.Load((*T)(nil))
	if !ok {
		value, _ = w.extension.LoadOrStore((*T)(nil), new(T))
	}
	return value.(*T)
}

// record returns the record of a living entity on its own side, or nil.
func (w *World) record(e Entity) *record {
	records := w.spaces[e>>63].records
	if index := schema.Index(e); int(index) < len(records) {
		if r := &records[index]; r.table != 0 && r.generation == schema.Generation(e) {
			return r
		}
	}
	return nil
}

// Locate returns the table and row that hold e's components on one side. The table is nil if there is none.
func (w *World) Locate(e Entity, side Side) (*Table, int) {
	r := w.record(e)
	if r == nil || SideOf(e) > side {
		return nil, 0
	}
	if SideOf(e) < side {
		if int(schema.Index(e)) >= len(w.attached) {
			return nil, 0
		}
		r = &w.attached[schema.Index(e)]
	}
	return w.tables[r.table], int(r.row)
}

// place returns the record to write when the living entity e moves on one side.
func (w *World) place(e Entity, side Side) *record {
	index := int(schema.Index(e))
	if SideOf(e) == side {
		return &w.spaces[side].records[index]
	}
	if index >= len(w.attached) {
		w.attached = append(w.attached, make([]record, index+1-len(w.attached))...)
	}
	return &w.attached[index]
}

// Alive reports whether e exists.
func (w *World) Alive(e Entity) bool { return w.record(e) != nil }

// Count returns the number of entities on one side.
func (w *World) Count(side Side) int { return w.spaces[side].alive }

// Entities returns one side's entities in ascending order.
func (w *World) Entities(side Side) []Entity {
	entities := make([]Entity, 0, w.spaces[side].alive)
	for index, r := range w.spaces[side].records {
		if r.table != 0 {
			entities = append(entities, schema.MakeEntity(uint32(index), r.generation, side == Presentation))
		}
	}
	slices.Sort(entities)
	return entities
}

// reserve takes the next ID. The entity does not exist until it is put in a table.
func (w *World) reserve(side Side) (Entity, error) {
	s := &w.spaces[side]
	if last := len(s.free) - 1; last >= 0 {
		e := s.free[last]
		s.free = s.free[:last]
		s.records[schema.Index(e)].row = unlisted
		return e, nil
	}
	index := len(s.records) + s.ahead
	if index > MaxEntities {
		return 0, fmt.Errorf("%w: the limit is %d entities", ErrEntityIDExhausted, MaxEntities)
	}
	if w.scope == Declared {
		s.ahead++
	} else {
		s.records = append(s.records, record{row: unlisted})
	}
	return schema.MakeEntity(uint32(index), 0, side == Presentation), nil
}

// reserveID takes one particular ID.
func (w *World) reserveID(e Entity) error {
	s, index := &w.spaces[SideOf(e)], schema.Index(e)
	if index == 0 {
		return fmt.Errorf("%w: %v is not an entity ID", ErrEntityNotFound, e)
	}
	if index > MaxEntities {
		return fmt.Errorf("%w: %v is past the limit of %d entities", ErrEntityIDExhausted, e, MaxEntities)
	}
	for next := uint32(len(s.records)); next <= index; next++ {
		s.records = append(s.records, record{row: uint32(len(s.free))})
		s.free = append(s.free, schema.MakeEntity(next, 0, e.Presentation()))
	}
	r := &s.records[index]
	if r.table != 0 || r.row == unlisted || r.generation > schema.Generation(e) {
		return fmt.Errorf("%w: the slot of %v is in use, or that ID was used before", ErrEntityExists, e)
	}
	last := s.free[len(s.free)-1]
	s.free[r.row], s.records[schema.Index(last)].row = last, r.row
	s.free = s.free[:len(s.free)-1]
	*r = record{generation: schema.Generation(e), row: unlisted}
	return nil
}

// release returns e's slot to the free list, under its next generation.
func (w *World) release(e Entity) {
	s, generation := &w.spaces[e>>63], schema.Generation(e)+1
	if generation > schema.MaxGeneration {
		s.records[schema.Index(e)] = record{row: unlisted}
		return
	}
	s.records[schema.Index(e)] = record{generation: generation, row: uint32(len(s.free))}
	s.free = append(s.free, e+1<<32)
}

func notFound(e Entity) error { return fmt.Errorf("%w: %v", ErrEntityNotFound, e) }
