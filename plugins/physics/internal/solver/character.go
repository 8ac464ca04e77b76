package solver

import (
	"rengine/engine/fmath"
	"rengine/plugins/physics/internal/lanes"
	"rengine/plugins/physics/internal/shape"
)

// skin is the gap, in metres, that a character keeps from what it touches.
const skin = 0.01

// Character is what one move of a character reads and writes. Up is +Y.
type Character struct {
	// LeastUp is the Y of the steepest normal that it can stand on.
	LeastUp, StepHeight, Mass, Strength, GravityScale float32
	// Velocity is its own, Carried what the ground gave it, and Shoved what dynamic bodies did.
	Velocity, Carried, Shoved vec
	Grounded                  bool
	Ground                    ID
	GroundNormal              vec
}

// Walker moves characters, one at a time.
type Walker struct {
	Prober
	*Character
	id, ignored ID
	geometry    *shape.Geometry
	frame       shape.Frame
	groundPoint vec
	walls       []Hit
	// foreseeing makes a move leave the world as it is.
	foreseeing bool
}

// NewWalker returns a walker for a world.
func NewWalker(w *World) *Walker {
	k := &Walker{}
	k.World = w
	k.Accept = func(b *Body) bool {
		return b.Flags&Sensor == 0 && b != &k.World.bodies[k.ignored] && allows(&b.Settings, &k.World.bodies[k.id].Settings)
	}
	return k
}

// Move returns where a kinematic body walks to in the next step. It pushes the dynamic bodies in its way.
func (k *Walker) Move(id ID, c *Character) vec {
	k.foreseeing = false
	return k.move(id, k.World.bodies[id].Position, c)
}

// Foresee is Move from any place, and pushes nothing.
func (k *Walker) Foresee(id ID, from vec, c *Character) vec {
	k.foreseeing = true
	return k.move(id, from, c)
}

func (k *Walker) move(id ID, from vec, c *Character) vec {
	s := &k.World.solids[id]
	k.id, k.ignored, k.Character, k.geometry, k.frame = id, 0, c, s.geometry, s.frame
	k.frame.Origin = from
	k.escape()
	standing := c.Grounded && c.Velocity.Y <= 0
	if c.Velocity = c.Velocity.Add(k.World.gravity.Scale(c.GravityScale).Scale(Delta)); standing {
		c.Velocity.Y = 0
	}
	motion := c.Velocity
	if !standing {
		motion = motion.Add(level(c.Carried))
	}
	k.walk(level(motion).Scale(Delta), standing)
	k.meetWalls()
	k.riseOrFall(float32(c.Velocity.Y*Delta), standing)
	k.ride()
	k.giveWay()
	return k.frame.Origin
}

func level(v vec) vec { return vec{X: v.X, Z: v.Z} }

// escape leaves whatever the character overlaps. Dynamic bodies get out of its way by themselves.
func (k *Walker) escape() {
	for range 4 {
		deepest, out := float32(0), vec{}
		k.Touch(k.geometry, &k.frame, 0, func(id ID, patches []shape.Patch) {
			for i := range patches {
				if depth := patches[i].Deepest().Separation; depth < deepest && k.World.bodies[id].Class != Dynamic {
					deepest, out = depth, patches[i].Normal.Neg()
				}
			}
		})
		if deepest == 0 {
			return
		}
		k.frame.Origin = k.frame.Origin.Add(out.Scale(skin/2 - deepest))
	}
}

// advance moves until the skin meets something, and returns that and the motion that is left.
func (k *Walker) advance(motion vec) (hit Hit, left vec) {
	free := float32(1)
	if hit = k.Cast(k.geometry, &k.frame, motion); hit.Found() {
		free = max(hit.Fraction+skin/motion.Dot(hit.Normal), 0)
	}
	k.frame.Origin = k.frame.Origin.Add(motion.Scale(free))
	return hit, motion.Scale(1 - free)
}

// slide moves along what it meets. On foot, it climbs what it can stand on, and all else is an upright wall.
func (k *Walker) slide(motion vec, onFoot bool) {
	var last vec
	k.walls = k.walls[:0]
	for tries := 0; tries < 5 && motion.LengthSquared() > 1e-10; tries++ {
		hit, left := k.advance(motion)
		if !hit.Found() {
			return
		}
		normal := hit.Normal
		if onFoot && normal.Y >= k.LeastUp {
			motion = fmath.V3(left.X, 1e-4-level(left).Dot(normal)/normal.Y, left.Z)
			continue
		}
		if k.walls = append(k.walls, hit); onFoot {
			normal, left = level(normal).Normalize(), level(left)
		}
		if motion = left.Sub(normal.Scale(left.Dot(normal))); motion.Dot(last) < -1e-7 && normal.Dot(last) < 0.999 {
			crease := normal.Cross(last).Normalize()
			motion = crease.Scale(left.Dot(crease))
		}
		// A hair outwards keeps rounding from finding the same wall again.
		motion, last = motion.Add(normal.Scale(float32(1e-3*motion.Length()))), normal
	}
}

// walk slides, and if a wall is in the way, tries stepping over it.
func (k *Walker) walk(motion vec, standing bool) {
	start, feet := k.frame.Origin, k.feet()
	if k.slide(motion, true); !standing || len(k.walls) == 0 || k.StepHeight <= 0 {
		return
	}
	blocked := level(k.frame.Origin.Sub(start)).Dot(motion)
	k.frame.Origin = start
	k.advance(vec{Y: k.StepHeight + skin})
	k.slide(motion, true)
	hit, _ := k.advance(vec{Y: start.Y - k.frame.Origin.Y - 2*skin})
	if _, firm := k.footing(hit); firm && hit.Point.Y-feet <= k.StepHeight && level(k.frame.Origin.Sub(start)).Dot(motion) > blocked+float32(0.01*motion.LengthSquared()) {
		return
	}
	k.frame.Origin = start
	k.slide(motion, true)
}

func (k *Walker) feet() float32 {
	return k.frame.Origin.Y - k.geometry.Extent(k.frame.LocalDirection(vec{Y: -1})) - skin
}

// footing returns the normal of the ground at a hit, and whether it can be stood on. At the edge
// of a step the hit's own normal leans, so the top of the step is asked.
func (k *Walker) footing(hit Hit) (vec, bool) {
	const above, inside = 0.05, 0.02
	if !hit.Found() || hit.Normal.Y >= k.LeastUp {
		return hit.Normal, hit.Found()
	}
	if hit.Normal.Y <= 0 || hit.Point.Y-k.feet() > k.StepHeight+skin {
		return hit.Normal, false
	}
	top := k.Ray(hit.Point.Sub(level(hit.Normal).Normalize().Scale(inside)).Add(vec{Y: above}), vec{Y: -2 * above})
	return top.Normal, top.Found() && top.Normal.Y >= k.LeastUp
}

// meetWalls pushes the dynamic bodies that the walk met, and loses the velocity that went into the others.
func (k *Walker) meetWalls() {
	w := k.World
	for _, hit := range k.walls {
		into := level(hit.Normal).Normalize().Neg()
		if w.bodies[hit.Body].Class != Dynamic {
			k.Velocity = k.Velocity.Sub(into.Scale(max(k.Velocity.Dot(into), 0)))
			k.Carried = k.Carried.Sub(into.Scale(max(k.Carried.Dot(into), 0)))
		} else if closing := k.Velocity.Sub(w.VelocityAt(hit.Body, hit.Point)).Dot(into); closing > 0 {
			k.strike(hit.Body, hit.Point, into, min(float32(closing*w.massAt(hit.Body, hit.Point, into)), float32(k.Strength*Delta)))
		}
	}
}

// riseOrFall moves up or down. One that was standing follows the ground down by as much as a step.
func (k *Walker) riseOrFall(rise float32, standing bool) {
	start := k.frame.Origin
	k.Grounded, k.Ground, k.GroundNormal = false, 0, vec{}
	if reach := 2*skin - rise; rise <= 0 {
		if standing {
			reach += max(k.StepHeight, level(k.Velocity).Scale(Delta).Length())
		}
		if hit, _ := k.advance(vec{Y: -reach}); k.land(hit) {
			return
		}
		k.frame.Origin = start
	}
	k.slide(vec{Y: rise}, false)
	for _, hit := range k.walls {
		if rise < 0 && k.land(hit) {
			return
		}
	}
	if len(k.walls) > 0 && (k.frame.Origin.Y-start.Y)/rise < 0.25 { // a ceiling, or a gully
		k.Velocity.Y = 0
		k.Grounded = rise < 0 && len(k.walls) > 1
	}
}

func (k *Walker) land(hit Hit) bool {
	normal, firm := k.footing(hit)
	if firm {
		k.Grounded, k.Ground, k.GroundNormal, k.groundPoint, k.Velocity.Y = true, hit.Body, normal, hit.Point, 0
	}
	return firm
}

// ride goes where the ground goes in the next step, and weighs on it.
func (k *Walker) ride() {
	const mostWeight = 5 // times the ground's own mass, so that a pebble is not fired through the floor
	if !k.Grounded {
		return
	}
	w, ground := k.World, &k.World.bodies[k.Ground]
	lever := k.groundPoint.Sub(w.solids[k.Ground].center)
	carry := turned(fmath.QuatIdentity(), ground.Spin.Scale(Delta)).Rotate(lever).Sub(lever).Add(ground.Velocity.Scale(Delta))
	k.Carried, k.ignored = carry.Scale(1/Delta), k.Ground
	k.slide(carry, false)
	if ground.Class == Dynamic && !k.foreseeing {
		weight := w.gravity.Scale(min(k.Mass, float32(mostWeight*ground.Mass)))
		w.Push(k.Ground, vec{}, vec{}, weight, lever.Cross(weight))
	}
}

// giveWay is shoved by the bodies that would run into the character in the next step.
func (k *Walker) giveWay() {
	const reach = 0.25
	if k.Grounded {
		k.Shoved = k.Shoved.MoveToward(vec{}, float32(k.Strength/k.Mass*Delta))
	}
	w, shove := k.World, k.Shoved
	k.Touch(k.geometry, &k.frame, reach, func(id ID, patches []shape.Patch) {
		if w.status[id]&awake == 0 || w.bodies[id].Flags&Walks != 0 {
			return
		}
		point, away := patches[0].Deepest(), patches[0].Normal.Neg()
		speed := w.VelocityAt(id, point.Position).Sub(shove).Dot(away) - max(point.Separation-skin/2, 0)/Delta
		if speed <= 0 {
			return
		}
		if w.bodies[id].Class == Dynamic { // the two share its momentum
			mass := w.massAt(id, point.Position, away)
			speed = float32(speed*mass) / (mass + k.Mass)
			k.strike(id, point.Position, away.Neg(), float32(speed*k.Mass))
			k.Shoved = k.Shoved.Add(level(away).Scale(speed))
		}
		shove = shove.Add(away.Scale(speed))
	})
	k.ignored = 0
	k.slide(shove.Scale(Delta), false)
	for _, hit := range k.walls {
		k.Shoved = k.Shoved.Sub(level(hit.Normal).Scale(min(k.Shoved.Dot(hit.Normal), 0)))
	}
}

// massAt returns the mass that a dynamic body seems to have when a point of it is pushed one way.
func (w *World) massAt(id ID, point, direction vec) float32 {
	var m lanes.Body
	w.weigh(id, &m)
	arm := point.Sub(w.solids[id].center).Cross(direction)
	return 1 / (m.InverseMass + m.Turning(arm).Dot(arm))
}

func (k *Walker) strike(id ID, point, direction vec, size float32) {
	if impulse := direction.Scale(size); !k.foreseeing {
		k.World.Push(id, impulse, point.Sub(k.World.solids[id].center).Cross(impulse), vec{}, vec{})
	}
}
