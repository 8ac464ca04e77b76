// Startersounds writes the sounds of the starter games. They are made from fmath
// alone, so every machine writes the same bytes.
package main

//go:generate go run . ../../scripts

import (
	"fmt"
	"os"
	"path/filepath"

	"rengine/internal/atomicfile"
	"rengine/internal/forge/synth"
)

// starters lists the sounds of each.
var starters = map[string]map[string]func() *synth.Track{
	"starter":     {"click": click, "jump": jump, "land": land, "gem": gem, "win": win, "music": music},
	"physics":     {"click": click, "jump": jump, "land": land, "throw": throw, "knock": knock},
	"terrain":     {"dig": dig, "crash": crash, "blast": blast},
	"multiplayer": {"click": click, "throw": throw, "gem": gem},
}

func path(scripts, starter, sound string) string {
	return filepath.Join(scripts, starter, "assets", "sounds", sound+".flac")
}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: startersounds FOLDER")
		os.Exit(2)
	}
	for starter, sounds := range starters {
		for name, build := range sounds {
			if err := write(path(os.Args[1], starter, name), build()); err != nil {
				fmt.Fprintln(os.Stderr, err)
				os.Exit(1)
			}
		}
	}
}

func write(file string, sound *synth.Track) error {
	data, err := sound.FLAC()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	return atomicfile.Write(file, data, 0o644)
}
