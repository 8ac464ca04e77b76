package ui

import (
	"strconv"

	"rengine/engine"
	"rengine/engine/fmath"
)

// Button adds a button with a text, which may be empty. It is a column, so more can go into it, as into a card.
func (n Node) Button(text string) Node { return n.get().addButton(buttonKind, text, text).handle() }

func (n *node) addButton(k kind, identity, text string) *node {
	button, theme := n.addControl(k, identity), &n.ui.theme
	button.flow, button.align, button.aligned, button.gap = down, Center.shares(), true, theme.Gap/2
	button.color, button.skin, button.padding = theme.Control, theme.ButtonSkin, pair{theme.Padding, theme.Padding / 4}
	if text != "" {
		button.part = button.addLabel(text)
		button.part.oneLine = true
	}
	return button
}

func (n *node) addControl(k kind, identity string) *node {
	control := n.addRow(k, identity)
	control.watched, control.clickable, control.focusable, control.radius = true, true, true, n.ui.theme.Radius
	return control
}

// addLabelled adds a row with a label, unless that is empty, and a part of a size beside it.
func (n *node) addLabelled(k kind, label string, size pair) *node {
	row := n.addControl(k, label)
	if label != "" {
		row.addLabel(label).grows = true
		row.padding[across] = 0.75 * n.ui.theme.Padding
	}
	row.part = row.add(partKind, "")
	row.part.natural, row.part.grows = size, label == "" && k != toggleKind
	return row
}

func (n *node) partSize() pair { return pair{n.ui.theme.ControlWidth, 0.8 * n.ui.theme.ControlHeight} }

// Toggle adds a switch that changes *on.
func (n Node) Toggle(label string, on *bool) Node {
	row, was := n.get().addLabelled(toggleKind, label, pair{44, 24}), *on
	for a := range row.acts {
		if a.verb == nudged {
			*on = a.amount > 0
		} else if a.key == engine.MouseLeft {
			*on = !*on
		}
	}
	if row.changed = *on != was; *on {
		row.value = 1
	}
	return row.handle()
}

// Slider adds a slider that moves *value from low to high, in steps unless step is 0.
func (n Node) Slider(label string, value *float32, low, high, step float32) Node {
	const readoutWidth, keySteps = 52, 20
	size := n.get().partSize()
	size[across] -= readoutWidth + n.ui.theme.Gap
	row, was, stride := n.node.addLabelled(sliderKind, label, size), *value, step
	if !(step > 0) {
		stride = (high - low) / keySteps
	}
	for a := range row.acts {
		next := sane(*value, low, high, 0) + a.amount*stride
		if a.verb == dragged {
			next = fmath.Lerp(low, high, a.amount)
		} else if a.verb != nudged {
			continue
		}
		if step > 0 {
			next = float32(float64(low) + float64(fmath.Round((next-low)/step))*decimal(step))
		}
		*value = fmath.Clamp(next, low, high)
		row.changed = *value != was
	}
	row.value = share((*value - low) / (high - low))
	readout := row.addLabel(strconv.FormatFloat(float64(*value), 'f', decimalsOf(stride), 32))
	readout.fixed[across], readout.align, readout.aligned = readoutWidth, Right.shares(), true
	readout.oneLine, readout.ink, readout.value, row.readout = true, n.ui.theme.Muted, *value, readout
	return row.handle()
}

// decimal returns the short decimal that a step was written as, so that seven steps of 0.1 are 0.7.
func decimal(step float32) float64 {
	exact, _ := strconv.ParseFloat(strconv.FormatFloat(float64(step), 'g', -1, 32), 64)
	return exact
}

func decimalsOf(step float32) (decimals int) {
	for ; decimals < 3 && fmath.Abs(step-fmath.Round(step)) > step/100; decimals++ {
		step *= 10
	}
	return decimals
}

// Percent has a slider show 0.5 as 50%.
func (n Node) Percent() Node {
	if readout := n.get().readout; readout != nil {
		readout.text = strconv.Itoa(fmath.ToInt(fmath.Round(100*readout.value))) + "%"
	}
	return n
}

// Choice adds a control that steps *chosen round the indexes of some options.
func (n Node) Choice(label string, chosen *int, options ...string) Node {
	row := n.get().addLabelled(choiceKind, label, n.node.partSize())
	for a := range row.acts {
		if a.verb == nudged {
			row.step(chosen, fmath.ToInt(a.amount), len(options))
		}
	}
	if row.part.oneLine = true; *chosen >= 0 && *chosen < len(options) {
		row.part.text = options[*chosen]
	}
	return row.handle()
}

func (n *node) step(chosen *int, by, count int) {
	if count > 0 {
		was := *chosen
		*chosen = ((was+by)%count + count) % count
		n.changed = n.changed || *chosen != was
	}
}

// Tabs adds a row of buttons that set *chosen to their indexes. In a menu a gamepad's bumpers do too.
func (n Node) Tabs(chosen *int, names ...string) Node {
	row := n.get().addRow(boxKind, "tabs")
	row.color, row.radius, row.padding, row.gap = n.ui.theme.Groove, n.ui.theme.Radius+ringRoom, pair{ringRoom, ringRoom}, ringRoom
	for a := range row.root.acts {
		if a.verb == paged {
			row.step(chosen, fmath.ToInt(a.amount), len(names))
		}
	}
	for i, name := range names {
		tab := row.addButton(buttonKind, name, name)
		if tab.grows, tab.flat, tab.chosen = true, true, i; tab.had(clicked, engine.MouseLeft) {
			row.changed, *chosen = *chosen != i, i
		}
	}
	for tab := range row.children {
		if tab.selected = tab.chosen == *chosen; !tab.selected {
			tab.ink = n.ui.theme.Muted
		}
	}
	return row.handle()
}

// List adds a scrolling list of one-line items, and sets *chosen to the index of the one that the player picks.
// Only the items in sight cost anything. It keeps the slice until the next frame ends.
func (n Node) List(chosen *int, items []string) Node {
	const rowsShown = 6.5
	list, theme := n.get().addControl(listKind, ""), &n.ui.theme
	for a := range list.acts {
		if i := fmath.ToInt(a.amount); a.verb == chose && i < len(items) {
			list.changed, *chosen = list.changed || *chosen != i, i
		}
	}
	list.items, list.chosen, list.scrolls, list.oneLine = items, *chosen, true, true
	list.color, list.padding = theme.Groove, pair{ringRoom, ringRoom}
	list.natural = pair{theme.ControlWidth, rowsShown * listRow * theme.ControlHeight}
	return list.handle()
}

// KeyPicker adds a button that names *key, and after a click takes the next key that is pressed: one of a
// gamepad's, or else one of the keyboard's or the mouse's. Backspace sets KeyUnknown; Escape, or five seconds, cancel.
func (n Node) KeyPicker(key *engine.Key, gamepad bool) Node {
	button, u := n.get().addButton(pickerKind, "", "—"), n.ui
	for a := range button.acts {
		if a.verb == picked {
			button.changed, *key = *key != a.key, a.key
		}
	}
	button.forGamepad, button.padding[across] = gamepad, u.theme.Padding/4
	switch {
	case u.listening == button.id:
		button.part.text, button.ink, button.selected = "Press…", u.theme.Accent, true
	case *key == engine.KeyUnknown:
		button.ink = u.theme.Muted
	default:
		button.part.text = u.app.Keys().Label(*key)
	}
	return button.handle()
}

// Field adds a box of one line in which the player edits *text. While it has the focus, no typing reaches the game.
func (n Node) Field(label string, text *string) Node {
	const defaultLength = 256
	row := n.get().addLabelled(fieldKind, label, n.node.partSize())
	if label == "" {
		row.part.natural[down] = n.ui.theme.ControlHeight
	}
	next := n.ui.typedInto(row.id, *text)
	if row.changed, *text = next != *text, next; n.ui.editor.field == row.id {
		n.ui.editor.adopt(next)
	}
	row.maxLength, row.part.text, row.part.oneLine = defaultLength, *text, true
	return row.handle()
}

// Placeholder sets what an empty field shows.
func (n Node) Placeholder(text string) Node { n.get().placeholder = text; return n }

// MaxLength sets how many code points can be typed or pasted into a field: 256 unless it is called, and at most 4,096.
func (n Node) MaxLength(count int) Node { n.get().maxLength = min(max(count, 0), 4096); return n }
