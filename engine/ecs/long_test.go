//go:build long

package ecs_test

import (
	"testing"

	"rengine/engine/ecs"
	"rengine/internal/testenv"
)

func TestLongAWorldHoldsItsLimitOfEntitiesAndNoMore(t *testing.T) {
	world := ecs.NewWorld()
	defer world.Close()
	bytes := testenv.Allocated(func() {
		if _, err := world.CreateBatch(ecs.MaxEntities); err != nil {
			t.Fatal(err)
		}
	})
	if bytes > 48*ecs.MaxEntities {
		t.Errorf("they took %d bytes each", bytes/ecs.MaxEntities)
	}
	wantError(t, second(world.CreateEntity()), ecs.ErrEntityIDExhausted)
}
