package edit

import (
	"image"
	"reflect"
	"testing"

	"rengine/editor"
	"rengine/engine"
	"rengine/engine/ecs"
	"rengine/plugins/render/effects"
)

// A desk is as much of the editor as an inspector uses. One of its buttons is clicked.
type desk struct {
	editor.UI
	editor.Session
	app     *engine.App
	click   string
	picture *image.RGBA
}

func (d *desk) App() *engine.App          { return d.app }
func (d *desk) Redraw()                   {}
func (d *desk) SameLine()                 {}
func (d *desk) Hint(string)               {}
func (d *desk) Tooltip(string)            {}
func (d *desk) Button(label string) bool  { return label == d.click }
func (d *desk) Image(picture *image.RGBA) { d.picture = picture }

func (d *desk) Set(entity engine.Entity, component string, fields map[string]any) error {
	store, _ := ecs.GetDynamicStore(d.app.World(), component)
	_, err := store.Set(entity, fields)
	return err
}

func TestPresetButtonsSetEveryFieldAndTheStripFollows(t *testing.T) {
	d := &desk{app: engine.New(engine.Config{Authoring: true})}
	defer d.app.Close()
	d.app.AddPlugin(Plugin)
	entity, _ := d.app.World().CreatePresentationEntity()
	inspectors := editor.From(d.app).Inspectors
	for _, p := range emitterPresets {
		d.click = p.name
		inspectors[0].Draw(d, d, entity)
		if got, _ := read[effects.Emitter](d, entity); !reflect.DeepEqual(got, p.value) {
			t.Errorf("%s gives %+v, want %+v", p.name, got, p.value)
		}
	}
	for _, p := range decalPresets {
		d.click = p.name
		inspectors[1].Draw(d, d, entity)
		if got, _ := read[effects.Decal](d, entity); got != p.value {
			t.Errorf("%s gives %+v, want %+v", p.name, got, p.value)
		}
	}
	d.click = "Sparks"
	inspectors[0].Draw(d, d, entity)
	inspectors[0].Draw(d, d, entity)
	if got := d.picture.RGBAAt(0, d.picture.Rect.Dy()/2); got.R != 0xff || got.B != 0xb0 {
		t.Errorf("the strip starts at %v, and a spark at #fff0b0", got)
	}
}
