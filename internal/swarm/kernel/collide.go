package kernel

import "rengine/engine/fmath"

// bounceSpeed is the slowest impact that bounces, in metres a second.
const bounceSpeed = 1

// manifold has a bit in Used for each of its points that counts.
type manifold struct {
	Normal                       vec3
	Used, Face                   uint32
	First, Second, Third, Fourth Point
}

// Collide turns a pair into a contact, if it may touch in this tick.
func (w *World) Collide(index uint32) {
	at := w.Step.Current + index
	i := w.Memories[at].Owner
	other := w.Memories[at].Other
	a := &w.Bodies[i]
	part := w.partFor(other, a.Position)
	w.Memories[at].Key = part.Key
	speed := norm(w.Movers[i].Velocity.Sub(part.Velocity))
	margin := float32(speed*TickTime) + w.Movers[i].Whirl + 2*Padding
	if other < PartBit {
		margin += w.Movers[other].Whirl
	}
	var m manifold
	if a.Traits.Flags&IsBox != 0 {
		m = boxAgainst(a.Traits.Half, a.Rotation, &part, margin)
	} else {
		m = sphereAgainst(a.Traits.Radius, &part)
	}
	if m.Used == 0 || m.First.Gap > margin {
		return
	}
	slot := w.newContact(m.Used)
	c := &w.Contacts[slot]
	w.Contacts[slot] = Contact{
		Normal: m.Normal, A: i, B: other, Memory: at, Extra: 1,
		Friction:    fmath.Sqrt(float32(a.Traits.Friction * part.Friction)),
		Restitution: most(a.Traits.Restitution, part.Restitution),
		Points:      [4]Point{m.First, m.Second, m.Third, m.Fourth},
	}
	if other < PartBit {
		c.Offset = part.A.Neg()
	} else {
		c.Surface = part.Velocity.Add(part.Spin.Cross(m.First.Arm))
	}
	w.Memories[at].Feature = m.Face<<4 | m.Used
	w.recall(at, m.Normal)
	w.foresee(slot)
}

// newContact fills the pool from both ends, so that contacts of one point, which cost less, run together.
func (w *World) newContact(used uint32) uint32 {
	atomicAdd(&w.Counters[CountContacts], 1)
	if used == 1 {
		return atomicAdd(&w.Counters[CountSingle], 1)
	}
	return w.Step.Pool - 1 - atomicAdd(&w.Counters[CountMultiple], 1)
}

func (w *World) contactAt(index uint32) uint32 {
	if index < w.Counters[CountSingle] {
		return index
	}
	return w.Step.Pool - w.Counters[CountContacts] + index
}

// partFor returns a part or a body, placed relative to an origin.
func (w *World) partFor(id uint32, origin vec3) Part {
	if id >= PartBit {
		part := w.Parts[id-PartBit]
		part.Velocity = part.Velocity.Add(part.Spin.Cross(origin))
		part.A = part.A.Sub(origin)
		part.C = part.C.Sub(origin)
		if part.Kind != Box {
			part.B = part.B.Sub(origin)
		}
		return part
	}
	b := &w.Bodies[id]
	center := b.Position.Sub(origin)
	if center.Dot(center) < tiny {
		// Bodies that were made in one place part sideways, each its own way.
		center = vec3{X: float32(id%8) - 3.5, Z: float32(id/8%8) - 3.5}.Scale(1e-4)
	}
	part := Part{
		A: center, B: center, Radius: b.Traits.Radius, Key: id, Velocity: w.Movers[id].Velocity,
		Friction: b.Traits.Friction, Restitution: b.Traits.Restitution,
	}
	if b.Traits.Flags&IsBox != 0 {
		part.Kind = Box
		part.B = b.Traits.Half
		part.Rotation = b.Rotation
		part.Radius = 0
	}
	return part
}

// boxAgainst takes a part that is placed relative to the box's centre.
func boxAgainst(half vec3, rotation quat, part *Part, margin float32) manifold {
	inward := conjugate(rotation)
	a := inward.Rotate(part.A)
	var m manifold
	if part.Kind == Capsule {
		m = boxAgainstCapsule(half, a, inward.Rotate(part.B), part.Radius)
	} else {
		var axis nearest
		var face polygon
		if part.Kind == Box {
			axes := basisOf(product(inward, part.Rotation))
			axis = boxAxis(half, a, part.B, axes, margin)
			face = boxFace(a, part.B, axes, axis.Normal)
		} else {
			face = polygon{A: a, B: inward.Rotate(part.B), C: inward.Rotate(part.C), D: a}
			axis = triangleAxis(half, face, part.Sharp)
		}
		if axis.Gap > margin {
			return manifold{}
		}
		m = clip(half, axis.Normal, face, margin)
	}
	m.Normal = rotation.Rotate(m.Normal)
	m.First.Arm = rotation.Rotate(m.First.Arm)
	if m.Used > 1 {
		m.Second.Arm = rotation.Rotate(m.Second.Arm)
		m.Third.Arm = rotation.Rotate(m.Third.Arm)
		m.Fourth.Arm = rotation.Rotate(m.Fourth.Arm)
	}
	return m
}

// remembered returns where the last tick kept a body's pair with a key, plus one.
func (w *World) remembered(owner, key uint32) uint32 {
	first := w.Step.Previous + w.Bodies[owner].First
	end := first + w.Bodies[owner].Owned
	for at := first; at < end; at++ {
		if w.Memories[at].Key == key {
			return at + 1
		}
	}
	return 0
}

// recall starts a pair with the impulses that it ended the last tick with.
func (w *World) recall(at uint32, normal vec3) {
	now := &w.Memories[at]
	side := float32(1)
	found := w.remembered(now.Owner, now.Key)
	if found == 0 && now.Other < PartBit {
		found = w.remembered(now.Other, now.Owner)
		side = -1
	}
	if found == 0 {
		return
	}
	old := &w.Memories[found-1]
	now.Friction = flushed(old.Friction.Sub(normal.Scale(old.Friction.Dot(normal))).Scale(side))
	if side > 0 && old.Feature == now.Feature {
		now.Impulses = old.Impulses
		now.Twist = old.Twist
		return
	}
	used := now.Feature
	share := (old.Impulses[0] + old.Impulses[1] + old.Impulses[2] + old.Impulses[3]) / float32(used&1+used>>1&1+used>>2&1+used>>3&1)
	for k := uint32(0); k < 4; k++ {
		if used>>k&1 != 0 {
			now.Impulses[k] = flush(share)
		}
	}
}

// foresee gives a contact a share of its bodies' masses if it is likely to push, and notes an impact.
func (w *World) foresee(slot uint32) {
	c := &w.Contacts[slot]
	memory := &w.Memories[c.Memory]
	velocity := w.Movers[c.A].Velocity.Sub(c.Surface)
	spin := w.Movers[c.A].Spin
	if c.B < PartBit {
		b := &w.Movers[c.B]
		velocity = velocity.Sub(b.Velocity).Sub(b.Spin.Cross(c.Offset))
		spin = spin.Sub(b.Spin)
	}
	for k := uint32(0); k < 4; k++ {
		if memory.Feature>>k&1 == 0 {
			continue
		}
		closing := -velocity.Add(spin.Cross(c.Points[k].Arm)).Dot(c.Normal)
		if memory.Impulses[k] > 0 || c.Points[k].Gap < float32(most(closing, 0)*TickTime)+Padding/2 {
			c.Extra = 0
			if closing > bounceSpeed && c.Restitution > 0 {
				c.Approach = most(c.Approach, closing)
			}
		}
	}
	if c.Extra == 0 {
		atomicAdd(&w.Movers[c.A].Touching, 1)
		if c.B < PartBit {
			atomicAdd(&w.Movers[c.B].Touching, 1)
		}
	}
}
