package ui_test

import (
	"fmt"

	"rengine/engine"
	"rengine/plugins/ui"
)

type (
	Purse struct{ Gold int }
	Buy   struct{ Price int }
)

// A button reaches the simulation as input, so a replay holds the purchase.
func Example() {
	app := engine.New(engine.Config{})
	defer app.Close()
	app.AddPlugin(ui.Plugin)
	engine.Resource(app, Purse{Gold: 50})
	engine.InputType[Buy](app)
	app.AddSystem(engine.Update, engine.Run(func(f *engine.Frame, u *ui.UI, purse Purse) {
		shop := u.Menu("shop")
		shop.Title(fmt.Sprint(purse.Gold, " gold"))
		if shop.Button("Buy a rope").Disabled(purse.Gold < 20).Clicked() {
			f.Submit(Buy{Price: 20})
		}
	}))
	app.AddSystem(engine.FixedUpdate, engine.Run(func(t *engine.Tick, purse *Purse) {
		for _, buy := range engine.Inputs[Buy](t) {
			purse.Gold -= buy.Price
		}
	}))
	if err := app.Start(); err != nil {
		panic(err)
	}
	for frame := range 3 {
		app.Keys().Set(engine.KeyEnter, frame == 1)
		if err := app.Advance(engine.TickDuration); err != nil {
			panic(err)
		}
	}
	u, _ := engine.GetResource[ui.UI](app)
	fmt.Println(u.Texts()[0].Text)
	// Output: 30 gold
}
