package bots_test

import (
	"testing"

	"rengine/engine"
	"rengine/engine/enginetest"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/net"

	"sundering/scripts/arena"
	"sundering/scripts/bots"
	"sundering/scripts/heroes"
	"sundering/scripts/rules"
)

// anyInput returns something that a server could be given, within the bounds of its tags.
func anyInput(random *fmath.Rand, board *rules.Board) any {
	switch roll := random.IntN(150); {
	case roll == 0:
		return rules.Arrange{Map: arena.Pass, TeamSize: uint8(1 + random.IntN(3))}
	case roll < 6:
		return []any{net.Joined{}, net.Joined{}, net.Left{}, net.Dropped{}, net.Returned{}}[roll-1]
	case roll < 40:
		return rules.Choose{Team: arena.Teams()[random.IntN(2)], Hero: heroes.Kind(random.IntN(5)), Ready: random.Chance(0.9)}
	}
	reach := []float32{0, 50, 50, 99999}[random.IntN(4)]
	flat := random.InCircle().Scale(reach)
	order := gameplay.Order{Kind: gameplay.OrderKind(random.IntN(6)), Slot: uint8(random.IntN(6)), Point: fmath.V3(flat.X, 7, flat.Y)}
	if len(board.Rows) > 0 {
		order.Target = board.Rows[random.IntN(len(board.Rows))].Entity
	}
	return order
}

func TestInputsInAnyOrderLeaveEachHeroToOnePlayerOrABot(t *testing.T) {
	game, random := enginetest.Start(t, enginetest.Config{Workers: 1}, rules.Plugin, bots.Plugin), fmath.NewRand(1, "inputs")
	lobby, board, roster := enginetest.Resource[rules.Lobby](game), enginetest.Resource[rules.Board](game), enginetest.Resource[net.Roster](game)
	match, played := enginetest.Resource[gameplay.Match](game), 0
	lobby.Map = arena.Pass
	for tick := range 1500 {
		for range random.IntN(4) {
			if err := game.App.Submit(engine.Player(1+random.IntN(3)), anyInput(&random, board)); err != nil {
				t.Fatal(err)
			}
		}
		match.Left = 0 // No time is spent on countdowns.
		game.Step(1)
		if count := len(enginetest.All[rules.Hero](game)); count != len(board.Rows) {
			t.Fatalf("tick %d: %d heroes in %d rows", tick, count, len(board.Rows))
		}
		for _, row := range board.Rows {
			_, seated := roster.Seat(row.Player)
			if enginetest.Has[net.Owner](game, row.Entity) != seated || seated != (row.Player != 0) {
				t.Fatalf("tick %d: %+v, with %+v", tick, row, roster)
			}
			if seated && match.Phase == gameplay.Playing {
				played++
			}
		}
	}
	if played < 500 {
		t.Errorf("players had heroes for only %d ticks", played)
	}
}
