// Command maps writes the game's maps: a heightmap and a scene for each. Run it in the project's folder:
//
//	go run ./tools/maps
//
// It overwrites what the editor's brushes have added to those scenes.
package main

import (
	"fmt"
	"os"
)

func main() {
	for name, data := range files() {
		if err := os.WriteFile(name, data, 0o666); err != nil {
			fmt.Fprintln(os.Stderr, "maps:", err)
			os.Exit(1)
		}
	}
}

// files returns the contents of each, by its path in the project.
func files() map[string][]byte {
	all := map[string][]byte{}
	for _, design := range []*design{valley(), pass()} {
		all[design.heightmapPath()] = design.heightmap()
		all["scenes/maps/"+design.name+".rscene"] = design.scene()
	}
	return all
}
