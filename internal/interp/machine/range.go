package machine

import (
	"fmt"
	"reflect"
)

// watchRange tells Machine.OutOfRange of the first float that a conversion to an integer cannot hold.
func (b *Builder) watchRange(x *Var, to reflect.Kind) {
	report, at := b.m.OutOfRange, b.position
	if report == nil || x.Type.Reflect.Kind() < reflect.Float32 || to > reflect.Uintptr || at.File == "" {
		return
	}
	low, high := portableRange(to)
	told := false
	b.step(func() {
		if value := x.value.Float(); !(value >= low && value < high) && !told {
			told = true
			report(at, fmt.Sprintf("%s(%v)", to, x.value))
		}
	}, x)
}

// portableRange returns the floats, from low up to but not including high, that amd64 and arm64 convert alike.
// Both make the narrow types by way of int32, and uint32 by way of int64, and then drop the upper bits.
func portableRange(to reflect.Kind) (low, high float64) {
	switch to {
	case reflect.Int, reflect.Int64, reflect.Uint32:
		return -0x1p63, 0x1p63
	case reflect.Uint, reflect.Uint64, reflect.Uintptr:
		return -1 + 0x1p-53, 0x1p64
	}
	return -0x1p31, 0x1p31
}
