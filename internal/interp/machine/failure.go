package machine

import (
	"fmt"
	"reflect"
	"strings"
)

// Frame is a place in a script.
type Frame struct {
	Function string
	File     string
	Line     int
}

// Failure is the value of the Go panic that ends a call into a script: the script panicked,
// or a guard stopped it. The script's functions may be called again afterwards.
type Failure struct {
	// Message is one such as "panic: runtime error: integer divide by zero".
	Message string
	// Stack holds the innermost calls, innermost first.
	Stack []Frame
	// Omitted counts the calls further out.
	Omitted int
	// Cause is the value of the panic, if that is an error.
	Cause error
}

func (f *Failure) Error() string {
	var text strings.Builder
	text.WriteString(f.Message)
	for rest := f.Stack; len(rest) > 0; {
		frame, count := rest[0], 0
		for ; len(rest) > 0 && rest[0] == frame; rest = rest[1:] {
			count++
		}
		fmt.Fprintf(&text, "\n\t%s:%d: in %s", frame.File, frame.Line, frame.Function)
		if count > 1 {
			fmt.Fprintf(&text, " (%d times)", count)
		}
	}
	if f.Omitted > 0 {
		fmt.Fprintf(&text, "\n\tand %d more calls", f.Omitted)
	}
	return text.String()
}

func (f *Failure) Unwrap() error { return f.Cause }

// Exit is the Cause of a Failure when the script has called os.Exit.
type Exit struct{ Code int }

func (e *Exit) Error() string { return fmt.Sprintf("the script called os.Exit(%d)", e.Code) }

// raised is a panic on its way through scripts. It is no error, since Yaegi would format one in every frame.
type raised struct {
	value     any
	fatal     bool // from a guard: no deferred call runs, and nothing recovers it
	recovered bool
	stack     []Frame
	omitted   int
}

// String is for compiled code that recovers a panic between two script functions.
func (p *raised) String() string { return p.failure().Error() }

const longestStack = 20

// raise notes where a panic began. Frames are left only when it is caught, so they are still there.
func (m *Machine) raise(value any) *raised {
	if p, ok := value.(*raised); ok {
		if p.recovered { // Compiled code has kept it, as sync.OnceFunc does, and panics with it anew.
			return m.raise(p.value)
		}
		return p
	}
	_, exits := value.(*Exit)
	p := &raised{value: value, fatal: exits}
	at := m.at
	for level := len(m.frames) - 1; level >= 0; level-- {
		for ; at != 0; at = m.sites[at].outer {
			switch frame := m.sites[at].Frame; {
			case frame.File == "":
			case len(p.stack) < longestStack:
				p.stack = append(p.stack, frame)
			default:
				p.omitted++
			}
		}
		at = m.frames[level].caller
	}
	return p
}

// abort stops the script for good, as a fatal error stops a Go program.
func (m *Machine) abort(message string) {
	p := m.raise(message)
	p.fatal = true
	panic(p)
}

// try runs a function, and returns its panic with the calls that it cut short ended.
func (m *Machine) try(run func()) (p *raised) {
	level := len(m.frames) - m.base
	defer func() {
		if value := recover(); value != nil {
			p = m.raise(value)
			for len(m.frames) > m.base+level {
				m.leave()
			}
		}
	}()
	run()
	return nil
}

func (p *raised) failure() *Failure {
	failure := &Failure{Stack: p.stack, Omitted: p.omitted}
	failure.Cause, _ = p.value.(error)
	if p.fatal {
		failure.Message = fmt.Sprint(p.value)
	} else {
		failure.Message = "panic: " + panicText(p.value)
	}
	return failure
}

// panicText names the type of a declared number or string, as the runtime does.
func panicText(value any) string {
	box, ok := unwrap(value)
	if !ok || !box.typ.Scalar() || has[func() string](box.typ, "Error") || has[func() string](box.typ, "String") {
		return fmt.Sprint(value)
	}
	if box.typ.Reflect.Kind() == reflect.String {
		return fmt.Sprintf("%s(%q)", box.typ.Name, box.value)
	}
	return fmt.Sprintf("%s(%v)", box.typ.Name, box.value)
}
