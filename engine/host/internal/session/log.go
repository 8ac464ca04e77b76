package session

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"regexp"
	"sync/atomic"
)

// Log writes plain lines to standard error.
var Log = slog.New(handler{})

// lastError is the message of the latest error in the log.
var lastError atomic.Value

var startsWithPlace = regexp.MustCompile(`^[^:\n]+:\d+:`)

// Exit ends a host, with err as its last words unless the log has just had them.
func Exit(name string, err error) {
	switch {
	case err == nil:
		os.Exit(0)
	case lastError.Load() == err.Error():
	case startsWithPlace.MatchString(err.Error()): // editors look for it at the start of a line
		fmt.Fprintln(os.Stderr, err)
	default:
		fmt.Fprintf(os.Stderr, "%s: %v\n", name, err)
	}
	os.Exit(1)
}

// handler writes each record as one plain line for a person to read.
type handler struct {
	group  string
	suffix string // the attributes of With
}

func (h handler) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelInfo }

func (h handler) Handle(_ context.Context, record slog.Record) error {
	line := record.Message + h.suffix
	switch {
	case record.Level >= slog.LevelError:
		lastError.Store(record.Message)
		line = "error: " + line
	case record.Level >= slog.LevelWarn:
		line = "warning: " + line
	}
	record.Attrs(func(attribute slog.Attr) bool {
		line += h.format(attribute)
		return true
	})
	_, err := os.Stderr.WriteString(line + "\n")
	return err
}

func (h handler) format(attribute slog.Attr) string {
	return fmt.Sprintf(" %s%s=%v", h.group, attribute.Key, attribute.Value.Resolve())
}

func (h handler) WithAttrs(attributes []slog.Attr) slog.Handler {
	for _, attribute := range attributes {
		h.suffix += h.format(attribute)
	}
	return h
}

func (h handler) WithGroup(name string) slog.Handler {
	h.group += name + "."
	return h
}
