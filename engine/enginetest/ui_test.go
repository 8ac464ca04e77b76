package enginetest_test

import (
	"testing"

	"rengine/engine"
	"rengine/engine/enginetest"
	"rengine/plugins/ui"
)

type Form struct{ Name, Sent string }

func TestTypeReachesTheFieldThatHasTheFocus(t *testing.T) {
	game := enginetest.Start(t, enginetest.Config{Dir: "testdata/project", NoScene: true}, func(app *engine.App) {
		app.Require(ui.Plugin)
		engine.PresentationResource(app, Form{})
		app.AddSystem(engine.Update, engine.Run(func(_ *engine.Frame, u *ui.UI, form *Form) {
			if u.Menu("form").Field("Name", &form.Name).Submitted() {
				form.Sent = form.Name
			}
		}))
	})
	game.Click("Name")
	game.Type("Zoë 7")
	game.Tap(engine.KeyEnter)
	if got := enginetest.Resource[Form](game).Sent; got != "Zoë 7" {
		t.Errorf("the form sent %q, want what was typed", got)
	}
}
