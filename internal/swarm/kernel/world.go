package kernel

import "rengine/engine/fmath"

// Limits, which keep every product finite and every conversion in range.
const (
	MaxBodies   = 1 << 16
	MaxDistance = 65536 // metres from the origin, on each axis
	MaxSpeed    = 200   // metres a second
	MaxSpin     = 45    // radians a second
	// MaxPairs is how many neighbours a body may own, and PoolPairs how many it may on average.
	MaxPairs  = 24
	PoolPairs = 12
	// MaxCrowd is the most bodies in a cell of the grid. Others do not find those of a fuller one.
	MaxCrowd = 200
	// The grid wraps round, so it covers any world.
	gridWidth  = 128
	gridHeight = 32
	GridCells  = gridWidth * gridWidth * gridHeight

	// Static parts are kept by tile, a cube of this many metres. Bodies are tracked by region, which is smaller.
	TileSize, RegionSize = 8, 4
	// TileOrigin is how far the first tile lies from the world's origin. It is odd so that floors seldom lie in two.
	TileOrigin = 2*MaxDistance + 3.25

	Substeps = 6
	TickTime = 1.0 / 60
	stepTime = TickTime / Substeps
	// Padding is the distance at which shapes at rest count as neighbours, in metres.
	Padding = 0.01
	// SleepTicks is how long a body must keep still to fall asleep.
	SleepTicks = 30
)

// World holds the buffers, in the order of their bindings. Only Bodies and Memories outlast a tick.
type World struct {
	Step       Step
	Bodies     []Body
	Memories   []Memory
	Movers     []Mover
	Bounds     []Bounds
	Cells      []Cell
	Candidates []Candidate
	Contacts   []Contact
	Counters   []uint32
	Parts      []Part
	Nodes      []Node
	Commands   []Command
	Conditions []Condition
	Reports    []uint32
	Tiles      []Tile
}

// Step is the push constants.
type Step struct {
	Gravity vec3
	Tick    uint32
	// Params, Layers and Bit are for a project's shader.
	Params fmath.Vec4
	Layers uint32
	Bit    uint32
	// Reach is the most that a body's Bounds extend from their centre.
	Reach, CellsPerMetre float32

	Bodies, Commands, Conditions uint32
	// Forget holds the bits of conditions that are new.
	Forget uint32
	// Moving and MovingNodes are as First and Nodes of a Tile, for the tree of kinematic parts.
	Moving, MovingNodes uint32
	// Previous and Current are where the last tick's Memories and this one's start.
	Previous, Current uint32
	WakeAll           uint32
	// Phase is the round or substep of a pass that runs several times.
	Phase uint32
	// Pool is the number of Contacts that there is room for.
	Pool uint32
	// TileMask is the number of Tiles, which is a power of two, less one.
	TileMask uint32
}

// The Counters, which are zero when a tick starts.
const (
	CountWanted = iota
	CountPairs
	CountContacts
	CountSingle
	CountMultiple
	CountDropped
	CountAwake
	CountReportWords
	CountDigestLow
	CountDigestHigh
	CountVersion // ReportVersion, if there is a body
	Counters
)

// The bits of Traits.Flags.
const (
	IsBox = 1 << iota
	HitsParts
	HitsBodies
	NeverSleeps
	SendsEvents
	SendsPose
	SendsVelocity
)

// Traits is what only a command changes in a body.
type Traits struct {
	Half                  vec3 // a sphere's radius three times
	Flags                 uint32
	InverseInertia        vec3
	InverseMass           float32
	Friction, Restitution float32
	// Keep and KeepSpin are what damping leaves after a tick.
	Keep, KeepSpin float32
	GravityScale   float32
	Radius         float32 // of the sphere round it
	Layer, Mask    uint32
}

// Body is the lasting state of a slot, which is empty if Generation is zero.
type Body struct {
	Position   vec3
	Generation uint32
	Rotation   quat
	Velocity   vec3
	// Still counts the ticks spent near the anchor.
	Still uint32
	Spin  vec3
	// Met has a bit for each condition that held at the last tick.
	Met            uint32
	Anchor         vec3
	Touched        uint32 // the layers that pushed it when last awake
	AnchorRotation quat
	Traits         Traits
	// First and Owned are its run of Memories.
	First, Owned uint32
	_            [2]uint32
}

// Memory is a pair of neighbours, with the impulses that start its next substep.
type Memory struct {
	Owner, Other uint32
	Key          uint32 // names Other from tick to tick
	Feature      uint32
	Friction     vec3
	Twist        float32
	Impulses     [4]float32
}

// Sum is a change of velocity in fixed point, so that the order of its terms does not matter.
type Sum struct{ X, Y, Z int32 }

// Mover is a body during a tick. That of a sleeping body is zero, as if its mass were infinite.
type Mover struct {
	Velocity    vec3
	InverseMass float32
	Spin        vec3
	Touching    uint32 // how many contacts share its mass
	Moved       vec3
	Woken       uint32
	Turned      vec3
	Touched     uint32
	// Diagonal and Skew (yz, zx, xy) are the inverse inertia in world space.
	Diagonal     vec3
	First        uint32
	Skew         vec3
	Owned        uint32
	Gain         vec3    // from gravity, in a substep
	Whirl        float32 // how far turning may carry a corner in a tick
	Push, Turn   Sum     // from this substep's contacts
	Shock, Shake Sum     // the part of that which does not recur
	Hold, Brace  Sum     // from the remembered impulses, in every substep
	Custom       uint32  // the conditions whose shaders hold
	Asked        uint32
	// Restless is SleepTicks less the least Still of those that it touches.
	Restless uint32
	Crossed  uint32 // into another region
	_        [2]uint32
}

// Bounds is a body as its neighbours look for it.
type Bounds struct {
	Center      vec3
	Next        uint32 // a link to the next body in its cell
	Extent      vec3
	Asleep      uint32
	Radius      float32
	Layer, Mask uint32
	Cell        uint32 // plus one
}

// A link is a slot plus one, with asleepLink if that body sleeps; or zero.
const asleepLink = 1 << 31

// Cell is a list of bodies. All are empty between ticks.
type Cell struct{ Head, Count uint32 }

// Point is a place where two shapes may touch, relative to the first one's centre.
type Point struct {
	Arm vec3
	Gap float32
}

// Contact is a pair that may touch in this tick. Normal points from B to A.
type Contact struct {
	Normal vec3
	A      uint32
	Offset vec3 // from B's centre to A's
	B      uint32
	// Surface is the velocity of a kinematic part.
	Surface vec3
	Memory  uint32
	Points  [4]Point
	Masses  [4]float32 // zero where there is no point
	Middle  vec3       // of the points, where friction acts
	Spread  float32    // their distance from it

	Friction, Restitution float32
	Approach              float32 // the speed of an impact that bounces, or zero
	// Extra is 1 if the contact is not among those that Touching counts.
	Extra uint32
}

// The kinds of Part.
const (
	Capsule  = iota // from A to B; a sphere if they are equal
	Box             // centred on A, with the half size B
	Triangle        // solid behind the side from which A, B, C run anticlockwise
)

// Part is a piece of a static or kinematic collider, in world space.
type Part struct {
	A           vec3
	Kind        uint32
	B           vec3
	Radius      float32
	C           vec3
	Key         uint32
	Rotation    quat
	Velocity    vec3 // at the world's origin
	Friction    float32
	Spin        vec3
	Restitution float32
	Layer, Mask uint32
	// Sharp has a bit for each edge of a triangle, from AB on, that is no seam of a surface.
	Sharp  uint32
	Moving uint32
}

// Tile is an entry of a hash table, which is free if Nodes is zero. It finds the tree of all static parts that
// reach into a cube. Its Parts start at First, which no result may depend on, and its Nodes at twice that.
type Tile struct{ X, Y, Z, First, Nodes uint32 }

// Node is part of a tree of boxes, which is stored depth first. Its indexes count from the tree's start.
type Node struct {
	Min  vec3
	Skip uint32 // the node after its subtree
	Max  vec3
	Part uint32 // plus one, in a leaf
}

// The bits of Command.Actions.
const (
	Reset = 1 << iota // empties the slot, and gives it Generation
	SetTraits
	SetPose
	SetVelocity
	SetSpin
	Shove
	Read
)

// Command is all that a tick does to one slot.
type Command struct {
	Position       vec3
	Slot           uint32
	Rotation       quat
	Velocity       vec3
	Actions        uint32
	Spin           vec3
	Generation     uint32
	Impulse        vec3
	_              uint32
	AngularImpulse vec3
	_              uint32
	Traits         Traits
	// Left and LeftRadius are the space that the body gives up. Apply fills them in.
	Left       vec3
	LeftRadius float32
}

// The bits of Condition.Needs.
const (
	NeedsSleep = 1 << iota
	NeedsShader
)

// Condition holds for a body that passes all of its tests.
type Condition struct {
	Min                vec3
	Layers             uint32
	Max                vec3
	Needs              uint32
	MinSpeed, MaxSpeed float32
	Touching           uint32 // layers, or zero for no test
	_                  uint32
}

// A report, in version ReportVersion, is these words. The version also covers the buffers that a project's shader is compiled against.
//
//	slot, generation, the conditions that began to hold, Touched, contents
//	with HasPose: position, rotation
//	with HasVelocity: velocity, spin
const (
	ReportVersion  = 1
	ReportHead     = 5
	MaxReportWords = ReportHead + 7 + 6
)

// The bits of a report's contents.
const (
	HasPose = 1 << iota
	HasVelocity
	IsAsleep
	WasAsked
)
