package edit

import (
	"errors"

	"rengine/editor"
	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/plugins/render/effects"
)

type preset[T any] struct {
	name  string
	value T
}

var (
	emitterPresets = []preset[effects.Emitter]{
		{"Dust", effects.Dust(1.5, fmath.Hex(0xcdbb9c))}, {"Sparks", effects.Sparks(1.5)}, {"Debris", effects.Debris(1.5, fmath.Hex(0x7a6c5c))},
		{"Sparkles", effects.Sparkles(1, fmath.Hex(0xffd23f))}, {"Fire", effects.Fire(1.5)}, {"Smoke", effects.Smoke(4, fmath.Hex(0x58545a))},
	}
	decalPresets = []preset[effects.Decal]{{"Telegraph", effects.Telegraph(2, fmath.Hex(0xff3b30))}, {"Burn", effects.Burn(2)}}
)

// offer shows a button for each preset, which gives its value to the entity's component.
func offer[T any](ui editor.UI, s editor.Session, entity engine.Entity, component string, presets []preset[T]) {
	const perRow = 3
	ui.Hint("Start again from")
	for i, p := range presets {
		if i%perRow > 0 {
			ui.SameLine()
		}
		if !ui.Button(p.name) {
			continue
		}
		fields, err := fieldsOf(component, p.value)
		if err == nil {
			err = s.Set(entity, component, fields)
		}
		if err != nil {
			s.App().Log().Error(err.Error())
		}
	}
}

// fieldsOf returns a value in the form that a session takes, by way of a world of its own.
func fieldsOf[T any](component string, value T) (fields map[string]any, err error) {
	world := ecs.NewWorld()
	defer func() { err = errors.Join(err, world.Close()) }()
	entity, err := ecs.Register[T](world).Create(value)
	if err != nil {
		return nil, err
	}
	store, _ := ecs.GetDynamicStore(world, component)
	stored, _ := store.Get(entity)
	return stored.Snapshot()
}
