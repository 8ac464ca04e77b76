package view

import (
	"fmt"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/gameplay"
	"rengine/plugins/render"
	"rengine/plugins/ui"
	"rengine/stdlib/menu"
	"rengine/stdlib/settings"
)

// lessonsOption is the saved setting that counts the lessons which the player has had.
const lessonsOption = "lessons"

// A lesson stays until one of its actions is pressed, or with none for lessonSeconds of play.
type lesson struct {
	actions      []string
	title, words string
}

const lessonSeconds = 14

var lessons = []lesson{
	{[]string{"order"}, "Move", "Click the ground to walk there, or an enemy to attack it."},
	{castActions[1:], "Cast", "Abilities are cast at the cursor. Rest it on one below to read about it."},
	{nil, "Follow your creeps", "Destroy the enemy Core to win. Towers hit hard, so let your creeps go in first."},
	{nil, "Break the ground", "Rock that loses its support falls on what is below, and stays as purple Scar. Towers fall too."},
	{nil, "Mind the mass", "Moving ground spends your team's mass, at the top left. Stand by crystal to mine more."},
	{[]string{"centre"}, "Look around", "The wheel zooms, and the arrows or a click on the map move the camera. This brings it back."},
}

// Tutor is the presentation resource that times the lesson that is shown.
type Tutor struct{ Shown float32 }

func addHints(app *engine.App) {
	engine.PresentationResource(app, Tutor{})
	during(app, isPlaying, engine.Run(teach))
	during(app, isShown, engine.Run(offerLessons))
}

func teach(f *engine.Frame, u *ui.UI, tutor *Tutor, store *settings.Store, match gameplay.Match) {
	number := fmath.ToInt(fmath.Clamp(store.Number(lessonsOption, 0), 0, float32(len(lessons))))
	if number == len(lessons) || match.Phase != gameplay.Playing || u.MenuOpen() {
		return
	}
	lesson := lessons[number]
	tutor.Shown += f.Delta
	panel := u.Panel("lesson").At(ui.BottomLeft).Width(290).Padding(12, 10).Gap(6).TextSize(15).Opacity(min(3*tutor.Shown, 1))
	learnt := lesson.actions == nil && tutor.Shown > lessonSeconds
	if lesson.actions == nil {
		panel.Label(lesson.title).Font(render.Bold).Color(gold)
	} else {
		panel.Hint(f.Prompt(lesson.actions...), lesson.title).Font(render.Bold).TextColor(gold)
	}
	for _, action := range lesson.actions {
		learnt = learnt || f.Pressed(action)
	}
	panel.Label(lesson.words)
	foot := panel.Row()
	foot.Note(fmt.Sprintf("%d of %d", number+1, len(lessons))).Grow()
	if foot.Button("Hide hints").Height(24).TextSize(13).Padding(8, 0).Clicked() {
		store.SetNumber(lessonsOption, float32(len(lessons)))
	} else if learnt {
		store.SetNumber(lessonsOption, float32(number+1))
		tutor.Shown = 0
	}
}

func offerLessons(_ *engine.Frame, m *menu.Menu, store *settings.Store) {
	if buttons, shown := m.Buttons(); shown && store.Number(lessonsOption, 0) >= float32(len(lessons)) && buttons.Button("Show the hints again").Clicked() {
		store.SetNumber(lessonsOption, 0)
		m.Page = menu.Closed
	}
}
