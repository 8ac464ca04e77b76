package engine_test

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"rengine/engine"
	"rengine/engine/ecs"
)

// model is the ECS at its most naive.
type model struct {
	components map[engine.Entity]map[string]map[string]any
	parents    map[engine.Entity]engine.Entity
}

func (m model) clone() model {
	clone := model{maps.Clone(m.components), maps.Clone(m.parents)}
	for entity, components := range clone.components {
		clone.components[entity] = maps.Clone(components)
	}
	return clone
}

func (m model) descends(entity, ancestor engine.Entity) bool {
	return entity != 0 && (entity == ancestor || m.descends(m.parents[entity], ancestor))
}

func (m model) destroy(root engine.Entity) {
	for _, entity := range slices.DeleteFunc(m.entities(), func(e engine.Entity) bool { return !m.descends(e, root) }) {
		delete(m.components, entity)
		defer delete(m.parents, entity)
	}
}

func (m model) entities() []engine.Entity { return slices.Sorted(maps.Keys(m.components)) }

// machine runs the same operations on a world and on the model.
type machine struct {
	t      *testing.T
	app    *engine.App
	model  model
	seen   []engine.Entity // dead ones too
	saved  []byte
	atSave model
}

var modelComponents = []string{"engine_test.Bag", "engine_test.Frozen", "engine_test.Glow", "engine_test.Health", "runtime.Fuel"}

func withFuel(app *engine.App) {
	must(ecs.RegisterSchema(app.World(), ecs.Schema{Name: "runtime.Fuel", Fields: []ecs.Field{{Name: "Litres", Kind: ecs.FieldUint8}}}))
}

func (m *machine) store(name string) *ecs.DynamicStore {
	store, _ := ecs.GetDynamicStore(m.app.World(), name)
	return store
}

func (m *machine) entity(r *rapid.T) (engine.Entity, bool) {
	entity := rapid.SampledFrom(m.seen).Draw(r, "entity")
	return entity, m.model.components[entity] != nil
}

func (m *machine) Create(r *rapid.T) {
	for _, entity := range must(m.app.World().CreateBatch(rapid.IntRange(1, 3).Draw(r, "count"))) {
		if m.model.components[entity] != nil {
			r.Fatalf("%v was given out twice", entity)
		}
		m.model.components[entity], m.seen = map[string]map[string]any{}, append(m.seen, entity)
	}
}

func (m *machine) Destroy(r *rapid.T) {
	entity, alive := m.entity(r)
	if m.app.World().DestroyEntity(entity) != alive {
		r.Fatalf("destroying %v", entity)
	}
	m.model.destroy(entity)
}

func (m *machine) Set(r *rapid.T) {
	entity, alive := m.entity(r)
	index, n := rapid.IntRange(0, 4).Draw(r, "component"), rapid.Uint8().Draw(r, "value")
	values := []map[string]any{
		{"Owner": fmt.Sprint(n), "Flag": n%2 == 0, "Items": slices.Repeat([]any{int64(n)}, int(n%3))},
		{}, {"Level": float32(n)}, {"Points": int32(n)}, {"Litres": n},
	}[index]
	if _, err := m.store(modelComponents[index]).Set(entity, values); (err == nil) != alive {
		r.Fatalf("setting on %v: %v", entity, err)
	}
	if alive {
		m.model.components[entity][modelComponents[index]] = values
	}
}

func (m *machine) SetAgain(r *rapid.T) { m.Set(r) }

func (m *machine) Remove(r *rapid.T) {
	entity, _ := m.entity(r)
	name := rapid.SampledFrom(modelComponents).Draw(r, "component")
	if m.store(name).Remove(entity) != (m.model.components[entity][name] != nil) {
		r.Fatalf("removing %s from %v", name, entity)
	}
	delete(m.model.components[entity], name)
}

func (m *machine) SetParent(r *rapid.T) {
	child, childAlive := m.entity(r)
	parent, parentAlive := m.entity(r)
	allowed := childAlive && (parent == 0 || parentAlive && !m.model.descends(parent, child))
	if err := m.app.World().SetParent(child, parent); (err == nil) != allowed {
		r.Fatalf("%v under %v: %v", child, parent, err)
	}
	if allowed {
		m.model.parents[child] = parent
	}
}

func (m *machine) Save(*rapid.T) { m.saved, m.atSave = m.app.Snapshot(), m.model.clone() }

func (m *machine) GoBack(*rapid.T) {
	check(m.t, m.app.Restore(m.saved))
	m.model = m.atSave.clone()
}

func (m *machine) order() (order []engine.Entity) {
	all := must(m.app.World().Subscribe())
	defer all.Close()
	for table := range all.Tables() {
		order = append(order, table.Entities()...)
	}
	return order
}

// MoveHouse goes on in a new app, which must visit, hash and number entities as the old one would.
func (m *machine) MoveHouse(r *rapid.T) {
	old, order := m.app, m.order()
	m.app = started(m.t, engine.Config{Workers: 1}, withFuel)
	check(m.t, m.app.Restore(old.Snapshot()))
	step(m.t, old, 1)
	step(m.t, m.app, 1)
	if !slices.Equal(m.order(), order) || m.app.Hash() != old.Hash() {
		r.Fatalf("got the order %v, want %v", m.order(), order)
	}
	m.Create(r)
	if want := old.World().MustCreateEntity(); !m.app.World().EntityExists(want) {
		r.Fatalf("the next entity is not %v", want)
	}
}

func (m *machine) Filter(r *rapid.T) {
	var names [3][]string
	var types [3][]ecs.ComponentType
	for i := range names {
		names[i] = rapid.SliceOfN(rapid.SampledFrom(modelComponents), 0, 2).Draw(r, "filter")
		for _, name := range names[i] {
			types[i] = append(types[i], m.store(name))
		}
	}
	want := slices.DeleteFunc(m.model.entities(), func(entity engine.Entity) bool {
		has := func(name string) bool { return m.model.components[entity][name] != nil }
		lacks := func(name string) bool { return !has(name) }
		return slices.ContainsFunc(names[0], lacks) || len(names[1]) > 0 && !slices.ContainsFunc(names[1], has) || slices.ContainsFunc(names[2], has)
	})
	subscription := must(m.app.World().Subscribe(ecs.All(types[0]...), ecs.Any(types[1]...), ecs.None(types[2]...)))
	if got := subscription.Entities(); !slices.Equal(got, want) {
		r.Fatalf("got %v, want %v", got, want)
	}
}

func (m *machine) Check(r *rapid.T) {
	world := m.app.World()
	if got := world.Entities(); !slices.Equal(got, m.model.entities()) {
		r.Fatalf("got the entities %v, want %v", got, m.model.entities())
	}
	for _, entity := range m.seen {
		for _, name := range modelComponents {
			var got map[string]any
			if component, ok := m.store(name).Get(entity); ok {
				got = must(component.Snapshot())
			}
			if want := m.model.components[entity][name]; !reflect.DeepEqual(got, want) {
				r.Fatalf("%s of %v: got %v, want %v", name, entity, got, want)
			}
		}
		children := slices.DeleteFunc(m.model.entities(), func(e engine.Entity) bool { return entity == 0 || m.model.parents[e] != entity })
		if world.Parent(entity) != m.model.parents[entity] || !slices.Equal(world.Children(entity), children) {
			r.Fatalf("%v has the parent %v and children %v", entity, world.Parent(entity), world.Children(entity))
		}
	}
}

func TestTheWorldAgreesWithANaiveModel(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		m := &machine{t: t, app: started(t, engine.Config{Workers: 1}, withFuel), seen: []engine.Entity{0}}
		m.model = model{map[engine.Entity]map[string]map[string]any{}, map[engine.Entity]engine.Entity{}}
		m.Save(r)
		r.Repeat(rapid.StateMachineActions(m))
	})
}
