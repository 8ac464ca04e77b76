package edit_test

import (
	"image"
	"testing"

	"rengine/editor"
	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/ecs"
	"rengine/internal/testsound"
	"rengine/plugins/audio"
	"rengine/plugins/audio/edit"
)

// A desk is as much of the editor as a preview uses. One of its buttons is clicked.
type desk struct {
	editor.UI
	editor.Session
	app     *engine.App
	click   string
	picture *image.RGBA
	text    string
}

func (d *desk) App() *engine.App          { return d.app }
func (d *desk) Redraw()                   {}
func (d *desk) SameLine()                 {}
func (d *desk) Button(label string) bool  { return label == d.click }
func (d *desk) Image(picture *image.RGBA) { d.picture = picture }
func (d *desk) Value(_, text string)      { d.text = text }
func (d *desk) Text(text string)          { d.text = text }

func TestPreviewShowsPlaysAndStopsASound(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	d := &desk{app: engine.New(engine.Config{Authoring: true})}
	defer d.app.Close()
	d.app.AddPlugin(edit.Plugin)
	must(d.app.Start())
	const path = "assets/tone.wav"
	sound, err := audio.NewSound(8000, append(testsound.Tone(8000, 8000, 1000, 0.5), make([]float32, 8000)...))
	must(err)
	must(asset.Set(asset.From(d.app), asset.Named[audio.Sound](path), sound))
	preview, output, samples := editor.From(d.app).Previews[0], audio.Open(d.app), make([]float32, 20000)
	for _, step := range []struct {
		click string
		level float64
	}{{"", 0}, {"Play", 0.5}, {"", 0.5}, {"Play", 0.5}, {"Stop", 0}} {
		d.click = step.click
		preview.Draw(d, d, path)
		must(d.app.Draw())
		output.Read(samples)
		if got := testsound.Peak(samples[len(samples)-200:]); got < step.level-0.01 || got > step.level+0.01 {
			t.Errorf("after %q the level is %v, want %v", step.click, got, step.level)
		}
	}
	sources, _ := ecs.GetStore[audio.Source](d.app.World())
	entity, err := sources.Create(audio.Source{Sound: asset.Named[audio.Sound](path)})
	must(err)
	editor.From(d.app).Inspectors[0].Draw(d, d, entity)
	size := d.picture.Rect.Size()
	back := d.picture.At(0, 0)
	if y := size.Y * 3 / 8; d.text != "2.00 s" || d.picture.At(size.X/4, y) == back || d.picture.At(size.X*3/4, y) != back {
		t.Errorf("it says %q, or its waveform is not loud and then silent", d.text)
	}
	if _, err := preview.Thumbnail(d, "assets/absent.wav", 64); err == nil {
		t.Error("a missing file has a thumbnail")
	}
}
