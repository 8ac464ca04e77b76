package gpu

import (
	"bytes"
	"errors"
	"fmt"
	"testing"

	"rengine/engine/gpu"
	"rengine/internal/swarm"
	"rengine/internal/swarm/kernel"
	"rengine/internal/swarm/swarmtest"
	"rengine/internal/testenv"
	"rengine/internal/vk/device"
	"rengine/shaders/physics"
)

func openSolver(t testing.TB) swarm.Device {
	t.Helper()
	shared, err := gpu.Open(gpu.Options{})
	if errors.Is(err, gpu.ErrNoDriver) {
		testenv.Missing(t, "a Vulkan driver")
	} else if err != nil {
		t.Fatal(err)
	}
	solver, err := open((*device.Device)(shared))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		solver.Close()
		if err := shared.Close(); err != nil {
			t.Error(err)
		}
	})
	return solver
}

// The two share a solver, as compiling its shaders is most of their cost.
func TestDriversGiveTheTwinsBits(t *testing.T) {
	onEachDriver(t, func(t *testing.T) {
		solver := openSolver(t)
		t.Run("in all that is stored", func(t *testing.T) { sameStoredBits(t, solver) })
		t.Run("in division, roots and unfused sums", func(t *testing.T) { sameArithmetic(t, solver) })
	})
}

func sameStoredBits(t *testing.T, solver swarm.Device) {
	scene, _ := swarmtest.Pile(300, 6, swarmtest.Full)
	var twin swarm.Twin
	var got, want swarm.Result
	var gotState, wantState swarm.State
	for tick := range 100 {
		batch := scene.Next()
		twin.Run(batch, &want, nil)
		twin.State(&wantState)
		if err := errors.Join(solver.Run(batch, &got), solver.State(&gotState)); err != nil {
			t.Fatal(err)
		}
		for i, body := range wantState.Bodies {
			if gotState.Bodies[i] != body {
				t.Fatalf("tick %d, body %d:\n got %+v\nwant %+v", tick, i, gotState.Bodies[i], body)
			}
		}
		if got.Totals != want.Totals || !bytes.Equal(swarm.Bytes(got.Reports), swarm.Bytes(want.Reports)) ||
			!bytes.Equal(swarm.Bytes(gotState.Memories), swarm.Bytes(wantState.Memories)) {
			t.Fatalf("tick %d: got %+v, want %+v, or else reports or impulses differ", tick, got.Totals, want.Totals)
		}
	}
}

func TestCookedShadersCarryTheReportVersion(t *testing.T) {
	if version := fmt.Sprint(kernel.ReportVersion); physics.ForceHeader[3:] != version || physics.ConditionHeader[3:] != version {
		t.Errorf("the headers in shaders/physics must end in %s", version)
	}
}
