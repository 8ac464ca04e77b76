package view

import (
	"fmt"

	"rengine/engine"
	"rengine/plugins/gameplay"
	"rengine/plugins/net"
	"rengine/plugins/render"
	"rengine/plugins/ui"
	"rengine/stdlib/playback"

	"sundering/scripts/arena"
	"sundering/scripts/chronicle"
	"sundering/scripts/rules"
)

func addResult(app *engine.App) { during(app, on(Result), engine.Run(showResult)) }

// verdict is the end of a match, as the viewer would put it.
func verdict(seat Seat, match gameplay.Match) string {
	switch {
	case match.Winner == gameplay.Neutral:
		return "A draw"
	case seat.Hero == 0:
		return arena.TeamName(match.Winner) + " wins"
	case match.Winner == seat.Team:
		return "Victory"
	}
	return "Defeat"
}

func showResult(_ *engine.Frame, u *ui.UI, seat *Seat, match gameplay.Match, board rules.Board, story chronicle.Chronicle, roster net.Roster, session net.Session, deck *playback.Deck) {
	const width = 700
	page := u.Menu("result").Padding(22, 16).Gap(8)
	page.Title(verdict(*seat, match)).TextSize(40).Color(teamColor(match.Winner).Lerp(white, 0.2)).Align(ui.Center)
	statistics(page.Column().Width(width), *seat, board, roster)
	page.Note("Ground moved and towers lost, over " + clock(match.Seconds()))
	timeline(page, story, float32(max(match.Ticks, 1)), width, 44)
	if back, ahead := answers(page, "Back to the title", "Play again", session.Player != 0); back {
		seat.leave(session, deck)
	} else if ahead {
		seat.Rearranging = true
	}
}

// statistics fills a column with the table of both teams.
func statistics(table ui.Node, seat Seat, board rules.Board, roster net.Roster) {
	table.Gap(2).TextSize(15)
	for _, team := range arena.Teams() {
		head := table.Row().Padding(6, 4).Gap(0)
		head.Label(arena.TeamName(team)).Font(render.Bold).Color(teamColor(team).Lerp(white, 0.2)).Grow()
		for _, title := range []string{"Level", "Kills", "Deaths", "Creeps", "Damage", "Tonnes"} {
			head.Note(title).Width(74).Align(ui.Right)
		}
		for i, row := range board.Rows {
			if row.Team != team {
				continue
			}
			line := table.Row().Padding(6, 2).Gap(0).Radius(4).Color(teamColor(team).WithAlpha(0.1))
			if seat.Hero != 0 && i == seat.Row {
				line.Border(gold)
			}
			face(line, row.Hero, team, 26)
			line.Label(nameOf(row, roster)).Padding(8, 0).OneLine().Grow()
			for _, figure := range []float32{float32(row.Level), float32(row.Kills), float32(row.Deaths), float32(row.Creeps), row.Damage, row.Ground} {
				line.Label(fmt.Sprintf("%.0f", figure)).Width(74).Align(ui.Right)
			}
		}
	}
}

// timeline adds a chart of the ground that moved and the structures that fell, over a match of some ticks.
func timeline(parent ui.Node, story chronicle.Chronicle, ticks, width, height float32) {
	strip, most := parent.Column().Size(width, height).Color(slate.WithAlpha(0.5)).Radius(3), float32(50)
	for _, tonnes := range story.Tonnes {
		most = max(most, tonnes)
	}
	for i, tonnes := range story.Tonnes {
		if share := 0.9 * tonnes / most; share*height >= 1 {
			strip.Column().Size(max(width*chronicle.SpanTicks/ticks-1, 1), share*height).Color(scar.Lerp(white, 0.35)).
				Place((float32(i)+0.5)*chronicle.SpanTicks/ticks, 1-share/2)
		}
	}
	for _, loss := range story.Losses {
		strip.Column().Size(10, 10).Radius(1).Color(teamColor(loss.Team)).Border(ink).Place(float32(loss.Ticks)/ticks, 0.1)
	}
}
