package machine

import (
	"fmt"
	"os"
	"reflect"
	"strings"
)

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
