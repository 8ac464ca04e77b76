// Package terrain is ground that can be dug, built on and brought down.
//
// A [Terrain] component describes a map. The plugin makes a volume of voxels from it, which systems ask
// through the resource [Volume] and change by sending a [Command]. What loses its support falls as
// [Piece] entities, and returns to the volume as Scar.
//
// The volume is simulation state. Collision, queries and meshes are derived from it, and hold none of their own.
// This package draws nothing: terrain/view does. docs/terrain.md is the manual.
package terrain
