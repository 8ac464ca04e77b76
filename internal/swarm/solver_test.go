package swarm_test

import (
	"bytes"
	"errors"
	"log/slog"
	"strings"
	"testing"

	"rengine/internal/swarm"
	"rengine/internal/swarm/kernel"
	"rengine/internal/swarm/swarmtest"
	"rengine/internal/wire"
)

// A failing device is a twin that is lost at a tick.
type failing struct {
	twin swarm.Twin
	at   uint64
	runs int
}

func (*failing) Name() string { return "a failing device" }
func (*failing) Close()       {}

func (f *failing) Run(batch *swarm.Batch, result *swarm.Result) error {
	if batch.Tick == f.at {
		f.twin, result.Digest = swarm.Twin{}, 1
		return errors.New("lost")
	}
	f.runs += int(min(batch.Tick, 1)) // the probe has tick zero
	f.twin.Run(batch, result, nil)
	return nil
}

func (f *failing) State(into *swarm.State) error {
	f.twin.State(into)
	return nil
}

func tick(t testing.TB, solver *swarm.Solver, batch swarm.Batch) {
	t.Helper()
	_, err := solver.Take()
	if err = errors.Join(err, solver.Give(&batch, nil)); err != nil {
		t.Fatal(err)
	}
}

func stored(t testing.TB, held *swarm.Held) []byte {
	t.Helper()
	data, err := held.Append(nil)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestTheTwinTakesOverFromADeviceThatFails(t *testing.T) {
	ticks := []uint64{35, 1, 2, 30, 31, 33, 34, 70}
	if testing.Short() {
		ticks = ticks[:1]
	}
	for _, at := range ticks {
		for _, holdEvery := range []uint64{1, 100} {
			var (
				solver, twin swarm.Solver
				held, want   swarm.Held
				log          strings.Builder
			)
			device := &failing{at: at}
			solver.Use(swarm.Driver{Open: func() (swarm.Device, error) { return device, nil }}, slog.New(slog.NewTextHandler(&log, nil)))
			swarm.AwaitProbe(&solver)
			scene, _ := swarmtest.Pile(8, 4, sphere)
			for range at + 9 {
				holding := scene.Tick%holdEvery == 0
				if holding {
					solver.Hold(&held)
					twin.Hold(&want)
				}
				batch := scene.Next()
				tick(t, &solver, *batch)
				if tick(t, &twin, *batch); solver.Hash() != twin.Hash() || holding && !bytes.Equal(stored(t, &held), stored(t, &want)) {
					t.Fatalf("with the device lost at tick %d, tick %d differs", at, scene.Tick)
				}
			}
			if err := solver.Close(); err != nil || device.runs != int(at-1) || strings.Count(log.String(), "the device failed: lost") != 1 {
				t.Errorf("lost at tick %d after %d runs: %v\n%s", at, device.runs, err, &log)
			}
		}
	}
}

func TestReportsOfAnotherVersionAreRefused(t *testing.T) {
	counters := make([]uint32, kernel.Counters)
	counters[kernel.CountVersion], counters[kernel.CountReportWords] = kernel.ReportVersion+1, 1
	if err := new(swarm.Result).Read(1, counters, []uint32{0}); err == nil || !strings.Contains(err.Error(), "version 2") {
		t.Errorf("from a device: got %v", err)
	}
	var solver swarm.Solver
	var held swarm.Held
	scene, _ := swarmtest.Pile(1, 1, 0)
	tick(t, &solver, *scene.Next())
	solver.Hold(&held)
	r := &wire.Reader{Data: stored(t, &held)}
	r.Data[len(r.Data)-12]++ // the totals end with the version and a spare word, and no reports follow
	if swarm.Read(r); r.Err == nil || !strings.Contains(r.Err.Error(), "version 2") {
		t.Errorf("from a snapshot: got %v", r.Err)
	}
}
