// Package physics holds the shaders of the GPU class, and the SPIR-V compiled from them.
// After a change to them or to internal/swarm/kernel, run `go generate ./shaders/physics`.
//
// It is the engine's own: games write forces and conditions, which need no import.
package physics

//go:generate go run rengine/internal/swarm/generate

import "embed"

// Sources holds the GLSL, which a project's shaders are compiled into.
//
//go:embed *.glsl *.comp
var Sources embed.FS

// Compiled holds spirv/PASS.spv for each pass.
//
//go:embed spirv/*.spv
var Compiled embed.FS

// The cooked form of a project's shader is one of these, then its SPIR-V.
// The digit is the kernel.ReportVersion that it was compiled for.
const (
	ForceHeader     = "FRC1"
	ConditionHeader = "CND1"
)
