package game

import (
	"fmt"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/net"
	"rengine/plugins/render"
	"rengine/plugins/ui"
	"rengine/stdlib/camera"
	"rengine/stdlib/menu"
)

// Systems that take a Frame run on every machine, and read whatever part of the world that has.

const maxChat = 120 // characters

// Chat is the latest lines, and the one being typed.
type Chat struct {
	Lines  []string
	Typing bool
	Draft  string
}

var colors = []fmath.Color{
	fmath.Hex(0x3d8bff), fmath.Hex(0xff5a4d), fmath.Hex(0x35c987), fmath.Hex(0xb872ff),
	fmath.Hex(0xff9a2e), fmath.Hex(0x2ed3e0), fmath.Hex(0xff7ac2), fmath.Hex(0xf2f2f2),
}

func colorOf(player engine.Player) fmath.Color { return colors[int(player-1)%len(colors)] }

func addView(app *engine.App) {
	app.Require(render.Plugin, camera.Plugin, ui.Plugin, menu.Plugin)
	app.BindButton("chat", engine.KeyT)
	engine.PresentationResource(app, Chat{})
	app.AddSystem(engine.Update, engine.Run(showHeroes), engine.Each2(twirl), engine.Run(showScores), engine.Run(showChat), engine.Run(showHints))
}

type figure struct {
	Owner net.Owner
	Cover engine.Optional[Cover] // only the server has it
	Shape *render.Shape
	View  engine.Optional[*engine.ViewTransform]
	Drawn engine.DrawTransform
}

func showHeroes(_ *engine.Frame, u *ui.UI, session net.Session, roster net.Roster, figures engine.Query[figure], cameras engine.Query[*camera.Follow], commands *engine.Commands) {
	var own Cover
	for entity, hero := range figures.All() {
		if hero.Owner.Player == session.Player {
			own = hero.Cover.Value
			for _, follow := range cameras.All() {
				follow.Target = entity
			}
		}
	}
	for entity, hero := range figures.All() {
		hero.Shape.Color = colorOf(hero.Owner.Player)
		if !hero.View.Present {
			commands.Insert(entity, engine.ViewTransform{})
		} else if hero.Cover.Value.hides(own) {
			hero.View.Value.Scale = fmath.Vec3{}
		} else {
			hero.View.Value.Scale = fmath.V3(1, 1, 1)
			seat, _ := roster.Seat(hero.Owner.Player)
			u.Over(hero.Drawn.Position.Add(fmath.V3(0, 1.2, 0))).Panel().Padding(7, 2).Label(seat.Name).TextSize(14).MaxWidth(160).OneLine()
		}
	}
}

func twirl(f *engine.Frame, _ engine.With[Orb], shape *render.Shape) {
	shape.Glow = 1.6 + 0.5*fmath.Sin(float32(f.Time)*4)
}

func showScores(_ *engine.Frame, u *ui.UI, roster net.Roster, scores Scores) {
	panel := u.Panel("scores").Width(210)
	for _, seat := range roster.Seats {
		row := panel.Row().Key(fmt.Sprint(seat.Player)).Gap(8)
		row.Column().Size(12, 12).Radius(6).Color(colorOf(seat.Player))
		if row.Label(seat.Name).OneLine().Grow(); seat.Away {
			row.Note("away")
		}
		row.Label(fmt.Sprint(scores.Points[seat.Player])).Font(render.Bold)
	}
}

func showChat(f *engine.Frame, u *ui.UI, chat *Chat, roster net.Roster, said engine.Events[Said]) {
	for _, line := range said.All() {
		seat, _ := roster.Seat(line.Player)
		chat.Lines = append(chat.Lines[max(len(chat.Lines)-4, 0):], seat.Name+": "+line.Text)
	}
	opens := !chat.Typing && f.Pressed("chat")
	if chat.Typing = chat.Typing || opens; !chat.Typing && len(chat.Lines) == 0 {
		return
	}
	panel := u.Panel("chat").At(ui.Left).Width(300).TextSize(15)
	for _, line := range chat.Lines {
		panel.Label(line).OneLine()
	}
	if !chat.Typing {
		return
	}
	field := panel.Field("", &chat.Draft).MaxLength(maxChat).Placeholder("Say something")
	if opens {
		field.Focus()
	} else if field.Submitted() {
		f.Submit(Say{Text: chat.Draft})
		chat.Typing, chat.Draft = false, ""
	} else {
		chat.Typing = field.Focused()
	}
}

func showHints(f *engine.Frame, u *ui.UI) {
	row := u.Panel("hints").At(ui.Bottom).Padding(10, 7).Row()
	row.Hint(f.Prompt("move_z", "move_x"), "Move")
	row.Hint(f.Prompt("jump"), "Jump")
	row.Hint(f.Prompt("throw"), "Throw")
	row.Hint(f.Prompt("chat"), "Chat")
	row.Hint(f.Prompt(menu.OpenAction), "Host or join")
}
