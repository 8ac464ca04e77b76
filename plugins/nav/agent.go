package nav

import (
	"rengine/engine"
	"rengine/engine/fmath"
)

// Agent makes an entity walk: round walls and other agents, over bridges and through caves. It falls if the
// ground goes. Step moves and turns its Transform, and writing that teleports it. If the entity has a
// physics.Character, Step sets that one's Velocity instead.
//
// A setting of zero counts as its default, so the zero value is a person who stands still.
type Agent struct {
	Profile Profile
	// Speed is in metres a second, and Acceleration in metres a second each second.
	Speed        float32 `rengine:"default=3.5,min=0,max=50"`
	Acceleration float32 `rengine:"default=16,min=0"`
	// TurnRate is how fast it comes to face where it walks, in radians a second. A negative one is never.
	TurnRate float32 `rengine:"default=10"`
	// Reach is how near to Goal is near enough, such as the range of an attack.
	Reach float32 `rengine:"default=0.3,min=0"`
	// Lift is the height of the entity's origin above its feet.
	Lift float32
	// Weight decides which of two agents gives way more.
	Weight    float32   `rengine:"default=1,min=0"`
	Avoidance Avoidance `rengine:"enum=Yielding|Firm|Ghost"`
	// GravityScale multiplies the gravity of physics.Space as it falls.
	GravityScale float32 `rengine:"default=1"`
	// Escape is how many seconds it stays Buried before it climbs out on top. A negative one is until it is dug out.
	Escape float32 `rengine:"default=2"`

	// Goal is where it goes while Going is set. It may move every tick.
	Goal  fmath.Vec3
	Going bool
	// Drive is the level velocity that it tries for while Going is not set, as from a stick. It keeps to walkable ground.
	Drive fmath.Vec3
	// Paused stops it walking, as when it is stunned. It keeps its path, and can still be pushed.
	Paused bool
	// Shoved is the velocity that it was given from outside, which wears off on the ground. See Push.
	Shoved fmath.Vec3

	// The rest is written by Step.

	Status Status `rengine:"enum=Idle|Planning|Moving|Arrived|Unreachable|Stuck|Falling|Buried"`
	// Cause says why Goal cannot be reached.
	Cause Cause `rengine:"enum=None|CutOff|InsideSolid|NoGround|Stranded"`
	// Velocity is that of its own walking, and in Y that of a fall.
	Velocity fmath.Vec3
	// End is the point nearest to Goal that it can reach, and Remaining how far it has yet to walk there.
	End       fmath.Vec3
	Remaining float32
	// Path is the corners that it has yet to pass. The last is End.
	Path []Waypoint

	memory memory
}

// GoTo sends the agent to a point on or near the ground. Calling it again with the same goal changes nothing.
func (a *Agent) GoTo(goal fmath.Vec3) {
	if a.Going && a.Goal == goal {
		return
	}
	a.Goal, a.Going, a.Cause = goal, true, NoCause
	if a.Status != Falling && a.Status != Buried {
		a.Status = Planning
	}
}

// Stop takes away the agent's goal.
func (a *Agent) Stop() {
	a.Going, a.Cause = false, NoCause
	if a.Status != Falling && a.Status != Buried {
		a.Status = Idle
	}
}

// Push adds to the agent's velocity. It may go over an edge, and an upward part throws it.
func (a *Agent) Push(velocity fmath.Vec3) { a.Shoved = a.Shoved.Add(velocity) }

// Waypoint is a corner of a path.
type Waypoint struct {
	Position fmath.Vec3
	// OffGround says that the way to it leaves walkable ground: it is a drop, or a scramble out of a tight spot.
	OffGround bool
}

// Avoidance says how an agent treats others.
type Avoidance uint8

// The ways to treat others.
const (
	Yielding Avoidance = iota // it steps aside, and is jostled
	Firm                      // others go round it
	Ghost                     // it passes through others, and they through it
)

// Status says what an agent is doing.
type Status uint8

const (
	// Idle agents have no goal.
	Idle Status = iota
	// Planning agents wait for a path, usually for less than a tick. Meanwhile they follow any older one.
	Planning
	// Moving agents are on their way.
	Moving
	// Arrived agents have come within Reach of the goal, or up against others who have.
	Arrived
	// Unreachable agents have no way to the goal. They walk to End, wait there, and go on when a way opens.
	Unreachable
	// Stuck agents have a way, but have not got on for two seconds, as in a jam. They keep trying.
	Stuck
	// Falling agents are in the air.
	Falling
	// Buried agents have no room to stand.
	Buried
)

// String gives the name of the constant.
func (s Status) String() string {
	return nameOf(int(s), "Idle", "Planning", "Moving", "Arrived", "Unreachable", "Stuck", "Falling", "Buried")
}

// Cause says why a goal cannot be reached.
type Cause uint8

// The causes.
const (
	NoCause     Cause = iota
	CutOff            // the goal is on walkable ground, but no way leads there
	InsideSolid       // the goal is in rock, or in a collider
	NoGround          // the goal is in the air, or on ground too steep or narrow
	Stranded          // the agent itself is in a pit or on a perch, with no walkable ground at hand
)

// String gives the cause in words.
func (c Cause) String() string {
	return nameOf(int(c), "none", "no way leads to the goal", "the goal is inside something solid",
		"there is no walkable ground at the goal", "the agent cannot get to walkable ground")
}

func nameOf(value int, names ...string) string {
	if value >= len(names) {
		return "unknown"
	}
	return names[value]
}

// StatusChanged says that Step left an agent with another Status than the Step before did.
type StatusChanged struct {
	Entity   engine.Entity
	From, To Status
}

// Landed says that a falling agent met the ground, at a downward speed.
type Landed struct {
	Entity engine.Entity
	Speed  float32
}

// Refused says that an Agent, a Zone or the Settings hold something that cannot be used. It is logged too.
type Refused struct {
	// Entity is zero for the Settings.
	Entity engine.Entity
	// Reason gives the cause, and what was done about it.
	Reason string
}

// memory is the rest of an agent's state. It is in the component so that a network client has it too.
type memory struct {
	planned fmath.Vec3 // the goal of Path
	last    fmath.Vec2 // where it was a tick ago
	gained  float32    // metres, since it last counted as making progress
	// beyond is the length of Path after its first corner, and stop what is left of it on arrival.
	beyond, stop float32
	// sink is how far the Transform lags behind the floor, so that steps look smooth.
	sink float32
	// ground is the hash of the mesh that Path was made on.
	ground uint32
	// These count ticks: on this Path, without progress, Stuck, waiting for a search, and buried.
	clock, still, stuck, waited, buried uint16
	// These count ticks down: for which it still counts as held up, and for which it waits in the queue at a dead end.
	jammed, resting uint8
	flags           flags
	need            need
	reported        Status
}

type flags uint8

const (
	seen     flags = 1 << iota // by a Step before
	hasPlan                    // Path, End and Cause are for planned
	escaping                   // Path only leads back to the mesh
	settled                    // it has arrived
	airborne
	warned    // that it has no mesh
	squeezing // through a crowd that it was stuck in
)

// need is how badly an agent wants a search.
type need uint8

const (
	content need = iota
	curious      // its path works, but there may be a better one
	lost
)

func (m *memory) is(f flags) bool { return m.flags&f != 0 }

// count adds a tick to a counter, which stops at its highest value.
func count(ticks *uint16) {
	if *ticks+1 != 0 {
		*ticks++
	}
}
