package enginetest

import (
	"reflect"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/scene"
)

// Entity returns an entity by its "id" in a scene file, or by a path such as "cart/wheel" into a prefab.
// If several loaded scenes have that ID, it is that of the first.
func (g *Game) Entity(id string) engine.Entity {
	g.t.Helper()
	for _, instance := range All[scene.Instance](g) {
		if entity, found := scene.Find(g.App.World(), instance, id); found {
			return entity
		}
	}
	g.t.Fatalf("no loaded scene has a living entity with the id %q", id)
	return 0
}

// Spawn creates a simulation entity with no components. Give it some with Set.
func (g *Game) Spawn() engine.Entity {
	g.t.Helper()
	entity, err := g.App.World().CreateEntity()
	g.must(err)
	return entity
}

func store[T any](g *Game) *ecs.Store[T] {
	g.t.Helper()
	found, ok := ecs.GetStore[T](g.App.World())
	if !ok {
		g.t.Fatalf("%v is not a registered component", reflect.TypeFor[T]())
	}
	return found
}

// Get returns a copy of an entity's component. The test fails if it has none.
func Get[T any](g *Game, entity engine.Entity) T {
	g.t.Helper()
	value, ok := store[T](g).Read(entity)
	if !ok {
		g.t.Fatalf("entity %v has no %v at tick %d", entity, reflect.TypeFor[T](), g.App.Tick())
	}
	return value
}

// Has reports whether an entity is alive and has the component T.
func Has[T any](g *Game, entity engine.Entity) bool {
	g.t.Helper()
	return store[T](g).Has(entity)
}

// Set gives an entity a component, in place of any it has, to arrange a situation.
func Set[T any](g *Game, entity engine.Entity, value T) {
	g.t.Helper()
	_, err := store[T](g).Set(entity, value)
	g.must(err)
}

// All returns the entities that have the component T.
func All[T any](g *Game) []engine.Entity {
	g.t.Helper()
	return store[T](g).Entities()
}

// Resource returns the resource T, to read or to change.
func Resource[T any](g *Game) *T {
	g.t.Helper()
	found, ok := engine.GetResource[T](g.App)
	if !ok {
		g.t.Fatalf("%v is not a registered resource", reflect.TypeFor[T]())
	}
	return found
}
