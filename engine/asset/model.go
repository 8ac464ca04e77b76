package asset

import "rengine/engine/fmath"

// Model is a tree of nodes and what is placed on them: the scene of a glTF, OBJ or .vox file.
type Model struct {
	Nodes   []Node // each after its parent
	Parts   []Part
	Skins   []Skin
	Clips   []Clip
	Cameras []Camera
	Lights  []Light
	Bounds  fmath.AABB // of the parts at rest, in the model's space

	// The assets that the file holds, which "#mesh0" and the like name.
	Meshes    []Mesh
	Materials []Material
	Textures  []Texture

	// Voxels are what the meshes of a .vox file were made from. Other models have none.
	Voxels Voxels
}

// Voxels is a box of coloured cubes, with Y up, as terrain takes them.
type Voxels struct {
	Size    [3]int32
	Cells   []Voxel
	Palette []fmath.Color
}

// Voxel is a place in a box of Voxels, and one in its Palette.
type Voxel struct {
	X, Y, Z uint16
	Color   uint16
}

// Node is a place in a model, at rest.
type Node struct {
	Name     string
	Parent   int // -1 for a root
	Position fmath.Vec3
	Rotation fmath.Quat
	Scale    fmath.Vec3
	Matrix   fmath.Mat4 // to the model's space; with a negative determinant, front faces run clockwise
	Weights  []float32  // of the morph targets of the node's parts
}

// Part is a mesh placed on a node.
type Part struct {
	Node     int
	Mesh     Handle[Mesh]
	Material Handle[Material]
	Skin     int // -1 for none; the joints of a skin place the vertices, and the node does not
}

// Skin binds vertices to nodes. A joint moves a vertex to the model's space by
// its node's matrix times its InverseBind.
type Skin struct {
	Joints      []int // nodes
	InverseBind []fmath.Mat4
}

// Camera is a viewpoint that looks down its node's -Z.
type Camera struct {
	Name         string
	Node         int
	Orthographic bool
	FieldOfView  float32 // vertical, in radians
	Height       float32 // of an orthographic view, in metres
	Aspect       float32 // width over height; 0 takes the window's
	Near, Far    float32 // a Far of 0 is endless
}

// LightKind is the shape of a light.
type LightKind uint8

// The kinds of light.
const (
	DirectionalLight LightKind = iota
	PointLight
	SpotLight
)

// Light is a lamp that shines down its node's -Z.
type Light struct {
	Name                   string
	Node                   int
	Kind                   LightKind
	Color                  fmath.Color
	Intensity              float32 // lux if directional, otherwise candela
	Range                  float32 // metres; 0 is endless
	InnerAngle, OuterAngle float32 // of a spot, from its axis, in radians
}

// Clip is one animation of a model.
type Clip struct {
	Name     string
	Duration float32 // seconds
	Tracks   []Track
}

// Property is what a track changes.
type Property uint8

// The properties. A value has 3 numbers, 4, 3, or one for each morph target.
const (
	TrackPosition Property = iota
	TrackRotation
	TrackScale
	TrackWeights
)

// Interpolation is how a track passes from key to key.
type Interpolation uint8

// The interpolations. A Cubic key holds three values: the tangent in, the value, the tangent out.
const (
	Linear Interpolation = iota
	Step
	Cubic
)

// Track is the keys of one property of one node.
type Track struct {
	Node          int
	Property      Property
	Interpolation Interpolation
	Times         []float32 // seconds, never falling; at least one
	Values        []float32
}

// FindNode returns the index of the first node with this name, or -1.
func (m *Model) FindNode(name string) int {
	for i := range m.Nodes {
		if m.Nodes[i].Name == name {
			return i
		}
	}
	return -1
}

// FindClip returns the index of the first clip with this name, or -1.
func (m *Model) FindClip(name string) int {
	for i := range m.Clips {
		if m.Clips[i].Name == name {
			return i
		}
	}
	return -1
}
