// Package console keeps the messages that the editor shows, and finds the places that they name.
package console

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Limits of a console. Past them the oldest lines are dropped, and a line is cut short.
const (
	MaxLines     = 5000
	MaxLineBytes = 2000
)

// Place is a spot in a file. Line and Column count from one; Column may be zero.
type Place struct {
	File         string
	Line, Column int
}

// Line is one line of a message.
type Line struct {
	Level slog.Level
	Time  time.Time
	Text  string
	// Continues is true for all lines of a message but its first.
	Continues bool
	// Count is how often it came in a row.
	Count int
	// Place is the first that the text names. Its File is empty if there is none.
	Place Place
}

// Console is safe for concurrent use.
type Console struct {
	root     string
	mutex    sync.Mutex
	lines    []Line
	last     string // the latest message
	revision uint64
}

// New returns a console that names files in the folder root by their paths in it.
func New(root string) *Console { return &Console{root: root + string(filepath.Separator)} }

// Shorten names the project's files in a text by their paths in it.
func (c *Console) Shorten(text string) string { return strings.ReplaceAll(text, c.root, "") }

// Add appends a message.
func (c *Console) Add(level slog.Level, message string) {
	message = strings.TrimRight(c.Shorten(message), "\r\n")
	texts := slices.DeleteFunc(strings.Split(message, "\n"), func(text string) bool { return strings.TrimSpace(text) == "" })
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.revision++
	if first := len(c.lines) - len(texts); message == c.last && first >= 0 && len(texts) > 0 {
		c.lines[first].Count, c.lines[first].Time = c.lines[first].Count+1, time.Now()
		return
	}
	c.last = message
	for i, text := range texts {
		text = strings.ToValidUTF8(strings.ReplaceAll(text[:min(len(text), MaxLineBytes)], "\t", "    "), "?")
		place, _ := FindPlace(text)
		c.lines = append(c.lines, Line{level, time.Now(), text, i > 0, 1, place})
	}
	c.lines = c.lines[max(0, len(c.lines)-MaxLines):]
}

// Revision grows with each change.
func (c *Console) Revision() uint64 {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.revision
}

// Lines returns a copy of the lines, oldest first.
func (c *Console) Lines() []Line {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return slices.Clone(c.lines)
}

// Clear drops all lines.
func (c *Console) Clear() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.lines, c.last, c.revision = nil, "", c.revision+1
}

// A path with spaces is known only from its top folder on.
var placePattern = regexp.MustCompile(`((?:(?:^|\s)(?:scripts|scenes|assets)[/\\][^:]*?|(?:[A-Za-z]:)?[^\s:"(]+?)\.(?i:go|rscene|glsl|json|mod)):(\d{1,9})(?::(\d{1,9}))?:?\s*`)

// FindPlace returns the first place that a line names, and the text after it.
func FindPlace(text string) (place Place, rest string) {
	at := placePattern.FindStringSubmatchIndex(text)
	if at == nil {
		return Place{}, text
	}
	place.File = filepath.ToSlash(strings.TrimSpace(text[at[2]:at[3]]))
	place.Line, _ = strconv.Atoi(text[at[4]:at[5]])
	if at[6] >= 0 {
		place.Column, _ = strconv.Atoi(text[at[6]:at[7]])
	}
	return place, text[at[1]:]
}

// Logger returns a logger whose records go to the console, and on to another.
func (c *Console) Logger(also *slog.Logger) *slog.Logger {
	return slog.New(handler{console: c, also: also.Handler()})
}

type handler struct {
	console *Console
	also    slog.Handler
	suffix  string
}

func (handler) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelInfo }

func (h handler) Handle(ctx context.Context, record slog.Record) error {
	text := record.Message + h.suffix
	record.Attrs(func(attribute slog.Attr) bool {
		text += fmt.Sprint(" ", attribute)
		return true
	})
	h.console.Add(record.Level, text)
	return h.also.Handle(ctx, record)
}

func (h handler) WithAttrs(attributes []slog.Attr) slog.Handler {
	for _, attribute := range attributes {
		h.suffix += fmt.Sprint(" ", attribute)
	}
	h.also = h.also.WithAttrs(attributes)
	return h
}

func (h handler) WithGroup(name string) slog.Handler {
	h.also = h.also.WithGroup(name)
	return h
}
