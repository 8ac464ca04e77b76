package nav_test

import (
	"math"
	"strings"
	"testing"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/nav"
)

var nan, infinity = float32(math.NaN()), float32(math.Inf(1))

// refusedOnce fails unless there was one refusal, logged too, of an entity and with some words.
func (s *stage) refusedOnce(e engine.Entity, words string) {
	s.Helper()
	if len(s.refused) != 1 || s.refused[0].Entity != e || !strings.Contains(s.refused[0].Reason, words) || !strings.Contains(s.log.String(), words) {
		s.Errorf("got %v, want one refusal of %v with %q", s.refused, e, words)
	}
}

func TestBadAgentsAreMendedWithTheCause(t *testing.T) {
	for words, agent := range map[string]nav.Agent{
		"Agent.Speed is NaN":        {Speed: nan},
		"Agent.Speed is 1e+09":      {Speed: 1e9},
		"Agent.Acceleration is -1":  {Acceleration: -1},
		"Agent.Lift is +Inf":        {Lift: infinity},
		"Agent.Shoved is {NaN 0 0}": {Shoved: v3(nan, 0, 0)},
		"Agent.Drive is {0 0 +Inf}": {Drive: v3(0, 0, infinity)},
		"Profile.Radius is 1000":    {Profile: nav.Profile{Radius: 1000}},
		"Profile.Height is NaN":     {Profile: nav.Profile{Height: nan}},
		"Profile.Slope is 45":       {Profile: nav.Profile{Slope: 45}},
	} {
		s := newStage(t)
		s.floor(12)
		e := s.send(v3(-2, 0, 0), v3(2, 0, 0), agent)
		s.await(e, nav.Arrived, 2)
		s.refusedOnce(e, words)
	}
}

func TestABadGoalStopsTheAgent(t *testing.T) {
	for _, goal := range []fmath.Vec3{v3(nan, 0, 0), v3(0, -infinity, 0), v3(0, 0, 1e30)} {
		s := newStage(t)
		s.floor(12)
		e := s.send(v3(1, 0, 1), goal, nav.Agent{})
		s.step(5)
		s.refusedOnce(e, "Agent.Goal is")
		is(t, "the status", s.agent(e).Status, nav.Idle)
		s.near("the agent", s.position(e), v3(1, 0, 1), 0)
	}
}

func TestAnAgentThatCannotBeServedSaysWhyAndRecovers(t *testing.T) {
	s := newStage(t)
	s.floor(12)
	e := s.send(v3(900, 0, 0), v3(2, 0, 0), nav.Agent{})
	s.step(5)
	s.refusedOnce(e, "outside Settings.Bounds")
	is(t, "the status", s.agent(e).Status, nav.Unreachable)
	edit[engine.Transform](s, e).Position = fmath.Vec3{}
	s.await(e, nav.Arrived, 2)

	s.refused = nil
	child, parent := s.send(v3(-3, 0, 3), v3(3, 0, 3), nav.Agent{}), spawn(s, v3(1, 0, 0), engine.At(v3(1, 0, 0)))
	s.must(s.app.World().SetParent(child, parent))
	s.step(5)
	s.refusedOnce(child, "parent is moved")
	edit[engine.Transform](s, parent).Position = fmath.Vec3{}
	s.await(child, nav.Arrived, 3)
}

func TestANinthProfileWaitsForOneToGoOutOfUse(t *testing.T) {
	s := newStage(t)
	s.floor(24)
	var agents []engine.Entity
	for i := range 9 {
		z := float32(2*i - 8)
		agents = append(agents, s.send(v3(-2, 0, z), v3(2, 0, z), nav.Agent{Profile: nav.Profile{Height: float32(2 + i)}}))
	}
	s.await(agents[7], nav.Arrived, 2)
	s.refusedOnce(agents[8], "over 8 profiles")
	s.destroy(agents[0])
	s.await(agents[8], nav.Arrived, 2)
}

func TestBadSettingsAndZonesAreMendedWithTheCause(t *testing.T) {
	for words, settings := range map[string]nav.Settings{
		"Settings.CellSize is 0.001":       {CellSize: 0.001},
		"Settings.CellSize is NaN":         {CellSize: nan},
		"Settings.Bounds is":               {Bounds: fmath.AABB{Min: v3(5, 0, 0), Max: v3(-5, 0, nan)}},
		"the bounds hold over":             {Bounds: fmath.AABBAround(fmath.Vec3{}, v3(30000, 0, 30000))},
		"Settings.MaterialCosts[1] is 0.5": {MaterialCosts: []float32{0, 0.5}},
		"Settings.Patience is NaN":         {Patience: nan},
		"a negative budget":                {TileBudget: -1},
		"Profile.Drop is -2":               {Profiles: []nav.Profile{{Drop: -2}}},
	} {
		s := newStage(t)
		s.floor(12)
		*resource[nav.Settings](s) = settings
		s.await(s.send(v3(-2, 0, 0), v3(2, 0, 0), nav.Agent{}), nav.Arrived, 2)
		s.refusedOnce(0, words)
	}
	s := newStage(t)
	s.floor(12)
	zone := spawn(s, fmath.Vec3{}, nav.Zone{Size: v3(nan, 1, 1)})
	s.await(s.send(v3(-4, 0, 0), v3(4, 0, 0), nav.Agent{}), nav.Arrived, 5)
	s.refusedOnce(zone, "a Zone has the Size")
}

func TestBadQueriesFindNothing(t *testing.T) {
	s := newStage(t)
	s.floor(12)
	s.keep(person)
	for _, c := range []struct {
		profile nav.Profile
		point   fmath.Vec3
	}{{person, v3(nan, 0, 0)}, {person, v3(0, 0, infinity)}, {person, v3(300, 0, 0)}, {nav.Profile{Radius: nan}, fmath.Vec3{}}, {nav.Profile{Radius: 2}, fmath.Vec3{}}} {
		_, near := s.nav().Nearest(c.profile, c.point, 10)
		_, _, flows := s.nav().Flow(c.profile, c.point).At(fmath.Vec3{})
		if path := s.nav().Path(c.profile, c.point, fmath.Vec3{}); near || flows || path.Waypoints != nil || s.nav().Straight(c.profile, fmath.Vec3{}, c.point) {
			t.Errorf("%+v finds something", c)
		}
	}
}

func TestFloorsPastTheLimitAreReported(t *testing.T) {
	s := newStage(t)
	for i := range 34 {
		s.block(v3(2, float32(3*i), 2), v3(6, float32(3*i)+0.5, 6))
	}
	s.keep(person)
	s.refusedOnce(0, "over 32 floors")
	_, found := s.nav().Nearest(person, v3(4, 93.5, 4), 0.1)
	is(t, "whether the 32nd floor is walkable", found, true)
}
