package nav

import (
	"log/slog"
	"sync"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/plugins/nav/internal/crowd"
	"rengine/plugins/nav/internal/mesh"
	"rengine/plugins/nav/internal/route"
	"rengine/plugins/nav/internal/solid"
	"rengine/plugins/physics"
	"rengine/plugins/terrain"
)

// simulation runs navigation. Its state is ground and the source's zones; agents keep theirs in their components.
type simulation struct {
	ground
	source source

	log        *slog.Logger
	transforms *ecs.Store[engine.Transform]
	agents     *ecs.Store[Agent]
	planners   sync.Pool // for Map's queries

	// For the running system only.
	tick       *engine.Tick
	predicting bool
	refused    engine.Sender[Refused]
	changed    engine.Sender[StatusChanged]
	landed     engine.Sender[Landed]
	walkers    []walker
	bodies     []crowd.Walker
	jostled    []*walker // those of the bodies
	crowd      crowd.Crowd
	profiles   []knownProfile
	waiting    []*walker
	parties    map[uint32]int
	field      solid.Field
	builder    mesh.Builder
	probe      probe
	scramble   scramble
	foresight  route.Planner
	outline    []byte
}

func newSimulation(app *engine.App) *simulation {
	s := &simulation{log: app.Log(), ground: newGround(grid{}), parties: map[uint32]int{}}
	s.transforms, _ = ecs.GetStore[engine.Transform](app.World())
	s.agents, _ = ecs.GetStore[Agent](app.World())
	s.source.ignores = s.belongsToAgent
	return s
}

func (s *simulation) belongsToAgent(entity engine.Entity) bool {
	for ; entity != 0; entity = s.tick.Parent(entity) {
		if s.agents.Has(entity) {
			return true
		}
	}
	return false
}

func (s *simulation) begin(t *engine.Tick, settings *Settings, space physics.Space, volume terrain.Volume) {
	s.tick, s.source.settings, s.source.space, s.source.volume = t, settings, space, volume
	s.probe.fresh, s.profiles, s.walkers = [4]bool{}, s.profiles[:0], s.walkers[:0]
}

func (s *simulation) step(t *engine.Tick, report *Map, settings *Settings, space physics.Space, volume terrain.Volume,
	free freeAgents, carried carriedAgents, zones zoneColumns,
	colliders engine.Events[physics.StaticChanged], rock engine.Events[terrain.Changed],
	changed engine.Sender[StatusChanged], landed engine.Sender[Landed], refused engine.Sender[Refused],
) {
	if report.link.To = s; len(s.layers)+s.agents.Len()+len(settings.Profiles) == 0 {
		return
	}
	s.begin(t, settings, space, volume)
	s.predicting, s.changed, s.landed, s.refused = false, changed, landed, refused
	s.mendSettings(settings)
	loading := s.followSettings(rock.All()) || t.Number == 1
	s.gather(free, carried)
	s.followChanges(colliders.All(), rock.All())
	s.followZones(zones)

	searched := s.resumeSearch()
	rebuilt := s.rebuild(loading)
	report.WaitingTiles, report.WaitingAgents = len(s.queue), 0
	t.Budget("nav tiles", rebuilt, settings.tileBudget())
	t.Budget("nav tiles waiting", report.WaitingTiles, 0)
	if t.Replica() {
		return
	}
	for i := range s.walkers {
		s.assess(&s.walkers[i])
	}
	searched, report.WaitingAgents = s.plan(searched)
	s.walk()
	t.Budget("nav search", searched, settings.searchBudget())
	t.Budget("nav agents waiting", report.WaitingAgents, 0)
	t.Budget("nav agents overcrowded", s.crowd.Skipped, 0)
}

// predict is step for the agents that a network client controls. Each walks as if it were alone.
func (s *simulation) predict(t *engine.Tick, _ *Map, settings Settings, space physics.Space, volume terrain.Volume, agents engine.Query[predictedAgent]) {
	if len(s.layers) == 0 || len(t.Predicting()) == 0 {
		return
	}
	s.begin(t, &settings, space, volume)
	s.predicting = true
	for _, entity := range t.Predicting() {
		if row, ok := agents.Get(entity); ok {
			s.admit(entity, row.Agent, row.Transform, row.Character.Value)
		}
	}
	for i := range s.walkers {
		w := &s.walkers[i]
		if s.assess(w); w.wantsSearch() {
			s.planAlone(w)
		}
		w.steer()
		s.move(w, w.advance(fmath.Vec2{}))
	}
}

type predictedAgent struct {
	Agent     *Agent
	Transform *engine.Transform
	Character engine.Optional[*physics.Character]
}
