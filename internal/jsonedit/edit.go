package jsonedit

import (
	"fmt"
	"slices"
	"strings"
)

// List is an array or object cut into its items, so that they can be added, removed and
// moved while the space around each stays as it was.
type List struct {
	// Open and Close are the brackets, with the space on their inner sides.
	Open, Close string
	Items       []Item
}

// Item is an element, or a member with its key.
type Item struct {
	// Gap is the comma and space that stand before the item unless it comes first.
	Gap  string
	Text string
}

// Split cuts up an array or object.
func Split(v *Value) List {
	if len(v.Items) == 0 {
		return List{Open: v.Text[:1], Close: v.Text[1:]}
	}
	list := List{Open: v.Text[:v.Items[0].KeyStart-v.Start], Items: make([]Item, len(v.Items))}
	end := 0
	for i := range v.Items {
		start := v.Items[i].KeyStart - v.Start
		list.Items[i].Gap = v.Text[end:start]
		end = v.Items[i].End() - v.Start
		list.Items[i].Text = v.Text[start:end]
	}
	list.Items[0].Gap = list.Gap()
	list.Close = v.Text[end:]
	return list
}

// Gap is what should stand before a new item.
func (l List) Gap() string {
	if strings.Contains(l.Open, "\n") {
		return "," + l.Open[1:]
	}
	return ", "
}

// String puts the list together again.
func (l List) String() string {
	var out strings.Builder
	out.WriteString(l.Open)
	for i, item := range l.Items {
		if i > 0 {
			out.WriteString(item.Gap)
		}
		out.WriteString(item.Text)
	}
	out.WriteString(l.Close)
	return out.String()
}

// Layout says how an edit lays out objects that were empty or missing.
type Layout struct {
	Newline string
	// Margin is the indentation of the line on which the text starts, and Indent is one level more.
	Margin, Indent string
	// Tall is how many of the outer levels put each member on a line of its own.
	Tall int
}

// Set returns the object in text with the member at path set to value, which must be JSON.
// Missing objects on the way are added.
func Set(text string, path []string, value string, layout Layout) (string, error) {
	root, err := Parse(text)
	if err != nil {
		return "", err
	}
	parent := root
	for depth, key := range path {
		if parent.Kind != Object {
			return "", fmt.Errorf("%s is %s, which has no members", strings.Join(path[:depth], "."), parent.Brief())
		}
		child := parent.Member(key)
		if child == nil {
			margin := marginAt(text, parent.Start, layout.Margin)
			return replace(text, parent, layout.add(Split(parent), margin, path, depth, value)), nil
		}
		parent = child
	}
	return replace(text, parent, value), nil
}

// add returns object with path[depth:] added to it.
func (l Layout) add(object List, margin string, path []string, depth int, value string) string {
	if len(object.Items) == 0 {
		object.Open, object.Close = "{", "}"
		if depth < l.Tall {
			object.Open, object.Close = "{"+l.Newline+margin+l.Indent, l.Newline+margin+"}"
		}
	}
	if depth+1 < len(path) {
		value = l.add(List{}, marginAt(object.Open, len(object.Open), margin), path, depth+1, value)
	}
	object.Items = append(object.Items, Item{object.Gap(), Quote(path[depth]) + ": " + value})
	return object.String()
}

// Spread returns the object in text with each element of the array at path on a line of its own.
func Spread(text string, path []string, layout Layout) (string, error) {
	array, err := Parse(text)
	for _, key := range path {
		array = array.Member(key)
	}
	if err != nil || array == nil || array.Kind != Array || len(array.Items) == 0 {
		return text, err
	}
	list, line := Split(array), layout.Newline+marginAt(text, array.Start, layout.Margin)
	list.Open, list.Close = "["+line+layout.Indent, line+"]"
	for i := range list.Items {
		list.Items[i].Gap = list.Gap()
	}
	return replace(text, array, list.String()), nil
}

// Delete returns the object in text without the member at path, which need not exist.
func Delete(text string, path []string) (string, error) {
	parent, err := Parse(text)
	if err != nil || len(path) == 0 {
		return text, err
	}
	last := len(path) - 1
	for _, key := range path[:last] {
		parent = parent.Member(key)
	}
	if parent.Member(path[last]) == nil {
		return text, nil
	}
	if len(parent.Items) == 1 {
		return replace(text, parent, "{}"), nil
	}
	object := Split(parent)
	i := slices.IndexFunc(parent.Items, func(member Value) bool { return member.Key == path[last] })
	object.Items = slices.Delete(object.Items, i, i+1)
	return replace(text, parent, object.String()), nil
}

func replace(text string, old *Value, value string) string {
	return text[:old.Start] + value + text[old.End():]
}

// marginAt returns the indentation of the line that holds offset, or first for the first line.
func marginAt(text string, offset int, first string) string {
	newline := strings.LastIndexByte(text[:offset], '\n')
	if newline < 0 {
		return first
	}
	line := text[newline+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}
