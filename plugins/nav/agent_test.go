package nav_test

import (
	"slices"
	"testing"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/nav"
	"rengine/plugins/physics"
	"rengine/plugins/terrain"
)

func TestAnAgentWalksAtItsSpeedAndFacesAhead(t *testing.T) {
	s := newStage(t)
	s.floor(40)
	e := s.send(v3(-10, 1, 0), v3(10, 0, 0), nav.Agent{Speed: 5, Lift: 1})
	if took := s.await(e, nav.Arrived, 5); took < 4 || took > 4.5 {
		t.Errorf("20 m at 5 m/s took %v s", took)
	}
	s.step(30)
	s.near("the agent", s.position(e), v3(10, 1, 0), 0.3)
	s.near("its heading", read[engine.Transform](s, e).Forward(), v3(1, 0, 0), 0.01)
	if want := []nav.StatusChanged{{Entity: e, From: nav.Idle, To: nav.Moving}, {Entity: e, From: nav.Moving, To: nav.Arrived}}; !slices.Equal(s.changed, want) {
		t.Errorf("got %v, want %v", s.changed, want)
	}
}

func TestReachPauseStopAndDrive(t *testing.T) {
	s := newStage(t)
	s.floor(40)
	s.block(v3(8, 0, -2), v3(12, 6, 2))
	e := s.send(v3(-10, 0, 0), v3(10, 0, 0), nav.Agent{Reach: 6, Paused: true})
	s.step(200)
	s.near("the paused agent", s.position(e), v3(-10, 0, 0), 0)
	is(t, "its status", s.agent(e).Status, nav.Moving)
	edit[nav.Agent](s, e).Paused = false
	s.await(e, nav.Arrived, 6)
	if distance := s.position(e).Distance(v3(10, 0, 0)); distance > 6 || distance < 3.5 {
		t.Errorf("it stopped %v m from the tower's middle, want within its reach of 6", distance)
	}
	a := edit[nav.Agent](s, e)
	a.Stop()
	a.Drive = v3(-9, 0, 0)
	s.step(600)
	if p := s.position(e); p.X > -19.4 || p.X < -19.5 || p.Y != 0 || s.agent(e).Status != nav.Idle {
		t.Errorf("driven at the edge, it is %v at %v", s.agent(e).Status, p)
	}
}

func TestAnAgentCatchesAGoalThatMovesEveryTick(t *testing.T) {
	s := newStage(t)
	s.floor(60)
	s.block(v3(-1, 0, -8), v3(1, 3, 8))
	goal := v3(10, 0, -10)
	e := s.send(v3(-10, 0, 0), goal, nav.Agent{Reach: 1})
	for range 900 {
		goal.Z += 0.02
		edit[nav.Agent](s, e).GoTo(goal)
		s.step(1)
	}
	s.near("the agent", s.position(e), goal, 1.3)
}

// twoLanes is a wall with a near gap at z=0 and a far one at z=20.
func twoLanes(s *stage) {
	s.land(64, terrain.Ground{}, terrain.Fill(terrain.Box(v3(0, 2, 0), v3(4, 4, 64)), terrain.Rock),
		terrain.Carve(terrain.Box(v3(0, 3, 0), v3(5, 6, 4))), terrain.Carve(terrain.Box(v3(0, 3, 20), v3(5, 6, 4))))
}

func plug(z float32) terrain.Shape { return terrain.Box(v3(0, 2, z), v3(4, 4, 5)) }

func TestAnAgentReroutesAtOnceAndTakesAWayThatOpens(t *testing.T) {
	s := newStage(t)
	twoLanes(s)
	e := s.send(v3(-28, 0, 0), v3(28, 0, 0), nav.Agent{})
	s.step(30)
	s.command(terrain.Fill(plug(0), terrain.Rock))
	s.step(3)
	if a := s.agent(e); a.Status != nav.Moving || a.Remaining < 63 {
		t.Fatalf("with the near gap shut, it is %v with %v m to go", a.Status, a.Remaining)
	}
	s.command(terrain.Carve(plug(0)))
	s.await(e, nav.Arrived, 18, func() {
		if s.position(e).Z > 8 {
			t.Fatal("it kept to the long way")
		}
	})
}

func TestWithNoWayAnAgentGoesToTheNearestPointAndCanDigOn(t *testing.T) {
	s := newStage(t)
	s.land(48, terrain.Ground{}, terrain.Fill(terrain.Box(v3(0, 2, 0), v3(8, 4, 48)), terrain.Rock))
	goal := v3(15, 0, 6)
	e := s.send(v3(-15, 0, -6), goal, nav.Agent{})
	s.step(1)
	a := s.agent(e)
	is(t, "the status", a.Status, nav.Unreachable)
	is(t, "the cause", a.Cause, nav.CutOff)
	s.near("the nearest point", a.End, v3(-4.7, 0, 6), 0.6)
	s.step(300)
	s.near("the agent", s.position(e), a.End, 0.3)
	s.await(e, nav.Arrived, 20, func() {
		if a := s.agent(e); a.Status == nav.Unreachable && a.Remaining < 0.5 && s.app.Tick()%30 == 0 {
			p := s.position(e)
			s.command(terrain.Carve(terrain.Box(p.MoveToward(goal, 1.5).Add(v3(0, 1.5, 0)), v3(3, 3, 3))))
		}
	})
}

func TestAGoalThatCannotBeStoodOnHasACause(t *testing.T) {
	s := newStage(t)
	s.land(48, terrain.Ground{}, terrain.Fill(terrain.Box(v3(10, 5, 0), v3(10, 10, 10)), terrain.Rock))
	for _, c := range []struct {
		goal, end fmath.Vec3
		cause     nav.Cause
	}{
		{v3(8, 1, 0), v3(4.3, 0, 0), nav.InsideSolid},
		{v3(-10, -6, 3), v3(-10, 0, 3), nav.InsideSolid},
		{v3(10, 10, 1), v3(4.3, 0, 1), nav.CutOff},
		{v3(-10, 20, 9), v3(-10, 0, 9), nav.NoGround},
		{v3(-5000, 0, 0), v3(-23.3, 0, 0), nav.NoGround},
		{v3(5, 0, 2), v3(4.3, 0, 2), nav.NoCause}, // at the foot of the wall
		{v3(0, 1, 5), v3(0, 0, 5), nav.NoCause},   // someone's middle
	} {
		e := s.send(v3(-5, 0, -8), c.goal, nav.Agent{Avoidance: nav.Ghost})
		s.step(2)
		if a := s.agent(e); a.Cause != c.cause || (a.Status == nav.Unreachable) != (c.cause != nav.NoCause) || a.End.Distance(c.end) > 1.3 && c.cause != nav.CutOff {
			t.Errorf("for %v it is %v (%v) and ends at %v; want %q, and %v", c.goal, a.Status, a.Cause, a.End, c.cause, c.end)
		}
	}
}

func TestAnAgentFallsWhenTheGroundGoesAndWalksOn(t *testing.T) {
	s := newStage(t)
	s.block(v3(-20, -6, -20), v3(20, -5, 20))
	deck := s.block(v3(-4, -0.5, -4), v3(4, 0, 4))
	e := s.send(fmath.Vec3{}, v3(15, -5, 0), nav.Agent{Paused: true})
	resource[nav.Settings](s).TileBudget = 1 // it must not wait for its tile
	s.step(5)
	s.destroy(deck)
	s.step(1)
	is(t, "the status", s.agent(e).Status, nav.Falling)
	edit[nav.Agent](s, e).Paused = false
	s.await(e, nav.Arrived, 8)
	if want := fmath.Sqrt(2 * 9.81 * 5); len(s.landed) != 1 || fmath.Abs(s.landed[0].Speed-want) > 0.2 {
		t.Errorf("got %v, want one landing at %v m/s", s.landed, want)
	}
}

func TestPushesSlideThrowAndAreStoppedByWalls(t *testing.T) {
	s := newStage(t)
	s.floor(60)
	s.block(v3(10, 0, 5), v3(10.1, 10, 25))
	slid, thrown, stopped, lost := spawn(s, v3(0, 0, -10), nav.Agent{}), spawn(s, v3(0, 0, 0), nav.Agent{}), spawn(s, v3(0, 0, 10), nav.Agent{}), spawn(s, v3(-28, 0, 0), nav.Agent{})
	light := spawn(s, v3(-10, 0, 20), nav.Agent{GravityScale: 0.5, Shoved: v3(0, 9.81/2, 0)})
	home := s.send(v3(0, 0, -20), v3(0, 0, -20), nav.Agent{})
	s.step(2)
	edit[nav.Agent](s, slid).Push(v3(9, 0, 0))
	edit[nav.Agent](s, thrown).Push(v3(3, 9.81, 0))
	edit[nav.Agent](s, stopped).Push(v3(5000, 0, 0))
	edit[nav.Agent](s, lost).Push(v3(-12, 0, 0))
	edit[nav.Agent](s, home).Push(v3(8, 4, 0))
	s.step(60)
	s.near("the top of the throw", s.position(thrown), v3(3, 4.9, 0), 0.15)
	s.near("the top of the light one's", s.position(light), v3(-10, 2.45, 20), 0.15)
	s.step(240)
	s.near("the one that slid", s.position(slid), v3(2.7, 0, -10), 0.15)
	s.near("the thrown one", s.position(thrown), v3(6.3, 0, 0), 0.15)
	s.near("the one at the thin wall", s.position(stopped), v3(9.8, 0, 10), 0.19)
	is(t, "the status of the one over the edge", s.agent(lost).Status, nav.Falling)
	s.near("the one that walked back", s.position(home), v3(0, 0, -20), 0.3)
	edit[nav.Agent](s, stopped).GoTo(v3(20, 0, 10))
	s.await(stopped, nav.Arrived, 8)
}

func TestABuriedAgentIsDugOutOrClimbsOut(t *testing.T) {
	s := newStage(t)
	s.land(48, terrain.Ground{})
	patient := s.send(v3(-10, 0, 0), v3(-10, 0, 15), nav.Agent{Escape: -1})
	eager := s.send(v3(10, 0, 0), v3(10, 0, 15), nav.Agent{Escape: 1})
	s.step(2)
	s.command(terrain.Fill(terrain.Box(v3(-10, 1, 0), v3(4, 2, 4)), terrain.Soil))
	s.command(terrain.Fill(terrain.Sphere(v3(10, -3, 0), 5), terrain.Soil))
	s.step(1)
	is(t, "the eager one's status", s.agent(eager).Status, nav.Buried)
	s.step(62)
	s.near("the eager one", s.position(eager), v3(10, 2, 0), 0.4)
	s.await(eager, nav.Arrived, 8)
	is(t, "the patient one's status", s.agent(patient).Status, nav.Buried)
	s.command(terrain.Carve(terrain.Box(v3(-10, 2, 0), v3(5, 4, 5))))
	s.await(patient, nav.Arrived, 6)
}

func TestAnAgentInAPitIsStrandedUntilItIsOpened(t *testing.T) {
	s := newStage(t)
	s.land(32, terrain.Ground{}, terrain.Carve(terrain.Box(v3(0, -1, 0), v3(1, 2, 1))))
	e := s.send(v3(0, -2, 0), v3(12, 0, 0), nav.Agent{})
	s.step(100)
	if a := s.agent(e); a.Status != nav.Unreachable || a.Cause != nav.Stranded || a.Remaining != 0 {
		t.Fatalf("it is %v (%v), with %v m to go", a.Status, a.Cause, a.Remaining)
	}
	s.command(terrain.Carve(terrain.Box(v3(2.5, 0.9, 0), v3(10, 4, 4)).Rotated(fmath.QuatAxisAngle(v3(0, 0, 1), 0.35))))
	s.await(e, nav.Arrived, 8)
}

func TestAnAgentMadeUnderTheGroundStandsOnIt(t *testing.T) {
	s := newStage(t)
	s.land(32, terrain.Ground{})
	e := spawn(s, v3(3, -5, 3), nav.Agent{})
	s.step(1)
	s.near("the agent", s.position(e), v3(3, 0, 3), 0.1)
	is(t, "the number of changes of status", len(s.changed), 0)
}

func TestAgentsOnHillsKeepTheirFeetOnTheGround(t *testing.T) {
	s := newStage(t)
	s.land(64, terrain.Ground{Hills: 3, Seed: 3})
	s.keep(person)
	volume := resource[terrain.Volume](s)
	goal, _ := s.nav().Nearest(person, v3(28, 0, 25), 10)
	e, worst := s.send(v3(-28, -6, -25), goal, nav.Agent{}), float32(0)
	s.await(e, nav.Arrived, 30, func() {
		floor, _ := volume.Floor(s.position(e).Add(v3(0, 1, 0)))
		worst = max(worst, fmath.Abs(s.position(e).Y-floor))
	})
	if worst > 0.2 {
		t.Errorf("its feet were %v m from the ground", worst)
	}
}

func TestAnAgentSteersACharacterAndIgnoresItsOwnCollider(t *testing.T) {
	s := newStage(t)
	s.floor(40)
	s.block(v3(-1, 0, -8), v3(1, 3, 8))
	character, plain := s.send(v3(-10, 1, 3), v3(10, 0, 3), nav.Agent{Lift: 1}), s.send(v3(-10, 1, -3), v3(10, 0, -3), nav.Agent{Lift: 1})
	set(s, character, physics.Capsule(0.4, 2))
	set(s, character, physics.Character{})
	set(s, plain, physics.Capsule(0.4, 2))
	s.await(character, nav.Arrived, 9, func() { is(t, "the tiles rebuilt", s.budget("nav tiles").Used, 0) })
	s.await(plain, nav.Arrived, 1)
	s.near("the character", s.position(character), v3(10, 1, 3), 0.35)
	edit[nav.Agent](s, character).Push(v3(0, 5, 0))
	s.await(character, nav.Falling, 0.2)
	s.await(character, nav.Arrived, 2)
}

func TestAReplicaPredictsALoneAgentExactly(t *testing.T) {
	var stages [2]*stage
	var e engine.Entity
	for i := range stages {
		stages[i] = newStage(t)
		twoLanes(stages[i])
		e = spawn(stages[i], v3(-10, 0, 10), nav.Agent{})
		stages[i].app.SetReplica(i == 1)
		stages[i].step(1)
	}
	server, client := stages[0], stages[1]
	set(client, e, server.agent(e))
	for tick := range 700 {
		for _, s := range stages {
			switch tick {
			case 5:
				edit[nav.Agent](s, e).GoTo(v3(10, 0, 8))
			case 100:
				edit[nav.Agent](s, e).Push(v3(6, 4, 0))
			}
		}
		server.step(1)
		client.must(client.app.Predict(server.app.Tick(), client.app.LastInput(), e))
		if got, want := client.position(e), server.position(e); got != want {
			t.Fatalf("at tick %d the client has %v, and the server %v", tick, got, want)
		}
	}
	is(t, "the predicted status", client.agent(e).Status, nav.Arrived)
}
