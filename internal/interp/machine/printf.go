package machine

import (
	"fmt"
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
	badIndex  bool // in this directive, which then takes no operand
	wraps     bool // the format is Errorf's
}

// printfArgs rewrites a format for the places where fmt looks at a box without asking it:
// %T, %p, %w, a width or precision given by *, and the complaint about extra operands, which is to follow the text.
func printfArgs(format string, args []any, wraps bool) (rewritten string, operands []any, complaint string) {
	if !slices.ContainsFunc(args, func(arg any) bool { _, boxed := unwrap(arg); return boxed }) {
		return format, args, ""
	}
	s := &formatScan{rest: format, args: slices.Clone(args), wraps: wraps}
	for strings.Contains(s.rest, "%") {
		s.pass(strings.IndexByte(s.rest, '%') + 1)
		s.directive()
	}
	s.pass(len(s.rest))
	if s.reordered || s.next >= len(args) {
		return s.out.String(), s.args, ""
	}
	var extra []string
	for _, arg := range args[s.next:] {
		if arg == nil {
			extra = append(extra, "<nil>")
		} else {
			extra = append(extra, typeName(arg)+"="+fmt.Sprint(arg))
		}
	}
	return s.out.String(), s.args[:s.next], "%!(EXTRA " + strings.Join(extra, ", ") + ")"
}

func (s *formatScan) pass(count int) {
	s.out.WriteString(s.rest[:count])
	s.rest = s.rest[count:]
}

// passAll passes the characters in a set, and returns how many bytes are left.
func (s *formatScan) passAll(set string) int {
	s.pass(len(s.rest) - len(strings.TrimLeft(s.rest, set)))
	return len(s.rest)
}

func (s *formatScan) directive() {
	s.badIndex = false
	s.passAll("#0+- ")
	indexed := s.index()
	if s.star() {
		indexed = false
	} else if before := len(s.rest); s.passAll(digits) != before && indexed {
		s.badIndex = true
	}
	if len(s.rest) > 1 && s.rest[0] == '.' {
		s.pass(1)
		s.badIndex = s.badIndex || indexed
		if indexed = s.index(); s.star() {
			indexed = false
		} else {
			s.passAll(digits)
		}
	}
	if !indexed {
		s.index()
	}
	s.verb()
}

func (s *formatScan) verb() {
	verb, width := utf8.DecodeRuneInString(s.rest)
	if width > 0 && verb != '%' && !s.badIndex && s.next < len(s.args) {
		arg := s.args[s.next]
		s.next++
		if _, boxed := unwrap(arg); boxed && (verb == 'T' || verb == 'p' || verb == 'w' && (!s.wraps || !is[error](arg))) {
			s.out.WriteRune(map[rune]rune{'T': typeVerb, 'p': pointerVerb, 'w': wrapVerb}[verb])
			s.rest, width = s.rest[width:], 0
		}
	}
	s.pass(width)
}

// star passes a width or a precision that an operand gives.
func (s *formatScan) star() bool {
	if !strings.HasPrefix(s.rest, "*") {
		return false
	}
	s.pass(1)
	if s.next < len(s.args) {
		if number := reflect.ValueOf(contents(s.args[s.next])); number.CanInt() || number.CanUint() {
			s.args[s.next] = number.Interface()
		}
		s.next++
	}
	return true
}

const digits = "0123456789"

// index passes an operand number such as [2], and reports whether there was one.
func (s *formatScan) index() bool {
	if !strings.HasPrefix(s.rest, "[") {
		return false
	}
	s.reordered = true
	end := strings.IndexByte(s.rest, ']')
	if end < 0 || len(s.rest) < len("[1]") {
		end = 0
	}
	number, err := strconv.ParseUint(s.rest[min(1, end):end], 10, 23)
	if err == nil && number >= 1 && int(number) <= len(s.args) {
		s.next = int(number) - 1
	} else {
		s.badIndex = true
	}
	s.pass(end + 1)
	return err == nil
}
