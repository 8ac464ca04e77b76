package view

import (
	"fmt"
	"slices"

	"rengine/engine"
	"rengine/plugins/audio"
	"rengine/plugins/gameplay"
	"rengine/plugins/net"
	"rengine/plugins/render"
	"rengine/plugins/ui"

	"sundering/scripts/arena"
	"sundering/scripts/rules"
)

const (
	feedLines      = 5
	feedSeconds    = 8
	refusalSeconds = 1.5
)

// Feed is the presentation resource that holds the latest deaths, and why the player's last order failed.
type Feed struct {
	lines   []feedLine
	refusal string
	refused float64 // when, in Frame.Time
}

type feedLine struct {
	rules.Felled
	time float64
}

func addFeed(app *engine.App) {
	engine.PresentationResource(app, Feed{})
	// Events wait for a system that sits out, so these run behind the menus too.
	during(app, isShown, engine.Run(showFeed), engine.Run(showRefusal))
}

func showFeed(f *engine.Frame, u *ui.UI, feed *Feed, seat Seat, deaths engine.Events[rules.Felled], board rules.Board, roster net.Roster) {
	for _, death := range deaths.All() {
		feed.lines = append(feed.lines[max(len(feed.lines)+1-feedLines, 0):], feedLine{death, f.Time})
	}
	feed.lines = slices.DeleteFunc(feed.lines, func(line feedLine) bool { return seat.Jumped || !inBattle(seat) || f.Time > line.time+feedSeconds })
	for _, line := range feed.lines {
		row := u.Group("feed").At(ui.TopRight).Offset(0, -6).Align(ui.TopRight).Gap(4).Row().Key(fmt.Sprint(line)).
			Color(ink.WithAlpha(0.85)).Radius(6).Padding(8, 4).Gap(6).TextSize(14).Opacity(min(float32(line.time+feedSeconds-f.Time), 1))
		if line.Killer.Kind == "" || line.Killer == line.Victim {
			party(row, line.Victim, board, roster)
			row.Label([]string{gameplay.Hit: "is lost", gameplay.Blow: "was crushed", gameplay.Fall: "fell"}[line.Cause]).Color(muted)
			continue
		}
		party(row, line.Killer, board, roster)
		row.Label([]string{gameplay.Hit: "felled", gameplay.Blow: "crushed", gameplay.Fall: "toppled"}[line.Cause]).Color(muted)
		party(row, line.Victim, board, roster)
	}
}

func party(row ui.Node, who rules.Party, board rules.Board, roster net.Roster) {
	name := arena.TeamName(who.Team) + " " + who.Kind
	if who.Kind == rules.CoreUnit {
		name = arena.TeamName(who.Team) + " Core"
	}
	if who.Kind == rules.HeroUnit && int(who.Row) < len(board.Rows) {
		name = nameOf(board.Rows[who.Row], roster)
		face(row, board.Rows[who.Row].Hero, who.Team, 22)
	}
	row.Label(name).Font(render.Bold).Color(teamColor(who.Team).Lerp(white, 0.25)).MaxWidth(100).OneLine()
}

func showRefusal(f *engine.Frame, u *ui.UI, feed *Feed, seat Seat, refusals engine.Events[gameplay.Refused], mixer *audio.Mixer) {
	for _, refusal := range refusals.All() {
		// Those who wait for the start, or to return, have a banner that says so.
		if refusal.Entity != seat.Hero || refusal.Reason == gameplay.NotPlaying {
			continue
		}
		if f.Time > feed.refused+refusalSeconds/3 {
			announce(mixer, "refuse")
		}
		feed.refusal, feed.refused = refusal.Reason.String(), f.Time
	}
	if left := float32(feed.refused + refusalSeconds - f.Time); left > 0 && feed.refusal != "" {
		u.Group("refusal").At(ui.Bottom).Offset(0, -128).Color(ink.WithAlpha(0.85)).Radius(6).Padding(12, 5).Opacity(min(3*left, 1)).
			Label(feed.refusal).TextSize(16).Color(gold)
	}
}
