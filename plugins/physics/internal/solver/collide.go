package solver

import (
	"cmp"
	"slices"

	"rengine/engine/fmath"
	"rengine/plugins/physics/internal/lanes"
	"rengine/plugins/physics/internal/shape"
)

// maxPatches is the most manifolds that one pair has. The deepest are kept.
const maxPatches = 12

// collide brings contacts up to date, and wakes what they reach.
func (w *World) collide(parallel Parallel) {
	w.crew.reset()
	w.crew.stage((*World).collidePairs, 0, len(w.pairs), 512)
	w.crew.run(parallel)
	for _, t := range w.crew.tasks {
		for _, id := range t.found {
			w.rouse(ID(id))
		}
	}
	w.wakeJointed()
	w.awake, w.anyBody = w.awake[:0], 0
	for id, s := range w.status {
		w.anyBody |= s
		if w.status[id] &^= disturbed; s&awake != 0 {
			w.awake = append(w.awake, ID(id))
		}
	}
}

func (w *World) collidePairs(t *task, s *shape.Scratch) {
	for i := t.first; i < t.end; i++ {
		p := &w.pairs[i]
		had := p.patches
		if w.tracks[p.a].ahead+w.tracks[p.b].ahead > p.due {
			w.update(i, s)
		}
		if both := w.status[p.a] | w.status[p.b]; both&asleep != 0 && both&(awake|disturbed) != 0 && had|p.patches != 0 && p.flags&sensing == 0 {
			t.found = append(t.found, int32(p.a), int32(p.b))
		}
	}
}

// update works out a pair's contact. That then stands until the bodies have moved by a
// hundredth of their size, or for a pair that is apart, enough to close the gap.
func (w *World) update(index int, s *shape.Scratch) {
	const mostSlack, mostWait = 0.01, 100
	p := &w.pairs[index]
	a, b, trackA, trackB := &w.solids[p.a], &w.solids[p.b], &w.tracks[p.a], &w.tracks[p.b]
	if p.patches > 0 {
		lanes.Prefetch(&w.manifolds[index])
	}
	var margin float32
	if p.flags&sensing == 0 {
		margin = contactMargin
		if trackA.ahead-trackA.travel+trackB.ahead-trackB.travel > contactMargin/4 {
			bodyA, bodyB := &w.bodies[p.a], &w.bodies[p.b]
			speed := bodyA.Velocity.Distance(bodyB.Velocity) + float32(bodyA.Spin.Length()*a.geometry.Reach) + float32(bodyB.Spin.Length()*b.geometry.Reach)
			ahead := float32(lookAhead)
			if bodyB.Class == Kinematic { // nothing sweeps it, so its contacts must look all the way
				ahead += min(float32(trackB.ahead-trackB.travel), kinematicAhead)
			}
			margin += fmath.Clamp(float32(speed*Delta), 0, ahead)
		}
	}
	var patches []shape.Patch
	gap := float32(mostWait)
	if !w.ignores(p.a, p.b) {
		patches, gap = s.Collide(a.geometry, &a.frame, b.geometry, &b.frame, margin)
	}
	size := a.geometry.Thickness
	if !b.geometry.Hollow && b.geometry.Thickness < size {
		size = b.geometry.Thickness
	}
	wait := fmath.Clamp(size/100, 0, mostSlack)
	if len(patches) == 0 {
		p.patches, p.points, wait = 0, 0, fmath.Clamp(gap-touchMargin, wait, mostWait)
	} else {
		w.renew(index, patches, size)
	}
	p.due = trackA.travel + trackB.travel + float64(wait)
}

func (w *World) ignores(a, b ID) bool {
	return len(w.ignored) > 0 && w.ignored[[2]ID{min(a, b), max(a, b)}] > 0
}

// renew replaces a pair's manifolds. Each takes over the impulses of the old one that faced its way.
func (w *World) renew(index int, patches []shape.Patch, size float32) {
	const sameWay = 0.9
	p := &w.pairs[index]
	if len(patches) > 1 || p.patches > 1 {
		w.renewSeveral(index, patches, size)
		return
	}
	m := &w.manifolds[index]
	if p.patches == 0 || m.Normal.Dot(patches[0].Normal) < sameWay {
		m.Count, m.Drag, m.Twist = 0, vec{}, 0
	}
	w.fill(m, p, &patches[0], size)
	p.patches, p.points = 1, uint8(m.Count)
}

func (w *World) renewSeveral(index int, patches []shape.Patch, size float32) {
	p := &w.pairs[index]
	if len(patches) > maxPatches {
		slices.SortStableFunc(patches, func(a, b shape.Patch) int { return cmp.Compare(a.Deepest().Separation, b.Deepest().Separation) })
		patches = patches[:maxPatches]
	}
	var old [maxPatches]lanes.Manifold
	for i := range int(p.patches) {
		old[i] = *w.manifold(index, i)
	}
	w.more[index] = grow(w.more[index], len(patches)-1)
	for i := range patches {
		m, match, best := w.manifold(index, i), &lanes.Manifold{}, float32(0.9)
		for k := range old[:p.patches] {
			if along := old[k].Normal.Dot(patches[i].Normal); along > best {
				match, best = &old[k], along
			}
		}
		*m, match.Normal = *match, vec{}
		w.fill(m, p, &patches[i], size)
	}
	p.patches, p.points = uint8(len(patches)), uint8(patches[0].Count)
}

// fill gives a manifold the points of a patch, and shares its impulses out among them.
func (w *World) fill(m *lanes.Manifold, p *pair, patch *shape.Patch, size float32) {
	a, b, origin := &w.bodies[p.a], &w.bodies[p.b], w.solids[p.a].center
	m.Normal, m.Offset = patch.Normal, origin.Sub(w.solids[p.b].center)
	m.Friction, m.Restitution = fmath.Sqrt(float32(a.Friction*b.Friction)), max(a.Restitution, b.Restitution)
	if patch.Count == 1 && m.Count <= 1 {
		var impulse float32
		if m.Count == 1 {
			impulse = m.Points[0].Impulse
		}
		m.Center, m.Count = patch.Points[0].Position.Sub(origin), 1
		m.Points[0] = lanes.Point{Anchor: m.Center, Separation: patch.Points[0].Separation, Impulse: impulse}
		return
	}
	old, points := m.Points, m.Points[:patch.Count]
	for i := range points {
		points[i] = lanes.Point{Anchor: patch.Points[i].Position.Sub(origin), Separation: patch.Points[i].Separation}
	}
	inherit(points, old[:m.Count], float32(size/4))
	m.Count = int32(patch.Count)
	centerFriction(m, patch.Deepest().Separation)
}

// inherit passes each old impulse to a new point within a distance. What is left goes evenly to the points that got none.
func inherit(points, old []lanes.Point, distance float32) {
	var spare float32
	var matched, count int
	for k := range old {
		spare += old[k].Impulse
		for i := range points {
			if matched>>i&1 == 0 && points[i].Anchor.DistanceSquared(old[k].Anchor) < distance*distance {
				points[i].Impulse, spare = old[k].Impulse, spare-old[k].Impulse
				matched, count = matched|1<<i, count+1
				break
			}
		}
	}
	for i := range points {
		if matched>>i&1 == 0 && points[i].Separation < touchMargin {
			points[i].Impulse = max(spare, 0) / float32(len(points)-count)
		}
	}
}

// centerFriction puts friction amid the points that touch, or nearly.
func centerFriction(m *lanes.Manifold, deepest float32) {
	var sum vec
	var total float32
	points := m.Points[:m.Count]
	for i := range points {
		weight := fmath.Clamp(2-(points[i].Separation-deepest)/touchMargin, 0, 1)
		sum, total = sum.Add(points[i].Anchor.Scale(weight)), total+weight
	}
	m.Center = sum.Scale(1 / total)
	for i := range points {
		points[i].Lever = points[i].Anchor.Distance(m.Center)
	}
}
