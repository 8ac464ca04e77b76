package source_test

import (
	"strings"
	"testing"

	"rengine/internal/interp/source"
)

// The tutorial's test has the compiler and the type checker write such messages themselves.
func TestAdviceCountsASystemsParameters(t *testing.T) {
	for parameters, want := range map[string]string{
		"":         "so use engine.Run",
		", a, b T": "",
		", ball T": "so use engine.Each1",
		", a T, b engine.Query[struct{c, d T}], e Pair[T, T]": "so use engine.Each3",
		strings.Repeat(", _ T", 9):                            "Each8 is the largest",
	} {
		message := "in call to engine.Each2, type func(t *engine.Tick" + parameters + ") (int, error) of judge does not match func(C, P1, P2)"
		if got := strings.TrimPrefix(source.Advise(message), message); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("for %q the advice is %q, want %q", parameters, got, want)
		}
	}
}
