package render_test

import (
	"fmt"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/render"
)

// A small scene. The same components can be written in a scene file.
func Example() {
	app := engine.New(engine.Config{})
	defer app.Close()
	app.AddPlugin(render.Plugin)
	app.AddSystem(engine.Startup, engine.Run(func(_ *engine.Tick, commands *engine.Commands) {
		eye := engine.At(fmath.V3(0, 3, 8))
		eye.LookAt(fmath.Vec3{})
		commands.Spawn(eye, render.Camera{}, render.Environment{Clouds: 0.4, FogDistance: 150})
		commands.Spawn(render.Shape{Kind: render.PlaneShape, Size: fmath.V3(300, 1, 300), Color: fmath.Hex(0x7fae5a)})
		commands.Spawn(engine.At(fmath.V3(0, 1, 0)), render.Model{Asset: asset.Named[asset.Model]("assets/gem.glb"), Glow: 2})
		commands.Spawn(render.Text{Value: "Gems: 0", Anchor: render.TopRight})
	}))
	fmt.Println(app.Start(), app.Draw(), asset.From(app).Problems())
	// Output: <nil> <nil> []
}

func ExampleCamera_Ray() {
	placement := engine.At(fmath.V3(0, 2, 0)).Matrix()
	origin, direction := render.Camera{FieldOfView: 90}.Ray(placement, fmath.V2(0.5, 1), 16.0/9)
	ground := origin.Add(direction.Scale(-origin.Y / direction.Y))
	fmt.Printf("the bottom of the picture shows the ground %.1f m ahead\n", -ground.Z)
	// Output: the bottom of the picture shows the ground 2.0 m ahead
}
