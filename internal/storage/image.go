package storage

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"rengine/internal/schema"
	"rengine/internal/wire"
)

// Limits on a snapshot, beyond those of a world.
const (
	maxStoredTypes  = 1 << 14
	maxStoredGroups = 1 << 16
	maxRetiredSlots = 1 << 16
)

// Image is a snapshot that was read and found consistent. It belongs to no world.
type Image struct {
	entities   space // each record's table is its group plus one
	types      []*storedType
	groups     []group
	singletons []values
	// owed is the bytes that one value of each type takes. No type is stored without one.
	owed int
	room allowance
}

type storedType struct {
	identity
	layout *schema.Layout
}

type group struct {
	side     Side
	entities []Entity
	columns  []values
}

// values is a run of unpacked values of one type.
type values struct {
	*storedType
	data      unsafe.Pointer
	count     int
	positions []byte // two bytes for each value, or none
}

func (v *values) at(index int) unsafe.Pointer {
	return unsafe.Add(v.data, uintptr(index)*v.layout.Size)
}

func (v *values) position(index int) uint16 { return binary.LittleEndian.Uint16(v.positions[2*index:]) }

// ReadImage reads what AppendSnapshot wrote. It allocates in proportion to the bytes it reads.
func ReadImage(r *wire.Reader) (*Image, error) {
	image := &Image{room: newAllowance(len(r.Data), structurePerByte)}
	slots := int(r.Uint32())
	image.entities.free = readEntities(r)
	for range limited(r, 14, maxStoredTypes, "types") {
		image.readType(r)
	}
	for range limited(r, 9, maxStoredGroups, "tables") {
		image.readGroup(r)
	}
	for range limited(r, 12, maxStoredTypes, "resources and events") {
		image.readSingleton(r)
	}
	if r.Err != nil {
		return nil, r.Err
	}
	if err := image.indexEntities(slots); err != nil {
		return nil, err
	}
	return image, errors.Join(image.checkIdentities(), image.checkPresentation(), image.checkHierarchy())
}

func limited(r *wire.Reader, itemSize, limit int, what string) int {
	count := r.Count(itemSize)
	if count > limit {
		r.Fail(fmt.Errorf("%d %s are over the limit of %d", count, what, limit))
		return 0
	}
	return count
}

func readEntities(r *wire.Reader) []Entity {
	entities := make([]Entity, r.Count(8))
	copy(entityBytes(entities), r.Bytes(8*len(entities)))
	return entities
}

func (image *Image) readType(r *wire.Reader) {
	role, side, stored := Role(r.Byte()), Side(r.Byte()), schema.Read(r)
	if r.Err != nil {
		return
	}
	// Laying a type out costs as much as one of its values.
	if image.owed += schema.LeastPacked(stored); image.owed > len(r.Data) {
		r.Fail(fmt.Errorf("%w for a value of %q", wire.ErrTruncated, stored.Name))
		return
	}
	// A field that holds no data takes a step for each value that it is in, which may be each byte.
	fields, hollow := schema.CountFields(stored)
	r.Fail(image.room.spend(fields*fieldCost, "the types"))
	steps := newAllowance(image.room.size, structurePerByte)
	if r.Fail(steps.covers(hollow*len(r.Data)/4, "the fields that hold no data")); r.Err != nil {
		return
	}
	layout, err := schema.New(stored)
	r.Fail(err)
	if role > EventRole || side > Presentation || role != ComponentRole && side != Simulation {
		r.Fail(fmt.Errorf("%q has an unknown role", stored.Name))
	}
	image.types = append(image.types, &storedType{identity{stored.Name, role, side}, layout})
}

func (image *Image) readTypeIndex(r *wire.Reader) *storedType {
	index := int(r.Uint32())
	if index >= len(image.types) {
		r.Fail(fmt.Errorf("type %d does not exist", index))
	}
	if r.Err != nil {
		return nil
	}
	return image.types[index]
}

func (image *Image) readGroup(r *wire.Reader) {
	g := group{side: Side(r.Byte())}
	if g.side > Presentation {
		r.Fail(errors.New("a table has an unknown side"))
	}
	for i := range r.Count(4) {
		stored := image.readTypeIndex(r)
		if stored == nil {
			return
		}
		r.Fail(image.room.spend(columnCost+len(stored.name), "the tables"))
		if stored.role != ComponentRole || stored.side != g.side || i > 0 && g.columns[i-1].name >= stored.name {
			r.Fail(fmt.Errorf("%q is out of place in a table", stored.name))
		}
		g.columns = append(g.columns, values{storedType: stored})
	}
	if g.entities = readEntities(r); len(g.entities) == 0 {
		r.Fail(errors.New("a table is empty"))
	}
	r.Fail(image.room.spend(slotCost*len(image.types)+len(g.columns)*len(g.entities), "the tables"))
	for i := range g.columns {
		g.columns[i].read(r, len(g.entities))
	}
	image.groups = append(image.groups, g)
}

func (image *Image) readSingleton(r *wire.Reader) {
	v := values{storedType: image.readTypeIndex(r)}
	count := r.Count(1) // a value may take no bytes, but the positions after it do
	if r.Err != nil {
		return
	}
	v.read(r, count)
	repeated := len(image.singletons) > 0 && compareIdentities(image.singletons[len(image.singletons)-1].identity, v.identity) >= 0
	if repeated || v.role == ComponentRole || v.role == ResourceRole && count != 1 || v.role == EventRole && !v.inOrder() {
		r.Fail(fmt.Errorf("%q is not a well-formed resource or event", v.name))
	}
	image.singletons = append(image.singletons, v)
}

func (v *values) inOrder() bool {
	for i := 1; i < len(v.positions)/2; i++ {
		if v.position(i-1) > v.position(i) {
			return false
		}
	}
	return len(v.positions) == 2*v.count
}

func (v *values) read(r *wire.Reader, count int) {
	if r.Err != nil {
		return
	}
	if count*v.layout.PackedSize() > len(r.Data) {
		r.Fail(wire.ErrTruncated)
		return
	}
	v.data, v.count = v.layout.Allocate(count), count
	v.layout.Unpack(r, v.data, count)
	v.positions = r.Bytes(2 * r.Count(2))
	if len(v.positions) != 0 && len(v.positions) != 2*count {
		r.Fail(fmt.Errorf("%q has write positions for other rows", v.name))
	}
}

// indexEntities checks that every slot is alive, free or retired exactly once.
func (image *Image) indexEntities(slots int) error {
	s := &image.entities
	for _, g := range image.groups {
		if g.side == Simulation {
			s.alive += len(g.entities)
		}
	}
	if retired := slots - 1 - s.alive - len(s.free); retired < 0 || retired > maxRetiredSlots || slots-1 > MaxEntities {
		return fmt.Errorf("%d entity slots do not fit %d entities and %d free IDs", slots, s.alive, len(s.free))
	}
	s.records = slices.Repeat([]record{{row: unlisted}}, slots)
	claim := func(entities []Entity, table int) error {
		for row, e := range entities {
			index := int(schema.Index(e))
			if e.Presentation() || index == 0 || index >= slots || s.records[index].row != unlisted {
				return fmt.Errorf("entity %v is out of range or stands twice", e)
			}
			s.records[index] = record{schema.Generation(e), uint32(table), uint32(row)}
		}
		return nil
	}
	err := claim(s.free, 0)
	for i := 0; i < len(image.groups) && err == nil; i++ {
		if image.groups[i].side == Simulation {
			err = claim(image.groups[i].entities, i+1)
		}
	}
	return err
}

// locate returns the simulation group and row of e, or nil.
func (image *Image) locate(e Entity) (*group, int) {
	if index := int(schema.Index(e)); !e.Presentation() && index < len(image.entities.records) {
		if r := image.entities.records[index]; r.table != 0 && r.generation == schema.Generation(e) {
			return &image.groups[r.table-1], int(r.row)
		}
	}
	return nil, 0
}

func (g *group) column(name string) *values {
	if i := slices.IndexFunc(g.columns, func(v values) bool { return v.name == name }); i >= 0 {
		return &g.columns[i]
	}
	return nil
}

func (image *Image) checkIdentities() error {
	seen := map[identity]bool{}
	for _, stored := range image.types {
		if seen[stored.identity] {
			return fmt.Errorf("the type %q stands twice", stored.name)
		}
		seen[stored.identity] = true
	}
	return nil
}

func (image *Image) checkPresentation() error {
	seen := map[Entity]bool{}
	for _, g := range image.groups {
		if g.side == Simulation {
			continue
		}
		for _, e := range g.entities {
			owner, _ := image.locate(e)
			if linked := g.column(parentNames[Presentation]) != nil; seen[e] || linked != e.Presentation() || !linked && owner == nil {
				return fmt.Errorf("the presentation of entity %v stands twice or belongs to nothing", e)
			}
			seen[e] = true
		}
	}
	return nil
}

// parents returns each child's parent.
func (image *Image) parents() (map[Entity]Entity, error) {
	parents := map[Entity]Entity{}
	for _, g := range image.groups {
		column := g.column(parentNames[g.side])
		if column == nil {
			continue
		}
		if !column.layout.SameShape(entityLayout) {
			return nil, fmt.Errorf("%s has other fields than a parent", column.name)
		}
		for row, child := range g.entities {
			parents[child] = *(*Entity)(column.at(row))
		}
	}
	return parents, nil
}

// checkHierarchy checks that each chain of parents ends at a simulation entity.
func (image *Image) checkHierarchy() error {
	parents, err := image.parents()
	rooted := make(map[Entity]bool, len(parents))
	var chain []Entity
	for child := range parents {
		chain = chain[:0]
		for e := child; !rooted[e]; e = parents[e] {
			parent, linked := parents[e]
			owner, _ := image.locate(e)
			if len(chain) > len(parents) || !linked && owner == nil || SideOf(parent) > SideOf(e) {
				return errors.New("the hierarchy has a cycle or a missing parent")
			}
			if chain = append(chain, e); !linked {
				break
			}
		}
		for _, e := range chain {
			rooted[e] = true
		}
	}
	return err
}
