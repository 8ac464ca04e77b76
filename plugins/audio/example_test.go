package audio_test

import (
	"fmt"
	"slices"

	"rengine/engine"
	"rengine/engine/asset"
	"rengine/engine/fmath"
	"rengine/plugins/audio"
)

// A test hears a game by opening its output, as a driver does.
func Example() {
	app := engine.New(engine.Config{})
	defer app.Close()
	app.Require(audio.Plugin)

	// A game would name a file: asset.Named[audio.Sound]("assets/beep.wav").
	beep := make([]float32, 4800)
	for i := range beep {
		beep[i] = 0.5 * fmath.Sin(fmath.Tau*440*float32(i)/audio.SampleRate)
	}
	sound, _ := audio.NewSound(audio.SampleRate, beep)
	handle, _ := asset.Add(asset.From(app), sound)

	app.AddSystem(engine.Update, engine.Run(func(_ *engine.Frame, mixer *audio.Mixer) {
		mixer.PlayAt(audio.Source{Sound: handle, Near: 5}, fmath.V3(0, 0, -10))
	}))
	output := audio.Open(app)
	fmt.Println(app.Start(), app.Draw())

	samples := make([]float32, 4800)
	output.Read(samples)
	fmt.Printf("%.2f\n", slices.Max(samples))
	// Output:
	// <nil> <nil>
	// 0.25
}
