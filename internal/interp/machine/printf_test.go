package machine

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

type (
	word   string
	record struct {
		Count int8
		ratio float32
		Words []word
	}
)

// boxed returns values of the types above, as a script would hold them.
func boxed() []any {
	native := func(t reflect.Type) *Type { return &Type{Reflect: t, Native: true} }
	wordType := &Type{Reflect: reflect.TypeFor[string](), Name: "machine.word"}
	type layout struct {
		F0 int8
		F1 float32
		F2 []string
	}
	recordType := &Type{Reflect: reflect.TypeFor[layout](), Name: "machine.record", Fields: []Field{
		{Name: "Count", Exported: true, Type: native(reflect.TypeFor[int8]())},
		{Name: "ratio", Type: native(reflect.TypeFor[float32]())},
		{Name: "Words", Exported: true, Type: &Type{Reflect: reflect.TypeFor[[]string](), Name: "[]machine.word", Elem: wordType}},
	}}
	return []any{box{wordType, "é"}, 3, box{recordType, layout{-4, 0.1, []string{"a", ""}}}}
}

var hugeNumber = regexp.MustCompile(`[0-9]{4}`)

func FuzzFormatsTreatABoxAsTheValueItself(f *testing.F) {
	for _, format := range []string{"", "%T %v %+v", "%[3]T %[1]q %#[3]v", "%s %*x", "%-8.3T|%d%%%w", "%[9]T %.[2]*[1]T %", "%p %!"} {
		f.Add(format)
	}
	f.Fuzz(func(t *testing.T, format string) {
		if strings.ContainsAny(format, string([]rune{typeVerb, pointerVerb, wrapVerb})) || hugeNumber.MatchString(format) {
			t.Skip("the machine's own verbs, or a width that takes too long")
		}
		if got, want := sprintf(format, boxed()...), fmt.Sprintf(format, word("é"), 3, record{-4, 0.1, []word{"a", ""}}); got != want {
			t.Errorf("%q:\n got %s\nwant %s", format, got, want)
		}
	})
}
