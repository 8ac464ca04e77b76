package ecs_test

import (
	"fmt"

	"rengine/engine/ecs"
)

func ExampleRegister() {
	world := ecs.NewWorld()
	defer world.Close()
	positions := ecs.Register[Position](world)

	ship := world.MustCreateEntity()
	position, _ := positions.Set(ship, Position{X: 3})
	position.Y++
	fmt.Println(positions.Read(ship))
	// Output: {3 1} true
}

func ExampleSubscription_Tables() {
	world := ecs.NewWorld()
	defer world.Close()
	positions, velocities, frozen := ecs.Register[Position](world), ecs.Register[Velocity](world), ecs.Register[Frozen](world)
	ships, _ := world.CreateBatch(2, positions, velocities)
	_, _ = velocities.Set(ships[1], Velocity{X: 5})

	moving, _ := world.Subscribe(ecs.All(positions, velocities), ecs.None(frozen))
	for table := range moving.Tables() {
		position := positions.Column(table)
		for i, velocity := range velocities.Column(table) {
			position[i].X += velocity.X
		}
		fmt.Println(table.Entities(), position)
	}
	// Output: [1 2] [{0 0} {5 0}]
}

func ExampleRegisterSchema() {
	world := ecs.NewWorld()
	defer world.Close()
	fuel, _ := ecs.RegisterSchema(world, ecs.Schema{Name: "ship.Fuel", Version: 1, Fields: []ecs.Field{
		{Name: "Litres", Kind: ecs.FieldFloat32, Default: 40, Max: new(60.0)},
	}})

	tank, _ := fuel.Add(world.MustCreateEntity())
	fmt.Println(tank.Get("Litres"))
	fmt.Println(tank.Set("Litres", 75))
	// Output:
	// 40 <nil>
	// ship.Fuel.Litres: ecs: invalid component field value: 75 is above the maximum, 60
}
