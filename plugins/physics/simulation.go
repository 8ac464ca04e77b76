package physics

import (
	"log/slog"
	"sync"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/plugins/physics/internal/lanes"
	"rengine/plugins/physics/internal/shape"
	"rengine/plugins/physics/internal/solver"
)

// simulation keeps the solver's world in step with the components. Its state is world, records and library.
type simulation struct {
	world   *solver.World
	records []record // by the index of the entity
	counts  census   // of records
	library library
	walker  *solver.Walker
	probes  sync.Pool
	bridge  *bridge
	replica bool // as of the last step

	log        *slog.Logger
	transforms *ecs.Store[engine.Transform]
	colliders  *ecs.Store[Collider]
	bodies     *ecs.Store[Body]
	characters *ecs.Store[Character]
	joints     *ecs.Store[Joint]

	// For the running system only.
	tick       *engine.Tick
	refused    engine.Sender[Refused]
	broke      engine.Sender[JointBroke]
	pending    []engine.Entity
	steered    []arrival
	hosts      []engine.Entity // whose members have changed
	lacking    []lack
	assembly   assembly
	changes    []solver.Change
	walking    solver.Character
	writeRoots func(first, end int)
}

// record is what is known of an entity with a Collider. It has no padding.
type record struct {
	entity engine.Entity
	id     solver.ID // zero if it is not simulated here
	marks  marks
	// scale is the one that its geometry was built at.
	scale fmath.Vec3
	Spare uint32
	// host is the entity whose body it is a member of, and digest a hash of what it adds there.
	host   engine.Entity
	digest uint64
	// takes is its layers and class, as they were when the colliders below it were last read.
	takes uint64
}

type marks uint32

const (
	hasBody marks = 1 << iota
	hasCharacter
	hasParent
	leftOut // and it has been told why
	steered // in this step
)

// census counts entities, so that a removed component shows without a search.
type census struct{ colliders, bodies, characters, children int }

func (c *census) add(r record, change int) {
	if r.entity != 0 {
		c.colliders += change
		c.bodies += flag(r.marks&hasBody != 0, change)
		c.characters += flag(r.marks&hasCharacter != 0, change)
		c.children += flag(r.marks&hasParent != 0, change)
	}
}

func flag[T ~uint32 | int](set bool, value T) T {
	if set {
		return value
	}
	return 0
}

func newSimulation(app *engine.App) *simulation {
	s := &simulation{log: app.Log()}
	s.library = library{assets: asset.From(app), surfaces: map[string]*shape.Surface{}, entries: map[uint64]*libraryEntry{}}
	s.transforms, _ = ecs.GetStore[engine.Transform](app.World())
	s.colliders, _ = ecs.GetStore[Collider](app.World())
	s.bodies, _ = ecs.GetStore[Body](app.World())
	s.characters, _ = ecs.GetStore[Character](app.World())
	s.joints, _ = ecs.GetStore[Joint](app.World())
	s.writeRoots = s.writeRootRange
	s.setWorld(solver.New(lanes.Fastest()))
	return s
}

func (s *simulation) setWorld(w *solver.World) { s.world, s.walker = w, solver.NewWalker(w) }

func (s *simulation) declare(system engine.System) engine.System {
	return system.Reads(s.colliders).Writes(s.transforms, s.bodies, s.characters, s.joints)
}

// id returns an entity's body, or zero.
func (s *simulation) id(e engine.Entity) solver.ID {
	if r := s.known(e); r != nil {
		return r.id
	}
	return 0
}

// known returns an entity's record, or nil.
func (s *simulation) known(e engine.Entity) *record {
	if index := e.Slot(); index < len(s.records) && s.records[index].entity == e {
		return &s.records[index]
	}
	return nil
}

// start lets the systems of Startup ask about the scene.
func (s *simulation) start(t *engine.Tick, _ *Space, commands *engine.Commands, all allColliders, refused engine.Sender[Refused]) {
	s.tick, s.refused = t, refused
	s.readAll(all)
	s.readHosts(commands)
	s.world.Flush(t)
}

func (s *simulation) step(t *engine.Tick, space *Space, commands *engine.Commands,
	all allColliders, withBody collidersWith[Body], withCharacter collidersWith[Character],
	colliders changed[Collider], bodies changed[Body], transforms changed[engine.Transform], globals changed[engine.GlobalTransform],
	bare bareBodies, joints jointColumns, characters characterColumns,
	began engine.Sender[ContactBegan], ended engine.Sender[ContactEnded], entered engine.Sender[Entered], exited engine.Sender[Exited],
	broke engine.Sender[JointBroke], refused engine.Sender[Refused], changes engine.Sender[StaticChanged],
) {
	s.tick, s.refused, s.broke, s.steered, space.link.To = t, refused, broke, s.steered[:0], s
	if err := checkVector("Space.Gravity", space.Gravity, 1e4); err != nil {
		s.refuse(0, err, "it is set to zero")
		space.Gravity = fmath.Vec3{}
	}
	s.world.SetGravity(space.Gravity)

	s.noticeReplica(t, all)
	s.readChanged(colliders, bodies, transforms, globals)
	s.readBare(bare)
	if s.counts != (census{s.colliders.Len(), withBody.Count(), withCharacter.Count(), s.counts.children}) || s.characterMissed(characters) {
		s.readRest(all)
	}
	s.readHosts(commands)
	if s.replica {
		s.follow(t, space)
		s.announceChanges(changes)
		return
	}
	s.readJoints(joints)
	s.world.Flush(t)
	s.moveCharacters(characters)

	s.world.Step(t)
	s.writeBodies()
	s.writeJoints()
	s.world.Flush(t)
	s.send(s.world.TakeEvents(), senders{began, ended, entered, exited})
	s.announceChanges(changes)
	t.Budget("physics awake bodies", len(s.world.Awake()), 0)
	t.Budget("physics contacts", s.world.Contacts(), 0)
}
