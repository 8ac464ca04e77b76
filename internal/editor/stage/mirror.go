package stage

import (
	"errors"
	"slices"
	"unsafe"

	"rengine/engine/ecs"
	"rengine/internal/gotype"
	"rengine/internal/scenecook"
	"rengine/internal/storage"
)

// Mirror keeps entities of a world equal to the nodes of a scene. Nothing flows the other way.
type Mirror struct {
	world     *storage.World
	expansion *scenecook.Expansion // nil while it shows nothing
	entities  []ecs.Entity         // by node
	given     []given              // by node
	paths     map[ecs.Entity]string
}

// given is what a mirror has put on an entity.
type given struct {
	components []string
	refers     bool
}

// NewMirror returns a mirror that shows nothing yet.
func NewMirror(world *ecs.World) *Mirror {
	return &Mirror{world: (*storage.World)(world), paths: map[ecs.Entity]string{}}
}

// Show changes the entities to those of an expansion, or with nil removes them. An entity whose
// path stays is kept, and is set anew only if its text has changed or all is true.
func (m *Mirror) Show(next *scenecook.Expansion, all bool) (created []ecs.Entity, err error) {
	last := *m
	m.expansion, m.entities, m.given = next, nil, nil
	var stale []int
	kept := make([]bool, len(last.entities))
	for i := 0; next != nil && i < next.Len(); i++ {
		node := next.Node(i)
		if j, found := last.index(node.Path); found && last.entities[j].Presentation() == node.Presentation && m.world.Alive(last.entities[j]) {
			m.entities, m.given, kept[j] = append(m.entities, last.entities[j]), append(m.given, last.given[j]), true
			if all || last.given[j].refers || !next.Same(i, last.expansion, j) {
				stale = append(stale, i)
			}
			continue
		}
		e, failure := m.world.Create(sideOf(node))
		m.entities, m.given, m.paths[e] = append(m.entities, e), append(m.given, given{}), node.Path
		stale, created, err = append(stale, i), append(created, e), errors.Join(err, failure)
	}
	err = errors.Join(err, m.link())
	for j, e := range last.entities {
		if !kept[j] {
			_, _ = m.world.Destroy(e) // fails only in a closed world
			delete(m.paths, e)
		}
	}
	return created, errors.Join(err, m.update(stale))
}

func sideOf(node scenecook.Node) storage.Side {
	if node.Presentation {
		return storage.Presentation
	}
	return storage.Simulation
}

func (m *Mirror) index(path string) (int, bool) {
	if m.expansion == nil {
		return 0, false
	}
	return m.expansion.Index(path)
}

// link lets go first, so that swapping a parent and its child never makes a cycle.
func (m *Mirror) link() (err error) {
	var moved [][2]ecs.Entity
	for i, e := range m.entities {
		var parent ecs.Entity
		if at := m.expansion.Node(i).Parent; at >= 0 {
			parent = m.entities[at]
		}
		if m.world.Parent(e) != parent {
			moved, err = append(moved, [2]ecs.Entity{e, parent}), errors.Join(err, m.world.SetParent(e, 0))
		}
	}
	for _, pair := range moved {
		err = errors.Join(err, m.world.SetParent(pair[0], pair[1]))
	}
	return err
}

// update gives nodes' entities their components anew.
func (m *Mirror) update(nodes []int) (err error) {
	for _, i := range nodes {
		e, next := m.entities[i], given{}
		m.expansion.Evaluate(i, m.entities, func(name string, value unsafe.Pointer, refers bool) {
			next.components, next.refers = append(next.components, name), next.refers || refers
			if _, failure := m.world.Lookup(name).Set(e, gotype.At(value)); err == nil {
				err = failure
			}
		})
		for _, name := range m.given[i].components {
			if component := m.world.Lookup(name); component != nil && !slices.Contains(next.components, name) {
				_, _ = component.Remove(e) // fails only in a closed world
			}
		}
		m.given[i] = next
	}
	return err
}
