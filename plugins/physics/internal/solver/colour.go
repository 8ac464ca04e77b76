package solver

import (
	"math/bits"

	"rengine/plugins/physics/internal/lanes"
)

const (
	// The contacts of one colour share no dynamic body. Those that fit no colour overflow, and are solved one by one.
	colours  = 64
	overflow = colours
	// A bucket holds the contacts of one colour that have one number of points.
	buckets = (colours + 1) * 4
)

type contact struct {
	a, b        ID
	pair        int32
	bucket      uint16
	patch       uint8
	bothDynamic bool
}

// span is the part of the sorted contacts that makes one batch.
type span struct{ first, count int32 }

// plan is the order in which a step solves some bodies' contacts and joints.
type plan struct {
	used     []uint64 // by body: a bit for each colour that it has
	unsorted []contact
	contacts []contact
	spans    []span
	batches  []lanes.Batch
	starts   [colours + 2]int // by colour, into batches
	held     []heldVelocity   // by body
	order    []uint64         // scratch
	runs     []int            // into joints
	joints   []activeJoint
	spare    lanes.Manifold

	bodies        []ID
	fine          bool
	substep       float32
	jointSoftness lanes.Softness
}

// colour sorts the contacts of awake bodies into batches. Those with what does not
// move take the last colours, so they have the last word.
func (w *World) colour() {
	p := &w.plan
	p.used = grow(p.used, len(w.bodies))
	for _, id := range w.awake {
		p.used[id] = 0
	}
	var counts [buckets]int32
	var flags pairFlags
	list, used, status := p.unsorted[:0], p.used, w.status
	for i := range w.pairs {
		pair := &w.pairs[i]
		if flags |= pair.flags; pair.patches == 0 || pair.flags&sensing != 0 || status[pair.a]&awake == 0 || status[pair.b]&asleep != 0 || !w.has(pair.a) {
			continue
		}
		for patch, points := 0, int(pair.points); patch < int(pair.patches); patch++ {
			if patch > 0 {
				points = int(w.more[i][patch-1].Count)
			}
			colour := overflow
			if pair.flags&bothDynamic != 0 {
				colour = bits.TrailingZeros64(^(used[pair.a] | used[pair.b]))
				used[pair.b] |= 1 << colour
			} else if free := ^used[pair.a]; free != 0 {
				colour = bits.Len64(free) - 1
			}
			used[pair.a] |= 1 << colour
			bucket := 4*colour + points - 1
			counts[bucket]++
			list = append(list, contact{pair.a, pair.b, int32(i), uint16(bucket), uint8(patch), pair.flags&bothDynamic != 0})
		}
	}
	p.unsorted, w.reports = list, flags&reporting != 0
	p.sort(&counts)
}

func (p *plan) sort(counts *[buckets]int32) {
	var next [buckets]int32
	var total int32
	p.spans = p.spans[:0]
	for bucket, count := range counts {
		width := int32(lanes.Width)
		if bucket/4 == overflow {
			width = 1
		}
		if bucket%4 == 0 {
			p.starts[bucket/4] = len(p.spans)
		}
		for done := int32(0); done < count; done += width {
			p.spans = append(p.spans, span{total + done, min(width, count-done)})
		}
		next[bucket], total = total, total+count
	}
	p.starts[overflow+1] = len(p.spans)
	p.contacts, p.batches = grow(p.contacts, int(total)), grow(p.batches, len(p.spans))
	for _, c := range p.unsorted {
		p.contacts[next[c.bucket]] = c
		next[c.bucket]++
	}
}

// load points a batch at its manifolds and bodies.
func (w *World) load(index int) {
	span, batch := w.plan.spans[index], &w.plan.batches[index]
	contacts := w.plan.contacts[span.first:][:span.count]
	for lane, c := range contacts {
		m := w.manifold(int(c.pair), int(c.patch))
		lanes.Prefetch(m)
		batch.Set(lane, m, &w.motions[c.a], &w.motions[c.b], c.bothDynamic)
	}
	batch.Close(len(contacts), int(contacts[0].bucket%4)+1, &w.plan.spare)
}
