// Command generate compiles the shaders of the current folder into spirv/, and
// records what it compiled for the test that finds stale SPIR-V.
package main

import (
	"log"
	"os"
	"path/filepath"
	"slices"

	"rengine/internal/glsl"
)

func main() {
	vertex, _ := filepath.Glob("*.vert")
	fragment, _ := filepath.Glob("*.frag")
	compute, _ := filepath.Glob("*.comp")
	for _, name := range slices.Concat(vertex, fragment, compute) {
		code, err := glsl.Compile(".", name)
		if err == nil {
			err = os.WriteFile(filepath.Join("spirv", name+".spv"), code, 0o644)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
	digest := glsl.Digest(os.DirFS("."), "*.glsl", "*.vert", "*.frag", "*.comp", "spirv/*.spv")
	if err := os.WriteFile("spirv/digest.txt", []byte(digest), 0o644); err != nil {
		log.Fatal(err)
	}
}
