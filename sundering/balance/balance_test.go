package balance

import (
	"reflect"
	"strings"
	"testing"

	"rengine/engine"
	"rengine/engine/enginetest"
	"rengine/plugins/gameplay"

	"sundering/scripts/arena"
	"sundering/scripts/bots"
	"sundering/scripts/heroes"
	"sundering/scripts/rules"
)

// The checked run also fails on any NaN, or use of what a system did not declare.
func TestAMatchIsTheSameCheckedOnThreadsAcrossASnapshotAndWithCoarseFog(t *testing.T) {
	const half = 25 * engine.TickRate
	start := func(workers int) *enginetest.Game {
		game := enginetest.Start(t, enginetest.Config{Workers: workers}, rules.Plugin, bots.Plugin)
		enginetest.Resource[rules.Lobby](game).Map = arena.Pass
		return game
	}
	checked, threaded, coarse := start(0), start(3), start(1)
	checked.Step(half)
	if err := threaded.App.Restore(checked.App.Snapshot()); err != nil {
		t.Fatal(err)
	}
	checked.Step(half)
	threaded.Step(half)
	coarsen(coarse)
	coarse.Step(2 * half)
	board := enginetest.Resource[rules.Board](checked)
	if checked.App.Hash() != threaded.App.Hash() || !reflect.DeepEqual(board, enginetest.Resource[rules.Board](coarse)) {
		t.Error("the matches differ")
	}
	if (Result{Board: *board}).Ground() == 0 {
		t.Errorf("the bots moved no ground: %+v", board)
	}
}

func TestTheReportCountsWinsAndNamesOddSeeds(t *testing.T) {
	match := func(seed uint64, winner gameplay.Team, minutes float32, blue, red heroes.Kind) Result {
		rows := []rules.Row{{Team: arena.Blue, Hero: blue}, {Team: arena.Red, Hero: red}}
		return Result{Setup: Setup{Seed: seed}, Ended: true, Winner: winner, Seconds: 60 * minutes, Board: rules.Board{Rows: rows}}
	}
	all := Results{match(701, arena.Blue, 12, heroes.Gale, heroes.Mason), match(702, arena.Blue, 22, heroes.Gale, heroes.Gale), match(703, arena.Red, 15, heroes.Mason, heroes.Gale)}
	all[2].Stalls = []string{"<stuck>"}
	got := []Rate{all.BySide()[0], all.ByPresence()[3], all.ByMajority()[3]}
	if want := []Rate{{"Blue", 2, 3}, {"Gale", 3, 4}, {"Gale", 2, 2}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	var page strings.Builder
	if err := all.WriteReport(&page); err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]bool{"67% of 3": true, "The median is 15.0": true, "<th>701": false, "<th>702": true, "&lt;stuck&gt;": true, "ZgotmplZ": false} {
		if strings.Contains(page.String(), text) != want {
			t.Errorf("the page has %q: %v", text, !want)
		}
	}
}
