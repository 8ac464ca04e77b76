package rules_test

import (
	"testing"

	"rengine/engine"
	"rengine/engine/enginetest"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/terrain"

	"sundering/scripts/arena"
	"sundering/scripts/heroes"
	"sundering/scripts/rules"
)

const (
	second = engine.TickRate
	level  = 7 // the height of the Pass's lane
)

var v3 = fmath.V3

// match is a game of the rules alone, so a hero with no player stands still.
type match struct {
	*testing.T
	*enginetest.Game
}

// open returns a game in its opening match.
func open(t *testing.T) match {
	m := match{t, enginetest.Start(t, enginetest.Config{}, rules.Plugin)}
	m.lobby().Map = arena.Pass
	m.Step(3)
	return m
}

// duel returns a 1v1 on the Pass that has just begun, in which the first player is Blue's hero.
func duel(t *testing.T, hero heroes.Kind) match {
	m := open(t)
	m.submit(engine.FirstPlayer, rules.Arrange{Map: arena.Pass, TeamSize: 1})
	m.submit(engine.FirstPlayer, rules.Choose{Team: arena.Blue, Hero: hero, Ready: true})
	m.StepUntil(5*second, func() bool { return m.state().Phase == gameplay.Playing })
	return m
}

// queue submits an input, and runs no tick.
func (m match) queue(player engine.Player, input any) {
	m.Helper()
	if err := m.App.Submit(player, input); err != nil {
		m.Fatal(err)
	}
}

func (m match) submit(player engine.Player, input any) {
	m.Helper()
	m.queue(player, input)
	m.Step(2)
}

func (m match) lobby() *rules.Lobby    { return enginetest.Resource[rules.Lobby](m.Game) }
func (m match) board() *rules.Board    { return enginetest.Resource[rules.Board](m.Game) }
func (m match) state() *gameplay.Match { return enginetest.Resource[gameplay.Match](m.Game) }
func (m match) ground() terrain.Volume { return *enginetest.Resource[terrain.Volume](m.Game) }
func (m match) hero() engine.Entity    { return m.board().Rows[0].Entity }

func (m match) at(entity engine.Entity) fmath.Vec3 {
	return enginetest.Get[engine.Transform](m.Game, entity).Position
}

func (m match) units(team gameplay.Team, kind string) (found []engine.Entity) {
	for _, entity := range enginetest.All[gameplay.Unit](m.Game) {
		if unit := enginetest.Get[gameplay.Unit](m.Game, entity); unit.Team == team && unit.Kind == kind {
			found = append(found, entity)
		}
	}
	return found
}

func (m match) mass() *gameplay.Stock {
	return enginetest.Get[gameplay.Stocks](m.Game, enginetest.Resource[gameplay.Census](m.Game).Treasury(arena.Blue)).Find(heroes.Mass)
}

// reshape makes the map anew with more edits.
func (m match) reshape(edits ...terrain.Command) {
	entity := enginetest.All[terrain.Terrain](m.Game)[0]
	land := enginetest.Get[terrain.Terrain](m.Game, entity)
	land.Edits = append(land.Edits, edits...)
	enginetest.Set(m.Game, entity, land)
}

// marchAlone keeps Red's creeps off the field, and runs until one of Blue's has passed an X. each sees them in every tick.
func (m match) marchAlone(x float32, seconds int, each func(at fmath.Vec3)) {
	m.Helper()
	m.StepUntil(seconds*second, func() (passed bool) {
		for _, creep := range m.units(arena.Red, rules.CreepUnit) {
			enginetest.Set(m.Game, creep, gameplay.Health{Dead: true})
		}
		for _, creep := range m.units(arena.Blue, rules.CreepUnit) {
			each(m.at(creep))
			passed = passed || m.at(creep).X > x
		}
		return passed
	})
}
