package develop

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"time"

	"rengine/engine"
)

const (
	checkpointInterval = time.Second
	// checkpointShare bounds the time spent on checkpoints to one part in so many.
	checkpointShare = 50
)

// carry makes a started app one of a succession, under `rengine run --native`.
// It takes up the world that the last left in a file, and keeps that file
// fresh, so that even a crash or an endless loop loses about a second of play.
// saved is when the edit was made that caused this start, in Unix milliseconds.
func carry(app *engine.App, file, saved string) error {
	world, err := os.ReadFile(file)
	if err == nil {
		if err := app.Restore(world); err != nil {
			return fmt.Errorf("the new code cannot take over the world: %w", err)
		}
		since, _ := strconv.ParseInt(saved, 10, 64)
		app.Log().Info(fmt.Sprintf("reloaded in %d ms at tick %d", time.Now().UnixMilli()-since, app.Tick()))
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}

	var due time.Time
	checkpoint := func() error {
		start := time.Now()
		world = app.AppendSnapshot(world[:0])
		// The file need not outlive the machine, so it is spared a sync.
		if err := os.WriteFile(file+".next", world, 0o600); err != nil {
			return err
		}
		due = time.Now().Add(max(checkpointInterval, checkpointShare*time.Since(start)))
		return os.Rename(file+".next", file)
	}
	app.AfterTick(func() error {
		if time.Now().Before(due) {
			return nil
		}
		return checkpoint()
	})
	go obey(app, func() {
		app.Fail(checkpoint())
		app.SetPaused(true)
		app.Quit()
	})
	return nil
}

// obey shows each quoted line of standard input over the game, and at the
// input's end has the app call handOver between ticks.
func obey(app *engine.App, handOver func()) {
	for input := bufio.NewReader(os.Stdin); ; {
		line, err := input.ReadString('\n')
		if err != nil {
			app.Post(handOver)
			return
		}
		notice, _ := strconv.Unquote(strings.TrimSpace(line))
		app.Post(func() { app.SetNotice("script", notice) })
	}
}
