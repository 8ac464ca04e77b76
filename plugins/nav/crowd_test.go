package nav_test

import (
	"testing"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/nav"
)

// awaitAll runs until all agents have arrived, and returns the least distance that there was between two.
func (s *stage) awaitAll(agents []engine.Entity, seconds int) (closest float32) {
	s.Helper()
	closest = 1000
	places, left := make([]fmath.Vec3, len(agents)), 0
	for range seconds * engine.TickRate {
		s.step(1)
		left = 0
		for i, e := range agents {
			if places[i] = s.position(e); s.agent(e).Status != nav.Arrived {
				left++
			}
			for _, other := range places[:i] {
				closest = min(closest, other.Distance(places[i]))
			}
		}
		if left == 0 {
			return closest
		}
	}
	for _, e := range agents {
		if agent := s.agent(e); agent.Status != nav.Arrived {
			s.Fatalf("after %d s, %d of %d agents have not arrived, such as the one at %v\n%+v", seconds, left, len(agents), s.position(e), agent)
		}
	}
	return 0
}

func TestTwoAgentsPassHeadOnWithoutTouching(t *testing.T) {
	s := newStage(t)
	s.floor(40)
	agents := []engine.Entity{s.send(v3(-10, 0, 0), v3(10, 0, 0), nav.Agent{}), s.send(v3(10, 0, 0), v3(-10, 0, 0), nav.Agent{})}
	if closest := s.awaitAll(agents, 7); closest < 0.99 {
		t.Errorf("they came within %v m", closest)
	}
}

func TestACircleOfAgentsChangesSides(t *testing.T) {
	s := newStage(t)
	resource[nav.Settings](s).Patience = -1
	s.floor(50)
	var agents []engine.Entity
	for i := float32(0); i < 64; i++ {
		sin, cos := fmath.SinCos(i * 2 * fmath.Pi / 64)
		agents = append(agents, s.send(v3(20*sin, 0, 20*cos), v3(-20*sin, 0, -20*cos), nav.Agent{}))
	}
	if closest := s.awaitAll(agents, 30); closest < 0.8 {
		t.Errorf("two came within %v m", closest)
	}
}

func TestTwoCrowdsShareFlowFieldsAndPassInALane(t *testing.T) {
	s := newStage(t)
	resource[nav.Settings](s).Patience = -1
	s.floor(80)
	s.block(v3(-5, 0, -40), v3(5, 3, 5))
	s.block(v3(-5, 0, 11), v3(5, 3, 40))
	var agents []engine.Entity
	for i := range 60 {
		p := v3(-20-1.5*float32(i/10), 0, 1.5*float32(i%10)-15)
		agents = append(agents, s.send(p, v3(30, 0, -20), nav.Agent{}), s.send(v3(-p.X, 0, p.Z), v3(-30, 0, -20), nav.Agent{}))
	}
	s.step(3)
	if _, fields := s.nav().Searching(); fields != 2 || s.nav().WaitingAgents != 0 {
		t.Errorf("there are %d fields, and %d agents wait", fields, s.nav().WaitingAgents)
	}
	if closest := s.awaitAll(agents, 75); closest < 0.7 {
		t.Errorf("two came within %v m", closest)
	}
	for _, e := range agents {
		s.near("an agent that has arrived", s.position(e), s.agent(e).Goal, 10) // a queue in a lane leaves a longish heap
	}
}

// plank joins two floors by a way that is a little too narrow for two agents, and sends thirty across from each of some sides.
func (s *stage) plank(sides ...float32) (agents []engine.Entity) {
	s.block(v3(-4, -1, -1), v3(4, 0, 1))
	s.block(v3(-30, -1, -10), v3(-4, 0, 10))
	s.block(v3(4, -1, -10), v3(30, 0, 10))
	for i := range 30 {
		for _, side := range sides {
			agents = append(agents, s.send(v3(side*(7+1.5*float32(i/6)), 0, 1.5*float32(i%6)-4), v3(-22*side, 0, 0), nav.Agent{}))
		}
	}
	return agents
}

func TestACrowdDoesNotWedgeItselfInAGap(t *testing.T) {
	s := newStage(t)
	if closest := s.awaitAll(s.plank(-1), 30); closest < 0.8 {
		t.Errorf("two came within %v m", closest)
	}
}

func TestTwoCrowdsThatBlockEachOtherSqueezeByAndComeApart(t *testing.T) {
	s := newStage(t)
	agents := s.plank(-1, 1)
	if closest := s.awaitAll(agents, 60); closest > 0.5 {
		t.Errorf("none came within %v m, so nobody had to squeeze", closest)
	}
	s.step(30)
	if closest := s.awaitAll(agents, 5); closest < 0.9 {
		t.Errorf("in the end two are %v m apart", closest)
	}
}

func TestFirmAgentsAreNotMovedAndAJamIsReported(t *testing.T) {
	s := newStage(t)
	s.block(v3(-20, -1, -0.75), v3(20, 0, 0.75))
	guard := spawn(s, fmath.Vec3{}, nav.Agent{Avoidance: nav.Firm})
	walker, ghost := s.send(v3(-5, 0, 0), v3(10, 0, 0), nav.Agent{}), s.send(v3(-7, 0, 0), v3(15, 0, 0), nav.Agent{Avoidance: nav.Ghost})
	s.await(walker, nav.Stuck, 5)
	s.await(ghost, nav.Arrived, 5)
	s.step(8 * engine.TickRate) // past its patience
	is(t, "the walker's status", s.agent(walker).Status, nav.Stuck)
	s.near("the guard", s.position(guard), fmath.Vec3{}, 0)
	s.destroy(guard)
	s.await(walker, nav.Arrived, 5)
}

func TestOfTwoAgentsThatMeetOnAPlankOneGivesWay(t *testing.T) {
	s := newStage(t)
	s.block(v3(-4, -1, -0.75), v3(4, 0, 0.75))
	s.block(v3(-14, -1, -5), v3(-4, 0, 5))
	s.block(v3(4, -1, -5), v3(14, 0, 5))
	agents := []engine.Entity{s.send(v3(-5, 0, 0), v3(10, 0, 0), nav.Agent{}), s.send(v3(5, 0, 0), v3(-10, 0, 0), nav.Agent{})}
	if closest := s.awaitAll(agents, 12); closest < 0.95 {
		t.Errorf("they came within %v m", closest)
	}
}

func TestAnAgentGetsOutOfACrowdThatStands(t *testing.T) {
	s := newStage(t)
	s.floor(40)
	for i := range 121 {
		if i != 60 {
			spawn(s, v3(float32(i%11-5)+float32(i/11%2-1)/2, 0, 0.87*float32(i/11-5)).Scale(1.05), nav.Agent{})
		}
	}
	s.await(s.send(fmath.Vec3{}, v3(15, 0, 4), nav.Agent{}), nav.Arrived, 15)
}

func TestAgentsOnOtherLevelsIgnoreEachOther(t *testing.T) {
	s := newStage(t)
	s.floor(30)
	s.block(v3(-15, 2.5, -3), v3(15, 3, 3))
	below, above := s.send(v3(-10, 0, 0), v3(10, 0, 0), nav.Agent{}), s.send(v3(10, 3, 0), v3(-10, 3, 0), nav.Agent{})
	s.await(below, nav.Arrived, 7, func() { is(t, "the upper one's z", s.position(above).Z, 0) })
}

func TestAHeapOfAgentsSpreadsOutAndIsReported(t *testing.T) {
	s := newStage(t)
	s.floor(60)
	var agents []engine.Entity
	for range 300 {
		agents = append(agents, spawn(s, v3(1, 0, 1), nav.Agent{}))
	}
	if s.step(1); s.budget("nav agents overcrowded").Used == 0 {
		t.Error("the heap was not reported")
	}
	s.step(300)
	for i, e := range agents {
		for _, other := range agents[:i] {
			if distance := s.position(e).Distance(s.position(other)); distance < 0.9 {
				t.Fatalf("two are still %v m apart", distance)
			}
		}
	}
}
