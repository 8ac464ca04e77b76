package asset

import "rengine/engine/fmath"

// Topology says what a mesh's indices join.
type Topology uint8

// The topologies. A triangle's front is the side from which it runs anticlockwise.
const (
	Triangles Topology = iota
	Lines
	Points
)

// Mesh is geometry that is drawn with one material. Each slice of vertex data is
// empty or as long as Positions. A mesh from a Server always has Normals, Indices
// and Bounds, has Tangents if it has UVs and triangles, and has no index out of range.
type Mesh struct {
	Topology  Topology
	Positions []fmath.Vec3
	Normals   []fmath.Vec3
	Tangents  []fmath.Vec4 // the bitangent is normal × tangent, times W
	UVs       []fmath.Vec2 // (0, 0) is a texture's top left corner
	UVs2      []fmath.Vec2
	Colors    []fmath.Vec4 // linear RGBA, multiplied into the base colour
	Joints    [][4]uint16  // into the Joints of the part's Skin
	Weights   []fmath.Vec4 // of Joints; they sum to 1
	Indices   []uint32
	Targets   []MorphTarget
	Bounds    fmath.AABB // of Positions
}

// MorphTarget is an offset for each vertex, added in proportion to the target's
// weight. Each slice is empty or as long as the mesh's Positions.
type MorphTarget struct {
	Name      string
	Positions []fmath.Vec3
	Normals   []fmath.Vec3
	Tangents  []fmath.Vec3
}
