//go:build long

package balance

import (
	"testing"

	"sundering/scripts/arena"
	"sundering/scripts/bots"
	"sundering/scripts/heroes"
	"sundering/scripts/rules"
)

// Both teams have the same heroes, and those are the ones that the plan needs.
func TestLongWallingInAndTunnellingLose(t *testing.T) {
	drafts := map[bots.Plan][rules.MaxTeamSize]heroes.Kind{
		bots.WallIn: {heroes.Mason, heroes.Mason, heroes.Mason, heroes.Anchor, heroes.Gale},
		bots.Tunnel: {heroes.Breaker, heroes.Breaker, heroes.Breaker, heroes.Breaker, heroes.Breaker},
	}
	var setups []Setup
	for _, plans := range []bots.Plans{{Blue: bots.WallIn}, {Red: bots.WallIn}, {Blue: bots.Tunnel}, {Red: bots.Tunnel}} {
		draft := drafts[max(plans.Blue, plans.Red)]
		setups = append(setups, Setup{Seed: uint64(len(setups) + 1), TeamSize: rules.MaxTeamSize, Plans: plans, Drafts: [2][rules.MaxTeamSize]heroes.Kind{draft, draft}})
	}
	for _, result := range playAll(t, setups) {
		schemers, moved := arena.Blue, float32(0)
		if result.Plans.Blue == bots.Ordinary {
			schemers = arena.Red
		}
		for _, row := range result.Board.Rows {
			if row.Team == schemers {
				moved += row.Ground
			}
		}
		t.Logf("%+v moved %.0f t", result.Plans, moved)
		if result.Winner != arena.Rival(schemers) || result.Seconds > rules.DecaySeconds || moved < 600 {
			t.Errorf("with %+v, which moved %.0f t: %v", result.Plans, moved, result)
		}
	}
}

func TestLongAHundredMatchesEndAndAreFair(t *testing.T) {
	results := playAll(t, fullMatches(1, 100))
	sumUp(t, results)
	for _, result := range results {
		if !result.Ended {
			t.Errorf("%v: it did not end", result)
		}
	}
	within := func(low, high float64, rates []Rate) {
		for _, rate := range rates {
			if rate.Percent() < low || rate.Percent() > high {
				t.Errorf("%s wins %.0f%%, want %v to %v", rate.Name, rate.Percent(), low, high)
			}
		}
	}
	within(40, 60, results.BySide())
	within(35, 65, results.ByPresence())
	// Three teams in four have any one hero, so one that always won would still show only about 62% by presence.
	within(35, 65, results.ByMajority())
	if median := results.Median(Result.Minutes); median < 10 || median > 20 {
		t.Errorf("the median match takes %.1f minutes", median)
	}
}
