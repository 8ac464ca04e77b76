package engine_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"rengine/engine"
)

type order struct {
	Count int8  `rengine:"min=0,max=9"`
	Kind  uint8 `rengine:"enum=Walk|Cast"`
	Reach float32
	Note  string
}

type orderLog struct{ Lines []string }

func orderGame(t *testing.T) (*engine.App, *orderLog) {
	app := engine.New(engine.Config{Checked: true})
	t.Cleanup(func() { app.Close() })
	engine.InputType[order](app)
	engine.Resource(app, orderLog{})
	app.BindButton("jump")
	app.AddSystem(engine.FixedUpdate, engine.Run(func(t *engine.Tick, log *orderLog) {
		for player, o := range engine.Inputs[order](t) {
			log.Lines = append(log.Lines, fmt.Sprint(t.Number, player, o.Count))
		}
		if t.Player(3).Pressed("jump") {
			log.Lines = append(log.Lines, fmt.Sprint(t.Number, " jump ", t.Pressed("jump")))
		}
	}).Predicted())
	app.AddSystem(engine.Update, engine.Run(func(f *engine.Frame) {
		if f.Tick == 0 {
			f.SubmitLatest(order{Count: 1})
		}
	}))
	if err := app.Start(); err != nil {
		t.Fatal(err)
	}
	log, _ := engine.GetResource[orderLog](app)
	return app, log
}

func TestSubmittedValuesReachOneTickAndRepeatFromTheRecordedInput(t *testing.T) {
	app, log := orderGame(t)
	app.AmendInput(func(tick uint64, input *engine.Input) error {
		input.SetFor(3, "jump", float32(tick/2))
		return nil
	})
	var inputs [][]byte
	app.AfterTick(func() error {
		data, err := app.LastInput().AppendBinary(nil)
		inputs = append(inputs, data)
		return err
	})
	for _, err := range []error{app.Draw(), app.Draw(), app.Submit(2, order{Count: 7}), app.Step(), app.Step(), app.Step()} {
		if err != nil {
			t.Fatal(err)
		}
	}
	want := []string{"1 1 1", "1 2 7", "2 jump false"}
	if !slices.Equal(log.Lines, want) {
		t.Fatalf("got %q, want %q", log.Lines, want)
	}

	again, _ := orderGame(t)
	again.SetInputSource(func(tick uint64, input *engine.Input) error { return input.UnmarshalBinary(inputs[tick-1]) })
	again.AmendInput(func(uint64, *engine.Input) error { return fmt.Errorf("a recording is amended") })
	for _, err := range []error{again.Submit(5, order{}), again.Step(), again.Step(), again.Step()} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if again.Hash() != app.Hash() {
		t.Error("the recorded input gives another world")
	}
}

func TestBadValuesAreRefusedWithTheFieldAndTheCause(t *testing.T) {
	app, _ := orderGame(t)
	for want, value := range map[string]any{
		"order.Count: ecs: invalid component field value: 10 is above": order{Count: 10},
		"2 is none of its names": order{Kind: 2},
		"order.Reach":            order{Reach: float32(math.Inf(1))},
		"not UTF-8":              order{Note: "\xff"},
		"the limit is":           order{Note: strings.Repeat("x", engine.MaxInputSize)},
		"not registered":         &order{},
	} {
		if err := app.Submit(1, value); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for range 4096 {
		check(t, app.Submit(1, order{Count: 1}))
	}
	wantError(t, app.Submit(1, order{Count: 1}), "4096 values already wait")
}

func TestAReplicaRunsPredictedSystemsOnlyWhenAsked(t *testing.T) {
	app, log := orderGame(t)
	app.SetReplica(true)
	app.AmendInput(func(_ uint64, input *engine.Input) error {
		return app.Predict(40, input, app.World().MustCreateEntity())
	})
	for _, err := range []error{app.Submit(1, order{Count: 4}), app.Step()} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if want := []string{"40 1 4"}; !slices.Equal(log.Lines, want) {
		t.Errorf("got %q, want %q", log.Lines, want)
	}
}

func FuzzInputWithValues(f *testing.F) {
	var seed engine.Input
	seed.SetFor(2, "jump", 1)
	seed.Add(engine.InputValue{Player: 3, Type: "game.Order", Packed: []byte{1, 2}})
	data, _ := seed.AppendBinary(nil)
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second engine.Input
		if first.UnmarshalBinary(data) != nil {
			return
		}
		once, _ := first.AppendBinary(nil)
		err := second.UnmarshalBinary(once)
		if twice, _ := second.AppendBinary(nil); err != nil || !slices.Equal(once, twice) {
			t.Errorf("%x became %x (%v)", once, twice, err)
		}
	})
}
