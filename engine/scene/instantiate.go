package scene

import (
	"errors"
	"fmt"
	"unsafe"

	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/internal/gotype"
	"rengine/internal/sceneformat"
	"rengine/internal/storage"
)

// binding is a cooked scene matched to a world's components as they are now.
type binding struct {
	*sceneformat.Scene
	// components are by column. One is nil if its plugin is left out.
	components []*storage.Component
}

// bind finds all that could keep a scene from loading, before anything is changed.
func (l *library) bind(cooked *sceneformat.Scene) (binding, error) {
	b := binding{cooked, make([]*storage.Component, len(cooked.Columns))}
	for i, column := range cooked.Columns {
		component := l.world.Lookup(column.Layout.Schema.Name)
		if component != nil && component.Side() < b.side(column.Rows[len(column.Rows)-1]) {
			return b, fmt.Errorf("a presentation entity has %s, which is a simulation component", component.Name())
		}
		b.components[i] = component
	}
	if max(l.world.Count(storage.Simulation), l.world.Count(storage.Presentation))+len(cooked.Keys) > ecs.MaxEntities {
		return b, fmt.Errorf("%w: no room for %d more entities", ecs.ErrEntityIDExhausted, len(cooked.Keys))
	}
	return b, nil
}

func (b binding) side(index uint32) storage.Side {
	if int(index) < b.Simulated {
		return storage.Simulation
	}
	return storage.Presentation
}

// fitsRoot says why an entity cannot be the scene's root.
func (b binding) fitsRoot(root ecs.Entity) error {
	switch {
	case b.Root < 0:
		return errors.New("a prefab has exactly one entity without a parent; put the others under it, or use scene.Load")
	case b.side(uint32(b.Root)) > storage.SideOf(root):
		return errors.New(`its root is marked "presentation", so spawn it from a presentation system`)
	case b.side(uint32(b.Root)) < storage.SideOf(root):
		return errors.New(`a presentation system can spawn it only if its root is marked "presentation"`)
	}
	return nil
}

// copying is one instance of a scene in the making.
type copying struct {
	*library
	binding
	instance ecs.Entity
	entities []ecs.Entity // by index; zero for one that the game has destroyed
}

// instantiate makes the entities with all their components, and leaves the hierarchy to link.
func (l *library) instantiate(instance ecs.Entity, handle asset.Handle[Scene], cooked *sceneformat.Scene, prefab bool) (*copying, error) {
	b, err := l.bind(cooked)
	if err == nil && prefab {
		err = b.fitsRoot(instance)
	} else if err == nil && instance.Presentation() {
		err = errors.New("only a simulation system can load a scene; a presentation system can use scene.Spawn")
	}
	if err != nil {
		return nil, err
	}
	c := &copying{l, b, instance, make([]ecs.Entity, len(cooked.Keys))}
	if prefab {
		c.entities[cooked.Root] = instance
	}
	if err := errors.Join(set(l.instance, instance, Instance{handle, prefab}), c.create()); err != nil {
		return nil, err
	}
	return c, c.fill()
}

// create makes the entities in file order, each straight in its tables. So presentation
// changes no ID and no row of the simulation.
func (c *copying) create() error {
	root := len(c.entities) // a prefab's exists already
	if c.Root >= 0 && c.entities[c.Root] != 0 {
		root = c.Root
	}
	cuts := [...]int{0, min(root, c.Simulated), max(root, c.Simulated), len(c.entities)}
	for i := range len(cuts) - 1 {
		first, end := cuts[i], cuts[i+1]
		if first == root {
			first++
		}
		if first < end {
			if err := c.createRange(first, end); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *copying) createRange(first, end int) error {
	var sets [][]*storage.Component
	kinds := make([]uint32, end-first)
	known := make([]uint32, 2*len(c.Shapes)) // by shape, without and with a parent: its set plus one
	for i := first; i < end; i++ {
		kind := &known[2*c.ShapeOf[i]+min(c.Parents[i], 1)]
		if *kind == 0 {
			sets = append(sets, c.componentsOf(i))
			*kind = uint32(len(sets))
		}
		kinds[i-first] = *kind - 1
	}
	return c.world.CreateMixed(c.side(uint32(first)), c.entities[first:end], kinds, sets)
}

func (c *copying) componentsOf(index int) []*storage.Component {
	side := c.side(uint32(index))
	components := append(make([]*storage.Component, 0, 8), c.member[side])
	if c.Parents[index] != 0 {
		components = append(components, c.world.ParentComponent(side))
	}
	for shape := c.ShapeOf[index]; shape != 0; shape = c.Shapes[shape].Rest {
		if component := c.components[c.Shapes[shape].Column]; component != nil {
			components = append(components, component)
		}
	}
	return components
}

// link gives the entities their parents, from the top down, so that each takes its place in the world at once.
func (c *copying) link() error {
	for i := uint32(c.Simulated); int(i) < len(c.entities); i++ {
		if c.Parents[i] == 0 && c.parent(i) != 0 {
			if err := c.world.SetParent(c.entities[i], c.parent(i)); err != nil {
				return err
			}
		}
	}
	for _, i := range c.Children {
		if err := c.world.SetParent(c.entities[i], c.parent(i)); err != nil {
			return err
		}
	}
	return nil
}

// parent returns what an entity belongs under. Presentation entities without a parent
// go under the instance, since snapshots hold just those with a simulation ancestor.
func (c *copying) parent(index uint32) ecs.Entity {
	if c.Parents[index] == 0 && c.side(index) == storage.Presentation && c.entities[index] != c.instance {
		return c.instance
	}
	return c.remap(ecs.Entity(c.Parents[index]))
}

// remap turns a reference in the file into one in the world.
func (c *copying) remap(local ecs.Entity) ecs.Entity {
	if local == 0 {
		return 0
	}
	return c.entities[local-1]
}

func (c *copying) fill() error {
	for i, e := range c.entities {
		if err := set(c.member, e, Member{c.instance, c.Keys[i]}); err != nil {
			return err
		}
	}
	for i, component := range c.components {
		if component == nil {
			continue
		}
		reader := c.reader(i)
		for position, row := range c.Columns[i].Rows {
			if err := put(component, c.entities[row], reader.value(position)); err != nil {
				return err
			}
		}
	}
	return nil
}

// put is Component.Set, but skips its checks and stamps where a new entity was made with the component.
func put(component *storage.Component, e ecs.Entity, value unsafe.Pointer) error {
	column, row := component.Find(e)
	if column == nil {
		_, err := component.Set(e, gotype.At(value))
		return err
	}
	component.Layout().Move(column.At(row), value)
	component.DidAssign(e, gotype.At(column.At(row)))
	return nil
}

// columnReader gives a column's values as the world holds them: in its layout, with its entities.
type columnReader struct {
	copying   *copying
	column    *sceneformat.Column
	component *storage.Component
	same      bool           // the cooked layout is the world's
	scratch   unsafe.Pointer // nil if the cooked values serve as they are
}

func (c *copying) reader(column int) columnReader {
	r := columnReader{copying: c, column: &c.Columns[column], component: c.components[column]}
	layout := r.component.Layout()
	if r.same = layout.SameMemory(r.column.Layout); !r.same || layout.HasEntities() {
		r.scratch = layout.Allocate(1)
	}
	return r
}

// value returns memory that must not be changed, and lasts until the next call.
func (r columnReader) value(position int) unsafe.Pointer {
	stored, layout := r.column.At(position), r.component.Layout()
	switch {
	case r.scratch == nil:
		return stored
	case r.same:
		layout.Copy(r.scratch, stored)
		layout.MapEntities(r.scratch, r.copying.remap)
		return r.scratch
	}
	// Remap before converting: the defaults of new fields are not references into the file.
	if old := r.column.Layout; old.HasEntities() {
		stored = old.Allocate(1)
		old.Copy(stored, r.column.At(position))
		old.MapEntities(stored, r.copying.remap)
	}
	layout.Reset(r.scratch)
	layout.Convert(r.scratch, r.column.Layout, stored)
	return r.scratch
}
