package view

import (
	"path"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/internal/editor/document"
	"rengine/internal/editor/space"
	"rengine/internal/editor/workbench"
)

// A command is an entry of a menu and of the palette.
type command struct {
	// menu may have a submenu after a slash.
	menu, name string
	// keys are its shortcuts, parted by spaces, as in "Ctrl+Y Ctrl+Shift+Z".
	keys string
	run  func()
	// when and checked may be nil.
	when, checked func() bool
	// global shortcuts work while text is typed, and while the game has the keyboard.
	global bool
	// gap puts a line above it.
	gap bool
}

func (c command) enabled() bool { return c.when == nil || c.when() }

func (c command) shortcut() string {
	first, _, _ := strings.Cut(c.keys, " ")
	return strings.NewReplacer("Equal", "=", "Minus", "-", "Comma", ",").Replace(first)
}

func (c command) matches(s stroke) bool {
	if s.Kind != Pressed && (s.Kind != Repeated || c.name != "Undo" && c.name != "Redo" && c.name != "Step") {
		return false
	}
	chord := ""
	for i, down := range []bool{s.control, s.alt, s.shift} {
		if down {
			chord += []string{"Ctrl+", "Alt+", "Shift+"}[i]
		}
	}
	return strings.Contains(" "+c.keys+" ", " "+chord+s.Symbol.String()+" ")
}

func (v *View) isGlobalShortcut(s stroke) bool {
	for _, c := range v.commands {
		if c.global && c.matches(s) {
			return true
		}
	}
	return false
}

func (v *View) runShortcuts() {
	if v.dialogOpen() {
		return
	}
	taken := imgui.CurrentIO().WantTextInput() || v.script.focused || v.GameHasInput() || v.bench.Viewport.Busy() || imgui.IsAnyItemActive()
	for _, s := range v.strokes {
		for _, c := range v.commands {
			if c.matches(s) && (c.global || !taken) && c.enabled() {
				v.perform(c)
				break
			}
		}
	}
}

// perform first finishes what is being typed, so that Save and Play have it.
func (v *View) perform(c command) {
	v.commitTyping()
	v.soon(func() {
		if c.enabled() {
			c.run()
		}
	})
}

func (v *View) command(name string) command {
	for _, c := range v.commands {
		if c.name == name {
			return c
		}
	}
	panic("the editor has no command " + name)
}

func (v *View) commandItem(c command) {
	if v.menuItem(c.name, c.shortcut(), c.checked != nil && c.checked(), c.enabled()) {
		v.perform(c)
	}
}

func (v *View) listCommands() (commands []command) {
	for _, group := range [][]command{v.fileCommands(), v.editCommands(), v.addCommands(), v.viewCommands(), v.playCommands(), v.windowCommands()} {
		commands = append(commands, group...)
	}
	return commands
}

func (v *View) fileCommands() []command {
	b := v.bench
	return []command{
		{menu: "File", name: "New Scene…", keys: "Ctrl+N", run: func() { v.ask("New Scene", "level2", "It is made in the folder scenes.", b.NewScene) }},
		{menu: "File", name: "New Script…", run: func() {
			v.ask("New Script", "Spinner", "A component and a system, in a new file. Plugin is made to add them.", b.NewScript)
		}},
		{menu: "File", name: "Open…", keys: "Ctrl+O", global: true, run: v.chooseFile},
		{menu: "File", name: "Save All", keys: "Ctrl+S Ctrl+Shift+S", global: true, gap: true, run: func() { v.putOff = nil; b.Save() }},
		{menu: "File", name: "Close Scene", when: func() bool { return b.Stage.Active != nil }, run: func() { v.closeFile(b.Stage.Active.File) }},
		{menu: "File", name: "Project Settings…", keys: "Ctrl+Comma", gap: true, run: func() { v.show(settingsName) }},
		{menu: "File", name: "Build Release…", keys: "Ctrl+B", global: true, run: func() { v.show(releaseName) }},
		{menu: "File", name: "Quit", keys: "Ctrl+Q", global: true, gap: true, run: v.RequestQuit},
	}
}

// An undoer is the history that Undo and Redo mean now.
type undoer struct {
	labels
	undo, redo func()
}

type labels interface {
	UndoLabel() string
	RedoLabel() string
}

// undoer is a script's own while that was last worked in.
func (v *View) undoer() undoer {
	if script := v.bench.Scripts.Current; script != nil && v.lastFocused == scriptName && v.isOpen(v.panel(scriptName)) {
		return undoer{script, func() { script.Reveal = script.Undo() }, func() { script.Reveal = script.Redo() }}
	}
	return undoer{v.bench.History(), v.bench.Undo, v.bench.Redo}
}

func (v *View) editCommands() []command {
	b := v.bench
	selected := func() bool { return b.Selection.Last() != 0 }
	authoring := func() bool { return b.Game == nil }
	authored := func() bool { return selected() && authoring() }
	overridden := func() bool {
		instance, ok := b.Stage.Instance(b.Selection.Last())
		return authored() && ok && instance.Overridden()
	}
	copied := func() bool {
		text, ok := b.Copy()
		if ok {
			v.clipboard.Write(text)
		}
		return ok
	}
	return []command{
		{menu: "Edit", name: "Undo", keys: "Ctrl+Z", when: func() bool { return v.undoer().UndoLabel() != "" }, run: func() { v.undoer().undo() }},
		{menu: "Edit", name: "Redo", keys: "Ctrl+Shift+Z Ctrl+Y", when: func() bool { return v.undoer().RedoLabel() != "" }, run: func() { v.undoer().redo() }},
		{menu: "Edit", name: "Cut", keys: "Ctrl+X", gap: true, when: authored, run: func() {
			if copied() {
				b.Delete()
			}
		}},
		{menu: "Edit", name: "Copy", keys: "Ctrl+C", when: authored, run: func() { copied() }},
		{menu: "Edit", name: "Paste", keys: "Ctrl+V", when: authoring, run: func() { b.Paste(v.clipboard.Read()) }},
		{menu: "Edit", name: "Duplicate", keys: "Ctrl+D", when: authored, run: b.Duplicate},
		{menu: "Edit", name: "Rename", keys: "F2", when: authored, run: func() { v.show(hierarchyName); v.hierarchy.rename(b.Selection.Last()) }},
		{menu: "Edit", name: "Delete", keys: "Delete", when: selected, run: b.Delete},
		{menu: "Edit", name: "Select All", keys: "Ctrl+A", gap: true, run: func() { b.Selection.Set(b.Entities()...) }},
		{menu: "Edit", name: "Select None", keys: "Ctrl+Shift+A", when: selected, run: func() { b.Selection.Set() }},
		{menu: "Edit", name: "Add Component…", keys: "Shift+A", gap: true, when: selected, run: func() { v.chooseComponent(nil) }},
		{menu: "Edit", name: "Make Prefab…", when: authored, run: func() {
			e := b.Selection.Last()
			v.ask("Make Prefab", "prefabs/"+strings.ToLower(b.Stage.Name(e)), "It is made in the folder scenes.", func(name string) error { return b.MakePrefab(e, name) })
		}},
		{menu: "Edit", name: "Apply Overrides", when: overridden, run: func() { b.Apply(b.Selection.Last()) }},
		{menu: "Edit", name: "Revert Overrides", when: overridden, run: func() { b.Revert(b.Selection.Last()) }},
	}
}

func (v *View) addCommands() (commands []command) {
	for _, template := range workbench.Templates() {
		commands = append(commands, command{menu: path.Join("Add", template.Group), name: template.Name, run: func() { v.bench.Add(template, 0) }})
	}
	commands[0].keys = "Ctrl+Shift+N"
	return commands
}

func (v *View) viewCommands() []command {
	port, p := &v.bench.Viewport, &v.bench.Preferences
	mode := func(name, keys string, mode space.Mode) command {
		return command{
			menu: "View", name: name, keys: keys, run: func() { port.Mode, port.Tool = mode, -1 },
			checked: func() bool { return port.Mode == mode && port.Tool < 0 },
		}
	}
	flag := func(name, keys string, value *bool, gap bool) command {
		return command{menu: "View", name: name, keys: keys, gap: gap, run: func() { *value = !*value }, checked: func() bool { return *value }}
	}
	face := func(name, keys string, axis fmath.Vec3) command {
		return command{menu: "View", name: name, keys: keys, run: func() { p.Camera.Face(axis) }}
	}
	gameCamera := flag("Game Camera", "F9", &port.GameCamera, false)
	gameCamera.global = true
	return []command{
		mode("Move", "W", space.Move), mode("Rotate", "E", space.Rotate), mode("Scale", "R", space.Scale),
		flag("Local Axes", "T", &p.LocalAxes, false), flag("Snap", "Y", &p.Snap, false),
		{menu: "View", name: "Focus", keys: "F", gap: true, run: port.Focus},
		face("Look from Above", "7 Numpad7", fmath.Up()), face("Look from the Front", "1 Numpad1", fmath.V3(0, 0, 1)), face("Look from the Right", "3 Numpad3", fmath.Right()),
		flag("Orthographic", "5 Numpad5", &p.Camera.Orthographic, false), gameCamera,
		flag("Grid", "G", &p.Grid, true), flag("Icons", "", &p.Icons, false), flag("All Colliders and Lights", "", &p.AllOutlines, false),
	}
}

func (v *View) playCommands() []command {
	b := v.bench
	playing := func() bool { return b.Game != nil }
	play := func(scene string) {
		b.Play(scene)
		v.show(viewportName)
	}
	return []command{
		{menu: "Play", name: "Play", keys: "F5 Ctrl+P", global: true, when: func() bool { return !playing() && !b.Starting() }, run: func() { play("") }},
		{
			menu: "Play", name: "Play This Scene", keys: "F6", global: true, run: func() { play(b.Stage.Active.File.Path) },
			when: func() bool { return !playing() && b.Stage.Active != nil },
		},
		{
			menu: "Play", name: "Pause", keys: "F7", global: true, when: playing, run: func() { b.App().SetPaused(!b.App().Paused()) },
			checked: func() bool { return playing() && b.App().Paused() },
		},
		{menu: "Play", name: "Step", keys: "F10", global: true, when: playing, run: b.Step},
		{menu: "Play", name: "Stop", keys: "F8 Ctrl+P", global: true, when: func() bool { return playing() || b.Starting() }, run: b.Stop},
	}
}

func (v *View) windowCommands() (commands []command) {
	b := v.bench
	for _, added := range b.Extensions.Commands {
		commands = append(commands, command{menu: "Tools", name: added.Name, run: func() { b.RunCommand(added) }})
	}
	for _, p := range v.panels {
		commands = append(commands, command{menu: "Window", name: p.name, run: func() { v.show(p.name) }, checked: func() bool { return v.isOpen(p) }})
	}
	zoom := func(by float32) func() {
		return func() { b.Preferences.Zoom = fmath.Clamp(b.Preferences.Zoom+by, 0.5, 3) }
	}
	return append(commands,
		command{menu: "Window", name: "Command Palette…", keys: "Ctrl+Shift+P Ctrl+K F1", global: true, gap: true, run: v.chooseCommand},
		command{menu: "Window", name: "Larger", keys: "Ctrl+Equal", global: true, run: zoom(0.125)},
		command{menu: "Window", name: "Smaller", keys: "Ctrl+Minus", global: true, run: zoom(-0.125)},
		command{menu: "Window", name: "Reset Layout", run: func() { v.relayout, b.Preferences.Zoom = true, 1; clear(b.Preferences.Panels) }},
	)
}

func (v *View) chooseCommand() {
	var choices []choice
	for _, c := range v.commands {
		if top, _, _ := strings.Cut(c.menu, "/"); c.enabled() {
			choices = append(choices, choice{label: top + ": " + c.name, note: c.shortcut(), take: c.run})
		}
	}
	v.choose("Type a command", nil, choices)
}

func (v *View) chooseFile() {
	var choices []choice
	for _, file := range v.bench.Assets.All() {
		if document.IsScene(file) || workbench.IsText(file) {
			choices = append(choices, choice{label: file, icon: iconOfFile(file), take: func() { v.bench.Report(v.bench.OpenFile(file, false)) }})
		}
	}
	v.choose("Open a scene or a script", nil, choices)
}

func (v *View) chooseComponent(below *rect) {
	var choices []choice
	for _, name := range v.bench.Addable() {
		i, _ := iconOfComponent(name)
		choices = append(choices, choice{label: name, icon: i, help: v.bench.Comment(name), take: func() { v.bench.AddComponent(name) }})
	}
	v.choose("Search components", below, append(choices, choice{label: "New Script…", icon: iconPlus, take: v.command("New Script…").run}))
}

// addMenu lists what can be added under a parent.
func (v *View) addMenu(parent engine.Entity) {
	templates := workbench.Templates()
	item := func(t workbench.Template) {
		if v.menuItem(t.Name, "", false, true) {
			v.soon(func() { v.bench.Add(t, parent) })
		}
	}
	for i, template := range templates {
		if template.Group == "" {
			item(template)
		} else if templates[i-1].Group != template.Group {
			v.menu(template.Group, func() {
				for _, t := range templates {
					if t.Group == template.Group {
						item(t)
					}
				}
			})
		}
	}
}
