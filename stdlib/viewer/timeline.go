package viewer

import (
	"slices"

	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/terrain"
	"rengine/plugins/ui"
	"rengine/stdlib/playback"
)

// survey is what a look through a replay's keyframes found.
type survey struct {
	stretches []stretch
	most      uint64          // changes in one stretch
	teams     []gameplay.Team // that have a unit at any time, in order
}

// stretch is the time between two of the keyframes.
type stretch struct{ from, to, changes uint64 }

const mostStretches = 100

// newSurvey returns a survey that is filled in before the next frame.
func newSurvey(app *engine.App, deck *playback.Deck) *survey {
	s := new(survey)
	var before, sequence uint64
	deck.Survey(mostStretches+1, func(tick uint64) {
		if volume, has := engine.GetResource[terrain.Volume](app); has {
			now := volume.Sequence()
			if changes := now - min(sequence, now); tick > deck.First { // A new map counts from zero.
				s.stretches, s.most = append(s.stretches, stretch{before, tick, changes}), max(s.most, changes)
			}
			before, sequence = tick, now
		}
		s.noteTeams(app.World())
	})
	return s
}

func (s *survey) noteTeams(world *ecs.World) {
	units, has := ecs.GetStore[gameplay.Unit](world)
	if !has {
		return
	}
	for _, entity := range units.Entities() {
		unit, _ := units.Read(entity)
		if at, known := slices.BinarySearch(s.teams, unit.Team); !known && unit.Team != gameplay.Neutral && unit.Team <= gameplay.MaxTeams {
			s.teams = slices.Insert(s.teams, at, unit.Team)
		}
	}
}

func (s *survey) showTimeline(bar ui.Node, deck *playback.Deck, theme ui.Theme) {
	const width, height = barWidth - 40, 34
	length := float32(max(deck.Last-deck.First, 1))
	along := func(tick uint64) float32 { return float32(tick-deck.First) / length * width }
	line := bar.Row().Align(ui.Center).Button("").Key("timeline").Size(width, height).Padding(0, 0).Radius(3).Tooltip("Click to seek. The bars are changes to the terrain.")
	block := func(from, to, tall float32, color fmath.Color) {
		line.Column().Size(max(to-from, 1), max(tall, 1)).At(ui.BottomLeft).Offset(from, 0).Color(color).Radius(0)
	}
	block(0, along(deck.Tick), height, faded(theme.Accent, 0.25))
	for _, each := range s.stretches {
		if each.changes > 0 {
			block(along(each.from), along(each.to)-1, (height-4)*float32(each.changes)/float32(s.most), fmath.Hex(0xc9714f))
		}
	}
	block(along(deck.Tick)-1, along(deck.Tick)+1, height, theme.Text)
	if line.Clicked() {
		deck.Seek(deck.First + uint64(fmath.ToInt(fmath.Clamp(line.Cursor().X, 0, 1)*length)) + skip/2) // the nearest keyframe
	}
}
