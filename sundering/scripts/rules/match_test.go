package rules_test

import (
	"testing"

	"rengine/engine"
	"rengine/engine/enginetest"
	"rengine/plugins/gameplay"
	"rengine/plugins/net"

	"sundering/scripts/arena"
	"sundering/scripts/heroes"
	"sundering/scripts/rules"
)

func TestABattleWaitsForEveryPlayerAndBotsFillTheRest(t *testing.T) {
	m := open(t)
	if !m.lobby().Exhibition || len(m.board().Rows) != 10 {
		t.Fatalf("the game opens with %+v and %d heroes", m.lobby(), len(m.board().Rows))
	}
	m.submit(2, net.Joined{Name: "Bo"})
	m.submit(2, rules.Arrange{Map: arena.Pass, TeamSize: 2})
	m.submit(2, rules.Arrange{Map: arena.Valley, TeamSize: 5}) // Now only the first player may.
	m.submit(1, rules.Choose{Team: arena.Red, Hero: heroes.Gale, Ready: true})
	m.submit(2, rules.Choose{Team: arena.Red, Hero: heroes.Mason})
	if m.lobby().Stage != rules.Choosing || m.lobby().TeamSize != 2 || len(enginetest.All[gameplay.Unit](m.Game)) > 0 {
		t.Fatalf("before the second is ready: %+v", m.lobby())
	}
	m.submit(2, rules.Choose{Team: arena.Red, Hero: heroes.Anchor, Ready: true})
	m.Step(1)
	rows := m.board().Rows
	if len(rows) != 4 || rows[0].Player != 0 || rows[1].Player != 0 || rows[2].Player != 1 || rows[2].Hero != heroes.Gale || rows[3].Player != 2 || rows[3].Hero != heroes.Anchor {
		t.Fatalf("the heroes are %+v", rows)
	}

	m.submit(3, net.Joined{Name: "Cy"})
	m.submit(3, rules.Choose{Team: arena.Red, Ready: true})
	if _, seated := m.lobby().PickOf(3); seated {
		t.Error("a third player got on a team of two")
	}
	m.submit(2, net.Left{})
	if enginetest.Has[net.Owner](m.Game, rows[3].Entity) {
		t.Error("the hero of one who left is still owned")
	}
	m.submit(3, rules.Choose{Team: arena.Red, Ready: true})
	if owner := enginetest.Get[net.Owner](m.Game, rows[3].Entity); owner.Player != 3 {
		t.Errorf("the free hero went to %+v", owner)
	}
}

func TestAKillGivesALevelAndTheDeadWaitLonger(t *testing.T) {
	m := duel(t, heroes.Gale)
	victim := m.board().Rows[1].Entity
	var waits []int
	for range 2 {
		enginetest.Set(m.Game, victim, engine.At(m.at(m.hero()).Add(v3(0, 0, 4))))
		enginetest.Set(m.Game, victim, gameplay.Health{Points: 1})
		m.StepUntil(2*second, func() bool { return enginetest.Get[gameplay.Health](m.Game, victim).Dead })
		waits = append(waits, m.StepUntil(20*second, func() bool { return !enginetest.Get[gameplay.Health](m.Game, victim).Dead }))
	}
	if waits[1] <= waits[0] || m.board().Rows[1].Deaths != 2 || m.board().Side(arena.Blue).Kills != 2 {
		t.Errorf("the waits were %v ticks, and the board is %+v", waits, m.board())
	}
	if hero := enginetest.Get[rules.Hero](m.Game, m.hero()); hero.Level != 2 || enginetest.Get[gameplay.Caster](m.Game, m.hero()).Power <= 1 {
		t.Errorf("after two kills the hero is %+v", hero)
	}
}

func TestDecayEndsAMatchAgainstTheTeamThatLostMoreTowers(t *testing.T) {
	m := duel(t, heroes.Mason)
	for _, team := range arena.Teams() {
		enginetest.Set(m.Game, m.units(team, rules.CoreUnit)[0], gameplay.Health{Max: 1000, Points: 20})
	}
	m.board().Sides[arena.Blue-1].TowersLost[0] = 1
	m.state().Ticks = (rules.DecaySeconds - 2) * second
	if ticks := m.StepUntil(8*second, func() bool { return m.state().Phase == gameplay.Over }); ticks < 5*second || m.state().Winner != arena.Red {
		t.Errorf("after %d ticks the match is %+v", ticks, m.state())
	}
}

func TestEverySkillLandsAndHurtsOrMovesSomething(t *testing.T) {
	for _, kind := range heroes.Kinds() {
		m := duel(t, kind)
		victim := m.board().Rows[1].Entity
		for slot, skill := range kind.Sheet().Skills {
			from, aim := v3(-12+6*float32(slot), level, 16), v3(-12+6*float32(slot), level, 19) // each clear of the last one's Scar
			caster := enginetest.Get[gameplay.Caster](m.Game, m.hero())
			caster.Slots[slot].Cooldown = 0
			enginetest.Set(m.Game, m.hero(), caster)
			enginetest.Set(m.Game, m.hero(), gameplay.Orders{Peaceful: true})
			enginetest.Set(m.Game, m.hero(), engine.At(rules.OnGround(m.ground(), from)))
			enginetest.Set(m.Game, victim, gameplay.Orders{Peaceful: true})
			enginetest.Set(m.Game, victim, gameplay.Health{Max: 5000})
			enginetest.Set(m.Game, victim, engine.At(rules.OnGround(m.ground(), aim)))
			enginetest.Get[gameplay.Stocks](m.Game, m.hero()).Find(heroes.Mana).Amount = 100
			m.Step(second / 2)
			stood := m.at(m.hero())
			m.submit(engine.FirstPlayer, gameplay.Order{Kind: gameplay.CastOrder, Slot: uint8(slot), Point: m.at(victim), Target: victim})
			m.Step(5 * second / 2)
			hurt, moved := enginetest.Get[gameplay.Health](m.Game, victim).Share() < 1, m.at(m.hero()).Distance(stood) > 3
			if paved := enginetest.Get[gameplay.Statuses](m.Game, m.hero()).Has("paved"); hurt == (skill.Use == heroes.Travel) || !hurt && !moved && !paved {
				t.Errorf("%s: hurt %v, moved %v", skill.Name, hurt, moved)
			}
		}
	}
}
