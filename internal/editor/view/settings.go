package view

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/internal/editor/document"
	"rengine/internal/editor/workbench"
	"rengine/internal/project"
	"rengine/internal/toolchain"
)

func (v *View) drawSettings() {
	b := v.bench
	config, err := b.Settings()
	if err != nil {
		paragraph(err.Error(), colorError)
	} else {
		v.drawGameSettings(config)
		v.heading("Input")
		v.drawActions(b.Actions(config))
	}
	imgui.Separator()
	if v.button("Edit " + project.ConfigFile) {
		v.soon(func() { b.Report(b.Scripts.Open(project.ConfigFile)) })
	}
	v.tooltip("Plugins, drivers and the settings of resources are there too.")
}

func (v *View) drawGameSettings(config project.Config) {
	b := v.bench
	text := func(label, hint, value string, path ...string) {
		v.form(label, "", func() { v.textField(label, hint, value, func(text string) { b.Report(b.SetSetting(text, path...)) }) })
	}
	side := func(label string, value int, key string) {
		v.form(label, "In pixels, of the window when the game starts.", func() {
			if number := int64(value); v.editInteger(&number, bounds{low: 1, high: 16384}, imgui.DataTypeS64) {
				b.Report(b.SetSetting(number, "window", key))
			}
		})
	}
	v.heading("Game")
	text("Name", "", config.Name, "name")
	v.form("First scene", "The scene that the game starts with.", func() {
		if v.picker(iconScene, config.Scene, colorText) {
			var choices []choice
			for _, file := range slices.DeleteFunc(slices.Clone(b.Assets.All()), func(file string) bool { return !document.IsScene(file) }) {
				choices = append(choices, choice{label: file, icon: iconScene, take: func() { b.Report(b.SetSetting(file, "scene")) }})
			}
			v.choose("Search for a scene", new(itemRect()), choices)
		}
	})
	text("Version", "1.0.0", config.Release.Version, "release", "version")
	text("Publisher", "", config.Release.Publisher, "release", "publisher")
	v.heading("Window")
	text("Title", config.Name, config.Window.Title, "window", "title")
	side("Width", config.Window.Width, "width")
	side("Height", config.Window.Height, "height")
}

func (v *View) drawActions(actions []workbench.Action) {
	b := v.bench
	for _, action := range actions {
		imgui.PushIDStr(action.Name)
		v.label(action.Name, map[bool]fmath.Color{true: colorPrefab, false: colorText}[action.Own])
		v.tooltip(map[bool]string{true: "These keys are in the settings, in place of the scripts'.", false: "These keys come from the scripts."}[action.Own])
		imgui.SameLine()
		imgui.BeginGroup()
		v.drawBindings(action)
		imgui.EndGroup()
		imgui.PopID()
	}
	if v.button("Add Action…") {
		v.ask("Add Action", "", "Scripts read it by this name.", func(name string) error {
			if name = strings.TrimSpace(name); slices.ContainsFunc(actions, func(a workbench.Action) bool { return a.Name == name }) {
				return nil
			}
			return b.SetSetting([]engine.Binding{}, "input", name)
		})
	}
}

func (v *View) drawBindings(action workbench.Action) {
	b, right := v.bench, imgui.CursorScreenPos().X+imgui.ContentRegionAvail().X
	flow := func(next string) {
		if imgui.ItemRectMax().X+textWidth(next)+v.points(60) < right {
			imgui.SameLineV(0, v.points(3))
		}
	}
	for i, binding := range action.Bindings {
		if i > 0 {
			flow(binding.String())
		}
		imgui.PushIDInt(int32(i))
		if imgui.Button(binding.String()) {
			imgui.OpenPopupStr("binding")
		}
		v.mark("binding " + action.Name + " " + binding.String())
		v.popup("binding", func() {
			if v.menuItem("Negative", "", binding.Negative, true) {
				b.Bind(action.Name, slices.Replace(slices.Clone(action.Bindings), i, i+1, engine.Binding{Key: binding.Key, Negative: !binding.Negative}))
			}
			if v.menuItem("Remove", "", false, true) {
				b.Bind(action.Name, slices.Delete(slices.Clone(action.Bindings), i, i+1))
			}
		})
		imgui.PopID()
	}
	if len(action.Bindings) > 0 {
		flow("")
	}
	if v.iconButton(iconPlus, "Add a key or a button", false) {
		v.chooseKey(action)
	}
	v.mark("bind " + action.Name)
	if v.closely(); !action.Own {
		imgui.Dummy(imgui.Vec2{})
	} else if v.iconButton(iconUndo, "Go back to the scripts' keys", false) {
		b.Report(b.SetSetting(nil, "input", action.Name))
	}
}

func (v *View) chooseKey(action workbench.Action) {
	var choices []choice
	for key := engine.KeyUnknown + 1; ; key++ {
		binding, err := engine.ParseBinding(key.String())
		if err != nil || binding.Key != key {
			break
		}
		if !slices.ContainsFunc(action.Bindings, func(b engine.Binding) bool { return b.Key == key }) {
			choices = append(choices, choice{label: key.String(), take: func() { v.bench.Bind(action.Name, append(action.Bindings, binding)) }})
		}
	}
	v.choose("Type a key's name: Space, MouseLeft, PadA", new(itemRect()), choices)
}

func (v *View) drawRelease() {
	b, release := v.bench, &v.bench.Release
	paragraph("One executable, with compiled scripts and the assets that the game uses. All files are saved first.", colorFaint)
	imgui.Spacing()
	imgui.BeginDisabledV(release.Running())
	v.form("Target", "Another system needs its C compiler, unless this is a server.", func() {
		targets := append([]string{"This machine"}, toolchain.Targets...)
		if chosen := v.combo(targets[max(slices.Index(targets, release.Target), 0)], targets); chosen >= 0 {
			release.Target = append([]string{""}, targets[1:]...)[chosen]
		}
	})
	v.form("Server", "Leave out the window, Vulkan and sound.", func() { imgui.Checkbox("##value", &release.Server) })
	imgui.EndDisabled()
	imgui.Spacing()
	if release.Running() {
		v.drawBuildProgress()
	} else if v.mainButton("Build", -1) {
		v.soon(release.Start)
	}
	paragraph(release.Status, map[bool]fmath.Color{true: colorError, false: colorText}[release.Failed])
	if release.Built != "" && !release.Running() {
		v.mark("built")
		if release.Target == "" && !release.Server && v.button("Run It") {
			b.Report(release.Run())
		}
	}
}

func (v *View) drawBuildProgress() {
	release := &v.bench.Release
	if release.Fraction >= 0 {
		imgui.ProgressBarV(release.Fraction, imgui.Vec2{X: -v.points(70)}, " ")
	} else {
		imgui.ProgressBarV(-float32(imgui.Time())/4, imgui.Vec2{X: -v.points(70)}, " ")
	}
	v.mark("build progress")
	if imgui.SameLine(); v.button("Cancel") {
		release.Cancel()
	}
}
