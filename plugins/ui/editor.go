package ui

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"rengine/engine"
	"rengine/engine/fmath"
	"rengine/plugins/render"
)

// An editor holds the text of the field that has the focus. Offsets count bytes.
type editor struct {
	field         id
	text          string
	caret, anchor int     // the selection lies between them
	scroll        float32 // in pixels
	idle          float32 // seconds since the caret moved
}

func (e *editor) open(field *node) {
	text := field.ui.typedInto(field.id, field.part.text)
	*e = editor{field: field.id, text: text, caret: len(text), anchor: len(text)}
}

// typedInto returns the text that the player last left in a field since it was drawn, or else the one given.
func (u *UI) typedInto(field id, text string) string {
	for _, a := range u.acts {
		if a.target == field && a.verb == typed {
			text = a.text
		}
	}
	return text
}

// adopt follows a text that the game has changed.
func (e *editor) adopt(text string) {
	if text != e.text {
		e.text = text
		e.moveTo(len(text), false)
	}
}

func (e *editor) moveTo(offset int, selecting bool) {
	if e.caret, e.idle = offset, 0; !selecting {
		e.anchor = offset
	}
}

func (e *editor) selection() (from, to int) { return min(e.caret, e.anchor), max(e.caret, e.anchor) }

// follow returns how far the text must scroll for the caret to be in sight.
func (e *editor) follow(block render.TextBlock, room float32) float32 {
	caret := block.Caret(e.caret).X
	e.scroll = max(min(max(e.scroll, caret-room), caret, block.Size().X-room), 0)
	return fmath.Round(e.scroll)
}

// word returns the offset beyond the next word, forward or back.
func (e *editor) word(forward bool) int {
	inWord := func(r rune) bool { return !unicode.IsSpace(r) }
	if forward {
		return len(e.text) - len(strings.TrimLeftFunc(strings.TrimLeftFunc(e.text[e.caret:], unicode.IsSpace), inWord))
	}
	return len(strings.TrimRightFunc(strings.TrimRightFunc(e.text[:e.caret], unicode.IsSpace), inWord))
}

func (u *UI) editedBlock(field *node) render.TextBlock {
	return u.canvas.Layout(u.editor.text, u.textStyle(field.part, 0))
}

func (u *UI) offsetAtCursor(field *node) int {
	return u.editedBlock(field).Offset(fmath.V2(u.cursor.X-field.textArea().Min.X+u.editor.scroll, 0))
}

// typeText puts text in place of the selection: as much as fits, as one line of valid UTF-8.
func (u *UI) typeText(text string) {
	e := &u.editor
	field := u.shown.find(e.field)
	if field == nil {
		return
	}
	from, to := e.selection()
	room := field.maxLength - utf8.RuneCountInString(e.text[:from]) - utf8.RuneCountInString(e.text[to:])
	var clean []rune
	for _, r := range strings.TrimRight(text, "\r\n") {
		if len(clean) >= room {
			break
		}
		if r == '\n' || r == '\t' {
			r = ' '
		}
		if !unicode.IsControl(r) && r != '\ufeff' {
			clean = append(clean, r)
		}
	}
	e.text = e.text[:from] + string(clean) + e.text[to:]
	e.moveTo(from+len(string(clean)), false)
	u.acts = append(u.acts, act{target: e.field, verb: typed, text: e.text})
}

// edit handles a key in a field, and reports whether it is one that edits.
func (u *UI) edit(field *node, key engine.Key) bool {
	e, selecting := &u.editor, u.holds(engine.KeyLeftShift)
	// AltGr, which types letters, is Control with Alt on Windows.
	command := (u.holds(engine.KeyLeftControl) || u.holds(engine.KeyLeftSuper)) && !u.holds(engine.KeyLeftAlt)
	step := func(forward bool) int {
		if command {
			return e.word(forward)
		} else if forward {
			return u.editedBlock(field).Step(e.caret, 1)
		}
		return u.editedBlock(field).Step(e.caret, -1)
	}
	switch key {
	case engine.KeyLeft, engine.KeyRight:
		forward := (key == engine.KeyRight) != u.editedBlock(field).RightToLeft()
		if from, to := e.selection(); selecting || from == to {
			e.moveTo(step(forward), selecting)
		} else if e.moveTo(from, false); forward {
			e.moveTo(to, false)
		}
	case engine.KeyHome:
		e.moveTo(0, selecting)
	case engine.KeyEnd:
		e.moveTo(len(e.text), selecting)
	case engine.KeyBackspace, engine.KeyDelete:
		if e.caret == e.anchor {
			e.moveTo(step(key == engine.KeyDelete), true)
		}
		u.typeText("")
	default:
		return command && u.shortcut(key)
	}
	return true
}

// shortcut goes by the letter on the key, or by its place where the layout has no Latin letters.
func (u *UI) shortcut(key engine.Key) bool {
	e, letter := &u.editor, u.app.Keys().Label(key)
	if len(letter) != 1 {
		letter = key.String()
	}
	switch from, to := e.selection(); letter {
	case "A":
		e.anchor, e.caret = 0, len(e.text)
	case "C", "X":
		if from == to {
			break
		}
		if u.clipboard.Write(e.text[from:to]); letter == "X" {
			u.typeText("")
		}
	case "V":
		u.typeText(u.clipboard.Read())
	default:
		return false
	}
	return true
}
