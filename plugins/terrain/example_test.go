package terrain_test

import (
	"fmt"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/terrain"
)

// A pillar loses its foot, falls, and becomes Scar.
func Example() {
	build := func(_ *engine.Tick, commands *engine.Commands) {
		commands.Spawn(terrain.Terrain{
			Size: fmath.V3(24, 16, 24), Ground: terrain.Ground{Height: 2},
			Edits: []terrain.Command{terrain.Fill(terrain.Box(fmath.V3(0, 4, 0), fmath.V3(2, 4, 2)), terrain.Rock)},
		})
	}
	dig := func(t *engine.Tick, ground engine.Sender[terrain.Command], answers engine.Events[terrain.Applied]) {
		if t.Number == 1 {
			ground.Send(terrain.Carve(terrain.Box(fmath.V3(0, 2.5, 0), fmath.V3(3, 1, 3))))
		}
		for _, applied := range answers.All() {
			fmt.Println("dug", applied.Mass, "kg")
		}
	}

	app := engine.New(engine.Config{})
	defer app.Close()
	app.AddPlugin(terrain.Plugin)
	app.AddSystem(engine.Startup, engine.Run(build))
	app.AddSystem(engine.FixedUpdate, engine.Run(dig))
	err := app.Start()
	for err == nil && app.Tick() < 5*engine.TickRate {
		err = app.Step()
	}

	volume, _ := engine.GetResource[terrain.Volume](app)
	hit, _ := volume.Raycast(fmath.V3(0, 15, 0), fmath.V3(0, -1, 0), 20)
	fmt.Println("Scar:", hit.Voxel.Scar, "loose:", volume.Ledger().Loose, err)
	// Output:
	// dug 10016 kg
	// Scar: true loose: 0 <nil>
}
