// Package asset owns typed handles, the CPU form of models, meshes, materials,
// textures and shaders, and the Server that loads them.
//
// It reads cooked data only. It imports no importer and knows nothing of the GPU.
package asset

import (
	"rengine/engine/ecs"
	"rengine/internal/assetid"
)

// Handle names an asset of type T. It is plain data, so it may be a field of any
// component; the zero Handle names nothing. Holding one loads and keeps nothing:
// see [Get] and [Server.Retain].
type Handle[T any] struct {
	ID ecs.AssetID
}

// Named returns the handle of a file by its path in the project, such as
// "assets/gem.glb". It depends on the path alone, and on neither its letter case,
// the direction of its slashes nor the way its accents are encoded.
//
// A suffix selects a part of a model: "#mesh0", "#material2", "#texture1".
// Every game has the shapes "builtin/cube", "builtin/sphere", "builtin/plane",
// "builtin/cylinder", "builtin/cone" and "builtin/capsule", as meshes and as models.
func Named[T any](path string) Handle[T] {
	return Handle[T]{ID: assetid.Of(path)}
}
