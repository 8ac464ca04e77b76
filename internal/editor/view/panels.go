package view

import (
	"github.com/AllenDang/cimgui-go/imgui"
)

// The names of the editor's own panels.
const (
	hierarchyName = "Hierarchy"
	viewportName  = "Viewport"
	inspectorName = "Inspector"
	assetsName    = "Assets"
	scriptName    = "Script"
	consoleName   = "Console"
	profilerName  = "Profiler"
	settingsName  = "Project Settings"
	releaseName   = "Build Release"
)

// dock is a place in the first layout.
type dock uint8

const (
	dockCenter dock = iota
	dockLeft
	dockRight
	dockBottom
	dockBeside // the viewport, while anything is there
)

type panel struct {
	name   string
	dock   dock
	draw   func()
	closed bool // at first
	flush  bool // it has no padding
	wanted bool // to the front
	// focused is true if it had the keyboard in the last frame.
	focused bool
}

func (v *View) listPanels() []*panel {
	panels := []*panel{
		{name: hierarchyName, dock: dockLeft, draw: v.drawHierarchy},
		{name: viewportName, draw: v.drawViewport, flush: true},
		{name: inspectorName, dock: dockRight, draw: v.drawInspector},
		{name: assetsName, dock: dockBottom, draw: v.drawAssets},
		{name: scriptName, dock: dockBeside, draw: v.drawScripts, closed: true, flush: true},
		{name: consoleName, dock: dockBottom, draw: v.drawConsole},
		{name: profilerName, dock: dockBottom, draw: v.drawProfiler},
		{name: settingsName, dock: dockBeside, draw: v.drawSettings, closed: true},
		{name: releaseName, dock: dockRight, draw: v.drawRelease, closed: true},
	}
	for _, added := range v.bench.Extensions.Panels {
		name := literal(added.Name)
		for panelNamed(panels, name) != nil || name == "" {
			name += " (plugin)"
		}
		panels = append(panels, &panel{name: name, dock: dockRight, closed: true, draw: func() {
			v.bench.Guard("the panel "+name, func() { added.Draw(pluginUI{v}, v.bench.Session()) })
		}})
	}
	return panels
}

func panelNamed(panels []*panel, name string) *panel {
	for _, p := range panels {
		if p.name == name {
			return p
		}
	}
	return nil
}

func (v *View) panel(name string) *panel { return panelNamed(v.panels, name) }

func (v *View) isOpen(p *panel) bool {
	open, chosen := v.bench.Preferences.Panels[p.name]
	return open || !chosen && !p.closed
}

// show opens a panel, and brings it to the front.
func (v *View) show(name string) {
	v.bench.Preferences.Panels[name], v.panel(name).wanted, v.owed = true, true, settleFrames
}

func (v *View) drawPanels() {
	space := imgui.IDStr("docks")
	if v.relayout {
		v.layOut(space)
	}
	imgui.DockSpaceOverViewportV(space, imgui.MainViewport(), 0, imgui.NewEmptyWindowClass())
	if v.bench.Scripts.Wanted {
		v.show(scriptName)
	}
	v.viewport.shown, v.viewport.hovered, v.script.focused = false, false, false
	for _, p := range v.panels {
		if p.focused = false; v.isOpen(p) {
			v.drawPanel(p)
		}
	}
	v.viewport.focused = v.panel(viewportName).focused
	if v.relayout {
		v.relayout = false
		for _, name := range []string{assetsName, inspectorName, viewportName} {
			v.show(name)
		}
	}
}

func (v *View) drawPanel(p *panel) {
	if p.wanted {
		imgui.SetNextWindowFocus()
	}
	flags, padding := imgui.WindowFlagsNoCollapse|imgui.WindowFlagsNoFocusOnAppearing, v.size(8, 8)
	if p.flush {
		flags, padding = flags|imgui.WindowFlagsNoScrollbar|imgui.WindowFlagsNoScrollWithMouse, imgui.Vec2{}
	}
	imgui.SetNextWindowSizeV(v.size(380, 460), imgui.CondFirstUseEver)
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, padding)
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, v.size(10, 6)) // of its tab
	open := true
	shown := imgui.BeginV(p.name, &open, flags)
	imgui.PopStyleVarV(2)
	defer imgui.End()
	v.markArea("tab "+p.name, itemRect())
	if p.wanted = false; !open {
		v.bench.Preferences.Panels[p.name] = false
	}
	if shown {
		p.focused = imgui.IsWindowFocusedV(imgui.FocusedFlagsChildWindows)
		if p.focused {
			v.lastFocused = p.name
		}
		v.markArea("panel "+p.name, rect{vec2(imgui.WindowPos()), vec2(imgui.WindowPos()).Add(vec2(imgui.WindowSize()))})
		p.draw()
	}
}

func (v *View) layOut(space imgui.ID) {
	size := imgui.MainViewport().Size()
	imgui.InternalDockBuilderRemoveNode(space)
	imgui.InternalDockBuilderAddNodeV(space, imgui.DockNodeFlags(imgui.DockNodeFlagsDockSpace))
	imgui.InternalDockBuilderSetNodeSize(space, size)
	docks := map[dock]imgui.ID{dockCenter: space}
	split := func(place dock, direction imgui.Dir, share float32) {
		var taken, rest imgui.ID
		imgui.InternalDockBuilderSplitNode(docks[dockCenter], direction, share, &taken, &rest)
		docks[place], docks[dockCenter] = taken, rest
	}
	right := min(v.points(345), size.X*0.27)
	split(dockRight, imgui.DirRight, right/size.X)
	split(dockBottom, imgui.DirDown, min(v.points(250)/size.Y, 0.3))
	split(dockLeft, imgui.DirLeft, min(v.points(240)/(size.X-right), 0.25))
	split(dockBeside, imgui.DirRight, 0.54)
	for _, p := range v.panels {
		imgui.InternalDockBuilderDockWindow(p.name, docks[p.dock])
	}
	imgui.InternalDockBuilderFinish(space)
}
