package ecs_test

import (
	"errors"
	"math"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"rengine/engine/ecs"
	"rengine/engine/fmath"
)

var healthSchema = ecs.Schema{Name: "game.health", Version: 1, Fields: []ecs.Field{
	{Name: "points", Kind: ecs.FieldInt32, Default: 100, Min: new(0.0)},
	{Name: "label", Kind: ecs.FieldString},
}}

func field(store *ecs.DynamicStore, entity ecs.Entity, name string) any {
	component, _ := store.Get(entity)
	return must(component.Get(name))
}

type (
	Handle[T any] struct{ ID ecs.AssetID }
	Item          struct {
		Name  string
		Count uint16 `rengine:"default=1"`
	}
	Everything struct {
		Flag   bool  `rengine:"default=true"`
		Small  int8  `rengine:"default=-3"`
		Count  int   `rengine:"min=0,max=10"`
		State  uint8 `rengine:"enum=Idle|Run,default=Run"`
		Speed  float32
		Scale  fmath.Vec3  `rengine:"default=1 2 3"`
		Tint   fmath.Color `rengine:"default=#ff0000"`
		Target ecs.Entity
		Model  Handle[Item]
		Held   Item
		Slots  [2]Item
		Bag    []Item
		secret uint64
	}
)

func everything(world *ecs.World) (*ecs.Store[Everything], *ecs.DynamicStore) {
	typed := ecs.Register[Everything](world)
	dynamic, _ := ecs.GetDynamicStore(world, "ecs_test.Everything")
	return typed, dynamic
}

var everythingValues = map[string]any{
	"Small": 4.0, "Count": uint8(9), "State": "Idle", "Speed": 0.1, "Scale": []any{4, 5, 6.5}, "Target": ecs.Entity(1),
	"Model": ecs.AssetID(77), "Held": map[string]any{"Name": "axe"}, "Bag": []any{map[string]any{"Name": "gem"}}, "secret": 5,
}

func TestEveryKindOfFieldReachesItsGoField(t *testing.T) {
	world := ecs.NewWorld()
	typed, dynamic := everything(world)
	a, b := world.MustCreateEntity(), world.MustCreateEntity()
	values := must(must(dynamic.Set(a, everythingValues)).Snapshot())
	want := Everything{
		Flag: true, Small: 4, Count: 9, Speed: 0.1, Scale: fmath.V3(4, 5, 6.5), Tint: fmath.Color{R: 1, A: 1}, Target: 1,
		Model: Handle[Item]{77}, Held: Item{"axe", 1}, Slots: [2]Item{{"", 1}, {"", 1}}, Bag: []Item{{"gem", 1}}, secret: 5,
	}
	must(dynamic.Set(b, values))
	for _, entity := range []ecs.Entity{a, b} {
		if got, _ := typed.Read(entity); !reflect.DeepEqual(got, want) {
			t.Errorf("got  %+v\nwant %+v", got, want)
		}
	}
	if fields := dynamic.Schema().Fields; fields[8].Kind != ecs.FieldAsset || fields[8].Asset != "ecs_test.Item" || values["State"] != "Idle" {
		t.Errorf("got the asset field %+v and the state %v", fields[8], values["State"])
	}
}

func TestABadValueNamesItsFieldAndChangesNothing(t *testing.T) {
	world := ecs.NewWorld()
	typed, dynamic := everything(world)
	entity := world.MustCreateEntity()
	component := must(dynamic.Set(entity, everythingValues))
	before, _ := typed.Read(entity)
	for _, bad := range []struct {
		name  string
		value any
		want  string
	}{
		{"Small", 128, "does not fit"}, {"Small", 1.5, "does not fit"}, {"Count", 11, "above the maximum"},
		{"State", "Fly", "not one of Idle, Run"}, {"Speed", math.NaN(), "NaN"}, {"Speed", 1e60, "does not fit"},
		{"Scale", []any{1, 2}, "want vec3"}, {"Target", 3, "want entity"}, {"Flag", nil, "want bool"},
		{"Slots", []any{}, "want 2 elements"}, {"Bag", []any{map[string]any{"Count": -1}}, "Bag[0].Count"},
		{"Held", map[string]any{"Name": "x", "Weight": 1}, "Held.Weight"}, {"Sped", 1, "the fields are: Flag"},
	} {
		for _, err := range []error{component.Set(bad.name, bad.value), second(dynamic.Set(entity, map[string]any{bad.name: bad.value}))} {
			known := errors.Is(err, ecs.ErrInvalidFieldValue) || errors.Is(err, ecs.ErrFieldNotFound)
			if !known || !strings.Contains(err.Error(), bad.want) || !strings.Contains(err.Error(), "Everything."+bad.name) {
				t.Errorf("%s = %v: got %v, want %q", bad.name, bad.value, err, bad.want)
			}
		}
	}
	if after, _ := typed.Read(entity); !reflect.DeepEqual(after, before) {
		t.Errorf("got  %+v\nwant %+v", after, before)
	}
}

func TestInvalidSchemasAreRefused(t *testing.T) {
	loop := &ecs.Field{Name: "loop", Kind: ecs.FieldSlice}
	loop.Elem = loop
	number := &ecs.Field{Kind: ecs.FieldInt64}
	var many []ecs.Field
	for i := range 4097 {
		many = append(many, ecs.Field{Name: strconv.Itoa(i), Kind: ecs.FieldBool})
	}
	wantError(t, second(ecs.RegisterSchema(ecs.NewWorld(), ecs.Schema{Name: "good", Fields: many[1:]})), nil)
	for _, fields := range [][]ecs.Field{
		many, {{Name: "a"}}, {{Kind: ecs.FieldBool}}, {{Name: "a", Kind: ecs.FieldBool}, {Name: "a", Kind: ecs.FieldBool}},
		{{Name: "a", Kind: ecs.FieldBool, Default: 3}}, {{Name: "a", Kind: ecs.FieldEnum}}, {{Name: "a", Kind: ecs.FieldSlice}},
		{{Name: "a", Kind: ecs.FieldArray, Elem: number, Len: 1 << 40}}, {{Name: "a", Kind: ecs.FieldString, Min: new(1.0)}}, {*loop},
	} {
		wantError(t, second(ecs.RegisterSchema(ecs.NewWorld(), ecs.Schema{Name: "bad", Fields: fields})), ecs.ErrInvalidSchema)
	}
	wantError(t, second(ecs.RegisterSchema(ecs.NewWorld(), ecs.Schema{})), ecs.ErrInvalidSchema)
	type Typo struct {
		Speed float32 `rengine:"defualt=3"` //nolint:misspell // the typo is the test
	}
	wantError(t, panicOf(func() { ecs.Register[Typo](ecs.NewWorld()) }), ecs.ErrInvalidSchema)
}

func TestRegisterSchemaIsIdempotent(t *testing.T) {
	world := ecs.NewWorld()
	store := must(ecs.RegisterSchema(world, healthSchema))
	copied := store.Schema()
	if must(ecs.RegisterSchema(world, healthSchema)) != store || must(ecs.RegisterSchema(world, copied)) != store {
		t.Error("got another store for the same schema")
	}
	copied.Fields[0].Default = 5
	wantError(t, second(ecs.RegisterSchema(world, copied)), ecs.ErrSchemaConflict)
	ecs.Register[Position](world)
	if stores := ecs.DynamicStores(world); len(stores) != 2 || stores[1] != store || store.Defaults()["points"] != int32(100) {
		t.Errorf("got %d stores, and the defaults %v", len(stores), store.Defaults())
	}
}

func TestReferencesOutlastMovesButNotReplacement(t *testing.T) {
	world := ecs.NewWorld()
	health, frozen := must(ecs.RegisterSchema(world, healthSchema)), ecs.Register[Frozen](world)
	next := healthSchema
	next.Version++
	for name, invalidate := range map[string]func(ecs.Entity){
		"set":     func(e ecs.Entity) { must(health.Set(e, nil)) },
		"remove":  func(e ecs.Entity) { health.Remove(e) },
		"re-add":  func(e ecs.Entity) { health.Remove(e); must(health.Add(e)) },
		"destroy": func(e ecs.Entity) { world.DestroyEntity(e); must(health.Add(world.MustCreateEntity())) },
		"migrate": func(ecs.Entity) { wantError(t, health.Migrate(next, nil), nil) },
	} {
		entity := world.MustCreateEntity()
		reference := must(health.Add(entity))
		must(frozen.Add(entity))
		must(health.Add(entity))
		wantError(t, reference.Set("points", 5), nil)
		invalidate(entity)
		if err := reference.Set("points", 6); !errors.Is(err, ecs.ErrComponentReference) {
			t.Errorf("after %s: got %v", name, err)
		}
	}
}

func TestMigrateIsTransactional(t *testing.T) {
	world := ecs.NewWorld()
	health := must(ecs.RegisterSchema(world, healthSchema))
	entities := must(world.CreateBatch(3, health))
	next := ecs.Schema{Name: healthSchema.Name, Version: 2, Fields: []ecs.Field{{Name: "share", Kind: ecs.FieldFloat64}}}
	failOn := entities[2]
	convert := func(entity ecs.Entity, previous map[string]any) (map[string]any, error) {
		if entity == failOn {
			return map[string]any{"share": "all"}, nil
		}
		return map[string]any{"share": float64(previous["points"].(int32)) / 200}, nil
	}
	wantError(t, health.Migrate(healthSchema, convert), ecs.ErrSchemaVersion)
	wantError(t, health.Migrate(ecs.Schema{Name: "other", Version: 2}, convert), ecs.ErrInvalidSchema)
	wantError(t, health.Migrate(next, convert), ecs.ErrInvalidFieldValue)
	if got := field(health, entities[0], "points"); got != int32(100) || health.Schema().Version != 1 {
		t.Fatalf("a failed migration left %v at version %d", got, health.Schema().Version)
	}
	failOn = 0
	wantError(t, health.Migrate(next, convert), nil)
	if got := field(health, entities[2], "share"); got != 0.5 {
		t.Errorf("got %v, want 0.5", got)
	}
}

func TestRuntimeColumnsAreCheckedViews(t *testing.T) {
	type health struct {
		points int32
		label  string
	}
	world := ecs.NewWorld()
	store, positions := must(ecs.RegisterSchema(world, healthSchema)), ecs.Register[Position](world)
	entities := must(world.CreateBatch(2, store, positions))
	must(world.CreateBatch(2, store))
	for table := range must(world.Subscribe(ecs.All(store, positions))).Tables() {
		must(ecs.Column[health](table, store))[1] = health{3, "weak"}
		wantError(t, second(ecs.Column[Position](table, store)), ecs.ErrSchemaConflict)
	}
	if got := field(store, entities[1], "label"); got != "weak" {
		t.Errorf("got %q", got)
	}
}

func TestPackedValuesCrossSchemaVersions(t *testing.T) {
	source := ecs.NewWorld()
	_, dynamic := everything(source)
	entity := source.MustCreateEntity()
	must(dynamic.Set(entity, everythingValues))
	data := must(dynamic.AppendPacked(must(dynamic.Schema().AppendBinary(nil)), entity))

	type Later struct {
		Total  float64 `rengine:"was=Count"`
		Target ecs.Entity
		Bag    [1]Item
		Fresh  int32 `rengine:"default=8"`
	}
	world := ecs.NewWorld()
	later := ecs.Register[Later](world)
	store, _ := ecs.GetDynamicStore(world, "ecs_test.Later")
	stored, data, err := ecs.ReadSchema(data)
	entities := must(world.CreateBatch(1))
	rest := must(must(store.Unpacker(stored)).Unpack(data, entities, func(e ecs.Entity) ecs.Entity { return e + 10 }))
	if got, _ := later.Read(entities[0]); got != (Later{9, 11, [1]Item{{"gem", 1}}, 8}) || len(rest) > 0 || err != nil {
		t.Errorf("got %+v with %d bytes left, and %v", got, len(rest), err)
	}
}

func FuzzUnpack(f *testing.F) {
	world := ecs.NewWorld()
	_, dynamic := everything(world)
	entities := must(world.CreateBatch(1, dynamic))
	must(dynamic.Set(entities[0], everythingValues))
	f.Add(must(dynamic.AppendPacked(must(dynamic.Schema().AppendBinary(nil)), entities[0])))
	f.Fuzz(func(t *testing.T, data []byte) {
		stored, data, err := ecs.ReadSchema(data)
		if err != nil {
			return
		}
		if unpacker, err := dynamic.Unpacker(stored); err == nil {
			if rest, err := unpacker.Unpack(data, entities, nil); err == nil && len(rest) > len(data) {
				t.Error("more is left than there was")
			}
		}
	})
}

func TestARuntimeStoreIsFoundByNameAndListsItsEntitiesInOrder(t *testing.T) {
	world := ecs.NewWorld()
	health := must(ecs.RegisterSchema(world, healthSchema))
	if found, _ := ecs.GetDynamicStore(world, healthSchema.Name); found != health {
		t.Error("the store is not found by its name")
	}
	if _, found := ecs.GetDynamicStore(world, "game.other"); found {
		t.Error("a store that was never registered is found")
	}
	e := must(world.CreateBatch(3))
	first := must(health.Set(e[2], map[string]any{"points": 5}))
	must(health.Add(e[0]))
	wantEntities(t, health.Entities(), e[0], e[2])
	must(first.Snapshot())["points"] = int32(6)
	if again := must(health.Add(e[2])); must(again.Get("points")) != int32(5) || must(first.Get("points")) != int32(5) {
		t.Error("Add, or a change to a snapshot, changed the component")
	}
	if _, found := health.Get(e[1]); found {
		t.Error("an entity has a component that it was not given")
	}
	health.Remove(e[2])
	wantError(t, second(first.Get("points")), ecs.ErrComponentNotFound)
}
