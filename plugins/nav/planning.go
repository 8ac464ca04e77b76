package nav

import (
	"cmp"
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/nav/internal/mesh"
	"rengine/plugins/nav/internal/route"
	"rengine/plugins/nav/internal/solid"
)

// job is the search that a layer's planner has half done. Its layer is nil if there is none.
type job struct {
	entity engine.Entity
	layer  *layer
}

const (
	// Once the ground has changed, an agent looks for a better way this often, in ticks, and one that has none more often.
	reviewPeriod, retryPeriod = 120, 20
	// leastParty is how many agents must want a path to one goal at once for a flow field to be made.
	leastParty = 8
	// lostBonus is how many ticks of waiting it is worth to have no path.
	lostBonus = 60
)

// assess finds where an agent stands, and whether it needs a search.
func (s *simulation) assess(w *walker) {
	m := &w.memory
	if !m.is(airborne) && m.buried == 0 {
		w.rect = w.layer.mesh.Locate(w.feet)
	}
	switch {
	case !w.Going:
		m.flags &^= hasPlan | escaping | settled
		m.need, m.waited, m.still, w.Path, w.Remaining, w.Cause = content, 0, 0, w.Path[:0], 0, NoCause
	case !m.is(hasPlan) || m.planned != w.Goal:
		m.flags &^= hasPlan | settled
		m.need = lost
	case m.is(settled):
	case w.rect == nil && !w.offLeg() && w.Cause != Stranded, w.rect != nil && (w.Cause == Stranded || m.is(escaping) && len(w.Path) == 0):
		m.need = lost
	case len(w.layer.changed) > 0 && m.need != lost && w.pathIsCut():
		m.need = lost
	case m.ground != uint32(w.layer.mesh.Hash()) && !s.predicting:
		period := uint64(reviewPeriod)
		if w.Cause != NoCause {
			period = retryPeriod
		}
		if (s.tick.Number+uint64(w.party()))%period == 0 { // a party looks all at once, and shares a field
			m.need = max(m.need, curious)
		}
	}
}

// offLeg reports whether the agent is meant to be off the mesh.
func (w *walker) offLeg() bool { return len(w.Path) > 0 && w.Path[0].OffGround }

// pathIsCut follows those legs of the path that cross a tile that has just changed.
func (w *walker) pathIsCut() bool {
	from := w.feet
	for _, to := range w.Path {
		if w.layer.changedBetween(from.XZ(), to.Position.XZ()) && !w.memory.is(escaping) && !w.layer.connects(from, to) {
			return true
		}
		from = to.Position
	}
	return false
}

func (l *layer) changedBetween(from, to fmath.Vec2) bool {
	for _, key := range l.changed {
		low, high := key.Bounds(l.mesh.Shape.Cell)
		if (from.X >= low.X || to.X >= low.X) && (from.X <= high.X || to.X <= high.X) && (from.Y >= low.Y || to.Y >= low.Y) && (from.Y <= high.Y || to.Y <= high.Y) {
			return true
		}
	}
	return false
}

func (l *layer) connects(from fmath.Vec3, to Waypoint) bool {
	if to.OffGround {
		return l.mesh.Locate(to.Position) != nil
	}
	rect := l.mesh.Locate(from)
	if rect == nil {
		return false
	}
	_, seen := rect.Sees(from.XZ(), to.Position, l.mesh.Shape.Step)
	return seen
}

// wantsSearch is false in the middle of a drop, which is seen through first.
func (w *walker) wantsSearch() bool {
	m := &w.memory
	return m.need != content && w.layer.missing == 0 && !m.is(airborne) && m.buried == 0 && (w.rect != nil || !w.offLeg())
}

// resumeSearch goes on with the job of the last tick, and returns the work done.
func (s *simulation) resumeSearch() int {
	if s.job.layer == nil {
		return 0
	}
	planner := &s.job.layer.planner
	used := planner.Run(s.source.settings.searchBudget())
	if planner.Done() {
		for i := range s.walkers {
			if w := &s.walkers[i]; w.entity == s.job.entity && w.layer == s.job.layer && w.Going && !w.memory.is(settled) {
				s.adopt(w, planner)
			}
		}
		s.job = job{}
	}
	return used
}

// plan serves agents, the longest waiting first, until the budget is used. It returns the work done in the tick, and how many still wait.
func (s *simulation) plan(used int) (total, waiting int) {
	s.listWaiting()
	budget, sharing, queue := s.source.settings.searchBudget(), false, s.waiting
	for ; len(queue) > 0 && s.job.layer == nil && used < budget; queue = queue[1:] {
		w := queue[0]
		if w.rect == nil {
			work := w.scrambleWork()
			if work > budget-used {
				break
			}
			used += work
			s.scrambleOut(w)
			continue
		}
		planner := &w.layer.planner
		planner.Start(route.Request{From: w.rect.On(w.feet.XZ()), Goal: w.Goal, Shared: s.parties[w.party()] >= leastParty})
		used += planner.Run(budget - used)
		if sharing = planner.Request.Shared || planner.Request.InField; !planner.Done() {
			s.job = job{w.entity, w.layer}
			break
		}
		s.adopt(w, planner)
	}
	for _, w := range queue {
		count(&w.memory.waited)
	}
	if s.held++; len(queue) == 0 || len(s.queue) == 0 || !sharing {
		s.held = 0
	}
	return used, len(queue)
}

func (s *simulation) listWaiting() {
	s.waiting = s.waiting[:0]
	clear(s.parties)
	for i := range s.walkers {
		if w := &s.walkers[i]; w.wantsSearch() {
			s.waiting = append(s.waiting, w)
			s.parties[w.party()]++
		}
	}
	priority := func(w *walker) int { return int(w.memory.waited) + lostBonus*int(w.memory.need) }
	slices.SortFunc(s.waiting, func(a, b *walker) int { return cmp.Or(priority(b)-priority(a), cmp.Compare(a.entity, b.entity)) })
}

// planAlone is plan for a prediction, which leaves the layers' planners as they are.
func (s *simulation) planAlone(w *walker) {
	if w.rect == nil {
		s.scrambleOut(w)
		return
	}
	planner := &s.foresight
	planner.Mesh = w.layer.mesh
	planner.Start(route.Request{From: w.rect.On(w.feet.XZ()), Goal: w.Goal})
	if planner.Run(s.source.settings.searchBudget()); planner.Done() {
		s.adopt(w, planner)
	}
}

// adopt gives an agent the path that a planner has found.
func (s *simulation) adopt(w *walker, planner *route.Planner) {
	if len(planner.Path) == 0 {
		return
	}
	w.Path = w.Path[:0]
	for _, corner := range planner.Path {
		w.Path = append(w.Path, Waypoint{corner.Point, corner.Off})
	}
	goal := planner.Request.Goal
	w.startPath(goal)
	w.End, w.Cause, w.memory.stop = w.Path[len(w.Path)-1].Position, NoCause, min(w.reach(), 0.3)
	switch {
	case reaches(w.layer.mesh, w.End, goal, w.reach()):
		w.memory.stop = max(w.memory.stop, w.reach()-w.End.XZ().Distance(goal.XZ()))
	case w.layer.mesh.Locate(goal) != nil:
		w.Cause = CutOff
	default:
		w.Cause = s.whyNoGround(w.layer.mesh, goal)
	}
}

func (s *simulation) whyNoGround(m *mesh.Mesh, goal fmath.Vec3) Cause {
	const skin = 0.05 // a goal that is picked on a surface may be this far under it
	if _, _, open := s.column(goal.XZ()).Gap(0, goal.Y+skin); !open {
		return InsideSolid
	}
	if near := m.Nearest(goal, m.Shape.Height); near.Rect != nil && reaches(m, near.Point, goal, 0) {
		return CutOff
	}
	return NoGround
}

// startPath is for an agent whose Path is new.
func (w *walker) startPath(goal fmath.Vec3) {
	m := &w.memory
	m.planned, m.ground, m.need, m.waited, m.clock = goal, uint32(w.layer.mesh.Hash()), content, 0, 0
	m.flags = m.flags&^escaping | hasPlan
	w.measurePath()
}

func (w *walker) measurePath() {
	w.memory.beyond = 0
	for i := 1; i < len(w.Path); i++ {
		w.memory.beyond += w.Path[i-1].Position.XZ().Distance(w.Path[i].Position.XZ())
	}
}

// reaches reports whether standing at end counts as getting to a goal. A goal by a wall, where no agent's middle fits, does.
func reaches(m *mesh.Mesh, end, goal fmath.Vec3, reach float32) bool {
	if m.Locate(goal) == nil {
		reach += float32(solid.Middle(m.Shape.Radius, m.Shape.Cell) * 1.5)
	}
	above := goal.Y - end.Y
	above -= fmath.Clamp(above, -m.Shape.Step, m.Shape.Height)
	return fmath.V3(goal.X-end.X, above, goal.Z-end.Z).Length() <= reach+1e-3
}
