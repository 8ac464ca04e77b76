package jsonedit

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// MaxDepth is how deeply arrays and objects may nest.
	MaxDepth = 64
	// MaxValues is how many values an object other than the outermost may have in it, at any
	// depth. An outline may fill in twice as many. Each takes 80 bytes, and as few as two of text.
	MaxValues = 1 << 22
	// maxOutlined is how many items of one array or object an outline may fill in.
	maxOutlined = 1 << 20
)

const byteOrderMark = "\xef\xbb\xbf"

// SyntaxError says where and why a text is not JSON.
type SyntaxError struct {
	Offset  int
	Message string
}

func (e *SyntaxError) Error() string { return e.Message }

// Position converts a byte offset to a line and a column in characters, both counted from one.
func Position(text string, offset int) (line, column int) {
	before := strings.TrimPrefix(text[:offset], byteOrderMark)
	line = 1 + strings.Count(before, "\n")
	return line, 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
}

// Parse reads one JSON value, after an optional byte order mark. A key that an object holds
// twice is an error. Errors are of type *SyntaxError.
func Parse(text string) (*Value, error) { return ParseOutline(text, MaxDepth) }

// ParseOutline checks all of text as Parse does, but fills in Items for the outer levels only.
func ParseOutline(text string, levels int) (*Value, error) {
	return new(Parser).parse(text, levels)
}

// Parser parses many texts with few allocations. The zero value is ready to use.
type Parser struct {
	text   string
	at     int
	levels int
	read   int     // values, in all
	kept   int     // values in slabs
	open   []Value // items of the containers that are being read
	slab   []Value // backs Items
}

// Parse is like the function Parse, but its result lasts only until the next call.
func (p *Parser) Parse(text string) (*Value, error) { return p.parse(text, MaxDepth) }

func (p *Parser) parse(text string, levels int) (*Value, error) {
	p.text, p.levels, p.open, p.slab = text, levels, p.open[:0], p.slab[:0]
	p.read, p.kept = 0, 0
	p.at = len(text) - len(strings.TrimPrefix(text, byteOrderMark))
	p.skipSpace()
	if err := p.value(0, "", p.at); err != nil {
		return nil, err
	}
	if p.skipSpace(); p.at < len(text) {
		return nil, p.unexpected("the end of the text")
	}
	return &p.keep(0)[0], nil
}

func (p *Parser) peek() byte {
	if p.at < len(p.text) {
		return p.text[p.at]
	}
	return 0
}

func (p *Parser) skipSpace() {
	text, at := p.text, p.at
	for at < len(text) && (text[at] == ' ' || text[at] == '\n' || text[at] == '\t' || text[at] == '\r') {
		at++
	}
	p.at = at
}

// value reads one value and pushes it on p.open.
func (p *Parser) value(depth int, key string, keyStart int) (err error) {
	v := Value{Start: p.at, Key: key, KeyStart: keyStart}
	switch c := p.peek(); {
	case c == '{':
		v.Kind = Object
		v.Items, err = p.container(depth, '}')
	case c == '[':
		v.Kind = Array
		v.Items, err = p.container(depth, ']')
	case c == '"':
		v.Kind, err = String, p.quoted()
	case c == '-' || isDigit(c):
		v.Kind, err = Number, p.number()
	case p.skip("true") || p.skip("false"):
		v.Kind = Bool
	case !p.skip("null"):
		err = p.unexpected("a value")
	}
	v.Text = p.text[v.Start:p.at]
	if len(p.open) == cap(p.open) { // append grows a long list by only a quarter
		p.open = slices.Grow(p.open, len(p.open))
	}
	p.open, p.read = append(p.open, v), p.read+1
	return err
}

func (p *Parser) skip(word string) bool {
	found := strings.HasPrefix(p.text[p.at:], word)
	if found {
		p.at += len(word)
	}
	return found
}

func (p *Parser) container(depth int, closer byte) ([]Value, error) {
	if depth == MaxDepth {
		return nil, errorAt(p.at, "values nest more than %d deep", MaxDepth)
	}
	first, start, before := len(p.open), p.at, p.read
	p.at++
	for p.skipSpace(); p.peek() != closer; {
		if err := p.item(depth+1, closer == '}'); err != nil {
			return nil, err
		}
		if closer == '}' && depth > 0 && p.read-before > MaxValues || p.levels < MaxDepth && len(p.open)+p.kept > 2*MaxValues {
			return nil, errorAt(start, "this holds more than %d values; split it", MaxValues)
		}
		if p.levels < MaxDepth && len(p.open)-first > maxOutlined {
			return nil, errorAt(start, "this holds more than %d items; split it", maxOutlined)
		}
		if closer == ']' && depth >= p.levels {
			p.open = p.open[:first]
		}
		if err := p.separator(closer); err != nil {
			return nil, err
		}
	}
	p.at++
	if closer == '}' {
		if err := p.checkKeys(p.open[first:]); err != nil {
			return nil, err
		}
	}
	if depth >= p.levels {
		p.open = p.open[:first]
		return nil, nil
	}
	return p.keep(first), nil
}

func (p *Parser) item(depth int, named bool) error {
	start := p.at
	if !named {
		return p.value(depth, "", start)
	}
	if p.peek() == '{' {
		return errorAt(p.at, "expected a name in double quotes, found '{'; is a '}' missing before this?")
	}
	if p.peek() != '"' {
		return p.unexpected("a name in double quotes")
	}
	if err := p.quoted(); err != nil {
		return err
	}
	key := unquote(p.text[start:p.at])
	if p.skipSpace(); !p.skip(":") {
		return p.unexpected("':'")
	}
	p.skipSpace()
	return p.value(depth, key, start)
}

// separator moves from the end of an item to the next item, or to the closer.
func (p *Parser) separator(closer byte) error {
	end := p.at
	p.skipSpace()
	switch c, comma := p.peek(), p.at; {
	case c == closer:
		return nil
	case c == ',':
		p.at++
		if p.skipSpace(); p.peek() == closer {
			return errorAt(comma, "remove this comma: JSON allows none before '%c'", closer)
		}
		return nil
	case c == '"' || c == '{' && closer == ']':
		return errorAt(end, "expected ',' or '%c' after this value", closer)
	}
	return p.unexpected(fmt.Sprintf("',' or '%c'", closer))
}

// keep moves the items from first on out of p.open.
func (p *Parser) keep(first int) []Value {
	items := p.open[first:]
	if len(items) > cap(p.slab)-len(p.slab) {
		p.slab = make([]Value, 0, max(len(items), min(2*cap(p.slab)+8, 4096)))
	}
	start := len(p.slab)
	p.slab = append(p.slab, items...)
	p.open, p.kept = p.open[:first], p.kept+len(items)
	return p.slab[start:len(p.slab):len(p.slab)]
}

func (p *Parser) checkKeys(members []Value) error {
	const few = 12 // up to here, comparing all pairs beats a map
	var seen map[string]bool
	if len(members) > few {
		seen = make(map[string]bool, len(members))
	}
	for i := range members {
		key := members[i].Key
		if seen != nil && !seen[key] {
			seen[key] = true
			continue
		}
		for j := range i {
			if members[j].Key == key {
				line, _ := Position(p.text, members[j].KeyStart)
				return errorAt(members[i].KeyStart, "%q is given twice; the first is on line %d", key, line)
			}
		}
	}
	return nil
}

func (p *Parser) quoted() error {
	start := p.at
	for p.at++; p.at < len(p.text); p.at++ {
		switch c := p.text[p.at]; {
		case c == '"':
			p.at++
			return nil
		case c == '\\':
			if !p.escape() {
				return errorAt(p.at, `a backslash starts an escape here; write / in paths, or \\ for a backslash`)
			}
		case c == '\n' || c == '\r':
			return errorAt(start, "this string has no closing quote")
		case c < ' ':
			return errorAt(p.at, `a string holds a control character; write it as \u%04x`, c)
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRuneInString(p.text[p.at:])
			if r == utf8.RuneError && size == 1 {
				return errorAt(p.at, "this is not UTF-8; save the file as UTF-8")
			}
			p.at += size - 1
		}
	}
	return errorAt(start, "this string has no closing quote")
}

// escape moves from a backslash to the last byte of its escape.
func (p *Parser) escape() bool {
	switch rest := p.text[p.at+1:]; {
	case rest != "" && strings.IndexByte(`"\/bfnrt`, rest[0]) >= 0:
		p.at++
	case len(rest) >= 5 && rest[0] == 'u' && strings.Trim(rest[1:5], "0123456789abcdefABCDEF") == "":
		p.at += 5
	default:
		return false
	}
	return true
}

func (p *Parser) number() error {
	start := p.at
	p.skip("-")
	leading := p.peek()
	whole := p.digits()
	valid := whole == 1 || whole > 1 && leading != '0'
	if p.skip(".") {
		valid = p.digits() > 0 && valid
	}
	if p.peek()|0x20 == 'e' {
		p.at++
		_ = p.skip("+") || p.skip("-")
		valid = p.digits() > 0 && valid
	}
	if !valid {
		return errorAt(start, "this is no JSON number; write numbers like 7, -0.5 or 1e-3")
	}
	return nil
}

func (p *Parser) digits() int {
	start := p.at
	for isDigit(p.peek()) {
		p.at++
	}
	return p.at - start
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// unexpected explains what stands at the cursor, recognising the usual accidents.
func (p *Parser) unexpected(want string) error {
	rest := p.text[p.at:]
	found, _ := utf8.DecodeRuneInString(rest)
	switch {
	case strings.TrimSpace(strings.TrimPrefix(p.text, byteOrderMark)) == "":
		return errorAt(0, "the file is empty")
	case rest == "":
		return errorAt(len(strings.TrimRight(p.text, " \t\r\n")), "the text ends where %s was expected", want)
	case isUTF16(p.text):
		return errorAt(0, "the file is UTF-16 or binary; save it as UTF-8")
	case isConflictMarker(rest):
		return errorAt(p.at, "unresolved merge conflict: keep one side and delete the marker lines")
	case strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*") || found == '#':
		return errorAt(p.at, "JSON has no comments; expected %s", want)
	case strings.ContainsRune("'“”‘’", found):
		return errorAt(p.at, `expected %s, found %c; JSON uses straight double quotes (")`, want, found)
	case found == '.' && len(rest) > 1 && isDigit(rest[1]):
		return errorAt(p.at, "a JSON number needs a digit before the point, as in 0.5")
	}
	return errorAt(p.at, "expected %s, found %q", want, found)
}

func isUTF16(text string) bool {
	return strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") ||
		strings.IndexByte(text[:min(len(text), 2)], 0) >= 0
}

func isConflictMarker(text string) bool {
	return strings.IndexByte("<=>|", text[0]) >= 0 && strings.HasPrefix(text, strings.Repeat(text[:1], 7))
}

func errorAt(offset int, format string, args ...any) error {
	return &SyntaxError{offset, fmt.Sprintf(format, args...)}
}
