package engine_test

import (
	"fmt"

	"rengine/engine"
)

func ExampleLink() {
	type Index struct{ Lookup engine.Link }
	names := map[string]int{"gate": 7} // it never changes, so it needs no State

	app := engine.New(engine.Config{})
	defer app.Close()
	engine.Resource(app, Index{engine.Link{To: names}})
	app.AddSystem(engine.Startup, engine.Run(func(_ *engine.Tick, index Index) {
		fmt.Println(index.Lookup.To.(map[string]int)["gate"])
	}))
	fmt.Println(app.Start())
	// Output:
	// 7
	// <nil>
}
