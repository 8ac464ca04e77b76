package nav_test

import (
	"math"
	"testing"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/nav"
	"rengine/plugins/physics"
	"rengine/plugins/terrain"
)

// rockfall is a gorge with a cliff that leans over it. Bodies lie on its floor, and agents wait at one end.
// The cliff's hold is cut at cutTick, and once all has settled the agents set out for the other end.
type rockfall struct {
	bodies, agents int
	rubble         int32 // the most at one time
}

const cutTick = 20

func (r rockfall) plugin(app *engine.App) {
	app.AddSystem(engine.Startup, engine.Run(r.setUp))
	app.AddSystem(engine.FixedUpdate, engine.Run(func(t *engine.Tick, commands engine.Sender[terrain.Command]) {
		if t.Number == cutTick {
			commands.Send(terrain.Carve(terrain.Box(v3(0, 10, -4.5), v3(14, 6, 1))))
		}
	}), engine.Run(func(t *engine.Tick, stats terrain.Stats, agents engine.Query[*nav.Agent], bodies engine.Query[engine.With[physics.GPUBody]], commands *engine.Commands) {
		if t.Number < cutTick+5 || !stats.AtRest() {
			return
		}
		for _, agent := range agents.All() {
			agent.GoTo(v3(20, 0, 0))
		}
		for body := range bodies.All() { // they have played their part, and would take most of the time
			commands.Destroy(body)
		}
	}))
}

func (r rockfall) setUp(_ *engine.Tick, commands *engine.Commands, settings *terrain.Settings) {
	settings.MaxRubble, settings.Lifetime = r.rubble, 2.5
	commands.Spawn(terrain.Terrain{Position: v3(0, -2, 0), Size: v3(56, 16, 16), Ground: terrain.Ground{Height: 2, Bedrock: 1}, Edits: []terrain.Command{
		terrain.Fill(terrain.Box(v3(0, 6, -6.5), v3(56, 12, 3)), terrain.Bedrock),
		terrain.Fill(terrain.Box(v3(0, 4, 6), v3(56, 8, 4)), terrain.Bedrock),
		terrain.Fill(terrain.Box(v3(0, 10, -1.5), v3(10, 2, 7)), terrain.Rock),
	}})
	for i := range r.bodies {
		const across, along, gap = 28, 120, 0.3
		column := i % (across * along)
		at := v3(float32((column/across+1)/2*(column/across%2*2-1)), float32(i/(across*along))+1, float32(column%across)-15).Scale(gap)
		commands.Spawn(engine.At(at), physics.Sphere(0.125), physics.Body{Class: physics.GPU})
	}
	for i := range r.agents {
		commands.Spawn(engine.At(v3(-22-float32(i/4), 0, float32(2*(i%4)-3))), nav.Agent{})
	}
}

// play runs a rockfall to its end, and returns each tick's hash and a snapshot from the middle of the fall.
func (r rockfall) play(t *testing.T) (hashes []uint64, midFall []byte) {
	s := newStageWith(t, engine.Config{Workers: 1}, r.plugin)
	hashes = s.hashes(cutTick + 85)
	if stats := resource[terrain.Stats](s); stats.Pieces+stats.Rubble == 0 {
		t.Fatalf("nothing is falling: %+v", *stats)
	}
	if midFall = s.app.Snapshot(); int(resource[physics.GPUStats](s).Bodies) < r.bodies {
		t.Fatalf("bodies are missing: %+v", *resource[physics.GPUStats](s))
	}
	agents, overScar, volume := store[nav.Agent](s).Entities(), map[engine.Entity]bool{}, resource[terrain.Volume](s)
	for arrived := 0; arrived < len(agents); {
		if hashes, arrived = append(hashes, s.hashes(1)...), 0; len(hashes) > 40*engine.TickRate {
			t.Fatalf("the agents never arrived: %+v", s.agent(agents[0]))
		}
		for _, e := range agents {
			arrived += flag(s.agent(e).Status == nav.Arrived)
			if at := s.position(e); at.Y > 0.75 && volume.At(at.Sub(v3(0, 0.4, 0))).Scar {
				overScar[e] = true
			}
		}
	}
	ledger := volume.Ledger()
	t.Logf("tick=%d hash=%016x; %d of %d agents walked over Scar; %+v", s.app.Tick(), s.app.Hash(), len(overScar), len(agents), ledger)
	if len(overScar) < len(agents)*3/4 || ledger.Loose != 0 || ledger.Map != ledger.Standing+ledger.Carved+ledger.Lost || s.log.Len() > 0 {
		t.Errorf("too few walked over Scar, or mass is missing\n%s", &s.log)
	}
	return hashes, midFall
}

// replay checks that other workers, and a save from the middle of the fall, give the same hashes.
func (r rockfall) replay(t *testing.T, hashes []uint64, midFall []byte, plugins ...engine.Plugin) {
	plugins = append(plugins, r.plugin)
	newStageWith(t, engine.Config{Workers: 3}, plugins...).follow(hashes[:cutTick+85])
	s := newStageWith(t, engine.Config{Workers: 3}, plugins...)
	s.must(s.app.Restore(midFall))
	s.follow(hashes[cutTick+85:])
}

func TestAgentsWalkOverTheScarOfAFallenCliff(t *testing.T) {
	small := rockfall{bodies: 28, agents: 8, rubble: 64}
	hashes, midFall := small.play(t)
	small.replay(t, hashes, midFall)
}

// TestPinnedHash uses no terrain's generator and no body, so that it changes only if navigation does.
func TestPinnedHash(t *testing.T) {
	s, random := newStage(t), fmath.NewRand(1, "pinned")
	s.floor(40)
	for range 14 {
		at, turn := v3(random.Range(-15, 15), 0, random.Range(-15, 15)), fmath.QuatEuler(v3(random.Range(0, 0.6), random.Range(0, 6), 0))
		spawn(s, at, physics.Box(v3(random.Range(1, 8), 2, random.Range(2, 8))).Rotated(turn))
	}
	var agents []engine.Entity
	for i := range 60 {
		agents = append(agents, s.send(v3(-18, 0, random.Range(-18, 18)), v3(18, 0, float32(i%3)), nav.Agent{Profile: nav.Profile{Drop: 2}, Shoved: v3(3, float32(i%4), 0)}))
	}
	s.step(400)
	var hash uint64
	for _, e := range agents {
		place := read[engine.Transform](s, e)
		for _, value := range []float32{place.Position.X, place.Position.Y, place.Position.Z, place.Rotation.Y} {
			hash = hash*1099511628211 + uint64(math.Float32bits(value))
		}
	}
	is(t, "the hash of the agents' places", hash, 12139373662405292721)
}
