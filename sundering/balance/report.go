package balance

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"

	"sundering/scripts/heroes"
)

//go:embed report.html
var pageText string

var page = template.Must(template.New("report").Funcs(template.FuncMap{"minus": func(a, b float64) float64 { return a - b }}).Parse(pageText))

type rateChart struct {
	Title, Note string
	// Low and High bound the rates that count as fair, in percent.
	Low, High float64
	Rates     []Rate
}

type histogram struct {
	Title, Note string
	Bins        []bin
}

type bin struct {
	Label  string
	Count  int
	Height float64 // in percent of the highest
}

// heroRow has means for one hero in one match.
type heroRow struct {
	Name                                         string
	Level, Kills, Deaths, Creeps, Damage, Ground float64
}

// WriteReport writes a page that needs no other file.
func (all Results) WriteReport(w io.Writer) error {
	return page.Execute(w, struct {
		Results, Odd Results
		Rates        []rateChart
		Histograms   []histogram
		Heroes       []heroRow
	}{
		all, slices.DeleteFunc(slices.Clone(all), func(r Result) bool { return len(r.Oddities()) == 0 }),
		[]rateChart{
			{"Wins by side", "A draw is a win for neither.", 40, 60, all.BySide()},
			{"Wins by hero", "Of the teams that have the hero.", 35, 65, all.ByPresence()},
			{"Wins with more of a hero", "Of the teams that have more of it than their rival.", 35, 65, all.ByMajority()},
		},
		[]histogram{all.histogram("Length", "minutes", 2, Result.Minutes), all.histogram("Ground moved by heroes", "tonnes", 1000, Result.Ground)},
		all.heroRows(),
	})
}

func (all Results) histogram(title, unit string, width float64, of func(Result) float64) histogram {
	chart, highest := histogram{Title: title, Note: fmt.Sprintf("Matches, by %s. The median is %.1f.", unit, all.Median(of))}, 1
	for _, result := range all {
		at := int(of(result) / width)
		for len(chart.Bins) <= at {
			chart.Bins = append(chart.Bins, bin{Label: fmt.Sprint(float64(len(chart.Bins)) * width)})
		}
		chart.Bins[at].Count++
		highest = max(highest, chart.Bins[at].Count)
	}
	for i := range chart.Bins {
		chart.Bins[i].Height = 100 * float64(chart.Bins[i].Count) / float64(highest)
	}
	return chart
}

func (all Results) heroRows() (rows []heroRow) {
	for _, kind := range heroes.Kinds() {
		sum, count := heroRow{}, 0.0
		for _, result := range all {
			for _, row := range result.Board.Rows {
				if row.Hero == kind {
					sum = heroRow{"", sum.Level + float64(row.Level), sum.Kills + float64(row.Kills), sum.Deaths + float64(row.Deaths),
						sum.Creeps + float64(row.Creeps), sum.Damage + float64(row.Damage), sum.Ground + float64(row.Ground)}
					count++
				}
			}
		}
		if count > 0 {
			rows = append(rows, heroRow{kind.String(), sum.Level / count, sum.Kills / count, sum.Deaths / count, sum.Creeps / count, sum.Damage / count, sum.Ground / count})
		}
	}
	return rows
}
