package machine

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// revealed returns a copy of operands, with a box around each compiled value that hides one from fmt.
func revealed(args []any) []any {
	args = slices.Clone(args)
	for i, arg := range args {
		if hiddenType(arg) != nil {
			args[i] = nativeBox(arg)
		}
	}
	return args
}

// printArgs prepares the operands of Print, which puts no space beside one of a string type.
func printArgs(args []any) []any {
	args = revealed(args)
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
	given     []any
	args      []any // given, with a box around each compiled value that hides one
	next      int
	reordered bool
	badIndex  bool // in this directive, which then takes no operand
	sharp     bool // this directive has the flag #
	wraps     bool // the format is Errorf's

	bare  []int // the operands that fmt must have out of their boxes, for * or %w
	asked []use
}

// use is one verb with its operand.
type use struct {
	operand int
	verb    rune
	sharp   bool
}

// printfArgs rewrites a format for the places where fmt looks at a box without asking it:
// %T, %p, %w, a width or precision given by *, and the complaint about extra operands, which is to follow the text.
func printfArgs(format string, args []any, wraps bool) (rewritten string, operands []any, complaint string) {
	operands = revealed(args)
	if !slices.ContainsFunc(operands, isBoxed) {
		return format, args, ""
	}
	s := &formatScan{rest: format, given: args, args: operands, wraps: wraps}
	for strings.Contains(s.rest, "%") {
		s.pass(strings.IndexByte(s.rest, '%') + 1)
		s.directive()
	}
	s.pass(len(s.rest))
	s.unbox()
	if s.reordered || s.next >= len(args) {
		return s.out.String(), s.args, ""
	}
	var extra []string
	for _, arg := range s.args[s.next:] {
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
	flags := s.rest
	s.sharp = strings.Contains(flags[:len(flags)-s.passAll("#0+- ")], "#")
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
		wrapped := verb == 'w' && s.wraps && is[error](s.given[s.next])
		if wrapped && !is[error](arg) {
			s.bare = append(s.bare, s.next)
		}
		if isBoxed(arg) && !wrapped && (verb == 'T' || verb == 'p' || verb == 'w') {
			verb = map[rune]rune{'T': typeVerb, 'p': pointerVerb, 'w': wrapVerb}[verb]
			s.out.WriteRune(verb)
			s.rest, width = s.rest[width:], 0
		}
		s.asked = append(s.asked, use{s.next, verb, s.sharp})
		s.next++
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
		if number := reflect.ValueOf(contents(s.args[s.next])); isBoxed(s.args[s.next]) && (number.CanInt() || number.CanUint()) {
			s.bare = append(s.bare, s.next)
		}
		s.next++
	}
	return true
}

// unbox takes the bare operands out of their boxes. It stops the script if a verb would then print one differently.
func (s *formatScan) unbox() {
	for _, use := range s.asked {
		if !slices.Contains(s.bare, use.operand) {
			continue
		}
		number, isNumber := unwrap(s.given[use.operand])
		switch {
		case isNumber && !use.printsPlainly(number.typ):
			number.typ.machine.abort("scripts cannot give fmt one operand of type " + number.typ.Name +
				" both for * and for a verb: pass it twice, as an int for *")
		case !isNumber && (!strings.ContainsRune("wvsxXq", use.verb) || use.sharp && (use.verb == 'v' || use.verb == 'w')):
			hiddenType(s.given[use.operand]).machine.abort("scripts cannot wrap an error with %w and print its insides " +
				"from the same operand: pass it twice, once for a plain %w")
		}
	}
	for _, operand := range s.bare {
		s.args[operand] = contents(s.given[operand])
	}
}

// printsPlainly reports whether the verb prints an integer of type t as it would one of a predeclared type.
func (u use) printsPlainly(t *Type) bool {
	switch {
	case has[func(fmt.State, rune)](t, "Format"):
		return false
	case u.verb == 'v' && u.sharp:
		return !has[func() string](t, "GoString")
	case strings.ContainsRune("vxXq", u.verb):
		return !has[func() string](t, "String") && !has[func() string](t, "Error")
	}
	return strings.ContainsRune("dboOcU", u.verb)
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
