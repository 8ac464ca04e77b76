// Package crowd keeps walkers from running into each other. It knows nothing of the ground.
//
// Each pair that is about to meet shares out the sideways speed with which they would just miss.
// Any that still overlap are pushed apart.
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
	// Settled says that it has stopped at its goal.
	Settled bool
}

// Advice is what a walker should do about the others.
type Advice struct {
	// Dodge is to be added to its Wish, and Push to its Position.
	Dodge, Push fmath.Vec2
	// Joined says that it touches a settled walker of its party.
	Joined bool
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

// Crowd holds the memory of Advise.
type Crowd struct {
	// Skipped counts the walkers that had too many others near to look at them all, in the last Advise.
	Skipped int

	starts []int32 // by slot of the grid, and one more: the first in sorted
	slots  []int32 // by walker
	sorted []member
	places []fmath.Vec2 // of sorted, apart so that the search stays in the cache
	delta  float32
}

type member struct {
	Walker
	Advice
	index int32
}

// Advise fills advice, which is as long as walkers, for a step of delta seconds.
func (c *Crowd) Advise(walkers []Walker, advice []Advice, delta float32) {
	var largest float32
	for i := range walkers {
		if walkers[i].Radius > largest {
			largest = walkers[i].Radius
		}
	}
	reach := largest + largest + sight
	side := int32(4) << (bits.Len(uint(len(walkers))) / 2)
	c.sort(walkers, reach, side)
	c.delta, c.Skipped = delta, 0
	limit, mask := float32(reach*reach), side-1
	for i := range int32(len(c.sorted)) {
		// Each pair is met once: from the one that is earlier in its row, or in the row before.
		slot := c.slots[c.sorted[i].index]
		x, row, nextRow := slot&mask, slot&^mask, (slot&^mask+side)&(side*side-1)
		c.meetAll(i, i+1, c.starts[row+min(x+2, side)], limit)
		c.meetAll(i, c.starts[nextRow+max(x-1, 0)], c.starts[nextRow+min(x+2, side)], limit)
		switch x { // the grid wraps round
		case 0:
			c.meetAll(i, c.starts[nextRow+mask], c.starts[nextRow+side], limit)
		case mask:
			c.meetAll(i, c.starts[row], c.starts[row+1], limit)
			c.meetAll(i, c.starts[nextRow], c.starts[nextRow+1], limit)
		}
	}
	for i := range c.sorted {
		advice[c.sorted[i].index] = c.sorted[i].Advice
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
	if cap(c.sorted) < len(walkers) {
		c.sorted, c.places = make([]member, 2*len(walkers)), make([]fmath.Vec2, 2*len(walkers))
	}
	c.sorted, c.places = c.sorted[:len(walkers)], c.places[:len(walkers)]
	for i := len(walkers) - 1; i >= 0; i-- {
		c.starts[c.slots[i]]--
		at := c.starts[c.slots[i]]
		c.sorted[at], c.places[at] = member{Walker: walkers[i], index: int32(i)}, walkers[i].Position
	}
}

func (c *Crowd) meetAll(i, first, end int32, limit float32) {
	if end-first > mostMet {
		c.Skipped++
		end = first + mostMet
	}
	place := c.places[i]
	for j := first; j < end; j++ {
		if apart := c.places[j].Sub(place); apart.LengthSquared() < limit {
			c.meet(&c.sorted[i], &c.sorted[j], apart)
		}
	}
}

// meet settles matters between two walkers. apart leads from the first to the second.
func (c *Crowd) meet(a, b *member, apart fmath.Vec2) {
	if a.Bottom >= b.Top || b.Bottom >= a.Top || a.Yield+b.Yield == 0 {
		return
	}
	touching := a.Radius + b.Radius
	clear := touching + comfort
	next := apart.Add(b.Velocity.Sub(a.Velocity).Scale(c.delta))
	if squared := next.LengthSquared(); squared < float32(clear*clear) {
		if a.Party == b.Party && a.Party != 0 {
			a.Joined, b.Joined = a.Joined || b.Settled, b.Joined || a.Settled
		}
		if squared < float32(touching*touching) {
			push, share := separation(a, b, next, touching), a.Yield/(a.Yield+b.Yield)
			a.Push, b.Push = a.Push.Sub(push.Scale(share)), b.Push.Add(push.Scale(1-share))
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
	dodge, share := left.Scale(float32(2*lack)/max(ahead/speedSquared, soonest)), dodgeShare(a, b)
	a.Dodge, b.Dodge = a.Dodge.Add(dodge.Scale(share)), b.Dodge.Sub(dodge.Scale(1-share))
}

// dodgeShare returns the first walker's part. One that stands is walked round, unless the other never gives way.
func dodgeShare(a, b *member) float32 {
	switch standsA, standsB := a.Wish == (fmath.Vec2{}), b.Wish == (fmath.Vec2{}); {
	case standsA && !standsB && b.Yield > 0:
		return 0
	case standsB && !standsA && a.Yield > 0:
		return 1
	}
	return a.Yield / (a.Yield + b.Yield)
}

// separation returns how far the second walker must move from the first to be clear of it.
func separation(a, b *member, apart fmath.Vec2, touching float32) fmath.Vec2 {
	distance := apart.Length()
	if distance < 1e-4 {
		const goldenAngle = 2.39996
		return fmath.V2(touching, 0).Rotate(float32(float32((a.index+3*b.index)%1024) * goldenAngle))
	}
	return apart.Scale((touching - distance) / distance)
}
