package nav_test

import (
	"testing"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/nav"
	"rengine/plugins/terrain"
)

// Marcher goes from one side of the map to the other, and back.
type Marcher struct {
	Side, Lane float32
	Crossings  int32
	Digs       bool
}

// battle is a game in which agents cross hills while craters, walls and blasts fall among them.
type battle struct {
	width  float32
	agents int
	// period is the ticks between changes to the terrain.
	period uint64
	// mends has the map's old shape grow back, so that the game can go on for ever.
	mends bool
}

func (b battle) plugin(app *engine.App) {
	engine.Component[Marcher](app)
	app.AddSystem(engine.Startup, engine.Run(b.setUp))
	app.AddSystem(engine.FixedUpdate, engine.Run(b.destroy), engine.Each6(b.march))
}

func (b battle) setUp(t *engine.Tick, commands *engine.Commands, settings *terrain.Settings) {
	settings.MaxRubble = 0
	commands.Spawn(terrain.Terrain{Position: v3(0, -8, 0), Size: v3(b.width, 32, b.width), Ground: terrain.Ground{Height: 8, Hills: 2, Soil: 1, Bedrock: 4, Seed: 7}})
	random := t.Random("agents")
	for i := range b.agents {
		marcher := Marcher{Side: float32(i%2*2 - 1), Lane: float32(i/2%3 - 1), Digs: i%5 == 0}
		if i%4 == 0 { // a goal of its own
			marcher.Lane = random.Range(-1.3, 1.3)
		}
		at := v3(-marcher.Side*b.width, 0, b.width).Mul(v3(random.Range(0.3, 0.47), 0, random.Range(-0.45, 0.45))).Sub(v3(0, 7, 0))
		commands.Spawn(engine.At(at), marcher, nav.Agent{Profile: nav.Profile{Drop: 3}, Reach: 3})
	}
}

func (b battle) destroy(t *engine.Tick, volume terrain.Volume, commands engine.Sender[terrain.Command], agents engine.Query[pushed]) {
	if t.Number%b.period != 0 {
		return
	}
	random := t.Random("destruction")
	at := v3(random.Range(-0.3, 0.3), 0, random.Range(-0.5, 0.5)).Scale(b.width)
	at.Y, _ = volume.Floor(at.Add(v3(0, 20, 0)))
	switch kind := random.IntN(8); {
	case b.mends && kind%2 == 1:
		commands.Send(terrain.Carve(terrain.Box(v3(at.X, 12, at.Z), v3(14, 24, 14))))
		commands.Send(terrain.Fill(terrain.Box(v3(at.X, -3, at.Z), v3(14, 6, 14)), terrain.Soil))
	case kind == 0:
		commands.Send(terrain.Fill(terrain.Box(at, v3(1.5, 5, 9)).Rotated(fmath.QuatAxisAngle(fmath.Up(), random.Range(0, 3))), terrain.Rock))
	case kind == 2:
		commands.Send(terrain.Fracture(terrain.Sphere(at, 1.5), 4))
	default:
		commands.Send(terrain.Carve(terrain.Sphere(at.Add(v3(0, random.Range(0, 2), 0)), 3)))
		for _, row := range agents.All() {
			if away := row.Place.Position.Sub(at); away.Length() < 5 {
				row.Agent.Push(away.Normalize().Scale(5).Add(v3(0, 4, 0)))
			}
		}
	}
}

type pushed struct {
	Agent *nav.Agent
	Place engine.Transform
}

func (b battle) march(t *engine.Tick, m *Marcher, agent *nav.Agent, place *engine.Transform, volume terrain.Volume, commands engine.Sender[terrain.Command], e engine.Entity) {
	if agent.Status == nav.Arrived {
		m.Side, m.Crossings = -m.Side, m.Crossings+1
	}
	if place.Position.Y < -50 { // thrown off the map
		*place, agent.Velocity = engine.At(v3(0, 15, 0)), fmath.Vec3{}
	}
	if agent.Status == nav.Arrived || !agent.Going {
		goal := v3(0.42*m.Side, 0, 0.3*m.Lane).Scale(b.width)
		goal.Y, _ = volume.Floor(goal.Add(v3(0, 20, 0)))
		agent.GoTo(goal)
	}
	if m.Digs && agent.Status == nav.Unreachable && agent.Remaining < 0.5 && (t.Number+uint64(e))%120 == 0 {
		ahead := agent.Goal.Sub(place.Position).Mul(v3(1, 0, 1)).Normalize()
		commands.Send(terrain.Carve(terrain.Capsule(place.Position.Add(v3(0, 1.8, 0)), place.Position.Add(ahead.Scale(4)).Add(v3(0, 3.3, 0)), 1.9)))
	}
}

// watch checks, after each tick of a battle, what must always hold.
type watch struct {
	*stage
	trails map[engine.Entity]*trail
	// seen counts the ticks that agents spent in each status.
	seen                      map[nav.Status]int
	longestWait, mostDeferred int
}

type trail struct {
	last, anchor     fmath.Vec3
	status           nav.Status
	idling, planning int
}

func newWatch(s *stage) *watch {
	s.forget = true
	return &watch{stage: s, trails: map[engine.Entity]*trail{}, seen: map[nav.Status]int{}}
}

func (w *watch) run(ticks int) {
	for range ticks {
		w.step(1)
		for _, b := range w.app.Budgets() {
			if b.Limit > 0 && b.Used > b.Limit {
				w.Fatalf("at tick %d, %+v", w.app.Tick(), b)
			}
		}
		w.mostDeferred = max(w.mostDeferred, w.nav().WaitingTiles)
		for _, e := range store[nav.Agent](w.stage).Entities() {
			w.check(e)
		}
	}
}

func (w *watch) check(e engine.Entity) {
	agent, at, t := w.agent(e), w.position(e), w.trails[e]
	if t == nil {
		t = &trail{last: at, anchor: at}
		w.trails[e] = t
	}
	w.seen[agent.Status]++
	// Terrain says what is rock, and not navigation. The points are at the waist, half way through the tick and at its end.
	if volume := resource[terrain.Volume](w.stage); agent.Status != nav.Buried && t.status != nav.Buried && t.last.Y > -40 {
		if waist := v3(0, 1.25, 0); volume.Solid(at.Add(waist)) || at.Distance(t.last) > 1.3 {
			w.Fatalf("at tick %d agent %v went from %v to %v, into or through rock\n%+v", w.app.Tick(), e, t.last, at, agent)
		}
	}
	// An agent may finish one stride of progress while it stays near this point: so twice two seconds.
	if t.idling++; at.Distance(t.anchor) > 0.3 || agent.Status != nav.Moving {
		t.anchor, t.idling = at, 0
	}
	if t.planning++; agent.Status != nav.Planning {
		t.planning = 0
	}
	if w.longestWait = max(w.longestWait, t.planning); t.idling > 4*engine.TickRate || t.planning > 3*engine.TickRate {
		w.Fatalf("at tick %d agent %v has stalled at %v\n%+v", w.app.Tick(), e, at, agent)
	}
	t.last, t.status = at, agent.Status
}

// crossed returns how many agents have got across, and how many of the others say that they cannot.
func (w *watch) crossed() (crossed, cutOff int) {
	for _, e := range store[Marcher](w.stage).Entities() {
		if read[Marcher](w.stage, e).Crossings > 0 {
			crossed++
		} else if w.agent(e).Status == nav.Unreachable {
			cutOff++
		}
	}
	return crossed, cutOff
}

func crossUnderDestruction(t *testing.T, b battle, seconds int) {
	w := newWatch(newStageWith(t, engine.Config{Workers: 1, Seed: 1}, b.plugin))
	w.run(seconds * engine.TickRate)
	crossed, cutOff := w.crossed()
	t.Logf("%d crossed and %d are cut off; the longest wait for a path was %d ticks, and %d tiles waited at most; agent ticks: %v", crossed, cutOff, w.longestWait, w.mostDeferred, w.seen)
	if crossed < b.agents*8/10 || crossed+cutOff < b.agents*97/100 || w.seen[nav.Falling] == 0 || w.seen[nav.Buried] == 0 || w.log.Len() > 0 {
		t.Errorf("too few got across, or too little happened to them\n%s", &w.log)
	}
}

func TestAgentsCrossUnderSteadyDestruction(t *testing.T) {
	crossUnderDestruction(t, battle{width: 64, agents: 150, period: 45}, 35)
}
