package balance

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"testing"

	"sundering/scripts/rules"
)

var (
	matches   = flag.Int("matches", 0, "how many 5v5 matches TestBatch plays")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first")
	report    = flag.String("report", "", "the page to write, if any")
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
	sumUp(t, playAll(t, fullMatches(*firstSeed, *matches)))
}

func sumUp(t *testing.T, results Results) {
	t.Logf("sides %v, heroes %v, with more of one %v, median %.1f minutes", results.BySide(), results.ByPresence(), results.ByMajority(), results.Median(Result.Minutes))
	if *report == "" {
		return
	}
	var page bytes.Buffer
	if err := errors.Join(results.WriteReport(&page), os.WriteFile(*report, page.Bytes(), 0o666)); err != nil {
		t.Fatal(err)
	}
}
