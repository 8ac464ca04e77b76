package gameplay

import (
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/net"
	"rengine/plugins/terrain"
)

// Vision is the resource that says which ground each team sees. Unit.SeenBy is the same for units.
//
// A server works it out in rounds, from where the units stood when the round began. It sends a team those
// eyes, exactly, and the team's clients work out the same cells from their own copy of the terrain.
type Vision struct {
	// Compared counts the rounds that a client could check against the server's, and Differed those that failed.
	Compared, Differed uint64

	grid     grid
	teams    [MaxTeams]teamVision
	spotting int32 // where spotUnits has got to
}

type teamVision struct {
	cells []uint64 // a bit for each cell in sight, as of the last round
	views []viewshed
	next  int32 // the first of views that the round has yet to visit
	busy  bool
	// round is the one in progress, or the last. It lacks the eyes, which are in views. On a client it is the server's account.
	round     teamEyes
	publisher engine.Entity
}

// teamEyes is the component by which a round reaches a team's clients.
type teamEyes struct {
	Team Team   `net:"all"`
	Tick uint64 `net:"all"` // when the round began
	Eyes []eye  `net:"all"`
	// If Exact, the cells are those of the terrain at this Sequence, and have this Hash. Otherwise the ground changed during the round.
	Exact    bool   `net:"all"`
	Sequence uint64 `net:"all"`
	Hash     uint64 `net:"all"`
}

// Sees reports whether a team sees the ground at a point, on any level. Neutral sees all, and so does everyone with no terrain.
func (v Vision) Sees(team Team, point fmath.Vec3) bool {
	if !team.isSide() || v.grid.columns == 0 {
		return true
	}
	column, row := v.grid.locate(point.XZ())
	return column >= 0 && column < v.grid.columns && row >= 0 && row < v.grid.rows && v.teams[team-1].has(row*v.grid.columns+column)
}

func (s *teamVision) has(cell int32) bool {
	return int(cell/64) < len(s.cells) && s.cells[cell/64]>>(cell%64)&1 != 0
}

func lookAround(t *engine.Tick, vision *Vision, settings Settings, census Census, volume terrain.Volume, changes engine.Events[terrain.Changed],
	published engine.Query[*teamEyes], commands *engine.Commands,
) {
	cell := max(positiveOr(settings.VisionCell, 2), 0.5)
	vision.follow(gridOf(volume, cell), changes.All())
	if vision.grid.columns == 0 {
		return
	}
	if t.Replica() {
		vision.followServer(published)
	}
	most := 0
	for i := range vision.teams {
		s, team := &vision.teams[i], Team(i+1)
		if !t.Replica() && !s.busy && isDue(t, engine.Entity(team), visionTicks) {
			s.beginOwn(teamEyes{Team: team, Tick: t.Number}, &census, cell, volume)
		}
		if !s.busy {
			continue
		}
		lines := 0
		for ; int(s.next) < len(s.views) && lines < int(max(settings.VisionWork, 1)); s.next++ {
			if view := &s.views[s.next]; !view.fresh {
				lines += view.survey(&vision.grid, volume, settings.HighGround)
			}
		}
		if most = max(most, lines); int(s.next) < len(s.views) {
			continue
		}
		if result := s.finish(&vision.grid, volume); t.Replica() {
			vision.compare(&s.round, &result)
		} else {
			s.publish(result, published, commands)
		}
	}
	t.Budget("gameplay.vision", most, int(settings.VisionWork))
}

// followServer begins the rounds that a client has been told of. It forgets the other
// teams' cells, which would be those of a game that it ran before it joined.
func (v *Vision) followServer(published engine.Query[*teamEyes]) {
	var told [MaxTeams]bool
	for _, account := range published.All() {
		if account.Team.isSide() {
			v.teams[account.Team-1].beginFrom(account)
			told[account.Team-1] = true
		}
	}
	for i := range v.teams {
		if !told[i] {
			v.teams[i] = teamVision{}
		}
	}
}

// follow forgets what a change of the terrain has put in doubt.
func (v *Vision) follow(g grid, changes []terrain.Changed) {
	if g != v.grid {
		v.grid = g
		for i := range v.teams {
			v.teams[i] = teamVision{publisher: v.teams[i].publisher}
		}
	}
	for _, change := range changes {
		for i := range v.teams {
			for j := range v.teams[i].views {
				view := &v.teams[i].views[j]
				at := view.eye.position()
				if change.Whole || change.Bounds.Closest(at).XZ().Distance(at.XZ()) <= view.eye.reach()+1 {
					view.fresh = false
				}
			}
		}
	}
}

func (s *teamVision) beginOwn(round teamEyes, census *Census, cell float32, volume terrain.Volume) {
	var buffer [256]eye
	eyes := buffer[:0]
	for i := range census.units {
		if unit := &census.units[i]; unit.Team == round.Team && unit.sight > 0 {
			eyes = append(eyes, eyeOf(unit, cell, volume))
		}
	}
	if len(eyes) > 0 || len(s.views) > 0 {
		slices.SortFunc(eyes, compareEyes)
		s.begin(round, slices.Compact(eyes))
	}
}

func (s *teamVision) beginFrom(account *teamEyes) {
	if !s.busy && account.Tick != s.round.Tick {
		round := *account
		round.Eyes = nil
		s.begin(round, account.Eyes)
	}
}

// begin keeps the viewsheds of the eyes that are still there, and hands the others' memory to the new ones.
func (s *teamVision) begin(round teamEyes, eyes []eye) {
	s.round, s.next, s.busy = round, 0, true
	kept := 0
	for i := range s.views {
		if _, stays := slices.BinarySearchFunc(eyes, s.views[i].eye, compareEyes); stays {
			s.views[kept], s.views[i] = s.views[i], s.views[kept]
			kept++
		}
	}
	count := kept
	for _, e := range eyes {
		if _, known := slices.BinarySearchFunc(s.views[:kept], e, func(v viewshed, e eye) int { return compareEyes(v.eye, e) }); known {
			continue
		}
		if count == len(s.views) {
			s.views = append(s.views, viewshed{})
		}
		e.Sight = min(e.Sight, maxSight)
		s.views[count] = viewshed{eye: e, bits: s.views[count].bits[:0]}
		count++
	}
	s.views = slices.Delete(s.views, count, len(s.views))
	slices.SortFunc(s.views, func(a, b viewshed) int { return compareEyes(a.eye, b.eye) })
}

// finish makes the round's viewsheds the team's cells, and returns its account without the eyes.
func (s *teamVision) finish(g *grid, volume terrain.Volume) teamEyes {
	s.busy, s.cells = false, append(s.cells[:0], make([]uint64, (g.columns*g.rows+63)/64)...)
	result := teamEyes{Team: s.round.Team, Tick: s.round.Tick, Exact: true, Sequence: volume.Sequence()}
	for i := range s.views {
		s.views[i].addTo(s.cells, g)
		result.Exact = result.Exact && s.views[i].fresh
	}
	for _, word := range s.cells {
		result.Hash = (result.Hash ^ word) * 0x9E3779B97F4A7C15
		result.Hash ^= result.Hash >> 32
	}
	return result
}

func (s *teamVision) publish(result teamEyes, published engine.Query[*teamEyes], commands *engine.Commands) {
	account, found := published.Get(s.publisher)
	if found {
		result.Eyes = account.Eyes[:0]
	}
	for i := range s.views {
		result.Eyes = append(result.Eyes, s.views[i].eye)
	}
	if found {
		*account = result
	} else {
		s.publisher = commands.Spawn(result, net.Replicated{Priority: 4})
	}
}

// compare checks a client's round, if both sides did theirs on the same ground.
func (v *Vision) compare(server, own *teamEyes) {
	if server.Exact && own.Exact && server.Sequence == own.Sequence {
		if v.Compared++; server.Hash != own.Hash {
			v.Differed++
		}
	}
}
