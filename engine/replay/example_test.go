package replay_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"rengine/engine"
	"rengine/engine/replay"
)

type Score struct{ Points int32 }

func Example() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	start := func(pointsPerJump int32) *engine.App {
		app := engine.New(engine.Config{Seed: 1})
		engine.Resource(app, Score{})
		app.BindButton("jump", engine.KeySpace)
		app.AddSystem(engine.FixedUpdate, engine.Run(func(t *engine.Tick, score *Score) {
			if t.Pressed("jump") {
				score.Points += pointsPerJump
			}
		}))
		check(app.Start())
		return app
	}
	folder, err := os.MkdirTemp("", "replay")
	check(err)
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "run.replay")

	played := start(10)
	_, err = replay.Record(played, path, replay.Options{})
	check(err)
	for tick := 1; tick <= 100; tick++ {
		played.Keys().Set(engine.KeySpace, tick == 42)
		check(played.Step())
	}
	check(played.Close())

	recording, err := replay.Open(path)
	check(err)
	changed := start(11)
	defer changed.Close()
	report, err := replay.Verify(changed, recording, replay.Identity{})
	check(err)
	fmt.Println("tick", report.Divergence.Tick, report.Divergence.Difference)
	// Output: tick 42 replay_test.Score.Points: 10 against 11
}
