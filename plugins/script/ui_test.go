package script_test

import (
	"fmt"
	"strings"
	"testing"

	"rengine/engine"
	"rengine/plugins/ui"
)

const greeter = `package game

import (
	"rengine/engine"
	"rengine/plugins/ui"
)

type Form struct {
	Name string
	Side int
}
type Join struct{ Name string }
type Guest struct{ Name string }

func Plugin(app *engine.App) {
	app.Require(ui.Plugin)
	engine.PresentationResource(app, Form{})
	engine.Resource(app, Guest{})
	engine.InputType[Join](app)
	app.AddSystem(engine.Update, engine.Run(func(f *engine.Frame, u *ui.UI, form *Form, guest Guest) {
		menu := u.Menu("join")
		menu.Choice("Side", &form.Side, "red", "blue")
		if menu.Field("Name", &form.Name).Submitted() {
			f.Submit(Join{form.Name})
		}
		menu.Label("Hello " + guest.Name)
	}))
	app.AddSystem(engine.FixedUpdate, engine.Run(func(t *engine.Tick, guest *Guest) {
		for _, join := range engine.Inputs[Join](t) {
			guest.Name = join.Name
		}
	}))
}
`

func TestAnInterfaceKeepsItsFocusAndItsTypingThroughAReload(t *testing.T) {
	g := newGame(t, greeter, true)
	g.check(g.Start())
	press := func(key engine.Key, text string) {
		g.Keys().Set(key, true)
		g.Keys().Set(key, false)
		for _, character := range text {
			g.Keys().Type(character)
		}
		g.advance(3)
	}
	g.advance(1)
	press(engine.KeyRight, "")
	press(engine.KeyDown, "Aa")
	press(engine.KeyLeft, "")
	g.save(strings.NewReplacer("Hello", "Welcome", "menu.Choice", `menu.Title("New"); menu.Choice`).Replace(greeter))
	press(engine.KeyD, "d")
	press(engine.KeyEnter, "")
	u, _ := engine.GetResource[ui.UI](g.App)
	var texts []string
	for _, shown := range u.Texts() {
		texts = append(texts, shown.Text)
	}
	if got, want := fmt.Sprint(texts), "[New Side blue Name Ada Welcome Ada]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
