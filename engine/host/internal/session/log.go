package session

import (
	"context"
	"fmt"
	"io"
	"log/slog"
)

// handler writes each record as one plain line for a person to read.
type handler struct {
	out    io.Writer // safe for concurrent use
	group  string
	suffix string // the attributes of With
}

func newHandler(out io.Writer) slog.Handler { return handler{out: out} }

func (h handler) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelInfo }

func (h handler) Handle(_ context.Context, record slog.Record) error {
	line := record.Message + h.suffix
	switch {
	case record.Level >= slog.LevelError:
		line = "error: " + line
	case record.Level >= slog.LevelWarn:
		line = "warning: " + line
	}
	record.Attrs(func(attribute slog.Attr) bool {
		line += h.format(attribute)
		return true
	})
	_, err := io.WriteString(h.out, line+"\n")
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
