package machine

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// printArgs prepares the operands of Print, which puts no space beside one of a string type.
func printArgs(args []any) []any {
	args = slices.Clone(args)
	for i, arg := range args {
		if box, ok := unwrap(arg); ok && box.typ.Reflect.Kind() == reflect.String {
			args[i] = fmt.Sprint(arg)
		}
	}
	return args
}

// formatScan follows which operand each part of a format takes.
type formatScan struct {
	rest      string
	out       strings.Builder
	args      []any
	next      int
	reordered bool
}

// printfArgs rewrites a format for the places where fmt looks at a box without asking it:
// %T, %p, a width or precision given by *, and the complaint about extra operands.
func printfArgs(format string, args []any) (string, []any) {
	if !slices.ContainsFunc(args, func(arg any) bool { _, boxed := unwrap(arg); return boxed }) {
		return format, args
	}
	s := &formatScan{rest: format, args: slices.Clone(args)}
	for strings.Contains(s.rest, "%") {
		s.pass(strings.IndexByte(s.rest, '%') + 1)
		s.directive()
	}
	s.pass(len(s.rest))
	if s.reordered || s.next >= len(args) {
		return s.out.String(), s.args
	}
	var extra []string
	for _, arg := range args[s.next:] {
		if arg == nil {
			extra = append(extra, "<nil>")
		} else {
			extra = append(extra, typeName(arg)+"="+fmt.Sprint(arg))
		}
	}
	return s.out.String() + "%s", append(s.args[:s.next], "%!(EXTRA "+strings.Join(extra, ", ")+")")
}

func (s *formatScan) pass(count int) {
	s.out.WriteString(s.rest[:count])
	s.rest = s.rest[count:]
}

func (s *formatScan) passAll(set string) { s.pass(len(s.rest) - len(strings.TrimLeft(s.rest, set))) }

func (s *formatScan) directive() {
	s.passAll("#0+- ")
	s.size()
	if strings.HasPrefix(s.rest, ".") {
		s.pass(1)
		s.size()
	}
	s.index()
	verb, width := utf8.DecodeRuneInString(s.rest)
	if width == 0 || verb == '%' {
		s.pass(width)
		return
	}
	if s.next < len(s.args) {
		if _, boxed := unwrap(s.args[s.next]); boxed && (verb == 'T' || verb == 'p') {
			s.out.WriteRune(map[rune]rune{'T': typeVerb, 'p': pointerVerb}[verb])
			s.rest, width = s.rest[width:], 0
		}
		s.next++
	}
	s.pass(width)
}

// size passes a width or a precision.
func (s *formatScan) size() {
	s.index()
	if !strings.HasPrefix(s.rest, "*") {
		s.passAll("0123456789")
		return
	}
	s.pass(1)
	if s.next < len(s.args) {
		if number := reflect.ValueOf(contents(s.args[s.next])); number.CanInt() || number.CanUint() {
			s.args[s.next] = number.Interface()
		}
		s.next++
	}
}

// index passes an operand number such as [2].
func (s *formatScan) index() {
	end := strings.IndexByte(s.rest, ']')
	if !strings.HasPrefix(s.rest, "[") || end < 0 {
		return
	}
	s.reordered = true
	if number, err := strconv.Atoi(s.rest[1:end]); err == nil && number >= 1 && number <= len(s.args) {
		s.next = number - 1
	}
	s.pass(end + 1)
}

// Print is the built-in print, or println if line is set.
func (b *Builder) Print(args []*Var, line bool) {
	b.step(func() {
		var texts []string
		for _, arg := range args {
			texts = append(texts, builtinText(arg))
		}
		if line {
			os.Stderr.WriteString(strings.Join(texts, " ") + "\n")
		} else {
			os.Stderr.WriteString(strings.Join(texts, ""))
		}
	}, args...)
}

func builtinText(arg *Var) string {
	switch value := arg.value; value.Kind() {
	case reflect.Slice:
		return fmt.Sprintf("[%d/%d]%#x", value.Len(), value.Cap(), value.Pointer())
	case reflect.Interface:
		return fmt.Sprintf("(%#x,%#x)", in[[2]uintptr](arg)[0], in[[2]uintptr](arg)[1])
	case reflect.Pointer, reflect.Map, reflect.Chan, reflect.Func, reflect.UnsafePointer:
		return fmt.Sprintf("%#x", *in[uintptr](arg))
	default:
		var text formatted
		printer{State: &text, verb: 'v'}.basic(operand{nil, value})
		return text.String()
	}
}

// formatted is a fmt.State with no flags.
type formatted struct{ strings.Builder }

func (*formatted) Width() (int, bool)     { return 0, false }
func (*formatted) Precision() (int, bool) { return 0, false }
func (*formatted) Flag(int) bool          { return false }
