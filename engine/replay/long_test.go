//go:build long

package replay_test

import (
	"errors"
	"log/slog"
	"path/filepath"
	"testing"

	"rengine/engine"
	"rengine/engine/replay"
	"rengine/internal/testenv"
)

func TestLongARecordingStopsAtItsLimitOfTicksAndStillOpens(t *testing.T) {
	const limit = 1 << 24
	app, path := engine.New(engine.Config{Workers: 1, Log: slog.New(slog.DiscardHandler)}), filepath.Join(t.TempDir(), "long.replay")
	defer app.Close()
	must(t, app.Start())
	recorder, err := replay.Record(app, path, replay.Options{})
	must(t, err)
	step(t, app, limit+9)
	if err := recorder.Close(); !errors.Is(err, replay.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
	var opened *replay.Replay
	if bytes := testenv.Allocated(func() { opened = open(t, path) }); opened.Last() != limit-1 || bytes > 256*limit {
		t.Errorf("it ends at tick %d, and opening it took %d bytes a tick", opened.Last(), bytes/limit)
	}
}
