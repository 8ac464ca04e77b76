package menu

import (
	"fmt"
	"slices"

	"rengine/engine/fmath"
	"rengine/plugins/render"
	"rengine/plugins/ui"
)

var (
	builtinTabs = []string{"Video", "Audio", "Controls"}
	warning     = fmath.Hex(0xff8f7a)
)

func (v view) showSettings() {
	panel := v.u.Menu("menu.settings").Size(680, 560).Gap(12)
	panel.Title(v.word("Settings"))
	tabs := slices.Concat(builtinTabs, v.Tabs)
	v.tab = min(v.tab, len(tabs)-1)
	panel.Tabs(&v.tab, v.words(tabs)...)
	v.slotTab, v.slot = tabs[v.tab], panel.Scroll().Key(tabs[v.tab]).Grow().Gap(4)
	switch v.slotTab {
	case "Video":
		v.showVideo(v.slot)
	case "Audio":
		v.showAudio(v.slot)
	case "Controls":
		v.showControls(v.slot)
	}
	if problem := v.store.Problem(); problem != "" {
		panel.Note(problem).Color(warning)
	}
	footer := panel.Row()
	if footer.Button(v.word("Back")).Width(140).Clicked() || panel.Back() {
		v.Page = v.from
	}
	footer.Space()
	if v.slotTab == "Controls" && footer.Button(v.word("Reset keys")).Disabled(len(v.app.Rebound()) == 0).Clicked() {
		v.change(v.app.ResetBindings)
	}
}

func (v view) words(english []string) (translated []string) {
	for _, text := range english {
		translated = append(translated, v.word(text))
	}
	return translated
}

func (v view) saveIf(control ui.Node) bool {
	if control.Changed() {
		v.store.Save()
	}
	return control.Changed()
}

// change is for what only the app's own goroutine may change.
func (v view) change(apply func()) {
	v.app.Post(apply)
	v.store.Save()
}

func (v view) showVideo(column ui.Node) {
	v.saveIf(column.Toggle(v.word("Fullscreen"), &v.window.Fullscreen))
	var qualities []string
	for quality := render.Auto; quality <= render.High; quality++ {
		qualities = append(qualities, v.word(quality.String()))
	}
	if chosen := int(v.video.Quality); v.saveIf(column.Choice(v.word("Quality"), &chosen, qualities...)) {
		v.video.Quality = render.Quality(chosen)
	}
	v.chooseShare(column, "Resolution", &v.video.Resolution, 0, 0.5, 0.75, 1)
	// A slider would move from under the cursor as it resized the menu.
	v.chooseShare(column, "Interface size", &v.scale.Scale, 0.75, 1, 1.25, 1.5)
	v.saveIf(column.Slider(v.word("Screen shake"), v.shake, 0, 1, 0.1).Percent())
}

// chooseShare offers some shares as percentages, with 0 as Auto, and also the present one.
func (v view) chooseShare(column ui.Node, label string, value *float32, shares ...float32) {
	chosen, found := slices.BinarySearch(shares, *value)
	if !found {
		shares = slices.Insert(shares, chosen, *value)
	}
	var options []string
	for _, share := range shares {
		if share == 0 {
			options = append(options, v.word("Auto"))
		} else {
			options = append(options, fmt.Sprintf("%.0f%%", 100*share))
		}
	}
	if v.saveIf(column.Choice(v.word(label), &chosen, options...)) {
		*value = shares[chosen]
	}
}

func (v view) showAudio(column ui.Node) {
	for i := range v.mixer.Buses {
		bus := &v.mixer.Buses[i]
		v.saveIf(column.Slider(v.word(labelOf(bus.Name)), &bus.Volume, 0, 1, 0.05).Percent())
	}
}
