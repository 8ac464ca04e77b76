package desktop

import (
	"bufio"
	"context"
	"fmt"
	"log/slog"
	"os"

	"rengine/internal/editor/console"
)

// terminal writes the log's messages to the standard error that the program started with.
type terminal struct{ file *os.File }

func (terminal) Enabled(context.Context, slog.Level) bool { return true }
func (t terminal) WithAttrs([]slog.Attr) slog.Handler     { return t }
func (t terminal) WithGroup(string) slog.Handler          { return t }

func (t terminal) Handle(_ context.Context, record slog.Record) error {
	line := map[slog.Level]string{slog.LevelWarn: "warning: ", slog.LevelError: "error: "}[record.Level] + record.Message
	record.Attrs(func(attribute slog.Attr) bool {
		line += fmt.Sprint(" ", attribute)
		return true
	})
	_, err := fmt.Fprintln(t.file, line)
	return err
}

// mirror shows what Go code prints to a standard stream, as scripts do, in the console too. The runtime's own output is not touched.
func mirror(stream **os.File, into *console.Console) (restore func()) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return func() {} // the terminal still has it
	}
	original, drained := *stream, make(chan struct{})
	*stream = writer
	go func() {
		defer close(drained)
		defer reader.Close()
		for lines := bufio.NewReader(reader); ; {
			line, _, err := lines.ReadLine()
			if err != nil {
				return
			}
			fmt.Fprintf(original, "%s\n", line)
			into.Add(slog.LevelInfo, string(line))
		}
	}()
	return func() {
		*stream = original
		_ = writer.Close()
		<-drained
	}
}
