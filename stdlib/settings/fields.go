package settings

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"rengine/engine"
	"rengine/plugins/audio"
	"rengine/plugins/render"
	"rengine/plugins/render/effects"
	"rengine/plugins/ui"
	"rengine/plugins/window"
)

// A field is one of the engine's settings, as text.
type field struct {
	name string
	get  func() string
	set  func(string) error
}

// fields lists the settings of the plugins that the game has. Call it outside systems.
func fields(app *engine.App) (all []field) {
	if w, ok := engine.GetResource[window.Settings](app); ok {
		all = append(all, switchField("video.fullscreen", &w.Fullscreen))
	}
	if r, ok := engine.GetResource[render.Settings](app); ok {
		all = append(all, qualityField(&r.Quality), numberField("video.resolution", &r.Resolution, 0, 1))
	}
	if u, ok := engine.GetResource[ui.Settings](app); ok {
		all = append(all, numberField("video.interface", &u.Scale, 0.5, 2))
	}
	if e, ok := engine.GetResource[effects.Settings](app); ok {
		all = append(all, numberField("video.shake", &e.Shake, 0, 1))
	}
	if mixer, ok := engine.GetResource[audio.Mixer](app); ok {
		for i, bus := range mixer.Buses {
			all = append(all, numberField("audio."+bus.Name, &mixer.Buses[i].Volume, 0, 1))
		}
	}
	deadZone := app.Keys().DeadZone()
	stick := numberField("gamepad.deadzone", &deadZone, 0.01, 0.9)
	return append(all, field{stick.name, stick.get, func(text string) error {
		defer func() { app.Keys().SetDeadZone(deadZone) }()
		return stick.set(text)
	}})
}

func formatNumber(value float32) string { return strconv.FormatFloat(float64(value), 'g', -1, 32) }

// parseNumber also takes a decimal comma.
func parseNumber(text string) (float32, error) {
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 32)
	return float32(value), err
}

func numberField(name string, value *float32, low, high float32) field {
	return field{name, func() string { return formatNumber(*value) }, func(text string) error {
		number, err := parseNumber(text)
		if err != nil || !(number >= low && number <= high) {
			return fmt.Errorf("must be a number from %v to %v", low, high)
		}
		*value = number
		return nil
	}}
}

func switchField(name string, value *bool) field {
	return field{name, func() string { return strconv.FormatBool(*value) }, func(text string) error {
		on, err := strconv.ParseBool(strings.ToLower(text))
		if err != nil {
			return errors.New("must be true or false")
		}
		*value = on
		return nil
	}}
}

func qualityField(value *render.Quality) field {
	return field{"video.quality", func() string { return value.String() }, func(text string) error {
		for quality := render.Auto; quality <= render.High; quality++ {
			if strings.EqualFold(text, quality.String()) {
				*value = quality
				return nil
			}
		}
		return errors.New("must be Auto, Lowest, Low, Medium or High")
	}}
}

const bindingsPrefix = "input."

func formatBindings(bindings []engine.Binding) string {
	var words []string
	for _, b := range bindings {
		words = append(words, b.String())
	}
	return strings.Join(words, " ")
}

func parseBindings(text string) (bindings []engine.Binding, err error) {
	for _, word := range strings.Fields(strings.ReplaceAll(text, ",", " ")) {
		b, err := engine.ParseBinding(word)
		if err != nil {
			return nil, fmt.Errorf("cannot be bound: %w", err)
		}
		bindings = append(bindings, b)
	}
	return bindings, nil
}
