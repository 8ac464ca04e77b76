package menu

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"rengine/engine"
	"rengine/plugins/ui"
)

// A line is one direction of an action.
type line struct {
	action, label string
	negative      bool
	bindings      []engine.Binding // all of the action's
}

// A slot is one of a line's pickers: the nth key of the gamepad, or of the keyboard and mouse.
type slot struct {
	gamepad bool
	nth     int
	width   float32
}

var slots = []slot{{false, 0, 118}, {false, 1, 118}, {true, 0, 150}}

const slotGap = 6

// labelOf makes "Move x" of "move_x".
func labelOf(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + strings.ReplaceAll(name[size:], "_", " ")
}

func (v view) lines() (lines []line) {
	declared, actions := v.app.Actions(), slices.Clone(v.Actions)
	for _, name := range declared {
		if !slices.ContainsFunc(actions, func(a Action) bool { return a.Name == name }) {
			actions = append(actions, Action{Name: name, Hidden: name == OpenAction || name == FullscreenAction})
		}
	}
	for _, a := range actions {
		if a.Hidden || !slices.Contains(declared, a.Name) {
			continue
		}
		label, bindings := labelOf(a.Name), v.app.Bindings(a.Name)
		if v.app.IsAxis(a.Name) {
			lines = append(lines, line{a.Name, v.word(cmp.Or(a.NegativeLabel, label+" −")), true, bindings})
			label += " +"
		}
		lines = append(lines, line{a.Name, v.word(cmp.Or(a.Label, label)), false, bindings})
	}
	return lines
}

// find returns the index of a slot's binding, or -1.
func (l line) find(s slot) int {
	seen := 0
	for i, b := range l.bindings {
		if b.Negative == l.negative && b.Key.OnGamepad() == s.gamepad {
			if seen++; seen > s.nth {
				return i
			}
		}
	}
	return -1
}

// with returns the action's bindings with another key in a slot, which is then nowhere else among them.
func (l line) with(s slot, key engine.Key) []engine.Binding {
	next, at := slices.Clone(l.bindings), l.find(s)
	for i := range next {
		if next[i].Key == key {
			next[i].Key = engine.KeyUnknown // which Rebind drops
		}
	}
	if at < 0 {
		return append(next, engine.Binding{Key: key, Negative: l.negative})
	}
	next[at].Key = key
	return next
}

func (v view) showControls(column ui.Node) {
	header := column.Row().Gap(slotGap).Padding(0, 2)
	header.Space()
	header.Note(v.word("Keyboard and mouse")).Width(slots[0].width + slotGap + slots[1].width).Align(ui.Center)
	header.Note(v.word("Gamepad")).Width(slots[2].width).Align(ui.Center)
	lines := v.lines()
	for _, l := range lines {
		row := column.Row().Key(l.label).Gap(slotGap)
		row.Label(l.label).Grow().Padding(12, 0)
		for _, s := range slots {
			v.showSlot(row, l, s, lines)
		}
	}
	column.Note(v.word("Choose a box, then press a key. Backspace clears it.")).Padding(12, 6)
	keys := v.app.Keys()
	if deadZone := keys.DeadZone(); column.Slider(v.word("Stick dead zone"), &deadZone, 0.05, 0.6, 0.05).Percent().Changed() {
		v.change(func() { keys.SetDeadZone(deadZone) })
	}
}

func (v view) showSlot(row ui.Node, l line, s slot, all []line) {
	key := engine.KeyUnknown
	if at := l.find(s); at >= 0 {
		key = l.bindings[at].Key
	}
	picker := row.KeyPicker(&key, s.gamepad).Size(s.width, 34).TextSize(16)
	if picker.Changed() {
		v.change(func() { v.app.Rebind(l.action, l.with(s, key)...) })
	}
	for _, other := range all {
		if other.action != l.action && slices.Contains(other.bindings, engine.Binding{Key: key, Negative: other.negative}) {
			picker.TextColor(warning).Tooltip(v.word("Also used for") + " " + other.label)
			break
		}
	}
}
