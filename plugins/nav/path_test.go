package nav_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/nav"
	"rengine/plugins/physics"
	"rengine/plugins/terrain"
)

var person = nav.Profile{}

func TestAPathInTheOpenIsOneLine(t *testing.T) {
	s := newStage(t)
	s.floor(120)
	s.keep(person)
	from, goal := v3(-51, 0, -37), v3(49, 0, 22)
	path := s.nav().Path(person, from, goal)
	if !path.Reached || len(path.Waypoints) != 2 || fmath.Abs(path.Length-from.Distance(goal)) > 0.01 {
		t.Errorf("got %+v", path)
	}
}

func TestAPathRoundAWallIsTaut(t *testing.T) {
	s := newStage(t)
	s.floor(60)
	s.block(v3(-1, 0, -30), v3(1, 3, 10))
	s.keep(person)
	path := s.nav().Path(person, v3(-20, 0, -10), v3(20, 0, -10))
	// The wall's corners, moved out by the radius.
	if want := float32(2*math.Hypot(18.5, 20.5) + 3); !path.Reached || len(path.Waypoints) != 4 || path.Length < want || path.Length > want+0.4 {
		t.Errorf("got %+v, want four points and a length of %v", path, want)
	}
	is(t, "a line through the wall", s.nav().Straight(person, v3(-20, 0, -10), v3(20, 0, -10)), false)
	is(t, "a line past the wall", s.nav().Straight(person, v3(-20, 0, 12), v3(20, 0, 11)), true)
}

func TestProfilesDecideWhatCanBePassed(t *testing.T) {
	gap := func(s *stage) { s.block(v3(-1, 0, -10), v3(1, 5, -1)); s.block(v3(-1, 0, 1), v3(1, 5, 10)) }
	lintel := func(s *stage) { s.block(v3(-1, 1.5, -10), v3(1, 5, 10)) }
	ledge := func(height float32) func(*stage) {
		return func(s *stage) { s.block(v3(0, 0, -10), v3(10, height, 10)) }
	}
	ramp := func(collider physics.Collider) func(*stage) {
		return func(s *stage) { spawn(s, fmath.Vec3{}, collider); s.block(v3(4, 0, -10), v3(10, 5, 10)) }
	}
	corners := []fmath.Vec3{v3(-4, 0, -10), v3(-4, 0, 10), v3(4, 5, 10), v3(4, 5, -10), v3(4, 0, 10), v3(4, 0, -10)} // 32 degrees
	for name, c := range map[string]struct {
		build         func(*stage)
		height        float32 // of the far side
		down          bool
		passes, fails nav.Profile
	}{
		"radius":     {build: gap, passes: nav.Profile{Radius: 0.75}, fails: nav.Profile{Radius: 1.1}},
		"height":     {build: lintel, passes: nav.Profile{Height: 1.5}, fails: nav.Profile{Height: 1.6}},
		"step":       {build: ledge(0.4), height: 0.4, passes: nav.Profile{Step: 0.4}, fails: nav.Profile{Step: 0.35}},
		"drop":       {build: ledge(3), height: 3, down: true, passes: nav.Profile{Drop: 3}, fails: nav.Profile{Drop: 2.9}},
		"hull slope": {build: ramp(physics.Hull(corners...)), height: 5, passes: nav.Profile{Slope: fmath.Radians(34)}, fails: nav.Profile{Slope: fmath.Radians(30)}},
		"mesh slope": {build: ramp(physics.Mesh(corners, []uint32{0, 1, 2, 0, 2, 3})), height: 5, passes: nav.Profile{Slope: fmath.Radians(34)}, fails: nav.Profile{Slope: fmath.Radians(30)}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			s.floor(20)
			c.build(s)
			s.keep(c.passes, c.fails)
			from, goal := v3(-8, 0, 3), v3(8, c.height, -2)
			if c.down {
				is(t, "the way up", s.nav().Path(c.passes, from, goal).Reached, false)
				from, goal = goal, from
			}
			is(t, "the way for the one that fits", s.nav().Path(c.passes, from, goal).Reached, true)
			is(t, "the way for the other", s.nav().Path(c.fails, from, goal).Reached, false)
			s.await(s.send(from, goal, nav.Agent{Profile: c.passes}), nav.Arrived, 9)
		})
	}
}

func TestTerrainThatIsTooSteepIsNotWalked(t *testing.T) {
	s := newStage(t)
	s.land(32, terrain.Ground{Heights: []float32{0, 0, 0, 4, 8, 8, 8, 8, 0, 0, 0, 4, 8, 8, 8, 8}, HeightsWidth: 8}) // about 42 degrees
	bold, wary := nav.Profile{Slope: fmath.Radians(50)}, nav.Profile{Slope: fmath.Radians(35)}
	s.keep(bold, wary)
	is(t, "the bold one's way", s.nav().Path(bold, v3(-14, 0, 0), v3(14, 8, 0)).Reached, true)
	is(t, "the wary one's way", s.nav().Path(wary, v3(-14, 0, 0), v3(14, 8, 0)).Reached, false)
}

func TestABridgeAndTheGroundUnderItAreApart(t *testing.T) {
	s := newStage(t)
	s.floor(60)
	s.block(v3(-10, 3.5, -2), v3(10, 4, 2))
	for i := float32(0); i < 8; i++ { // stairs at the east end
		s.block(v3(10+i, 0, -2), v3(11+i, 3.5-i/2+0.01, 2))
	}
	s.keep(person)
	if under := s.nav().Path(person, v3(0, 0, -10), v3(0, 0, 10)); under.Length != 20 {
		t.Errorf("the way under the bridge is %+v", under)
	}
	e := s.send(v3(0, 0, 0), v3(0, 4, 0), nav.Agent{})
	if took := s.await(e, nav.Arrived, 15); took < 9 {
		t.Errorf("it got on the bridge in %v s, which is too soon for the stairs", took)
	}
	s.near("the agent", s.position(e), v3(0, 4, 0), 0.3)
}

func TestAnAgentWalksThroughACave(t *testing.T) {
	s := newStage(t)
	s.land(48, terrain.Ground{},
		terrain.Fill(terrain.Box(v3(0, 5, 0), v3(12, 10, 48)), terrain.Rock), terrain.Carve(terrain.Box(v3(0, 1.5, 10), v3(14, 3, 3))))
	e := s.send(v3(-15, 0, -10), v3(15, 0, -10), nav.Agent{})
	s.await(e, nav.Arrived, 20, func() {
		if p := s.position(e); fmath.Abs(p.X) < 5 && (p.Y > 0.3 || fmath.Abs(p.Z-10) > 1.1) {
			t.Fatalf("it is at %v, out of the cave", p)
		}
	})
}

func TestDearGroundIsCrossedOnlyIfThatIsCheaper(t *testing.T) {
	for name, lay := range map[string]func(s *stage, cost float32){
		"zone": func(s *stage, cost float32) {
			s.floor(64)
			spawn(s, fmath.Vec3{}, nav.Zone{Size: v3(6, 2, 20), Cost: cost})
		},
		"material": func(s *stage, cost float32) {
			s.land(64, terrain.Ground{}, terrain.Paint(terrain.Box(fmath.Vec3{}, v3(6, 4, 20)), terrain.Crystal))
			resource[nav.Settings](s).MaterialCosts = []float32{terrain.Crystal: cost}
		},
	} {
		// The way round is 4.8 m longer.
		for cost, detour := range map[float32]bool{1.25: false, 3: true} {
			s := newStage(t)
			lay(s, cost)
			s.keep(person)
			e, widest := s.send(v3(-20, 0, 0.5), v3(20, 0, 0.5), nav.Agent{}), float32(0)
			s.await(e, nav.Arrived, 20, func() { widest = max(widest, fmath.Abs(s.position(e).Z)) })
			if detour && widest < 9.8 || !detour && widest > 4 {
				t.Errorf("at a %s that costs %v it strayed %v m", name, cost, widest)
			}
		}
	}
}

func TestABlockedZoneFollowsItsEntity(t *testing.T) {
	s := newStage(t)
	s.floor(20)
	gate := spawn(s, fmath.Vec3{}, nav.Zone{Size: v3(1, 2, 20), Blocked: true})
	s.keep(person)
	open := func() bool { s.catchUp(); return s.nav().Path(person, v3(-5, 0, 0), v3(5, 0, 0)).Reached }
	is(t, "the shut gate's way", open(), false)
	edit[engine.Transform](s, gate).Position.Y = 5
	is(t, "the raised gate's way", open(), true)
	edit[engine.Transform](s, gate).Position.Y = 0
	is(t, "the lowered gate's way", open(), false)
	s.destroy(gate)
	is(t, "the way with no gate", open(), true)
}

// shortest is the length of the shortest way between boxes, by trying all lines between their corners. It is infinite if there is none.
func shortest(boxes []fmath.AABB, edge float32, from, goal fmath.Vec3) float32 {
	points := []fmath.Vec3{from, goal}
	for _, b := range boxes {
		for _, p := range []fmath.Vec3{v3(b.Min.X, 0, b.Min.Z), v3(b.Min.X, 0, b.Max.Z), v3(b.Max.X, 0, b.Min.Z), v3(b.Max.X, 0, b.Max.Z)} {
			if max(fmath.Abs(p.X), fmath.Abs(p.Z)) < edge {
				points = append(points, p)
			}
		}
	}
	cost, done := make([]float32, len(points)), make([]bool, len(points))
	for i := range cost[1:] {
		cost[i+1] = float32(math.Inf(1))
	}
	for range points {
		at := -1
		for i := range points {
			if !done[i] && (at < 0 || cost[i] < cost[at]) {
				at = i
			}
		}
		done[at] = true
		for i, p := range points {
			if further := cost[at] + p.Distance(points[at]); further < cost[i] && !crosses(boxes, points[at], p, 0.01) {
				cost[i] = further
			}
		}
	}
	return cost[1]
}

// crosses reports whether a level line goes deeper than some metres into any box.
func crosses(boxes []fmath.AABB, from, to fmath.Vec3, depth float32) bool {
	for _, b := range boxes {
		b = b.Grow(-depth)
		enter, leave := float32(0), float32(1)
		for _, axis := range [][4]float32{{from.X, to.X, b.Min.X, b.Max.X}, {from.Z, to.Z, b.Min.Z, b.Max.Z}} {
			one, other := (axis[2]-axis[0])/(axis[1]-axis[0]), (axis[3]-axis[0])/(axis[1]-axis[0])
			enter, leave = max(enter, min(one, other)), min(leave, max(one, other))
		}
		if enter < leave {
			return true
		}
	}
	return false
}

func TestPathsAndFlowAreNearlyTheShortest(t *testing.T) {
	var found, best float32
	rapid.Check(t, func(t *rapid.T) {
		s, random := newStage(t), fmath.NewRand(rapid.Uint64().Draw(t, "seed"), "boxes")
		s.floor(40)
		var grown, sealed []fmath.AABB
		for range rapid.IntRange(1, 16).Draw(t, "boxes") {
			low := v3(fmath.Round(random.Range(-20, 16)), 0, fmath.Round(random.Range(-20, 16)))
			box := fmath.AABB{Min: low, Max: low.Add(v3(fmath.Round(random.Range(1, 12)), 3, fmath.Round(random.Range(1, 7))))}
			s.block(box.Min, box.Max)
			grown, sealed = append(grown, box.Grow(0.5)), append(sealed, box.Grow(0.53)) // gaps of no width are shut
		}
		s.keep(person)
		for range 4 {
			from, goal := v3(random.Range(-19, 19), 0, random.Range(-19, 19)), v3(random.Range(-19, 19), 0, random.Range(-19, 19))
			if crosses(sealed, from, from.Add(v3(0.01, 0, 0.01)), -0.05) || crosses(sealed, goal, goal.Add(v3(0.01, 0, 0.01)), -0.05) {
				continue
			}
			path, want := s.nav().Path(person, from, goal), shortest(sealed, 19.45, from, goal)
			_, flow, flows := s.nav().Flow(person, goal).At(from)
			if possible := fmath.IsFinite(want); path.Reached != possible || flows != possible {
				t.Fatalf("from %v to %v is %v, and got %+v, and a flow: %v", from, goal, want, path, flows)
			}
			for i, to := range path.Waypoints[1:] {
				if crosses(grown, path.Waypoints[i].Position, to.Position, 0) || !s.nav().Straight(person, path.Waypoints[i].Position, to.Position) {
					t.Fatalf("leg %d of %+v is not clear", i, path)
				}
			}
			if !path.Reached {
				continue
			}
			if found, best = found+path.Length, best+want; path.Length > want*1.2+0.5 || fmath.Abs(flow-want) > 0.3*want+2 {
				t.Fatalf("from %v to %v is %v, and got a flow of %v and %+v", from, goal, want, flow, path)
			}
		}
	})
	if t.Logf("paths are %.2f%% longer than the shortest", 100*(found/best-1)); found > 1.01*best {
		t.Errorf("that is over 1%%")
	}
}

func TestFollowingAFlowLeadsToItsGoal(t *testing.T) {
	s := newStage(t)
	s.floor(60)
	s.block(v3(-1, 0, -30), v3(1, 3, 20))
	s.block(v3(10, 0, -20), v3(12, 3, 30))
	s.keep(person)
	goal := v3(25, 0, 25)
	flow := s.nav().Flow(person, goal)
	for _, p := range []fmath.Vec3{v3(-25, 0, -25), v3(-3, 0, 3), v3(5, 0, 28)} {
		_, cost, _ := flow.At(p)
		for range int(cost * 1.05 / 0.1) {
			direction, _, _ := flow.At(p)
			p = p.Add(direction.Scale(0.1))
		}
		s.near("the end", p, goal, 0.2)
	}
	s.block(v3(-20, 0, 0), v3(-19, 3, 1))
	s.step(1)
	if _, _, ok := flow.At(goal); ok {
		t.Error("a field outlived its ground")
	}
}
