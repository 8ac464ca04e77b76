package machine

import "fmt"

// The faults below are provoked for real where that is possible, so that scripts recover the runtime's own errors.
var (
	sink, zero int
	nowhere    *int
)

// runtimeError is a runtime.Error that the runtime cannot be made to raise for a script's type.
type runtimeError string

func (e runtimeError) Error() string { return string(e) }
func (runtimeError) RuntimeError()   {}

func (m *Machine) nilPointer(at site) {
	m.at = at
	sink = *nowhere
}

func (m *Machine) badIndex(at site, index, length int) {
	m.at = at
	_ = make([]struct{}, length)[index]
}

func badSlice(capacity, low, high, limit int, full, array bool) {
	switch whole := make([]struct{}, capacity); {
	case array && full && limit > capacity:
		panic(runtimeError(fmt.Sprintf("runtime error: slice bounds out of range [::%d] with length %d", limit, capacity)))
	case array && !full && high > capacity:
		panic(runtimeError(fmt.Sprintf("runtime error: slice bounds out of range [:%d] with length %d", high, capacity)))
	case full:
		_ = whole[low:high:limit]
	default:
		_ = whole[low:high]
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
	b.step(func() {
		if *in[*struct{}](pointer) == nil {
			panic(runtimeError(message))
		}
	}, pointer)
}
