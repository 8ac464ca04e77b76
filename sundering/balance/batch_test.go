package balance

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"testing"

	"sundering/scripts/rules"
)

var (
	matches   = flag.Int("matches", 0, "how many 5v5 matches TestBatch plays")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first")
	report    = flag.String("report", "report.html", "the page to write")
)

// playAll plays as many at a time as go test's -parallel allows.
func playAll(t *testing.T, setups []Setup) Results {
	results := make(Results, len(setups))
	t.Run("match", func(t *testing.T) {
		for i, setup := range setups {
			t.Run(fmt.Sprint(i), func(t *testing.T) {
				t.Parallel()
				t.Run("played", func(t *testing.T) { results[i] = Play(t, setup) }) // A parallel test would keep its game in memory.
				t.Log(results[i])
			})
		}
	})
	return results
}

func fullMatches(first uint64, count int) (setups []Setup) {
	for i := range uint64(count) {
		setups = append(setups, Setup{Seed: first + i, TeamSize: rules.MaxTeamSize})
	}
	return setups
}

func TestBatch(t *testing.T) {
	if *matches <= 0 {
		t.Skip("give -matches to play a batch")
	}
	results := playAll(t, fullMatches(*firstSeed, *matches))
	var page bytes.Buffer
	if err := results.WriteReport(&page); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(*report, page.Bytes(), 0o666); err != nil {
		t.Fatal(err)
	}
	t.Logf("sides %v, heroes %v, with more of one %v, median %.1f minutes", results.BySide(), results.ByPresence(), results.ByMajority(), results.Median(Result.Minutes))
	for _, row := range results.heroRows() {
		t.Logf("%+.1f", []float64{row.Level, row.Kills, row.Deaths, row.Creeps, row.Damage, row.Ground})
	}
}
