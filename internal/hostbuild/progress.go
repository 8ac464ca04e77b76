package hostbuild

import (
	"fmt"
	"os"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

const (
	// quietTime is how long a build may take before it is worth a word.
	quietTime = 1500 * time.Millisecond
	// logInterval spaces the lines written to a log, which cannot be redrawn.
	logInterval = 15 * time.Second
)

// progress tells the user of a long build how far it has come.
type progress struct {
	title string
	// note is said once, if the build turns out to be long.
	note     string
	compiled atomic.Int64
	total    atomic.Int64 // 0 until it is known
}

// show reports on out until stop is called. remaining counts the packages left
// to compile; it costs a go command, so quick builds never call it.
func (p *progress) show(out *os.File, remaining func() int) (stop func()) {
	done, stopped := make(chan struct{}), make(chan struct{})
	start := time.Now()
	go func() {
		defer close(stopped)
		redraw, interval := term.IsTerminal(int(out.Fd())), logInterval
		if redraw || os.Getenv("RENGINE_PROGRESS") != "" { // the editor sets it, and draws the lines as a bar
			interval = 200 * time.Millisecond
		}
		wait := quietTime
		for shown := false; ; shown = true {
			select {
			case <-done:
				if shown && redraw {
					fmt.Fprint(out, "\r\x1b[K")
				}
				return
			case <-time.After(wait):
			}
			if !shown && p.note != "" {
				fmt.Fprintln(out, p.note)
			}
			if !shown {
				go func() { p.total.Store(int64(remaining()) + p.compiled.Load()) }()
			}
			if wait = interval; redraw {
				fmt.Fprint(out, "\r\x1b[K", p.line(time.Since(start)))
			} else {
				fmt.Fprintln(out, p.line(time.Since(start)))
			}
		}
	}()
	return func() {
		close(done)
		<-stopped
	}
}

func (p *progress) line(elapsed time.Duration) string {
	compiled, total := p.compiled.Load(), p.total.Load()
	if total < 2 {
		return fmt.Sprintf("building %s: %.0f s", p.title, elapsed.Seconds())
	}
	return fmt.Sprintf("building %s: %d of %d packages, %.0f s", p.title, min(compiled, total), total, elapsed.Seconds())
}
