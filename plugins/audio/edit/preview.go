package edit

import (
	"fmt"
	"image"
	"image/color"

	"rengine/editor"
	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/audio"
)

const waveWidth, waveHeight = 512, 96

// previews shows the sound that is selected, and plays it on request.
type previews struct {
	shown   *audio.Sound
	picture *image.RGBA
	playing asset.Handle[audio.Sound]
}

// loaded returns a source's sound, or says why there is none.
func loaded(ui editor.UI, s editor.Session, source audio.Source) *audio.Sound {
	assets := asset.From(s.App())
	sound, revision := asset.Get(assets, source.Sound)
	if revision == 0 {
		ui.Hint("Loading")
		s.Redraw()
	} else if sound == nil {
		_, err := asset.Wait(assets, source.Sound)
		ui.Text(fmt.Sprint(err))
	} else {
		ui.Value("Length", fmt.Sprintf("%.2f s", sound.Seconds()))
	}
	return sound
}

// drawSource adds the waveform, which a file's page has as its thumbnail.
func (p *previews) drawSource(ui editor.UI, s editor.Session, source audio.Source) {
	if sound := loaded(ui, s, source); sound != nil {
		if sound != p.shown {
			p.shown, p.picture = sound, waveform(sound, waveWidth, waveHeight)
		}
		ui.Image(p.picture)
		p.drawControls(ui, s, source)
	}
}

// drawControls plays one sound at a time, as its source would but from no place.
func (p *previews) drawControls(ui editor.UI, s editor.Session, source audio.Source) {
	mixer, ok := engine.GetResource[audio.Mixer](s.App())
	if !ok || !mixer.Audible() {
		ui.Hint("There is no sound card to play it on.")
		return
	}
	play := ui.Button("Play")
	ui.SameLine()
	if stop := ui.Button("Stop"); play || stop {
		mixer.Stop(p.playing)
		s.Redraw()
	}
	if play {
		source.Bus, p.playing = audio.Interface, source.Sound
		mixer.Play(source)
	}
}

func waveform(sound *audio.Sound, width, height int) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	back := fmath.Hex(0x171b24)
	for x, peak := range sound.Peaks(width) {
		reach := max(min(peak, 1)*float32(height)/2, 1)
		for y := range height {
			c := back.Lerp(waveColor, fmath.Clamp(reach+0.5-fmath.Abs(float32(y-height/2)+0.5), 0, 1))
			picture.SetRGBA(x, y, color.RGBA{uint8(255 * c.R), uint8(255 * c.G), uint8(255 * c.B), 255})
		}
	}
	return picture
}
