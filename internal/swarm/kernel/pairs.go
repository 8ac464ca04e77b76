package kernel

// A Candidate is a neighbour that a body found. Its ID is a slot, or PartBit and an index. Its Order is a rank above
// some bits of a slot or a key, so that sorting puts first what matters most: parts by distance, then bodies by distance.
type Candidate struct{ Order, ID uint32 }

// PartBit tells a part's ID from a body's.
const PartBit = 1 << 30

const (
	rankShift = 19
	ranks     = 4095
	// Searches gather a handful before they look closer. Threads run in step, and
	// would otherwise all wait for the closer look whenever any one found something.
	handful = 12
)

// Pair finds the neighbours that a body owns. Phase 0 is for those awake, and 1 for those
// that they woke. Of two bodies the one that looks first owns the pair, or else the lower slot.
func (w *World) Pair(i uint32) {
	b := &w.Bodies[i]
	if b.Generation == 0 || w.Bounds[i].Asleep != w.Step.Phase {
		return
	}
	if w.Step.Phase == 1 {
		if w.Movers[i].Woken == 0 {
			return
		}
		b.Still = drowsy
		w.rouse(i)
	}
	found := uint32(0)
	if b.Traits.Flags&HitsParts != 0 {
		found = w.findParts(i)
	}
	if b.Traits.Flags&HitsBodies != 0 {
		found = w.findBodies(i, found)
	}
	w.Movers[i].Owned = found
	atomicAdd(&w.Counters[CountWanted], min(found, MaxPairs))
}

// keep inserts a candidate in a body's sorted list, from which the last may drop.
func (w *World) keep(i, found uint32, candidate Candidate) {
	first := i * MaxPairs
	at := first + min(found, MaxPairs-1)
	if found >= MaxPairs && w.Candidates[at].Order <= candidate.Order {
		return
	}
	for at > first && w.Candidates[at-1].Order > candidate.Order {
		w.Candidates[at] = w.Candidates[at-1]
		at--
	}
	w.Candidates[at] = candidate
}

func rank(share float32) uint32 { return uint32(truncate(float32(least(most(share, 0), 1) * ranks))) }

func (w *World) firstIn(cell uint32) uint32 {
	if w.Cells[cell].Count > MaxCrowd {
		return 0
	}
	return w.Cells[cell].Head
}

func (w *World) findBodies(i, before uint32) uint32 {
	center := w.Bounds[i].Center
	extent := w.Bounds[i].Extent
	low := center.Sub(extent).Sub(splat(w.Step.Reach))
	high := center.Add(extent).Add(splat(w.Step.Reach))
	if w.Cells[w.Bounds[i].Cell-1].Count > MaxCrowd {
		atomicAdd(&w.Counters[CountDropped], 1)
	}
	first := place{X: w.column(low.X), Y: w.column(low.Y), Z: w.column(low.Z)}
	last := place{X: w.column(high.X), Y: w.column(high.Y), Z: w.column(high.Z)}
	radius := w.Bounds[i].Radius
	var near [handful]uint32
	var link uint32
	found := before
	at := first
	for link != 0 || at.Y <= last.Y {
		count := uint32(0)
		for count < handful && (link != 0 || at.Y <= last.Y) {
			if link == 0 {
				link = w.firstIn(cellAt(at.X, at.Y, at.Z))
				at = after(at, first, last)
			}
			if link != 0 {
				j := link&^asleepLink - 1
				if link > i+1 && w.reaches(j, center, radius) {
					near[count] = j
					count++
				}
				link = w.Bounds[j].Next
			}
		}
		for k := uint32(0); k < count; k++ {
			found = w.meet(i, near[k], found)
		}
	}
	return found
}

type place struct{ X, Y, Z uint32 }

// after returns the next cell of a block, or one above the block.
func after(at, first, last place) place {
	if at.X < last.X {
		return place{X: at.X + 1, Y: at.Y, Z: at.Z}
	}
	if at.Z < last.Z {
		return place{X: first.X, Y: at.Y, Z: at.Z + 1}
	}
	return place{X: first.X, Y: at.Y + 1, Z: first.Z}
}

func (w *World) reaches(j uint32, center vec3, radius float32) bool {
	reach := radius + w.Bounds[j].Radius
	return w.Bounds[j].Center.Sub(center).LengthSquared() <= reach*reach
}

// meet keeps j as a neighbour of i if i owns the pair, and returns the new count.
func (w *World) meet(i, j, found uint32) uint32 {
	own := &w.Bounds[i]
	other := &w.Bounds[j]
	distance := other.Center.Sub(own.Center).LengthSquared()
	reach := own.Radius + other.Radius
	if !overlap(other.Center.Sub(own.Center), other.Extent.Add(own.Extent)) || own.Layer&other.Mask == 0 || own.Mask&other.Layer == 0 {
		return found
	}
	if w.Step.Phase == 1 {
		if other.Asleep == 0 || j <= i && w.Movers[j].Woken != 0 {
			return found
		}
	} else if other.Asleep != 0 && w.Bodies[i].Still == 0 {
		atomicExchange(&w.Movers[j].Woken, 1)
	}
	w.keep(i, found, Candidate{Order: (ranks+1+rank(distance/(reach*reach)))<<rankShift | j, ID: j})
	return found + 1
}

// Place gives a body's pairs their Memories. If the pool is short, every body keeps fewer.
func (w *World) Place(i uint32) {
	m := &w.Movers[i]
	limit := uint32(MaxPairs)
	if w.Counters[CountWanted] > (w.Step.Bodies+MaxPairs)*PoolPairs {
		limit = PoolPairs
	}
	if m.Owned > limit {
		atomicAdd(&w.Counters[CountDropped], m.Owned-limit)
		m.Owned = limit
	}
	if m.Owned == 0 {
		return
	}
	m.First = atomicAdd(&w.Counters[CountPairs], m.Owned)
	for k := uint32(0); k < m.Owned; k++ {
		w.Memories[w.Step.Current+m.First+k] = Memory{Owner: i, Other: w.Candidates[i*MaxPairs+k].ID}
	}
}
