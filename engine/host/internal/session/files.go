package session

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rengine/engine"
	"rengine/internal/atomicfile"
	"rengine/internal/inputfile"
	"rengine/internal/runflags"
)

// How the files that a run writes begin.
const (
	pngStart   = "\x89PNG"
	traceStart = `{"displayTimeUnit"`
)

// playInput has a file of timed actions stand in for the devices.
func playInput(app *engine.App, path string) error {
	timeline, err := inputfile.Read(path)
	if err != nil {
		return err
	}
	app.OnStart(func() error {
		actions := app.Actions()
		for _, holds := range timeline {
			if hold := holds[0]; !slices.Contains(actions, hold.Action) {
				return fmt.Errorf("%s:%d: the game has no action %.40q; it has: %s", path, hold.Line, hold.Action, strings.Join(actions, ", "))
			}
		}
		return nil
	})
	app.SetInputSource(func(tick uint64, input *engine.Input) error {
		for _, holds := range timeline {
			input.Set(holds[0].Action, 0)
		}
		timeline.At(tick, input.Set)
		return nil
	})
	return nil
}

// checkOutputs refuses, before a run that may be long, files that could not or
// should not be written at its end.
func checkOutputs(flags runflags.Flags) error {
	return errors.Join(CheckPicture(flags.Screenshot), checkOutput(flags.Trace, "trace", traceStart))
}

// CheckPicture returns an error unless path is free, or an earlier picture.
func CheckPicture(path string) error { return checkOutput(path, "PNG picture", pngStart) }

func checkOutput(path, kind, start string) error {
	if path == "" {
		return nil
	}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if _, err := os.Stat(filepath.Dir(path)); err != nil {
			return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
		}
		return nil
	case err != nil:
		return err
	case info.IsDir():
		return fmt.Errorf("cannot write %s: it is a folder", path)
	case info.Size() == 0:
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if found, _ := io.ReadAll(io.LimitReader(file, int64(len(start)))); string(found) != start {
		return fmt.Errorf("%s exists and is not a %s, so it was left alone; choose another name", path, kind)
	}
	return nil
}

func (g Game) saveScreenshot(app *engine.App, path string) error {
	picture, err := g.Display.Screenshot(app)
	if err != nil {
		return err
	}
	return SavePicture(path, picture)
}

// SavePicture writes a PNG file.
func SavePicture(path string, picture *image.RGBA) error {
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		return err
	}
	return atomicfile.Write(path, data.Bytes(), 0o644)
}

func saveTrace(app *engine.App, path string) error {
	var data bytes.Buffer
	if err := app.WriteTrace(&data); err != nil {
		return err
	}
	return atomicfile.Write(path, data.Bytes(), 0o644)
}
