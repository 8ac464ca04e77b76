// Startermodels writes the glTF models of the starter game. They are built from fmath
// alone, so every machine writes the same bytes.
package main

//go:generate go run . ../../scripts/starter/assets

import (
	"fmt"
	"os"
	"path/filepath"

	"rengine/internal/atomicfile"
)

var models = map[string]func() *model{
	"hero.glb": hero, "gem.glb": gem, "island.glb": island, "raft.glb": raft,
	"tree.glb": tree, "pine.glb": pine, "cloud.glb": cloud,
}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: startermodels FOLDER")
		os.Exit(2)
	}
	for name, build := range models {
		data, err := build().GLB()
		if err == nil {
			err = atomicfile.Write(filepath.Join(os.Args[1], name), data, 0o644)
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	}
}
