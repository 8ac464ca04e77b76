// Sundering writes the models, pictures and sounds of the game in sundering/. They are built
// from fmath alone, and with fused arithmetic off, so every machine makes the same.
package main

//go:generate go run -gcflags=all=-d=fmahash=qn . ../../../sundering/assets

import (
	"fmt"
	"os"
	"path/filepath"

	"rengine/internal/atomicfile"
)

// file is an asset, by its path under assets/.
type file struct {
	path   string
	encode func() ([]byte, error)
}

func files() (all []file) {
	all = append(all, file{"models/boulder.glb", boulder().GLB},
		file{"models/pine.glb", pine().GLB}, file{"models/birch.glb", birch().GLB}, file{"models/grass.glb", grass().GLB})
	for _, side := range teams {
		for _, unit := range []design{{"creep", creep}, {"tower", tower}, {"core", core}} {
			all = append(all, file{fmt.Sprintf("models/%s-%d.glb", unit.name, side.number), unit.build(side).GLB})
		}
		for _, hero := range heroes {
			m := hero.build(side)
			all = append(all, file{fmt.Sprintf("models/%s-%d.glb", hero.name, side.number), m.GLB},
				file{fmt.Sprintf("portraits/%s-%d.png", hero.name, side.number), func() ([]byte, error) { return portrait(m) }})
		}
	}
	for _, i := range icons() {
		all = append(all, file{"icons/" + i.name + ".png", i.png})
	}
	for _, s := range sounds {
		all = append(all, file{"sounds/" + s.name + ".flac", s.build().FLAC})
	}
	return all
}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: sundering FOLDER")
		os.Exit(2)
	}
	for _, f := range files() {
		if err := f.write(os.Args[1]); err != nil {
			fmt.Fprintf(os.Stderr, "%s: %v\n", f.path, err)
			os.Exit(1)
		}
	}
}

func (f file) write(folder string) error {
	data, err := f.encode()
	if err != nil {
		return err
	}
	path := filepath.Join(folder, f.path)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return atomicfile.Write(path, data, 0o644)
}
