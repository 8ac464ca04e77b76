package view

import (
	"rengine/engine"
	"rengine/plugins/gameplay"
	"rengine/plugins/net"
	"rengine/plugins/ui"
	"rengine/stdlib/playback"

	"sundering/scripts/arena"
	"sundering/scripts/rules"
)

// Recorder is the presentation resource that remembers whether this match has been put on record.
type Recorder struct{ Asked bool }

func addWatching(app *engine.App) {
	engine.PresentationResource(app, Recorder{})
	during(app, isShown, engine.Run(record))
	during(app, func(s Seat) bool { return inBattle(s) && s.Hero == 0 && (s.Replay || s.Onlooker) }, engine.Run(showWatching))
}

// record keeps each match that is played on this machine. A client lacks the whole world, and cannot.
func record(_ *engine.Frame, recorder *Recorder, deck *playback.Deck, seat Seat, session net.Session, lobby rules.Lobby) {
	underWay := lobby.Stage == rules.Battle && !lobby.Exhibition && seat.over <= resultDelay
	switch {
	case seat.Replay || isClient(session):
	case underWay && !recorder.Asked:
		deck.Record("")
	case !underWay && deck.State == playback.Recording:
		deck.Stop()
	}
	recorder.Asked = underWay
}

// showWatching has a spectator's controls. Those that only a replay has are the bar of stdlib/viewer.
func showWatching(f *engine.Frame, u *ui.UI, seat *Seat, eye *Eye, deck *playback.Deck, session net.Session, viewer *gameplay.Viewer) {
	panel := u.Panel("watching").At(ui.BottomLeft).Width(190).Padding(10, 10).Gap(4).TextSize(14)
	button := func(text string, chosen bool) bool { return panel.Button(text).Height(26).Selected(chosen).Clicked() }
	panel.Hint(f.Prompt("drag"), "Drag")
	panel.Hint("Wheel", "Zoom")
	panel.Note("Click a face to follow")
	if !seat.Replay && !isClient(session) { // A client cannot work out another team's fog.
		for _, team := range arena.Teams() {
			if chosen := viewer.Team == team; button(arena.TeamName(team)+"'s fog", chosen) {
				if viewer.Team = team; chosen {
					viewer.Team = gameplay.Neutral
				}
			}
		}
	}
	if button("Whole map", eye.Whole) {
		eye.Subject, eye.Whole = 0, true
	}
	if button("Stop watching", false) {
		if viewer.Team, seat.Onlooker = gameplay.Neutral, false; seat.Replay {
			deck.Stop()
		}
	}
}
