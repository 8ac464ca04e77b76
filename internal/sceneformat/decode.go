package sceneformat

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/zeebo/xxh3"

	"rengine/internal/schema"
	"rengine/internal/wire"
)

// Scene is a cooked scene, unpacked and checked through and through, so that putting it into
// a world cannot fail halfway on bad data. It must not be changed.
type Scene struct {
	Entities
	Columns []Column
	// Children are the indexes of the entities that have a parent, each after its parent.
	Children []uint32
	// Root is the index of the only entity without a parent, or -1 if there are none or several.
	Root int
	// ShapeOf gives each entity's index into Shapes.
	ShapeOf []uint32
	Shapes  []Shape
}

// Column is one component of all the entities that have it.
type Column struct {
	Layout *schema.Layout
	// Rows are the entities' indexes, in ascending order.
	Rows   []uint32
	values unsafe.Pointer
}

// At returns the address of the value that belongs to Rows[i].
func (c *Column) At(i int) unsafe.Pointer { return unsafe.Add(c.values, uintptr(i)*c.Layout.Size) }

// Shape is a set of columns: that of an earlier shape, and one more. Shape zero is the empty set.
type Shape struct{ Rest, Column uint32 }

// Decode reads what Encode wrote.
func Decode(data []byte) (*Scene, error) {
	const header, checksum = len(magic) + 4, 8
	if len(data) < header+checksum || !bytes.HasPrefix(data, []byte(magic)) {
		return nil, errors.New("this is not a cooked scene")
	}
	if version := binary.LittleEndian.Uint32(data[len(magic):]); version != Version {
		return nil, fmt.Errorf("the cooked scene has version %d, and this build reads %d; build the game again", version, Version)
	}
	end := len(data) - checksum
	r, s := &wire.Reader{Data: data[header:end]}, &Scene{}
	if xxh3.Hash(data[:end]) != binary.LittleEndian.Uint64(data[end:]) {
		r.Fail(errors.New("its checksum is wrong"))
	}
	s.readEntities(r)
	for count := r.Count(16); len(s.Columns) < count && r.Err == nil; {
		s.readColumn(r)
	}
	if len(r.Data) > 0 {
		r.Fail(errors.New("there is data after its end"))
	}
	if r.Err == nil {
		r.Fail(s.orderChildren())
	}
	if r.Err != nil {
		return nil, fmt.Errorf("the cooked scene is damaged: %w", r.Err)
	}
	s.findShapes()
	return s, nil
}

func (s *Scene) readEntities(r *wire.Reader) {
	count := r.Count(12)
	if s.Simulated = int(r.Uint32()); count > MaxEntities || s.Simulated > count {
		r.Fail(errors.New("it has too many entities"))
		return
	}
	s.Keys, s.Parents = make([]uint64, count), make([]uint32, count)
	for i := range count {
		s.Keys[i], s.Parents[i] = r.Uint64(), r.Uint32()
		if parent := int(s.Parents[i]); parent > count || i < s.Simulated && parent > s.Simulated {
			r.Fail(fmt.Errorf("entity %d has an impossible parent", i))
		}
	}
}

func (s *Scene) readColumn(r *wire.Reader) {
	layout, err := schema.New(schema.Read(r))
	if r.Fail(err); r.Err != nil {
		return
	}
	name := layout.Schema.Name
	if last := len(s.Columns) - 1; last >= 0 && s.Columns[last].Layout.Schema.Name >= name {
		r.Fail(fmt.Errorf("%s is out of order", name))
	}
	c := Column{Layout: layout, Rows: make([]uint32, r.Count(4+layout.PackedSize()))}
	for i := range c.Rows {
		if c.Rows[i] = r.Uint32(); int(c.Rows[i]) >= len(s.Keys) || i > 0 && c.Rows[i] <= c.Rows[i-1] {
			r.Fail(fmt.Errorf("%s belongs to an impossible entity", name))
		}
	}
	if len(c.Rows) == 0 {
		r.Fail(fmt.Errorf("%s belongs to no entity", name))
	}
	c.values = layout.Allocate(len(c.Rows))
	layout.Unpack(r, c.values, len(c.Rows))
	for i := 0; i < len(c.Rows) && layout.HasEntities(); i++ {
		layout.MapEntities(c.At(i), func(e schema.Entity) schema.Entity {
			if e > schema.Entity(len(s.Keys)) {
				r.Fail(fmt.Errorf("%s refers to an entity outside the scene", name))
			}
			return e
		})
	}
	s.Columns = append(s.Columns, c)
}

func (s *Scene) orderChildren() error {
	reachedFrom, roots := make([]uint32, len(s.Keys)+1), 0 // by index plus one, as Parents holds them
	for start := range uint32(len(s.Keys)) {
		if s.Parents[start] == 0 {
			s.Root = int(start)
			roots++
			continue
		}
		first, at := len(s.Children), start+1
		for ; s.Parents[at-1] != 0 && reachedFrom[at] == 0; at = s.Parents[at-1] {
			reachedFrom[at] = start + 1
			s.Children = append(s.Children, at-1)
		}
		if reachedFrom[at] == start+1 {
			return fmt.Errorf("entity %d is its own ancestor", at-1)
		}
		slices.Reverse(s.Children[first:])
	}
	if roots != 1 {
		s.Root = -1
	}
	return nil
}

func (s *Scene) findShapes() {
	s.ShapeOf, s.Shapes = make([]uint32, len(s.Keys)), []Shape{{}}
	widened := []uint32{0} // by shape: the newest shape that has one column more
	for i, column := range s.Columns {
		fresh := uint32(len(s.Shapes))
		for _, row := range column.Rows {
			shape := s.ShapeOf[row]
			if widened[shape] < fresh {
				widened[shape] = uint32(len(s.Shapes))
				s.Shapes, widened = append(s.Shapes, Shape{shape, uint32(i)}), append(widened, 0)
			}
			s.ShapeOf[row] = widened[shape]
		}
	}
}
