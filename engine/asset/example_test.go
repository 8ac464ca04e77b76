package asset_test

import (
	"fmt"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
)

func ExampleNamed() {
	gem := asset.Named[asset.Model]("assets/gem.glb")
	fmt.Println(gem == asset.Named[asset.Model](`Assets\Gem.GLB`))
	// Output: true
}

func ExampleSet() {
	ramp := asset.Named[asset.Mesh]("generated/ramp")
	app := engine.New(engine.Config{})
	defer app.Close()
	app.AddPlugin(func(app *engine.App) {
		app.Fail(asset.Set(asset.From(app), ramp, &asset.Mesh{
			Positions: []fmath.Vec3{{}, {X: 4}, {Y: 3, Z: -4}},
		}))
	})

	mesh, _ := asset.Get(asset.From(app), ramp)
	fmt.Printf("%.1f %.1f\n", mesh.Normals[0].Y, mesh.Normals[0].Z)
	// Output: 0.8 0.6
}

type NextLevel struct {
	Ground asset.Pending[asset.Mesh]
}

func ExampleRequest() {
	app := engine.New(engine.Config{})
	defer app.Close()
	app.AddPlugin(func(app *engine.App) {
		assets := asset.From(app)
		engine.Resource(app, NextLevel{})
		app.AddSystem(engine.FixedUpdate, engine.Run(func(t *engine.Tick, next *NextLevel) error {
			if t.Number == 1 {
				next.Ground = asset.Request(assets, asset.Named[asset.Mesh]("builtin/plane"), t.Number+30)
			}
			ground, err := next.Ground.Get(assets, t.Number)
			if ground != nil {
				fmt.Println("tick", t.Number, "has", len(ground.Positions), "vertices")
			}
			return err
		}))
	})
	err := app.Start()
	for err == nil && app.Tick() < 31 {
		err = app.Step()
	}
	// Output: tick 31 has 4 vertices
}
