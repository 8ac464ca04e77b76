package view

import (
	"fmt"
	"path"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"rengine/engine"
	"rengine/internal/editor/workbench"
)

type scriptPanel struct {
	// focused says that the text has the keyboard.
	focused bool
	// takeFocus and focusFind ask for the keyboard, for the text and for the search field.
	takeFocus, focusFind bool
	finding              bool
	find                 string
	// matches are of a search in a text.
	matches            []int
	searched, inSource string
	selecting          bool
	widest             int // columns, of the lines seen so far
}

func (v *View) drawScripts() {
	scripts := &v.bench.Scripts
	wanted := scripts.Wanted
	if scripts.Wanted = false; len(scripts.List) == 0 {
		v.placeholder(iconCode, "Double-click a script in Assets,", "or press Ctrl+O.")
		return
	}
	v.script.takeFocus = v.script.takeFocus || wanted
	imgui.Dummy(imgui.Vec2{})
	v.drawScriptTabs(wanted)
	script := scripts.Current
	problems := slices.DeleteFunc(v.bench.Problems(), func(p workbench.Problem) bool { return p.File != script.File.Path })
	if v.script.finding {
		v.drawFind(script)
	}
	imgui.PushStyleColorVec4(imgui.ColChildBg, vec4(colorField))
	imgui.PushStyleVarFloat(imgui.StyleVarChildRounding, 0)
	child("text "+script.File.Path, imgui.Vec2{Y: -imgui.FrameHeightWithSpacing() - v.points(4)}, imgui.WindowFlagsHorizontalScrollbar, func() { v.drawCode(script, problems) })
	imgui.PopStyleVar()
	imgui.PopStyleColor()
	v.mark("code")
	v.drawScriptStatus(script, problems)
}

func (v *View) drawScriptTabs(wanted bool) {
	scripts := &v.bench.Scripts
	imgui.PushStyleColorVec4(imgui.ColTab, vec4(colorPanel))
	imgui.PushStyleColorVec4(imgui.ColTabSelected, vec4(colorField))
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, 0)
	defer imgui.PopStyleVar()
	defer imgui.PopStyleColorV(2)
	if !imgui.BeginTabBarV("scripts", imgui.TabBarFlagsFittingPolicyScroll|imgui.TabBarFlagsReorderable|imgui.TabBarFlagsDrawSelectedOverline) {
		return
	}
	defer imgui.EndTabBar()
	for _, script := range scripts.List {
		open, flags := true, imgui.TabItemFlagsNoAssumedClosure
		if script.File.Dirty() {
			flags |= imgui.TabItemFlagsUnsavedDocument
		}
		if wanted && script == scripts.Current {
			flags |= imgui.TabItemFlagsSetSelected
		}
		imgui.PushIDStr(script.File.Path)
		if imgui.BeginTabItemV(literal(path.Base(script.File.Path)), &open, flags) {
			if !wanted && scripts.Current != script {
				scripts.Current, v.script.takeFocus = script, true
			}
			imgui.EndTabItem()
		}
		imgui.PopID()
		if v.tooltip(script.File.Path); !open {
			v.soon(func() { v.closeFile(script.File) })
		}
	}
}

func (v *View) drawFind(script *workbench.Script) {
	p, before := &v.script, v.script.find
	imgui.Dummy(imgui.Vec2{})
	imgui.SetCursorPosX(v.points(8))
	if p.focusFind {
		imgui.SetKeyboardFocusHere()
	}
	imgui.SetNextItemWidth(min(v.points(220), imgui.ContentRegionAvail().X/2))
	p.focusFind = imgui.InputTextWithHint("##find", "Find", &p.find, imgui.InputTextFlagsAutoSelectAll|imgui.InputTextFlagsEnterReturnsTrue, nil)
	escaped := v.pressed(engine.KeyEscape) && v.panel(scriptName).focused
	if escaped {
		p.find = before
	} else if start, _ := script.Selection(); p.find != before {
		script.MoveTo(start, false)
	}
	v.closely()
	previous := v.iconButton(iconUp, "Previous (Shift+F3)", false)
	v.closely()
	if next := v.iconButton(iconDown, "Next (F3)", false); previous || next || p.focusFind || p.find != before {
		script.Reveal = script.Find(p.find, !previous && (!p.focusFind || !v.modifiers().shift))
	}
	imgui.SameLine()
	caption(fmt.Sprint(len(v.matches(script)), " found"), colorFaint)
	atRight(imgui.FrameHeight() + v.points(9))
	if v.iconButton(iconCross, "Close (Escape)", false) || escaped {
		p.finding, p.takeFocus = false, true
	}
}

func (v *View) matches(script *workbench.Script) []int {
	p := &v.script
	if !p.finding {
		return nil
	}
	if p.searched != p.find || p.inSource != script.Text() {
		p.matches, p.searched, p.inSource = script.Matches(p.find), p.find, script.Text()
	}
	return p.matches
}

func (v *View) drawScriptStatus(script *workbench.Script, problems []workbench.Problem) {
	imgui.SetCursorPosX(v.points(8))
	line := script.LineOf(script.Cursor) + 1
	const external = "Open Externally"
	if len(problems) == 0 {
		caption(fmt.Sprintf("Line %d, column %d", line, script.Column(script.Cursor)+1), colorFaint)
	} else {
		problem := problems[max(slices.IndexFunc(problems, func(p workbench.Problem) bool { return p.Line == line }), 0)]
		if imgui.InvisibleButton("problem", imgui.Vec2{X: max(imgui.ContentRegionAvail().X-textWidth(external)-v.points(30), 1), Y: imgui.FrameHeight()}) {
			v.soon(func() { v.bench.Visit(problem.Place) })
		}
		write(itemRect(), fmt.Sprintf("Line %d: %s", problem.Line, problem.Message), colorError)
		v.tooltip(problem.Message)
	}
	atRight(textWidth(external) + v.points(20))
	if v.toggle(external, false) {
		v.bench.Report(v.bench.OpenExternally(script.File.Path, line))
	}
}

// typeInto applies this frame's keys to a script, and reports whether there were any.
func (v *View) typeInto(script *workbench.Script, pageLines int) (used bool) {
	for _, s := range v.strokes {
		switch {
		case s.Kind == Typed && s.Text >= ' ':
			script.Type(s.Text)
			used = true
		case s.Kind == Pressed || s.Kind == Repeated:
			used = moveIn(script, s, pageLines) || v.editIn(script, s) || used
		}
	}
	v.bench.Scripts.Commit(script)
	return used
}

func moveIn(script *workbench.Script, s stroke, pageLines int) bool {
	lines := map[engine.Key]int{engine.KeyUp: -1, engine.KeyDown: 1, engine.KeyPageUp: -pageLines, engine.KeyPageDown: pageLines}[s.Key]
	switch {
	case lines != 0:
		script.MoveDown(lines, s.shift)
	case s.Key == engine.KeyLeft || s.Key == engine.KeyRight:
		script.MoveAcross(s.Key == engine.KeyRight, s.control, s.shift)
	case s.Key == engine.KeyHome && s.control:
		script.MoveTo(0, s.shift)
	case s.Key == engine.KeyEnd && s.control:
		script.MoveTo(len(script.Text()), s.shift)
	case s.Key == engine.KeyHome:
		script.Home(s.shift)
	case s.Key == engine.KeyEnd:
		script.End(s.shift)
	default:
		return false
	}
	return true
}

func (v *View) editIn(script *workbench.Script, s stroke) bool {
	switch {
	case s.Key == engine.KeyEnter:
		script.Enter()
	case s.Key == engine.KeyTab && !s.control && !s.alt:
		script.Indent(!s.shift)
	case s.Key == engine.KeyBackspace || s.Key == engine.KeyDelete:
		script.Erase(s.Key == engine.KeyDelete, s.control)
	case s.Key == engine.KeyF3:
		script.Find(v.script.find, !s.shift)
	case s.control && !s.alt: // with Alt it may be AltGr, which types
		return v.commandIn(script, s)
	default:
		return false
	}
	return true
}

func (v *View) commandIn(script *workbench.Script, s stroke) bool {
	switch selected := script.Selected(); {
	case s.Symbol == engine.KeyZ && !s.shift:
		script.Undo()
	case s.Symbol == engine.KeyZ || s.Symbol == engine.KeyY:
		script.Redo()
	case s.Symbol == engine.KeyA:
		script.Select(0, len(script.Text()))
		return false
	case (s.Symbol == engine.KeyC || s.Symbol == engine.KeyX) && selected != "":
		if v.clipboard.Write(selected); s.Symbol == engine.KeyX {
			script.Erase(true, false)
		}
	case s.Symbol == engine.KeyV:
		script.Paste(v.clipboard.Read())
	case s.Symbol == engine.KeySlash:
		script.ToggleComment()
	case s.Symbol == engine.KeyF:
		if v.script.finding, v.script.focusFind = true, true; selected != "" && len(selected) < 100 {
			v.script.find = selected
		}
	case s.Symbol == engine.KeyW:
		v.soon(func() { v.closeFile(script.File) })
	default:
		return false
	}
	return true
}
