// Package fusion finds out whether the compiler fused multiplications with additions.
//
// Go may compute x*y + z with one rounding instead of two, and does on arm64 and with
// GOAMD64=v3. Engine code rounds its products explicitly. Scripts are plain arithmetic, so
// whatever links them is built with Flag, and calls Check before the first tick.
package fusion

import (
	"errors"
	"runtime"
)

// Flag is the argument to go build or go test that turns fusion off in every package.
// A build for amd64 below GOAMD64=v3 does not need it.
const Flag = "-gcflags=all=-d=fmahash=qn"

// Check returns an error that gives the fix if this package was compiled with fusion on.
// It speaks for the whole program as long as all packages got the same flags.
func Check() error {
	// Each square needs one bit more than its type holds, and only a fused sum still sees that bit.
	if multiplyAdd[float32](1+0x1p-12, -(1+0x1p-11)) == 0 && multiplyAdd[float64](1+0x1p-27, -(1+0x1p-26)) == 0 {
		return nil
	}
	return errors.New("this " + runtime.GOARCH + " build fuses multiplications with additions, " +
		"so scripts would compute other results than on other machines; " +
		"build with rengine, or pass " + Flag + " to the go command")
}

//go:noinline
func multiplyAdd[T float32 | float64](x, z T) T { return x*x + z }
