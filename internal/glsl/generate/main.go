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
	materials, _ := filepath.Glob("materials/*.glsl")
	for _, name := range materials {
		if err := compileMaterial(name); err != nil {
			log.Fatal(err)
		}
	}
	digest := glsl.Digest(os.DirFS("."), "*.glsl", "*.vert", "*.frag", "*.comp", "materials/*.glsl", "spirv/*.spv")
	if err := os.WriteFile("spirv/digest.txt", []byte(digest), 0o644); err != nil {
		log.Fatal(err)
	}
}

// compileMaterial cooks a built-in plugin's material shader, as a project's would be.
func compileMaterial(name string) error {
	source, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	cooked, err := glsl.Material(name, source)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join("spirv", filepath.Base(name)+".spv"), cooked, 0o644)
}
