package document

import (
	"slices"

	"rengine/internal/scenedoc"
)

// historyBytes bounds the memory of a history. Past it, the oldest steps are dropped.
const historyBytes = 512 << 20

// History is steps of undo. Changes join the open step until it is sealed. The zero value works.
type History struct {
	done, undone []*step
	open         bool
	label        string
	changed      func()
}

type step struct {
	label   string
	changes []change
}

// change is a file's two versions, or else two functions.
type change struct {
	file          *File
	before, after Content
	undo, redo    func()
}

// Begin seals the open step, and names the next.
func (h *History) Begin(label string) { h.open, h.label = false, label }

// Label names the next step, unless it has a name.
func (h *History) Label(label string) {
	if h.label == "" {
		h.label = label
	}
}

// Seal ends the open step.
func (h *History) Seal() { h.Begin("") }

// Record adds a change that the caller has made to the open step.
func (h *History) Record(undo, redo func()) { h.add(change{undo: undo, redo: redo}) }

func (h *History) add(c change) {
	h.undone = nil
	if !h.open {
		h.trim()
		h.Label("Edit")
		h.done, h.open = append(h.done, &step{label: h.label}), true
	}
	last := h.done[len(h.done)-1]
	if at := slices.IndexFunc(last.changes, func(earlier change) bool { return earlier.file == c.file }); c.file != nil && at >= 0 {
		last.changes[at].after = c.after
	} else {
		last.changes = append(last.changes, c)
	}
}

// Cancel takes back the open step for good, as when a drag is called off.
func (h *History) Cancel() {
	if h.open && h.Undo() {
		h.undone = nil
	}
}

// UndoLabel names the step that Undo would take back, or is empty.
func (h *History) UndoLabel() string { return lastLabel(h.done) }

// RedoLabel names the step that Redo would make again, or is empty.
func (h *History) RedoLabel() string { return lastLabel(h.undone) }

func lastLabel(steps []*step) string {
	if len(steps) == 0 {
		return ""
	}
	return steps[len(steps)-1].label
}

// Undo takes back the last step, and reports whether there was one.
func (h *History) Undo() bool {
	s := h.move(&h.done, &h.undone)
	if s != nil {
		for i := range slices.Backward(s.changes) {
			c := &s.changes[i]
			c.after = c.apply(c.before, c.undo)
		}
	}
	return s != nil
}

// Redo makes the last step that was undone again, and reports whether there was one.
func (h *History) Redo() bool {
	s := h.move(&h.undone, &h.done)
	if s != nil {
		for i := range s.changes {
			c := &s.changes[i]
			c.before = c.apply(c.after, c.redo)
		}
	}
	return s != nil
}

func (h *History) move(from, to *[]*step) *step {
	if h.Seal(); len(*from) == 0 {
		return nil
	}
	s := (*from)[len(*from)-1]
	*from, *to = (*from)[:len(*from)-1], append(*to, s)
	if h.changed != nil {
		h.changed()
	}
	return s
}

// apply returns the content that it replaces, which holds what was typed since outside the history.
func (c *change) apply(content Content, call func()) (replaced Content) {
	if c.file != nil {
		replaced, c.file.content = c.file.content, content
	} else if call != nil {
		call()
	}
	return replaced
}

func (h *History) holds(f *File) bool {
	return slices.ContainsFunc(slices.Concat(h.done, h.undone), func(s *step) bool {
		return slices.ContainsFunc(s.changes, func(c change) bool { return c.file == f })
	})
}

func (h *History) forget(f *File) {
	h.Seal()
	emptied := func(s *step) bool {
		s.changes = slices.DeleteFunc(s.changes, func(c change) bool { return c.file == f })
		return len(s.changes) == 0
	}
	h.done, h.undone = slices.DeleteFunc(h.done, emptied), slices.DeleteFunc(h.undone, emptied)
}

func (h *History) trim() {
	total := 0
	for i, s := range slices.Backward(h.done) {
		for _, c := range s.changes {
			total += 256 + sizeOf(c.before)
		}
		if total > historyBytes {
			h.done = slices.Delete(h.done, 0, i)
			return
		}
	}
}

// sizeOf counts what a version does not share with the next.
func sizeOf(content Content) int {
	switch content := content.(type) {
	case Text:
		return len(content)
	case *scenedoc.Document:
		return 8 * content.Len()
	}
	return 0
}
