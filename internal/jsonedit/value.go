// Package jsonedit reads JSON that people write, and edits it in place.
//
// Unlike a decoder it keeps where every value stands and how it was spelled, so
// that messages can name a line and an edit leaves every other byte alone. It
// knows nothing of scenes or files.
package jsonedit

import (
	"encoding/json"
	"strconv"
	"strings"
)

// Kind is the type of a JSON value.
type Kind uint8

// The kinds of value.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

// Value is one value and its place in the text that was parsed.
type Value struct {
	Kind Kind
	// Start is the byte offset of Text; KeyStart is that of the quoted key, or Start if there is none.
	Start, KeyStart int
	// Key is the decoded name of an object's member.
	Key string
	// Text is the value as written.
	Text string
	// Items are an array's elements or an object's members, in order.
	Items []Value
}

// End is the offset just past the value.
func (v *Value) End() int { return v.Start + len(v.Text) }

// Member returns the member with the given key, or nil. A nil value has no members.
func (v *Value) Member(key string) *Value {
	if v == nil || v.Kind != Object {
		return nil
	}
	for i := range v.Items {
		if v.Items[i].Key == key {
			return &v.Items[i]
		}
	}
	return nil
}

// Members indexes an object's members by key. It is empty for anything else, nil included.
func (v *Value) Members() map[string]*Value {
	if v == nil || v.Kind != Object {
		return nil
	}
	members := make(map[string]*Value, len(v.Items))
	for i := range v.Items {
		members[v.Items[i].Key] = &v.Items[i]
	}
	return members
}

// Unquoted returns the content of a string value.
func (v *Value) Unquoted() string { return unquote(v.Text) }

// Brief shows the value in a message, on one line and cut short.
func (v *Value) Brief() string {
	const most = 40
	text := []rune(strings.Join(strings.Fields(v.Text[:min(len(v.Text), 16*most)]), " "))
	if len(text) > most {
		return string(text[:most]) + "..."
	}
	return string(text)
}

// Equal reports whether two values mean the same, whatever their spacing, member order and
// spelling of numbers. Nil, an absent value, equals only nil.
func Equal(a, b *Value) bool {
	switch {
	case a == nil || b == nil:
		return a == b
	case a.Text == b.Text:
		return true
	case a.Kind != b.Kind || len(a.Items) != len(b.Items):
		return false
	}
	switch a.Kind {
	case Number:
		return equalNumbers(a.Text, b.Text)
	case String:
		return a.Unquoted() == b.Unquoted()
	case Array:
		for i := range a.Items {
			if !Equal(&a.Items[i], &b.Items[i]) {
				return false
			}
		}
		return true
	case Object:
		members := b.Members()
		for i := range a.Items {
			if !Equal(&a.Items[i], members[a.Items[i].Key]) {
				return false
			}
		}
		return true
	}
	return false
}

func equalNumbers(a, b string) bool {
	x, errX := strconv.ParseFloat(a, 64)
	y, errY := strconv.ParseFloat(b, 64)
	// From 2^53 up, different integers share one float.
	return errX == nil && errY == nil && x == y && max(x, -x) < 1<<53
}

// Quote writes text as a JSON string, escaping no more than it must.
func Quote(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(out.String(), "\n")
}

func unquote(quoted string) string {
	if strings.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	var text string
	_ = json.Unmarshal([]byte(quoted), &text) // the parser has checked the escapes
	return text
}
