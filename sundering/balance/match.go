// Package balance plays matches among bots, and writes a page about them. It is no part of the game.
// Its entry is a test, since the test kit is what loads a project without a window:
//
//	go test ./balance -run Batch -timeout 0 -matches 100 -report report.html
package balance

import (
	"fmt"
	"testing"

	"rengine/engine"
	"rengine/engine/enginetest"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/nav"

	"sundering/scripts/arena"
	"sundering/scripts/bots"
	"sundering/scripts/heroes"
	"sundering/scripts/rules"
)

// Setup is all that decides a match.
type Setup struct {
	Seed     uint64
	Map      arena.Map
	TeamSize uint8
	Plans    bots.Plans
	// Drafts of Any are drawn from the seed.
	Drafts [2][rules.MaxTeamSize]heroes.Kind
}

// Result is how a match went.
type Result struct {
	Setup
	// Ended is false for a match that was given up.
	Ended   bool
	Winner  gameplay.Team
	Seconds float32
	Board   rules.Board
	// Stalls describes each unit that for a minute did not move, though it had somewhere to go or was a hero that achieved nothing.
	Stalls []string
}

func (r Result) String() string {
	return fmt.Sprintf("seed %d: %s won at %s; Blue %+v, Red %+v %q", r.Seed, arena.TeamName(r.Winner), clock(r.Seconds), r.Board.Sides[0], r.Board.Sides[1], r.Stalls)
}

// mostSeconds is well past the time by which decay has ended any match.
const mostSeconds = rules.DecaySeconds + 10*60

// Start returns a match that has yet to run its first tick, on one thread and with no presentation.
func Start(t testing.TB, setup Setup) *enginetest.Game {
	game := enginetest.Start(t, enginetest.Config{Seed: setup.Seed, Workers: 1}, rules.Plugin, bots.Plugin)
	lobby := enginetest.Resource[rules.Lobby](game)
	lobby.Map, lobby.TeamSize, lobby.Drafts = setup.Map, setup.TeamSize, setup.Drafts
	*enginetest.Resource[bots.Plans](game) = setup.Plans
	return game
}

// coarsen makes the fog on the ground coarse. That saves a third of the time and changes the hash,
// but no outcome: bots go by which units they see.
func coarsen(game *enginetest.Game) { enginetest.Resource[gameplay.Settings](game).VisionCell = 48 }

// Play runs a match to its end.
func Play(t testing.TB, setup Setup) Result {
	game, result, watch := Start(t, setup), Result{Setup: setup}, watch{}
	coarsen(game)
	match := enginetest.Resource[gameplay.Match](game)
	for second := 0; second < mostSeconds && match.Phase != gameplay.Over; second += watchSeconds {
		game.Step(watchSeconds * engine.TickRate)
		result.Stalls = append(result.Stalls, watch.look(game, match.Seconds())...)
	}
	result.Ended, result.Winner, result.Seconds = match.Phase == gameplay.Over, match.Winner, match.Seconds()
	result.Board = *enginetest.Resource[rules.Board](game)
	return result
}

const watchSeconds, stallSeconds = 2, 60

// watch has, for each walker, where and when it last got on or had no need to.
type watch map[engine.Entity]sighting

type sighting struct {
	place   fmath.Vec3
	seconds float32
	work    float32 // a hero's damage and slain creeps, which only grow
}

func (w *watch) look(game *enginetest.Game, now float32) (stalls []string) {
	next, done := watch{}, map[engine.Entity]float32{}
	for _, row := range enginetest.Resource[rules.Board](game).Rows {
		done[row.Entity] = row.Damage + float32(row.Creeps)
	}
	for _, entity := range enginetest.All[nav.Agent](game) {
		agent, here := enginetest.Get[nav.Agent](game, entity), enginetest.Get[engine.Transform](game, entity).Position
		last, known := (*w)[entity]
		content := !agent.Going || agent.Status == nav.Arrived
		work, isHero := done[entity]
		if isHero {
			content = work > last.work || enginetest.Get[gameplay.Health](game, entity).Dead
		}
		if !known || content || last.place.Distance(here) > 3 {
			last = sighting{here, now, work}
		}
		if now-last.seconds >= stallSeconds {
			stalls = append(stalls, fmt.Sprintf("%s: a %s is %v (%v) at %.0f, bound for %.0f",
				clock(now), enginetest.Get[gameplay.Unit](game, entity).Kind, agent.Status, agent.Cause, here, agent.Goal))
			last.seconds = mostSeconds // Once is enough.
		}
		next[entity] = last
	}
	*w = next
	return stalls
}

func clock(seconds float32) string { return fmt.Sprintf("%d:%02d", int(seconds)/60, int(seconds)%60) }
