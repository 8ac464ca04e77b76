package view

import (
	"fmt"
	"strings"

	"rengine/engine"
	"rengine/plugins/gameplay"
	"rengine/plugins/net"
	"rengine/plugins/render"
	"rengine/plugins/ui"

	"sundering/scripts/rules"
)

func addTags(app *engine.App) { during(app, inBattle, engine.Run(tagOthers), engine.Run(tagHeroes)) }

// nameOf returns a player's name, or for a bot its hero's.
func nameOf(row rules.Row, roster net.Roster) string {
	if seat, found := roster.Seat(row.Player); found && seat.Name != "" {
		return seat.Name
	}
	return heroLooks[row.Hero].name
}

type taggedRow struct {
	Unit   gameplay.Unit
	Health gameplay.Health
	At     engine.DrawTransform
	_      engine.Without[rules.Hero]
}

// tagOthers puts a bar over each creep and structure that is hurt.
func tagOthers(_ *engine.Frame, u *ui.UI, seat Seat, eye Eye, units engine.Query[taggedRow]) {
	far := eye.Now.Distance > afar
	for _, row := range units.All() {
		share := row.Health.Share()
		if share > 0.995 || row.Health.Dead || far && !row.Unit.Landmark || !seat.sees(row.Unit) || !eye.isNear(row.At.Position) {
			continue
		}
		width, height := float32(32), float32(6)
		if row.Unit.Landmark && !far {
			width, height = 90, 9
		}
		u.Over(above(row.At.Position, row.Unit.Height+0.6)).Bar(share).Size(width, height).Radius(2).Color(teamColor(row.Unit.Team))
	}
}

type taggedHero struct {
	Hero     rules.Hero
	Unit     gameplay.Unit
	Health   gameplay.Health
	Statuses gameplay.Statuses
	At       engine.DrawTransform
}

func tagHeroes(_ *engine.Frame, u *ui.UI, seat Seat, eye Eye, board rules.Board, roster net.Roster, all engine.Query[taggedHero]) {
	for entity, row := range all.All() {
		if row.Health.Dead || !seat.sees(row.Unit) || int(row.Hero.Row) >= len(board.Rows) {
			continue
		}
		color := teamColor(row.Unit.Team)
		if entity == seat.Hero {
			color = green
		}
		if eye.Now.Distance > afar {
			tag := u.Over(above(row.At.Position, 7)).Gap(1)
			face(tag, row.Hero.Kind, row.Unit.Team, 22)
			tag.Bar(row.Health.Share()).Size(22, 5).Radius(1).Color(color)
			continue
		}
		tag := u.Over(above(row.At.Position, row.Unit.Height+1)).Gap(2).Align(ui.Center).TextSize(12).Font(render.Bold)
		if statuses := row.Statuses.All; len(statuses) > 0 {
			tag.Column().Color(ink.WithAlpha(0.7)).Radius(3).Padding(4, 0).Label(strings.ToUpper(statuses[len(statuses)-1].Name)).TextSize(10).Color(gold)
		}
		if score := board.Rows[row.Hero.Row]; score.Player != 0 && entity != seat.Hero {
			tag.Column().Color(ink.WithAlpha(0.7)).Radius(3).Padding(4, 0).Label(nameOf(score, roster)).MaxWidth(110).OneLine()
		}
		plate := tag.Row().Color(ink.WithAlpha(0.9)).Radius(4).Padding(3, 0).Gap(3)
		plate.Label(fmt.Sprint(row.Hero.Level)).Width(14).Align(ui.Center).TextSize(11)
		plate.Bar(row.Health.Share()).Size(62, 10).Radius(2).Color(color)
	}
}
