package view

import (
	"fmt"
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/net"
	"rengine/plugins/render"
	"rengine/plugins/ui"
	"rengine/stdlib/playback"

	"sundering/scripts/arena"
	"sundering/scripts/chronicle"
	"sundering/scripts/rules"
)

// Reel is the presentation resource that holds the story of the replay being watched, for its timeline.
// Only the end of a replay has all of that, so watching begins with a look at the end.
type Reel struct {
	Story chronicle.Chronicle
	// Peeking is set during that look, and Taped once this match has been put on record.
	Peeking, Taped bool
}

const timelineWidth = 600

func addReplay(app *engine.App) {
	engine.PresentationResource(app, Reel{})
	during(app, isShown, engine.Run(record))
	during(app, func(s Seat) bool { return s.Replay }, engine.Run(showTimeline))
	during(app, func(s Seat) bool { return inBattle(s) && s.Hero == 0 && (s.Replay || s.Onlooker) }, engine.Run(showWatching))
}

// record keeps each match that is played on this machine. A client lacks the whole world, and cannot.
func record(_ *engine.Frame, reel *Reel, deck *playback.Deck, seat Seat, session net.Session, lobby rules.Lobby) {
	underWay := lobby.Stage == rules.Battle && !lobby.Exhibition && seat.Screen != Result
	switch {
	case seat.Replay || isClient(session):
	case underWay && !reel.Taped:
		deck.Record("")
	case !underWay && deck.State == playback.Recording:
		deck.Stop()
	}
	reel.Taped = underWay
}

// watch starts a replay.
func (r *Reel) watch(deck *playback.Deck, name string) {
	deck.Watch(name)
	deck.Seek(1 << 62)
	*r = Reel{Peeking: true}
}

func showTimeline(_ *engine.Frame, u *ui.UI, reel *Reel, deck *playback.Deck, story chronicle.Chronicle) {
	if len(story.Tonnes) > len(reel.Story.Tonnes) || len(story.Losses) > len(reel.Story.Losses) || reel.Story.Began == 0 {
		reel.Story = chronicle.Chronicle{Began: story.Began, Tonnes: slices.Clone(story.Tonnes), Losses: slices.Clone(story.Losses)}
	}
	if reel.Peeking {
		reel.Peeking = false
		deck.Seek(deck.First)
		u.Menu("loading").Backdrop(ink).Label("Loading...")
		return
	}
	panel := u.Panel("watching").At(ui.Bottom).Padding(12, 10).Gap(6)
	if deck.Err != nil {
		panel.Label(deck.Err.Error()).TextSize(14).Color(gold).MaxWidth(timelineWidth)
	}
	length := float32(max(deck.Last-deck.First, 1))
	strip := timeline(panel, reel.Story, deck.First, length, timelineWidth, 40)
	strip.Column().Size(2, 44).Color(white).Place(float32(deck.Tick-deck.First)/length, 0.5)
	wish := fmath.Clamp(strip.Cursor().X, 0, 1) * length
	if strip.Hovered() {
		strip.Column().Color(ink).Radius(4).Padding(5, 1).Place(wish/length, -0.3).Label(clock(wish / engine.TickRate)).TextSize(13)
	}
	if strip.Clicked() {
		deck.Seek(deck.First + uint64(fmath.ToInt(wish)))
	}
}

// timeline adds a chart of the ground that moved and the structures that fell, over some ticks from the first.
func timeline(parent ui.Node, story chronicle.Chronicle, first uint64, ticks, width, height float32) ui.Node {
	strip := parent.Column().Key("timeline").Size(width, height).Color(slate.WithAlpha(0.5)).Radius(3)
	start, most := float32(story.Began)-float32(first), float32(50)
	for _, tonnes := range story.Tonnes {
		most = max(most, tonnes)
	}
	for i, tonnes := range story.Tonnes {
		if share := 0.9 * tonnes / most; share*height >= 1 {
			strip.Column().Size(max(width*chronicle.SpanTicks/ticks-1, 1), share*height).Color(scar.Lerp(white, 0.35)).
				Place((start+(float32(i)+0.5)*chronicle.SpanTicks)/ticks, 1-share/2)
		}
	}
	for _, loss := range story.Losses {
		strip.Column().Size(9, 9).Radius(1).Color(teamColor(loss.Team)).Border(ink).Place((start+float32(loss.Ticks))/ticks, 0.1)
	}
	return strip
}

// showWatching has the controls of a replay, and of any match that the player only watches.
func showWatching(f *engine.Frame, u *ui.UI, seat *Seat, eye *Eye, deck *playback.Deck, session net.Session, viewer *gameplay.Viewer) {
	row := u.Panel("watching").At(ui.Bottom).Padding(12, 10).Row().Gap(4).TextSize(14)
	button := func(text string, chosen bool) bool {
		return row.Button(text).Key(text).Height(28).Padding(9, 0).Selected(chosen).Clicked()
	}
	if seat.Replay {
		if button("Pause", deck.Paused) {
			deck.Paused = !deck.Paused
		}
		for _, speed := range []int{1, 2, 4, 16} {
			if button(fmt.Sprint(speed, "×"), deck.Speed == speed) {
				deck.Speed = speed
			}
		}
		row.Space()
	}
	if !isClient(session) { // A client cannot work out another team's fog.
		for team, words := range []string{gameplay.Neutral: "No fog", arena.Blue: "Blue's fog", arena.Red: "Red's fog"} {
			if button(words, viewer.Team == gameplay.Team(team)) {
				viewer.Team = gameplay.Team(team)
			}
		}
		row.Space()
	}
	if button("Whole map", eye.Whole) {
		eye.Subject, eye.Whole = 0, true
	}
	if button("Leave", false) {
		if viewer.Team, seat.Onlooker = gameplay.Neutral, false; seat.Replay {
			deck.Stop()
		}
	}
	keys := u.Panel("camera keys").At(ui.BottomLeft).Padding(10, 8).Gap(4).TextSize(13).Font(render.Regular)
	keys.Hint(f.Prompt("pan_z", "pan_x"), "Move")
	keys.Hint("Wheel", "Zoom")
	keys.Note("Click a face to follow")
}
