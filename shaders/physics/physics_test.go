package physics_test

import (
	"os"
	"testing"

	"rengine/internal/glsl"
)

func TestCommittedShadersAreThoseOfTheKernel(t *testing.T) {
	recorded, err := os.ReadFile("spirv/digest.txt")
	if err != nil {
		t.Fatal(err)
	}
	if string(recorded) != glsl.Digest(os.DirFS("."), "*.glsl", "*.comp", "spirv/*.spv")+glsl.Digest(os.DirFS("../../internal/swarm/kernel"), "*.go") {
		t.Fatal("the kernel or its shaders have changed: run go generate ./shaders/physics")
	}
}
