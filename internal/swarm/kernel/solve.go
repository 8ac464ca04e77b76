package kernel

// All contacts are solved at once, each against its share of its bodies' masses, and their
// results are summed. They are soft, and start from the impulses of the substep before.
const (
	// pushRate is the share of an overlap that a substep undoes. It must stay below
	// leak, the share of an impulse that is forgotten, or deep piles oscillate.
	pushRate = 0.03
	leak     = 0.04
	// maxPushOut is the fastest that overlapping bodies part, in metres a second.
	maxPushOut = 2
	// slop is the overlap, in metres, that resting contacts keep so as not to flicker.
	slop = 0.001
	// maxLoading is how fast a remembered impulse may grow, as a speed. More is
	// a blow and not a load: repeating it would make everything bounce.
	maxLoading = 0.3

	sumScale = 1 << 18
	maxTerm  = 1000
)

func fixed(x float32) int32 { return truncate(float32(within(x, maxTerm) * sumScale)) }

func floating(s Sum) vec3 {
	return vec3{X: float32(s.X), Y: float32(s.Y), Z: float32(s.Z)}.Scale(1.0 / sumScale)
}

// side is one body of a contact, with the inverse mass and inertia of its share.
type side struct {
	Velocity, Spin, Diagonal, Skew vec3
	InverseMass                    float32
}

func (w *World) load(s *side, i, extra uint32) {
	m := &w.Movers[i]
	shares := float32(m.Touching + extra)
	s.Velocity = m.Velocity
	s.Spin = m.Spin
	s.Diagonal = m.Diagonal.Scale(shares)
	s.Skew = m.Skew.Scale(shares)
	s.InverseMass = float32(m.InverseMass * shares)
}

func yield(s *side, torque vec3) vec3 { return symmetric(s.Diagonal, s.Skew, torque) }

// The sums of a Mover.
const (
	toPush = iota
	toShock
	toHold
)

// deliver adds an impulse and its moment to one of a body's sums.
func (w *World) deliver(i, to uint32, impulse, moment vec3) {
	m := &w.Movers[i]
	if m.InverseMass == 0 {
		return
	}
	linear := impulse.Scale(m.InverseMass)
	angular := symmetric(m.Diagonal, m.Skew, moment)
	push := Sum{X: fixed(linear.X), Y: fixed(linear.Y), Z: fixed(linear.Z)}
	turn := Sum{X: fixed(angular.X), Y: fixed(angular.Y), Z: fixed(angular.Z)}
	switch to {
	case toPush:
		gatherSum(&m.Push, push)
		gatherSum(&m.Turn, turn)
	case toShock:
		gatherSum(&m.Shock, push)
		gatherSum(&m.Shake, turn)
	default:
		gatherSum(&m.Hold, push)
		gatherSum(&m.Brace, turn)
	}
}

// exchange gives A an impulse with its moment about A's centre, and B the opposite.
func (w *World) exchange(slot, to uint32, impulse, moment vec3) {
	c := &w.Contacts[slot]
	w.deliver(c.A, to, impulse, moment)
	if c.B < PartBit {
		w.deliver(c.B, to, impulse.Neg(), moment.Add(c.Offset.Cross(impulse)).Neg())
	}
}

// Warm works out a contact's masses, and has its remembered impulses act in every substep.
func (w *World) Warm(index uint32) {
	slot := w.contactAt(index)
	c := &w.Contacts[slot]
	memory := &w.Memories[c.Memory]
	var a, b side
	w.load(&a, c.A, c.Extra)
	if c.B < PartBit {
		w.load(&b, c.B, c.Extra)
		if c.Extra == 0 {
			gatherMax(&w.Movers[c.A].Restless, SleepTicks-w.Bodies[c.B].Still)
			gatherMax(&w.Movers[c.B].Restless, SleepTicks-w.Bodies[c.A].Still)
		}
	}
	normal := c.Normal
	across := c.Offset.Cross(normal)
	var middle, moment vec3
	var count, total float32
	used := memory.Feature & 15
	for k := uint32(0); used>>k != 0; k++ {
		if used>>k&1 != 0 {
			arm := c.Points[k].Arm
			leverA := arm.Cross(normal)
			leverB := leverA.Add(across)
			c.Masses[k] = 1 / (a.InverseMass + b.InverseMass + leverA.Dot(yield(&a, leverA)) + leverB.Dot(yield(&b, leverB)))
			moment = moment.Add(leverA.Scale(memory.Impulses[k]))
			total += memory.Impulses[k]
			middle = middle.Add(arm)
			count++
		}
	}
	c.Middle = middle.Scale(1 / count)
	if count > 1 {
		c.Spread = norm(c.Points[0].Arm.Sub(c.Middle))
	}
	if total > 0 {
		moment = moment.Add(c.Middle.Cross(memory.Friction)).Add(normal.Scale(memory.Twist))
		w.exchange(slot, toHold, normal.Scale(total).Add(memory.Friction), moment)
	}
}

// pressure is what a contact's points did in a substep.
type pressure struct {
	// Total is all of the impulse, Added the part that is new, and Shock the part that is not remembered.
	Total, Added, Shock float32
	// Moment and ShockMoment are those of Added and Shock.
	Moment, ShockMoment vec3
}

// Solve corrects a contact's impulses for one substep.
func (w *World) Solve(index uint32) {
	slot := w.contactAt(index)
	c := &w.Contacts[slot]
	memory := &w.Memories[c.Memory]
	var a, b side
	w.load(&a, c.A, c.Extra)
	b.Velocity = c.Surface
	if c.B < PartBit {
		w.load(&b, c.B, c.Extra)
	}
	p := w.press(slot, &a, &b)
	if p.Total == 0 && p.Added == 0 {
		return
	}
	if p.Shock > 0 || p.Total > 0 && w.Step.Phase == Substeps-1 {
		w.touch(c.A, c.B)
	}
	limit := float32(c.Friction * p.Total)
	friction := flushed(capped(memory.Friction.Add(grip(&a, &b, c.Normal, c.Middle, c.Middle.Add(c.Offset))), limit))
	added := friction.Sub(memory.Friction)
	twist := float32(0)
	if c.Spread > 0 {
		give := c.Normal.Dot(yield(&a, c.Normal).Add(yield(&b, c.Normal)))
		twist = flush(within(memory.Twist-a.Spin.Sub(b.Spin).Dot(c.Normal)/give, float32(limit*c.Spread)))
	}
	w.exchange(slot, toPush, c.Normal.Scale(p.Added).Add(added), p.Moment.Add(c.Middle.Cross(added)).Add(c.Normal.Scale(twist-memory.Twist)))
	if p.Shock > 0 {
		share := p.Shock / p.Total
		lost := friction.Scale(share)
		lostTwist := float32(twist * share)
		w.exchange(slot, toShock, c.Normal.Scale(p.Shock).Add(lost), p.ShockMoment.Add(c.Middle.Cross(lost)).Add(c.Normal.Scale(lostTwist)))
		friction = flushed(friction.Sub(lost))
		twist = flush(twist - lostTwist)
	}
	memory.Friction = friction
	memory.Twist = twist
}

func (w *World) touch(i, other uint32) {
	if other >= PartBit {
		gatherOr(&w.Movers[i].Touched, w.Parts[other-PartBit].Layer)
		return
	}
	gatherOr(&w.Movers[i].Touched, w.Bounds[other].Layer)
	gatherOr(&w.Movers[other].Touched, w.Bounds[i].Layer)
}

// press solves the points of a contact one after another.
func (w *World) press(slot uint32, a, b *side) pressure {
	c := &w.Contacts[slot]
	memory := &w.Memories[c.Memory]
	normal := c.Normal
	across := c.Offset.Cross(normal)
	moved := w.Movers[c.A].Moved.Sub(c.Surface.Scale(float32(float32(w.Step.Phase) * stepTime)))
	turn := w.Movers[c.A].Turned
	opened := float32(slop)
	if c.B < PartBit {
		moved = moved.Sub(w.Movers[c.B].Moved)
		turn = turn.Sub(w.Movers[c.B].Turned)
		opened -= across.Dot(w.Movers[c.B].Turned)
	}
	opened += moved.Dot(normal)
	parting := a.Velocity.Sub(b.Velocity).Dot(normal)
	impulses := memory.Impulses
	// A blow on several points is not corrected by later substeps, so it gets more rounds now.
	points := uint32(1)
	if c.Spread > 0 {
		points = 4
	}
	end := points
	for at := uint32(0); at < end; at++ {
		k := at % 4
		mass := c.Masses[k]
		if mass == 0 {
			continue
		}
		leverA := c.Points[k].Arm.Cross(normal)
		leverB := leverA.Add(across)
		speed := parting + a.Spin.Dot(leverA) - b.Spin.Dot(leverB)
		impulse := impulseFor(impulses[k], mass, speed, c.Points[k].Gap+opened+turn.Dot(leverA), c.Approach, c.Restitution)
		if impulse == impulses[k] {
			continue
		}
		added := impulse - impulses[k]
		impulses[k] = impulse
		parting += float32(added * (a.InverseMass + b.InverseMass))
		a.Spin = a.Spin.Add(yield(a, leverA).Scale(added))
		b.Spin = b.Spin.Sub(yield(b, leverB).Scale(added))
		if points > 1 && added > mass {
			end = 16
		}
	}
	return w.remember(slot, points, impulses)
}

// remember stores the part of a substep's impulses that is a load.
func (w *World) remember(slot, points uint32, impulses [4]float32) pressure {
	c := &w.Contacts[slot]
	memory := &w.Memories[c.Memory]
	var p pressure
	for k := uint32(0); k < points; k++ {
		old := memory.Impulses[k]
		if impulses[k] == 0 && old == 0 {
			continue
		}
		kept := flush(least(impulses[k], old+float32(c.Masses[k]*maxLoading)))
		memory.Impulses[k] = kept
		p.Total += impulses[k]
		p.Added += impulses[k] - old
		p.Shock += impulses[k] - kept
		p.Moment = p.Moment.Add(c.Points[k].Arm.Scale(impulses[k] - old))
		p.ShockMoment = p.ShockMoment.Add(c.Points[k].Arm.Scale(impulses[k] - kept))
	}
	p.Moment = p.Moment.Cross(c.Normal)
	p.ShockMoment = p.ShockMoment.Cross(c.Normal)
	return p
}

// impulseFor returns a point's whole impulse for a substep, given the speed at which it parts under the old one.
func impulseFor(old, mass, speed, gap, approach, restitution float32) float32 {
	excess := speed + float32(gap*(1/stepTime))
	if approach > 0 && gap < approach*stepTime {
		excess = speed - float32(approach*restitution)
	} else if gap < -tiny {
		excess = float32((speed + most(float32(gap*(pushRate/stepTime)), -maxPushOut)) * (1 - leak))
		old = float32(old * (1 - leak))
	}
	return flush(most(old-float32(mass*excess), 0))
}

// grip returns the impulse that would best stop two sides from sliding.
func grip(a, b *side, normal, armA, armB vec3) vec3 {
	slip := a.Velocity.Sub(b.Velocity).Add(a.Spin.Cross(armA)).Sub(b.Spin.Cross(armB))
	slip = slip.Sub(normal.Scale(slip.Dot(normal)))
	square := slip.Dot(slip)
	if square < 1e-12 {
		return vec3{}
	}
	leverA := armA.Cross(slip)
	leverB := armB.Cross(slip)
	give := float32(square*(a.InverseMass+b.InverseMass)) + leverA.Dot(yield(a, leverA)) + leverB.Dot(yield(b, leverB))
	return slip.Scale(-square / give)
}

// Advance ends the substep before Phase, and begins that one.
func (w *World) Advance(i uint32) {
	m := &w.Movers[i]
	if m.InverseMass == 0 {
		return
	}
	if w.Step.Phase > 0 {
		m.Velocity = capped(m.Velocity.Add(floating(m.Push)), MaxSpeed)
		m.Spin = capped(m.Spin.Add(floating(m.Turn)), MaxSpin)
		m.Moved = m.Moved.Add(m.Velocity.Scale(stepTime))
		m.Turned = m.Turned.Add(m.Spin.Scale(stepTime))
		m.Hold = carried(m.Hold, m.Push, m.Shock)
		m.Brace = carried(m.Brace, m.Turn, m.Shake)
		m.Push = Sum{}
		m.Turn = Sum{}
		m.Shock = Sum{}
		m.Shake = Sum{}
	}
	if w.Step.Phase < Substeps {
		m.Velocity = m.Velocity.Add(m.Gain).Add(floating(m.Hold))
		m.Spin = m.Spin.Add(floating(m.Brace))
	}
}

func carried(hold, push, shock Sum) Sum {
	return Sum{X: hold.X + push.X - shock.X, Y: hold.Y + push.Y - shock.Y, Z: hold.Z + push.Z - shock.Z}
}
