package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/internal/editor/document"
	"rengine/internal/editor/workbench"
)

// dialogs is what floats over the panels: at most one question, and one chooser.
type dialogs struct {
	question *question
	chooser  *chooser
	// putOff holds the conflicts that the user will see to later.
	putOff map[*document.File]bool
}

func (v *View) dialogOpen() bool { return v.question != nil || v.chooser != nil }

type question struct {
	title, text string
	// answers are buttons. The first is the main one, and the last is what Escape does.
	answers []answer
	// risky keeps Enter from answering, since the question may come up while the user types.
	risky bool
	// name is the content of a text field, if there is one.
	name    *string
	failure string
	// moot, if set, reports that there is nothing left to ask.
	moot func() bool
}

type answer struct {
	label string
	// take may be nil. After an error the question stays, and shows it.
	take func() error
}

// ask asks for a name.
func (v *View) ask(title, suggestion, help string, create func(name string) error) {
	v.question = &question{title: title, text: help, name: &suggestion, answers: []answer{{"Create", func() error { return create(suggestion) }}, {"Cancel", nil}}}
}

// RequestQuit closes the editor, once the user has said what becomes of unsaved work.
func (v *View) RequestQuit() {
	v.commitTyping()
	v.soon(func() {
		v.confirmUnsaved(v.bench.Store.Unsaved(), func(saved bool) { v.quit = map[bool]Quit{true: Leave, false: LeaveUnsaved}[saved] })
	})
	v.Invalidate()
}

func (v *View) closeFile(file *document.File) {
	v.confirmUnsaved(slices.DeleteFunc([]*document.File{file}, func(f *document.File) bool { return !f.Dirty() }), func(bool) { v.bench.CloseFile(file) })
}

func (v *View) confirmUnsaved(files []*document.File, proceed func(saved bool)) {
	if len(files) == 0 {
		proceed(true)
		return
	}
	var paths []string
	for _, f := range files {
		paths = append(paths, f.Path)
	}
	save := func() error {
		for _, f := range files {
			if err := v.bench.Store.Save(f); err != nil {
				v.putOff = nil
				return err
			}
		}
		proceed(true)
		return nil
	}
	v.question = &question{
		title: "Save changes?", text: "These files have unsaved edits:\n\n" + strings.Join(paths, "\n"),
		answers: []answer{{"Save", save}, {"Don't Save", func() error { proceed(false); return nil }}, {"Cancel", nil}},
	}
}

// askAboutConflicts raises the first file whose version on disk is at odds with the editor's.
func (v *View) askAboutConflicts() {
	store := v.bench.Store
	for _, f := range store.Files() {
		conflict := f.Conflict
		if conflict == document.NoConflict {
			delete(v.putOff, f)
		}
		if conflict == document.NoConflict || v.putOff[f] || v.dialogOpen() {
			continue
		}
		later := answer{"Decide Later", func() error {
			if v.putOff == nil {
				v.putOff = map[*document.File]bool{}
			}
			v.putOff[f] = true
			return nil
		}}
		q := &question{title: "Changed on disk", risky: true, moot: func() bool { return f.Conflict != conflict }}
		overwrite := answer{"Overwrite with Mine", func() error { return store.Overwrite(f) }}
		switch conflict {
		case document.BothChanged:
			q.text = f.Path + " has changed on disk, and has unsaved edits here. If you load it, Undo brings your edits back."
			q.answers = []answer{{"Load from Disk", func() error { store.Reload(f); return nil }}, overwrite, later}
		case document.Deleted:
			q.text, overwrite.label = f.Path+" is no longer on disk.", "Save It Again"
			q.answers = []answer{overwrite, {"Close It", func() error { v.bench.CloseFile(f); return nil }}, later}
		default:
			q.text = f.Path + " has changed on disk, and cannot be read. The editor keeps its own version, and notices when the file is mended.\n\n" + f.Cause.Error()
			q.answers = []answer{{"Open Externally", func() error { return cmp.Or(v.bench.OpenExternally(f.Path, 1), later.take()) }}, overwrite, later}
		}
		v.question = q
	}
}

func (v *View) drawDialogs() {
	v.askAboutConflicts()
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, v.size(18, 16))
	v.drawQuestion()
	imgui.PopStyleVar()
	v.drawChooser()
}

func (v *View) drawQuestion() {
	const id = "##question"
	q, screen := v.question, imgui.MainViewport().Size()
	if q != nil && !imgui.IsPopupOpenStr(id) {
		imgui.OpenPopupStr(id)
		v.Invalidate()
	}
	imgui.SetNextWindowPosV(imgui.Vec2{X: screen.X / 2, Y: screen.Y * 0.4}, imgui.CondAlways, imgui.Vec2{X: 0.5, Y: 0.5})
	imgui.SetNextWindowSize(v.size(460, 0))
	if !imgui.BeginPopupModalV(id, nil, imgui.WindowFlagsNoTitleBar|imgui.WindowFlagsNoResize|imgui.WindowFlagsNoSavedSettings) {
		return
	}
	defer imgui.EndPopup()
	if q == nil || q.moot != nil && q.moot() {
		v.question = nil
		imgui.CloseCurrentPopup()
		v.Invalidate()
		return
	}
	imgui.PushFont(v.fonts.bold, fontSize+2)
	paragraph(q.title, colorText)
	imgui.PopFont()
	v.mark("question " + q.title)
	imgui.Spacing()
	paragraph(q.text, colorText.Lerp(colorFaint, 0.4))
	if imgui.Spacing(); q.name != nil {
		if !imgui.IsAnyItemActive() && !v.held[engine.MouseLeft] {
			imgui.SetKeyboardFocusHere()
		}
		imgui.SetNextItemWidth(-1)
		imgui.InputTextWithHint("##name", "", q.name, imgui.InputTextFlagsAutoSelectAll, nil)
	}
	if q.failure != "" {
		paragraph(q.failure, colorError)
	}
	imgui.Dummy(v.size(0, 4))
	v.drawAnswers(q)
}

func (v *View) drawAnswers(q *question) {
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, v.size(14, 6))
	defer imgui.PopStyleVar()
	for i, a := range q.answers {
		var chosen bool
		if i == 0 {
			chosen = v.mainButton(a.label, 0) || v.pressed(engine.KeyEnter) && !q.risky
		} else {
			imgui.SameLine()
			chosen = v.button(a.label) || v.pressed(engine.KeyEscape) && i == len(q.answers)-1
		}
		if !chosen {
			continue
		}
		v.soon(func() {
			if v.question = nil; a.take == nil {
				return
			}
			if err := a.take(); err != nil {
				v.question, q.failure = q, err.Error()
			}
		})
	}
}

// A chooser is a list to search: the command palette, and each picker.
type chooser struct {
	hint           string
	below          *rect
	all, found     []choice
	query, matched string
	index          int
	opened         bool
}

type choice struct {
	label, note, help string
	icon              icon
	take              func()
}

// choose opens a chooser below a control, or with nil at the top of the window.
func (v *View) choose(hint string, below *rect, choices []choice) {
	v.chooser = &chooser{hint: hint, below: below, all: choices, found: choices}
	v.Invalidate()
}

func (c *chooser) match() {
	if c.query == c.matched {
		return
	}
	byRank := map[int][]choice{}
	var ranks []int
	for _, candidate := range c.all {
		rank := workbench.Rank(candidate.label, c.query)
		if rank >= 0 && byRank[rank] == nil {
			ranks = append(ranks, rank)
		}
		byRank[rank] = append(byRank[rank], candidate)
	}
	slices.Sort(ranks)
	c.found, c.matched, c.index = nil, c.query, 0
	for _, rank := range ranks {
		c.found = append(c.found, byRank[rank]...)
	}
}

func (v *View) drawChooser() {
	const id, shownRows = "##chooser", 12
	c, screen, height := v.chooser, vec2(imgui.MainViewport().Size()), imgui.FrameHeight()+v.points(2)
	if c == nil {
		return
	}
	if !c.opened {
		imgui.OpenPopupStr(id)
	}
	size := fmath.V2(v.points(520), float32(min(len(c.all), shownRows))*height+v.points(48))
	corner := fmath.V2((screen.X-size.X)/2, v.points(70))
	if c.below != nil {
		size.X = max(c.below.size().X, v.points(320))
		corner = fmath.V2(c.below.Max.X-size.X, c.below.Max.Y+v.points(3)).Min(screen.Sub(size))
	}
	imgui.SetNextWindowPos(im(corner.Max(fmath.Vec2{})))
	imgui.SetNextWindowSize(im(size))
	if !imgui.BeginPopupV(id, imgui.WindowFlagsNoScrollbar) {
		v.chooser = nil
		return
	}
	defer imgui.EndPopup()
	if !c.opened {
		imgui.SetKeyboardFocusHere()
	}
	c.opened = true
	v.search(c.hint, &c.query, -1)
	c.match()
	if taken := v.drawChoices(c, height); taken >= 0 || v.pressed(engine.KeyEscape) || v.pressed(engine.KeyEnter) {
		if v.chooser = nil; taken >= 0 {
			v.soon(c.found[taken].take)
		}
		imgui.CloseCurrentPopup()
	}
}

// drawChoices returns the one that was taken, or -1.
func (v *View) drawChoices(c *chooser, height float32) (taken int) {
	taken = -1
	child("choices", imgui.Vec2{}, 0, func() {
		for key, step := range map[engine.Key]int{engine.KeyUp: -1, engine.KeyDown: 1} {
			if v.pressed(key) && len(c.found) > 0 {
				c.index = (c.index + step + len(c.found)) % len(c.found)
				scrollTo(c.index, height)
			}
		}
		if len(c.found) == 0 {
			paragraph("Nothing matches.", colorFaint)
		} else if v.pressed(engine.KeyEnter) {
			taken = c.index
		}
		rows(len(c.found), height, func(i int, area rect) {
			imgui.PushIDInt(int32(i))
			defer imgui.PopID()
			item := c.found[i]
			if v.row("choice", area, i == c.index) {
				taken = i
			}
			v.mark("choice " + item.label)
			v.tooltip(item.help)
			if area = area.from(v.points(6)); item.icon != "" {
				v.drawIcon(item.icon, area.from(-v.points(4)).square(), 14, colorFaint)
				area = area.from(height - v.points(4))
			}
			used := write(area, item.label, colorText) + v.points(12)
			write(area.from(max(used, area.size().X-textWidth(item.note)-v.points(8))), item.note, colorFaint)
		})
	})
	return taken
}
