// Package crowd keeps walkers from running into each other. It knows nothing of the ground.
//
// Each pair that is about to meet shares out the sideways speed with which they would just miss.
// Any that would still overlap are pushed apart.
//
//rengine:simulation
package crowd

import (
	"math/bits"

	"rengine/engine/fmath"
	"rengine/plugins/nav/internal/solid"
)

// Walker is one agent as others see it.
type Walker struct {
	Position fmath.Vec2
	// Velocity is what it has, and Wish what it would have alone.
	Velocity, Wish fmath.Vec2
	Bottom, Top    float32
	Radius         float32
	// Yield is how readily it gives way, against others. At zero it never does.
	Yield float32
	// Party is the same for walkers that have one goal, and zero for those that have none.
	Party uint32
	// Remaining is the metres to its goal.
	Remaining float32
	// Settled says that it has stopped at its goal.
	Settled bool
	// Jammed says that it has lately been held up, and Stuck that it has been for long, and still is.
	Jammed, Stuck bool
	// Squeezing says that the right of way has not got it out of a jam, so it may press through others that are on their way elsewhere.
	Squeezing bool

	// Crowd.Dodge sets these. Joined says that it touches a settled walker of its party, and Dodge is to be added to its Wish.
	Joined bool
	Dodge  fmath.Vec2
	// Amid says that it touches one that it squeezes by.
	Amid bool
	// Motion is how far it is about to go, for Crowd.Separate.
	Motion fmath.Vec2
}

const (
	// sight is the gap, in metres, from which walkers heed each other.
	sight = 2
	// horizon is how many seconds ahead they look, and soonest the least time in which they try to get clear.
	horizon, soonest = 1.5, 0.2
	// comfort is the gap that they pass at.
	comfort = 0.1
	// mostMet bounds the others that one walker looks at in one row of the grid, so that a heap costs no more than a crowd.
	mostMet = 48
)

// Crowd holds the memory of one step.
type Crowd struct {
	// Skipped counts the walkers that had too many others near to look at them all, in the last Dodge.
	Skipped int

	starts   []int32 // by slot of the grid, and one more: the first in sorted
	slots    []int32 // by walker
	sorted   []place
	contacts []contact
	delta    float32
}

// place is a walker in the grid. It is small, so that the search for neighbours stays in the cache.
type place struct {
	position fmath.Vec2
	walker   int32
}

// Dodge works out how walkers should turn aside in a step of delta seconds.
func (c *Crowd) Dodge(walkers []Walker, delta float32) {
	var largest float32
	for i := range walkers {
		if walkers[i].Radius > largest {
			largest = walkers[i].Radius
		}
	}
	reach := largest + largest + sight
	side := int32(4) << (bits.Len(uint(len(walkers))) / 2)
	c.sort(walkers, reach, side)
	c.delta, c.Skipped, c.contacts = delta, 0, c.contacts[:0]
	limit, mask := float32(reach*reach), side-1
	for i := range int32(len(c.sorted)) {
		// Each pair is met once: from the one that is earlier in its row, or in the row before.
		slot := c.slots[c.sorted[i].walker]
		x, row, nextRow := slot&mask, slot&^mask, (slot&^mask+side)&(side*side-1)
		c.meetAll(walkers, i, i+1, c.starts[row+min(x+2, side)], limit)
		c.meetAll(walkers, i, c.starts[nextRow+max(x-1, 0)], c.starts[nextRow+min(x+2, side)], limit)
		switch x { // the grid wraps round
		case 0:
			c.meetAll(walkers, i, c.starts[nextRow+mask], c.starts[nextRow+side], limit)
		case mask:
			c.meetAll(walkers, i, c.starts[row], c.starts[row+1], limit)
			c.meetAll(walkers, i, c.starts[nextRow], c.starts[nextRow+1], limit)
		}
	}
}

// sort puts the walkers in order of their slots in a square grid that repeats across the world.
func (c *Crowd) sort(walkers []Walker, cell float32, side int32) {
	c.starts, c.slots = append(c.starts[:0], make([]int32, side*side+1)...), c.slots[:0]
	for i := range walkers {
		p := walkers[i].Position
		slot := solid.Column(p.Y, cell)&(side-1)*side + solid.Column(p.X, cell)&(side-1)
		c.slots = append(c.slots, slot)
		c.starts[slot]++
	}
	var total int32
	for slot, count := range c.starts {
		total += count
		c.starts[slot] = total
	}
	c.sorted = append(c.sorted[:0], make([]place, len(walkers))...)
	for i := len(walkers) - 1; i >= 0; i-- {
		c.starts[c.slots[i]]--
		c.sorted[c.starts[c.slots[i]]] = place{walkers[i].Position, int32(i)}
	}
}

func (c *Crowd) meetAll(walkers []Walker, i, first, end int32, limit float32) {
	if end-first > mostMet {
		c.Skipped++
		end = first + mostMet
	}
	own := c.sorted[i]
	for _, other := range c.sorted[first:end] {
		if apart := other.position.Sub(own.position); apart.LengthSquared() < limit {
			c.meet(walkers, contact{own.walker, other.walker}, apart)
		}
	}
}

// meet settles matters between two walkers. apart leads from the first to the second.
func (c *Crowd) meet(walkers []Walker, pair contact, apart fmath.Vec2) {
	a, b := &walkers[pair.a], &walkers[pair.b]
	if a.Bottom >= b.Top || b.Bottom >= a.Top || a.Yield+b.Yield == 0 {
		return
	}
	clear := a.Radius + b.Radius + comfort
	if next, near := apart.Add(b.Velocity.Sub(a.Velocity).Scale(c.delta)), clear+comfort; next.LengthSquared() < float32(near*near) {
		c.contacts = append(c.contacts, pair)
		if a.Party == b.Party && a.Party != 0 {
			a.Joined, b.Joined = a.Joined || b.Settled, b.Joined || a.Settled
		}
		if squeeze(a, b) {
			a.Amid, b.Amid = true, true
			return
		}
	}

	// Wishes alone would miss a walker that is held up. Velocities alone would forget a dodge as soon as it worked.
	closing := a.Wish.Add(a.Velocity).Sub(b.Wish).Sub(b.Velocity).Scale(0.5)
	ahead, speedSquared := apart.Dot(closing), closing.LengthSquared()
	if ahead <= 0 || ahead >= float32(horizon*speedSquared) || speedSquared < 0.01 {
		return
	}
	speed := fmath.Sqrt(speedSquared)
	miss, left := closing.Cross(apart)/speed, fmath.V2(-closing.Y/speed, closing.X/speed)
	lack := clear - fmath.Abs(miss)
	if lack <= 0 {
		return
	}
	if miss >= 0 { // so two that meet head on both keep to the same hand
		left = left.Neg()
	}
	dodge, part := left.Scale(float32(2*lack)/max(ahead/speedSquared, soonest)), dodgeShare(a, b)
	a.Dodge, b.Dodge = a.Dodge.Add(dodge.Scale(part)), b.Dodge.Sub(dodge.Scale(1-part))
}

func (w *Walker) stands() bool { return w.Wish == fmath.Vec2{} }

// squeeze reports whether two walkers may overlap. A crowd that is shut in by another, or meets it in a gap, has no other way out.
func squeeze(a, b *Walker) bool {
	return (a.Squeezing || b.Squeezing) && a.Party != b.Party && a.gives() && b.gives()
}

func (w *Walker) gives() bool { return w.Party != 0 && w.Yield > 0 && !w.stands() }

// dodgeShare returns the first walker's part in turning aside. One that stands is walked round, if the other can.
func dodgeShare(a, b *Walker) float32 {
	switch {
	case a.stands() && !b.stands() && b.Yield > 0 && !b.outranks(a):
		return 0
	case b.stands() && !a.stands() && a.Yield > 0 && !a.outranks(b):
		return 1
	}
	return share(a, b)
}

// share returns the first walker's part in making room.
func share(a, b *Walker) float32 {
	switch {
	case a.outranks(b):
		return 0.02
	case b.outranks(a):
		return 0.98
	}
	return a.Yield / (a.Yield + b.Yield)
}

// outranks reports whether a walker has the right of way. In a jam, equals would push against each other for ever.
// So one that is on its way goes before one that stands, one party before another, and within a party the one that is
// ahead, or they would wedge each other in a gap. None outranks a heavier one.
func (w *Walker) outranks(other *Walker) bool {
	switch {
	case !w.Jammed && !other.Jammed || w.stands() || w.Yield > other.Yield || w.Yield == 0:
		return false
	case other.stands():
		return w.Jammed && w.Party != other.Party
	case w.Party == other.Party:
		return (w.Stuck || other.Stuck) && w.Yield == other.Yield && w.Remaining < other.Remaining
	}
	return w.Yield == other.Yield && w.Party > other.Party
}
