// Package viewer is the bar of controls over a replay: pause, speed, a timeline of the terrain's changes, a free
// camera, and the choice of a team's fog. It shows whenever the playback.Deck is Watching. It is presentation,
// and adds nothing to the simulation: terrain and teams are used only if the game has them.
package viewer

import (
	"fmt"
	"slices"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/render"
	"rengine/plugins/ui"
	"rengine/stdlib/playback"
)

// controls is what the bar keeps between frames.
type controls struct {
	app      *engine.App
	watching string // the name of the replay that the rest is about
	survey   *survey
	fog      int  // in the survey's teams, plus one; zero for none
	flying   bool // the free camera is wanted
	flight   flight
}

// Plugin adds the bar, and the playback.Deck that it works.
func Plugin(app *engine.App) {
	app.Require(playback.Plugin, ui.Plugin, render.Plugin)
	engine.PresentationResource(app, controls{app: app})
	app.AddSystem(engine.Update, engine.Run(showBar), engine.Run(fly))
}

func showBar(f *engine.Frame, c *controls, deck *playback.Deck, u *ui.UI, theme ui.Theme) {
	if deck.State != playback.Watching {
		if c.watching != "" {
			c.watching, c.flying = "", false
			c.showFog(gameplay.Viewer{})
		}
		return
	}
	if c.watching != deck.Name {
		c.watching, c.survey, c.fog = deck.Name, newSurvey(c.app, deck), 0
	}
	bar := u.Panel("replay").At(ui.Bottom).Width(barWidth)
	if deck.Err != nil {
		bar.Note(deck.Err.Error())
	}
	c.survey.showTimeline(bar, deck, theme)
	row := bar.Row()
	showPace(f.Keys(), row, deck)
	row.Space()
	c.chooseFog(row)
	if row.Button("Free camera").Selected(c.flying).Tooltip("C. Fly with W A S D Q E, and drag with the right button to look.").Clicked() || f.Keys().Pressed(engine.KeyC) {
		c.flying = !c.flying
	}
}

const (
	barWidth = 820
	skip     = 10 * engine.TickRate // the ticks between keyframes
)

var speeds = []int{1, 2, 4, 8, 16}

func showPace(keys *engine.Keys, row ui.Node, deck *playback.Deck) {
	label := "Pause"
	if deck.Paused {
		label = "Play"
	}
	if row.Button(label).Key("pause").Width(96).Tooltip("Space").Clicked() || keys.Pressed(engine.KeySpace) {
		deck.Paused = !deck.Paused
	}
	at := max(slices.Index(speeds, deck.Speed), 0)
	switch clicked := row.Button(fmt.Sprintf("%d×", deck.Speed)).Width(60).Tooltip("Speed: - and +").Clicked(); {
	case clicked:
		deck.Speed = speeds[(at+1)%len(speeds)]
	case keys.Pressed(engine.KeyEqual):
		deck.Speed = speeds[min(at+1, len(speeds)-1)]
	case keys.Pressed(engine.KeyMinus):
		deck.Speed = speeds[max(at-1, 0)]
	case keys.Pressed(engine.KeyPeriod):
		deck.Seek(deck.Tick + skip)
	case keys.Pressed(engine.KeyComma):
		deck.Seek(max(deck.Tick, skip/2) - skip/2) // well into a stretch, that is its start
	}
	row.Label(clock(deck.Tick-deck.First) + " / " + clock(deck.Last-deck.First))
}

func clock(ticks uint64) string {
	return fmt.Sprintf("%d:%02d", ticks/engine.TickRate/60, ticks/engine.TickRate%60)
}

func (c *controls) chooseFog(row ui.Node) {
	if len(c.survey.teams) == 0 {
		return
	}
	names := []string{"No fog"}
	for _, team := range c.survey.teams {
		names = append(names, fmt.Sprint("Team ", team))
	}
	for i, name := range names {
		if row.Button(name).Key(name).Selected(i == c.fog).Clicked() {
			c.fog = i
		}
	}
	c.showFog(gameplay.Viewer{Team: append([]gameplay.Team{gameplay.Neutral}, c.survey.teams...)[c.fog], Fixed: true})
}

// showFog sets the resource between frames, since a system cannot declare one that the game may lack.
func (c *controls) showFog(wanted gameplay.Viewer) {
	app := c.app
	app.Post(func() {
		if viewer, has := engine.GetResource[gameplay.Viewer](app); has {
			*viewer = wanted
		}
	})
}

func faded(color fmath.Color, alpha float32) fmath.Color {
	color.A = alpha
	return color
}
