package schema

import (
	"math"
	"strconv"
	"strings"
)

// applyTag reads a struct tag such as "default=90,min=0".
func (n *node) applyTag(tag string) error {
	if tag == "" {
		return nil
	}
	defaultText, hasDefault := "", false
	for option := range strings.SplitSeq(tag, ",") {
		key, text, _ := strings.Cut(strings.TrimSpace(option), "=")
		var err error
		switch key {
		case "default":
			defaultText, hasDefault = text, true
		case "min":
			n.Min, err = parseBound(text)
		case "max":
			n.Max, err = parseBound(text)
		case "was":
			n.Was = text
		case "enum":
			err = n.makeEnum(strings.Split(text, "|"))
		default:
			err = problem("unknown tag option %q; the options are default, min, max, enum and was", key)
		}
		if err != nil {
			return err
		}
	}
	if hasDefault {
		value, ok := n.parseDefault(defaultText)
		if !ok {
			return problem("default=%s is not a %v", defaultText, n.Kind)
		}
		n.Default = value
	}
	if (n.Min != nil || n.Max != nil) && !n.Kind.number() && !n.Kind.vector() {
		return problem("min and max apply to numbers, not to a %v", n.Kind)
	}
	return nil
}

func parseBound(text string) (*float64, error) {
	bound, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(bound) {
		return nil, problem("the bound %q is not a number", text)
	}
	return &bound, nil
}

// makeEnum turns an integer, or the integers in a list, into an enum.
func (n *node) makeEnum(names []string) error {
	if n.Kind == Array || n.Kind == Slice {
		return n.elem.makeEnum(names)
	}
	n.elem = &node{Field: Field{Kind: n.Kind}, goType: n.goType, size: n.size}
	n.Kind, n.Enum = Enum, names
	return n.checkEnum()
}

func (n *node) parseDefault(text string) (value any, ok bool) {
	var err error
	switch {
	case n.Kind == String || n.Kind == Enum:
		return text, true
	case n.Kind == Bool:
		value, err = strconv.ParseBool(text)
	case n.Kind.signed():
		value, err = strconv.ParseInt(text, 0, 64)
	case n.Kind.integer():
		value, err = strconv.ParseUint(text, 0, 64)
	case n.Kind.number():
		value, err = strconv.ParseFloat(text, int(n.size)*8)
	case n.Kind == Color && strings.HasPrefix(text, "#"):
		return parseHexColor(text[1:])
	case n.Kind.vector():
		values, ok := parseList(text, &node{Field: Field{Kind: Float32}, size: 4})
		if n.Kind == Color && len(values) == 3 {
			values = append(values, 1)
		}
		return values, ok
	case n.Kind == Array || n.Kind == Slice:
		return parseList(text, n.elem)
	default:
		return nil, false
	}
	return value, err == nil
}

func parseList(text string, elem *node) ([]any, bool) {
	values := []any{}
	for word := range strings.FieldsSeq(text) {
		value, ok := elem.parseDefault(word)
		if !ok {
			return nil, false
		}
		values = append(values, value)
	}
	return values, true
}

func parseHexColor(digits string) (any, bool) {
	if len(digits) == 6 {
		digits += "ff"
	}
	bits, err := strconv.ParseUint(digits, 16, 32)
	channel := func(shift int) any { return float32(uint8(bits>>shift)) / 255 }
	return []any{channel(24), channel(16), channel(8), channel(0)}, err == nil && len(digits) == 8
}
