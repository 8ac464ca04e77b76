package editor_test

import (
	"fmt"

	"rengine/editor"
	"rengine/engine"
	"rengine/engine/fmath"
)

// A tool that plants a post where the user clicks on the ground.
func ExampleTool() {
	plugin := func(app *engine.App) {
		height := float32(2)
		editor.From(app).AddTool(editor.Tool{
			Name:    "Plant",
			Options: func(ui editor.UI, _ editor.Session) { ui.Number("Height", &height, 0.5, 5) },
			Use: func(s editor.Session, pointer editor.Pointer, lines editor.Lines) error {
				if pointer.Direction.Y >= 0 {
					return nil
				}
				ground := pointer.Origin.Sub(pointer.Direction.Scale(pointer.Origin.Y / pointer.Direction.Y))
				lines.Circle(ground, fmath.Up(), 0.5, fmath.Hex(0xffffff))
				if !pointer.Pressed {
					return nil
				}
				post, err := s.Create("Post", 0)
				if err == nil {
					err = s.Set(post, "engine.Transform", map[string]any{"Position": ground})
				}
				if err == nil {
					err = s.Set(post, "render.Shape", map[string]any{"Size": fmath.V3(0.2, height, 0.2)})
				}
				return err
			},
		})
	}

	app := engine.New(engine.Config{Authoring: true})
	defer app.Close()
	app.AddPlugin(plugin)
	fmt.Println(editor.From(app).Tools[0].Name)
	// Output: Plant
}

// A panel that names what is selected.
func ExamplePanel() {
	app := engine.New(engine.Config{Authoring: true})
	defer app.Close()
	app.AddPlugin(func(app *engine.App) {
		editor.From(app).AddPanel(editor.Panel{Name: "Selection", Draw: func(ui editor.UI, s editor.Session) {
			for _, entity := range s.Selection() {
				ui.Text(s.Name(entity))
			}
			if ui.Button("Clear") {
				s.Select()
			}
		}})
	})
	fmt.Println(editor.From(app).Panels[0].Name)
	// Output: Selection
}
