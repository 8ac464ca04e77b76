package code

import "strings"

func (b *Buffer) replace(start, end int, text string, typed bool) {
	if b.text[start:end] == text {
		return
	}
	if last := len(b.done) - 1; typed && b.typing && start == end && b.done[last].at+len(b.done[last].added) == start {
		b.done[last].added += text
	} else {
		b.done = append(b.done, splice{start, strings.Clone(b.text[start:end]), strings.Clone(text), b.Cursor, b.Anchor})
	}
	b.undone = nil
	b.setText(b.text[:start] + text + b.text[end:])
	b.MoveTo(start+len(text), false)
	b.typing = typed
}

func (b *Buffer) newline() string {
	if _, end := b.Line(0); strings.HasPrefix(b.text[end:], "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// Type replaces the selection by a character. The characters of a word are one step of undo.
func (b *Buffer) Type(r rune) {
	start, end := b.Selection()
	line := b.LineOf(start)
	if first, _ := b.Line(line); r == '}' && start > first && start == first+len(b.indentation(line)) && b.text[start-1] == '\t' {
		start--
	}
	b.typing = b.typing && r != ' '
	b.replace(start, end, string(r), true)
}

// Paste replaces the selection by a text, which takes on the buffer's line endings.
func (b *Buffer) Paste(text string) {
	start, end := b.Selection()
	b.replace(start, end, strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", b.newline()), false)
}

// Enter starts a line with the indentation of this one, and more after an opening bracket.
func (b *Buffer) Enter() {
	start, _ := b.Selection()
	first, _ := b.Line(b.LineOf(start))
	indent := b.indentation(b.LineOf(start))
	if indent = indent[:min(len(indent), start-first)]; start > 0 && strings.IndexByte("{([", b.text[start-1]) >= 0 {
		indent += "\t"
	}
	b.Paste("\n" + indent)
}

// Erase removes the selection, or else the character or word on one side of the cursor.
func (b *Buffer) Erase(forward, word bool) {
	start, end := b.Selection()
	if start == end {
		other := b.beyond(start, forward, word)
		start, end = min(start, other), max(start, other)
	}
	b.replace(start, end, "", false)
}

// Indent shifts the selected lines in or out. With no selection, inward is a tab.
func (b *Buffer) Indent(inward bool) {
	if inward && b.Cursor == b.Anchor {
		b.Type('\t')
		return
	}
	b.eachLine(func(line string) string {
		if inward {
			return "\t" + line
		} else if rest, found := strings.CutPrefix(line, "\t"); found {
			return rest
		}
		return line[min(TabWidth, len(line)-len(strings.TrimLeft(line, " "))):]
	})
}

// ToggleComment comments the selected lines out, or in if the first is a comment.
func (b *Buffer) ToggleComment() {
	decided, adding := false, false
	b.eachLine(func(line string) string {
		code := strings.TrimLeft(line, " \t")
		rest, commented := strings.CutPrefix(code, "//")
		if !decided {
			decided, adding = true, !commented
		}
		if adding {
			rest = "// " + code
		} else if commented {
			rest = strings.TrimPrefix(rest, " ")
		}
		return line[:len(line)-len(code)] + rest
	})
}

// eachLine rewrites the lines of the selection that are not blank, and selects them.
func (b *Buffer) eachLine(rewrite func(line string) string) {
	from, to := b.Selection()
	start, _ := b.Line(b.LineOf(from))
	_, end := b.Line(b.LineOf(max(to-1, from)))
	var out strings.Builder
	for line := range strings.Lines(b.text[start:end]) {
		if strings.TrimSpace(line) != "" {
			line = rewrite(line)
		}
		out.WriteString(line)
	}
	if b.replace(start, end, out.String(), false); from != to {
		b.Select(start, start+out.Len())
	}
}

// Become replaces the text by another version of it, in one step of undo. The cursor keeps its line.
func (b *Buffer) Become(text string) {
	line, column := b.LineOf(b.Cursor), b.Column(b.Cursor)
	same := 0
	for same < min(len(text), len(b.text)) && text[same] == b.text[same] {
		same++
	}
	if text != b.text {
		b.replace(same, len(b.text), text[same:], false)
		b.MoveTo(b.At(line, float32(column)), false)
	}
}

// UndoLabel names what Undo would take back, or is empty.
func (b *Buffer) UndoLabel() string { return label(b.done) }

// RedoLabel names what Redo would make again, or is empty.
func (b *Buffer) RedoLabel() string { return label(b.undone) }

func label(splices []splice) string {
	if len(splices) == 0 {
		return ""
	}
	return "Typing"
}

// Undo takes back the last edit, and reports whether there was one.
func (b *Buffer) Undo() bool { return b.reverse(&b.done, &b.undone) }

// Redo makes the last edit that was undone again.
func (b *Buffer) Redo() bool { return b.reverse(&b.undone, &b.done) }

func (b *Buffer) reverse(from, to *[]splice) bool {
	if len(*from) == 0 {
		return false
	}
	s := (*from)[len(*from)-1]
	*from, *to = (*from)[:len(*from)-1], append(*to, splice{s.at, s.added, s.removed, b.Cursor, b.Anchor})
	b.setText(b.text[:s.at] + s.removed + b.text[s.at+len(s.added):])
	b.Select(s.anchor, s.cursor)
	return true
}
