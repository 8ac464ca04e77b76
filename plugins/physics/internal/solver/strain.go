package solver

// Contacts and joints are only as stiff as their lighter body allows, so a light stack or chain gives way under
// a heavy load. Stiffness grows with the square of the substeps, so small islands of very unequal masses take more.
const (
	strainRatio  = 10
	mostStrained = 128 // bodies in an island
	fineness     = 4   // times the substeps
)

// strain finds the awake bodies that take fine substeps.
type strain struct {
	// lightest and heaviest bound every mass that there has been. They only save work.
	lightest, heaviest float32
	marked             []bool // by body
	loads              []load // by root
	plan               plan
}

type load struct {
	lightest, heaviest float32
	bodies             int32
}

func (s *strain) note(mass float32) {
	if s.heaviest == 0 {
		s.lightest = mass
	}
	s.lightest, s.heaviest = min(s.lightest, mass), max(s.heaviest, mass)
}

// has reports whether a dynamic body that is awake belongs in the plan that is being made.
func (w *World) has(id ID) bool { return !w.split || w.strain.marked[id] == w.plan.fine }

// divide shares the awake bodies between the two plans. A kinematic one is in both.
func (w *World) divide() {
	s, fine := &w.strain, &w.strain.plan
	w.plan.bodies, w.split = append(w.plan.bodies[:0], w.awake...), false
	fine.bodies, fine.unsorted, fine.joints = fine.bodies[:0], fine.unsorted[:0], fine.joints[:0]
	if s.heaviest < strainRatio*s.lightest {
		return
	}
	w.weighIslands()
	w.plan.bodies, s.marked = w.plan.bodies[:0], grow(s.marked, len(w.bodies))
	for _, id := range w.awake {
		l, both := &s.loads[w.islands.root(id)], w.status[id]&kinematic != 0
		s.marked[id] = !both && l.bodies <= mostStrained && l.heaviest >= strainRatio*l.lightest
		if w.split = w.split || s.marked[id]; both || s.marked[id] {
			fine.bodies = append(fine.bodies, id)
		}
		if !s.marked[id] {
			w.plan.bodies = append(w.plan.bodies, id)
		}
	}
}

func (w *World) weighIslands() {
	s, sets := &w.strain, &w.islands
	sets.reset(len(w.bodies), w.awake)
	join := func(a, b ID) {
		if w.status[a]&(awake|kinematic) == awake && w.status[b]&(awake|kinematic) == awake {
			a, b = sets.root(a), sets.root(b)
			sets.parents[max(a, b)] = min(a, b)
		}
	}
	for i := range w.pairs {
		if p := &w.pairs[i]; p.patches > 0 && p.flags&sensing == 0 {
			join(p.a, p.b)
		}
	}
	for i := range w.joints {
		join(w.joints[i].Base, w.joints[i].Body)
	}
	s.loads = grow(s.loads, len(w.bodies))
	for _, id := range w.awake { // a root is its island's lowest body, so it comes first
		mass := w.bodies[id].Mass
		s.loads[id] = load{mass, mass, 0}
		l := &s.loads[sets.root(id)]
		*l = load{min(l.lightest, mass), max(l.heaviest, mass), l.bodies + 1}
	}
}

// scaleImpulses is for a plan of fine substeps, since what is kept is always the impulse of an ordinary one.
func (w *World) scaleImpulses(factor float32) {
	for _, c := range w.plan.unsorted {
		m := w.manifold(int(c.pair), int(c.patch))
		m.Drag, m.Twist = m.Drag.Scale(factor), float32(m.Twist*factor)
		for i := range m.Points[:m.Count] {
			m.Points[i].Impulse = float32(m.Points[i].Impulse * factor)
		}
	}
	for i := range w.plan.joints {
		for k, impulse := range w.plan.joints[i].impulses {
			w.plan.joints[i].impulses[k] = float32(impulse * factor)
		}
	}
}
