// Package rengine carries the engine's source, so that the rengine command can
// build games wherever it is installed. Games import rengine/engine instead.
package rengine

import "embed"

// Source holds the module's files. The rengine command unpacks them into a
// project's .rengine/sdk, and copies new projects from its scripts folder.
//
//go:embed go.mod go.sum LICENSE editor engine internal plugins shaders stdlib all:scripts
var Source embed.FS
