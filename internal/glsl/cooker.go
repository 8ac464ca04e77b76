package glsl

import (
	"sync"

	"rengine/internal/cook"
	"rengine/shaders"
)

// Cooker cooks a project's .glsl files. They are cooked again when the engine's shaders change.
func Cooker() cook.Cooker {
	return cook.Cooker{
		Kind:       "shader",
		Extensions: []string{".glsl"},
		Key:        sync.OnceValue(func() string { return "2 " + Digest(shaders.Sources, "*") }),
		Cook:       func(job *cook.Job) ([]byte, error) { return Material(job.Path, job.Data) },
	}
}
