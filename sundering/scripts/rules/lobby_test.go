package rules_test

import (
	"slices"
	"strings"
	"testing"

	"rengine/engine"
	"rengine/engine/enginetest"
	"rengine/plugins/gameplay"
	"rengine/plugins/net"
	"rengine/plugins/physics"
	"rengine/plugins/terrain"

	"sundering/scripts/arena"
	"sundering/scripts/heroes"
	"sundering/scripts/rules"
)

var pair = rules.Arrange{Map: arena.Pass, TeamSize: 2}

// gather returns a lobby of two players, neither of whom has chosen.
func gather(t *testing.T) match {
	m := open(t)
	m.submit(2, net.Joined{})
	m.submit(1, pair)
	return m
}

func (m match) wantStage(when string, want rules.Stage) {
	m.Helper()
	if m.lobby().Stage != want {
		m.Fatalf("%s, the lobby is %+v", when, m.lobby())
	}
}

func TestABattleWaitsForWhoIsPresentAndNotForWhoHasDropped(t *testing.T) {
	m := gather(t)
	m.submit(2, rules.Choose{Team: arena.Red, Ready: true})
	m.submit(2, net.Dropped{})
	m.wantStage("when only one who is away is ready", rules.Choosing)
	m.submit(2, net.Returned{})
	m.submit(2, rules.Choose{Team: arena.Red})
	m.submit(2, net.Dropped{})
	m.submit(1, rules.Choose{Team: arena.Blue, Ready: true})
	m.wantStage("when all who are present are ready", rules.Battle)
}

func TestOneWhoNeverGetsReadyHoldsTheOthersUpOnlyForAWhile(t *testing.T) {
	m := gather(t)
	m.submit(2, rules.Choose{Team: arena.Red})
	m.submit(1, rules.Choose{Team: arena.Blue, Ready: true})
	m.lobby().Picks[1].Waited += (rules.PatienceSeconds - 2) * second
	m.Step(second)
	m.wantStage("just short of the limit", rules.Choosing)
	m.Step(second + 2)
	m.wantStage("past the limit", rules.Battle)
}

func TestAChoiceInTheTickOfLeavingTakesNoSeat(t *testing.T) {
	m := gather(t)
	m.queue(2, rules.Choose{Team: arena.Red})
	m.submit(2, net.Left{})
	if picks := m.lobby().Picks; len(picks) > 0 {
		t.Errorf("the picks are %+v", picks)
	}
}

func TestANewcomerWithALowNumberCannotEndABattle(t *testing.T) {
	m := gather(t)
	m.submit(1, rules.Choose{Team: arena.Blue, Ready: true})
	m.submit(2, rules.Choose{Team: arena.Red, Ready: true})
	m.submit(1, net.Left{})
	m.submit(1, net.Joined{})
	m.submit(1, rules.Choose{Team: arena.Blue})
	m.submit(1, pair)
	m.wantStage("after the newcomer's wish", rules.Battle)
	m.submit(2, net.Dropped{})
	m.submit(1, pair)
	m.wantStage("with the other away", rules.Choosing)
}

func (m match) wantCleanField(when string) {
	m.Helper()
	units, bodies := enginetest.All[gameplay.Unit](m.Game), enginetest.All[physics.Body](m.Game)
	effects, ledger := enginetest.Resource[gameplay.Effects](m.Game).Count(), m.ground().Ledger()
	if len(units)+len(bodies)+effects > 0 || ledger.Carved+ledger.Filled > 0 {
		m.Errorf("%s leaves %d units, %d bodies, %d effects and %+v", when, len(units), len(bodies), effects, ledger)
	}
}

func TestNothingOfOneMatchIsLeftInTheNext(t *testing.T) {
	m := open(t)
	m.submit(1, pair)
	m.queue(1, rules.Choose{Team: arena.Blue, Ready: true})
	m.Step(1)
	m.submit(1, pair)
	m.wantCleanField("arranging as the battle begins")

	for _, hero := range []heroes.Kind{heroes.Breaker, heroes.Mason} { // a boulder in flight, and a pillar that is to crumble
		m = duel(t, hero)
		m.submit(1, gameplay.CastAt(3, m.at(m.hero()).Add(v3(0, 0, 8))))
		m.StepUntil(second, func() bool { return enginetest.Get[gameplay.Caster](m.Game, m.hero()).Slots[3].Cooldown > 0 })
		engine.Send(m.App, terrain.Carve(terrain.Sphere(v3(0, level, 0), 2)))
		m.submit(1, pair)
		m.wantCleanField("a cast of " + hero.String())
	}
}

func TestAMapThatCannotBePlayedSaysWhy(t *testing.T) {
	for want, spoil := range map[string]func(*arena.Layout){
		"has 0 Lanes":             func(l *arena.Layout) { l.Lanes = nil },
		"has 4 Lanes":             func(l *arena.Layout) { l.Lanes = slices.Repeat(l.Lanes, 4) },
		"Lanes[0] has a Route of": func(l *arena.Layout) { l.Lanes[0].Route = nil },
	} {
		m := open(t)
		m.editLayout(spoil)
		if err := m.App.Step(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCreepsMarchOnWhenTheirLaneIsEditedAway(t *testing.T) {
	m := duel(t, heroes.Gale)
	m.Step(2)
	creep := m.units(arena.Blue, rules.CreepUnit)[0]
	enginetest.Set(m.Game, creep, rules.Creep{Lane: 2, Next: 9})
	from := m.at(creep)
	m.StepUntil(3*second, func() bool { return m.at(creep).X > from.X+3 })
}

func (m match) editLayout(edit func(*arena.Layout)) {
	entity := enginetest.All[arena.Layout](m.Game)[0]
	layout := enginetest.Get[arena.Layout](m.Game, entity)
	edit(&layout)
	enginetest.Set(m.Game, entity, layout)
}
