package engine

import (
	"errors"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strings"
	"sync"

	"rengine/engine/ecs"
	"rengine/internal/gotype"
	"rengine/internal/schema"
	"rengine/internal/storage"
	"rengine/internal/wire"
)

const (
	// MaxInputSize is the most bytes that one submitted value packs to.
	MaxInputSize = 1 << 20
	// maxWaitingInput bounds the values that wait for a tick, as they do while a game is paused.
	maxWaitingInput = 1 << 12
)

// InputType registers T as something that a player tells the simulation: an order, a purchase, a line of chat.
// Presentation calls Frame.Submit, and the next tick finds the value in Inputs. Replays hold it, as they hold actions.
//
// T is plain data. A value is refused if a number in it is not finite or breaks a min or max tag, or an enum has no name.
func InputType[T any](app *App) { app.DeclareInput(gotype.For[T]()) }

// Inputs yields the values of type T that reach this tick, with the player who gave each, in the order they were given.
// Every system sees the same ones, and no other tick does. Slices in them are only to be read.
func Inputs[T any](t *Tick) iter.Seq2[Player, T] {
	values := t.InputsOf(gotype.For[T]())
	return func(yield func(Player, T) bool) {
		for i := range values {
			if !yield(Player(values[i].Player), *gotype.Pointer[T](values[i].At)) {
				return
			}
		}
	}
}

// InputValue is a submitted value as replays and networks carry it.
type InputValue struct {
	Player Player
	// Type is the name of its schema, such as "game.Order".
	Type string
	// Packed is its fields in the form of ecs.Packed.
	Packed []byte
}

// Values returns the submitted values in order. They are only to be read.
func (in *Input) Values() []InputValue { return in.values }

// Add appends a value, and keeps its bytes. One that App.CheckInput would refuse is logged, and reaches no system.
func (in *Input) Add(value InputValue) { in.values = append(in.values, value) }

type inputType struct {
	owner  storage.Owner
	goType *gotype.Type
	layout *schema.Layout
	values []gotype.Submitted // those of the running tick
}

// submissions are the values that wait for the next tick.
type submissions struct {
	mutex  sync.Mutex
	values []InputValue
}

func (s *submissions) add(value InputValue, replace bool) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if replace {
		s.values = slices.DeleteFunc(s.values, func(v InputValue) bool { return v.Type == value.Type && v.Player == value.Player })
	}
	if len(s.values) >= maxWaitingInput {
		return fmt.Errorf("%s: %d values already wait for the next tick", value.Type, maxWaitingInput)
	}
	s.values = append(s.values, value)
	return nil
}

func (s *submissions) take() (values []InputValue) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	values, s.values = s.values, nil
	return values
}

// DeclareInput is the part of InputType that is not generic. Games call that.
func (a *App) DeclareInput(t *gotype.Type) {
	if known := a.input.typeNamed(t.Name); known != nil || t.Path == "" {
		if known == nil || known.goType != t {
			a.Fail(fmt.Errorf("the input %s has no name of its own to be recorded under; declare a type for it", t.Name))
		}
		return
	}
	layout, err := schema.FromType(t, true)
	if a.Fail(err); err == nil {
		a.input.types = append(slices.Clip(a.input.types), &inputType{owner: a.plugins.owner(), goType: t, layout: layout})
	}
}

// InputsOf is the part of Inputs that is not generic. Games call that.
func (t *Tick) InputsOf(goType *gotype.Type) []gotype.Submitted {
	for _, known := range t.app.input.types {
		if known.goType == goType {
			return known.values
		}
	}
	panic(storage.Misuse("reads the input " + goType.Name + ", which is not registered; call engine.InputType[" + goType.Name + "](app)"))
}

// InputSchemas describes the types that InputType registered, by name.
func (a *App) InputSchemas() []ecs.Schema {
	var schemas []ecs.Schema
	for _, t := range a.input.types {
		schemas = append(schemas, schema.Clone(t.layout.Schema))
	}
	slices.SortFunc(schemas, func(x, y ecs.Schema) int { return strings.Compare(x.Name, y.Name) })
	return schemas
}

func (s *inputState) typeNamed(name string) *inputType {
	for _, t := range s.types {
		if t.goType.Name == name {
			return t
		}
	}
	return nil
}

// Submit hands a copy of value to the next tick, as the input of the player at this machine. It waits while
// the game is paused. The system fails if InputType did not register the type; a value that is refused is logged.
func (f *Frame) Submit(value any) { f.submit(value, false) }

// SubmitLatest is Submit for a value that each frame gives anew, such as where the cursor points: it replaces any of its type that still waits.
func (f *Frame) SubmitLatest(value any) { f.submit(value, true) }

func (f *Frame) submit(value any, replace bool) {
	err := f.app.submit(FirstPlayer, value, replace)
	if misuse, ok := errors.AsType[storage.Misuse](err); ok {
		panic(misuse)
	} else if err != nil {
		f.app.Log().Warn("an input is dropped: " + err.Error())
	}
}

// Submit is Frame.Submit from outside the systems and for any player, as a test, an editor or a host does it.
func (a *App) Submit(player Player, value any) error {
	if a.input.simulating {
		panic(storage.Misuse("calls App.Submit, but input comes from outside the simulation; send an event"))
	}
	return a.submit(player, value, false)
}

func (a *App) submit(player Player, value any, replace bool) error {
	goType, given := gotype.Of(value)
	if goType == nil {
		return storage.Misuse("submits nil as an input")
	}
	t := a.input.typeNamed(goType.Name)
	if t == nil || t.goType != goType {
		return storage.Misuse("submits " + goType.Name + ", which is not registered; call engine.InputType[" + goType.Name + "](app), and pass it by value")
	}
	copied := reflect.New(given.Type())
	copied.Elem().Set(given)
	packed := InputValue{player, goType.Name, t.layout.Pack(nil, copied.UnsafePointer(), 1)}
	if err := a.CheckInput(packed); err != nil {
		return err
	}
	return a.input.waiting.add(packed, replace)
}

// CheckInput says why a value from elsewhere is not one of a registered type, within its bounds.
func (a *App) CheckInput(value InputValue) error {
	_, _, err := a.input.unpack(value)
	return err
}

func (s *inputState) unpack(value InputValue) (*inputType, gotype.Address, error) {
	t := s.typeNamed(value.Type)
	if t == nil {
		return nil, gotype.Address{}, fmt.Errorf("%.80q is not a registered input", value.Type)
	}
	if len(value.Packed) > MaxInputSize {
		return nil, gotype.Address{}, fmt.Errorf("%s has %d bytes; the limit is %d", value.Type, len(value.Packed), MaxInputSize)
	}
	at, reader := t.layout.Allocate(1), wire.Reader{Data: value.Packed}
	if t.layout.Unpack(&reader, at, 1); reader.Err != nil || len(reader.Data) > 0 {
		return nil, gotype.Address{}, fmt.Errorf("%s does not have the fields that this code gives it", value.Type)
	}
	return t, gotype.At(at), t.layout.Check(at)
}

// unpackValues makes an input's values the ones that Inputs yields.
func (a *App) unpackValues(input *Input) {
	for _, t := range a.input.types {
		t.values = nil
	}
	for _, value := range input.values {
		if t, at, err := a.input.unpack(value); err != nil {
			a.Log().Warn("an input is dropped: " + err.Error())
		} else {
			t.values = append(t.values, gotype.Submitted{Player: uint16(value.Player), At: at})
		}
	}
}

// Controls is one player's actions in a tick.
type Controls struct {
	context *systemContext
	player  Player
}

// Player returns a player's actions. Those of one who is absent are at rest. The tick's own Held, Pressed, Released and Axis are FirstPlayer's.
func (t *Tick) Player(player Player) Controls { return Controls{&t.systemContext, player} }

// Held reports whether an action is active.
func (c Controls) Held(action string) bool { return c.context.actionOf(c.player, action).value != 0 }

// Pressed reports whether an action became active since the last tick.
func (c Controls) Pressed(action string) bool { return c.context.actionOf(c.player, action).pressed }

// Released reports whether an action ceased to be active.
func (c Controls) Released(action string) bool { return c.context.actionOf(c.player, action).released }

// Axis returns an action's value, from -1 to 1.
func (c Controls) Axis(action string) float32 { return c.context.actionOf(c.player, action).value }
