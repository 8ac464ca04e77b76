package terrain_test

import (
	"bytes"
	"log/slog"
	"testing"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/plugins/physics"
	"rengine/plugins/terrain"
)

var v3 = fmath.V3

// tester is what testing.TB and rapid.T share.
type tester interface {
	Helper()
	Fatal(...any)
	Fatalf(string, ...any)
	Errorf(string, ...any)
	Cleanup(func())
}

// stage is an app with terrain, and all the events that it has sent.
type stage struct {
	tester
	*terrain.Volume
	app      *engine.App
	owner    engine.Entity
	log      bytes.Buffer
	applied  []terrain.Applied
	refused  []terrain.Refused
	changed  []terrain.Changed
	detached []terrain.Detached
	settled  []terrain.Settled
	impacts  []terrain.Impact
	buried   []terrain.Buried
}

// plain is level rock, with its top at y = 4, and some edits.
func plain(edits ...terrain.Command) terrain.Terrain {
	return terrain.Terrain{Size: v3(48, 24, 48), Ground: terrain.Ground{Height: 4, Bedrock: 1}, Edits: edits}
}

func rock(center, size fmath.Vec3) terrain.Command {
	return terrain.Fill(terrain.Box(center, size), terrain.Rock)
}

func newStage(t tester, land terrain.Terrain, plugins ...engine.Plugin) *stage {
	return newStageWith(t, engine.Config{Workers: 1, Checked: true}, land, plugins...)
}

func newStageWith(t tester, config engine.Config, land terrain.Terrain, plugins ...engine.Plugin) *stage {
	s := &stage{tester: t}
	config.Log = slog.New(slog.NewTextHandler(&s.log, nil))
	s.app = engine.New(config)
	t.Cleanup(func() { s.must(s.app.Close()) })
	s.app.AddPlugin(terrain.Plugin)
	s.app.AddPlugin(plugins...)
	s.app.AddSystem(engine.FixedUpdate, collect("applied", &s.applied), collect("refused", &s.refused), collect("changed", &s.changed),
		collect("detached", &s.detached), collect("settled", &s.settled), collect("impacts", &s.impacts), collect("buried", &s.buried))
	s.app.OnStart(func() error {
		s.owner = s.app.World().MustCreateEntity()
		set(s, s.owner, land)
		return nil
	})
	s.must(s.app.Start())
	s.Volume = resource[terrain.Volume](s)
	return s
}

func collect[E any](name string, into *[]E) engine.System {
	return engine.Run(func(_ *engine.Tick, events engine.Events[E]) { *into = append(*into, events.All()...) }).Named(name).OnReplicas()
}

func (s *stage) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func resource[T any](s *stage) *T {
	found, _ := engine.GetResource[T](s.app)
	return found
}

func store[T any](s *stage) *ecs.Store[T] {
	found, _ := ecs.GetStore[T](s.app.World())
	return found
}

func set[T any](s *stage, e engine.Entity, value T) {
	s.Helper()
	_, err := store[T](s).Set(e, value)
	s.must(err)
}

func read[T any](s *stage, e engine.Entity) T {
	value, _ := store[T](s).Read(e)
	return value
}

func edit[T any](s *stage, e engine.Entity) *T {
	value, _ := store[T](s).Get(e)
	return value
}

func (s *stage) spawn(at fmath.Vec3, collider physics.Collider) engine.Entity {
	e := s.app.World().MustCreateEntity()
	set(s, e, engine.At(at))
	set(s, e, collider)
	return e
}

func (s *stage) body(at fmath.Vec3, collider physics.Collider, body physics.Body) engine.Entity {
	e := s.spawn(at, collider)
	set(s, e, body)
	return e
}

func (s *stage) walker(at fmath.Vec3) engine.Entity {
	e := s.spawn(at, physics.Capsule(0.4, 1.8))
	set(s, e, physics.Character{})
	return e
}

func (s *stage) position(e engine.Entity) fmath.Vec3 { return read[engine.Transform](s, e).Position }

// step runs ticks, and checks the ledger after each.
func (s *stage) step(ticks int) {
	s.Helper()
	for range ticks {
		s.must(s.app.Step())
		if l := s.Ledger(); !s.app.Replica() && l.Map+l.Filled != l.Standing+l.Loose+l.Carved+l.Lost {
			s.Fatalf("at tick %d the mass does not balance: %+v", s.app.Tick(), l)
		}
	}
}

func (s *stage) send(commands ...terrain.Command) {
	for _, c := range commands {
		engine.Send(s.app, c)
	}
}

// do applies a command, and returns the answer.
func (s *stage) do(c terrain.Command) terrain.Applied {
	s.Helper()
	before := len(s.applied)
	s.send(c)
	if s.step(1); len(s.applied) != before+1 {
		s.Fatalf("the command was not applied: %s", s.log.String())
	}
	return s.applied[before]
}

// rest steps until nothing is falling or waiting.
func (s *stage) rest() {
	s.Helper()
	for range 3000 {
		if s.step(1); resource[terrain.Stats](s).AtRest() {
			return
		}
	}
	s.Fatalf("the terrain does not come to rest: %+v", *resource[terrain.Stats](s))
}

// floor is the height of the highest ground at a place.
func (s *stage) floor(x, z float32) float32 {
	height, _ := s.Floor(v3(x, 1000, z))
	return height
}

func (s *stage) wantNear(what string, got, want, within float32) {
	s.Helper()
	if !(fmath.Abs(got-want) <= within) {
		s.Errorf("%s is %v, want %v within %v", what, got, want, within)
	}
}

func (s *stage) fallen() (mass int64) {
	for _, d := range s.detached {
		mass += d.Mass
	}
	return mass
}

func (s *stage) eachVoxel(visit func(terrain.Voxel)) {
	b, size := s.Bounds(), s.VoxelSize()
	for z := b.Min.Z + size/2; z < b.Max.Z; z += size {
		for x := b.Min.X + size/2; x < b.Max.X; x += size {
			for y := b.Min.Y + size/2; y < b.Max.Y; y += size {
				if v := terrain.VoxelAt(*s.Volume, v3(x, y, z)); v.Material != terrain.Air {
					visit(v)
				}
			}
		}
	}
}

// scarMass counts voxel by voxel, at half a metre.
func (s *stage) scarMass() (mass int64) {
	materials := s.Materials()
	s.eachVoxel(func(v terrain.Voxel) {
		if v.Scar {
			mass += int64(fmath.Round(materials[v.Material-1].Density / 8))
		}
	})
	return mass
}

func withoutBodies(s *stage) {
	settings := resource[terrain.Settings](s)
	settings.MaxPieces, settings.MaxRubble = 0, 0
}

func near(t testing.TB, what string, got, want, share float64) {
	t.Helper()
	if got < want*(1-share) || got > want*(1+share) {
		t.Errorf("%s is %v, want %v within %v%%", what, got, want, 100*share)
	}
}
