package balance

import (
	"fmt"
	"math"
	"slices"

	"rengine/plugins/gameplay"

	"sundering/scripts/arena"
	"sundering/scripts/heroes"
	"sundering/scripts/rules"
)

// Rate is a share of matches won.
type Rate struct {
	Name     string
	Won, Out int
}

// Percent is zero with no matches.
func (r Rate) Percent() float64 { return 100 * float64(r.Won) / float64(max(r.Out, 1)) }

// Margin is how far chance alone moves an even rate in 19 batches of 20, in percent.
func (r Rate) Margin() float64 { return min(98/math.Sqrt(float64(max(r.Out, 1))), 50) }

func (r *Rate) count(won bool) {
	if r.Out++; won {
		r.Won++
	}
}

// Results are a batch of matches.
type Results []Result

// BySide returns Blue's rate and Red's.
func (all Results) BySide() (rates []Rate) {
	for _, team := range arena.Teams() {
		rate := Rate{Name: arena.TeamName(team)}
		for _, result := range all {
			rate.count(result.Winner == team)
		}
		rates = append(rates, rate)
	}
	return rates
}

// ByPresence returns, for each hero, the rate of the teams that have it.
func (all Results) ByPresence() []Rate {
	return all.byHero(func(own, _ int) bool { return own > 0 })
}

// ByMajority returns, for each hero, the rate of the teams that have more of it than their rival.
// That shows more than presence does, where a hero on both sides always wins once and loses once.
func (all Results) ByMajority() []Rate {
	return all.byHero(func(own, rival int) bool { return own > rival })
}

func (all Results) byHero(counts func(own, rival int) bool) (rates []Rate) {
	for _, kind := range heroes.Kinds() {
		rate := Rate{Name: kind.String()}
		for _, result := range all {
			for _, team := range arena.Teams() {
				if counts(result.number(team, kind), result.number(arena.Rival(team), kind)) {
					rate.count(result.Winner == team)
				}
			}
		}
		rates = append(rates, rate)
	}
	return rates
}

func (r Result) number(team gameplay.Team, kind heroes.Kind) (number int) {
	for _, row := range r.Board.Rows {
		if row.Team == team && row.Hero == kind {
			number++
		}
	}
	return number
}

// Minutes is the length of the match.
func (r Result) Minutes() float64 { return float64(r.Seconds) / 60 }

// Ground is the tonnes that heroes moved.
func (r Result) Ground() (tonnes float64) {
	for _, row := range r.Board.Rows {
		tonnes += float64(row.Ground)
	}
	return tonnes
}

// Median returns the middle one of a figure, or zero with no matches.
func (all Results) Median(of func(Result) float64) float64 {
	if len(all) == 0 {
		return 0
	}
	var figures []float64
	for _, result := range all {
		figures = append(figures, of(result))
	}
	slices.Sort(figures)
	return figures[len(figures)/2]
}

// Oddities says what makes the match stuck or degenerate, if anything does.
func (r Result) Oddities() (oddities []string) {
	switch {
	case !r.Ended:
		oddities = append(oddities, "It did not end.")
	case r.Winner == gameplay.Neutral:
		oddities = append(oddities, "It was drawn.")
	case r.Seconds > rules.DecaySeconds:
		oddities = append(oddities, fmt.Sprintf("It lasted until the Cores decayed, and ended at %s.", clock(r.Seconds)))
	case r.Minutes() < 6:
		oddities = append(oddities, fmt.Sprintf("It was over at %s.", clock(r.Seconds)))
	}
	return append(oddities, r.Stalls...)
}
