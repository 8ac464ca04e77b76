// Package code is a text being edited: its cursor, its own undo, search and highlighting.
// It keeps every byte that an edit does not touch, a byte order mark and mixed line endings included.
package code

import (
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxBytes is the size of the largest text that is worth opening here.
const MaxBytes = 4 << 20

const byteOrderMark = "\ufeff"

// Buffer is a text and a selection. Places in it are byte offsets.
type Buffer struct {
	// Cursor is the end of the selection that moves, and Anchor the other.
	Cursor, Anchor int

	text         string
	starts       []int // of each line
	kinds        []Kind
	done, undone []splice
	typing       bool // the last splice may grow
	goal         int  // the column to keep while moving up and down, or -1
}

type splice struct {
	at             int
	removed, added string
	cursor, anchor int // before it
}

// New returns a buffer with the cursor at its start.
func New(text string) *Buffer {
	b := &Buffer{}
	b.setText(text)
	b.MoveTo(0, false)
	return b
}

func (b *Buffer) setText(text string) {
	b.text, b.kinds = text, nil
	b.starts = append(b.starts[:0], len(text)-len(strings.TrimPrefix(text, byteOrderMark)))
	for i := range len(text) {
		if text[i] == '\n' {
			b.starts = append(b.starts, i+1)
		}
	}
}

// Text returns the whole text.
func (b *Buffer) Text() string { return b.text }

// Lines is the number of lines.
func (b *Buffer) Lines() int { return len(b.starts) }

// Line returns where a line starts, and where its text ends. Lines count from zero.
func (b *Buffer) Line(number int) (start, end int) {
	number = min(max(number, 0), len(b.starts)-1)
	if start, end = b.starts[number], len(b.text); number+1 < len(b.starts) {
		end = start + len(strings.TrimSuffix(b.text[start:b.starts[number+1]-1], "\r"))
	}
	return start, end
}

// LineOf returns the line that holds an offset.
func (b *Buffer) LineOf(offset int) int { return max(sort.SearchInts(b.starts, offset+1)-1, 0) }

// TabWidth is how many columns lie between tab stops.
const TabWidth = 4

// Advance returns the column after a character.
func Advance(column int, r rune) int {
	if r == '\t' {
		return column + TabWidth - column%TabWidth
	}
	return column + 1
}

// Column returns the column at which an offset is shown.
func (b *Buffer) Column(offset int) (column int) {
	start, _ := b.Line(b.LineOf(offset))
	for _, r := range b.text[min(start, offset):offset] {
		column = Advance(column, r)
	}
	return column
}

// At returns the offset that is nearest to a column of a line.
func (b *Buffer) At(line int, column float32) int {
	start, end := b.Line(line)
	reached := 0
	for i, r := range b.text[start:end] {
		next := Advance(reached, r)
		if column < float32(reached+next)/2 {
			return start + i
		}
		reached = next
	}
	return end
}

// Selection returns the selected offsets in order.
func (b *Buffer) Selection() (start, end int) {
	return min(b.Cursor, b.Anchor), max(b.Cursor, b.Anchor)
}

// Selected returns the selected text.
func (b *Buffer) Selected() string {
	start, end := b.Selection()
	return b.text[start:end]
}

// MoveTo puts the cursor at or just before an offset, and with extend keeps the anchor.
func (b *Buffer) MoveTo(offset int, extend bool) {
	start, end := b.Line(b.LineOf(offset))
	for offset = min(max(offset, start), end); offset > start && offset < end && !utf8.RuneStart(b.text[offset]); {
		offset--
	}
	if b.Cursor, b.typing, b.goal = offset, false, -1; !extend {
		b.Anchor = offset
	}
}

// Select selects from one offset to another.
func (b *Buffer) Select(start, end int) {
	b.MoveTo(start, false)
	b.MoveTo(end, true)
}

// step returns the offset one character or one line ending away.
func (b *Buffer) step(offset int, forward bool) int {
	line := b.LineOf(offset)
	start, end := b.Line(line)
	switch {
	case forward && offset < end:
		_, size := utf8.DecodeRuneInString(b.text[offset:])
		return offset + size
	case forward && line+1 < b.Lines():
		return b.starts[line+1]
	case !forward && offset > start:
		_, size := utf8.DecodeLastRuneInString(b.text[:offset])
		return offset - size
	case !forward && line > 0:
		_, end = b.Line(line - 1)
		return end
	}
	return offset
}

func inWord(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// beyond returns the offset past the next character, or past the next word and the gap before it.
func (b *Buffer) beyond(offset int, forward, word bool) int {
	entered := false
	for next := b.step(offset, forward); next != offset; next = b.step(offset, forward) {
		r, _ := utf8.DecodeRuneInString(b.text[min(offset, next):])
		if entered && !inWord(r) {
			break
		}
		if offset, entered = next, inWord(r); !word || !entered && r != ' ' && r != '\t' {
			break
		}
	}
	return offset
}

// MoveAcross moves by a character or a word.
func (b *Buffer) MoveAcross(forward, word, extend bool) {
	switch start, end := b.Selection(); {
	case extend || word || start == end:
		b.MoveTo(b.beyond(b.Cursor, forward, word), extend)
	case forward:
		b.MoveTo(end, false)
	default:
		b.MoveTo(start, false)
	}
}

// MoveDown moves by lines, and keeps the column.
func (b *Buffer) MoveDown(lines int, extend bool) {
	goal := b.goal
	if goal < 0 {
		goal = b.Column(b.Cursor)
	}
	b.MoveTo(b.At(b.LineOf(b.Cursor)+lines, float32(goal)), extend)
	b.goal = goal
}

// Home moves to the first character of the line, or from there to its very start.
func (b *Buffer) Home(extend bool) {
	start, _ := b.Line(b.LineOf(b.Cursor))
	if first := start + len(b.indentation(b.LineOf(b.Cursor))); b.Cursor != first {
		start = first
	}
	b.MoveTo(start, extend)
}

// End moves to the end of the line.
func (b *Buffer) End(extend bool) {
	_, end := b.Line(b.LineOf(b.Cursor))
	b.MoveTo(end, extend)
}

// SelectWord selects the word at the cursor.
func (b *Buffer) SelectWord() {
	b.Select(len(strings.TrimRightFunc(b.text[:b.Cursor], inWord)), len(b.text)-len(strings.TrimLeftFunc(b.text[b.Cursor:], inWord)))
}

func (b *Buffer) indentation(line int) string {
	start, end := b.Line(line)
	return b.text[start : end-len(strings.TrimLeft(b.text[start:end], " \t"))]
}

// Find selects the next or the previous match of a text, in any letter case, going round at the ends.
func (b *Buffer) Find(text string, forward bool) bool {
	matches := b.Matches(text)
	if len(matches) == 0 {
		return false
	}
	start, end := b.Selection()
	at, _ := slices.BinarySearch(matches, end)
	if !forward {
		at, _ = slices.BinarySearch(matches, start)
		at += len(matches) - 1
	}
	at = matches[at%len(matches)]
	b.Select(at, at+len(text))
	return true
}

// Matches returns where a text is found, in any letter case.
func (b *Buffer) Matches(text string) (starts []int) {
	for i := 0; text != "" && i+len(text) <= len(b.text); i++ {
		if utf8.RuneStart(b.text[i]) && strings.EqualFold(b.text[i:i+len(text)], text) {
			starts, i = append(starts, i), i+len(text)-1
		}
	}
	return starts
}
