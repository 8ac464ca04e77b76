package view

import (
	"fmt"

	"rengine/engine"
	"rengine/plugins/gameplay"
	"rengine/plugins/net"
	"rengine/plugins/render"
	"rengine/plugins/ui"
	"rengine/plugins/window"
	"rengine/stdlib/playback"

	"sundering/scripts/arena"
	"sundering/scripts/heroes"
	"sundering/scripts/rules"
)

// Wishes is the presentation resource that holds what the player has chosen, from one match to the next.
type Wishes struct {
	// Map is a place in arena.Maps, and Mates the size of a team less one.
	Map, Mates int
	Team       gameplay.Team
	Hero       heroes.Kind

	retry float64 // when to ask for a seat again, in Frame.Time
}

func addChoice(app *engine.App) {
	engine.PresentationResource(app, Wishes{Mates: rules.MaxTeamSize - 1, Team: arena.Blue, Hero: heroes.Breaker})
	during(app, on(Arranging), engine.Run(showArranging))
	during(app, on(Choosing), engine.Run(showChoosing), engine.Run(showAddress).MainThread())
}

func showArranging(f *engine.Frame, u *ui.UI, seat *Seat, foyer *Foyer, wishes *Wishes, lobby rules.Lobby, session net.Session, deck *playback.Deck) {
	foyer.Page = FrontPage
	// Someone has arranged a match, and it may have been another player.
	if lobby.Stage == rules.Choosing && !lobby.Exhibition {
		seat.Rearranging = false
	}
	page := dialog(u, "Set up a match", 500)
	var maps, sizes []string
	for _, m := range arena.Maps() {
		maps = append(maps, m.String())
	}
	for size := 1; size <= rules.MaxTeamSize; size++ {
		sizes = append(sizes, fmt.Sprintf("%d against %d", size, size))
	}
	page.Choice("Map", &wishes.Map, maps...)
	page.Choice("Heroes", &wishes.Mates, sizes...)
	page.Note([]string{arena.Valley: "Three lanes across a chasm.", arena.Pass: "One lane, for a short match."}[wishes.Map] + " Bots fill the empty seats.")
	back, ahead := answers(page, "Back", "Choose heroes", true)
	switch {
	case ahead:
		f.Submit(rules.Arrange{Map: arena.Maps()[wishes.Map], TeamSize: uint8(wishes.Mates + 1), Luck: uint64(f.Time * 1000)})
	case back && seat.Rearranging:
		seat.Rearranging = false
	case back:
		seat.leave(session, deck)
	}
}

func showChoosing(f *engine.Frame, u *ui.UI, seat *Seat, foyer *Foyer, wishes *Wishes, lobby rules.Lobby, roster net.Roster, session net.Session, deck *playback.Deck) {
	foyer.Page = FrontPage
	pick, picked := lobby.PickOf(session.Player)
	was, late := *wishes, lobby.Stage == rules.Battle
	if !lobby.HasRoom(wishes.Team, session.Player) {
		wishes.Team = arena.Rival(wishes.Team)
	}
	room := lobby.HasRoom(wishes.Team, session.Player)

	page := dialog(u, "Choose your hero", 940)
	cards := page.Row().Gap(10)
	for _, kind := range heroes.Kinds() {
		if heroCard(cards, kind, wishes.Team).Selected(kind == wishes.Hero).Clicked() {
			wishes.Hero = kind
		}
	}
	teams := page.Row().Gap(10)
	for _, team := range arena.Teams() {
		if teamCard(teams, team, lobby, roster).Selected(team == wishes.Team && room).Disabled(!lobby.HasRoom(team, session.Player)).Clicked() {
			wishes.Team = team
		}
	}

	no, yes := "Leave", "Ready"
	if late {
		no, yes = "Only watch", "Take over from a bot"
	} else if pick.Ready {
		yes = fmt.Sprintf("Waiting for the others: %d s", max(rules.PatienceSeconds-int(pick.Waited/engine.TickRate), 0))
	}
	switch back, ahead := answers(page, no, yes, room); {
	case back && late:
		seat.Onlooker = true
	case back:
		seat.leave(session, deck)
	case ahead:
		f.Submit(rules.Choose{Team: wishes.Team, Hero: wishes.Hero, Ready: !pick.Ready})
	case room && !late && (was != *wishes || !picked && f.Time >= wishes.retry):
		wishes.retry = f.Time + 1
		f.SubmitLatest(rules.Choose{Team: wishes.Team, Hero: wishes.Hero})
	}
}

func heroCard(row ui.Node, kind heroes.Kind, team gameplay.Team) ui.Node {
	sheet := kind.Sheet()
	card := row.Button("").Key(sheet.Name).Width(216).Padding(12, 10).Gap(5)
	card.Image(portrait(kind, team)).Size(170, 170)
	card.Label(sheet.Name).Font(render.Bold).TextSize(24)
	card.Label(sheet.Idea).TextSize(15).Color(heroLooks[kind].color)
	for _, figure := range []struct {
		name  string
		share float32
	}{{"Health", sheet.Health / 1200}, {"Speed", (sheet.Speed - 3.5) / 3}, {"Reach", sheet.Skills[0].Range / 9}} {
		line := card.Row()
		line.Note(figure.name).TextSize(13).Width(50)
		line.Bar(figure.share).Size(120, 6).Color(heroLooks[kind].color)
	}
	skills := card.Row().Gap(6).Padding(0, 4)
	for _, skill := range sheet.Skills[1:] {
		square := skills.Column().Key(skill.Name).Size(40, 40).Radius(6).Color(ink.WithAlpha(0.7))
		square.Image(abilityIcon(skill.Name)).Size(28, 28).Color(heroLooks[kind].color).At(ui.Center)
		if tip, shown := square.Tip(); shown {
			describe(tip.Width(280).Gap(4), skill)
		}
	}
	return card
}

// teamCard lists a team's players.
func teamCard(row ui.Node, team gameplay.Team, lobby rules.Lobby, roster net.Roster) ui.Node {
	card := row.Button("").Key(arena.TeamName(team)).Width(442).Height(66).Padding(12, 6).Gap(3)
	card.Label(arena.TeamName(team) + " team").Font(render.Bold).Color(teamColor(team).Lerp(white, 0.25))
	seats, bots := card.Row().TextSize(14), int(lobby.TeamSize)
	for _, pick := range lobby.Picks {
		if pick.Team == team {
			bots--
			color := white
			if pick.Ready {
				color = green
			}
			seats.Label(nameOf(rules.Row{Player: pick.Player, Hero: pick.Hero}, roster)).Color(color).MaxWidth(76).OneLine()
		}
	}
	if bots == 1 {
		seats.Note("1 bot")
	} else if bots > 1 {
		seats.Note(fmt.Sprint(bots, " bots"))
	}
	return card
}

// showAddress tells a host what the others need to join.
func showAddress(_ *engine.Frame, u *ui.UI, session net.Session, clipboard window.Clipboard) {
	if isHost(session) {
		row := u.Menu("Choose your hero").Row().TextSize(14)
		row.Note("Others join at")
		row.Label(session.Address).OneLine().Grow()
		if row.Button("Copy the address").Height(28).Clicked() {
			clipboard.Write(session.Address)
		}
	}
}
