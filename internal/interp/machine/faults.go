package machine

import (
	"fmt"
	"strconv"
	"strings"
)

// The faults below are provoked for real where that is possible, so that scripts recover the runtime's own errors.
var (
	zero    int
	nowhere *int
)

// runtimeError is a runtime.Error that the runtime cannot be made to raise for a script's type.
type runtimeError string

func (e runtimeError) Error() string { return string(e) }
func (runtimeError) RuntimeError()   {}

func (m *Machine) nilPointer(at site) {
	m.at = at
	_ = *nowhere
}

func (m *Machine) badIndex(at site, index *Var, length int) {
	m.at = at
	if index.value.CanUint() {
		_ = make([]struct{}, length)[*in[uint](index)]
	}
	_ = make([]struct{}, length)[*in[int](index)]
}

// badSlice panics for the last bound that is beyond the one after it, or beyond the end.
// Each bound may be nil, and size says what the end is: "length" or "capacity".
func badSlice(low, high, limit *Var, length, end int, size string) {
	bounds, values := []*Var{low, high}, []int{bound(low, 0), bound(high, length)}
	if limit != nil {
		bounds, values = append(bounds, limit), append(values, bound(limit, 0))
	}
	for i, ceiling := len(bounds)-1, end; ; i, ceiling = i-1, values[i] {
		if uint(values[i]) <= uint(ceiling) {
			continue
		}
		texts, suffix := make([]string, len(bounds)), ""
		texts[i] = strconv.FormatUint(uint64(uint(values[i])), 10)
		switch {
		case values[i] < 0 && bounds[i].value.CanInt():
			texts[i] = strconv.Itoa(values[i])
		case i == len(bounds)-1:
			suffix = fmt.Sprintf(" with %s %d", size, end)
		default:
			texts[i+1] = strconv.Itoa(ceiling)
		}
		panic(runtimeError("runtime error: slice bounds out of range [" + strings.Join(texts, ":") + "]" + suffix))
	}
}

func shortSlice(length, need int) {
	panic(runtimeError(fmt.Sprintf(
		"runtime error: cannot convert slice with length %d to array or pointer to array with length %d", length, need)))
}

// Fault panics with a runtime.Error.
func (b *Builder) Fault(message string) {
	b.failingStep(func() { panic(runtimeError(message)) })
}

// FaultIfNil panics with a runtime.Error if the pointer is nil.
func (b *Builder) FaultIfNil(pointer *Var, message string) {
	b.failingStep(func() {
		if *in[*struct{}](pointer) == nil {
			panic(runtimeError(message))
		}
	}, pointer)
}
