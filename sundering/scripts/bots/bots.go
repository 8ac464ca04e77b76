// Package bots plays the heroes that no player has. A bot gives the orders that a player could,
// and knows only the map, the score and what its team sees.
package bots

import (
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"

	"sundering/scripts/arena"
	"sundering/scripts/heroes"
	"sundering/scripts/rules"
)

// Plan is how a team's bots try to win.
type Plan uint8

// The plans. The last two are there to show that the world's own rules defeat them.
const (
	Ordinary Plan = iota
	WallIn        // build a wall round the Core, and wait behind it
	Tunnel        // dig under the field to the rival's Core
)

// Plans is the resource that holds Blue's plan and Red's.
type Plans struct {
	Blue, Red Plan `rengine:"enum=Ordinary|WallIn|Tunnel"`
}

// Mind is what a bot remembers.
type Mind struct {
	Plan Plan `rengine:"enum=Ordinary|WallIn|Tunnel"`
	// Skills are by slot.
	Skills [5]heroes.Use
	// Home, Core and Route are its own team's.
	Home, Core fmath.Vec3
	Route      []fmath.Vec3
	Retreating bool
	// Waited counts its thoughts since it stopped short of a tower.
	Waited int32
	Random fmath.Rand
}

const thinkTicks = 12

// Plugin adds the bots.
func Plugin(app *engine.App) {
	engine.Component[Mind](app)
	engine.Resource(app, Plans{})
	app.AddSystem(engine.FixedUpdate, engine.Run(brief), gameplay.Bots(thinkTicks, think))
}

type briefRow struct {
	Hero rules.Hero
	Mind engine.Optional[*Mind]
}

// brief gives a mind to each hero with no player, and keeps each on the lane where it is wanted.
func brief(t *engine.Tick, plans Plans, match gameplay.Match, board rules.Board, layouts engine.Query[arena.Layout], all engine.Query[briefRow], commands *engine.Commands) {
	if t.Number%(engine.TickRate/2) != 0 {
		return
	}
	for _, layout := range layouts.All() {
		for entity, row := range all.All() {
			score, mind := board.Rows[row.Hero.Row], row.Mind.Value
			switch {
			case score.Player != 0 && mind != nil:
				engine.Remove[Mind](commands, entity)
			case score.Player != 0:
			case mind == nil:
				fresh := newMind(t, layout, row.Hero, score.Team)
				fresh.Plan = [2]Plan{plans.Blue, plans.Red}[score.Team-1]
				commands.Insert(entity, fresh)
			default:
				mind.take(layout, score.Team, laneFor(layout, board, match, score.Team, int(row.Hero.Seat)))
			}
		}
	}
}

func newMind(t *engine.Tick, layout arena.Layout, hero rules.Hero, team gameplay.Team) Mind {
	mind := Mind{Home: arena.For(team, layout.Home), Core: arena.For(team, layout.Core), Random: t.Random("bots").Fork(uint64(hero.Row))}
	for slot, skill := range hero.Kind.Sheet().Skills {
		mind.Skills[slot] = skill.Use
	}
	mind.take(layout, team, 0)
	return mind
}

func (m *Mind) take(layout arena.Layout, team gameplay.Team, lane int) {
	route := layout.Lanes[lane].Route
	if len(m.Route) == 0 || m.Route[1] != arena.For(team, route[1]) {
		m.Route = slices.Clone(route)
		for i := range route {
			m.Route[i] = arena.For(team, route[i])
		}
	}
}

// gatherSeconds is when bots start to leave their own lanes, to push together.
const gatherSeconds = 8 * 60

func laneFor(layout arena.Layout, board rules.Board, match gameplay.Match, team gameplay.Team, seat int) int {
	lanes := len(layout.Lanes)
	best := [rules.MaxTeamSize]int{1, 0, 2, 0, 2}[seat] % lanes
	if match.Seconds() < gatherSeconds || seat == 1 || seat == 2 && match.Seconds() < 1.5*gatherSeconds {
		return best
	}
	lost := board.Side(arena.Rival(team)).TowersLost
	best = lanes / 2
	for lane := range lanes {
		if lost[layout.Facing(lane)] > lost[layout.Facing(best)] {
			best = lane
		}
	}
	return best
}

func think(_ *engine.Tick, mind *Mind, view gameplay.View) gameplay.Order {
	if view.Cast.Slot != gameplay.AttackSlot {
		return gameplay.Order{}
	}
	b := bot{Mind: mind, View: &view}
	b.survey()
	switch mind.Plan {
	case WallIn:
		return b.wallIn()
	case Tunnel:
		return b.tunnel()
	}
	return b.play()
}
