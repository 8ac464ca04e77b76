package shaders_test

import (
	"os"
	"testing"

	"rengine/internal/glsl"
)

// The digest covers the GLSL and the SPIR-V, so the test holds whichever
// version of the compiler is installed, or none.
func TestCommittedSPIRVIsUpToDate(t *testing.T) {
	recorded, err := os.ReadFile("spirv/digest.txt")
	if err != nil {
		t.Fatal(err)
	}
	if string(recorded) != glsl.Digest(os.DirFS("."), "*.glsl", "*.vert", "*.frag", "*.comp", "materials/*.glsl", "spirv/*.spv") {
		t.Fatal("the shaders have changed since they were compiled: run go generate ./shaders")
	}
}
