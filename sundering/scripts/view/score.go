package view

import (
	"fmt"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/net"
	"rengine/plugins/render"
	"rengine/plugins/ui"

	"sundering/scripts/arena"
	"sundering/scripts/heroes"
	"sundering/scripts/rules"
)

func addScore(app *engine.App) {
	app.BindButton("scores", engine.KeyTab)
	during(app, inBattle, engine.Run(showScore), engine.Run(showMass), engine.Run(showBanner), engine.Run(showStatistics))
}

type scoredRow struct {
	Health  gameplay.Health
	Respawn gameplay.Respawn
}

type coreRow struct {
	Unit   gameplay.Unit
	Health gameplay.Health
	_      engine.Without[rules.Hero]
}

// showScore has the kills, the Cores and the clock, between the teams' faces. A click on a face follows that hero.
func showScore(_ *engine.Frame, u *ui.UI, eye *Eye, board rules.Board, match gameplay.Match, roster net.Roster, all engine.Query[scoredRow], others engine.Query[coreRow]) {
	var cores [3]float32
	for _, row := range others.All() {
		if row.Unit.Landmark && row.Unit.Kind == rules.CoreUnit {
			cores[row.Unit.Team] = row.Health.Share()
		}
	}
	bar := u.Panel("score").At(ui.Top).Offset(0, -6).Padding(8, 6).Row().Gap(4).Font(render.Bold)
	faces := func(team gameplay.Team) {
		for _, row := range board.Rows {
			if row.Team == team {
				hero, _ := all.Get(row.Entity)
				if scoreFace(bar, row, hero.Respawn.Left).Tooltip(nameOf(row, roster)).Clicked() {
					eye.follow(row.Entity)
				}
			}
		}
	}
	side := func(team gameplay.Team) {
		column := bar.Column().Width(58).Padding(4, 0).Gap(1)
		column.Label(fmt.Sprint(board.Side(team).Kills)).TextSize(24).Color(teamColor(team)).Align(ui.Center)
		column.Bar(cores[team]).Height(7).Radius(2).Color(teamColor(team))
		column.Tooltip(arena.TeamName(team) + "'s kills, and the health of its Core")
	}
	faces(arena.Blue)
	side(arena.Blue)
	if time := bar.Label(clock(match.Seconds())).Width(56).Align(ui.Center); match.Seconds() >= rules.DecaySeconds {
		time.Color(gold).Tooltip("Both Cores are decaying")
	}
	side(arena.Red)
	faces(arena.Red)
}

// scoreFace takes the seconds until the hero returns.
func scoreFace(bar ui.Node, row rules.Row, wait float32) ui.Node {
	square := face(bar, row.Hero, row.Team, 36)
	if wait > 0 {
		square.Column().At(ui.Center).Size(36, 36).Radius(6).Color(ink.WithAlpha(0.75)).Label(wholeSeconds(wait)).At(ui.Center).TextSize(16)
	} else {
		square.Column().At(ui.BottomRight).Color(ink).Radius(3).Padding(2, 0).Label(fmt.Sprint(row.Level)).TextSize(10)
	}
	return square
}

// showMass has the budget of each team that the viewer may know of.
func showMass(_ *engine.Frame, u *ui.UI, seat Seat, treasuries engine.Query[gameplay.Stocks]) {
	for _, stocks := range treasuries.All() {
		mass := stocks.Find(heroes.Mass)
		if mass == nil || seat.Team != gameplay.Neutral && stocks.Team != seat.Team {
			continue
		}
		title, color := "Team mass", teal
		if seat.Hero == 0 {
			title, color = arena.TeamName(stocks.Team)+" mass", teamColor(stocks.Team)
		}
		row := u.Panel("mass").At(ui.TopLeft).Offset(0, -6).Padding(10, 8).Row().Key(title)
		row.Image(icon("mass")).Size(26, 26).Color(color)
		column := row.Column().Width(140).Gap(3).TextSize(13)
		words := column.Row()
		words.Label(title).Color(muted).Grow()
		words.Label(fmt.Sprint(max(fmath.ToInt(mass.Amount), 0), " t")).Font(render.Bold)
		column.Bar(mass.Amount / mass.Max).Height(9).Color(color)
		row.Tooltip("The tonnes of ground that the team's abilities can still carve or raise. It refills slowly, and fast while a hero stands by crystal.")
	}
}

func showBanner(_ *engine.Frame, u *ui.UI, seat Seat, match gameplay.Match, session net.Session, all engine.Query[scoredRow]) {
	var words string
	switch hero, _ := all.Get(seat.Hero); {
	case session.State == net.Reconnecting:
		words = "Reconnecting..."
	case match.Phase == gameplay.Over:
		words = verdict(seat, match)
	case match.Phase == gameplay.Countdown && seat.Hero != 0:
		words = "Battle in " + wholeSeconds(match.Left)
	case match.Phase == gameplay.Waiting:
		words = "Waiting for the players"
	case hero.Health.Dead:
		words = "Back in " + wholeSeconds(hero.Respawn.Left)
	default:
		return
	}
	u.Group("banner").At(ui.Top).Offset(0, 110).Color(ink.WithAlpha(0.8)).Radius(8).Padding(28, 10).Title(words).TextSize(32)
}

func showStatistics(f *engine.Frame, u *ui.UI, seat Seat, board rules.Board, roster net.Roster) {
	if f.Held("scores") {
		statistics(u.Panel("statistics").At(ui.Center).Width(700), seat, board, roster)
	}
}
