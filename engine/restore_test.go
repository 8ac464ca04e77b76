package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/internal/testenv"
	"rengine/internal/wire"
)

// wantSameFuture restores a snapshot of live into a new app, and steps both.
func wantSameFuture(t *testing.T, live, restored *engine.App) {
	t.Helper()
	check(t, restored.Restore(live.Snapshot()))
	want(t, "hash at once", restored.Hash(), live.Hash())
	want(t, "later hashes", fmt.Sprint(hashes(t, restored, 3)), fmt.Sprint(hashes(t, live, 3)))
}

func TestAButtonHeldAcrossARestoreIsNotPressedAgain(t *testing.T) {
	game := func(app *engine.App) {
		app.BindButton("jump", engine.KeySpace)
		app.Keys().Set(engine.KeySpace, true)
		app.AddSystem(engine.FixedUpdate, engine.Run(func(t tick, score *Score) {
			if t.Pressed("jump") {
				score.Points++
			}
		}))
	}
	live := started(t, engine.Config{}, game)
	step(t, live, 2)
	wantSameFuture(t, live, started(t, engine.Config{}, game))
}

func TestAnEmptySliceStaysOneThroughAConversion(t *testing.T) {
	type Padded struct {
		_     int64 // so that its memory is not its schema's
		Items []int32
	}
	game := func(app *engine.App) { engine.Component[Padded](app) }
	live := started(t, engine.Config{}, game)
	set(live, 0, Padded{Items: []int32{}})
	step(t, live, 1)
	wantSameFuture(t, live, started(t, engine.Config{}, game))
}

func TestSlicesOfTheWorldsOwnMemoryReplayExactly(t *testing.T) {
	type Ring struct {
		Store [2]int32
		Used  []int32
	}
	type Kept struct {
		Entities []engine.Entity
		Hits     []Hit
	}
	for name, keep := range map[string]engine.System{
		"an array": engine.Each1(func(_ tick, ring *Ring) { ring.Used = ring.Store[:] }),
		"events":   engine.Run(func(_ tick, hits engine.Events[Hit], kept *Kept) { kept.Hits = hits.All() }),
		"a column": engine.Run(func(_ tick, columns engine.Columns[struct{ E []engine.Entity }], kept *Kept) {
			for table := range columns.All() {
				kept.Entities = table.E
			}
		}),
	} {
		game := func(app *engine.App) {
			engine.Component[Ring](app)
			engine.Resource(app, Kept{})
			app.AddSystem(engine.FixedUpdate,
				engine.Each3(func(t tick, ring *Ring, hits engine.Sender[Hit], commands *engine.Commands) {
					ring.Store[0]++
					hits.Send(Hit{Damage: ring.Store[0]})
					if t.Number == 2 {
						commands.Destroy(1)
					}
				}),
				keep.If(engine.When(func(t tick) bool { return t.Number == 1 })))
		}
		t.Run(name, func(t *testing.T) {
			live := started(t, engine.Config{}, game)
			must(live.World().CreateBatch(2, store[Ring](live)))
			step(t, live, 1)
			wantSameFuture(t, live, started(t, engine.Config{}, game))
		})
	}
}

// handMade returns a snapshot with no entities, whose types, tables and singletons are body.
func handMade(body []byte) []byte {
	head := slices.Concat([]byte("RSNP\x01\x00\x00\x00"), make([]byte, 8+16+4+4), []byte{1, 0, 0, 0, 0, 0, 0, 0})
	return seal(slices.Concat(head, body, make([]byte, 4+8)))
}

func TestASmallSnapshotCannotAskForMuch(t *testing.T) {
	app := started(t, engine.Config{})
	check(t, app.Restore(handMade(make([]byte, 12))))
	array := func(role byte, name string, length int, kind ecs.FieldKind) []byte {
		field := ecs.Field{Name: "A", Kind: ecs.FieldArray, Len: length, Elem: &ecs.Field{Kind: kind}}
		return must(ecs.Schema{Name: name, Fields: []ecs.Field{field}}.AppendBinary([]byte{role, 0}))
	}
	large := wire.AppendCount(nil, 8)
	for i := range 8 {
		large = append(large, array(0, fmt.Sprint("large", i), 1<<21, ecs.FieldInt64)...)
	}
	one, none := wire.AppendCount(nil, 1), wire.AppendCount(nil, 0)
	for cause, body := range map[string][]byte{
		`ends too soon for a value of "large0"`: slices.Concat(large, none, none),
		"a table is empty":                      slices.Concat(none, one, []byte{0}, none, none, none),
		"ends too soon":                         slices.Concat(one, array(2, "nothing", 0, ecs.FieldString), none, one, none, wire.AppendCount(nil, 1<<30), none),
	} {
		if allocated := testenv.Allocated(func() { wantError(t, app.Restore(handMade(body)), cause) }); allocated > 1<<20 {
			t.Errorf("%s: %d bytes made it allocate %d", cause, len(body), allocated)
		}
	}
}

// tagged returns a snapshot of types that hold no data. Each table has so many rows, of the types that columns lists for it.
func tagged(types []ecs.Schema, tables, rows int, columns func(table int) []int) []byte {
	b := slices.Concat([]byte("RSNP\x01\x00\x00\x00"), make([]byte, 8+16+4+4))
	b = wire.AppendCount(wire.AppendCount(wire.AppendCount(b, tables*rows+1), 0), len(types))
	for _, s := range types {
		b = must(s.AppendBinary(append(b, 0, 0)))
	}
	b = wire.AppendCount(b, tables)
	for table := range tables {
		held := columns(table)
		b = wire.AppendCount(append(b, 0), len(held))
		for _, index := range held {
			b = wire.AppendCount(b, index)
		}
		b = wire.AppendCount(b, rows)
		for row := range rows {
			b = wire.AppendUint64(b, uint64(1+table*rows+row))
		}
		b = append(b, make([]byte, 4*len(held))...)
	}
	return seal(append(b, make([]byte, 4+4+8)...))
}

func TestASnapshotCostsNoMoreThanItsSizeAllows(t *testing.T) {
	tags := func(count, nameLength, fields int) (types []ecs.Schema) {
		for i := range count {
			s := ecs.Schema{Name: fmt.Sprintf("%0*d", nameLength, i)}
			for j := range fields {
				s.Fields = append(s.Fields, ecs.Field{Name: fmt.Sprint("F", j), Kind: ecs.FieldStruct})
			}
			types = append(types, s)
		}
		return types
	}
	var all []int
	for i := range 4096 {
		all = append(all, i)
	}
	first := func(count int) func(int) []int { return func(int) []int { return all[:count] } }
	pairs := func(types int) func(int) []int {
		return func(table int) []int { return []int{table % 256, types - 1 - table/256} }
	}
	longName, longField := tags(512, 5, 0), tags(1, 5, 1)
	longName[511].Name += strings.Repeat("x", 1<<20)
	longField[0].Name, longField[0].Fields[0].Name = "engine_test.Velocity", strings.Repeat("x", 1<<20)
	for _, test := range []struct {
		name, cause string
		data        []byte
	}{
		{"the most types", "", tagged(tags(1<<14, 5, 0), 256, 1, pairs(1<<14))},
		{"the most tables", "", tagged(tags(512, 5, 0), 1<<16, 1, pairs(512))},
		{"too many types", "16385 types are over the limit", tagged(tags(1<<14+1, 5, 0), 1, 1, first(1))},
		{"too many tables", "65537 tables are over the limit", tagged(tags(999, 5, 0), 1<<16+1, 1, pairs(999))},
		{"the most of both", "the tables need more than", tagged(tags(1<<14, 5, 0), 1<<16, 1, pairs(1<<14))},
		{"a long name in many tables", "the tables need more than", tagged(longName, 256, 1, pairs(512))},
		{"many tags on many entities", "the tables need more than", tagged(tags(4096, 5, 0), 1, 1<<16, first(4096))},
		{"many fields", "the types need more than", tagged(tags(512, 5, 128), 1, 1, first(1))},
		{"many hollow fields", "hold no data need more than", tagged(tags(1, 5, 4000), 1, 1<<16, first(1))},
		{"a long name in many leftovers", "no field takes need more than", tagged(longField, 1, 4096, first(1))},
	} {
		app := started(t, engine.Config{})
		var err error
		allocated := testenv.Allocated(func() { err = app.Restore(test.data) })
		if test.cause == "" {
			check(t, err)
		} else {
			wantError(t, err, test.cause)
		}
		if t.Logf("%s: %d KiB allocate %d MiB", test.name, len(test.data)>>10, allocated>>20); allocated > 128<<20+256*len(test.data) {
			t.Errorf("%s: that is too much", test.name)
		}
	}
}

func TestAnEarlierLoadCostsALaterSaveNothing(t *testing.T) {
	young := started(t, engine.Config{}, func(app *engine.App) {
		type Pet struct{ Age int8 }
		engine.Component[Pet](app)
		app.OnStart(func() error { set(app, 0, Pet{1}); return nil })
	})
	named := started(t, engine.Config{}, func(app *engine.App) {
		type Pet struct{ Name string }
		engine.Component[Pet](app)
		app.OnStart(func() error { set(app, 0, Pet{"Rex"}); return nil })
	})
	petless := started(t, engine.Config{})
	wantSameFuture(t, young, petless)
	wantSameFuture(t, named, petless)
	wantSameFuture(t, young, petless)
}
