package physics

import (
	"cmp"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/physics/internal/solver"
)

// Character makes an entity's Collider, usually a capsule, walk. It slides along walls, climbs slopes
// and steps, rides what it stands on, pushes dynamic bodies and is pushed by all that moves. Up is +Y.
// It needs no Body. Writing its Transform teleports or turns it.
//
// A setting of zero counts as its default.
type Character struct {
	// Velocity is what it tries to do: set X and Z to walk, and Y to jump. Each step adds gravity,
	// and takes off what floors, ceilings and walls stop.
	Velocity fmath.Vec3
	// MaxSlope is the steepest ground that it can stand on, in radians. The default is 46 degrees.
	MaxSlope float32 `rengine:"default=0.8,min=0,max=1.5"`
	// StepHeight is the tallest step that it walks up. A negative one is none.
	StepHeight float32 `rengine:"default=0.35"`
	// Mass decides how far it is shoved, and how much it weighs on what it stands on.
	Mass float32 `rengine:"default=80,min=0"`
	// Strength is the most force with which it pushes, in newtons.
	Strength     float32 `rengine:"default=1000,min=0"`
	GravityScale float32 `rengine:"default=1"`
	NoGravity    bool

	// Grounded says that it stands on something: on Ground, where that faces GroundNormal.
	Grounded     bool
	Ground       engine.Entity
	GroundNormal fmath.Vec3
	// Carried is the velocity of the ground that it stands on, or last left. It keeps the level part of that in the air.
	Carried fmath.Vec3
	// Shoved is the level velocity that dynamic bodies gave it. On the ground, its Strength wears that off. Add to it for a knock-back.
	Shoved fmath.Vec3
}

type characterColumns = engine.Columns[struct {
	Entities   []engine.Entity
	Characters []Character
}]

func (s *simulation) moveCharacters(characters characterColumns) {
	for table := range characters.All() {
		for i, e := range table.Entities {
			if id := s.id(e); id != 0 {
				s.moveCharacter(e, id, &table.Characters[i])
			}
		}
	}
}

func (s *simulation) moveCharacter(e engine.Entity, id solver.ID, c *Character) {
	if err := c.check(); err != nil {
		s.refuse(e, err, "the Character is reset to its defaults")
		*c = Character{}
	}
	s.walking = c.walking()
	if position := s.walker.Move(id, &s.walking); within(position, solver.Range) {
		s.steer(id, position, s.world.Body(id).Rotation)
	}
	c.walked(&s.walking, s.world)
}

// Predict does to a Character and its position in the world what one Step would, among the other colliders as they now
// lie. It changes nothing else, so a client can run it for each input that the server has yet to answer. It uses the
// entity's collider, and reports false, changing nothing, if Step has not seen that or would refuse the arguments.
func (s Space) Predict(entity engine.Entity, character *Character, position *fmath.Vec3) bool {
	id := s.simulation().id(entity)
	if id == 0 || character.check() != nil || !within(*position, solver.Range) {
		return false
	}
	p := s.simulation().probe(Filter{})
	defer p.done()
	if p.walker == nil {
		p.walker = solver.NewWalker(p.World)
	}
	p.walker.World, p.walking = p.World, character.walking()
	if to := p.walker.Foresee(id, *position, &p.walking); within(to, solver.Range) {
		*position = to
	}
	character.walked(&p.walking, p.World)
	return true
}

func (c *Character) walking() solver.Character {
	return solver.Character{
		LeastUp: fmath.Cos(cmp.Or(c.MaxSlope, 0.8)), StepHeight: max(cmp.Or(c.StepHeight, 0.35), 0),
		Mass: cmp.Or(c.Mass, 80), Strength: cmp.Or(c.Strength, 1000), GravityScale: gravityScale(c.GravityScale, c.NoGravity),
		Velocity: c.Velocity.ClampLength(solver.MaxSpeed), Carried: c.Carried.ClampLength(solver.MaxSpeed), Shoved: c.Shoved.ClampLength(solver.MaxSpeed),
		Grounded: c.Grounded,
	}
}

func (c *Character) walked(w *solver.Character, world *solver.World) {
	c.Velocity, c.Carried, c.Shoved, c.Grounded, c.GroundNormal = w.Velocity, w.Carried, w.Shoved, w.Grounded, w.GroundNormal
	c.Ground = engine.Entity(world.Body(w.Ground).Tag)
}
