package ecs_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"rengine/engine/ecs"
)

type (
	Position struct{ X, Y float64 }
	Velocity struct{ X, Y float64 }
	Frozen   struct{}
	Glow     struct {
		Level  float32
		Source *int
	}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wantError(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("got error %v, want %v", got, want)
	}
}

func second[T any](_ T, err error) error { return err }

func wantEntities(t *testing.T, got []ecs.Entity, want ...ecs.Entity) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got entities %v, want %v", got, want)
	}
}

func panicOf(fn func()) (err error) {
	defer func() { err, _ = recover().(error) }()
	fn()
	return nil
}

func TestRegisterGivesOneStoreForEachTypeAndWorld(t *testing.T) {
	world := ecs.NewWorld()
	if _, found := ecs.GetStore[Position](world); found {
		t.Error("GetStore found a type that was not registered")
	}
	store := ecs.Register[Position](world)
	if again, _ := ecs.GetStore[Position](world); again != store || ecs.Register[Position](world) != store {
		t.Error("got another store for the same type")
	}
	if ecs.Register[Position](ecs.NewWorld()) == store {
		t.Error("two worlds share a store")
	}
	if got := store.TypeName(); got != "ecs_test.Position" {
		t.Errorf("got the name %q", got)
	}
}

func TestSimulationComponentsMustBePlain(t *testing.T) {
	type Inner struct{ Scores map[string]int }
	type Outer struct{ Inner Inner }
	type Tree struct{ Children []Tree }
	type Handler struct{ Call func() }
	type Boxed struct{ Values [2]any }
	for want, register := range map[string]func(*ecs.World){
		"Glow.Source: simulation data cannot hold a pointer":     func(w *ecs.World) { ecs.Register[Glow](w) },
		"Outer.Inner.Scores: simulation data cannot hold a map":  func(w *ecs.World) { ecs.Register[Outer](w) },
		"Tree.Children: simulation data cannot hold the recurs":  func(w *ecs.World) { ecs.Register[Tree](w) },
		"Handler.Call: simulation data cannot hold a func":       func(w *ecs.World) { ecs.Register[Handler](w) },
		"Boxed.Values: simulation data cannot hold an interface": func(w *ecs.World) { ecs.Register[Boxed](w) },
	} {
		err := panicOf(func() { register(ecs.NewWorld()) })
		if !errors.Is(err, ecs.ErrInvalidSchema) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	ecs.RegisterPresentation[Tree](ecs.NewWorld())
}

func TestEntityIDsNeverRecur(t *testing.T) {
	world := ecs.NewWorld()
	store := ecs.Register[Position](world)
	first := world.MustCreateEntity()
	must(store.Set(first, Position{X: 1}))
	if first != 1 || !world.DestroyEntity(first) || world.DestroyEntity(first) {
		t.Fatalf("entity %v was not the first, or not destroyed exactly once", first)
	}
	if next := world.MustCreateEntity(); next == first || store.Has(next) || world.EntityExists(first) {
		t.Errorf("entity %v took over from %v", next, first)
	}
	wantError(t, second(store.Add(first)), ecs.ErrEntityNotFound)
	wantError(t, second(store.Add(0)), ecs.ErrEntityNotFound)
}

func TestCreateEntityWithID(t *testing.T) {
	world := ecs.NewWorld()
	wantError(t, world.CreateEntityWithID(5), nil)
	wantError(t, world.CreateEntityWithID(2), nil)
	wantError(t, world.CreateEntityWithID(5), ecs.ErrEntityExists)
	wantError(t, world.CreateEntityWithID(0), ecs.ErrEntityNotFound)
	wantError(t, world.CreateEntityWithID(ecs.MaxEntities+1), ecs.ErrEntityIDExhausted)
	must(world.CreateBatch(4))
	wantEntities(t, world.Entities(), 1, 2, 3, 4, 5, 6)
	world.DestroyEntity(2)
	wantError(t, world.CreateEntityWithID(2), ecs.ErrEntityExists)
}

func TestASlotRetiresAfterItsLastGeneration(t *testing.T) {
	world := ecs.NewWorld()
	last := ecs.Entity(1<<31-1)<<32 | 1
	wantError(t, world.CreateEntityWithID(last), nil)
	world.DestroyEntity(last)
	if got := world.MustCreateEntity(); got != 2 {
		t.Errorf("got %v, want a new slot", got)
	}
}

func TestBatchesAreWholeOrNothing(t *testing.T) {
	world := ecs.NewWorld()
	positions := ecs.Register[Position](world)
	wantError(t, second(world.CreateBatch(ecs.MaxEntities+1)), ecs.ErrEntityIDExhausted)
	wantError(t, second(world.CreateBatch(2, ecs.Register[Position](ecs.NewWorld()))), ecs.ErrForeignComponent)
	wantError(t, second(world.CreatePresentationBatch(2, positions)), ecs.ErrPresentation)
	wantEntities(t, must(world.CreateBatch(3, positions)), 1, 2, 3)
	wantEntities(t, positions.Entities(), 1, 2, 3)
}

func TestSetCopiesSlices(t *testing.T) {
	type Path struct{ Points [][]int32 }
	world := ecs.NewWorld()
	shared := Path{[][]int32{{1, 2}}}
	stored := must(ecs.Register[Path](world).Set(world.MustCreateEntity(), shared))
	if shared.Points[0][0] = 9; stored.Points[0][0] != 1 {
		t.Error("the component shares memory with the value it was set from")
	}
}

func TestPresentationLeavesArchetypesAndIDsAlone(t *testing.T) {
	world := ecs.NewWorld()
	positions, glows := ecs.Register[Position](world), ecs.RegisterPresentation[Glow](world)
	entities := must(world.CreateBatch(3, positions))
	before := world.ArchetypeCount()
	spark := must(world.CreatePresentationEntity())
	must(glows.Add(entities[0]))
	must(glows.Add(spark))
	wantError(t, second(positions.Add(spark)), ecs.ErrPresentation)
	wantError(t, world.SetParent(entities[0], spark), ecs.ErrPresentation)
	if world.ArchetypeCount() != before || world.MustCreateEntity() != 4 {
		t.Error("presentation disturbed the simulation")
	}
	for table := range must(world.Subscribe(ecs.All(positions))).Tables() {
		wantEntities(t, table.Entities(), entities...)
	}
}

func TestHierarchyRefusesCyclesAndDestroysRecursively(t *testing.T) {
	world := ecs.NewWorld()
	e := must(world.CreateBatch(4))
	spark := must(world.CreatePresentationEntity())
	wantError(t, errors.Join(world.SetParent(e[1], e[0]), world.SetParent(e[2], e[1]), world.SetParent(spark, e[2])), nil)
	wantError(t, world.SetParent(e[0], e[2]), ecs.ErrHierarchyCycle)
	wantError(t, world.SetParent(e[3], e[3]), ecs.ErrHierarchyCycle)
	wantError(t, world.SetParent(e[3], 99), ecs.ErrEntityNotFound)
	wantEntities(t, world.Children(e[2]))
	wantEntities(t, world.PresentationChildren(e[2]), spark)
	world.DestroyEntity(e[1])
	wantEntities(t, world.Entities(), e[0], e[3])
	wantEntities(t, world.PresentationEntities())
	wantEntities(t, world.Children(e[0]))
}

func TestSubscriptionsAreIndependent(t *testing.T) {
	world := ecs.NewWorld()
	positions := ecs.Register[Position](world)
	a, b := must(world.Subscribe(ecs.All(positions), ecs.Any())), must(world.Subscribe())
	must(world.CreateBatch(3, positions))
	a.Ignore(2)
	wantEntities(t, a.Entities(), 1, 3)
	wantEntities(t, b.Entities(), 1, 2, 3)
	if a.Include(2); a.Len() != 3 {
		t.Errorf("got %d entities after Include, want 3", a.Len())
	}
	wantError(t, errors.Join(a.Close(), a.Close()), nil)
	wantEntities(t, a.Entities())
	wantError(t, second(world.Subscribe(ecs.All(ecs.Register[Position](ecs.NewWorld())))), ecs.ErrForeignComponent)
	wantError(t, second(world.Subscribe(ecs.None((*ecs.Store[Position])(nil)))), ecs.ErrNilComponent)
	wantError(t, second(world.Subscribe(ecs.Any(nil))), ecs.ErrNilComponent)
}

func TestAClosedWorldIsReadOnly(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	world := ecs.NewWorldWithContext(ctx)
	positions, entity := ecs.Register[Position](world), world.MustCreateEntity()
	must(positions.Set(entity, Position{X: 3}))
	cancel()
	<-world.Done()
	for _, err := range []error{
		second(world.CreateEntity()), second(positions.Set(entity, Position{})), second(world.Subscribe()), world.Update(0),
		second(world.AddSystem(ecs.SystemFunc(func(*ecs.World, time.Duration) error { return nil }))),
		second(ecs.RegisterSchema(world, ecs.Schema{Name: "late"})), panicOf(func() { ecs.Register[Velocity](world) }),
	} {
		wantError(t, err, ecs.ErrWorldClosed)
	}
	if got, _ := positions.Get(entity); positions.Remove(entity) || world.DestroyEntity(entity) || got.X != 3 || world.Close() != nil {
		t.Error("a closed world changed, or lost its data")
	}
}

func TestUpdateRunsSystemsInOrderUpToAnError(t *testing.T) {
	world, broken := ecs.NewWorld(), errors.New("broken")
	var log string
	add := func(name string, do func() error) ecs.SystemID {
		return must(world.AddSystem(ecs.SystemFunc(func(*ecs.World, time.Duration) error { log += name; return do() })))
	}
	var middle ecs.SystemID
	add("a", func() error { world.RemoveSystem(middle); return nil })
	middle = add("b", func() error { return nil })
	add("c", func() error { return broken })
	add("d", func() error { return nil })
	var updates sync.WaitGroup
	for range 2 {
		updates.Go(func() { wantError(t, world.Update(time.Second), broken) })
	}
	if updates.Wait(); log != "abcac" || len(world.Systems()) != 3 {
		t.Errorf("got the runs %q and systems %v", log, world.Systems())
	}
	wantError(t, second(world.AddSystem(nil)), ecs.ErrNilSystem)
}

func TestCommandBufferAppliesOnceInOrder(t *testing.T) {
	world := ecs.NewWorld()
	health := must(ecs.RegisterSchema(world, healthSchema))
	frozen := ecs.Register[Frozen](world)
	e := must(world.CreateBatch(2, frozen))
	buffer, values := ecs.NewCommandBuffer(), map[string]any{"points": 7}
	buffer.AddDynamic(health, e[0], values)
	values["points"] = 8
	buffer.CreateDynamic(world, map[*ecs.DynamicStore]map[string]any{health: values})
	buffer.Remove(frozen, e[0])
	buffer.Destroy(world, e[1])
	buffer.CreateDynamic(world, map[*ecs.DynamicStore]map[string]any{health: {"points": "many"}})
	buffer.Destroy(world, e[0])
	if health.Len() != 0 {
		t.Error("a command took effect before Apply")
	}
	wantError(t, buffer.Apply(), ecs.ErrInvalidFieldValue)
	wantError(t, buffer.Apply(), ecs.ErrCommandBufferApplied)
	wantEntities(t, world.Entities(), 1, 3)
	if a, b := field(health, 1, "points"), field(health, 3, "points"); a != int32(7) || b != int32(8) || frozen.Len() != 0 {
		t.Errorf("got points %v and %v, and %d frozen", a, b, frozen.Len())
	}
}
