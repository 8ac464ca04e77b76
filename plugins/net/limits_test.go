package net_test

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"rengine/engine"
	"rengine/plugins/net"
)

func TestWhatIsTooLargeToTravelIsLoggedAndPlayGoesOn(t *testing.T) {
	type Speech struct {
		Text string `net:"all"`
	}
	speak := func(app *engine.App) {
		engine.Event[Speech](app)
		app.AddSystem(engine.FixedUpdate, engine.Run(func(t *engine.Tick, speeches engine.Sender[Speech]) {
			for _, order := range engine.Inputs[Order](t) {
				speeches.Send(Speech{strings.Repeat("x", int(order.Number))})
			}
		}))
	}
	p := newParty(t, setup{plugins: []engine.Plugin{game, floor, speak}})
	ann := p.join("Ann")
	p.server.spawn(Unit{Mark: 1, Items: make([]int32, 1<<15)}, v3(0, 0, 0))
	p.server.spawn(Unit{Mark: 2, Items: make([]int32, 1<<15-99)}, v3(0, 0, 0))
	hero := ann.hero(1)
	ann.must(errors.Join(
		ann.Submit(1, Order{Number: 1, Unit: hero, Text: strings.Repeat("x", 16<<10)}),
		ann.Submit(1, Order{Number: 256 << 10, Unit: hero, Text: strings.Repeat("x", 8000)})))
	p.until("what is within the limits arrives", func() bool { return ann.unit(2) != 0 && len(resource[Match](p.server).Log) > 0 })
	p.step(5)
	ann.wantLog("an input is dropped")
	p.server.wantLog("the limit is 262144")
	p.server.wantLog("over the limit of 32768")
	if orders := resource[Match](p.server).Log; !slices.Equal(orders, []int32{256 << 10}) || ann.unit(1) != 0 || !ann.playing() {
		t.Errorf("the server got the orders %v, and the client is %v", orders, ann.session().State)
	}
}

func TestAGameWithTooManyActionsDoesNotStart(t *testing.T) {
	app := engine.New(engine.Config{})
	defer app.Close()
	app.Require(net.Plugin)
	for i := range 1025 {
		app.BindButton("action"+strconv.Itoa(i), engine.KeyA)
	}
	if err := app.Start(); err == nil || !strings.Contains(err.Error(), "the limit is 1024") {
		t.Errorf("got %v", err)
	}
}
