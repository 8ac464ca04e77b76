package ui_test

import (
	"path/filepath"
	"testing"

	"rengine/engine"
	"rengine/engine/replay"
	"rengine/plugins/ui"
)

func trade(app *engine.App) {
	engine.Resource(app, Purse{Gold: 50})
	engine.InputType[Buy](app)
	app.BindButton("dig", engine.MouseLeft)
	app.AddSystem(engine.FixedUpdate, engine.Run(func(t *engine.Tick, purse *Purse) {
		for _, buy := range engine.Inputs[Buy](t) {
			purse.Gold -= buy.Price
		}
		if t.Pressed("dig") {
			purse.Gold++
		}
	}))
}

func TestAReplayOfClicksHoldsWithNoInterface(t *testing.T) {
	g := start(t, func(u *ui.UI) { u.Group("ground").At(ui.Center).Label("ground") }, trade, func(app *engine.App) {
		app.AddSystem(engine.Update, engine.Run(func(f *engine.Frame, u *ui.UI) {
			if u.Panel("shop").Button("buy").Clicked() {
				f.Submit(Buy{Price: 20})
			}
		}))
	})
	file := filepath.Join(t.TempDir(), "shopping.rreplay")
	recorder, err := replay.Record(g.app, file, replay.Options{})
	check(t, err)
	for _, text := range []string{"buy", "ground", "buy"} {
		g.click(text)
	}
	check(t, recorder.Close())

	bare := game{t, engine.New(engine.Config{})}
	defer bare.app.Close()
	bare.app.AddPlugin(trade)
	check(t, bare.app.Start())
	recording, err := replay.Open(file)
	check(t, err)
	report, err := replay.Verify(bare.app, recording, replay.Identity{})
	if check(t, err); report.Divergence != nil || bare.app.Hash() != g.app.Hash() || resource[Purse](bare).Gold != 11 {
		t.Errorf("%v, with %d gold", report, resource[Purse](bare).Gold)
	}
}
