package scenedoc

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"rengine/internal/jsonedit"
)

// Problem is something wrong at one place in a scene file.
type Problem struct {
	File string
	// Line and Column count from one. They are zero if the problem is with the whole file.
	Line, Column int
	Message      string
}

func (p *Problem) Error() string {
	if p.Line == 0 {
		return p.File + ": " + p.Message
	}
	return fmt.Sprintf("%s:%d:%d: %s", p.File, p.Line, p.Column, p.Message)
}

func problemAt(file, text string, offset int, format string, args ...any) *Problem {
	line, column := jsonedit.Position(text, offset)
	return &Problem{file, line, column, fmt.Sprintf(format, args...)}
}

// Locator places problems in a document as it was when the locator was made.
type Locator struct {
	doc    *Document
	starts []place // of each entity, then of the foot
}

type place struct{ line, column int }

func (p place) after(text string) place {
	if newline := strings.LastIndexByte(text, '\n'); newline >= 0 {
		return place{p.line + strings.Count(text, "\n"), 1 + utf8.RuneCountInString(text[newline+1:])}
	}
	return place{p.line, p.column + utf8.RuneCountInString(text)}
}

// Locator reads the whole document once, so that placing a problem reads only its entity.
func (d *Document) Locator() *Locator {
	l := &Locator{doc: d.Clone(), starts: make([]place, 0, len(d.entities)+1)}
	var at place
	at.line, at.column = jsonedit.Position(d.head, len(d.head))
	at = at.after(d.open)
	for i, entity := range d.entities {
		if i > 0 {
			at = at.after(entity.gap)
		}
		l.starts = append(l.starts, at)
		at = at.after(entity.Text)
	}
	l.starts = append(l.starts, at.after(d.close))
	return l
}

// InEntity places a message at an offset in the Text of the entity at a position.
func (l *Locator) InEntity(position, offset int, message string) *Problem {
	at := l.starts[position].after(l.doc.entities[position].Text[:offset])
	return &Problem{l.doc.File, at.line, at.column, message}
}

// InHeader places a message at an offset in the document's Header.
func (l *Locator) InHeader(offset int, message string) *Problem {
	inFoot := offset - len(l.doc.head) - len("[]")
	if inFoot < 0 {
		return problemAt(l.doc.File, l.doc.Header(), offset, "%s", message)
	}
	at := l.starts[len(l.starts)-1].after(l.doc.foot[:inFoot])
	return &Problem{l.doc.File, at.line, at.column, message}
}
