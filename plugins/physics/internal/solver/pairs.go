package solver

import (
	"slices"

	"rengine/engine/fmath"
	"rengine/plugins/physics/internal/lanes"
	"rengine/plugins/physics/internal/shape"
)

// pair is two bodies that may touch. Unless it is for a sensor, a is dynamic. A hole in the list has an a of zero.
type pair struct {
	a, b ID
	// due is the sum of the bodies' travel at which their contact must be worked out again.
	due float64
	// patches counts the manifolds, and points those of the first.
	patches, points uint8
	flags           pairFlags
	Spare           [5]uint8
}

type pairFlags uint8

const (
	bothDynamic pairFlags = 1 << iota
	sensing
	reporting
	touching    // as last reported
	firstSenses // a is the sensor; it may have ceased to be one when the pair's last event is sent
)

func (w *World) enqueue(id ID) {
	if w.status[id]&queued == 0 {
		w.status[id] |= queued
		w.moved = append(w.moved, id)
	}
}

// refit looks ahead for a body, and reports whether its padded box had to change.
func (w *World) refit(id ID) bool {
	const padding, stepsAhead = 0.04, 4
	farthest, farthestTurn := float32(0.5), float32(lookAhead)
	if w.status[id]&kinematic != 0 {
		farthest, farthestTurn = kinematicAhead, kinematicAhead
	}
	b, s, t := &w.bodies[id], &w.solids[id], &w.tracks[id]
	motion := b.Velocity.Scale(Delta)
	speed, turning := motion.Length(), float32(b.Spin.Length()*s.geometry.Reach*Delta)
	t.ahead = t.travel + float64(speed+turning)
	tight := s.geometry.WorldBounds(&s.frame).Grow(contactMargin/2 + min(turning, farthestTurn))
	if speed > farthest {
		motion = motion.Scale(farthest / speed)
	}
	needed := swept(tight, motion)
	if contains(&t.padded, &needed) {
		if loosest := tight.Grow(3*padding + float32(2*stepsAhead*speed)); contains(&loosest, &t.padded) {
			return false
		}
	}
	t.padded = swept(tight, motion.Scale(stepsAhead).ClampLength(farthest)).Grow(padding)
	return true
}

func swept(box fmath.AABB, motion vec) fmath.AABB {
	size := motion.Abs()
	return fmath.AABB{Min: box.Min.Add(motion.Sub(size).Scale(0.5)), Max: box.Max.Add(motion.Add(size).Scale(0.5))}
}

func contains(outer, inner *fmath.AABB) bool {
	return outer.Min.X <= inner.Min.X && outer.Min.Y <= inner.Min.Y && outer.Min.Z <= inner.Min.Z &&
		outer.Max.X >= inner.Max.X && outer.Max.Y >= inner.Max.Y && outer.Max.Z >= inner.Max.Z
}

// Flush brings queries and pairs up to date with changes to bodies. It must come before a query, a hash or a snapshot.
func (w *World) Flush(parallel Parallel) {
	w.settleJoints()
	w.moved = slices.DeleteFunc(w.moved, w.reindex)
	if len(w.moved) == 0 {
		return
	}
	w.tidy()
	w.crew.reset()
	w.crew.stage((*World).prune, 0, len(w.pairs), 8192)
	pruning := len(w.crew.tasks)
	w.crew.stage((*World).search, 0, len(w.moved), 128)
	w.crew.run(parallel)
	for _, t := range w.crew.tasks[:pruning] {
		for _, index := range t.found {
			w.removePair(int(index))
		}
	}
	hole := 0
	for _, t := range w.crew.tasks[pruning:] {
		for i := 0; i < len(t.found); i += 2 {
			hole = w.addPair(hole, ID(t.found[i]), ID(t.found[i+1]))
		}
	}
	w.closeHoles()
	for _, id := range w.moved {
		w.status[id] &^= queued | unpaired
		if w.solids[id].paired = w.tracks[id].padded; w.status[id]&present == 0 {
			w.bodies[id], w.status[id], w.tracks[id], w.solids[id] = Body{}, 0, track{}, solid{}
			w.vacant = min(w.vacant, int(id))
		}
	}
	w.moved = w.moved[:0]
}

// reindex puts a body's padded box in its tree, and reports whether it is as it was.
func (w *World) reindex(id ID) (unchanged bool) {
	if w.status[id]&present == 0 {
		return false
	}
	if w.tracks[id].padded == w.solids[id].paired || w.status[id]&(disturbed|unpaired) != 0 {
		w.refit(id)
	}
	if w.tracks[id].padded == w.solids[id].paired {
		w.status[id] &^= queued
		return true
	}
	w.index(id)
	return false
}

func (w *World) index(id ID) {
	if w.bodies[id].Class == Static {
		w.still.Set(int32(id), w.tracks[id].padded)
	} else {
		w.moving.Set(int32(id), w.tracks[id].padded)
	}
}

func (w *World) tidy() {
	padded := func(id int32) fmath.AABB { return w.tracks[id].padded }
	w.still.Tidy(padded)
	w.moving.Tidy(padded)
}

func (w *World) prune(t *task, _ *shape.Scratch) {
	for i := t.first; i < t.end; i++ {
		p := &w.pairs[i]
		if both := w.status[p.a] | w.status[p.b]; both&unpaired != 0 || both&queued != 0 && !w.tracks[p.a].padded.Overlaps(w.tracks[p.b].padded) {
			t.found = append(t.found, int32(i))
		}
	}
}

// search finds new pairs: the boxes that overlap now and did not before. So pairs need no index.
func (w *World) search(t *task, _ *shape.Scratch) {
	var buffer [128]int32
	for _, id := range w.moved[t.first:t.end] {
		if w.status[id]&present == 0 {
			continue
		}
		box, before := &w.tracks[id].padded, w.solids[id].paired
		near := w.moving.Search(box, buffer[:0])
		if w.bodies[id].Class != Static {
			near = w.still.Search(box, near)
		}
		fresh := near[:0]
		for _, other := range near {
			if (ID(other) > id || w.status[other]&queued == 0) && !before.Overlaps(w.solids[other].paired) && canMeet(&w.bodies[id].Settings, &w.bodies[other].Settings) {
				fresh = append(fresh, other)
			}
		}
		slices.Sort(fresh)
		for _, other := range fresh {
			t.found = append(t.found, int32(id), other)
		}
	}
}

func canMeet(a, b *Settings) bool {
	if !allows(a, b) || a.Flags&b.Flags&Sensor != 0 {
		return false
	}
	return (a.Flags|b.Flags)&Sensor != 0 || a.Class == Dynamic || b.Class == Dynamic
}

func allows(a, b *Settings) bool {
	return a.Layers&b.Mask != 0 && b.Layers&a.Mask != 0 && a.Group != b.Group
}

// addPair fills the first hole from an index on, and returns its index.
func (w *World) addPair(index int, a, b ID) int {
	if w.bodies[a].Class != Dynamic && (w.bodies[b].Class == Dynamic || w.solids[a].geometry.Hollow) {
		a, b = b, a
	}
	p, flags := pair{a: a, b: b, due: -1}, w.bodies[a].Flags|w.bodies[b].Flags
	if w.bodies[b].Class == Dynamic {
		p.flags |= bothDynamic
	}
	if flags&Sensor != 0 {
		p.flags |= sensing
	}
	if w.bodies[a].Flags&Sensor != 0 {
		p.flags |= firstSenses
	}
	if flags&(Sensor|Reports) != 0 {
		p.flags |= reporting
	}
	if w.holes == 0 {
		index = len(w.pairs)
		w.growPairs(index + 1)
	} else {
		for w.holes--; w.pairs[index].a != 0; {
			index++
		}
	}
	w.pairs[index] = p
	return index
}

func (w *World) growPairs(count int) {
	w.pairs, w.manifolds, w.more = grow(w.pairs, count), grow(w.manifolds, count), grow(w.more, count)
}

func (w *World) removePair(index int) {
	p := &w.pairs[index]
	if p.flags&touching != 0 {
		w.report(index, false)
	}
	if p.patches > 0 && p.flags&sensing == 0 {
		w.rouse(p.a)
		w.rouse(p.b)
	}
	*p = pair{}
	w.holes++
}

func (w *World) closeHoles() {
	if w.holes <= len(w.pairs)/4 {
		return
	}
	count := 0
	for i, p := range w.pairs {
		if p.a == 0 {
			continue
		}
		if w.pairs[count] = p; p.patches > 0 {
			w.manifolds[count], w.more[count], w.more[i] = w.manifolds[i], w.more[i], w.more[count]
		}
		count++
	}
	w.holes = 0
	w.growPairs(count)
}

func (w *World) manifold(pair, patch int) *lanes.Manifold {
	if patch == 0 {
		return &w.manifolds[pair]
	}
	return &w.more[pair][patch-1]
}
