package scene

import (
	"bytes"
	"errors"
	"slices"

	"rengine/engine/ecs"
	"rengine/internal/gotype"
	"rengine/internal/sceneformat"
	"rengine/internal/storage"
)

// reload applies to the instances of a scene what differs between two of its versions, and
// leaves all else as the game has made it. If the new version does not fit, nothing is applied.
func (l *library) reload(instances []ecs.Entity, before, after *sceneformat.Scene) (applied bool, err error) {
	next, err := l.bind(after)
	if err != nil {
		return false, err
	}
	previous, _ := l.bind(before) // only read from, so it need not fit any more
	living := make(map[ecs.Entity]map[uint64]ecs.Entity, len(instances))
	for _, instance := range instances {
		if l.isPrefab(instance) {
			if err := next.fitsRoot(instance); err != nil {
				return false, err
			}
		}
		living[instance] = map[uint64]ecs.Entity{}
	}
	for e, member := range each[Member](l.member, storage.Presentation) {
		if byKey := living[member.Instance]; byKey != nil {
			byKey[member.Key] = e
		}
	}
	former := match(previous, next)
	for _, instance := range instances {
		if l.world.Alive(instance) { // it may have lain under an entity that an earlier one lost
			err = errors.Join(err, l.newPatch(instance, living[instance], previous, next, former).apply())
		}
	}
	return true, err
}

func (l *library) isPrefab(instance ecs.Entity) bool {
	return get[Instance](l.instance, instance).Prefab
}

const fresh = -1

// match gives each entity of the next version its index in the previous one, or fresh.
// One that has changed sides is a different entity.
func match(previous, next binding) []int {
	indexes := make(map[uint64]int, len(previous.Keys))
	for i, key := range previous.Keys {
		indexes[key] = i
	}
	former := make([]int, len(next.Keys))
	for i, key := range next.Keys {
		former[i] = fresh
		if old, found := indexes[key]; found && previous.side(uint32(old)) == next.side(uint32(i)) {
			former[i] = old
		}
	}
	return former
}

// patch is the change of one instance from one version to the next.
type patch struct {
	previous, next copying
	former         []int
}

func (l *library) newPatch(instance ecs.Entity, living map[uint64]ecs.Entity, previous, next binding, former []int) *patch {
	locate := func(b binding) copying {
		c := copying{l, b, instance, make([]ecs.Entity, len(b.Keys))}
		for i, key := range b.Keys {
			if e := living[key]; e != instance && storage.SideOf(e) == b.side(uint32(i)) && l.world.Alive(e) {
				c.entities[i] = e
			}
		}
		if l.isPrefab(instance) && b.Root >= 0 {
			c.entities[b.Root] = instance
		}
		return c
	}
	p := &patch{locate(previous), locate(next), former}
	if l.isPrefab(instance) { // its root stays its root, whatever the file now calls it
		p.former = slices.Clone(former)
		for i, old := range former {
			if i == next.Root {
				p.former[i] = previous.Root
			} else if old == previous.Root {
				p.former[i] = fresh
			}
		}
	}
	return p
}

func (p *patch) apply() error {
	if err := p.addEntities(); err != nil {
		return err
	}
	return errors.Join(p.moveEntities(), p.dropComponents(), p.setComponents(), p.dropEntities())
}

// addEntities makes the entities that are new in the file, except under a parent that the game has destroyed.
func (p *patch) addEntities() (err error) {
	c := &p.next
	add := func(i uint32) {
		if c.entities[i] == 0 && p.former[i] == fresh && err == nil {
			c.entities[i], err = c.world.Create(c.side(i))
		}
		// A prefab's root may have been renamed in the file, or given to a level by the game.
		e := c.entities[i]
		if member := get[Member](c.member, e); e != 0 && err == nil && member.Key != c.Keys[i] && (e != c.instance || member.Instance == e) {
			err = set(c.member, e, Member{c.instance, c.Keys[i]})
		}
	}
	for i, parent := range c.Parents {
		if parent == 0 {
			add(uint32(i))
		}
	}
	for _, i := range c.Children {
		if c.parent(i) != 0 {
			add(i)
		}
	}
	return err
}

// moveEntities gives a new parent to each entity that has one in the file.
func (p *patch) moveEntities() (err error) {
	c := &p.next
	var moved []uint32
	for i, e := range c.entities {
		if e == 0 || e == c.instance || p.former[i] != fresh && p.previous.parent(uint32(p.former[i])) == c.parent(uint32(i)) {
			continue
		}
		// All let go first, so that swapping a parent and its child never makes a cycle.
		moved, err = append(moved, uint32(i)), errors.Join(err, c.world.SetParent(e, 0))
	}
	for _, i := range moved {
		err = errors.Join(err, c.world.SetParent(c.entities[i], c.parent(i)))
	}
	return err
}

// positions says, for each entity of a version, where its value of a component lies in the column, or fresh.
func (b binding) positions(component *storage.Component) (column int, positions []int) {
	positions = slices.Repeat([]int{fresh}, len(b.Keys))
	if column = slices.Index(b.components, component); column >= 0 {
		for position, row := range b.Columns[column].Rows {
			positions[row] = position
		}
	}
	return column, positions
}

func (p *patch) dropComponents() error {
	for _, component := range p.previous.components {
		if component == nil {
			continue
		}
		_, had := p.previous.positions(component)
		_, has := p.next.positions(component)
		for i, e := range p.next.entities {
			if e != 0 && p.former[i] != fresh && had[p.former[i]] != fresh && has[i] == fresh {
				if _, err := component.Remove(e); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (p *patch) setComponents() error {
	for column, component := range p.next.components {
		if component == nil {
			continue
		}
		if err := p.setColumn(column, component); err != nil {
			return err
		}
	}
	return nil
}

func (p *patch) setColumn(column int, component *storage.Component) error {
	oldColumn, had := p.previous.positions(component)
	var before columnReader
	if oldColumn >= 0 {
		before = p.previous.reader(oldColumn)
	}
	after, layout := p.next.reader(column), component.Layout()
	defaults := layout.Allocate(1)
	layout.Reset(defaults)
	var was, is []byte
	for position, row := range p.next.Columns[column].Rows {
		var err error
		switch e, old := p.next.entities[row], p.former[row]; {
		case e == 0:
		case old == fresh || had[old] == fresh && !component.Has(e):
			_, err = component.Set(e, gotype.At(after.value(position)))
		case component.Has(e):
			former := defaults // if the game gave the component before the file did
			if had[old] != fresh {
				former = before.value(had[old])
			}
			was, is = layout.Pack(was[:0], former, 1), layout.Pack(is[:0], after.value(position), 1)
			if !bytes.Equal(was, is) {
				err = changeFields(component, e, was, is)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// dropEntities destroys the entities that have left the file.
func (p *patch) dropEntities() error {
	kept := make([]bool, len(p.previous.entities))
	for _, old := range p.former {
		if old != fresh {
			kept[old] = true
		}
	}
	for i, e := range p.previous.entities {
		if e != 0 && !kept[i] && e != p.next.instance {
			if _, err := p.next.world.Destroy(e); err != nil {
				return err
			}
		}
	}
	return nil
}
