// Package shaders holds the engine's GLSL and the SPIR-V compiled from it.
// After a change to the GLSL, run `go generate ./shaders`.
//
// It is the engine's own: games write material shaders, which need no import.
package shaders

//go:generate go run rengine/internal/glsl/generate

import "embed"

// Sources holds the GLSL, which material shaders are compiled into.
//
//go:embed *.glsl *.vert *.frag
var Sources embed.FS

// Compiled holds spirv/NAME.spv for each NAME.vert, NAME.frag and NAME.comp,
// and the cooked form of each materials/NAME.glsl as NAME.glsl.spv.
//
//go:embed spirv/*.spv
var Compiled embed.FS
