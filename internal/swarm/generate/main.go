// Command generate translates package kernel to GLSL and compiles each of its
// passes. It runs in shaders/physics.
package main

import (
	"log"
	"os"
	"path/filepath"

	"rengine/internal/glsl"
	"rengine/internal/swarm"
)

const kernelFolder = "../../internal/swarm/kernel"

func main() {
	if err := generate(); err != nil {
		log.Fatal(err)
	}
}

func generate() error {
	source, err := translate(kernelFolder)
	if err != nil {
		return err
	}
	if err := os.WriteFile("solver_gen.glsl", source, 0o644); err != nil {
		return err
	}
	for _, pass := range swarm.Passes {
		code, err := glsl.CompileExact(".", "pass.comp", "PASS=kernel_"+pass.Name, "COUNT="+pass.Over.GLSL())
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join("spirv", pass.Name+".spv"), code, 0o644); err != nil {
			return err
		}
	}
	digest := glsl.Digest(os.DirFS("."), "*.glsl", "*.comp", "spirv/*.spv") + glsl.Digest(os.DirFS(kernelFolder), "*.go")
	return os.WriteFile("spirv/digest.txt", []byte(digest), 0o644)
}
